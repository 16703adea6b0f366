"""`check` and `attempts`."""

from __future__ import annotations

from collections.abc import Collection
from typing import SupportsIndex

from .._checking.attempt import Attempt
from .._checking.entry import Moves, Text
from .._checking.verdict import Verdict
from .._model.pegs import AnyLabel, Pegs
from .._model.rules import AnyRule
from .._model.states import Place


def check(
    moves: Moves,
    n: SupportsIndex,
    *,
    pegs: Pegs | None = None,
    start: Place = None,
    goal: Place = None,
    rule: AnyRule = "classic",
    disks: Collection[AnyLabel] | None = None,
    strict: bool = False,
    format: str | None = None,
    layout: str = "triple",
) -> Verdict:
    """Judge `moves` by the rules of the game. A wrong answer is a verdict, never an exception.

    Parameters
    ----------
    moves : iterable, array, table, str, bytes, Path or file
        Each move is (disk, source, target) or (source, target). A str is always the text itself,
        as a person, a program or a language model wrote it.
    n, start, goal, rule
        As for `solve`.
    pegs : str, sequence or int, optional
        As for `solve`. Without it, the labels are recognised among A/B/C, 0/1/2 and 1/2/3.
    disks : sequence, optional
        The names of the disks, smallest first. By default, 1 to n.
    strict : bool
        Whether a text must be one whole list, and hold no other move.
    format : str, optional
        The exact form of a text's lines, as for `Solution.write`. Nothing is then guessed.
    layout : {"triple", "pair", "action"}
        With "action", `moves` holds action ids.

    Returns
    -------
    Verdict
        It is true if the moves solve the puzzle.

    Raises
    ------
    TypeError, ValueError
        If the puzzle is bad, or `moves` is of no type that could hold moves.
    OSError
        If a file cannot be opened or read.
    ImportError
        If a Parquet file or a table needs pyarrow, and that is not installed.

    Examples
    --------
    >>> check("A -> B, A -> C, B -> C", 2).status
    'optimal'
    >>> check([("A", "C"), ("A", "C")], 2).message
    'Move 2 is illegal: it puts disk 2 on the smaller disk 1 on peg C.'
    """
    raise NotImplementedError


def attempts(
    text: Text,
    n: SupportsIndex,
    *,
    pegs: Pegs | None = None,
    start: Place = None,
    goal: Place = None,
    rule: AnyRule = "classic",
    disks: Collection[AnyLabel] | None = None,
    strict: bool = False,
    format: str | None = None,
) -> list[Attempt]:
    """Return every list of moves in `text`, in order, each with its verdict.

    Parameters
    ----------
    text : str, bytes, Path or file
        Such as a model's whole response, with its thinking.
    n, pegs, start, goal, rule, disks, strict, format
        As for `check`.

    Returns
    -------
    list of Attempt

    Raises
    ------
    TypeError, ValueError
        If the puzzle is bad, if `text` is no text, or if its file is damaged.
    OSError
        If a file cannot be opened or read.

    Examples
    --------
    >>> trace = "<think>[[1,0,2], [2,0,2]]</think> moves = [[1,0,1], [2,0,2], [1,1,2]]"
    >>> [attempt.verdict.status for attempt in attempts(trace, 2)]
    ['illegal', 'optimal']
    """
    raise NotImplementedError
