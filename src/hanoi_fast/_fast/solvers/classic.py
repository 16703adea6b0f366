"""Three pegs under the classic rule. `three_pegs` finds the same routes under any rule, in 20 times
the time.

To gather disks into a tower, go down from the largest. If a disk is not on the peg that it must
reach, it moves once, and the smaller ones wait on the third peg. To spread them is the reverse.
"""

from ..._model.limits import differing
from ..._model.states import is_tower
from .tasks import Task, single, tower
from .three_pegs import ThreePegs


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
