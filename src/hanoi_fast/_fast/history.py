"""The states that a solution passes through, as an array."""

import struct
import sys

from .._core import unfold_states
from .._model.pegs import peg_codes
from .._model.puzzle import Move
from .plan import BLOCK_BYTES, Plan

CHUNK_BYTES = 512 << 10
_CHANGE = struct.Struct("=HH")


def fill(plan: Plan, first: int, stop: int, view: memoryview) -> None:
    """Write the state before the window, and the state after each of its moves."""
    pegs, width = plan.puzzle.pegs, view.itemsize
    codes = peg_codes(pegs)
    out, row_bytes = view.cast("B"), plan.puzzle.n * width
    flips = sorted({a ^ b for a in codes for b in codes})  # what turns one code into another
    flip_cells = [flip.to_bytes(width, sys.byteorder) for flip in flips]

    def change(move: Move) -> bytes:
        flip = codes[pegs.index(move.source)] ^ codes[pegs.index(move.target)]
        return _CHANGE.pack((move.disk - 1) * width, flips.index(flip))

    out[:row_bytes] = b"".join(
        codes[p].to_bytes(width, sys.byteorder) for p in plan.positions(first)
    )
    changes = plan.rope(first, stop, "states", change, BLOCK_BYTES)
    length = max(1, CHUNK_BYTES // (row_bytes + _CHANGE.size))
    buffer = memoryview(bytearray(min(changes.size, length * _CHANGE.size)))
    for row in range(0, stop - first, length):
        end = min(row + length, stop - first)
        changes.copy(row * _CHANGE.size, end * _CHANGE.size, buffer)
        rows = out[row * row_bytes : (end + 1) * row_bytes]
        unfold_states(buffer[: (end - row) * _CHANGE.size], flip_cells, rows, row_bytes)
