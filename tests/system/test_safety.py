"""Threads, processes, Ctrl-C and leaks."""

import gc
import multiprocessing
import random
import sys
import sysconfig
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import shared_memory
from unittest.mock import patch

import numpy as np
import pytest
from support import run_python

from hanoi_fast import _core, hanoi, reference, solve
from hanoi_fast._fast import fill


class SlowRope:
    """A rope that copies a kilobyte a turn, so that a test can act in the middle of a fill."""

    def __init__(self, rope, on_turn):
        self.rope, self.size, self.on_turn = rope, rope.size, on_turn

    def copy(self, start, stop, out, at, streaming):
        self.on_turn(start)
        time.sleep(0.001)
        return self.rope.copy(start, min(stop, start + 1000), out, at, streaming)


def slow_fill(solution, out, threads, on_turn):
    make_rope = fill.rope_for
    with patch.object(fill, "rope_for", lambda *args: SlowRope(make_rope(*args), on_turn)):
        solution.fill(out, threads=threads)


@pytest.mark.parametrize("keywords", [{"n": 600}, {"n": 600, "pegs": 5}])
def test_one_solution_in_many_threads(keywords):
    s, plain = solve(**keywords), reference.solve(**keywords)
    rng = random.Random(0)
    starts = [rng.randrange(s.size - 200) for _ in range(8)]
    expected = [(list(plain[k : k + 200]), plain[k : k + 200].to_numpy().tolist()) for k in starts]
    barrier = threading.Barrier(8)

    def read(_):
        barrier.wait()  # all race to build the same nodes
        assert [s[k] for k in starts] == [moves[0] for moves, _ in expected]
        return [(list(s[k : k + 200]), s[k : k + 200].to_numpy().tolist()) for k in starts]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(read, range(8))) == [expected] * 8
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_bytearray_cannot_be_resized_during_fill(threads):
    s, out = solve(18)[:200_000], bytearray(600_000)
    attempts = []

    with ThreadPoolExecutor(1) as other:

        def resize(start):
            if start % 100_000 == 0:
                attempts.append(type(other.submit(out.clear).exception()))

        slow_fill(s, out, threads, resize)
    assert attempts == [BufferError] * 6
    assert out == s.to_numpy().tobytes()
    out.clear()  # and it is free again


@pytest.mark.parametrize("threads", [1, 4])
def test_after_ctrl_c_no_worker_writes(ctrl_c, threads):
    out = bytearray(3 << 22)
    running = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        slow_fill(solve(22), out, threads, lambda start: start == 5000 and ctrl_c())
    left = bytes(out)
    assert threading.active_count() == running
    time.sleep(0.05)
    assert out == left
    assert any(left[:5000])
    assert not any(left[-5000:])
    out.clear()


def test_ctrl_c_while_a_worker_starts_leaves_none_writing(monkeypatch):
    start, started = threading.Thread.start, []

    def interrupted(thread):
        start(thread)
        started.append(thread)
        time.sleep(0.05)
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, "start", interrupted)
    out = bytearray(3 << 20)
    with pytest.raises(KeyboardInterrupt):
        solve(20).fill(out, threads=2)
    started[0].join()
    assert not any(out)


def test_the_kernel_hands_back_control_long_before_it_is_done():
    rope = _core.Rope(b"x")
    for _ in range(26):
        rope = _core.Rope([rope, rope])  # one byte a block: some tenths of a second of work
    assert 0 < rope.copy(0, rope.size, bytearray(rope.size), 0, False) < rope.size


def test_ctrl_c_stops_a_loop_that_runs_in_c(ctrl_c):
    timer = threading.Timer(0.05, ctrl_c)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        all(solve(64))
    timer.join()


def test_a_workers_error_reaches_the_caller():
    def fail(start):
        if threading.current_thread() is not threading.main_thread():
            raise MemoryError

    with pytest.raises(MemoryError):
        slow_fill(solve(20), bytearray(3 << 20), 2, fail)


def test_a_fill_finishes_when_no_thread_can_start():
    with patch.object(threading.Thread, "start", side_effect=RuntimeError) as start:
        moves = solve(20).to_numpy(threads=4)
    assert start.called
    assert np.array_equal(moves, solve(20).to_numpy(threads=1))


def test_many_calls_leak_nothing():
    out, small, s = bytearray(3 << 18), bytearray(2), solve(64)

    def work(rounds):
        for i in rounds:
            first = i * 0x9E3779B97F4A7C15 % 2**63
            s[first : first + (1 << 18)].fill(out, threads=2)
            hanoi(9, f"source {i}", "spare", "target")
            with suppress(ValueError):
                s.fill(small)
            with suppress(ValueError):
                _core.Rope([_core.Rope(b"abc")]).copy(0, 3, small, 0, False)
        gc.collect()
        return tracemalloc.get_traced_memory()[0], [sys.getrefcount(x) for x in (out, small, s)]

    tracemalloc.start()
    try:
        memory, references = work(range(200))
        later_memory, later_references = work(range(200, 400))
    finally:
        tracemalloc.stop()
    assert later_references == references
    assert later_memory - memory < 8000  # 40 bytes a round
    out.clear()
    small.clear()


def test_a_list_gives_back_its_moves():
    move = hanoi(12)[0]
    before = sys.getrefcount(move)
    moves = hanoi(12)
    assert sys.getrefcount(move) - before == moves.count(move)
    del moves
    assert sys.getrefcount(move) == before


def fill_shard(name, shard, offset):
    block = shared_memory.SharedMemory(name)
    with block.buf[offset:] as out:
        shard.fill(out, threads=2)
    block.close()


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
def test_processes_fill_one_block_from_slices(method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"no {method} here")
    s = solve(20)
    expected = s.to_numpy(threads=2).tobytes()  # threads have run before the fork
    block = shared_memory.SharedMemory(create=True, size=len(expected))
    try:
        shards = [(block.name, s[k : k + 400_000], 3 * k) for k in range(0, s.size, 400_000)]
        with multiprocessing.get_context(method).Pool(2) as pool:
            pool.starmap_async(fill_shard, shards).get(timeout=120)
        assert bytes(block.buf[: len(expected)]) == expected
    finally:
        block.close()
        block.unlink()


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="has a GIL")
def test_the_gil_stays_off():
    assert (
        run_python("import sys, hanoi_fast._core; print(sys._is_gil_enabled())").strip() == "False"
    )
