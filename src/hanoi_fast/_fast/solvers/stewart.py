"""Four pegs or more, the classic rule, from tower to tower."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from itertools import accumulate, count
from math import comb
from typing import NamedTuple

from ..._model.states import MAX_DISKS
from .distance_tables import small_table
from .tasks import Solver, Task, single


class FrameStewart(Solver):
    """Park some disks, carry the rest with one peg fewer, then fetch them."""

    def route(self) -> list[Task]:
        puzzle = self.puzzle
        if puzzle.start == puzzle.goal:
            return []
        source, target = puzzle.start[0], puzzle.goal[0]
        spares = sum(1 << peg for peg in range(len(puzzle.pegs)) if peg not in (source, target))
        return [(1, puzzle.n, source, target, spares)]

    def distance_to_goal(self) -> Callable[[bytes], int] | None:
        return small_table(self.puzzle)

    def size(self, task: Task) -> int:
        low, high, _, _, spares = task
        height, spare_count = high - low + 1, spares.bit_count()
        if spare_count <= 1:
            return (1 << height) - 1
        return _splits(spare_count).moves[height]

    def split(self, task: Task) -> list[Task]:
        low, high, source, target, spares = task
        if low == high:
            return [single(low, source, target)]
        via = (spares & -spares).bit_length() - 1
        others = spares ^ 1 << via
        cut = high
        if others:
            cut = low + _splits(spares.bit_count()).parked[high - low + 1]
        return [
            (low, cut - 1, source, via, others | 1 << target),
            (cut, high, source, target, others),
            (low, cut - 1, via, target, others | 1 << source),
        ]


class _Splits(NamedTuple):
    moves: list[int]  # for each height
    parked: list[int]  # the most disks that a shortest split parks


@cache  # one table for each count of spare pegs
def _splits(spares: int) -> _Splits:
    # One more disk costs 2**t more moves while the height is at most reach[t].
    reach = []
    for t in count():
        reach.append(comb(t + spares, spares))
        if reach[-1] >= MAX_DISKS:
            break
    levels = [bisect_left(reach, height) for height in range(1, MAX_DISKS + 1)]
    parked = [
        min(reach[t - 1], height - comb(t + spares - 2, spares - 1)) if t else 0
        for height, t in enumerate(levels, 1)
    ]
    return _Splits([0, *accumulate(1 << t for t in levels)], [0, *parked])
