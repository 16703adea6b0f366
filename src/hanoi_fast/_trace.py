"""The recursion, telling what it does. It has no kernel, so it needs no engine."""

from collections.abc import Iterator
from typing import NamedTuple, SupportsIndex, TypeAlias

from ._model.pegs import AnyLabel, Label
from ._model.puzzle import Move, textbook_puzzle

_Call: TypeAlias = Iterator["Event | _Call"]


class Event(NamedTuple):
    """The call ``hanoi(n, source, spare, target)`` begins, moves disk n, or returns.

    Attributes
    ----------
    kind : {"call", "move", "return"}
    depth : int
        That of the call: 0 for the first.
    n, source, spare, target
        The arguments of the call.
    move : Move or None
        Only where `kind` is "move".

    Examples
    --------
    >>> next(trace(2))
    Event(kind='call', depth=0, n=2, source='A', spare='B', target='C', move=None)
    """

    kind: str
    depth: int
    n: int
    source: Label
    spare: Label
    target: Label
    move: Move | None = None


Event.__module__ = "hanoi_fast"  # pickles name the public path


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
    """Yield the events of one call, with a generator in the place of each call that it makes."""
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
