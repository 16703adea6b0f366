"""Many states at once: distances, actions, steps, and the paths of random puzzles."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from .. import _core
from .._engine import Array, StateArray
from .._model.lazy import np, npt
from .._model.puzzle import Puzzle, word_disks
from .._model.rules import Allowed, checked_rule
from .._model.states import is_tower
from .plan import Plan
from .search import allowed_flags, table_to
from .solvers import Search, solver_for, word_distances

CHUNK_CELLS = 1 << 18  # stays in the cache from its check to the kernel


def distances(given: StateArray, aim: bytes | StateArray) -> Array:
    rows, n = given.states.shape
    out = np.empty(rows, np.uint64)
    for part in _parts(given):
        chunk = _peg_indexes(given, part)
        if (peg := _peg_of_a_classic_tower(given, aim)) is not None:
            _core.classic_distances(chunk, n, peg, out[part])
        else:
            _kernel(given, aim).distances(chunk, _goals(aim, part), out[part])
    return out.astype(object) if given.distance_type is object else out.view(np.int64)


def best_actions(given: StateArray, aim: bytes | StateArray) -> Array:
    rows, n = given.states.shape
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


def legal_actions(given: StateArray) -> Array:
    (rows, n), rules = given.states.shape, _rules(given.allowed, len(given.pegs))
    out = np.empty((rows, given.actions), bool)
    for part in _parts(given):
        rules.legal_actions(_peg_indexes(given, part), n, out[part])
    return out


def step(given: StateArray, ids: Array) -> tuple[Array, Array]:
    rules, codes, n = _rules(given.allowed, len(given.pegs)), given.codes, given.states.shape[1]
    after, legal = np.empty(given.states.shape, given.states.dtype), np.empty(len(ids), bool)
    are_indexes = _are_indexes(codes)
    is_in_place = are_indexes and after.itemsize == 1
    for part in _parts(given):
        chunk = _peg_indexes(given, part)
        moved = after[part] if is_in_place else np.empty(chunk.shape, np.uint8)
        rules.step(chunk, n, ids[part].astype(np.int16), moved, legal[part])
        if not is_in_place:
            after[part] = moved if are_indexes else np.array(codes, after.dtype).take(moved)
    return after, legal


def _peg_of_a_classic_tower(given: StateArray, aim: bytes | StateArray) -> int | None:
    is_classic = len(given.pegs) == 3 and len(given.allowed) == given.actions
    if not is_classic or not isinstance(aim, bytes) or not is_tower(aim):
        return None
    return aim[0] if aim else 0


def _kernel(given: StateArray, aim: bytes | StateArray) -> _core.Distances:
    """The kernel that measures these states. It may take a large table to make."""
    if len(given.pegs) > 3 and isinstance(aim, bytes):
        return table_to(aim, len(given.pegs), given.allowed)
    return word_distances(given.allowed, given.states.shape[1])


def _goals(aim: bytes | StateArray, part: slice) -> bytes | npt.NDArray[np.uint8]:
    return aim if isinstance(aim, bytes) else _peg_indexes(aim, part)


@lru_cache(64)
def _rules(allowed: Allowed, pegs: int) -> _core.Rules:
    return _core.Rules(pegs, allowed_flags(allowed, pegs))


@lru_cache(64)
def _are_indexes(codes: tuple[int, ...]) -> bool:
    return codes == tuple(range(len(codes)))


@lru_cache(64)
def _unsigned(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype(dtype.str.replace("i", "u"))


def _parts(given: StateArray) -> Iterator[slice]:
    rows, n = given.states.shape
    length = CHUNK_CELLS // (n or 1)
    for first in range(0, rows, length):
        yield slice(first, first + length)


def _peg_indexes(given: StateArray, part: slice) -> npt.NDArray[np.uint8]:
    """Rows of any type and stride as the contiguous bytes that the kernels take."""
    chunk = given.states[part]
    if _are_indexes(given.codes):
        unsigned = chunk.view(_unsigned(chunk.dtype))  # then -1 is too large as well
        # On a few boards, argmax takes a quarter of the time of max.
        if not unsigned.size or unsigned.item(unsigned.argmax()) < len(given.pegs):
            return np.ascontiguousarray(unsigned, np.uint8)
    numbers = np.zeros(chunk.shape, np.uint8)  # each peg's index plus one
    for number, code in enumerate(given.codes, 1):
        if code <= np.iinfo(chunk.dtype).max:
            numbers += (chunk == chunk.dtype.type(code)).view(np.uint8) * np.uint8(number)
    if not numbers.all():
        raise given.bad_code(part.start + int(numbers.all(axis=1).argmin()))
    return numbers - np.uint8(1)


class FastSurveyor:
    def __init__(self, n: int, pegs: int, allowed: Allowed) -> None:
        self.n, self.pegs, self.allowed = n, pegs, allowed

    def lengths(self, starts: Array, goals: Array, enough: int) -> Array:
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

    def states_after(self, starts: Array, goals: Array, moves: int, from_the_end: bool) -> Array:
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

    def distances(self, states: Array, goal: Array, allowed: Allowed) -> Array:
        out = np.empty(len(states), np.uint64)
        table_to(goal.tobytes(), self.pegs, allowed).distances(states, goal, out)
        return out

    def _puzzles(self, starts: Array, goals: Array) -> Iterator[Puzzle]:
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
