"""Clauses into lists, and where each list ends."""

from bisect import bisect_right
from collections import Counter
from itertools import groupby, islice, pairwise

from .lexicon import VALUES, Kind
from .page import Clause, Doubt, Form, Frame, MoveList, Page, Rank, When, clauses_before
from .roles import give_roles
from .tokens import Token, is_worded, wording

_MOST_WORDS = 4  # before a list that is not inside a sentence
_LONGEST_MOVE = 100  # tokens


def gather(page: Page) -> list[MoveList]:
    """Group the moves into lists. A fence, a header, brackets or "For n disks:" start a new one."""
    tasks = [count.index for count in page.of_kind(Kind.COUNT) if _heads_a_task(page, count)]

    def place(clause: Clause) -> tuple[Frame | None, Frame | None, object]:
        brackets, fence = _holder(page.brackets, clause), _holder(page.fences, clause)
        return brackets, fence, (clause.header, bisect_right(tasks, clause.source.index))

    lists: list[MoveList] = []
    for (brackets, fence, _), clauses in groupby(page.clauses, place):
        found = _ranked(page, list(clauses), brackets, fence)
        give_roles(page, found)
        if lists and _goes_on(page, lists[-1], found):
            lists[-1].moves += found.moves
            lists[-1].doubts += found.doubts
            lists[-1].last = found.last
        else:
            lists.append(found)
    for found in lists:
        _count_echoes_once(found)
        breaks = _breaks(page, found.moves)
        found.pauses = _pauses(page, found).difference(breaks)
        found.breaks = sorted(found.pauses.union(breaks))
    return lists


def _heads_a_task(page: Page, count: Token) -> bool:
    """Whether a heading such as "For 3 disks:" names all the puzzle's disks."""
    is_all = count.text == str(page.lexicon.n) and page.kind_at(count.index + 1) == Kind.DISKS
    return is_all and page.blocks[count.line].is_heading


def _holder(frames: list[Frame], clause: Clause) -> Frame | None:
    at = bisect_right(frames, clause.source.index, key=lambda frame: frame.first.index)
    return frames[at - 1] if at and clause.source.index <= frames[at - 1].last.index else None


def _ranked(
    page: Page, moves: list[Clause], brackets: Frame | None, fence: Frame | None
) -> MoveList:
    found = MoveList(moves, moves[0].first, moves[-1].last, brackets=brackets, fence=fence)
    if brackets:
        found.first, found.last, found.name = brackets.first, brackets.last, "items in brackets"
        if sum(token.is_word for token in islice(page.before(found.first), 20)) >= _MOST_WORDS:
            found.rank = Rank.INLINE
    if fence:
        found.rank, found.name = Rank.FRAMED, "lines of the fenced block"
    if moves[0].header:
        found.rank, found.name = Rank.FRAMED, "rows of the table"
    if brackets and brackets.is_named:
        found.rank, found.name = Rank.FRAMED, "moves = [...]"
    return found


def _goes_on(page: Page, before: MoveList, found: MoveList) -> bool:
    """Whether a list continues the one before: by its numbering, or under a repeated header."""
    last, first = before.moves[-1], found.moves[0]
    if last.number is not None:
        return first.number == last.number + first.size
    is_one_table = last.form == first.form == Form.ROW and before.fence == found.fence
    return is_one_table and not _prose_between(page, last, first)


def _count_echoes_once(found: MoveList) -> None:
    """Drop the echoes, if every move is said in two wordings. A lone repeat may be a mistake."""
    pairs = list(zip(found.moves[::2], found.moves[1::2], strict=False))
    if len(found.moves) % 2 == 0 and all(_is_echo(*pair) for pair in pairs):
        for move, echo in pairs:
            move.disk, move.last = move.disk or echo.disk, echo.last
        found.moves, found.repeats_moves = found.moves[::2], True


def _is_echo(move: Clause, echo: Clause) -> bool:
    parts = zip(reversed(move.parts), reversed(echo.parts), strict=False)
    return move.shape != echo.shape and all(ours.text == theirs.text for ours, theirs in parts)


def _prose_between(page: Page, left: Clause, right: Clause) -> list[tuple[str, ...]]:
    lines = page.lines[left.last.line + 1 : right.first.line]
    return [wording(line) for line in lines if is_worded([t for t in line if t.is_free])]


def regular_lines(page: Page, moves: list[Clause]) -> set[tuple[str, ...]]:
    """The wording of the lines that come with most moves, such as "Step 3" or "State: …"."""
    counts = Counter(words for pair in pairwise(moves) for words in _prose_between(page, *pair))
    return {words for words, count in counts.items() if count > 1 and 2 * count >= len(moves)}


