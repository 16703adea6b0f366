"""One solver for each kind of puzzle. It splits a task into smaller ones, and counts its moves."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import accumulate, count, permutations
from math import comb
from typing import NamedTuple

from .. import _core
from .._model.puzzle import (
    CLASSIC_STATES,
    TABLE_STATES,
    Puzzle,
    differing,
    require_reach,
    word_disks,
)
from .._model.rules import Allowed
from .._model.states import MAX_DISKS, is_tower
from .._system.machine import require_memory
from .search import Meeting, allowed_flags, meeting, small_table

# (low, high, source, target, spares): carry disks low to high, using the pegs in the bit mask
# `spares`. With no spares it is a single move. A plain tuple, as plans make many thousands.
Task = tuple[int, int, int, int, int]


def single(disk: int, source: int, target: int) -> Task:
    return disk, disk, source, target, 0


def tower(height: int, source: int, target: int) -> Task:
    """The task of carrying a whole tower on three pegs."""
    return 1, height, source, target, 1 << 3 - source - target


class Solver(ABC):
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle

    @abstractmethod
    def route(self) -> list[Task]:
        """The tasks that lead from the start to the goal. An empty tower has high < low."""

    @abstractmethod
    def size(self, task: Task) -> int:
        """How many moves the task takes."""

    @abstractmethod
    def split(self, task: Task) -> list[Task]:
        """The smaller tasks that it is made of."""

    @abstractmethod
    def distance_to_goal(self) -> Callable[[bytes], int] | None:
        """What gives the fewest moves from any positions to the goal, if that is quick to tell."""

    def optimum(self) -> int | None:
        """The size of the route, if that is quick to tell."""
        return sum(map(self.size, self.route()))


class Crossing(NamedTuple):
    """Where the smaller disks wait while a disk crosses."""

    before: int
    after: int


class Cost(NamedTuple):
    """The moves it takes to gather some disks on a peg, or to spread them from it."""

    moves: int
    via: Crossing | None  # of the largest, if it must move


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
        via, *_ = _crossings(self.puzzle.allowed)[a, b]  # a whole tower never detours
        clear, then = _carried(disk - 1, a, via.before), _carried(disk - 1, via.after, b)
        return [*clear, *_cross(disk, a, b, via), *then]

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

        def moves_by(via: Crossing) -> int:
            across = self._crossing_moves(disk, via)
            return gather[-1][via.before].moves + across + spread[-1][via.after].moves

        via = min(_crossings(self.puzzle.allowed)[a, b], key=moves_by)
        backwards, forwards = _cross(disk, a, b, via)[::-1], []
        gathered, spreading = via
        for smaller in range(disk - 1, 0, -1):
            if inwards := gather[smaller][gathered].via:
                backwards += _carried(smaller - 1, inwards.after, gathered)
                backwards += _cross(smaller, start[smaller - 1], gathered, inwards)[::-1]
                gathered = inwards.before
            if outwards := spread[smaller][spreading].via:
                forwards += _carried(smaller - 1, spreading, outwards.before)
                forwards += _cross(smaller, spreading, goal[smaller - 1], outwards)
                spreading = outwards.after
        return backwards[::-1] + forwards

    def _costs(self, positions: bytes, spreads: bool) -> list[list[Cost]]:
        """For each height and peg, the cost of gathering the disks of `positions` there.

        With `spreads`, it is the cost of the way back.
        """
        crossings = _crossings(self.puzzle.allowed)
        rows = [[Cost(0, None)] * 3]
        for height, home in enumerate(positions):
            below, row = rows[-1], []
            for peg in range(3):
                options = [Cost(below[peg].moves, None)] if peg == home else []
                for via in crossings.get((peg, home) if spreads else (home, peg), ()):
                    if spreads:
                        rest = self._carry(height, peg, via.before) + below[via.after].moves
                    else:
                        rest = below[via.before].moves + self._carry(height, via.after, peg)
                    options.append(Cost(self._crossing_moves(height + 1, via) + rest, via))
                row.append(min(options, key=lambda option: option.moves))
            rows.append(row)
        return rows

    def _crossing_moves(self, disk: int, via: Crossing) -> int:
        return 1 if via.before == via.after else 2 + self._carry(disk - 1, via.before, via.after)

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
        for (a, b), ((before, after), *_) in _crossings(allowed).items():
            crossing = 1 if before == after else 2 + below[3 * before + after]
            row[3 * a + b] = below[3 * a + before] + crossing + below[3 * after + b]
        rows.append(row)
    return rows


@lru_cache(64)
def _crossings(allowed: Allowed) -> dict[tuple[int, int], list[Crossing]]:
    """The ways in which a disk can cross, by source and target. The straight one is first."""
    crossings: dict[tuple[int, int], list[Crossing]] = {}
    for a, b, c in permutations(range(3)):
        crossings[a, b] = []
        if (a, b) in allowed:
            crossings[a, b].append(Crossing(c, c))
        if (a, c) in allowed and (c, b) in allowed:
            crossings[a, b].append(Crossing(b, a))
    return crossings


def _cross(disk: int, a: int, b: int, via: Crossing) -> list[Task]:
    if via.before == via.after:
        return [single(disk, a, b)]
    return [single(disk, a, 3 - a - b), tower(disk - 1, b, a), single(disk, 3 - a - b, b)]


def _carried(height: int, source: int, target: int) -> list[Task]:
    return [tower(height, source, target)] if source != target else []


class Classic(ThreePegs):
    def size(self, task: Task) -> int:
        _, height, _, _, spares = task
        return (1 << height) - 1 if spares else 1

    def route_from(self, start: bytes) -> list[Task]:
        goal = self.puzzle.goal
        disk = differing(start, goal)
        if not disk:
            return []
        a, b = start[disk - 1], goal[disk - 1]
        c = 3 - a - b
        before, after = start[: disk - 1], goal[: disk - 1]
        if is_tower(goal[:disk]):
            if is_tower(start[:disk]):
                return [tower(disk, a, b)]
            return [*_gather(before, c), single(disk, a, b), tower(disk - 1, c, b)]

        straight = _moves(before, c) + 1 + _moves(after, c)
        round_about = _moves(before, b) + (1 << disk - 1) + 1 + _moves(after, a)
        if straight <= round_about:
            return [*_gather(before, c), single(disk, a, b), *_spread(c, after)]
        crossing = single(disk, a, c), tower(disk - 1, b, a), single(disk, c, b)
        return [*_gather(before, b), *crossing, *_spread(a, after)]


def _moves(positions: bytes, aim: int) -> int:
    moves = 0
    for peg in reversed(positions):
        moves *= 2
        if peg != aim:
            moves, aim = moves + 1, 3 - aim - peg
    return moves


def _gather(positions: bytes, aim: int) -> list[Task]:
    tasks: list[Task] = []  # the last first
    for disk in range(len(positions), 0, -1):
        peg = positions[disk - 1]
        if peg != aim:
            third = 3 - aim - peg
            tasks += tower(disk - 1, third, aim), single(disk, peg, aim)
            aim = third
    return tasks[::-1]


def _spread(peg: int, positions: bytes) -> list[Task]:
    gathering = reversed(_gather(positions, peg))
    return [(low, high, target, source, spares) for low, high, source, target, spares in gathering]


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


class Search(Solver):
    """Finds a shortest path by search.

    Of several, it takes the one whose middle state has the lowest number.
    """

    def route(self) -> list[Task]:
        _require_room(self.puzzle)
        tasks = []
        pending: list[tuple[bytes, bytes, int | None]]  # with the moves between them, where known
        pending = [(self.puzzle.start, self.puzzle.goal, None)]
        while pending:
            start, goal, moves = pending.pop()
            if moves == 1:
                disk = differing(start, goal)
                tasks.append(single(disk, start[disk - 1], goal[disk - 1]))
            elif halfway := self._halfway(start, goal):
                moves, middle = halfway
                pending += (middle, goal, moves - moves // 2), (start, middle, moves // 2)
        return tasks

    def size(self, task: Task) -> int:
        return 1

    def split(self, task: Task) -> list[Task]:
        return [task]

    def distance_to_goal(self) -> Callable[[bytes], int] | None:
        return small_table(self.puzzle)

    def optimum(self) -> int | None:
        if distance := self.distance_to_goal():
            return distance(self.puzzle.start)
        return 0 if self.puzzle.start == self.puzzle.goal else None

    def length(self, enough: int) -> int:
        """The number of moves in the route, or `enough` if it has more. The search stops there."""
        _require_room(self.puzzle)
        if self.puzzle.start == self.puzzle.goal or not enough:
            return 0
        halfway = self._halfway(self.puzzle.start, self.puzzle.goal, enough - 1)
        return halfway.moves if halfway else enough

    def positions_after(self, moves: int, from_the_end: bool) -> bytes:
        """One state of the route. Only the halves that hold it are searched."""
        start, goal = self.puzzle.start, self.puzzle.goal
        while moves and (halfway := self._halfway(start, goal)):
            if from_the_end:
                moves, from_the_end = halfway.moves - moves, False
            if moves == halfway.moves:
                return goal
            if moves < halfway.moves // 2:
                goal = halfway.middle
            else:
                start, moves = halfway.middle, moves - halfway.moves // 2
        return goal if from_the_end else start

    def _halfway(self, start: bytes, goal: bytes, most: int | None = None) -> Meeting | None:
        """The middle of a shortest path. Large disks that are in place stay out of the search."""
        height = differing(start, goal)
        if not height:
            return None
        pegs, allowed = len(self.puzzle.pegs), self.puzzle.allowed
        found = meeting(start[:height], goal[:height], pegs, allowed, most)
        return Meeting(found.moves, found.middle + start[height:]) if found else None


def _require_room(puzzle: Puzzle) -> None:
    if len(puzzle.pegs) == 4 and puzzle.rule == "classic":
        require_reach(puzzle, CLASSIC_STATES, "")  # it asks for its memory as it goes
        return
    require_reach(puzzle, TABLE_STATES, "")
    height = differing(puzzle.start, puzzle.goal)
    require_memory(len(puzzle.pegs) ** height, "state", 1, "search with fewer disks")


def solver_for(puzzle: Puzzle) -> Solver:
    if len(puzzle.pegs) == 3:
        return Classic(puzzle) if puzzle.rule == "classic" else ThreePegs(puzzle)
    if puzzle.rule == "classic" and puzzle.is_between_towers:
        return FrameStewart(puzzle)
    return Search(puzzle)
