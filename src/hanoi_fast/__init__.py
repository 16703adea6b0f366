"""The Tower of Hanoi at the speed of memset.

`hanoi` and `solve` make moves, and `check` judges them. `hanoi_fast.reference` offers the same
interface in plain Python, and `hanoi_fast.draw` makes pictures.

>>> solve(3).to_numpy().shape
(7, 3)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._model.puzzle import Move

__version__ = "0.6.0"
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

if TYPE_CHECKING:
    from . import draw as draw
    from . import reference as reference
    from ._checking.verdict import Attempt, Verdict
    from ._fast import API
    from ._solution.solution import Solution
    from ._trace import Event, trace

    hanoi = API.hanoi
    solve = API.solve
    check = API.check
    attempts = API.attempts
    distances = API.distances
    best_actions = API.best_actions
    legal_actions = API.legal_actions
    step = API.step
    random_puzzles = API.random_puzzles
else:
    # Loaded on first use: start-up stays short, and the reference imports without the core.
    def __getattr__(name: str) -> object:
        if name in ("draw", "reference"):
            return import_module(f".{name}", __name__)
        if name in ("Attempt", "Verdict"):
            home = import_module("._checking.verdict", __name__)
        elif name in ("Event", "trace"):
            home = import_module("._trace", __name__)
        elif name in __all__:
            home = import_module("._fast", __name__).API
        else:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, getattr(home, name))

    def __dir__() -> list[str]:
        return [*__all__, "draw", "reference", *(name for name in globals() if name[:2] == "__")]
