"""Every puzzle as tasks: a task is one move, or a tower that breaks into smaller tasks."""

from functools import cache
from typing import NamedTuple

from .._shared.puzzle import MAX_DISKS, Label, Move, Puzzle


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


Task = Move | Tower


def allows(puzzle: Puzzle, source: Label, target: Label) -> bool:
    """Whether the puzzle's rule lets a disk go straight from one peg to another."""
    step = puzzle.pegs.index(target) - puzzle.pegs.index(source)
    if puzzle.rule == "cyclic":
        return step in (1, 1 - len(puzzle.pegs))
    if puzzle.rule == "adjacent":
        return step in (1, -1)
    return True


class Tasks:
    """The tasks of one puzzle: the first ones, how each breaks up, and how long each takes."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.first = self._first_tasks()
        self.size = sum(map(self.length, self.first))

    def length(self, task: Task) -> int:
        """How many moves a task takes."""
        if isinstance(task, Move):
            return 1
        if self.puzzle.rule == "classic":
            return _frame_stewart(len(task.spares)).lengths[task.height]
        step = self.puzzle.pegs.index(task.target) - self.puzzle.pegs.index(task.source)
        if self.puzzle.rule == "cyclic":
            return _cyclic_lengths()[task.height][step % 3]
        return abs(step) * (int(3**task.height) - 1) // 2

    def subtasks(self, tower: Tower) -> list[Task]:
        smallest, largest, source, target, spares = tower
        if tower.height == 0:
            return []
        if len(spares) > 1 and tower.height > 1:
            # Frame-Stewart: park the top disks on a spare, and do without that peg meanwhile.
            cut = smallest + _frame_stewart(len(spares)).parked[tower.height]
            via, *others = spares
            return [
                Tower(smallest, cut - 1, source, via, self._in_order(*others, target)),
                Tower(cut, largest, source, target, tuple(others)),
                Tower(smallest, cut - 1, via, target, self._in_order(*others, source)),
            ]
        spare = spares[0]
        if allows(self.puzzle, source, target):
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

    def _first_tasks(self) -> list[Task]:
        pegs = self.puzzle.pegs
        start = [pegs[peg] for peg in self.puzzle.start]
        goal = [pegs[peg] for peg in self.puzzle.goal]
        while start and start[-1] == goal[-1]:  # large disks that are in place stay there
            start.pop()
            goal.pop()
        if not start:
            return []
        disk, source, target = len(start), start.pop(), goal.pop()
        if not self.puzzle.is_classic_three:
            return [self._tower(disk, source, target)]

        # The largest disk that differs moves once, or twice. Once wins a tie.
        (spare,) = self._others(source, target)
        once = [*self._gather(start, spare), Move(disk, source, target), *self._spread(spare, goal)]
        twice = [
            *self._gather(start, target),
            Move(disk, source, spare),
            self._tower(disk - 1, target, source),
            Move(disk, spare, target),
            *self._spread(source, goal),
        ]
        return min(once, twice, key=lambda tasks: sum(map(self.length, tasks)))

    def _gather(self, homes: list[Label], peg: Label) -> list[Task]:
        """Bring disks from their homes into one tower. The largest decides, so plan backwards."""
        backwards: list[Task] = []
        for disk, home in reversed(list(enumerate(homes, 1))):
            if home != peg:
                (spare,) = self._others(home, peg)
                backwards += [self._tower(disk - 1, spare, peg), Move(disk, home, peg)]
                peg = spare
        return backwards[::-1]

    def _spread(self, peg: Label, homes: list[Label]) -> list[Task]:
        """Take the disks of one tower to their homes, the largest first."""
        tasks: list[Task] = []
        for disk, home in reversed(list(enumerate(homes, 1))):
            if home != peg:
                (spare,) = self._others(home, peg)
                tasks += [self._tower(disk - 1, peg, spare), Move(disk, peg, home)]
                peg = spare
        return tasks

    def _tower(self, height: int, source: Label, target: Label) -> Tower:
        return Tower(1, height, source, target, self._others(source, target))

    def _others(self, *pegs: Label) -> tuple[Label, ...]:
        return tuple(peg for peg in self.puzzle.pegs if peg not in pegs)

    def _in_order(self, *pegs: Label) -> tuple[Label, ...]:
        return tuple(peg for peg in self.puzzle.pegs if peg in pegs)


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


@cache
def _cyclic_lengths() -> list[tuple[int, int, int]]:
    """For each height, the moves that take a tower zero, one and two pegs on."""
    lengths = [(0, 0, 0)]
    for _ in range(MAX_DISKS):
        _, one_on, two_on = lengths[-1]
        lengths.append((0, 2 * two_on + 1, 2 * two_on + one_on + 2))
    return lengths
