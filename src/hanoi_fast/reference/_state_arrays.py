"""Arrays of states, one state at a time."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import repeat
from typing import Any, SupportsIndex

from .._interface.sampling import Rows, Surveyor, sample
from .._interface.solution import BaseSolution
from .._interface.state_arrays import StateArray, make_actions, make_goal, make_state_array
from .._model.lazy_numpy import np, npt
from .._model.pegs import Pegs
from .._model.rules import Allowed, AnyRule
from .._model.states import Place
from .._public import implements, state_arrays
from ._render import actions as all_actions
from ._search import MOST_STATES
from ._solution import solve
from ._solvers import distance as fewest_moves


@implements(state_arrays.distances)
def distances(
    states: npt.ArrayLike, *, pegs: Pegs = "ABC", goal: Place = None, rule: AnyRule = "classic"
) -> npt.NDArray[np.int64]:
    given = make_state_array(states, pegs, rule, MOST_STATES)
    return _array(
        [_distance(given, *pair) for pair in _with_goals(given, goal)], given.distance_type
    )


@implements(state_arrays.best_actions)
def best_actions(
    states: npt.ArrayLike, *, pegs: Pegs = "ABC", goal: Place = None, rule: AnyRule = "classic"
) -> npt.NDArray[np.signedinteger[Any]]:
    given = make_state_array(states, pegs, rule, MOST_STATES)

    def best(start: bytes, aim: bytes) -> int:
        to_go = _distance(given, start, aim)
        options = _successors(given, start).items()
        return next((i for i, after in options if _distance(given, after, aim) < to_go), -1)

    return _array([best(*pair) for pair in _with_goals(given, goal)], given.action_type)


@implements(state_arrays.legal_actions)
def legal_actions(
    states: npt.ArrayLike, *, pegs: Pegs = "ABC", rule: AnyRule = "classic"
) -> npt.NDArray[np.bool_]:
    given = make_state_array(states, pegs, rule)
    options = (_successors(given, row) for row in _rows(given))
    masks = [[action in legal for action in range(given.actions)] for legal in options]
    return _array(masks, "?").reshape(len(masks), given.actions)


@implements(state_arrays.step)
def step(
    states: npt.ArrayLike, actions: npt.ArrayLike, *, pegs: Pegs = "ABC", rule: AnyRule = "classic"
) -> tuple[npt.NDArray[Any], npt.NDArray[np.bool_]]:
    given = make_state_array(states, pegs, rule)
    after, legal = [], []
    for action, row in zip(make_actions(actions, given).tolist(), _rows(given), strict=True):
        options = _successors(given, row)
        after.append([given.codes[peg] for peg in options.get(action, row)])
        legal.append(action in options)
    return _array(after, given.states.dtype).reshape(given.states.shape), _array(legal, "?")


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
        _PlainSurveyor, count=count, n=n, pegs=pegs, rule=rule, distance=distance, seed=seed
    )


class _PlainSurveyor(Surveyor):
    def lengths(self, starts: Rows, goals: Rows, enough: int) -> npt.NDArray[Any]:
        return _array([path.size for path in self._paths(starts, goals)], object)

    def states_after(self, starts: Rows, goals: Rows, moves: int, from_the_end: bool) -> Rows:
        paths = self._paths(starts, goals)
        rows = [path.states(path.size - moves if from_the_end else moves) for path in paths]
        return _array(rows, "u1").reshape(starts.shape)

    def distances(self, states: Rows, goal: Rows, allowed: Allowed) -> npt.NDArray[Any]:
        return distances(states, pegs=range(self.pegs), goal=goal, rule=allowed)

    def _paths(self, starts: Rows, goals: Rows) -> Iterator[BaseSolution]:
        for start, goal in zip(starts.tolist(), goals.tolist(), strict=True):
            yield solve(self.n, pegs=range(self.pegs), start=start, goal=goal, rule=self.allowed)


def _successors(given: StateArray, row: bytes) -> dict[int, bytes]:
    """The positions after each legal action, by id."""
    options = {}
    for action, (a, b) in enumerate(all_actions(tuple(range(len(given.pegs))))):
        if (a, b) in given.allowed and a in row and b not in row[: row.index(a)]:
            options[action] = row.replace(bytes([a]), bytes([b]), 1)
    return options


def _distance(given: StateArray, start: bytes, goal: bytes) -> int:
    return fewest_moves(start, goal, len(given.pegs), given.allowed)


def _with_goals(given: StateArray, goal: object) -> Iterator[tuple[bytes, bytes]]:
    aim = make_goal(goal, given)
    return zip(_rows(given), repeat(aim) if isinstance(aim, bytes) else _rows(aim), strict=False)


def _rows(given: StateArray) -> Iterator[bytes]:
    codes = given.codes
    for row, cells in enumerate(given.states.tolist()):
        if not set(cells) <= set(codes):
            raise given.bad_code(row)
        yield bytes(map(codes.index, cells))


def _array(values: list[Any], dtype: Any) -> npt.NDArray[Any]:
    return np.array(values, dtype)
