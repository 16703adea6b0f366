"""Three pegs, any rule, any two states, without search.

The largest disk never returns to a peg. So it crosses straight, or by way of the third peg, and
the smaller disks wait as a tower before and after. Straight wins a tie.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import permutations
from typing import NamedTuple

from ... import _core
from ..._model.limits import differing, word_disks
from ..._model.rules import Allowed
from ..._model.states import is_tower
from .tasks import Solver, Task, allowed_flags, single, tower


class Way(NamedTuple):
    """Where the smaller disks wait while a disk crosses."""

    before: int
    after: int


class Cost(NamedTuple):
    """Of gathering some disks on a peg, or of spreading them from it."""

    moves: int
    way: Way | None  # of the largest, if it must move


class ThreePegs(Solver):
    def route(self) -> list[Task]:
        return self.route_from(self.puzzle.start)

    def distance_to_goal(self) -> Callable[[bytes], int]:
        puzzle = self.puzzle
        if puzzle.n <= word_disks(puzzle.allowed):
            return partial(word_distances(puzzle.allowed, puzzle.n).distance, puzzle.goal)
        return lambda positions: sum(map(self.size, self.route_from(positions)))

    def size(self, task: Task) -> int:
        _, height, source, target, spares = task
        return self._carry(height, source, target) if spares else 1

    def split(self, task: Task) -> list[Task]:
        _, disk, a, b, _ = task
        way, *_ = _ways(self.puzzle.allowed)[a, b]  # a whole tower never detours
        clear, then = _carried(disk - 1, a, way.before), _carried(disk - 1, way.after, b)
        return [*clear, *_cross(disk, a, b, way), *then]

    def route_from(self, start: bytes) -> list[Task]:
        goal = self.puzzle.goal
        disk = differing(start, goal)
        if not disk:
            return []
        a, b = start[disk - 1], goal[disk - 1]
        if is_tower(start[:disk]) and is_tower(goal[:disk]):
            return _carried(disk, a, b)
        gather = self._costs(start[: disk - 1], spreads=False)
        spread = self._costs(goal[: disk - 1], spreads=True)

        def moves_by(way: Way) -> int:
            crossing = self._crossing(disk, way)
            return gather[-1][way.before].moves + crossing + spread[-1][way.after].moves

        way = min(_ways(self.puzzle.allowed)[a, b], key=moves_by)
        backwards, forwards = _cross(disk, a, b, way)[::-1], []
        gathered, spreading = way
        for smaller in range(disk - 1, 0, -1):
            if way_in := gather[smaller][gathered].way:
                backwards += _carried(smaller - 1, way_in.after, gathered)
                backwards += _cross(smaller, start[smaller - 1], gathered, way_in)[::-1]
                gathered = way_in.before
            if way_out := spread[smaller][spreading].way:
                forwards += _carried(smaller - 1, spreading, way_out.before)
                forwards += _cross(smaller, spreading, goal[smaller - 1], way_out)
                spreading = way_out.after
        return backwards[::-1] + forwards

    def _costs(self, positions: bytes, spreads: bool) -> list[list[Cost]]:
        """By height and peg: from `positions` to a tower there, or with `spreads` back."""
        ways = _ways(self.puzzle.allowed)
        rows = [[Cost(0, None)] * 3]
        for height, home in enumerate(positions):
            below, row = rows[-1], []
            for peg in range(3):
                options = [Cost(below[peg].moves, None)] if peg == home else []
                for way in ways.get((peg, home) if spreads else (home, peg), ()):
                    if spreads:
                        rest = self._carry(height, peg, way.before) + below[way.after].moves
                    else:
                        rest = below[way.before].moves + self._carry(height, way.after, peg)
                    options.append(Cost(self._crossing(height + 1, way) + rest, way))
                row.append(min(options, key=lambda option: option.moves))
            rows.append(row)
        return rows

    def _crossing(self, disk: int, way: Way) -> int:
        return 1 if way.before == way.after else 2 + self._carry(disk - 1, way.before, way.after)

    def _carry(self, height: int, source: int, target: int) -> int:
        return tower_sizes(self.puzzle.allowed, self.puzzle.n)[height][3 * source + target]


@lru_cache(64)
def word_distances(allowed: Allowed, n: int) -> _core.ClassicDistances | _core.ThreePegDistances:
    if len(allowed) == 6 and n <= _core.CLASSIC_DISKS:
        return _core.ClassicDistances(3, allowed_flags(allowed, 3), n)
    return _core.ThreePegDistances(3, allowed_flags(allowed, 3), n)


@lru_cache(2)
def tower_sizes(allowed: Allowed, n: int) -> list[list[int]]:
    """For each height, the moves that carry a tower from a to b, at 3a + b."""
    rows = [[0] * 9]
    for _ in range(n):
        below, row = rows[-1], [0] * 9
        for (a, b), ((before, after), *_) in _ways(allowed).items():
            crossing = 1 if before == after else 2 + below[3 * before + after]
            row[3 * a + b] = below[3 * a + before] + crossing + below[3 * after + b]
        rows.append(row)
    return rows


@lru_cache(64)
def _ways(allowed: Allowed) -> dict[tuple[int, int], list[Way]]:
    """For each source and target, the straight way first."""
    ways: dict[tuple[int, int], list[Way]] = {}
    for a, b, c in permutations(range(3)):
        ways[a, b] = []
        if (a, b) in allowed:
            ways[a, b].append(Way(c, c))
        if (a, c) in allowed and (c, b) in allowed:
            ways[a, b].append(Way(b, a))
    return ways


def _cross(disk: int, a: int, b: int, way: Way) -> list[Task]:
    if way.before == way.after:
        return [single(disk, a, b)]
    return [single(disk, a, 3 - a - b), tower(disk - 1, b, a), single(disk, 3 - a - b, b)]


def _carried(height: int, source: int, target: int) -> list[Task]:
    return [tower(height, source, target)] if source != target else []
