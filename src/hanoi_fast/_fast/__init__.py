"""The engine that runs on the compiled core."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

try:
    from .._core import Pattern, Referee, code_items
except ImportError as error:
    raise ImportError(
        f"hanoi_fast cannot load its compiled core ({error}). Install a wheel, or run "
        "'pip install .' in a clone, with a C compiler. hanoi_fast.reference offers the same "
        "interface without the core.",
        name="hanoi_fast._core",
    ) from error

from .._api import Api
from .._engine import Array, Chunk, Format, Rendering, StateArray, Surveyor
from .._model.lazy import LazyModule
from .._model.pegs import Label
from .._model.puzzle import TABLE_STATES, Move, Puzzle
from .._model.rules import Allowed
from . import arrays
from .plan import KEPT_DISKS, KEPT_PLANS, Plan
from .search import allowed_flags
from .solvers import solver_for

if TYPE_CHECKING:
    from array import array

    from . import states as state_kernels
    from . import write as writer
else:  # a program loads only the parts that it uses
    # Under their modules' own names, these would be what `from . import states` finds.
    state_kernels, writer = LazyModule(f"{__name__}.states"), LazyModule(f"{__name__}.write")


class FastPlan(Plan):
    """The graph of `plan.py`, with the outputs that `arrays.py` and `write.py` make from it."""

    fill = arrays.fill
    batches = arrays.batches
    take = arrays.take
    fill_states = arrays.fill_states
    take_states = arrays.take_states

    def rendering(self, format: Format, moves: int) -> Rendering:
        return writer.rendering(format, self.puzzle, moves)

    def file(
        self, first: int, stop: int, format: Format, rendering: Rendering, is_gzip: bool
    ) -> Iterator[Chunk]:
        return writer.file(self, first, stop, format, rendering, is_gzip)


class FastEngine:
    name = "hanoi_fast"
    table_states = TABLE_STATES

    def hanoi(self, puzzle: Puzzle) -> list[Move]:
        plan = self.plan(puzzle)
        return plan.to_list(0, plan.size, None)

    def plan(self, puzzle: Puzzle) -> FastPlan:
        return _kept_plan(puzzle) if puzzle.n <= KEPT_DISKS else FastPlan(puzzle)

    def referee(self, puzzle: Puzzle) -> Referee:
        # The distances are asked for each time, so that tables stay within their cache's bound.
        pegs, distance = len(puzzle.pegs), solver_for(puzzle).distance_to_goal()
        return Referee(puzzle.start, pegs, allowed_flags(puzzle.allowed, pegs), distance)

    def scanner(self, marks: str, words: tuple[str, ...], lines: int) -> Pattern:
        return Pattern(marks, words, lines)

    def optimum(self, puzzle: Puzzle) -> int | None:
        return solver_for(puzzle).optimum()

    def plain_rows(self, items: Sequence[object], labels: tuple[Label, ...], n: int) -> array[int]:
        return code_items(items, labels, n)

    def distances(self, given: StateArray, goal: bytes | StateArray) -> Array:
        return state_kernels.distances(given, goal)

    def best_actions(self, given: StateArray, goal: bytes | StateArray) -> Array:
        return state_kernels.best_actions(given, goal)

    def legal_actions(self, given: StateArray) -> Array:
        return state_kernels.legal_actions(given)

    def step(self, given: StateArray, actions: Array) -> tuple[Array, Array]:
        return state_kernels.step(given, actions)

    def surveyor(self, n: int, pegs: int, allowed: Allowed) -> Surveyor:
        return state_kernels.FastSurveyor(n, pegs, allowed)


_kept_plan = lru_cache(KEPT_PLANS)(FastPlan)
ENGINE = FastEngine()
API: Api = Api(ENGINE)
