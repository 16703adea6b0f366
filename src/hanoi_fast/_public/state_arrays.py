"""The functions on many states at once."""

from __future__ import annotations

from typing import Any, SupportsIndex

from .._model.lazy_numpy import np, npt
from .._model.pegs import Pegs
from .._model.rules import AnyRule
from .._model.states import Place


def distances(
    states: npt.ArrayLike, *, pegs: Pegs = "ABC", goal: Place = None, rule: AnyRule = "classic"
) -> npt.NDArray[np.int64]:
    """Return the fewest moves from each state to `goal`.

    Parameters
    ----------
    states : array_like
        Of shape (rows, n). Column i is the peg code of disk i + 1, as `Solution.states` gives it.
    pegs, rule
        As for `solve`.
    goal : label, state or array_like, optional
        By default, the tower on the last peg. On three pegs, it may have a row for each state.

    Returns
    -------
    ndarray of int64
        At 64 disks, or 40 by another rule than the classic one, an array of Python integers.

    Raises
    ------
    TypeError
        If `states` holds no integers.
    ValueError
        If a peg code is unknown, or there are too many disks for these pegs and this rule.
    MemoryError
        If the table that more than three pegs need would not fit in the machine.

    Examples
    --------
    >>> distances([[0, 0, 0], [1, 2, 2]]).tolist()
    [7, 1]
    """
    raise NotImplementedError


def best_actions(
    states: npt.ArrayLike, *, pegs: Pegs = "ABC", goal: Place = None, rule: AnyRule = "classic"
) -> npt.NDArray[np.signedinteger[Any]]:
    """Return, for each state, the lowest id of an action that brings `goal` closer.

    Parameters
    ----------
    states, pegs, goal, rule
        As for `distances`.

    Returns
    -------
    ndarray of int8
        An id is the place of (source, target) among the ordered pairs of pegs, or -1 at the goal.
        From 12 pegs on, the type is int16.

    Raises
    ------
    TypeError, ValueError, MemoryError
        As for `distances`.

    Examples
    --------
    >>> best_actions([[0, 0], [2, 2]]).tolist()
    [0, -1]
    """
    raise NotImplementedError


def legal_actions(
    states: npt.ArrayLike, *, pegs: Pegs = "ABC", rule: AnyRule = "classic"
) -> npt.NDArray[np.bool_]:
    """Return, for each state, which actions are legal.

    Parameters
    ----------
    states, pegs, rule
        As for `distances`.

    Returns
    -------
    ndarray of bool
        A row for each state, and a column for each action id.

    Raises
    ------
    TypeError, ValueError
        If `states` is no array of peg codes.

    Examples
    --------
    >>> legal_actions([[0, 0]]).tolist()
    [[True, True, False, False, False, False]]
    """
    raise NotImplementedError


def step(
    states: npt.ArrayLike, actions: npt.ArrayLike, *, pegs: Pegs = "ABC", rule: AnyRule = "classic"
) -> tuple[npt.NDArray[Any], npt.NDArray[np.bool_]]:
    """Play one action in each state.

    Parameters
    ----------
    states, pegs, rule
        As for `distances`.
    actions : array_like
        An action id for each state. -1 is an action that is never legal.

    Returns
    -------
    after : ndarray
        The new states. Where an action is illegal, the state stays as it was.
    legal : ndarray of bool

    Raises
    ------
    TypeError, ValueError
        If `states` is no array of peg codes, or `actions` has no id for each.

    Examples
    --------
    >>> after, legal = step([[0, 0], [0, 0]], [1, 3])
    >>> after.tolist(), legal.tolist()
    ([[2, 0], [0, 0]], [True, False])
    """
    raise NotImplementedError


def random_puzzles(
    count: SupportsIndex,
    n: SupportsIndex,
    *,
    pegs: Pegs = "ABC",
    rule: AnyRule = "classic",
    distance: SupportsIndex | None = None,
    seed: Any = None,
) -> tuple[npt.NDArray[Any], npt.NDArray[Any]]:
    """Draw starts and goals at random.

    Parameters
    ----------
    count : int
        The number of puzzles. Some may be equal.
    n, pegs, rule
        As for `solve`.
    distance : int, optional
        The fewest moves from each start to its goal. Without it, both are uniform.
    seed : optional
        Anything that `numpy.random.default_rng` takes.

    Returns
    -------
    starts, goals : ndarray
        Of shape (count, n), with a peg code for each disk.

    Raises
    ------
    TypeError, ValueError
        If an argument is bad, or no two states are known to be that far apart.

    Examples
    --------
    >>> starts, goals = random_puzzles(3, 8, distance=20, seed=1)
    >>> distances(starts, goal=goals).tolist()
    [20, 20, 20]
    """
    raise NotImplementedError
