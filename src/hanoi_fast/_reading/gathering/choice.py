"""Picks the list that counts."""

from collections import deque

from ..._model.candidate import UNSTATED
from ..._model.wording import counted
from ..findings import Choice, End, Found, Part, Rank
from .repeats import distinct_moves, is_same_move, same_moves

_MOST_PARTS = 16  # earlier blocks that the winner might go on from


class Chooser:
    """Takes the lists and the ends of passages as they come."""

    def __init__(self) -> None:
        self._thinking_note: str | None = None
        self._begin()

    def _begin(self) -> None:
        self._outside, self._inside = _Contest(), _Contest()  # of <answer>
        self._outside_end: End | None = None
        self._answer: tuple[_Contest, End] | None = None  # the last that is not empty
        self._answers = 0
        self._lines: list[int] = []  # where the first list and the last begin
        self._aside = 0

    def add(self, finding: Found | End) -> None:
        if isinstance(finding, End):
            self._end(finding)
        elif finding.part is not Part.THINKING:
            contest = self._inside if finding.part is Part.ANSWER else self._outside
            contest.offer(finding)
            self._lines[1:] = [finding.line]

    def choice(self) -> Choice:
        assert self._outside_end
        contest, end = self._answer or (self._outside, self._outside_end)
        notes = [self._thinking_note] if self._thinking_note else []
        if self._answer:
            notes.append("Took the last <answer>.")
        winner = contest.winner
        if not winner:
            return Choice(None, tuple(notes), end.refusal, end.near_miss, is_wordy=end.pieces > 2)
        if contest.rivals:
            return Choice(None, (), ambiguity(*(rival.line for rival in contest.rivals)))

        others = contest.lists - 1 + (self._outside.lists if self._answer else 0)
        if others or winner.rank is not Rank.LINES:
            rest = f", not the {counted(others, 'other list')}" if others else ""
            notes.append(f"Took {winner.description} that begin on line {winner.line}{rest}.")
        if end.aside:
            notes.append(
                f"Passed over the move on line {end.aside}: it is outside the list, or said again."
            )
        earlier = [f for f in contest.recent if f.rank is winner.rank and f.start < winner.start]
        return Choice(
            winner,
            tuple(notes),
            earlier=tuple(earlier),
            longest=contest.longest,
            laxity=self._laxity(winner),
        )

    def _end(self, end: End) -> None:
        if end.part is Part.THINKING:
            which = "<think>" if end.is_closed else "an unclosed <think>"
            self._thinking_note = f"Passed over {which}."
            if end.is_prompted_thinking:
                self._begin()
            return
        self._aside = self._aside or end.aside
        if end.part is Part.OUTSIDE:
            self._outside_end = end
            return
        self._answers += 1
        contest, self._inside = self._inside, _Contest()
        if contest.winner or (end.is_closed and end.pieces):
            self._answer = contest, end

    def _laxity(self, winner: Found) -> str | None:
        if self._answers > 1:
            return "there is a second <answer>"
        if len(self._lines) > 1:
            return f"lists of moves begin on lines {min(self._lines)} and {max(self._lines)}"
        if winner.break_line:
            return f"line {winner.break_line} parts the list in two"
        if self._aside:
            return f"line {self._aside} has a move outside the list, or again"
        return None


def ambiguity(*lines: int) -> str:
    return (
        f"The text is ambiguous: lists of moves begin on lines {min(lines)} and {max(lines)}; "
        "keep one, or write it as moves = [...]."
    )


class _Contest:
    """Among the lists of one passage."""

    def __init__(self) -> None:
        self.winner: Found | None = None
        self.longest: Found | None = None  # of the losers
        self.recent: deque[Found] = deque(maxlen=_MOST_PARTS)
        self.rivals: tuple[Found, Found] | None = None  # that must say the same, and do not
        self.lists = 0

    def offer(self, found: Found) -> None:
        self.lists += 1
        self.recent.append(found)
        holder, loser = self.winner, found
        if not holder:
            self.winner = found
            return
        must_agree = _must_agree(found, holder)
        agree = must_agree and _agree(found, holder)
        if agree and found.rank is holder.rank:
            wins = not _states_disks(holder)  # so that stated disks are checked
        else:
            wins = _outranks(found, holder)
        if wins:
            self.winner, loser = found, holder
            if not must_agree:
                self.rivals = None
        if must_agree and not agree and not self.rivals:
            self.rivals = holder, found
        if not self.longest or (loser.candidate.size or 0) > (self.longest.candidate.size or 0):
            self.longest = loser


def _in_order(a: Found, b: Found) -> tuple[Found, Found]:
    return (a, b) if a.start <= b.start else (b, a)


def _states_disks(found: Found) -> bool:
    first = next(iter(found.candidate.stretches))
    return first.rows[0] != UNSTATED


def _outranks(found: Found, holder: Found) -> bool:
    first, second = _in_order(found, holder)
    is_abridged = second.rank is Rank.FINAL and second.candidate.ending == "ellipsis"
    if is_abridged and same_moves(first.candidate.stretches, second.candidate.stretches):
        return found is first  # "Final answer: A -> C, ..." only points to the whole list
    return (found.rank, found.start) > (holder.rank, holder.start)


def _must_agree(a: Found, b: Found) -> bool:
    """Lists of one region must say the same, as must one that touches or interrupts another."""
    first, second = _in_order(a, b)
    if first.candidate.fault and first.rank > second.rank:
        return False
    if Rank.IN_PROSE in (a.rank, b.rank) or second.rank is Rank.FINAL:
        return False
    if a.rank is Rank.NAMED and b.rank is Rank.NAMED:
        return False
    if _explains(a, b) or _explains(b, a):
        return False
    gap = second.line - first.last_line
    touches = first.last_line > 0 and gap <= 1 and (gap >= 0 or first.rank > second.rank)
    return touches or (a.region == b.region and a.rank is b.rank)


def _explains(remark: Found, named: Found) -> bool:
    """Whether a lone sentence beside `moves = [...]` only says one of its moves in words."""
    if named.rank is not Rank.NAMED or remark.candidate.size != 1 or not remark.is_a_sentence:
        return False
    [move] = distinct_moves(remark.candidate.stretches)
    return any(is_same_move(move, other) for other in distinct_moves(named.candidate.stretches))


def _agree(a: Found, b: Found) -> bool:
    first, second = a.candidate, b.candidate
    if first.fault or second.fault or first.size != second.size:
        return False
    return same_moves(first.stretches, second.stretches)
