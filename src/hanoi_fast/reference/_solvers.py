"""Every puzzle as tasks: a task is one move, or a tower that breaks into smaller tasks."""

from functools import cache, lru_cache
from itertools import permutations
from typing import Any, NamedTuple

from .._model.limits import require_reach
from .._model.pegs import Label
from .._model.puzzle import Move, Puzzle
from .._model.rules import Allowed
from .._model.states import MAX_DISKS
from . import _search


class Tower(NamedTuple):
    """Carry the disks `smallest` to `largest` from `source` to `target`."""

    smallest: int
    largest: int
    source: Label
    target: Label
    spares: tuple[Label, ...]

    @property
    def height(self) -> int:
        return self.largest - self.smallest + 1


MoveOrTower = Move | Tower


def solver_for(puzzle: Puzzle) -> "Solver":
    if len(puzzle.pegs) == 3:
        return ThreePegs(puzzle)
    if puzzle.rule == "classic" and puzzle.is_between_towers:
        return FrameStewart(puzzle)
    return Search(puzzle)


def distance(start: bytes, goal: bytes, pegs: int, allowed: Allowed) -> int:
    """The fewest moves, on three pegs or within the reach of a table."""
    if pegs == 3:
        return ThreePegs(Puzzle(len(goal), (0, 1, 2), start, goal, (), allowed)).size
    return int(_search.distances_to(goal, pegs, allowed)[_search.number_of(start, pegs)])


