"""Four pegs or more, any rule, any two states: a search from both ends."""

from collections.abc import Callable

from ..._model.limits import CLASSIC_STATES, TABLE_STATES, differing, require_reach
from ..._model.puzzle import Puzzle
from ..._system.machine import require_memory
from .breadth_first import Meeting, meeting
from .distance_tables import small_table
from .tasks import Solver, Task, single


class Search(Solver):
    """Among shortest paths, it passes halfway through the state with the lowest number."""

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
        """The moves of the route, or `enough` if it has more. One search tells, and may stop."""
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
        """Large disks that are in place stay out of the search."""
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
