"""In the blocks of a list, every label belongs to a move, a state or a remark."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from . import remarks
from .gathering import regular_lines
from .lexicon import BLANK, FILLERS, VALUES, Kind
from .marks import OPERATOR
from .page import (
    ONE_ON_EACH_LINE,
    SET_APART,
    Clause,
    Doubt,
    Form,
    MoveList,
    Page,
    Rank,
    Use,
    When,
    clauses_before,
    clauses_within,
)
from .tokens import Token, is_worded, wording

LOST = f"Line {{line}} is damaged: {{text}} is not a move; mend it, or {SET_APART}."
_PASSED_OVER = f"Line {{line}}, {{text}}, may hold a move; {SET_APART}."
COMPUTED = "Line {line} computes with the list; write out every move."
_JUMP = "The numbering jumps on line {line}; write out the moves that are missing."
_TWO_MOVES = f"Line {{line}} has a move that may correct the one before; {ONE_ON_EACH_LINE}."
_CORRECTING = Kind.WORD, Kind.NOT
_DATA = Form.ROW, Form.VALUES, Form.MAPPING, Form.TUPLE
_MOVES_AHEAD = 8  # how many coming moves a remark may announce


class Zone(NamedTuple):
    """The lines of a list's blocks, and those of prose that it may have lost a move to."""

    own: list[list[Token]]
    prose: list[list[Token]]  # between its moves, and the nearest line on each side


class Accountant:
    """It finds the doubts about one list. It looks at most `reach` tokens away from it."""

    def __init__(self, page: Page, found: MoveList, reach: int) -> None:
        self._page, self._found, self._moves, self._size = page, found, found.moves, found.size
        self._start, self._stop = found.first.index - reach, found.last.index + reach
        self._regular = regular_lines(page, found.moves)
        [(shape, _)] = Counter(move.shape for move in found.moves).most_common(1)
        self._spelling = shape[1:]
        self._words = set(self._spelling) - {BLANK} if shape[:1] != (Form.VALUES,) else set()

        self.zone = Zone([], [])
        self._reach_out(found.first.line, -1)
        self.zone.own.reverse()
        for number in range(found.first.line, found.last.line + 1):
            is_prose = page.blocks[number].use == Use.PROSE and found.rank != Rank.STATES
            if line := self._line(number):
                (self.zone.prose if is_prose else self.zone.own).append(line)
        self._reach_out(found.last.line, 1)

    def _line(self, number: int) -> list[Token]:
        line = self._page.lines[number]
        first = line[0].index if line else 0
        return line[max(0, self._start - first) : max(0, self._stop - first)]

    def _reach_out(self, edge: int, step: int) -> None:
        """Extend the zone from one edge of the list, at most as far as another list."""
        page, is_nearest, wants_prose = self._page, True, True
        for number in range(edge + step, len(page.lines) if step > 0 else -1, step):
            if not page.lines[number]:
                continue
            block, line = page.blocks[number], self._line(number)
            is_own = block is page.blocks[edge]
            if not line or (block.use == Use.LIST and block.moves and not is_own):
                return
            if is_own and clauses_within(page.clauses, line[0].start, line[-1].end):
                if is_nearest:
                    self.zone.own.append(line)
                return
            if any(token.is_free for token in line):
                is_nearest = False
            if is_own or block.use != Use.PROSE:
                self.zone.own.append(line)
            elif wants_prose and any(token.kind != Kind.FENCE for token in line):
                self.zone.prose.append(line)
                wants_prose = wording(line) in self._regular

    def doubts(self) -> Iterator[Doubt]:
        page, found = self._page, self._found
        if found.brackets:
            yield from self._doubts_in_brackets()
        yield from self._second_thoughts()
        for at, move in enumerate(self._moves, 1):
            remark = remarks.remark_after(page, move, self._moves[at : at + _MOVES_AHEAD])
            if any(token.is_label for token in remark):
                yield Doubt(remark[0].start, _PASSED_OVER, When.STRICT)
            page.claim(remark)

        is_framed = found.fence is not None
        for line in self.zone.own:
            if self._is_a_damaged_row(line):
                yield Doubt(line[0].start, LOST)
            elif token := self._unexplained(line):
                is_beside = is_framed and page.blocks[token.line].use == Use.ONE_MOVE
                is_beside = is_beside and not found.first.line <= token.line <= found.last.line
                yield Doubt(token.start, LOST, When.SOLVED if is_beside else When.ALWAYS)
        for line in self.zone.prose:
            if self._is_a_damaged_row(line):
                yield Doubt(line[0].start, LOST)
            elif token := self._unexplained(line):
                if self._may_be_missed(line):
                    yield Doubt(token.start, _PASSED_OVER, When.FAILED)
                if remarks.may_be_a_move(page, line, token):
                    yield Doubt(token.start, _PASSED_OVER, When.STRICT)

        for left, right in pairwise(self._moves):
            is_parted = right.first.line > left.last.line + 2  # by more than a blank line
            if is_parted and (_skipped(left, right) or 0) > 0:
                yield Doubt(right.first.start, _JUMP, When.FAILED)

    def _second_thoughts(self) -> Iterator[Doubt]:
        """Doubts where a line's second move follows other words, and so may correct its first."""
        moves, usual = self._moves, {*self._words, *FILLERS}
        sharing = [(a, b) for a, b in pairwise(moves) if a.last_part.line == b.source.line]
        for left, right in sharing if 3 * len(sharing) <= len(moves) else ():
            between = self._page.between(left.last_part, right.source)
            if any(token.kind in _CORRECTING and token.word not in usual for token in between):
                yield Doubt(left.first.start, _TWO_MOVES, When.FAILED)

    def _is_a_damaged_row(self, line: list[Token]) -> bool:
        """Whether a line among rows of data has no words, or opens as they do."""
        page, first = self._page, self._moves[0]
        if first.form not in _DATA or all(token.is_mark or not token.is_free for token in line):
            return False
        if line[-1].kind == Kind.STOP or not line[0].is_free:
            return False
        if clauses_within(page.clauses, line[0].start, line[-1].end):
            return False
        if line[0].text == "0" and line[0].line < first.first.line and not self._unexplained(line):
            return False  # step 0 shows the start
        if page.blocks[line[0].line].use == Use.PROSE and not is_worded(line):
            if self._unexplained(line):
                return True
        has_a_delimiter = any(token.kind in (Kind.COMMA, Kind.OPEN) for token in line[:2])
        opening, usual = (
            [t.word for t in row[:2]] for row in (line, page.lines[first.source.line])
        )
        is_whole_on_a_line = first.first.line == first.last.line
        return has_a_delimiter and opening == usual and is_whole_on_a_line

    def _unexplained(self, tokens: list[Token]) -> Token | None:
        page, moves, words = self._page, self._moves, self._words
        free = [token for token in tokens if token.is_free and not token.is_mark]
        if not free:
            return None
        said = wording(free)
        shared = words.intersection(said)
        own = clauses_within(moves, tokens[0].start, tokens[-1].end)
        labels = _labels_among(page, self._found, tokens, bool(shared))
        is_above = tokens[0].line <= moves[0].source.line
        if not labels:  # it may still be a move, between pegs that do not exist
            has_the_words = shared == words and 2 < len(words) >= len(said) - 2
            has_the_shape = not is_above and tuple(t.word for t in free) == self._spelling
            return free[0] if (has_the_words or has_the_shape) and not own else None
        if is_worded(tokens) and remarks.is_a_title(page, labels[0], self._regular):
            del labels[0]
        if all(remarks.is_a_place(page, label) for label in labels):
            return None

        is_beside = is_above or tokens[0].line > moves[-1].last.line
        is_among_states = self._found.rank == Rank.STATES and not is_beside
        is_alike = 2 * len(shared) > len(words) or is_among_states
        size = self._size if is_beside else None
        line = remarks.Line(page, tokens, labels, own, is_above, is_alike, size)
        return None if remarks.is_remark(line) else labels[0]

    def _may_be_missed(self, line: list[Token]) -> bool:
        """Whether a move may be missing here. Above the list, only a line like its own counts."""
        moves, before = self._moves, clauses_before(self._moves, line[0].start)
        if before == 0:
            words = wording(line)
            is_alike = 2 * len(self._words.intersection(words)) >= len(self._words) > 0
            is_as_short = len(words) <= len(self._words) + 1
            has_two_pegs = sum(token.is_label for token in line) > 1
            return (is_alike or (is_as_short and has_two_pegs)) and moves[0].number != 1
        return before == len(moves) or _skipped(moves[before - 1], moves[before]) != 0

    def _doubts_in_brackets(self) -> Iterator[Doubt]:
        """Doubts about code that computes the list, and about anything but tuples among tuples."""
        page, found = self._page, self._found
        if OPERATOR.match(page.text, found.last.end):
            yield Doubt(found.last.end, COMPUTED)
        if found.moves[0].form == Form.TUPLE and not self._words:
            last = found.last if found.last.text == "]" else found.moves[-1].target
            inside = page.span(found.moves[0].source, last)
            yield from (Doubt(t.start, LOST) for t in inside if t.is_free and not t.is_mark)


