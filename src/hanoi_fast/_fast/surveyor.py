"""The paths of `random_puzzles`. None is built whole: a length and one state are all it needs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .. import _core
from .._interface.sampling import Rows, Surveyor
from .._model.limits import word_disks
from .._model.puzzle import Puzzle
from .._model.rules import Allowed, checked_rule
from .plan import Plan
from .solvers import solver_for
from .solvers.distance_tables import table_to
from .solvers.search import Search
from .solvers.three_pegs import word_distances

if TYPE_CHECKING:
    from numpy.typing import NDArray


class FastSurveyor(Surveyor):
    def lengths(self, starts: Rows, goals: Rows, enough: int) -> "NDArray[Any]":
        import numpy as np

        if self.pegs == 3 and self.n <= word_disks(self.allowed):
            out = np.empty(len(starts), np.uint64)
            word_distances(self.allowed, self.n).distances(starts, goals, out)
            return out
        lengths = []
        for solver in map(solver_for, self._puzzles(starts, goals)):
            lengths.append(
                solver.length(enough) if isinstance(solver, Search) else solver.optimum()
            )
        return np.array(lengths, object)

    def states_after(self, starts: Rows, goals: Rows, moves: int, from_the_end: bool) -> Rows:
        import numpy as np

        out = np.empty_like(starts)
        if self.pegs == 3 and self.n <= _core.CLASSIC_DISKS:
            kernel = word_distances(self.allowed, self.n)
            if isinstance(kernel, _core.ClassicDistances):
                made = np.full(len(starts), moves, np.uint64)
                if from_the_end:
                    made = self.lengths(starts, goals, moves) - made
                kernel.states_after(starts, goals, made, out)
                return out
        for row, puzzle in zip(out, self._puzzles(starts, goals), strict=True):
            row[:] = list(_positions_after(puzzle, moves, from_the_end))
        return out

    def distances(self, states: Rows, goal: Rows, allowed: Allowed) -> "NDArray[Any]":
        import numpy as np

        out = np.empty(len(states), np.uint64)
        table_to(goal.tobytes(), self.pegs, allowed).distances(states, goal, out)
        return out

    def _puzzles(self, starts: Rows, goals: Rows) -> Iterator[Puzzle]:
        pegs = tuple(range(self.pegs))
        rule, allowed = checked_rule(self.allowed, pegs)
        pairs = zip(starts, goals, strict=True)
        return (Puzzle(self.n, pegs, a.tobytes(), b.tobytes(), rule, allowed) for a, b in pairs)


def _positions_after(puzzle: Puzzle, moves: int, from_the_end: bool) -> bytes | bytearray:
    solver = solver_for(puzzle)
    if isinstance(solver, Search):
        return solver.positions_after(moves, from_the_end)
    plan = Plan(puzzle)
    return plan.positions(plan.size - moves if from_the_end else moves)
