"""The states that a solution passes through, as an array."""

import sys

from .._core import unfold_states
from .._shared.puzzle import Move, peg_codes
from . import arrays
from .plan import Plan

CHUNK_BYTES = 128 << 10
_CHANGE_BYTES = 16


def fill(plan: Plan, first: int, stop: int, view: memoryview) -> None:
    """Write the state before the window, and the state after each of its moves."""
    pegs, width = plan.puzzle.pegs, view.itemsize
    codes = peg_codes(pegs)
    out, row_bytes = view.cast("B"), plan.puzzle.n * width

    def change(move: Move) -> bytes:
        word, place = divmod((move.disk - 1) * width, 8)
        flips = codes[pegs.index(move.source)] ^ codes[pegs.index(move.target)]
        mask = (bytes(place) + flips.to_bytes(width, sys.byteorder)).ljust(8, b"\0")
        return word.to_bytes(8, sys.byteorder) + mask

    out[:row_bytes] = b"".join(
        codes[p].to_bytes(width, sys.byteorder) for p in plan.positions(first)
    )
    changes = plan.rope(first, stop, change, plan.ropes.setdefault("states", {}))
    step = max(1, CHUNK_BYTES // (row_bytes + _CHANGE_BYTES))
    buffer = memoryview(bytearray(min(changes.size, step * _CHANGE_BYTES)))
    for row in range(0, stop - first, step):
        end = min(row + step, stop - first)
        arrays.copy(changes, row * _CHANGE_BYTES, end * _CHANGE_BYTES, buffer)
        rows = out[row * row_bytes : (end + 1) * row_bytes]
        unfold_states(buffer[: (end - row) * _CHANGE_BYTES], rows, row_bytes)
