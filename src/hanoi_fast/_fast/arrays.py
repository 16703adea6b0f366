"""Moves and states as integers in a caller's buffer: all in a row, or at some indexes."""

from __future__ import annotations

import struct
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .._core import Directory, Picker, Rope, unfold_states
from .._engine import Array, Record
from .._model.lazy import np
from .._model.pegs import Label, peg_codes
from .._model.puzzle import Move
from .._system.machine import processor_count
from .plan import BLOCK_BYTES, Plan, play

WORD = 2**64
STREAM_BYTES = 20 << 20  # a smaller output is better left in the cache
# In the last-level cache, the processor's own string copy nears `memset`, but needs long blocks.
LONG_BLOCK_BYTES = 32 << 10
LONG_BLOCKS_FROM = 2 << 20  # bytes of output
AUTO_THREAD_BYTES = 16 << 20  # the share that pays for a thread
LEAST_THREAD_BYTES = 256 << 10  # the smallest share when the caller asks for threads
MOST_THREADS = 256
CHUNK_BYTES = 512 << 10
_CHANGE = struct.Struct("=HH")
CHUNK_INDEXES = 1 << 16  # Ctrl-C is seen between chunks
DIRECTORY_INDEXES = 1 << 13  # from here on, making a directory pays
_FIELDS = "disk", "source", "target", "action"
_KERNEL_COLUMNS = 3  # the most that the picking kernels write at once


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


def fill(
    plan: Plan,
    first: int,
    stop: int,
    out: Any,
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
    rope.copy(0, rope.size, out, streaming, max(threads, 1))


def fill_states(plan: Plan, first: int, stop: int, out: Array) -> None:
    """Each row is a copy of the one before it, with the change that its move makes."""
    pegs, width = plan.puzzle.pegs, out.itemsize
    codes = peg_codes(pegs)
    cells, row_bytes = out.data.cast("B"), plan.puzzle.n * width
    flips = sorted({a ^ b for a in codes for b in codes})  # what turns one code into another
    flip_cells = [flip.to_bytes(width, sys.byteorder) for flip in flips]

    def change(move: Move) -> bytes:
        flip = codes[pegs.index(move.source)] ^ codes[pegs.index(move.target)]
        return _CHANGE.pack((move.disk - 1) * width, flips.index(flip))

    cells[:row_bytes] = b"".join(
        codes[p].to_bytes(width, sys.byteorder) for p in plan.positions(first)
    )
    changes = plan.rope(first, stop, "states", change, BLOCK_BYTES)
    length = max(1, CHUNK_BYTES // (row_bytes + _CHANGE.size))
    buffer = memoryview(bytearray(min(changes.size, length * _CHANGE.size)))
    for row in range(0, stop - first, length):
        end = min(row + length, stop - first)
        changes.copy(row * _CHANGE.size, end * _CHANGE.size, buffer)
        rows = cells[row * row_bytes : (end + 1) * row_bytes]
        unfold_states(buffer[: (end - row) * _CHANGE.size], flip_cells, rows, row_bytes)


def take(plan: Plan, first: int, stop: int, indexes: Array, out: Array, record: Record) -> None:
    fields = bytes(_FIELDS.index(cell.field) for cell in record.cells)
    if len(fields) <= _KERNEL_COLUMNS:
        _pick(plan, first, stop, indexes, out, fields)
        return
    column = np.empty(len(out), out.dtype)
    for place, field in enumerate(fields):
        _pick(plan, first, stop, indexes, column, bytes([field]))
        out[:, place] = column


def _pick(plan: Plan, first: int, stop: int, indexes: Array, out: Array, fields: bytes) -> None:
    codes = [code % WORD for code in peg_codes(plan.puzzle.pegs)]  # larger ones are not written
    for reach in _reaches(first, stop, indexes):
        nodes, words = plan.cover(reach.first, reach.stop), reach.indexes
        picker = Picker(nodes, plan.expand)
        finder: Picker | Directory = picker
        if len(words) >= DIRECTORY_INDEXES and not picker.is_one_tower:
            if plan.size >= WORD:
                finder = Directory(nodes, plan.expand)
            else:
                finder = plan.directory()
                words = words + np.uint64(reach.first) if reach.first else words
        for at in range(0, len(words), CHUNK_INDEXES):
            chunk = slice(at, at + CHUNK_INDEXES)
            finder.moves(words[chunk], fields, codes, out[reach.rows][chunk])


def take_states(plan: Plan, first: int, stop: int, indexes: Array, out: Array) -> None:
    length = max(1, 64 * CHUNK_INDEXES // (plan.puzzle.n + 64))
    for start, end, rows, words in _reaches(first, stop, indexes):
        nodes, state = plan.cover(start, end), plan.positions(start)
        before = b"".join([bytes(state), *(bytes(play(node, state)) for node in nodes)])
        picker = Picker(nodes, plan.expand)
        for at in range(0, len(words), length):
            picker.states(words[at : at + length], before, out[rows][at : at + length])


class _Reach(NamedTuple):
    """A window that a machine word can index, with the rows that fall in it, and their indexes."""

    first: int
    stop: int
    rows: slice
    indexes: Array


def _reaches(first: int, stop: int, indexes: Array) -> Iterator[_Reach]:
    are_words = indexes.dtype.kind != "O"
    if are_words and (stop - first < WORD or indexes.max(initial=0) < WORD - 1):
        yield _Reach(first, min(stop, first + WORD - 1), slice(None), indexes)
        return
    for row, index in enumerate(indexes.tolist()):
        at = first + index
        yield _Reach(at, min(stop, at + 1), slice(row, row + 1), np.zeros(1, np.uint64))
