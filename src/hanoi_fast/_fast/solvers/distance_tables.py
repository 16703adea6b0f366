"""The distance from every state to one goal, on four pegs or more."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count

from ... import _core
from ..._model.limits import CHECKED_STATES, most_disks
from ..._model.puzzle import Puzzle
from ..._model.rules import Allowed, reversed_rule
from ..._system.machine import Allowance, memory_limit, require_memory
from .breadth_first import search_from
from .tasks import allowed_flags

CACHE_BYTES = 600 << 20  # two of the largest classic tables
_CACHE_TABLES = 256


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
    """Threads share the cache without a lock. A table stays in it while it is looked up."""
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
    """The least recently used tables go first. The caller keeps three quarters of the memory."""
    most = min(CACHE_BYTES, memory_limit() // 4)
    newest_first = sorted(_kept.copy().items(), key=lambda item: -item[1].last_use)
    for age, (key, kept) in enumerate(newest_first, 1):
        size += kept.table.nbytes
        if age >= _CACHE_TABLES or size > most:
            _kept.pop(key, None)


def _tabulate(goal: bytes, pegs: int, allowed: Allowed) -> _core.DistanceTable:
    """In as few bytes a state as will do. Under the classic rule, that is one."""
    width = 1 if len(allowed) == pegs * (pegs - 1) else 2
    while True:
        require_memory(pegs ** len(goal), "state", width + 1, "take fewer disks")
        search = search_from(goal, pegs, reversed_rule(allowed), Allowance())
        with suppress(OverflowError):
            return _core.DistanceTable(pegs, allowed_flags(allowed, pegs), len(goal), search, width)
        width += 1
