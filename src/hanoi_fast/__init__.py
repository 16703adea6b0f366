"""The Tower of Hanoi at the speed of memset.

`hanoi` and `solve` make moves, and `check` judges them. `hanoi_fast.reference` offers the same
interface in plain Python, and `hanoi_fast.draw` makes pictures.

>>> solve(3).to_numpy().shape
(7, 3)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._model.puzzle import Move

__version__ = "0.3.0"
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

# Loaded on first use: start-up stays short, and the reference imports without the core.
_HOMES = {
    "Attempt": "._checking.attempt",
    "Event": "._model.event",
    "Solution": "._fast.solution",
    "Verdict": "._checking.verdict",
    "attempts": "._fast.referee",
    "best_actions": "._fast.state_arrays",
    "check": "._fast.referee",
    "distances": "._fast.state_arrays",
    "hanoi": "._fast.solution",
    "legal_actions": "._fast.state_arrays",
    "random_puzzles": "._fast.state_arrays",
    "solve": "._fast.solution",
    "step": "._fast.state_arrays",
    "trace": "._trace",
}

if TYPE_CHECKING:  # the same descriptions stand for either side
    from . import draw as draw
    from . import reference as reference
    from ._checking.attempt import Attempt
    from ._checking.verdict import Verdict
    from ._interface.solution import BaseSolution as Solution
    from ._model.event import Event
    from ._public.checking import attempts, check
    from ._public.solving import hanoi, solve
    from ._public.state_arrays import best_actions, distances, legal_actions, random_puzzles, step
    from ._trace import trace
else:

    def __getattr__(name: str) -> object:
        if name in ("draw", "reference"):
            return import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(_HOMES[name], __name__), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "draw", "reference", *(name for name in globals() if name[:2] == "__")]
