"""The recursion, telling what it does. It has no kernel, so both sides offer this one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import SupportsIndex, TypeAlias

from ._model.event import Event
from ._model.pegs import AnyLabel, Label
from ._model.puzzle import Move, textbook_puzzle

_Call: TypeAlias = Iterator["Event | _Call"]


def trace(
    n: SupportsIndex, source: AnyLabel = "A", spare: AnyLabel = "B", target: AnyLabel = "C"
) -> Iterator[Event]:
    """Return the calls, moves and returns of the textbook recursion, lazily and in order.

    Parameters
    ----------
    n, source, spare, target
        As for `hanoi`.

    Returns
    -------
    iterator of Event
        Calls with n = 0 count.

    Raises
    ------
    TypeError, ValueError
        As for `hanoi`.

    Examples
    --------
    >>> [(event.kind, event.n) for event in trace(1)][:4]
    [('call', 1), ('call', 0), ('return', 0), ('move', 1)]
    """
    puzzle = textbook_puzzle(n, source, spare, target)
    return _flattened(_call(0, puzzle.n, *puzzle.pegs))


def _call(depth: int, n: int, source: Label, spare: Label, target: Label) -> _Call:
    """Its own events, and in their places the calls that it makes."""
    yield Event("call", depth, n, source, spare, target)
    if n > 0:
        yield _call(depth + 1, n - 1, source, target, spare)
        yield Event("move", depth, n, source, spare, target, Move(n, source, target))
        yield _call(depth + 1, n - 1, spare, source, target)
    yield Event("return", depth, n, source, spare, target)


def _flattened(first: _Call) -> Iterator[Event]:
    """What `yield from` would do, were it not bound by Python's recursion limit."""
    running = [first]
    while running:
        item = next(running[-1], None)
        if item is None:
            running.pop()
        elif isinstance(item, Event):
            yield item
        else:
            running.append(item)
