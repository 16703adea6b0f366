"""States: their recognisers, and what they are for. A state has one stack for each peg."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from itertools import chain, permutations

from .._model.states import State
from .lexicon import Kind
from .page import Clause, Doubt, Form, MoveList, Page, Rank, Stacks, clauses_before
from .tokens import Token, wording

DISKS = Kind.NUMBER, Kind.NAME
_MARKERS = Kind.COLON, Kind.BAR
_BETWEEN_STACKS = Kind.COMMA, Kind.BAR, Kind.DASH, Kind.PEG_NOUN, Kind.WORD
_MOST_BETWEEN_STACKS = 4  # tokens


def state_of(page: Page, stacks: list[list[Token]]) -> State:
    disk, air = page.lexicon.disk, {"0"} - page.lexicon.disks.keys()
    texts = ([t.text for t in stack if t.kind in DISKS and t.text not in air] for stack in stacks)
    return tuple(tuple(map(disk, stack)) for stack in texts)


def _has_each_disk_once(page: Page, state: State) -> bool:
    disks = list(chain.from_iterable(state))
    return len(disks) == page.lexicon.n and sorted(disks) == list(range(1, len(disks) + 1))


def _add(page: Page, written: Stacks) -> None:
    page.states.append(written)
    page.claim(page.span(written.first, written.last))


def _bracketed(page: Page) -> list[list[Token]]:
    groups = [group for group in page.groups if group[0].is_free]
    return [group for group in groups if all(token.kind != Kind.LABEL for token in group)]


def labelled_stacks(page: Page) -> None:
    """A: 3 2  B: 1  C:, on one line or on several. Or Peg 0 [3, 2], and so on."""
    groups = {group[0].index: group for group in _bracketed(page)}
    pegs = page.of_kind(page.lexicon.peg_kind)
    for family in page.scene.families:
        for first in [token for token in pegs if token.peg == family[0]]:
            if stacks := _stacks_from(page, first, family, groups):
                state = state_of(page, [stack[1:] for stack in stacks])
                # Without the noun, "1: 1 3" above "2: 1 2" may be numbered moves.
                has_noun = page.kind_at(first.index - 1) == Kind.PEG_NOUN
                is_plain = has_noun or first.kind == Kind.LABEL
                if _has_each_disk_once(page, state) or is_plain:
                    _add(page, Stacks(first, stacks[-1][-1], state))


def _stacks_from(
    page: Page, first: Token, family: tuple[int, ...], groups: dict[int, list[Token]]
) -> list[list[Token]] | None:
    """The tokens of each peg's label and stack, if a whole state begins at `first`."""
    stacks, at = [], first.index
    for peg in family:
        furthest = at + _MOST_BETWEEN_STACKS
        while at < furthest and page.kind_at(at) in _BETWEEN_STACKS:
            at += 1
        if at == len(page.tokens) or page.tokens[at].peg != peg or not page.tokens[at].is_free:
            return None
        label, end = page.tokens[at], at + 1
        if has_marker := page.kind_at(end) in _MARKERS:
            end += 1
        if end in groups:
            end += len(groups[end])
        elif not has_marker:
            return None
        else:
            while _goes_on_the_stack(page, end, label):
                end += 1
        stacks.append(page.tokens[at:end])
        at = end
    return stacks


def _goes_on_the_stack(page: Page, index: int, label: Token) -> bool:
    if page.kind_at(index) not in (*DISKS, Kind.COMMA) or page.tokens[index].line != label.line:
        return False
    return page.kind_at(index + 1) != Kind.COLON  # before a colon, it is the next label


def bracketed_stacks(page: Page) -> None:
    """[3, 2] [1] [], on one line or on several, and perhaps in one more pair of brackets."""
    pegs = len(page.scene.start)
    for series in _series(page):
        if len(series) % pegs:
            continue
        parts = [series[at : at + pegs] for at in range(0, len(series), pegs)]
        states = []
        for stacks in parts:
            state = state_of(page, stacks)
            if not _is_state(page, stacks, state):
                break
            states.append(Stacks(stacks[0][0], stacks[-1][-1], state))
        else:
            for written in states:
                _add(page, written)


def _series(page: Page) -> Iterator[list[list[Token]]]:
    """Stacks that follow each other, each joined to the next in the same way."""
    series: list[list[Token]] = []
    for stack in _bracketed(page):
        if series:
            joint = _joint(page, series[-1], stack)
            if joint is None or (len(series) > 1 and joint != _joint(page, series[0], series[1])):
                yield series
                series = []
        series.append(stack)
    yield series