class Solver:
    """The tasks of one puzzle: the first ones, how each breaks up, and how long each takes."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        start = [puzzle.pegs[peg] for peg in puzzle.start]
        goal = [puzzle.pegs[peg] for peg in puzzle.goal]
        while start and start[-1] == goal[-1]:  # large disks that are in place stay there
            start.pop()
            goal.pop()
        self.first = self.route(start, goal) if start else []
        self.size = sum(map(self.length, self.first))

    def route(self, start: list[Label], goal: list[Label]) -> list[MoveOrTower]:
        """Between the homes of disks 1 and up, of which the last differ."""
        return [self.tower(len(start), start[-1], goal[-1])]

    def length(self, task: MoveOrTower) -> int:
        if isinstance(task, Move):
            return 1
        return _frame_stewart(len(task.spares)).lengths[task.height]

    def subtasks(self, tower: Tower) -> list[MoveOrTower]:
        smallest, largest, source, target, (spare, *_) = tower
        if tower.height == 0:
            return []
        if self.allows(source, target):
            return [
                Tower(smallest, largest - 1, source, spare, (target,)),
                Move(largest, source, target),
                Tower(smallest, largest - 1, spare, target, (source,)),
            ]
        return [
            Tower(smallest, largest - 1, source, target, (spare,)),
            Move(largest, source, spare),
            Tower(smallest, largest - 1, target, source, (spare,)),
            Move(largest, spare, target),
            Tower(smallest, largest - 1, source, target, (spare,)),
        ]

    def allows(self, source: Label, target: Label) -> bool:
        pegs = self.puzzle.pegs
        return (pegs.index(source), pegs.index(target)) in self.puzzle.allowed

    def tower(self, height: int, source: Label, target: Label) -> Tower:
        spares = tuple(peg for peg in self.puzzle.pegs if peg not in (source, target))
        return Tower(1, height, source, target, spares)


class FrameStewart(Solver):
    def subtasks(self, tower: Tower) -> list[MoveOrTower]:
        """Park the top disks on a spare, and do without that peg meanwhile."""
        smallest, largest, source, target, (via, *others) = tower
        if not others or tower.height <= 1:
            return super().subtasks(tower)
        cut = smallest + _frame_stewart(len(tower.spares)).parked[tower.height]
        return [
            Tower(smallest, cut - 1, source, via, self._in_order(*others, target)),
            Tower(cut, largest, source, target, tuple(others)),
            Tower(smallest, cut - 1, via, target, self._in_order(*others, source)),
        ]

    def _in_order(self, *pegs: Label) -> tuple[Label, ...]:
        return tuple(peg for peg in self.puzzle.pegs if peg in pegs)


class Search(Solver):
    def route(self, start: list[Label], goal: list[Label]) -> list[MoveOrTower]:
        require_reach(self.puzzle, _search.MOST_STATES, " of the reference")
        _, pegs, first, last, _, allowed = self.puzzle
        path = _search.path(first, last, len(pegs), allowed)
        return [Move(disk, pegs[a], pegs[b]) for disk, a, b in path]


class _Trip(NamedTuple):
    """Tasks, with their length. A trip holds other trips whole, so that joining copies nothing."""

    length: int = 0
    legs: tuple[Any, ...] = ()


class ThreePegs(Solver):
    def length(self, task: MoveOrTower) -> int:
        if isinstance(task, Move):
            return 1
        pair = self.puzzle.pegs.index(task.source), self.puzzle.pegs.index(task.target)
        return _tower_lengths(self.puzzle.allowed, self.puzzle.n)[task.height][pair]

    def route(self, start: list[Label], goal: list[Label]) -> list[MoveOrTower]:
        if len(set(start)) == len(set(goal)) == 1:
            return super().route(start, goal)
        pegs = self.puzzle.pegs
        gather = spread = dict.fromkeys(pegs, _Trip())  # to and from a tower of the disks so far
        for disk, (a, b) in enumerate(zip(start[:-1], goal[:-1], strict=True), 1):
            onto = {x: {p: self._carry(disk - 1, p, x) for p in pegs} for x in pegs}
            off = {x: {p: onto[p][x] for p in pegs} for x in pegs}
            gather = {
                x: gather[x] if x == a else self._best(disk, a, x, gather, onto[x]) for x in pegs
            }
            spread = {
                x: spread[x] if x == b else self._best(disk, x, b, off[x], spread) for x in pegs
            }
        tasks: list[MoveOrTower] = []
        pending: list[MoveOrTower | _Trip] = [
            self._best(len(start), start[-1], goal[-1], gather, spread)
        ]
        while pending:
            leg = pending.pop()
            if isinstance(leg, _Trip):
                pending += reversed(leg.legs)
            else:
                tasks.append(leg)
        return tasks

    def _best(
        self, disk: int, a: Label, b: Label, clear: dict[Label, _Trip], then: dict[Label, _Trip]
    ) -> _Trip:
        """The disk moves once, or twice if that is shorter. The smaller ones `clear` the way."""
        (c,) = self.tower(disk, a, b).spares
        trips = []
        if self.allows(a, b):
            trips.append(self._join(clear[c], Move(disk, a, b), then[c]))
        if self.allows(a, c) and self.allows(c, b):
            back = self.tower(disk - 1, b, a)
            trips.append(self._join(clear[b], Move(disk, a, c), back, Move(disk, c, b), then[a]))
        return min(trips, key=lambda trip: trip.length)

    def _carry(self, height: int, source: Label, target: Label) -> _Trip:
        return _Trip() if source == target else self._join(self.tower(height, source, target))

    def _join(self, *legs: MoveOrTower | _Trip) -> _Trip:
        return _Trip(sum(x.length if isinstance(x, _Trip) else self.length(x) for x in legs), legs)


class _Splits(NamedTuple):
    lengths: list[int]  # for each height, the number of moves
    parked: list[int]  # and how many disks to park; the most, where choices tie


@cache
def _frame_stewart(spares: int) -> _Splits:
    if spares == 1:
        return _Splits([2**height - 1 for height in range(MAX_DISKS + 1)], [])
    with_fewer_pegs = _frame_stewart(spares - 1).lengths
    lengths, parked = [0, 1], [0, 0]
    for height in range(2, MAX_DISKS + 1):
        # The new disk joins either the parked disks or the others. At least one is parked.
        options = [k for k in (parked[-1] + 1, parked[-1]) if k > 0]
        costs = {k: 2 * lengths[k] + with_fewer_pegs[height - k] for k in options}
        parked.append(min(options, key=costs.__getitem__))
        lengths.append(costs[parked[-1]])
    return _Splits(lengths, parked)


@lru_cache(2)
def _tower_lengths(allowed: Allowed, n: int) -> list[dict[tuple[int, int], int]]:
    """For each height, the moves that take a tower between two of three pegs."""
    trios = list(permutations(range(3)))
    lengths = [{(a, b): 0 for a, b, _ in trios}]
    for _ in range(n):
        t = lengths[-1]
        straight = {(a, b): t[a, c] + 1 + t[c, b] for a, b, c in trios if (a, b) in allowed}
        lengths.append({(a, b): 2 * t[a, b] + t[b, a] + 2 for a, b, _ in trios} | straight)
    return lengths
