"""Searches on the compiled core: from one state, and from both ends of a path."""

from typing import NamedTuple

from ... import _core
from ..._model.rules import Allowed, reversed_rule
from ..._system import progress
from ..._system.machine import Allowance
from .tasks import allowed_flags

_BLOCK_DISKS = 5  # that make one block of states, on four pegs


class Meeting(NamedTuple):
    moves: int  # of a shortest path
    middle: bytes  # the positions after half of them, rounded down


def search_from(
    positions: bytes, pegs: int, allowed: Allowed, allowance: Allowance
) -> _core.QueueSearch | _core.BlockSearch:
    n, flags, root = len(positions), allowed_flags(allowed, pegs), 0
    for peg in reversed(positions):
        root = root * pegs + peg
    if pegs == 4 and n >= _BLOCK_DISKS:
        return _core.BlockSearch(n, pegs, flags, root, allowance.grant)
    return _core.QueueSearch(n, pegs, flags, root)


def meeting(
    start: bytes, goal: bytes, pegs: int, allowed: Allowed, most: int | None = None
) -> Meeting | None:
    """Two searches take turns, until they meet or have made the `most` moves between them."""
    allowance, watcher = Allowance(), progress.watcher.get()
    search = search_from(goal, pegs, reversed_rule(allowed), allowance)
    other = search_from(start, pegs, allowed, allowance)
    moves = 0
    try:
        while moves != most:
            search.advance()
            moves += 1
            if (state := search.meet(other)) is not None:
                return Meeting(moves, _positions(state, pegs, len(start)))
            if watcher:
                watcher.search(moves, allowance.taken)
            search, other = other, search
    finally:
        del search, other  # or the traceback of a MemoryError would keep their gigabytes
    return None


def _positions(state: int, pegs: int, n: int) -> bytes:
    positions = bytearray(n)
    for disk in range(n):
        state, positions[disk] = divmod(state, pegs)
    return bytes(positions)
