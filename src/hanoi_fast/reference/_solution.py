"""The two textbook algorithms: the recursion, and the explicit stack of pending tasks."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import Any, SupportsIndex

from .._interface.buffers import Record
from .._interface.formats import Format, Rendering
from .._interface.solution import BaseSolution
from .._model.lazy_numpy import np, npt
from .._model.pegs import L, L_co, Label
from .._model.puzzle import Move, Puzzle, textbook_puzzle
from .._model.rules import AnyRule
from .._model.states import Place, State, stacks
from .._public import implements, solving
from .._system.machine import require_list_memory
from . import _render
from ._solvers import MoveOrTower, Solver, Tower, solver_for


@implements(solving.hanoi)
def hanoi(n: SupportsIndex, source: L = "A", spare: L = "B", target: L = "C") -> list[Move[L]]:  # type: ignore[assignment]
    puzzle = textbook_puzzle(n, source, spare, target)
    require_list_memory(2**puzzle.n - 1)
    moves: list[Move] = []
    shared_move = cache(Move)  # a long list has few distinct moves

    def carry(height: int, source: Label, spare: Label, target: Label) -> None:
        if height > 0:
            carry(height - 1, source, target, spare)
            moves.append(shared_move(height, source, target))
            carry(height - 1, spare, source, target)

    carry(puzzle.n, *puzzle.pegs)
    return moves


@implements(solving.solve)
def solve(
    n: SupportsIndex,
    *,
    pegs: Collection[L] | int | np.integer[Any] = "ABC",  # type: ignore[assignment]
    start: Place = None,
    goal: Place = None,
    rule: AnyRule = "classic",
) -> Solution[L]:
    return Solution(n, pegs=pegs, start=start, goal=goal, rule=rule)


class Solution(BaseSolution[L_co]):
    __doc__ = BaseSolution.__doc__
    __module__ = "hanoi_fast.reference"  # pickles name the public path
    __slots__ = ()
    _plan: Solver

    def _make_plan(self, puzzle: Puzzle) -> Solver:
        return solver_for(puzzle)

    def _walk(
        self, keep_whole: Callable[[Tower], bool] = lambda tower: False, backwards: bool = False
    ) -> Iterator[MoveOrTower]:
        """The window's moves, from a stack of pending tasks.

        A task before the window is skipped unopened. A tower inside it that `keep_whole`
        accepts is handed out unopened.
        """
        order = 1 if backwards else -1  # the next task is at the end of the list
        to_skip = self._plan.size - self._stop if backwards else self._first
        to_go = self.size
        pending = self._plan.first[::order]
        while to_go > 0:
            task = pending.pop()
            length = self._plan.length(task)
            if length <= to_skip:
                to_skip -= length
            elif isinstance(task, Move) or (to_skip == 0 and length <= to_go and keep_whole(task)):
                yield task
                to_go -= length
            else:
                pending += self._plan.subtasks(task)[::order]

    def __iter__(self) -> Iterator[Move]:
        return (task for task in self._walk() if isinstance(task, Move))

    def __reversed__(self) -> Iterator[Move]:
        return (task for task in self._walk(backwards=True) if isinstance(task, Move))

    def _move_at(self, index: int) -> Move:
        (move,) = self._window(index, index + 1)
        return move

    def _state_at(self, index: int) -> State:
        pegs = self._puzzle.pegs
        piles = dict(zip(pegs, stacks(self._puzzle.start, len(pegs)), strict=True))
        for task in self._window(0, index)._walk(keep_whole=lambda tower: True):
            height = 1 if isinstance(task, Move) else task.height
            piles[task.target] += piles[task.source][-height:]
            piles[task.source] = piles[task.source][:-height]
        return tuple(piles.values())

    def _total(self, weigh: Callable[[Move], int], disk: int | None = None) -> int:
        totals: dict[MoveOrTower, int] = {}  # equal tasks have equal totals, so each is summed once
        whole_tasks = list(self._walk(keep_whole=lambda tower: True))
        pending = whole_tasks.copy()
        while pending:
            task = pending.pop()
            if isinstance(task, Move):
                totals[task] = weigh(task)
            elif task not in totals:
                parts = self._plan.subtasks(task) if _may_move(task, disk) else []
                if unknown := [part for part in parts if part not in totals]:
                    pending += [task, *unknown]
                else:
                    totals[task] = sum(totals[part] for part in parts)
        return sum(totals[task] for task in whole_tasks)

    def _find(self, matches: Callable[[Move], int], disk: int | None, last: bool) -> int | None:
        searched: set[Tower] = set()

        def is_barren(tower: Tower) -> bool:
            """A tower that was searched before held no match, or we would not be here."""
            barren = tower in searched or not _may_move(tower, disk)
            searched.add(tower)
            return barren

        passed = 0
        for task in self._walk(keep_whole=is_barren, backwards=last):
            if isinstance(task, Move) and matches(task):
                return self._stop - 1 - passed if last else self._first + passed
            passed += self._plan.length(task)
        return None

    def _fill(self, view: memoryview, record: Record, threads: int | None, new: bool) -> None:
        _render.fill(view, self, self._puzzle.pegs, record)

    def _take(self, indexes: npt.NDArray[Any], out: npt.NDArray[Any], record: Record) -> None:
        _render.fill(out, (self[index] for index in indexes.tolist()), self._puzzle.pegs, record)

    def _take_positions(self, indexes: npt.NDArray[Any], out: npt.NDArray[Any]) -> None:
        for row, index in zip(out, indexes.tolist(), strict=True):
            for peg, pile in enumerate(self.state(index)):
                for disk in pile:
                    row[disk - 1] = peg

    def _fill_states(self, out: npt.NDArray[Any]) -> None:
        code = _render.codes_by_label(self._puzzle.pegs)
        for peg, pile in zip(self._puzzle.pegs, self.state(0), strict=True):
            for disk in pile:
                out[0, disk - 1] = code[peg]
        for row, move in enumerate(self, 1):
            out[row] = out[row - 1]
            out[row, move.disk - 1] = code[move.target]

    def _rendering(self, format: Format, puzzle: Puzzle, moves: int) -> Rendering:
        return _render.file_rendering(format, puzzle, moves)

    def _body(self, format: Format, rendering: Rendering) -> Iterator[bytes]:
        return _render.file_body(self, self._first + 1, rendering)


def _may_move(tower: Tower, disk: int | None) -> bool:
    return disk is None or tower.smallest <= disk <= tower.largest
