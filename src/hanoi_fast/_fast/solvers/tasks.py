"""What every solver offers. Pegs are indexes here."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache

from ..._model.puzzle import Puzzle
from ..._model.rules import Allowed

# (low, high, source, target, spares): carry disks low to high, using the pegs in the bit mask
# `spares`. With no spares it is a single move. A plain tuple, as plans make many thousands.
Task = tuple[int, int, int, int, int]


def single(disk: int, source: int, target: int) -> Task:
    return disk, disk, source, target, 0


def tower(height: int, source: int, target: int) -> Task:
    """On three pegs."""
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


@lru_cache(64)
def allowed_flags(allowed: Allowed, pegs: int) -> bytes:
    """A rule as the kernels take it."""
    return bytes((a, b) in allowed for a in range(pegs) for b in range(pegs))
