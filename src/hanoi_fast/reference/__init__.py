"""hanoi_fast in plain Python: the same interface, results and errors, without the core.

It is there to be read, and to be the oracle of the tests. So it shares value types and
argument checks with the fast side, and no code that produces or encodes moves.
"""

from .._shared.puzzle import Move
from .._shared.verdict import Verdict
from ._batch import best_actions, distances, legal_actions
from ._checking import check
from ._solving import Solution, hanoi, solve

__all__ = [
    "Move",
    "Solution",
    "Verdict",
    "best_actions",
    "check",
    "distances",
    "hanoi",
    "legal_actions",
    "solve",
]
