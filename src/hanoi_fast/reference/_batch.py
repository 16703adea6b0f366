"""Arrays of states, one state at a time."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .._shared.batches import Batch, make_batch
from .._shared.puzzle import Label, Pegs, State, stacks
from ._encoding import actions
from ._solving import Solution, solve

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_PEGS: tuple[Label, ...] = (0, 1, 2)


def distances(
    states: "ArrayLike", *, pegs: Pegs = "ABC", goal: Label | None = None
) -> "NDArray[np.uint64]":
    """The fewest moves from each row of `states` to the tower on `goal`, by default the last peg.

    Column i of a row is the peg code of disk i + 1, as `Solution.states()` gives it.
    """
    batch = make_batch(states, pegs, goal)
    return _array([solution.size for solution in _solutions(batch)], "u8")


def best_actions(
    states: "ArrayLike", *, pegs: Pegs = "ABC", goal: Label | None = None
) -> "NDArray[np.int8]":
    """For each row of `states`, the id of the optimal action, or -1 at the goal."""
    solutions = _solutions(make_batch(states, pegs, goal))
    return _array([actions(_PEGS).index(s[0][1:]) if s else -1 for s in solutions], "i1")


def legal_actions(states: "ArrayLike", *, pegs: Pegs = "ABC") -> "NDArray[np.bool_]":
    """For each row of `states`, which of the six actions are legal."""
    masks = [
        [
            bool(source) and (not target or source[-1] < target[-1])
            for source, target in actions(state)
        ]
        for state in _states(make_batch(states, pegs, None))
    ]
    return _array(masks, "?").reshape(len(masks), 6)


def _states(batch: Batch) -> Iterator[State]:
    for row, cells in enumerate(batch.states.tolist()):
        if not set(cells) <= set(batch.codes):
            raise batch.bad_code(row)
        yield stacks(bytes(map(batch.codes.index, cells)), 3)


def _solutions(batch: Batch) -> Iterator[Solution]:
    n = batch.states.shape[1]
    return (solve(n, pegs=_PEGS, start=state, goal=batch.goal) for state in _states(batch))


def _array(values: list[Any], dtype: str) -> "NDArray[Any]":
    import numpy as np

    return np.array(values, dtype)
