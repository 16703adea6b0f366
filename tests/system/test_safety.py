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

import pytest
from support import linux_only, posix_only, run_python

from hanoi_fast import _core, hanoi, reference, solve


def slow_rope(empty_parts=0):
    """One byte a block: some tenths of a second of work, and a tenth more for each empty part."""
    rope = _core.Rope([_core.Rope(b"")] * empty_parts + [_core.Rope(b"x")])
    for _ in range(27):
        rope = _core.Rope([rope, rope])
    return rope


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
@pytest.mark.timing
def test_a_bytearray_cannot_be_resized_during_a_copy(threads):
    rope = slow_rope()
    out = bytearray(rope.size)
    with ThreadPoolExecutor(1) as other:
        copying = other.submit(rope.copy, 0, rope.size, out, False, threads)
        while not out[0] and not copying.done():
            time.sleep(0.001)
        with pytest.raises(BufferError):
            out.clear()
    assert out.count(b"x") == rope.size
    out.clear()  # and it is free again


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.timing
def test_after_ctrl_c_no_worker_writes(ctrl_c, threads):
    rope = slow_rope(empty_parts=200)  # so that no machine is done before the interrupt
    out = bytearray(rope.size)

    def interrupt():
        while not out[0]:
            time.sleep(0.001)
        ctrl_c()

    interrupter = threading.Thread(target=interrupt)
    interrupter.start()
    with pytest.raises(KeyboardInterrupt):
        rope.copy(0, rope.size, out, False, threads)
    interrupter.join()
    written = out.count(b"x")
    time.sleep(0.05)
    assert 0 < out.count(b"x") == written < rope.size
    out.clear()


@posix_only
@pytest.mark.timing
def test_no_signal_at_any_moment_hangs_a_threaded_fill():
    code = """
import random, signal
from hanoi_fast import solve
s, out, stopped = solve(20), bytearray(3 << 20), 0
signal.signal(signal.SIGALRM, signal.default_int_handler)
s.fill(out)
for delay in random.Random(0).choices(range(1, 400), k=1500):
    try:
        signal.setitimer(signal.ITIMER_REAL, delay / 1e6)
        for _ in range(10_000):
            s.fill(out, threads=4)
    except KeyboardInterrupt:
        stopped += 1
print(stopped)
"""
    assert run_python(code).strip() == "1500"


def test_threads_serve_while_python_shuts_down():
    code = """
import atexit, threading
from hanoi_fast import solve
def last():
    print(solve(20).to_numpy(threads=2)[-1].tolist())
atexit.register(last)
threading.Thread(target=lambda: (threading.main_thread().join(), last())).start()
"""
    assert run_python(code).splitlines() == ["[1, 1, 2]"] * 2


@pytest.mark.timing
def test_ctrl_c_stops_a_loop_that_runs_in_c(ctrl_c):
    timer = threading.Timer(0.05, ctrl_c)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        all(solve(64))
    timer.join()


@linux_only
def test_a_fill_finishes_when_no_thread_can_start():
    code = """
import threading
from hanoi_fast import solve
s, one, many = solve(20), bytearray(3 << 20), bytearray(3 << 20)
s.fill(one, threads=1)
threading.stack_size(1 << 46)  # more than there are addresses for all of them
s.fill(many, threads=8)
print(one == many)
"""
    assert run_python(code).strip() == "True"


@linux_only
@pytest.mark.timing
def test_no_thread_outlives_a_fill():
    code = """
import os, warnings
from hanoi_fast import solve
warnings.simplefilter("always")
s, out = solve(20), bytearray(3 << 20)
with warnings.catch_warnings(record=True) as caught:
    for _ in range(200):
        s.fill(out, threads=4)
        if not os.fork():  # from Python 3.12 on, it warns if it sees another thread
            os._exit(0)
        os.wait()
print(len(caught))
"""
    assert int(run_python(code)) <= 2  # Linux may list a joined thread for an instant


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
                _core.Rope([_core.Rope(b"abc")]).copy(0, 3, small)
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
