"""`hanoi`, `solve` and `Solution` on the compiled core."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import Any, SupportsIndex

from .._core import join_blocks
from .._interface import arrow
from .._interface.buffers import ArrayForm, Record
from .._interface.formats import Format, Rendering
from .._interface.solution import BaseSolution
from .._model.lazy_numpy import np, npt
from .._model.pegs import L, L_co, Pegs
from .._model.puzzle import Move, Puzzle, textbook_puzzle
from .._model.rules import AnyRule
from .._model.states import Place, State, stacks
from .._public import implements, solving
from .._system.files import Chunk
from .._system.machine import require_list_memory, require_memory
from . import fill, history, picks, render, write
from .plan import Plan, plan_for

_KEPT_LIST_DISKS = 8
_KEPT_SOLUTION_DISKS = 64
_SIMPLE = frozenset({str, int, type(None)})  # as cache keys, these equal no other argument


class Solution(BaseSolution[L_co]):
    __doc__ = BaseSolution.__doc__
    __module__ = "hanoi_fast"  # pickles name the public path
    __slots__ = ()
    _plan: Plan

    def _make_plan(self, puzzle: Puzzle) -> Plan:
        return plan_for(puzzle)

    def _move_at(self, index: int) -> Move:
        return self._plan.root.locate(index, self._plan.expand)

    def _state_at(self, index: int) -> State:
        return stacks(self._plan.positions(index), len(self._puzzle.pegs))

    def __iter__(self) -> Iterator[Move]:
        return chain.from_iterable(self._plan.blocks(self._first, self._stop))

    def __reversed__(self) -> Iterator[Move]:
        blocks = self._plan.blocks(self._first, self._stop, backwards=True)
        return chain.from_iterable(map(reversed, blocks))

    def _total(self, weigh: Callable[[Move], int], disk: int | None = None) -> int:
        return self._plan.total(self._first, self._stop, weigh, disk)

    def _find(self, matches: Callable[[Move], int], disk: int | None, last: bool) -> int | None:
        return self._plan.find(self._first, self._stop, matches, disk, last)

    def _fill(self, view: memoryview, record: Record, threads: int | None, new: bool) -> None:
        fill.fill(self._plan, self._first, self._stop, view, record, threads, new)

    def _take(self, indexes: npt.NDArray[Any], out: npt.NDArray[Any], record: Record) -> None:
        picks.moves(self._plan, self._first, self._stop, indexes, out, record)

    def _take_positions(self, indexes: npt.NDArray[Any], out: npt.NDArray[Any]) -> None:
        picks.positions(self._plan, self._first, self._stop, indexes, out)

    def _batches(self, rows: int, form: ArrayForm) -> Iterator[npt.NDArray[Any]]:
        return fill.batches(self._plan, self._first, self._stop, rows, form)

    def _list(self, convert: Callable[[Move], Any] | None) -> list[Any]:
        return join_blocks(self._plan.blocks(self._first, self._stop, False, convert), self.size)

    def _arrow_batches(self, rows: int) -> Iterator[Any]:
        runs = list(self._plan.runs(self._first, self._stop, rows))
        sizes = {run: sum(node.size for node in run) for run in set(runs)}
        require_memory(sum(sizes.values()), "unshared move", 4, "take slices")
        known, first = {}, 0
        for run in runs:
            if run not in known:
                known[run] = arrow.batch(
                    self[first : first + sizes[run]].to_numpy, self._puzzle.pegs
                )
            yield known[run]
            first += sizes[run]

    def _gzip(self) -> Callable[[Rendering], Iterator[Chunk]]:
        return partial(write.gzipped, self._plan, self._first, self._stop)

    def _fill_states(self, out: npt.NDArray[Any]) -> None:
        history.fill(self._plan, self._first, self._stop, out.data)

    def _rendering(self, format: Format, puzzle: Puzzle, moves: int) -> Rendering:
        return render.rendering(format, puzzle, moves)

    def _body(self, format: Format, rendering: Rendering) -> Iterator[Chunk]:
        return write.body(self._plan, self._first, self._stop, format, rendering)


@implements(solving.solve)
def solve(
    n: SupportsIndex,
    *,
    pegs: Collection[L] | int | np.integer[Any] = "ABC",  # type: ignore[assignment]
    start: Place = None,
    goal: Place = None,
    rule: AnyRule = "classic",
) -> Solution[L]:
    small = type(n) is int and n <= _KEPT_SOLUTION_DISKS
    if small and {type(pegs), type(start), type(goal), type(rule)} <= _SIMPLE:
        return _kept_solution(n, pegs, start, goal, rule)
    return Solution(n, pegs=pegs, start=start, goal=goal, rule=rule)


@implements(solving.hanoi)
def hanoi(n: SupportsIndex, source: L = "A", spare: L = "B", target: L = "C") -> list[Move[L]]:  # type: ignore[assignment]
    small = type(n) is int and n <= _KEPT_LIST_DISKS
    if small and type(source) is type(spare) is type(target) in _SIMPLE:
        return _kept_list(n, source, spare, target).copy()
    return _list(n, source, spare, target)


def _solution(n: int, pegs: Pegs, start: Place, goal: Place, rule: AnyRule) -> Solution:
    return Solution(n, pegs=pegs, start=start, goal=goal, rule=rule)


def _list(n: object, source: object, spare: object, target: object) -> list[Move]:
    plan = plan_for(textbook_puzzle(n, source, spare, target))
    require_list_memory(plan.size)
    return join_blocks(plan.blocks(0, plan.size), plan.size)


_kept_solution: Callable[..., Solution] = lru_cache(8)(_solution)
_kept_list: Callable[..., list[Move]] = lru_cache(64)(_list)
