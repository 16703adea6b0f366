"""Shortest paths and tables on four pegs, and steps in bulk."""

import ctypes
import random
from collections.abc import Iterator
from statistics import median

import numpy as np

from hanoi_fast import distances, solve, step

from . import baselines
from .harness import Row, at_most, faster, in_new_process, outcome, race


def search() -> Iterator[Row]:
    """Search on four pegs"""
    queues, rng = baselines.compiled("queues.c"), random.Random(0)
    goals = iter([rng.choices(range(4), k=13) for _ in range(3)])  # new ones, as tables are kept
    rows = np.random.default_rng(0).integers(0, 4, (1000, 13))
    goal, found = [0], [rows[0]]

    def table() -> None:
        goal[:] = next(goals)
        found[:] = distances(rows, pegs=4, goal=goal)

    def queue() -> None:
        out = np.zeros(4**13, np.uint8)
        queues.all_distances(13, _number(goal), ctypes.c_void_p(out.ctypes.data))
        assert list(out[rows @ 4 ** np.arange(13)] - 1) == found

    times = race(table, queue, rounds=3)
    yield faster("all distances, n = 13", "a queue in C", times, 10)

    pairs = []
    for start, end in _random_pairs(rng, 14, 21):
        sizes = []
        pairs.append(
            race(
                lambda a=start, b=end, s=sizes: s.append(solve(14, pegs=4, start=a, goal=b).size),
                lambda a=start, b=end, s=sizes: s.append(
                    queues.pair_distance(14, _number(a), _number(b))
                ),
                rounds=1,
            )
        )
        assert sizes[0] == sizes[1]
    medians = [median(side) for side in zip(*pairs, strict=True)]
    yield faster(
        "a path between random states, n = 14, median of 21", "two queues in C", medians, 15
    )

    for n, count, share in (16, 11, 0.25), (18, 7, 2):
        jobs = [f"solve({n}, pegs=4, start={a}, goal={b})" for a, b in _random_pairs(rng, n, count)]
        runs = [in_new_process("from hanoi_fast import solve", job) for job in jobs]
        took = [median(run[0] for run in runs), times[1]]
        yield at_most(
            f"the same, n = {n}, median of {count}", "the queue for all of n = 13", took, share
        )
    peak = max(run[2] for run in runs)
    yield (
        "the same: the highest peak",
        f"{peak:.0f} MB",
        "",
        "",
        "",
        outcome("< 1.5 GB", peak < 1500),
    )

    boards = np.random.default_rng(0).integers(0, 3, (65_536, 12), np.uint8)
    actions = np.random.default_rng(1).integers(0, 6, len(boards))
    assert all(map(np.array_equal, step(boards, actions), baselines.numpy_step(boards, actions)))
    times = race(
        lambda: step(boards, actions), lambda: baselines.numpy_step(boards, actions), rounds=30
    )
    yield faster("`step`, 65,536 boards of 12 disks, 3 pegs", "the same in NumPy", times, 5)


def _random_pairs(rng: random.Random, n: int, count: int) -> list[tuple[list[int], list[int]]]:
    return [(rng.choices(range(4), k=n), rng.choices(range(4), k=n)) for _ in range(count)]


def _number(row: list[int]) -> int:
    return sum(peg << 2 * disk for disk, peg in enumerate(row))
