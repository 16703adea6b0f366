"""Refuse a list that fails only because the reader guessed wrongly.

The reader guesses the direction of some moves, the role of some numbers, and which list counts.
A list that solves the puzzle shows that the guesses were right. For one that fails, RIVALS makes
each guess the other way. If a rival gets further, the text is unreadable.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from itertools import chain, groupby, permutations, takewhile, zip_longest
from math import inf
from typing import NamedTuple

from .._model.candidate import UNKNOWN
from .._reading.lexicon import Kind
from .._reading.page import (
    ONE_ON_EACH_LINE,
    SET_APART,
    Clause,
    Doubt,
    Form,
    MoveList,
    Rank,
    clauses_before,
)
from .._reading.reader import Reading
from .replays import Case, Original, are_same, tries_in

_CLEARLY = 3  # moves by which a rival must beat the usual order of values
_MOST_RESTARTS = 4  # no more are tried, so that time stays linear
_MOST_COLUMNS = 4  # of moves, side by side
_MOST_WORDS = 8  # in a move that is alone in a text; more words make it prose
_DISK_COLUMN = re.compile(r"(?im)^dis[ck]\w*[,;\t]")
_UNCUED = Form.TUPLE, Form.VALUES, Form.LOOK_ALIKE


class Rival(NamedTuple):
    moves: Iterable[Clause]
    cause: str
    lead: float = 1  # how many more legal moves it needs, unless it solves the puzzle
    at: int | None = None  # where its cause stands, if not at the move that fails


def _values_in_another_order(case: Case) -> Iterator[Rival]:
    moves, first = case.found.moves, case.found.moves[0]
    if case.found.is_named or not all(move.has_source for move in moves):
        return
    lead = _CLEARLY if first.form == Form.TUPLE or case.verdict.valid_moves else 2
    guessed = _UNCUED if case.heading else [Form.LOOK_ALIKE]
    if any(move.form in guessed for move in moves):
        swapped = (_swapped(move) if move.form in guessed else move for move in moves)
        yield Rival(swapped, f"the target may come first; {_exactly(case)}", lead)

    is_uncued = first.form in (*_UNCUED, Form.SENTENCE) and "from" not in first.shape
    if not is_uncued or not case.reading.scene.lexicon.is_numeric:
        return
    if all(move.disk for move in moves):
        for order in list(permutations(range(3)))[2:]:  # in which the disk is not first
            cause = f"its numbers may stand in another order; {_exactly(case)}"
            yield Rival((_reordered(move, order) for move in moves), cause, lead)
    else:
        cause = f"the moves may name a disk and its target; {_exactly(case)}"
        yield Rival(_by_disk_and_target(case), cause, lead)


def _swapped(move: Clause) -> Clause:
    return replace(move, source=move.target, target=move.source)


def _reordered(move: Clause, order: tuple[int, ...]) -> Clause:
    disk, source, target = (move.parts[at] for at in order)
    return replace(move, disk=disk, source=source, target=target)


def _by_disk_and_target(case: Case) -> Iterator[Clause]:
    lexicon, start = case.reading.scene.lexicon, case.reading.scene.start
    stacks = zip(case.verdict.pegs or (), start, strict=True)
    homes = {disk: lexicon.peg(str(peg)) for peg, stack in stacks for disk in stack}
    for move in takewhile(lambda move: not move.run, case.found.moves):
        disk, source = lexicon.disk(move.source.text), copy(move.source)
        source.peg, homes[disk] = homes.get(disk, UNKNOWN), move.target.peg
        yield replace(move, disk=move.source, source=source)


def _not_the_disk(case: Case) -> Iterator[Rival]:
    moves = case.found.moves
    if not all(move.has_source for move in moves):
        yield from _source_for_the_disk(case)
        return
    numbers = [move.disk.text for move in moves[:4] if move.disk and move.form == Form.TUPLE]
    if case.found.disk_is_guess or (numbers == list("1234") and not case.found.is_named):
        without = (replace(move, disk=None) for move in moves)
        is_in_words = any(move.disk and move.disk.kind == Kind.SIZE for move in moves)
        advice = _exactly(case) if case.context.disks else f"give disks, or {_exactly(case)}"
        cause = f"a number may not be the disk; {advice}"
        yield Rival(without, "a size may mean another disk; number them" if is_in_words else cause)


def _source_for_the_disk(case: Case) -> Iterator[Rival]:
    """The list with its disks as sources: some programs print "Move disk 1 to 3" for peg 1."""
    lexicon, moves = case.reading.scene.lexicon, []
    for move in case.found.moves:
        source = copy(move.source)
        source.peg = lexicon.peg(source.text)
        moves.append(replace(move, disk=None, source=source))
    yield Rival(moves, f"the number may be the source; {_exactly(case)}", _CLEARLY)


def _exactly(case: Case) -> str:
    """The advice that settles a guess about values. `format` needs one move on each line."""
    moves = case.found.moves
    lines = {move.source.line for move in moves}
    return (
        "give format" if len(lines) == len(moves) and not case.found.brackets else ONE_ON_EACH_LINE
    )


def _one_wording(case: Case) -> Iterator[Rival]:
    """The list with only its lines of one wording. Others may be headings, calls or echoes."""
    moves, valid_moves = case.found.moves, case.verdict.valid_moves
    sizes, played, total = Counter[object](), Counter[object](), 0
    for move in moves:
        played[move.shape] += max(0, min(move.size, valid_moves - total))
        sizes[move.shape] += move.size
        total += move.size
    for shape, size in sizes.most_common(3):
        if size < total <= 4 * size:
            odd = next(move for move in moves if move.shape != shape)
            drops_the_fault = case.failed.shape != shape
            lead = max(played[shape], 1) - valid_moves
            lead = lead if played[shape] < valid_moves or drops_the_fault else 1
            alike = (move for move in moves if move.shape == shape)
            cause = f"a line in other words may be no move; {SET_APART}"
            yield Rival(alike, cause, lead, odd.first.start)


def _by_their_numbers(case: Case) -> Iterator[Rival]:
    """The moves in the order of their numbers, for two columns or a number that comes again."""
    numbered = {move.number: move for move in case.found.moves if move.number is not None}
    moves = [numbered[number] for number in sorted(numbered)]
    if moves and moves != case.found.moves:
        yield Rival(moves, "the numbering gives another order; list each move once, in order")
    rows = [list(row) for _, row in groupby(case.found.moves, lambda move: move.source.line)]
    if 1 < len(rows) < len(case.found.moves) <= _MOST_COLUMNS * len(rows):
        moves = [move for column in zip_longest(*rows) for move in column if move]
        yield Rival(moves, f"the moves may stand in columns; {ONE_ON_EACH_LINE}", _CLEARLY)


def _corrected_targets(case: Case) -> Iterator[Rival]:
    """The list with the targets that remarks correct, as in "A -> B (oops, I mean C)"."""
    moves, page = case.found.moves, case.reading.page
    if not page:
        return
    stop = moves.index(case.failed) + 1
    for at in range(max(0, stop - _CLEARLY), stop):
        move = moves[at]
        for label in [t for t in page.span(move.last_part, move.last)[1:] if t.is_label][-1:]:
            corrected = [*moves[:at], replace(move, target=label), *moves[at + 1 :]]
            cause = "a remark may correct its move; write only the move that counts"
            yield Rival(corrected, cause, inf, move.first.start)


def _with_the_prose(case: Case) -> Iterator[Rival]:
    """The list with moves that prose names: those inside it, or the nearest beside it."""
    found, page = case.found, case.reading.page
    prose = page.passed_over if page else []
    first, stop = (clauses_before(prose, at) for at in (found.first.start, found.last.end))
    for passed in prose[first:stop], prose[max(0, first - 1) : first], prose[stop : stop + 1]:
        if passed:
            moves = sorted(found.moves + passed, key=lambda move: move.source.start)
            yield Rival(moves, f"a move in prose may count; {SET_APART}", 1, passed[0].first.start)


def _past_the_dots(case: Case) -> Iterator[Rival]:
    found = case.found
    if found.unheard and case.reading.source.text[found.ends_at - 1] not in " \n,[(":
        cause = "the dots may not end the list; take them out"
        yield Rival(found.moves + found.unheard, cause, inf, found.ends_at)


def _other_lists(case: Case) -> Iterator[Rival]:
    found, lists, failed = case.found, case.reading.lists, case.failed
    cause = f"another list may be the answer; {SET_APART}"
    for each in tries_in(case.context, case.reading, found) if found.breaks else ():
        lead = 1 - case.verdict.valid_moves if each.moves[0] is failed else 1
        yield Rival(each.moves, cause, lead, each.first.start)
    for index in found.breaks[-_MOST_RESTARTS:]:
        yield Rival(found.moves[index:], cause, 1, found.moves[index].first.start)
    untaken = case.reading.page.sourceless if case.reading.page else []
    if len(later := untaken[clauses_before(untaken, found.last.end) :]) > 1:
        yield Rival(later, cause, 1, later[0].first.start)
    if len(lists) > 1:
        yield from (Rival(other.moves, cause, 1, other.first.start) for other in lists)
        for group in lists, [other for other in lists if other.rank == found.rank]:
            joined = chain.from_iterable(other.moves for other in group)
            yield Rival(joined, f"several lists may be one; {SET_APART}", 1, lists[0].first.start)


RIVALS = (
    _values_in_another_order,
    _not_the_disk,
    _one_wording,
    _by_their_numbers,
    _corrected_targets,
    _with_the_prose,
    _past_the_dots,
    _other_lists,
)


def overturning_guess(case: Case) -> Doubt | None:
    if doubt := _later_list(case):
        return doubt
    if case.verdict:
        return _solved_by_a_guess(case)
    for rivals in RIVALS:
        for rival in rivals(case):
            game = case.replay(rival.moves)
            if game.is_solved or game.valid_moves >= case.verdict.valid_moves + rival.lead:
                at = case.failed.source.start if rival.at is None else rival.at
                return Doubt(at, f"The list fails by a guess: on line {{line}}, {rival.cause}.")
    return _no_list_at_all(case)


def _later_list(case: Case) -> Doubt | None:
    """A doubt if another list differs, and either comes later or is in brackets as this is."""
    found, reading = case.found, case.reading
    original = Original(reading, found)
    for other in reading.lists:
        is_its_like = found.rank <= Rank.LINES and found.brackets and other.brackets
        is_later = other.first.start >= found.last.end
        if (is_later or is_its_like) and not original.is_quoted_by(other):
            signs = case.replay(other.moves[:1]).is_legal, len(other.moves) - len(other.breaks) > 1
            if any(signs) if case.verdict else all(signs):
                cause = f"Another list begins on line {{line}}, and differs; {SET_APART}."
                return Doubt(other.first.start, cause)
    return None


def _solved_by_a_guess(case: Case) -> Doubt | None:
    """A doubt about a list that solves the puzzle.

    Moves may follow its ellipsis, or its first or last move may only state the task, as "Solving
    from A to C" does.
    """
    moves, tasks = case.found.moves, case.reading.scene.tasks
    if case.found.unheard:
        return Doubt(case.found.ends_at, "Moves follow the ellipsis on line {line}; take it out.")
    for edge, rest in (moves[0], moves[1:]), (moves[-1], moves[:-1]):
        is_task = (edge.source.peg, edge.target.peg) in tasks and not edge.disk
        if is_task and len({move.shape for move in rest}) == 1:
            words = zip(edge.shape[:0:-1], rest[0].shape[:0:-1], strict=False)  # less any prompt
            if any(ours != usual for ours, usual in words) or rest[0].disk:
                return Doubt(edge.first.start, f"Line {{line}} may state the task; {SET_APART}.")
    return None


def _no_list_at_all(case: Case) -> Doubt | None:
    """A doubt whether these lines are the answer, if they are few and others do not read."""
    found, first = case.found, case.found.moves[0]
    is_short = case.reading.scene.lexicon.is_numeric or found.size < 3
    is_vague = first.form == Form.LOOK_ALIKE and is_short and not case.verdict.valid_moves
    is_wordy = first.last.index - first.first.index >= _MOST_WORDS
    is_prose = is_wordy and found.size == 1 and not first.disk
    is_advice = is_wordy and found.size <= _CLEARLY and not first.has_source and not first.number
    if is_vague or is_prose or (is_advice and not case.reading.part.is_answer):
        return Doubt(first.first.start, f"Line {{line}} may be no move; {ONE_ON_EACH_LINE}.")
    if not first.disk and _DISK_COLUMN.search(case.heading):
        return Doubt(first.first.start, "Line {line} lacks a column of its header; mend it.")
    lines = {token.line for move in found.moves for token in move.parts}
    if first.form in (Form.MAPPING, Form.LOOK_ALIKE) and len(lines) != len(found.moves):
        if found.doubts and not found.brackets:  # it is not clear where each move ends
            return min(found.doubts)
    unread = [at for at in case.reading.unread() if not found.first.start <= at < found.last.end]
    in_prose = case.reading.page.passed_over if case.reading.page else []
    if len(in_prose) > _CLEARLY * found.size:
        unread += [move.first.start for move in in_prose]
    if len(unread) >= found.size:
        return Doubt(
            unread[0], f"Line {{line}} may be a move that does not read; {ONE_ON_EACH_LINE}."
        )
    return None


def has_other_letters(found: MoveList) -> bool:
    """Whether the list has several letters that are no labels. A single one may be a slip."""
    pegs = (token for move in found.moves for token in (move.source, move.target))
    return sum(token.kind == Kind.LABEL and token.peg == UNKNOWN for token in pegs) > 1


def touching_moves(reading: Reading, found: MoveList) -> Iterator[Doubt]:
    """The moves of other lists that stand in this one's blocks, and so may belong to it."""
    for other, move in reading.neighbours(found):
        is_framed = other.is_named or other.fence not in (None, found.fence)
        is_draft = is_framed and other.first.start < found.first.start
        is_restated = found.size > 1 and are_same(reading, found, other)
        if not (is_draft or is_restated):
            cause = f"Line {{line}} has a move that is no part of the list beside it; {SET_APART}."
            yield Doubt(move.source.start, cause)
