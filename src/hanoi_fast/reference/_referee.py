"""`check` and `attempts` by simulation, with a list for each peg."""

from __future__ import annotations

from collections.abc import Collection
from typing import SupportsIndex

from .._checking.attempt import Attempt
from .._checking.context import Context, checked
from .._checking.entry import Moves, Text, attempts_of, check_in
from .._checking.verdict import Verdict
from .._model.candidate import UNSTATED, Rows
from .._model.limits import CHECKED_STATES
from .._model.pegs import AnyLabel, Pegs
from .._model.puzzle import Puzzle
from .._model.rules import AnyRule
from .._model.states import Place, State, stacks
from .._public import checking, implements
from .._reading.lexicon import Scanner
from ._scan import Pattern
from ._solvers import distance, solver_for


@implements(checking.check)
def check(
    moves: Moves,
    n: SupportsIndex,
    *,
    pegs: Pegs | None = None,
    start: Place = None,
    goal: Place = None,
    rule: AnyRule = "classic",
    disks: Collection[AnyLabel] | None = None,
    strict: bool = False,
    format: str | None = None,
    layout: str = "triple",
) -> Verdict:
    context = PlainContext(*checked(n, pegs, start, goal, rule, disks))
    return check_in(context, moves, strict, format, layout)


@implements(checking.attempts)
def attempts(
    text: Text,
    n: SupportsIndex,
    *,
    pegs: Pegs | None = None,
    start: Place = None,
    goal: Place = None,
    rule: AnyRule = "classic",
    disks: Collection[AnyLabel] | None = None,
    strict: bool = False,
    format: str | None = None,
) -> list[Attempt]:
    context = PlainContext(*checked(n, pegs, start, goal, rule, disks))
    return attempts_of(context, text, strict, format)


class PlainContext(Context):
    def new_referee(self, family: int) -> Referee:
        return Referee(self.puzzles[family])

    @staticmethod
    def new_scanner(marks: str, words: tuple[str, ...], lines: int) -> Scanner:
        return Pattern(marks, words, lines)

    def _find_optimum(self, family: int) -> int | None:
        puzzle = self.puzzles[family]
        optimum = Referee(puzzle).remaining
        is_stewart = puzzle.rule == "classic" and puzzle.is_between_towers
        if optimum is None and (is_stewart or puzzle.start == puzzle.goal):
            return solver_for(puzzle).size
        return optimum


class Referee:
    def __init__(self, puzzle: Puzzle) -> None:
        self.valid_moves = 0
        self.first_detour: int | None = None
        self._puzzle = puzzle
        self._piles = [list(pile) for pile in stacks(puzzle.start, len(puzzle.pegs))]
        self._to_go = self.remaining

    def play(self, rows: Rows, codes: tuple[int, ...], disk_may_be_unstated: bool) -> str | None:
        cells = rows.tolist()
        for disk, source, target in zip(cells[::3], cells[1::3], cells[2::3], strict=True):
            if source not in codes or target not in codes:
                return "unknown_peg"
            named = None if disk_may_be_unstated and disk == UNSTATED else disk
            if reason := self._move(named, codes.index(source), codes.index(target)):
                return reason
        return None

    def _move(self, disk: int | None, a: int, b: int) -> str | None:
        source, target = self._piles[a], self._piles[b]
        if a == b:
            return "same_peg"
        if (a, b) not in self._puzzle.allowed:
            return "forbidden_by_rule"
        if not source:
            return "empty_peg"
        if disk is not None and disk != source[-1]:
            return "wrong_disk"
        if target and target[-1] < source[-1]:
            return "larger_on_smaller"
        target.append(source.pop())
        self.valid_moves += 1
        if self._to_go is not None and self.first_detour is None:
            before, self._to_go = self._to_go, self.remaining
            if self._to_go != before - 1:
                self.first_detour = self.valid_moves
        return None

    def state(self) -> State:
        return tuple(map(tuple, self._piles))

    @property
    def remaining(self) -> int | None:
        n, pegs, _, goal, _, allowed = self._puzzle
        if len(pegs) > 3 and len(pegs) ** n > CHECKED_STATES:
            return None
        homes = {disk: peg for peg, pile in enumerate(self._piles) for disk in pile}
        return distance(bytes(homes[disk] for disk in sorted(homes)), goal, len(pegs), allowed)