def _breaks(page: Page, moves: list[Clause]) -> list[int]:
    """Where another list might begin: after prose, or where numbering or wording changes."""
    regular, breaks = regular_lines(page, moves), []
    for at, (left, right) in enumerate(pairwise(moves), 1):
        if left.number is not None and right.number is not None:
            if right.number <= min(left.number, right.size):
                breaks.append(at)
        elif right.first.line > left.last.line + 1:
            is_regular = regular.issuperset(_prose_between(page, left, right))
            if left.shape != right.shape or not is_regular:
                breaks.append(at)
    return breaks


def _pauses(page: Page, found: MoveList) -> set[int]:
    """The moves that blank lines set apart, by a gap wider than the one before or after.

    A gap between two equal halves always counts.
    """
    moves, half = found.moves, len(found.moves) // 2
    if found.brackets or moves[-1].number is not None:
        return set()
    gaps = [page.lines[a.last.line + 1 : b.first.line].count([]) for a, b in pairwise(moves)]
    pauses = {at + 1 for at, gap in enumerate(gaps) if gap > min(gaps[max(0, at - 1) : at + 2])}
    values = [(move.values, move.size) for move in moves]
    if half > 1 and gaps[half - 1] and values[:half] == values[half:]:
        pauses.add(half)
    return pauses


def find_ending(page: Page, found: MoveList, zone: list[list[Token]]) -> None:
    """Note if the list ends early: at an ellipsis, or where the text is cut off."""
    if found.brackets and not found.brackets.is_closed:
        found.ending, found.ends_at = "cut_off", found.last.start
    if rest := _start_of_a_move(page, found):
        found.ending, found.ends_at = "cut_off", rest[0].start
        cause = "Line {line} is damaged: {text} begins one more move; mend it, or take it out."
        found.doubts.append(Doubt(rest[-1].start, cause, When.SOLVED))
        page.claim(rest)
    lines = [page.span(found.first, found.last)] if found.brackets else zone
    dots = [t for line in lines for t in line if t.kind == Kind.ELLIPSIS and t.is_free]
    _end_at_an_ellipsis(page, found, sorted(dots, key=lambda token: token.index))


def _start_of_a_move(page: Page, found: MoveList) -> list[Token]:
    """The end of the text, if it stops in mid-line and is like the beginning of the last move."""
    move = found.moves[-1]
    end = move.last_part
    stops_short = not found.brackets.is_closed if found.brackets else page.lines[-1]
    stops_short = stops_short and page.tokens[-1].kind != Kind.CLOSE
    if not stops_short or len(page.tokens) - end.index > _LONGEST_MOVE:
        return []
    following = page.tokens[end.index + 1 :]
    following = [token for token in following if token.line > end.line] or following
    rest = [token for token in following if not token.is_mark]
    model = [token for token in page.span(move.first, end) if not token.is_mark]
    if not 0 < len(rest) <= len(model) or [token.text for token in rest] == [str(found.size)]:
        return []  # a number alone may be the total
    if len(rest) == len(model) and rest[-1].kind in VALUES and not found.brackets:
        return []  # a whole move that does not read
    *whole, (last, like) = zip(rest, model, strict=False)
    if not all(token.word == other.word for token, other in whole):
        return []
    words = [*page.lexicon.codes, *page.lexicon.disks] if like.kind in VALUES else [like.text]
    is_counter = last.kind == like.kind == Kind.NUMBER and like not in move.parts
    is_like = is_counter or any(word.startswith(last.text) for word in words)
    return rest if is_like and last.is_free else []


def _end_at_an_ellipsis(page: Page, found: MoveList, dots: list[Token]) -> None:
    """End the list at dots that open a line or follow a move, unless every line ends so."""
    trailing, opening = {}, {}
    for token in reversed(dots):
        if heard := clauses_before(found.moves, token.start):
            if token.line <= found.moves[heard - 1].last.line:
                trailing[heard] = token.start
            elif all(other.is_mark for other in islice(page.before(token), _LONGEST_MOVE)):
                opening[heard] = token.start
    endings = opening if 2 * len(trailing) > len(found.moves) > 1 else opening | trailing
    if endings:
        heard = min(endings)
        found.moves, found.unheard = found.moves[:heard], found.moves[heard:]
        found.breaks = [index for index in found.breaks if index < heard]
        found.ending, found.ends_at = "ellipsis", endings[heard]
