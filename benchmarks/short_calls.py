"""Calls so short that their fixed cost counts: slices, and small solutions."""

import io
import random
from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np

from hanoi_fast import Solution, check, hanoi, solve, step

from . import baselines
from .harness import Job, Row, at_most, in_new_process, outcome, race, seconds

SLICES = 500  # in one timing
PUZZLES: dict[str, dict[str, Any]] = {
    "n = 32": {"n": 32},
    "n = 100": {"n": 100},
    "cyclic, n = 22": {"n": 22, "rule": "cyclic"},
    "4 pegs, n = 280": {"n": 280, "pegs": 4},
}


def _filler(s: Solution, out: Any, in_order: bool) -> Job:
    """Each call fills another slice, until the solution is used up."""
    moves, count, rng = len(out), 7 * SLICES, random.Random(0)
    if in_order:
        starts = cycle(range(s.size // 7, s.size - moves, moves)[:count])
    else:
        starts = cycle([rng.randrange(s.size - moves) for _ in range(count)])

    def fill() -> None:
        a = next(starts)
        s[a : a + moves].fill(out)

    return fill


def slices() -> Iterator[Row]:
    """Slice after slice into one buffer"""
    for moves, goal in (65_536, 2), (250_000, 1.4):
        for name, puzzle in PUZZLES.items():
            s = solve(**puzzle)
            out = s[:moves].to_numpy()
            for order in "in order", "at random":
                fill = _filler(s, out, order == "in order")
                times = race(fill, baselines.memset(out), calls=SLICES)
                yield at_most(f"{moves:,} moves, {name}, {order}", "`memset`", times, goal)
    out = np.empty((4096, 3), np.int8)
    times = race(_filler(solve(32), out, False), lambda: solve(12).fill(out), calls=SLICES)
    yield at_most("4,096 moves, n = 32, at random", "`solve(12).fill(out)`", times, 2)


def small() -> Iterator[Row]:
    """Small calls"""
    times = race(lambda: solve(5).to_list(tuple), lambda: baselines.textbook_list(5), calls=20_000)
    yield at_most("`solve(5).to_list(tuple)`", "textbook recursion", times, 1)
    times = race(
        lambda: list(solve(5, pegs=(1, 2, 3))), lambda: baselines.textbook_list(5), calls=20_000
    )
    yield at_most("`list(solve(5, pegs=(1, 2, 3)))`", "textbook recursion", times, 1)
    times = race(
        lambda: solve(8).write(io.StringIO()),
        lambda: baselines.write_moves(8, "A", "B", "C", io.StringIO()),
        calls=500,
    )
    yield at_most("`solve(8).write(file)`", "the recursion and f-strings", times, 1)

    times = race(
        lambda: solve(5).write(io.StringIO()),
        lambda: baselines.write_moves(5, "A", "B", "C", io.StringIO()),
        calls=5000,
    )
    yield at_most("`solve(5).write(file)`", "the recursion and f-strings", times, 1.5)
    moves = baselines.textbook_list(5)
    times = race(lambda: check(moves, 5), lambda: baselines.simulate(moves, 5, "ABC"), calls=5000)
    yield at_most("`check` of the 31 tuples of n = 5", "list simulation", times, 2)
    board = np.zeros((1, 8), np.int8)
    [took] = race(lambda: step(board, [1], pegs=3), calls=5000)
    yield "`step` of one board", seconds(took), "", "", "", outcome("≤ 7.3 µs", took <= 7.3e-6)

    setup = "from hanoi_fast import solve"
    first = min(in_new_process(setup, "solve(5).to_list(tuple)")[0] for _ in range(7))
    [again] = race(lambda: baselines.textbook_list(5), calls=20_000)
    job = "`solve(5).to_list(tuple)`, as a process's first call"
    yield at_most(job, "textbook recursion", [first, again], None)

    rng = random.Random(0)
    ks = [rng.randrange(2**32) for _ in range(5000)]
    assert solve(32).state(ks[0]) == baselines.state_formula(32, ks[0])
    times = race(
        lambda: [solve(32).state(k) for k in ks],
        lambda: [baselines.state_formula(32, k) for k in ks],
    )
    yield at_most("`solve(32).state(k)`", "formula in Python", [t / len(ks) for t in times], 2)

    by_hand = {
        "{step:>8}": lambda: [f"{i:>8} {a} {b}\n" for i, (_, a, b) in enumerate(hanoi(18), 1)],
        "{step:08}": lambda: [f"{i:08} {a} {b}\n" for i, (_, a, b) in enumerate(hanoi(18), 1)],
    }
    for field, lines in by_hand.items():
        times = race(
            lambda field=field: solve(18).write(io.StringIO(), field + " {source} {target}"),
            lambda lines=lines: io.StringIO().write("".join(lines())),
        )
        yield at_most(f"a template with `{field}`, n = 18", "f-strings over `hanoi`", times, 0.25)

    far_apart = solve(65)[:: 2**53]
    times = race(far_apart.to_numpy, lambda: list(far_apart), calls=5)
    yield at_most("`solve(65)[:: 2**53].to_numpy()`", "`list` of that slice", times, 1)
