"""Tables, gzip, samples and lists, where what repeats is shared."""

import gzip
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from hanoi_fast import solve

from . import baselines
from .harness import Row, at_most, faster, in_new_process, outcome, race


def sharing() -> Iterator[Row]:
    """Tables, gzip and samples"""
    yield from _tables()
    yield from _gzip()
    yield from _samples()


def _tables() -> Iterator[Row]:
    out = np.ones(3 * 2**30, np.uint8)
    times = race(lambda: solve(30).to_arrow(), baselines.memset(out))
    yield at_most("`solve(30).to_arrow()`", "`memset` of 3.2 GB", times, 0.2)
    setup = "from hanoi_fast import solve; solve(1).to_arrow()"
    _, before, after = in_new_process(setup, "solve(30).to_arrow()")
    used = after - before
    yield (
        "its memory, beyond pyarrow's",
        f"{used:.1f} MB",
        "",
        "",
        "",
        outcome("< 64 MB", used < 64),
    )
    s = solve(20)
    times = race(lambda: s.to_arrow().to_pandas(), lambda: pd.DataFrame(s), rounds=3)
    yield faster("`to_arrow().to_pandas()`, n = 20", "`pd.DataFrame(s)`", times, None)


def _gzip() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        plain, ours, theirs = (Path(folder, name) for name in ("m.csv", "m.csv.gz", "theirs.gz"))
        solve(26).write(plain)
        text = plain.read_bytes()

        def with_gzip_open() -> None:
            with gzip.open(theirs, "wb", compresslevel=6) as file:
                file.write(text)

        times = race(lambda: solve(26).write(ours), with_gzip_open, rounds=3)
        assert gzip.decompress(ours.read_bytes()) == text
        yield faster("n = 26 to `.csv.gz`", "`gzip.open`, level 6, of ready bytes", times, 50)
        a, b = (path.stat().st_size / 1e6 for path in (ours, theirs))
        result, goal = f"{a / b:.2f} × the size", outcome("≤ 1.5 ×", a <= 1.5 * b)
        yield "its size", f"{a:.2f} MB", "the same", f"{b:.2f} MB", result, goal


def _samples() -> Iterator[Row]:
    s = solve(40)
    indexes = np.random.default_rng(0).integers(0, s.size, 10**6)
    assert np.array_equal(s.take(indexes), baselines.numpy_take(indexes))
    times = race(lambda: s.take(indexes), lambda: baselines.numpy_take(indexes))
    yield faster("`take` of a million, n = 40", "NumPy bit formula", times, 3)
    ready = solve(24).to_numpy()
    times = race(
        lambda: baselines.exhaust(solve(24).batches(4096)),
        lambda: baselines.exhaust(ready[k : k + 4096].copy() for k in range(0, len(ready), 4096)),
    )
    yield at_most("`batches(4096)`, n = 24", "copying slices of a ready array", times, 3)
    each, shared, textbook = race(
        lambda: solve(21).to_list(lambda m: m[1:]),
        lambda: solve(21).to_list(lambda m: m[1:], shared=True),
        lambda: baselines.textbook_pairs(21),
    )
    job = "`to_list` of pairs, n = 21"
    yield faster(job, "textbook recursion", [each, textbook], 1)
    yield faster(f"{job}, `shared=True`", "textbook recursion", [shared, textbook], 50)
    times = race(lambda: solve(21).to_list(lambda m: m.source), lambda: baselines.textbook_list(21))
    yield faster("`to_list` of sources, n = 21", "textbook recursion of triples", times, 3)
