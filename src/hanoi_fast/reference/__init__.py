"""hanoi_fast in plain Python: the same interface, results and errors, without the core.

It is there to be read, and to be the oracle of the tests. So it shares value types and
argument checks with the fast side, and no code that produces or renders moves.
"""

from typing import TYPE_CHECKING

from .._checking.attempt import Attempt
from .._checking.verdict import Verdict
from .._model.event import Event
from .._model.puzzle import Move
from ._boards import best_actions, distances, legal_actions, random_puzzles, step
from ._referee import attempts, check
from ._solution import hanoi, solve
from ._trace import trace

if TYPE_CHECKING:
    from .._interface.solution import BaseSolution as Solution  # so it stands for either side
else:
    from ._solution import Solution

__all__ = [
    "Attempt",
    "Event",
    "Move",
    "Solution",
    "Verdict",
    "attempts",
    "best_actions",
    "check",
    "distances",
    "hanoi",
    "legal_actions",
    "random_puzzles",
    "solve",
    "step",
    "trace",
]


def __dir__() -> list[str]:
    return [*__all__, *(name for name in globals() if name[:2] == "__")]