def _skipped(left: Clause, right: Clause) -> int | None:
    """How many numbers are missing between two moves, if they have any."""
    if left.number is None or right.number is None:
        return None
    return right.number - left.number - right.size


def _labels_among(page: Page, found: MoveList, tokens: list[Token], is_alike: bool) -> list[Token]:
    """The unclaimed labels, and numbers that may be the remains of a state or a move, as 13 is."""
    free = [token for token in tokens if token.is_free]
    is_bare = not is_worded(free)
    if found.rank == Rank.STATES and is_bare:
        return [token for token in free if token.kind in VALUES]
    codes = page.lexicon.codes.keys()
    numbers = [token for token in free if token.kind == Kind.NUMBER] if is_bare or is_alike else []
    glued = {token for token in numbers if codes >= set(token.text[-2:])}
    labels = [token for token in free if token.is_label or token in glued]
    # Beside another, the 2 of "2 disks" may be a peg after all.
    facts = [token for token in free if token.kind in (Kind.COUNT, Kind.DISK)]
    facts = [t for t in facts if t.text in codes and page.tokens[t.index - 1].word != "all"]
    return labels + facts if len(labels + facts) > 1 and len(free) == len(tokens) else labels


def unread_moves(page: Page) -> Iterator[int]:
    """Where lines stand that may be moves in a form that does not read."""
    for line in page.lines:
        values = [token for token in line if token.is_free and token.kind in VALUES]
        if len(values) > 1 and any(token.is_label for token in values):
            yield values[0].start
