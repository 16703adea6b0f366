"""Searches on the compiled core: between two states, and from a goal to every state."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple

from .. import _core
from .._model.puzzle import CHECKED_STATES, Puzzle, most_disks
from .._model.rules import Allowed, reversed_rule
from .._system import progress
from .._system.machine import Allowance, memory_limit, require_memory

_BLOCK_DISKS = 5  # that make one block of states, on four pegs
CACHE_BYTES = 600 << 20  # two of the largest classic tables
_CACHE_TABLES = 256


class Meeting(NamedTuple):
    moves: int  # of a shortest path
    middle: bytes  # the positions after half of them, rounded down


@lru_cache(64)
def allowed_flags(allowed: Allowed, pegs: int) -> bytes:
    """A rule as the kernels take it."""
    return bytes((a, b) in allowed for a in range(pegs) for b in range(pegs))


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
    """Search from both ends in turn. None if they have not met after `most` moves in all."""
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


class _Kept:
    def __init__(self, table: _core.DistanceTable) -> None:
        self.table, self.last_use = table, next(_clock)


_clock = count()
_kept: dict[tuple[int, Allowed, bytes], _Kept] = {}


def small_table(puzzle: Puzzle) -> Callable[[bytes], int] | None:
    """The distance to the puzzle's goal, if its table is quick to make."""
    pegs = len(puzzle.pegs)
    if puzzle.n > most_disks(pegs, CHECKED_STATES):
        return None
    return partial(table_to(puzzle.goal, pegs, puzzle.allowed).distance, puzzle.goal)


def table_to(goal: bytes, pegs: int, allowed: Allowed) -> _core.DistanceTable:
    """The table of distances to a goal, from a cache that threads share without a lock."""
    key = pegs, allowed, goal
    if kept := _kept.get(key):
        kept.last_use = next(_clock)
        return kept.table
    try:
        table = _tabulate(goal, pegs, allowed)
    except MemoryError:
        if not _kept:
            raise
        _kept.clear()
        return table_to(goal, pegs, allowed)
    _make_room(table.nbytes)
    _kept[key] = _Kept(table)
    return table


def _make_room(size: int) -> None:
    """Drop the least recently used tables, so that the cache takes at most 1/4 of the memory."""
    most = min(CACHE_BYTES, memory_limit() // 4)
    newest_first = sorted(_kept.copy().items(), key=lambda item: -item[1].last_use)
    for age, (key, kept) in enumerate(newest_first, 1):
        size += kept.table.nbytes
        if age >= _CACHE_TABLES or size > most:
            _kept.pop(key, None)


def _tabulate(goal: bytes, pegs: int, allowed: Allowed) -> _core.DistanceTable:
    """Make a table, in as few bytes a state as will do. Under the classic rule, that is one."""
    width = 1 if len(allowed) == pegs * (pegs - 1) else 2
    while True:
        require_memory(pegs ** len(goal), "state", width + 1, "take fewer disks")
        search = search_from(goal, pegs, reversed_rule(allowed), Allowance())
        with suppress(OverflowError):
            return _core.DistanceTable(pegs, allowed_flags(allowed, pegs), len(goal), search, width)
        width += 1
