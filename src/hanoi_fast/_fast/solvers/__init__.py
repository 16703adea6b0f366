"""One solver for each kind of puzzle."""

from ..._model.puzzle import Puzzle
from .classic import Classic
from .search import Search
from .stewart import FrameStewart
from .tasks import Solver
from .three_pegs import ThreePegs


def solver_for(puzzle: Puzzle) -> Solver:
    if len(puzzle.pegs) == 3:
        return Classic(puzzle) if puzzle.rule == "classic" else ThreePegs(puzzle)
    if puzzle.rule == "classic" and puzzle.is_between_towers:
        return FrameStewart(puzzle)
    return Search(puzzle)
