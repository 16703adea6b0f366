"""`hanoi`, `solve` and `Solution` on the compiled core."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any

from .._core import join_blocks
from .._shared.machine import require_list_memory
from .._shared.output import Chunk
from .._shared.puzzle import Label, Move, Pegs, Place, Puzzle, State, stacks, textbook_puzzle
from .._shared.sequence import BaseSolution
from .._shared.styles import Encoding, Style
from . import arrays, formats, states, text
from .plan import Plan, plan_for

if TYPE_CHECKING:
    from numpy.typing import NDArray

_KEPT_LIST_DISKS = 8
_KEPT_SOLUTION_DISKS = 64
_SIMPLE = frozenset({str, int, type(None)})  # as cache keys, these equal no other argument


class Solution(BaseSolution):
    """A lazy, immutable sequence of moves, in the manner of `range`. See `solve`."""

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

    def _find(self, matches: Callable[[Move], int], disk: int | None) -> int | None:
        return self._plan.find(self._first, self._stop, matches, disk)

    def _fill(self, view: memoryview, layout: str, threads: int | None, is_new: bool) -> None:
        arrays.fill(self._plan, self._first, self._stop, view, layout, threads, is_new)

    def _fill_states(self, out: "NDArray[Any]") -> None:
        states.fill(self._plan, self._first, self._stop, out.data)

    def _encoding(self, style: Style) -> Encoding:
        return formats.encoding(style, self._puzzle, self.size)

    def _body(self, style: Style, encoding: Encoding) -> Iterator[Chunk]:
        return text.body(self._plan, self._first, self._stop, style, encoding)


def solve(
    n: int, *, pegs: Pegs = "ABC", start: Place = None, goal: Place = None, rule: str = "classic"
) -> Solution:
    """The moves that take `n` disks from `start` to `goal`, as a lazy sequence.

    `pegs` is the labels in order, or a count. `start` and `goal` are each a label or a state,
    by default the first and the last peg. `rule` is "classic", "cyclic" or "adjacent".
    """
    small = type(n) is int and n <= _KEPT_SOLUTION_DISKS
    if small and {type(pegs), type(start), type(goal), type(rule)} <= _SIMPLE:
        return _kept_solution(n, pegs, start, goal, rule)
    return Solution(n, pegs=pegs, start=start, goal=goal, rule=rule)


def hanoi(n: int, source: Label = "A", spare: Label = "B", target: Label = "C") -> list[Move]:
    """The textbook function: the list of moves that take `n` disks from `source` to `target`.

    Mind the order. Half of all textbooks put the target before the spare, and a call in that
    order solves onto the wrong peg without an error. Keywords are safe.
    """
    small = type(n) is int and n <= _KEPT_LIST_DISKS
    if small and type(source) is type(spare) is type(target) in _SIMPLE:
        return _kept_list(n, source, spare, target).copy()
    return _list(n, source, spare, target)


@lru_cache(8)
def _kept_solution(n: int, pegs: Pegs, start: Place, goal: Place, rule: str) -> Solution:
    return Solution(n, pegs=pegs, start=start, goal=goal, rule=rule)


def _list(n: int, source: Label, spare: Label, target: Label) -> list[Move]:
    plan = plan_for(textbook_puzzle(n, source, spare, target))
    require_list_memory(plan.size)
    return join_blocks(plan.blocks(0, plan.size), plan.size)


_kept_list = lru_cache(64)(_list)
