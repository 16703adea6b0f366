"""Replays of other readings of a text. They tell how far each gets, and word no verdict."""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._model.candidate import UNKNOWN, UNSTATED, Candidate, Rows, Stretch
from .context import Context
from .families import family_of

_OF_A_TEXT = Candidate((), None)  # its rows have the context's own codes


class Trial:
    """A game that sets out with the first move of a stretch, and ends at an illegal one."""

    def __init__(self, context: Context, first: Stretch) -> None:
        self._family = family_of(context, _OF_A_TEXT, first)
        self._referee = context.new_referee(self._family.number)
        self._context = context
        self.is_legal = True

    def play(self, rows: Rows) -> None:
        self.is_legal = self.is_legal and not self._referee.play(rows, self._family.codes, True)

    def could_begin_with(self, row: Rows) -> bool:
        """Whether a new game with the same labels could."""
        referee = self._context.new_referee(self._family.number)
        return not referee.play(row, self._family.codes, True)

    @property
    def valid_moves(self) -> int:
        return self._referee.valid_moves

    @property
    def is_solved(self) -> bool:
        return self.is_legal and self._referee.state() == self._context.goals[self._family.number]


def tried(context: Context, stretches: Iterable[Stretch]) -> Trial:
    """There must be at least one stretch."""
    trial = None
    for stretch in stretches:
        trial = trial or Trial(context, stretch)
        trial.play(stretch.rows)
        if not trial.is_legal:
            break
    assert trial
    return trial


def stretch_of(context: Context, pairs: Iterable[tuple[object, object]]) -> Stretch:
    """Moves between pegs that are given by their labels."""
    codes = {str(label): code for code, label in enumerate(context.labels)}
    rows = array("h")
    for source, target in pairs:
        rows.extend((UNSTATED, codes.get(str(source), UNKNOWN), codes.get(str(target), UNKNOWN)))
    return Stretch(rows)


class Try(NamedTuple):
    first: int  # the index of its first stretch
    line: int
    is_solved: bool


def tries_in(context: Context, stretches: Iterable[Stretch]) -> Iterator[Try]:
    """The lists that a list with breaks could be.

    One ends at a break if it has solved the puzzle, or if the next move is illegal there and
    would be legal at the start.
    """
    trial, first, line = None, 0, 0
    for index, stretch in enumerate(stretches):
        rows = stretch.rows
        if trial and stretch.follows_break:
            was_solved, move = trial.is_solved, rows[:3]
            trial.play(move)
            if was_solved or (not trial.is_legal and trial.could_begin_with(move)):
                yield Try(first, line, was_solved)
                trial = None
            else:
                rows = rows[3:]
        if not trial:
            trial, first, line = Trial(context, stretch), index, stretch.lines[0]
        trial.play(rows)
    if trial:
        yield Try(first, line, trial.is_solved)
