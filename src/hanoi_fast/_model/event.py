"""One step of the recursion."""

from typing import NamedTuple

from .pegs import Label
from .puzzle import Move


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
