"""Moves and states as integers in a caller's buffer: all in a row, or at some indexes."""

from __future__ import annotations

import struct
import sys
from collections.abc import Iterator
from functools import cache, partial
from itertools import repeat
from typing import Any

from .._core import Directory, Picker, unfold_states
from .._engine import UINT64_RANGE, Array, ArrayForm, Record
from .._model.lazy import np
from .._model.pegs import peg_codes
from .._model.puzzle import Move, Puzzle
from .._system.machine import processor_count
from .plan import Plan
from .ways import CACHED, STREAMED, STREAMING_BYTES

ROPE_MOVES = 1 << 32  # a rope has 64-bit offsets, so endless batches take one after another
AUTO_THREAD_BYTES = 16 << 20  # the share that pays for a thread
LEAST_THREAD_BYTES = 256 << 10  # the smallest share when the caller asks for threads
MOST_THREADS = 256
CHUNK_BYTES = 512 << 10
_CHANGE = struct.Struct("=HH")
_CHANGE_RECORD = Record((), _CHANGE.size)
CHUNK_INDEXES = 1 << 16  # Ctrl-C is seen between chunks
DIRECTORY_INDEXES = 1 << 13  # from here on, making a directory pays
_FIELDS = "disk", "source", "target", "action"
_KERNEL_COLUMNS = 3  # the most that the picking kernels write at once


