"""Many states at once: distances, actions, steps and random puzzles."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, SupportsIndex

from .. import _core
from .._interface.sampling import sample
from .._interface.state_arrays import StateArray, make_actions, make_goal, make_state_array
from .._model.lazy_numpy import np, npt
from .._model.limits import TABLE_STATES
from .._model.pegs import Pegs
from .._model.rules import AnyRule
from .._model.states import Place, is_tower
from .._public import implements, state_arrays
from .solvers.distance_tables import table_to
from .solvers.tasks import allowed_flags
from .solvers.three_pegs import word_distances
from .surveyor import FastSurveyor

CHUNK_CELLS = 1 << 18  # stays in the cache from its check to the kernel


@implements(state_arrays.distances)
def distances(
    states: npt.ArrayLike, *, pegs: Pegs = "ABC", goal: Place = None, rule: AnyRule = "classic"
) -> npt.NDArray[np.int64]:
    given = make_state_array(states, pegs, rule, TABLE_STATES)
    aim, (rows, n) = make_goal(goal, given), given.states.shape
    out = np.empty(rows, np.uint64)
    for part in _parts(given):
        chunk = _peg_indexes(given, part)
        if (peg := _peg_of_a_classic_tower(given, aim)) is not None:
            _core.classic_distances(chunk, n, peg, out[part])
        else:
            _kernel(given, aim).distances(chunk, _goals(aim, part), out[part])
    return out.astype(object) if given.distance_type is object else out.view(np.int64)


@implements(state_arrays.best_actions)
def best_actions(
    states: npt.ArrayLike, *, pegs: Pegs = "ABC", goal: Place = None, rule: AnyRule = "classic"
) -> npt.NDArray[np.signedinteger[Any]]:
    given = make_state_array(states, pegs, rule, TABLE_STATES)
    aim, (rows, n) = make_goal(goal, given), given.states.shape
    out = np.empty(rows, given.action_type)
    for part in _parts(given):
        chunk = _peg_indexes(given, part)
        if (peg := _peg_of_a_classic_tower(given, aim)) is not None:
            _core.classic_best_actions(chunk, n, peg, out[part])
        else:
            ids = np.empty(len(chunk), np.int16)
            _kernel(given, aim).best_actions(chunk, _goals(aim, part), ids)
            out[part] = ids
    return out


@implements(state_arrays.legal_actions)
def legal_actions(
    states: npt.ArrayLike, *, pegs: Pegs = "ABC", rule: AnyRule = "classic"
) -> npt.NDArray[np.bool_]:
    given = make_state_array(states, pegs, rule)
    (rows, n), rules = given.states.shape, _rules(given)
    out = np.empty((rows, given.actions), bool)
    for part in _parts(given):
        rules.legal_actions(_peg_indexes(given, part), n, out[part])
    return out


@implements(state_arrays.step)
def step(
    states: npt.ArrayLike, actions: npt.ArrayLike, *, pegs: Pegs = "ABC", rule: AnyRule = "classic"
) -> tuple[npt.NDArray[Any], npt.NDArray[np.bool_]]:
    given = make_state_array(states, pegs, rule)
    ids, rules = make_actions(actions, given), _rules(given)
    after, legal = np.empty(given.states.shape, given.states.dtype), np.empty(len(ids), bool)
    are_indexes = given.codes == tuple(range(len(given.codes)))
    for part in _parts(given):
        chunk = _peg_indexes(given, part)
        is_in_place = are_indexes and after.itemsize == 1
        moved = after[part] if is_in_place else np.empty(chunk.shape, np.uint8)
        rules.step(chunk, chunk.shape[1], ids[part].astype(np.int16), moved, legal[part])
        if not is_in_place:
            after[part] = moved if are_indexes else np.array(given.codes, after.dtype).take(moved)
    return after, legal


@implements(state_arrays.random_puzzles)
def random_puzzles(
    count: SupportsIndex,
    n: SupportsIndex,
    *,
    pegs: Pegs = "ABC",
    rule: AnyRule = "classic",
    distance: SupportsIndex | None = None,
    seed: Any = None,
) -> tuple[npt.NDArray[Any], npt.NDArray[Any]]:
    return sample(
        FastSurveyor, count=count, n=n, pegs=pegs, rule=rule, distance=distance, seed=seed
    )


def _peg_of_a_classic_tower(given: StateArray, aim: bytes | StateArray) -> int | None:
    is_classic = len(given.pegs) == 3 and len(given.allowed) == given.actions
    if not is_classic or not isinstance(aim, bytes) or not is_tower(aim):
        return None
    return aim[0] if aim else 0


def _kernel(given: StateArray, aim: bytes | StateArray) -> _core.Distances:
    """It comes from a cache, so it is asked for only where there are rows."""
    if len(given.pegs) > 3 and isinstance(aim, bytes):
        return table_to(aim, len(given.pegs), given.allowed)
    return word_distances(given.allowed, given.states.shape[1])


def _goals(aim: bytes | StateArray, part: slice) -> bytes | npt.NDArray[np.uint8]:
    return aim if isinstance(aim, bytes) else _peg_indexes(aim, part)


def _rules(given: StateArray) -> _core.Rules:
    return _core.Rules(len(given.pegs), allowed_flags(given.allowed, len(given.pegs)))


def _parts(given: StateArray) -> Iterator[slice]:
    rows, n = given.states.shape
    length = CHUNK_CELLS // max(n, 1)
    return (slice(first, first + length) for first in range(0, rows, length))


def _peg_indexes(given: StateArray, part: slice) -> npt.NDArray[np.uint8]:
    """Rows of any type and stride as the contiguous bytes that the kernels take."""
    chunk = given.states[part]
    if given.codes == tuple(range(len(given.pegs))):
        unsigned = chunk.view(chunk.dtype.str.replace("i", "u"))  # then -1 is too large as well
        if unsigned.max(initial=0) < len(given.pegs):
            return np.ascontiguousarray(chunk, np.uint8)
    numbers = np.zeros(chunk.shape, np.uint8)  # each peg's index plus one
    for number, code in enumerate(given.codes, 1):
        if code <= np.iinfo(chunk.dtype).max:
            numbers += (chunk == chunk.dtype.type(code)).view(np.uint8) * np.uint8(number)
    if not numbers.all():
        raise given.bad_code(part.start + int(numbers.all(axis=1).argmin()))
    return numbers - np.uint8(1)
