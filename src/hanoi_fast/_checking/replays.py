"""Replays of the lists in a text. They tell how far each gets, and word no verdict."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from .._model.candidate import UNSTATED, UNSTATED_PEG, Board, Candidate, Stretch
from .._reading.page import Clause, MoveList
from .._reading.reader import Reading
from .._reading.rows import row_of, stretches_of
from .context import Context
from .judge import family_of, with_sources
from .verdict import Verdict

_OF_A_TEXT = Candidate((), None)  # its rows have the context's own codes


def stretches(reading: Reading, moves: Iterable[Clause]) -> Iterator[Stretch]:
    return stretches_of(reading.scene.lexicon, reading.source, moves)


class Replay:
    """A game, and whether all its moves were legal."""

    def __init__(self, context: Context, reading: Reading, moves: Iterable[Clause]) -> None:
        self._context, self._reading = context, reading
        self._family = family_of(context, _OF_A_TEXT, None)
        self._referee = context.new_referee(self._family.number)
        self.is_legal = True
        self.play(moves)

    def play(self, moves: Iterable[Clause]) -> None:
        for stretch in stretches(self._reading, moves):
            if not self.valid_moves:  # the first move tells the labels
                self._family = family_of(self._context, _OF_A_TEXT, stretch)
                self._referee = self._context.new_referee(self._family.number)
            rows = with_sources(stretch, self._referee, self._family.codes)
            if self._referee.play(rows, self._family.codes, True):
                self.is_legal = False
                return

    @property
    def valid_moves(self) -> int:
        return self._referee.valid_moves

    @property
    def is_solved(self) -> bool:
        return self.is_legal and self._referee.state() == self._context.goals[self._family.number]


class Case(NamedTuple):
    context: Context
    reading: Reading
    found: MoveList
    verdict: Verdict

    @property
    def failed(self) -> Clause:
        """The move that is illegal, or else the last."""
        count = 0
        for move in self.found.moves:
            count += move.size
            if count > self.verdict.valid_moves:
                break
        return move

    @property
    def heading(self) -> str:
        """The text just before the list. It may be a header that was not understood."""
        start, _ = self.reading.zones.get(self.found, (self.found.last.end, 0))
        return self.reading.source.text[start : self.found.moves[0].first.start]

    def replay(self, moves: Iterable[Clause]) -> Replay:
        return Replay(self.context, self.reading, moves)


def board_for(context: Context, reading: Reading, found: MoveList) -> Board:
    """A board at the start of the puzzle, with the pegs that this list names."""
    first = next(stretches(reading, found.moves))
    return Board(reading.scene.start, family_of(context, _OF_A_TEXT, first).codes)


def tries_in(context: Context, reading: Reading, found: MoveList) -> list[MoveList]:
    """The lists that a list with prose in it could be.

    One ends at the prose if it has solved the puzzle, or if the next move is illegal there and
    would be legal at the start.
    """
    if not found.breaks:
        return [found]
    moves, cuts = found.moves, [0]
    game = Replay(context, reading, moves[: found.breaks[0]])
    for index, stop in pairwise([*found.breaks, len(moves)]):
        was_solved, opening = game.is_solved, moves[index : index + 1]
        game.play(opening)
        if was_solved or not game.is_legal:
            fresh = Replay(context, reading, opening)
            if fresh.is_legal or (was_solved and index not in found.pauses):
                cuts.append(index)
                game = fresh
        game.play(moves[index + 1 : stop])
    if len(cuts) == 1:
        return [found]
    return [part_of(found, first, stop) for first, stop in pairwise([*cuts, len(moves)])]


def part_of(found: MoveList, first: int, stop: int) -> MoveList:
    moves = found.moves[first:stop]
    part = replace(found, moves=moves, first=moves[0].first, last=moves[-1].last, breaks=[])
    part.pauses = {0} if first in found.pauses else set()
    start, end = (bisect_left(found.doubts, (at,)) for at in (part.first.start, part.last.end))
    part.doubts = found.doubts[start:end]
    if stop < len(found.moves):
        part.ending, part.unheard = "complete", []
    return part


def drafts_and_answer(context: Context, reading: Reading, tries: list[MoveList]) -> list[MoveList]:
    """The drafts and then the answer, less any try that only quotes an earlier one.

    The result is empty if the tries may be one list that fails.
    """
    kept, original = [tries[0]], Original(reading, tries[0])
    for each in tries[1:]:
        if are_same(reading, kept[-1], each):
            kept[-1] = each
        elif each.pauses:  # a blank line alone does not tell a draft from a list that goes on
            return []
        elif len(each.moves) == 1 or not original.is_quoted_by(each):
            kept.append(each)
            original = Original(reading, each)
    if len(kept) == 1:
        return kept
    draft, answer = kept[-2].moves, kept[-1].moves
    begins_anew = answer[0].number == 1 or answer[-1].shape != draft[-1].shape
    assert reading.page
    blocks = reading.page.blocks
    is_apart = blocks[draft[-1].source.line] is not blocks[answer[0].source.line]
    if is_apart and all(each.size > 1 for each in kept):
        if begins_anew or Replay(context, reading, answer).is_solved:
            return kept
    return []


class Original:
    """A list that others may quote. Its moves are spelled out once, for all searches."""

    def __init__(self, reading: Reading, found: MoveList) -> None:
        self._reading, self._found, self._size = reading, found, found.size
        self._spellings: dict[bool, str] = {}

    def is_quoted_by(self, other: MoveList) -> bool:
        """Whether the moves of `other` are a stretch of it, with or without their disks."""
        if other.size > self._size:
            return False
        if _begins_with(self._reading, self._found, other):
            return True
        with_disks = bool(other.moves[0].disk and self._found.moves[0].disk)
        if with_disks not in self._spellings:
            self._spellings[with_disks] = self._spelled(self._found, with_disks)
        is_written_out = other.size == len(other.moves)
        return is_written_out and self._spelled(other, with_disks) in self._spellings[with_disks]

    def _spelled(self, found: MoveList, with_disks: bool) -> str:
        rows = (row_of(self._reading.scene.lexicon, move) for move in found.moves)
        return "".join(str(row if with_disks else row[1:]) for row in rows)


def _begins_with(reading: Reading, found: MoveList, other: MoveList) -> bool:
    """Whether `found` begins with the moves of `other`.

    Rows are compared in chunks, as a list may have a billion moves.
    """
    if other is found:
        return True
    supply, ours = stretches(reading, found.moves), array("h")
    for stretch in stretches(reading, other.moves):
        theirs = array("h", stretch.rows)
        while len(ours) < len(theirs):
            ours += array("h", next(supply).rows)
        if ours[: len(theirs)] != theirs and not _are_alike(ours[: len(theirs)], theirs):
            return False
        del ours[: len(theirs)]
    return True


def _are_alike(ours: "array[int]", theirs: "array[int]") -> bool:
    """Whether they differ only where one names no disk, or no source."""
    if ours[2::3] != theirs[2::3]:
        return False
    disks = set(zip(ours[::3], theirs[::3], strict=True))
    sources = set(zip(ours[1::3], theirs[1::3], strict=True))
    has_the_disks = all(a == b or UNSTATED in (a, b) for a, b in disks)
    return has_the_disks and all(a == b or UNSTATED_PEG in (a, b) for a, b in sources)


def are_same(reading: Reading, found: MoveList, other: MoveList) -> bool:
    return found.size == other.size and _begins_with(reading, found, other)
