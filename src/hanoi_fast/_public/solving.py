"""`hanoi` and `solve`."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, SupportsIndex

from .._interface.solution import BaseSolution as Solution
from .._model.lazy_numpy import np
from .._model.pegs import L
from .._model.puzzle import Move
from .._model.rules import AnyRule
from .._model.states import Place


def hanoi(n: SupportsIndex, source: L = "A", spare: L = "B", target: L = "C") -> list[Move[L]]:  # type: ignore[assignment]
    """Return the list of moves that take `n` disks from `source` to `target`.

    Mind the order. Half of all textbooks put the target before the spare, and a call in that
    order solves onto the wrong peg without an error. Keywords are safe.

    Parameters
    ----------
    n : int
        The number of disks.
    source, spare, target : str or int
        The labels of the pegs: distinct, and all of one type.

    Returns
    -------
    list of Move

    Raises
    ------
    TypeError, ValueError
        If `n` or a label is of the wrong type, or has a wrong value.
    MemoryError
        At once, if the list would not fit in the machine. `solve` gives the moves lazily.

    Examples
    --------
    >>> for disk, source, target in hanoi(2):
    ...     print(disk, source, target)
    1 A B
    2 A C
    1 B C
    """
    raise NotImplementedError


def solve(
    n: SupportsIndex,
    *,
    pegs: Collection[L] | int | np.integer[Any] = "ABC",  # type: ignore[assignment]
    start: Place = None,
    goal: Place = None,
    rule: AnyRule = "classic",
) -> Solution[L]:
    """Return the moves that take `n` disks from `start` to `goal`, as a lazy sequence.

    Parameters
    ----------
    n : int
        The number of disks, from 0 to 4096.
    pegs : str, sequence or int
        The labels in order, or a count from 3 to 26. One string is one letter a peg.
    start, goal : label or state, optional
        The peg of a whole tower, or any state: a stack for each peg, bottom to top, or a peg code
        for each disk. By default, the first peg and the last.
    rule : {"classic", "cyclic", "adjacent"} or pairs of labels
        The moves between pegs that are allowed.

    Returns
    -------
    Solution
        A shortest one. Between large towers on five pegs or more, the shortest that is known.

    Raises
    ------
    TypeError
        If an argument is of the wrong type.
    ValueError
        If it has a wrong value, or if the puzzle needs a search and has too many disks for one.
    MemoryError
        If that search outgrows the machine.

    Examples
    --------
    >>> solve(64).size
    18446744073709551615
    >>> solve(2, pegs=(1, 2, 3), start=[[2], [], [1]]).to_list(tuple)
    [(1, 3, 2), (2, 1, 3), (1, 2, 3)]
    """
    raise NotImplementedError
