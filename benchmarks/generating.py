"""Moves into arrays and lists."""

import ctypes
import importlib
import random
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from hanoi_fast import distances, hanoi, solve

from . import baselines
from .harness import Row, at_most, faster, in_new_process, outcome, race, seconds


def _fill(
    job: str,
    goal: float,
    n: int,
    dtype: str,
    layout: str = "triple",
    threads: int = 1,
    **puzzle: Any,
) -> Row:
    out = solve(n, **puzzle).to_numpy(dtype, layout=layout)  # so its pages are touched
    times = race(
        lambda: solve(n, **puzzle).fill(out, layout=layout, threads=threads),
        baselines.memset(out, threads),
    )
    return at_most(job, "`memset`" + " on two threads" * (threads > 1), times, goal)


def fill() -> Iterator[Row]:
    """Filling arrays"""
    yield _fill("`fill`, n = 30, actions", 1.1, 30, "u1", "action")
    yield _fill("`fill`, n = 26, int64", 1.1, 26, "i8")
    yield _fill("`fill`, n = 30, two threads", 1.2, 30, "u1", threads=2)
    times = race(
        lambda: solve(29).to_numpy(threads=1), lambda: baselines.empty_and_fill((2**29 - 1, 3))
    )
    yield at_most("`to_numpy(threads=1)`, n = 29", "`np.empty`, `.fill(1)`", times, 1.15)


def sizes() -> Iterator[Row]:
    """`solve(n).fill(out, threads=1)`, uint8 triples"""
    for n in (*range(16, 27), 30):
        out = solve(n).to_numpy()
        times = race(
            lambda n=n, out=out: solve(n).fill(out, threads=1),
            baselines.memset(out),
            rounds=7 if n > 26 else 30,
            calls=max(3, 2 ** (24 - n)) if n < 27 else 1,
        )
        goal = None if n < 18 else 1.15  # below that, the call itself counts for much
        yield at_most(f"n = {n}", "`memset`", times, goal)


def objects() -> Iterator[Row]:
    """Lists, iteration and indexing"""
    times = race(lambda: hanoi(22), lambda: baselines.textbook_list(22), rounds=5)
    yield faster("`hanoi(22)`, making the list", "textbook recursion", times, 25)
    for job, make in {
        "`hanoi(22)`": lambda: hanoi(22),
        "`solve(22).to_list(tuple)`": lambda: solve(22).to_list(tuple),
    }.items():
        times = race(
            lambda make=make: baselines.unpack(make()),
            lambda: baselines.unpack(baselines.textbook_list(22)),
            rounds=3,
        )
        yield faster(f"{job}, and a loop that unpacks it", "the same on that list", times, None)
    times = race(lambda: hanoi(3), lambda: baselines.textbook_list(3), calls=100_000)
    yield at_most("`hanoi(3)`", "textbook recursion", times, 1)
    times = race(
        lambda: baselines.exhaust(solve(21)), lambda: baselines.exhaust(baselines.generator(21))
    )
    yield faster("a `for` loop over `solve(21)`", "recursive generator", times, 75)
    rng, s = random.Random(0), solve(64)
    indexes = [rng.randrange(s.size) for _ in range(50_000)]
    formula = baselines.bit_formula
    times = race(
        lambda: [s[k] for k in indexes],
        lambda: [solve(64)[k] for k in indexes],
        lambda: [formula(64, k) for k in indexes],
    )
    kept, anew, base = (time / len(indexes) for time in times)
    yield at_most("`s[k]` of `solve(64)`, random k", "bit formula in Python", [kept, base], 5)
    yield at_most("`solve(64)[k]`, with the call", "bit formula in Python", [anew, base], 5)


def others() -> Iterator[Row]:
    """What a user would otherwise pick"""
    expected = solve(27).to_numpy()
    out, recursion = expected.copy(), baselines.compiled("recursion.c").hanoi
    rivals = {
        "NumPy bit formula": lambda: baselines.numpy_formula(out),
        "C recursion, `-O3`": lambda: recursion(ctypes.c_void_p(out.ctypes.data), 27, 0, 1, 2),
    }
    for name, rival in rivals.items():
        times = race(lambda: solve(27).fill(out, threads=1), rival, rounds=3)
        assert np.array_equal(out, expected)
        yield faster("`fill`, n = 27, one thread", name, times, None)
    with suppress(ImportError):
        viz = importlib.import_module("hanoi")
        times = race(lambda: hanoi(21), lambda: list(viz.hanoi(21)), rounds=3)
        yield faster("`hanoi(21)`", "hanoi-viz", times, None)
    with suppress(ImportError):
        k_peg = importlib.import_module("k_peg_hanoi")
        times = race(
            lambda: list(solve(120, pegs=4)), lambda: list(k_peg.hanoi(120, [0, 1, 2, 3])), rounds=3
        )
        yield faster("a list, 4 pegs, n = 120", "k-peg-hanoi", times, None)


def puzzles() -> Iterator[Row]:
    """Other puzzles"""
    yield _fill("`fill`, cyclic, n = 19", 1.25, 19, "u1", rule="cyclic")
    yield _fill("`fill`, adjacent, n = 18", 1.25, 18, "u1", rule="adjacent")
    yield _fill("`fill`, 4 pegs, n = 280, uint16", 1.25, 280, "u2", pegs=4)
    size = solve(280, pegs=4).size
    setup = (
        f"import ctypes, numpy; from hanoi_fast import solve; out = numpy.ones({3 * size}, 'u2')"
    )
    jobs = (
        "solve(280, pegs=4).fill(out, threads=1)",
        "ctypes.memset(out.ctypes.data, 1, out.nbytes)",
    )
    rounds = [[in_new_process(setup, job)[0] for job in jobs] for _ in range(5)]
    times = [min(side) for side in zip(*rounds, strict=True)]
    yield at_most("the same, as a process's first call", "`memset`", times, None)
    kinds = [f"pegs={count}" for count in range(3, 27)] + ["rule='cyclic'", "rule='adjacent'"]
    kinds.append("start=[range(4096 - peg, 0, -3) for peg in range(3)]")
    job = "s = solve(4096, {}); k = s.size * 3 // 7; s[k]; s.state(k)"
    runs = [in_new_process("from hanoi_fast import solve", job.format(kind)) for kind in kinds]
    took, peak = max(run[0] for run in runs), max(run[2] for run in runs)
    goal = outcome("< 2 s, 500 MB", took < 2 and peak < 500)
    name = "4096 disks: make, one move, one state; the worst of every rule and peg count"
    yield name, f"{seconds(took)}, {peak:.0f} MB", "", "", "", goal


def states() -> Iterator[Row]:
    """States in bulk"""
    for dtype in "uint8", "int64":
        rows = np.random.default_rng(0).integers(0, 3, (2_000_000, 20), dtype)
        assert np.array_equal(distances(rows), baselines.numpy_distances(rows))
        times = race(lambda r=rows: distances(r), lambda r=rows: baselines.numpy_distances(r))
        yield faster(f"`distances`, 2,000,000 × 20, {dtype}", "NumPy by columns", times, 5)
    times = race(lambda: solve(24).states(), lambda: baselines.empty_and_fill((2**24, 24)))
    yield at_most("`solve(24).states()`", "`np.empty`, `.fill(1)`", times, 2)
