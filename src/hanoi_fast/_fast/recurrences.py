"""How each puzzle splits into smaller ones. Pegs are indexes here."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, count, permutations
from math import comb
from typing import Protocol

from .._shared.puzzle import MAX_DISKS, Puzzle, is_tower

# (low, high, source, target, spares): carry disks low to high, using the pegs in the bit mask
# `spares`. With no spares it is a single move. A plain tuple, as plans make many thousands.
Task = tuple[int, int, int, int, int]


class Recurrence(Protocol):
    def size(self, task: Task) -> int:
        """How many moves the task takes."""

    def split(self, task: Task) -> list[Task]:
        """The smaller tasks that it is made of. An empty tower has high < low."""


def recurrence_for(puzzle: Puzzle) -> Recurrence:
    return FrameStewart() if puzzle.rule == "classic" else Restricted(puzzle)


def is_allowed(puzzle: Puzzle, source: int, target: int) -> bool:
    if puzzle.rule == "cyclic":
        return target == (source + 1) % len(puzzle.pegs)
    return puzzle.rule == "classic" or abs(source - target) == 1


def single(disk: int, source: int, target: int) -> Task:
    return disk, disk, source, target, 0


class FrameStewart:
    """The classic rule: park some disks, carry the rest with one peg fewer, then fetch them."""

    def size(self, task: Task) -> int:
        low, high, _, _, spares = task
        height, spare_count = high - low + 1, spares.bit_count()
        if spare_count <= 1:
            return (1 << height) - 1
        return _stewart_table(spare_count)[0][height]

    def split(self, task: Task) -> list[Task]:
        low, high, source, target, spares = task
        if low == high:
            return [single(low, source, target)]
        via = (spares & -spares).bit_length() - 1
        others = spares ^ 1 << via
        cut = low + _stewart_table(spares.bit_count())[1][high - low + 1] if others else high
        return [
            (low, cut - 1, source, via, others | 1 << target),
            (cut, high, source, target, others),
            (low, cut - 1, via, target, others | 1 << source),
        ]


@cache  # one table for each count of spare pegs
def _stewart_table(spares: int) -> tuple[list[int], list[int]]:
    """For each height: the number of moves, and the most disks that a shortest split parks."""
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
    return [0, *accumulate(1 << t for t in levels)], [0, *parked]


class Restricted:
    """Three pegs with some moves forbidden: the largest disk goes straight, or by the third."""

    def __init__(self, puzzle: Puzzle) -> None:
        pairs = list(permutations(range(3), 2))
        self._allowed = {pair for pair in pairs if is_allowed(puzzle, *pair)}
        self._sizes = [dict.fromkeys(pairs, 0)]
        for height in range(1, puzzle.n + 1):
            splits = {(a, b): self.split(_tower(height, a, b)) for a, b in pairs}
            self._sizes.append({pair: sum(map(self.size, splits[pair])) for pair in pairs})

    def size(self, task: Task) -> int:
        _, high, source, target, spares = task
        return self._sizes[high][source, target] if spares else 1

    def split(self, task: Task) -> list[Task]:
        _, disk, a, b, _ = task
        c = 3 - a - b
        if (a, b) in self._allowed:
            return [_tower(disk - 1, a, c), single(disk, a, b), _tower(disk - 1, c, b)]
        there, back = _tower(disk - 1, a, b), _tower(disk - 1, b, a)
        return [there, single(disk, a, c), back, single(disk, c, b), there]


def route(puzzle: Puzzle) -> list[Task]:
    """The tasks that lead from the start to the goal."""
    if puzzle.start == puzzle.goal:
        return []
    if puzzle.is_classic_three:
        return shortest_route(puzzle.start, puzzle.goal)
    source, target = puzzle.start[0], puzzle.goal[0]
    every_peg = (1 << len(puzzle.pegs)) - 1
    return [(1, puzzle.n, source, target, every_peg ^ 1 << source ^ 1 << target)]


def shortest_route(start: bytes, goal: bytes) -> list[Task]:
    """Between two different states on three pegs.

    The largest disk that differs moves once, or twice by way of the third peg. Once wins a tie.
    """
    disk = next(d for d in range(len(start), 0, -1) if start[d - 1] != goal[d - 1])
    a, b = start[disk - 1], goal[disk - 1]
    c = 3 - a - b
    start, goal = start[: disk - 1], goal[: disk - 1]
    once = [*_gather(start, c), single(disk, a, b), *_scatter(c, goal)]
    crossing = single(disk, a, c), _tower(disk - 1, b, a), single(disk, c, b)
    twice = [*_gather(start, b), *crossing, *_scatter(a, goal)]
    return min(once, twice, key=_length)


def distance(start: bytes, goal: bytes) -> int:
    """The fewest moves between two states on three pegs."""
    if not is_tower(goal):
        return 0 if start == goal else _length(shortest_route(start, goal))
    moves, aim = 0, goal[0] if goal else 0  # the usual case, without making the route
    for peg in reversed(start):
        moves = 2 * moves + (peg != aim)
        aim = aim if peg == aim else 3 - peg - aim
    return moves


def _length(tasks: list[Task]) -> int:
    return sum((2 << high - low) - 1 for low, high, _, _, _ in tasks if high >= low)


def _tower(height: int, source: int, target: int) -> Task:
    return 1, height, source, target, 1 << 3 - source - target


def _scatter(peg: int, positions: bytes) -> Iterator[Task]:
    """From a tower on `peg` to `positions`."""
    if positions and is_tower(positions) and positions[0] != peg:
        yield _tower(len(positions), peg, positions[0])
        return
    for disk in range(len(positions), 0, -1):
        home = positions[disk - 1]
        if home != peg:
            aside = 3 - peg - home
            yield _tower(disk - 1, peg, aside)
            yield single(disk, peg, home)
            peg = aside


def _gather(positions: bytes, peg: int) -> list[Task]:
    """From `positions` to a tower on `peg`: scattering, backwards."""
    tasks = reversed(list(_scatter(peg, positions)))
    return [(low, high, target, source, spares) for low, high, source, target, spares in tasks]