def _joint(page: Page, left: list[Token], right: list[Token]) -> tuple[object, ...] | None:
    gap = right[0].index - left[-1].index - 1
    mark = page.kind_at(right[0].index - 1)
    if gap > 1 or (gap and mark not in (Kind.COMMA, Kind.BAR)):
        return None
    return (mark,) if gap else (mark, left[-1].line == right[0].line)


def _is_state(page: Page, stacks: list[list[Token]], state: State) -> bool:
    """Whether these brackets are a state, true or false, and not moves such as [1, 0, 2]."""
    sizes = [sum(token.kind in DISKS for token in stack) for stack in stacks]
    is_no_move = [not page.lexicon.is_numeric or size not in (2, 3) for size in sizes]
    is_true = sum(sizes) == page.lexicon.n and _has_each_disk_once(page, state)
    return is_true or (any(state) and any(is_no_move))


def boards(page: Page) -> None:
    """Stacks as columns. Above a stack stands 0, or a mark such as |."""
    rows: list[list[Token]] = []
    for line in page.lines:
        has_only_cells = all(token.kind in DISKS or token.text in "|│.-" for token in line)
        if not has_only_cells or len(line) != len(page.scene.start):
            rows = []
            continue
        rows = [*rows, line][-page.lexicon.n :]
        columns = zip(*reversed(rows), strict=True)
        state = state_of(page, list(map(list, columns)))
        # One row of numbers alone is a move.
        is_drawn = len(rows) == page.lexicon.n > 1 or any(token.is_mark for token in line)
        if is_drawn and _has_each_disk_once(page, state):
            _add(page, Stacks(rows[0][0], line[-1], state))
            rows = []


def _heading(page: Page, stacks: Stacks) -> tuple[str, ...]:
    lead = page.tokens[max(0, stacks.first.index - 8) : stacks.first.index]
    return wording([token for token in lead if token.line == stacks.first.line])


def add_shown_states(page: Page, found: MoveList) -> None:
    """Give each move the states that follow it.

    A state after the last move counts only if it is headed as the others are.
    """
    moves, headings = found.moves, {(), ("final", "state")}
    shown: dict[Clause, list[State]] = defaultdict(list)
    first = bisect_left(page.states, moves[0].source.start, key=lambda stacks: stacks.first.start)
    for at in range(first, len(page.states)):
        stacks = page.states[at]
        before = clauses_before(moves, stacks.first.start)
        move, heading = moves[before - 1], _heading(page, stacks)
        if before < len(moves):
            headings.update([heading, wording(page.lines[stacks.first.line - 1][:20])])
        elif stacks.first.line > move.last.line:
            if len(moves) == 1:
                headings.add(heading)
            gap = (page.lines[line] for line in range(move.last.line + 1, stacks.first.line))
            if heading not in headings or any(wording(line) not in headings for line in gap):
                break
        if {"goal", "target", "initial", "start"}.isdisjoint(heading):
            shown[move].append(stacks.state)
        if before == len(moves):
            break
    for move, states in shown.items():
        move.shown_states = states


def list_of_states(page: Page) -> list[MoveList]:
    """The moves between successive states. The first state shows which end is a stack's top."""
    written = [each for each in page.states if {"goal", "target"}.isdisjoint(_heading(page, each))]
    if not written:
        return []
    is_top_first = any(list(stack) < sorted(stack, reverse=True) for stack in written[0].state)
    found = MoveList([], written[0].first, written[-1].last, Rank.STATES, "states")
    families, state = page.scene.families, page.scene.start
    codes = next((codes for codes in families if codes[0] == found.first.peg), families[0])
    for first, last, after in written:
        after = tuple(stack[::-1] for stack in after) if is_top_first else after
        if pegs := _pegs_between(state, after):
            source, target = copy(first), copy(first)
            source.peg, target.peg = codes[pegs[0]], codes[pegs[1]]
            found.moves.append(Clause(Form.STATES, first, last, source, target))
        elif after != state:
            cause = "Line {line} is damaged: its state is not one move on; list the moves."
            found.doubts.append(Doubt(first.start, cause))
            break
        state = after
    return [found] if found.moves else []


def _pegs_between(state: State, after: State) -> tuple[int, int] | None:
    changed = [peg for peg, stack in enumerate(state) if stack != after[peg]]
    for source, target in permutations(changed) if len(changed) == 2 else ():
        rest, top = state[source][:-1], state[source][-1:]
        if after[source] == rest and after[target] == state[target] + top:
            return source, target
    return None
