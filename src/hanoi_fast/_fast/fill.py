"""Moves as integers in a caller's buffer, on one thread or several."""

from collections.abc import Callable, Iterator
from typing import Any

from .._core import Rope
from .._interface.buffers import ArrayForm, Record
from .._model.pegs import Label, peg_codes
from .._model.puzzle import Move
from .._system.machine import processor_count
from .plan import BLOCK_BYTES, Plan

ROPE_MOVES = 1 << 32  # a rope has 64-bit offsets, so endless batches take one after another
STREAM_BYTES = 20 << 20  # a smaller output is better left in the cache
# In the last-level cache, the processor's own string copy nears `memset`, but needs long blocks.
LONG_BLOCK_BYTES = 32 << 10
LONG_BLOCKS_FROM = 2 << 20  # bytes of output
AUTO_THREAD_BYTES = 16 << 20  # the share that pays for a thread
LEAST_THREAD_BYTES = 256 << 10  # the smallest share when the caller asks for threads
MOST_THREADS = 256


def packer(pegs: tuple[Label, ...], record: Record) -> Callable[[Move], bytes]:
    def pack(move: Move) -> bytes:
        source, target, codes = pegs.index(move.source), pegs.index(move.target), peg_codes(pegs)
        action = source * (len(pegs) - 1) + (target - 1 if target > source else target)
        values = {
            "disk": move.disk,
            "source": codes[source],
            "target": codes[target],
            "action": action,
        }
        packed = bytearray(record.size)
        for field, offset, width, order in record.cells:
            packed[offset : offset + width] = values[field].to_bytes(width, order)
        return bytes(packed)

    return pack


def rope_for(
    plan: Plan, first: int, stop: int, record: Record, block_bytes: int = BLOCK_BYTES
) -> Rope:
    return plan.rope(first, stop, record, packer(plan.puzzle.pegs, record), block_bytes)


def batches(plan: Plan, first: int, stop: int, rows: int, form: ArrayForm) -> Iterator[Any]:
    """One rope serves many batches, which is 12 times as fast as a slice for each."""
    from numpy import empty

    dtype, columns, record = form
    reach, shape = rows * max(1, ROPE_MOVES // rows), (rows, *columns)
    for at in range(first, stop, reach):
        rope = rope_for(plan, at, min(at + reach, stop), record)
        size, length = rope.size, rows * record.size
        for start in range(0, size, length):
            if start + length > size:
                length, shape = size - start, ((size - start) // record.size, *columns)
            out = empty(shape, dtype)
            rope.copy(start, start + length, out)
            yield out


def fill(
    plan: Plan,
    first: int,
    stop: int,
    view: memoryview,
    record: Record,
    threads: int | None,
    new: bool,
) -> None:
    size = (stop - first) * record.size
    is_cached = LONG_BLOCKS_FROM <= size < STREAM_BYTES
    rope = rope_for(plan, first, stop, record, LONG_BLOCK_BYTES if is_cached else BLOCK_BYTES)
    if threads is not None:
        threads = min(threads, rope.size // LEAST_THREAD_BYTES, MOST_THREADS)
    elif (threads := rope.size // AUTO_THREAD_BYTES) > 1:
        threads = min(threads, processor_count())
    # The system zeroes a new page at its first use, which leaves it in the cache.
    streaming = rope.size >= STREAM_BYTES and not new
    rope.copy(0, rope.size, view, streaming, max(threads, 1))
