"""Pictures of states and moves. Each is a `str` that a notebook displays."""

from __future__ import annotations

from collections.abc import Collection
from itertools import islice
from shutil import get_terminal_size
from typing import Any, SupportsIndex

from .._checking import Moves
from .._checking.context import Context, checked
from .._model.arguments import integer, is_sequence
from .._model.pegs import MAX_PEGS, AnyLabel, Pegs, peg_labels
from .._model.puzzle import make_puzzle
from .._model.rules import AnyRule
from .._model.states import MAX_DISKS, Place, is_row, positions_of, stacks
from .._model.wording import counted, show
from .._solution.solution import Solution
from . import _graph as triangle
from ._animation import MAX_MOVES, animation, checked_speed, film_of
from ._board import picture
from ._filming import any_engine, checked_film
from ._markup import Text

__all__ = ["board", "graph", "svg"]

COLUMNS = 80


def board(state: Collection[Any], pegs: Pegs | None = None) -> str:
    """Return a text picture of a state, in which each disk carries its number.

    Parameters
    ----------
    state : sequence
        A stack for each peg, bottom to top, or a peg code for each disk.
    pegs : str, sequence or int, optional
        The labels that stand beneath. By default, letters.

    Returns
    -------
    str
        It fits in 80 columns, or in the terminal if that is narrower.

    Raises
    ------
    TypeError, ValueError
        If it is no state of these pegs.

    Examples
    --------
    >>> print(draw.board([[2], [1], []]))
      |     |     |
      |     |     |
    ==2==  =1=    |
    ----- ----- -----
      A     B     C
    """
    if not is_sequence(state):
        raise TypeError(f"state must be a sequence of stacks or of peg codes, got {show(state)}")
    items = list(islice(state, MAX_DISKS + 1))
    if is_row(items):
        n, count = len(items), max([2, *(integer(code, "each peg code") for code in items)]) + 1
    elif 3 <= (count := len(items)) <= MAX_PEGS:
        n = sum(len(pile) for pile in items if is_sequence(pile))
    else:
        raise ValueError(f"state must have from 3 to {MAX_PEGS} stacks, got {show(state)}")
    labels = peg_labels(min(count, MAX_PEGS) if pegs is None else pegs)
    piles = stacks(positions_of(items, "state", min(n, MAX_DISKS), labels), len(labels))
    return Text(picture(piles, labels, min(COLUMNS, get_terminal_size().columns)))


def svg(
    solution: Moves,
    n: SupportsIndex | None = None,
    *,
    pegs: Pegs | None = None,
    start: Place = None,
    goal: Place = None,
    rule: AnyRule = "classic",
    disks: Collection[AnyLabel] | None = None,
    strict: bool = False,
    format: str | None = None,
    layout: str = "triple",
    speed: float = 1,
) -> str:
    """Return a self-contained SVG in which moves play.

    Parameters
    ----------
    solution : Solution, or anything that `check` takes
        A Solution plays over and over. Other moves need `n`. Their verdict stands beneath, and
        the picture stops on an illegal move.
    n, pegs, start, goal, rule, disks, strict, format, layout
        As for `check`.
    speed : float
        How many times the usual speed.

    Returns
    -------
    str
        A notebook displays it.

    Raises
    ------
    TypeError, ValueError
        If an argument is bad, or there are more than 2,048 moves.

    Examples
    --------
    >>> draw.svg(solve(3))[:4]
    '<svg'
    """
    speed = checked_speed(speed)
    if n is not None:
        context = Context(any_engine(), *checked(n, pegs, start, goal, rule, disks))
        return animation(checked_film(context, solution, strict, format, layout), speed)
    if not isinstance(solution, Solution):
        raise TypeError(
            f"solution must be a Solution, as solve() gives, got {show(solution)}; "
            "for other moves, give n"
        )
    has_puzzle = any(value is not None for value in (pegs, start, goal, disks, format))
    if has_puzzle or (rule, strict, layout) != ("classic", False, "triple"):
        raise TypeError("the arguments of check need n; without it, a Solution has its own puzzle")
    if solution.size > MAX_MOVES:
        raise ValueError(
            f"solution is too long to animate: it has {counted(solution.size, 'move')}, and the "
            f"most is {MAX_MOVES:,}; slice it, as in solution[:100]"
        )
    return animation(film_of(solution.start, solution.pegs, solution), speed)


def graph(solution: Solution) -> str:
    """Return an SVG of all states, which make Sierpiński's triangle, with a path on it.

    Parameters
    ----------
    solution : Solution
        Of three pegs and at most 7 disks.

    Returns
    -------
    str
        A notebook displays it.

    Raises
    ------
    TypeError, ValueError
        If it is no such Solution.

    Examples
    --------
    >>> "27 states, and a path of 7 moves" in draw.graph(solve(3))
    True
    """
    if not isinstance(solution, Solution):
        raise TypeError(f"solution must be a Solution, as solve() gives, got {show(solution)}")
    n, pegs = solution.n, solution.pegs
    if len(pegs) != 3 or n > triangle.MOST_DRAWN_DISKS:
        raise ValueError(
            f"graph needs three pegs and at most {triangle.MOST_DRAWN_DISKS} disks, "
            f"got {len(pegs)} pegs and {counted(n, 'disk')}"
        )
    path = [tuple(positions_of(solution.start, "start", n, pegs))]
    for disk, _, target in solution:
        path.append((*path[-1][: disk - 1], pegs.index(target), *path[-1][disk:]))
    return triangle.graph(make_puzzle(n, pegs, None, None, solution.rule), path)
