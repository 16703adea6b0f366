"""The drawing of random puzzles.

A seed gives the same for as long as NumPy's generator does, so the draws must stay in their order.
"""

from __future__ import annotations

from itertools import permutations, product
from typing import Any, NamedTuple

from ._engine import Array, Engine, Surveyor
from ._model.arguments import integer
from ._model.lazy import np
from ._model.pegs import peg_codes, peg_labels
from ._model.puzzle import CLASSIC_STATES, TABLE_STATES, most_disks
from ._model.rules import Allowed, checked_rule, reversed_rule
from ._model.states import disk_count
from ._model.wording import counted, show
from ._solution.buffers import array_type
from ._system.machine import require_memory

_BYTES_TO_MEASURE = 64  # for each puzzle: its place among the others, and its length
_EVERY_GOAL = 4**5  # states up to which the farthest pair is sought among all pairs
_EVERY_START = 4**10  # and among all pairs with a tower at one end


def sample(
    engine: Engine,
    *,
    count: object,
    n: object,
    pegs: object,
    rule: object,
    distance: object,
    seed: Any,
) -> tuple[Array, Array]:
    rows, disks, labels = integer(count, "count"), disk_count(n), peg_labels(pegs)
    moves = None if distance is None else integer(distance, "distance")
    if rows < 0:
        raise ValueError(f"count must be 0 or more, got {show(rows)}")
    if moves is not None and moves < 0:
        raise ValueError(f"distance must be 0 or more, got {show(moves)}")
    codes = np.array(peg_codes(labels), array_type(None, max(peg_codes(labels))))
    _, allowed = checked_rule(rule, labels)
    peak = (2 + 2 * codes.itemsize) * disks if moves is None else _BYTES_TO_MEASURE + 12 * disks
    require_memory(rows, "puzzle", peak, "ask for fewer at a time")

    rng = np.random.default_rng(seed)
    starts, goals = rng.integers(0, len(labels), (2, rows, disks), np.uint8)
    if moves is not None:
        height = _disks_that_may_differ(disks, len(labels), allowed)
        surveyor = engine.surveyor(height, len(labels), allowed)
        far_pairs = _far_pairs(surveyor, moves, is_whole=height == disks)
        far = np.array(far_pairs, np.uint8).reshape(len(far_pairs), 2, height)
        far = far[rng.integers(0, len(far), rows)]
        keeps_goal = rng.random(rows) < 0.5
        starts[:, height:] = goals[:, height:]
        ends = starts[:, :height], goals[:, :height]
        _set_apart(surveyor, *ends, far, moves)
        _cut_to_length(surveyor, *ends, keeps_goal, moves)
    return codes[starts], codes[goals]


def _disks_that_may_differ(n: int, pegs: int, allowed: Allowed) -> int:
    """How many disks may differ between start and goal. A search may limit that."""
    if pegs == 3 or len(allowed) < pegs * (pegs - 1):
        return n
    return min(n, most_disks(pegs, CLASSIC_STATES if pegs == 4 else TABLE_STATES))


def _set_apart(surveyor: Surveyor, starts: Array, goals: Array, far: Array, moves: int) -> None:
    """Each start begins as its goal, and changes a disk at a time until it is far enough.

    First the disks go to their random pegs, from the smallest on. If that is not enough, the disks
    of both states take their places in a pair that is known to be `far`, from the largest on.
    """

    def still_close(rows: Array) -> Array:
        if not len(rows):
            return rows
        return rows[surveyor.lengths(starts[rows], goals[rows], moves) < moves]

    random = starts.copy()
    starts[:] = goals
    close = np.arange(len(starts) if moves else 0)
    for disk in range(surveyor.n):
        starts[close, disk] = random[close, disk]
        close = still_close(close)
    for disk in reversed(range(surveyor.n)):
        starts[close, disk], goals[close, disk] = far[close, 0, disk], far[close, 1, disk]
        close = still_close(close)


def _cut_to_length(
    surveyor: Surveyor, starts: Array, goals: Array, keeps_goal: Array, moves: int
) -> None:
    """Shorten each path to `moves` moves. It keeps its goal, or else its start."""
    rows = keeps_goal
    starts[rows] = surveyor.states_after(starts[rows], goals[rows], moves, from_the_end=True)
    rows = ~keeps_goal
    goals[rows] = surveyor.states_after(starts[rows], goals[rows], moves, from_the_end=False)


class _Pair(NamedTuple):
    start: Array
    goal: Array
    moves: int


def _far_pairs(surveyor: Surveyor, moves: int, is_whole: bool) -> list[tuple[Array, Array]]:
    """Pairs of states at least `moves` apart. They are towers, if any two are so far apart."""
    pegs, states = surveyor.pegs, surveyor.pegs**surveyor.n
    towers = np.repeat(np.arange(pegs, dtype=np.uint8)[:, None], surveyor.n, axis=1)
    sources, targets = np.array(list(permutations(range(pegs), 2))).T
    starts, goals = towers[sources], towers[targets]
    pairs = list(map(_Pair, starts, goals, surveyor.lengths(starts, goals, moves).tolist()))
    if all(pair.moves < moves for pair in pairs) and pegs > 3 and states <= _EVERY_START:
        pairs += _farthest_pairs(surveyor, None if states <= _EVERY_GOAL else towers)

    farthest = max(pair.moves for pair in pairs)
    if farthest < moves:
        are = "are" if pegs == 3 or states <= _EVERY_GOAL else "are known to be"
        states_of = "states" if is_whole else f"states of {surveyor.n} disks, a search's limit,"
        raise ValueError(
            f"distance is too large: no two {states_of} {are} more than "
            f"{counted(farthest, 'move')} apart, got {show(moves)}"
        )
    return [(pair.start, pair.goal) for pair in pairs if pair.moves >= moves]


def _farthest_pairs(surveyor: Surveyor, ends: Array | None) -> list[_Pair]:
    """Each of `ends`, paired with the state that is farthest from it in each direction.

    If `ends` is None, every state is one.
    """
    states = np.array(list(product(range(surveyor.pegs), repeat=surveyor.n)), np.uint8)
    pairs = []
    for end in states if ends is None else ends:
        to_it = surveyor.distances(states, end, surveyor.allowed)
        pairs.append(_Pair(states[to_it.argmax()], end, int(to_it.max())))
        from_it = surveyor.distances(states, end, reversed_rule(surveyor.allowed))
        pairs.append(_Pair(end, states[from_it.argmax()], int(from_it.max())))
    return pairs