def pack(puzzle: Puzzle, record: Record, move: Move) -> bytes:
    pegs = puzzle.pegs
    source, target, codes = pegs.index(move.source), pegs.index(move.target), peg_codes(pegs)
    action = source * (len(pegs) - 1) + (target - 1 if target > source else target)
    values = {"disk": move.disk, "source": codes[source], "target": codes[target], "action": action}
    packed = bytearray(record.size)
    for field, offset, width, order in record.cells:
        packed[offset : offset + width] = values[field].to_bytes(width, order)
    return bytes(packed)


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
    # The system zeroes a new page at its first use, which leaves it in the cache.
    streaming = size >= STREAMING_BYTES and not new
    way = STREAMED if streaming else CACHED
    rope, start, _, _ = plan.rope_span(first, stop, record, pack, way.block_bytes)
    if threads is None:
        if (threads := size // AUTO_THREAD_BYTES) > 1:
            threads = min(threads, processor_count())
    elif threads > 1:
        threads = min(threads, size // LEAST_THREAD_BYTES, MOST_THREADS)
    skip = (first - start) * record.size
    rope.copy(skip, skip + size, out, streaming, threads or 1, way.is_wide)


def batches(plan: Plan, first: int, stop: int, rows: int, form: ArrayForm) -> Iterator[Array]:
    """Yield new arrays of `rows` moves. For small ones, this is four times as fast as `fill`."""
    dtype, columns, record = form
    reach, shape = rows * max(1, ROPE_MOVES // rows), (rows, *columns)
    empty, length = np.empty, rows * record.size
    block_bytes, is_wide = CACHED
    for at in range(first, stop, reach):
        end = min(at + reach, stop)
        rope, start, _, _ = plan.rope_span(at, end, record, pack, block_bytes)
        size = (end - start) * record.size
        for skip in range((at - start) * record.size, size, length):
            if skip + length > size:
                length, shape = size - skip, ((size - skip) // record.size, *columns)
            out = empty(shape, dtype)
            rope.copy(skip, skip + length, out, False, 1, is_wide)
            yield out


def fill_states(plan: Plan, first: int, stop: int, out: Array) -> None:
    """Write each state as a copy of the row before it, with the change that its move makes."""
    pegs, width = plan.puzzle.pegs, out.itemsize
    codes = peg_codes(pegs)
    cells, row_bytes = out.data.cast("B"), plan.puzzle.n * width
    flips = sorted({a ^ b for a in codes for b in codes})  # what turns one code into another
    flip_cells = [flip.to_bytes(width, sys.byteorder) for flip in flips]

    def change(puzzle: Puzzle, record: Record, move: Move) -> bytes:
        flip = codes[pegs.index(move.source)] ^ codes[pegs.index(move.target)]
        return _CHANGE.pack((move.disk - 1) * width, flips.index(flip))

    cells[:row_bytes] = b"".join(
        codes[p].to_bytes(width, sys.byteorder) for p in plan.positions(first)
    )
    changes, start, _, _ = plan.rope_span(first, stop, _CHANGE_RECORD, change)
    length = max(1, CHUNK_BYTES // (row_bytes + _CHANGE.size))
    buffer = memoryview(bytearray(min(stop - first, length) * _CHANGE.size))
    for row in range(0, stop - first, length):
        end = min(row + length, stop - first)
        skip, size = (first - start + row) * _CHANGE.size, (end - row) * _CHANGE.size
        changes.copy(skip, skip + size, buffer)
        rows = cells[row * row_bytes : (end + 1) * row_bytes]
        unfold_states(buffer[:size], flip_cells, rows, row_bytes)


def take(plan: Plan, first: int, stop: int, indexes: Array, out: Array, record: Record) -> None:
    if not _are_words(first, stop, indexes):
        places = (indexes.astype(object) + first).tolist()
        moves = map(plan.root.locate, places, repeat(plan.expand))
        rows = map(cache(partial(pack, plan.puzzle, record)), moves)
        out[:] = np.frombuffer(b"".join(rows), out.dtype).reshape(out.shape)
        return
    stop = min(stop, first + UINT64_RANGE - 1)
    fields = bytes(_FIELDS.index(cell.field) for cell in record.cells)
    if len(fields) <= _KERNEL_COLUMNS:
        _pick(plan, first, stop, indexes, out, fields)
        return
    column = np.empty(len(out), out.dtype)
    for place, field in enumerate(fields):
        _pick(plan, first, stop, indexes, column, bytes([field]))
        out[:, place] = column


def _pick(plan: Plan, first: int, stop: int, words: Array, out: Array, fields: bytes) -> None:
    # A code beyond 64 bits can occur only with a layout that writes no pegs.
    codes = [code % UINT64_RANGE for code in peg_codes(plan.puzzle.pegs)]
    nodes = plan.cover(first, stop)
    picker = Picker(nodes, plan.expand)
    finder: Picker | Directory = picker
    if len(words) >= DIRECTORY_INDEXES and not picker.is_one_tower:
        if plan.size >= UINT64_RANGE:
            finder = Directory(nodes, plan.expand)
        else:
            finder = plan.directory()
            words = words + np.uint64(first) if first else words
    for at in range(0, len(words), CHUNK_INDEXES):
        chunk = slice(at, at + CHUNK_INDEXES)
        finder.moves(words[chunk], fields, codes, out[chunk])


def take_states(plan: Plan, first: int, stop: int, indexes: Array, out: Array) -> None:
    if not _are_words(first, stop, indexes):
        for row, index in zip(out, indexes.tolist(), strict=True):
            row[:] = plan.positions(first + index)
        return
    nodes, positions = plan.cover(first, min(stop, first + UINT64_RANGE - 1)), plan.positions(first)
    before = positions.copy()  # the positions before each node, and after the last
    for node in nodes:
        node.finish(positions)
        before += positions
    picker = Picker(nodes, plan.expand)
    length = max(1, 64 * CHUNK_INDEXES // (plan.puzzle.n + 64))
    starts = bytes(before)
    for at in range(0, len(indexes), length):
        picker.states(indexes[at : at + length], starts, out[at : at + length])


def _are_words(first: int, stop: int, indexes: Array) -> bool:
    """Whether the kernels can take them, as they count in machine words."""
    if indexes.dtype.kind == "O":
        return False
    return stop - first < UINT64_RANGE or int(indexes.max(initial=0)) < UINT64_RANGE - 1
