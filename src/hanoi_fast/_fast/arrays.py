"""Moves as integers in a caller's buffer, on one thread or several."""

import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from .._core import Rope
from .._shared.machine import processor_count
from .._shared.puzzle import Label, Move, peg_codes
from .plan import Plan

STREAM_BYTES = 32 << 20  # a smaller output is better left in the cache
AUTO_THREAD_BYTES = 16 << 20  # the share that pays for a thread
LEAST_THREAD_BYTES = 256 << 10  # the smallest share when the caller asks for threads
MOST_THREADS = 256


def encoder(pegs: tuple[Label, ...], layout: str, width: int) -> Callable[[Move], bytes]:
    """How one move becomes integers of `width` bytes. None is negative, so sign is no matter."""

    def triple(move: Move) -> bytes:
        codes = peg_codes(pegs)
        cells = move.disk, codes[pegs.index(move.source)], codes[pegs.index(move.target)]
        return b"".join([cell.to_bytes(width, sys.byteorder) for cell in cells])

    def action(move: Move) -> bytes:
        source, target = pegs.index(move.source), pegs.index(move.target)
        number = source * (len(pegs) - 1) + target - (target > source)
        return number.to_bytes(width, sys.byteorder)

    return triple if layout == "triple" else action


def fill(
    plan: Plan,
    first: int,
    stop: int,
    view: memoryview,
    layout: str,
    threads: int | None,
    is_new: bool,
) -> None:
    known = plan.ropes.setdefault((layout, view.itemsize), {})
    rope = plan.rope(first, stop, encoder(plan.puzzle.pegs, layout, view.itemsize), known)
    if threads is not None:
        threads = min(threads, rope.size // LEAST_THREAD_BYTES, MOST_THREADS)
    elif (threads := rope.size // AUTO_THREAD_BYTES) > 1:
        threads = min(threads, processor_count())
    # The system zeroes a new page at its first use, which leaves it in the cache.
    streaming = rope.size >= STREAM_BYTES and not is_new
    if threads > 1:
        _copy_in_parallel(rope, view, threads, streaming)
    else:
        copy(rope, 0, rope.size, view, streaming)


def copy(rope: Rope, start: int, stop: int, out: memoryview, streaming: bool = False) -> None:
    """Copy part of a rope to the front of `out`. Ctrl-C is seen between the kernel's turns."""
    done = 0
    while start + done < stop:
        done += rope.copy(start + done, stop, out, done, streaming)


def _copy_in_parallel(rope: Rope, view: memoryview, threads: int, streaming: bool) -> None:
    """However this ends, no worker writes afterwards. No thread or lock outlives the call."""
    import threading

    edges = [rope.size * i // threads for i in range(threads + 1)]
    shares = deque(pairwise(edges))
    errors: list[BaseException] = []  # the first one stops every worker

    def work(busy: threading.Lock) -> None:
        with busy:
            try:
                while shares and not errors:
                    start, stop = shares.popleft()
                    while start < stop and not errors:
                        start += rope.copy(start, stop, view, start, streaming)
            except IndexError:
                pass  # another worker took the last share
            except BaseException as error:
                errors.append(error)

    locks = [threading.Lock() for _ in range(threads)]
    workers = [threading.Thread(target=work, args=(lock,)) for lock in locks[1:]]
    try:
        with suppress(RuntimeError):  # out of threads: those that run take the other shares
            for worker in workers:
                worker.start()
        work(locks[0])
    except BaseException as error:
        errors.append(error)
    while True:
        try:
            for worker, lock in zip(workers, locks[1:], strict=True):
                with lock:  # unlike join(), sound for a thread whose start was interrupted
                    pass
                if worker.is_alive():
                    worker.join()
            break
        except BaseException as error:
            errors.append(error)
    if errors:
        raise errors[0]
