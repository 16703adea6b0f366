"""What a data set needs: many small puzzles, scattered starts, samples and slices."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from hanoi_fast import best_actions, distances, random_puzzles, solve

from . import baselines
from .harness import Row, at_most, race, seconds


def data_sets() -> Iterator[Row]:
    """Data sets"""
    yield _many_puzzles(8, 1)
    yield _many_puzzles(12, 1 / 8)
    yield from _goals()
    yield from _samples()
    yield from _steps()
    for n, pegs in (12, 3), (8, 4):
        (took,) = race(
            lambda n=n, pegs=pegs: random_puzzles(1000, n, pegs=pegs, distance=20, seed=0), rounds=3
        )
        job = f"`random_puzzles`, 1,000 at distance 20, n = {n}, {pegs} pegs"
        yield job, seconds(took), "", "", "", ""


def _many_puzzles(n: int, goal: float) -> Row:
    starts, _ = random_puzzles(500, n, seed=0)

    def ours() -> list[object]:
        return [solve(n, start=row).to_list() for row in starts]

    def theirs() -> list[object]:
        return [baselines.from_any_state(row.tolist()) for row in starts]

    assert ours() == theirs()
    job = f"`solve({n}, start=row).to_list()`, 500 starts"
    return at_most(job, "recursion from any state", race(ours, theirs), goal)


def _goals() -> Iterator[Row]:
    starts, goals = random_puzzles(1_000_000, 12, seed=0)
    for function in distances, best_actions:
        times = race(lambda f=function: f(starts, goal=goals), lambda f=function: f(starts))
        job = f"`{function.__name__}`, a million × 12, a goal for each row"
        yield at_most(job, "the same to a tower", times, 5)


def _samples() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    indexes = rng.integers(0, 2**40 - 1, 10**6)
    for name, s in {
        "4 pegs, n = 280": solve(280, pegs=4),
        "cyclic, n = 28": solve(28, rule="cyclic"),
        "a scattered start, n = 40": solve(40, start=rng.integers(0, 2, 40)),
    }.items():
        chosen = indexes % s.size
        times = race(lambda s=s, k=chosen: s.take(k), lambda: baselines.numpy_take(indexes))
        yield at_most(
            f"`take` of a million, {name}", "NumPy formula for a classic tower", times, 1.5
        )

    s, chosen = solve(30), indexes % 2**30
    assert np.array_equal(s.states(chosen), baselines.numpy_states(chosen, 30))
    times = race(lambda: s.states(chosen), lambda: baselines.numpy_states(chosen, 30))
    yield at_most("`states` at a million indexes, n = 30", "NumPy formula", times, 1 / 4)


def _steps() -> Iterator[Row]:
    s = solve(16, rule="cyclic")
    for step in -1, 2:
        times = race(lambda k=step: s[::k].to_numpy(), lambda k=step: s.to_numpy()[::k].copy())
        job = f"`s[::{step}].to_numpy()`, cyclic, n = 16"
        yield at_most(job, "the whole array, then a copy of that slice", times, 2)
    s = solve(20)
    times = race(lambda: list(s[::2]), lambda: list(islice(s, 0, None, 2)))
    yield at_most("`list(s[::2])`, n = 20", "`islice`", times, 2)
