"""hanoi_fast in plain Python: the same interface, results and errors, without the core.

It is there to be read, and to be the oracle of the tests. So it shares no code with the fast side
that solves, encodes or replays moves. It does share the value types, the argument checks, the
reader of texts, the judge's wording and `trace`: the two sides agreeing says nothing about those.
"""

from typing import TYPE_CHECKING

from .. import __version__ as __version__
from .._checking.attempt import Attempt
from .._checking.verdict import Verdict
from .._model.event import Event
from .._model.puzzle import Move
from .._trace import trace

if TYPE_CHECKING:  # the same descriptions stand for either side
    from .._interface.solution import BaseSolution as Solution
    from .._public.checking import attempts, check
    from .._public.solving import hanoi, solve
    from .._public.state_arrays import best_actions, distances, legal_actions, random_puzzles, step
else:
    from ._referee import attempts, check
    from ._solution import Solution, hanoi, solve
    from ._state_arrays import best_actions, distances, legal_actions, random_puzzles, step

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
