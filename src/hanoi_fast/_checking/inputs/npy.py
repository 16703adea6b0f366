"""Moves in an npy file, which is read as a stream."""

import io
from collections.abc import Iterator
from dataclasses import replace
from math import prod
from typing import TYPE_CHECKING, Any

from ..._model.wording import counted, show_bytes
from ..._system.damage import Damage
from ..context import Context
from ..judge import judge, refused
from ..verdict import Verdict
from .arrays import candidate_of, holds_moves

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAGIC = b"\x93NUMPY"

_MOST_HEADER_BYTES = 12 + 10_000  # the preamble, and NumPy's own limit
_MOST_FORTRAN_BYTES = 64 << 20  # its columns follow each other, so it cannot stream


def check_npy(context: Context, blocks: Iterator[bytes], layout: str) -> Verdict:
    file = _File(blocks, layout)
    verdict = judge(context, candidate_of(context, file.chunks(), file.size, layout))
    if verdict.status in ("illegal", "unreadable"):
        return verdict
    moves = counted(file.size, "move")
    if file.rows_read < file.size:
        note = f"The npy file is cut off after {file.rows_read:,} of {moves}."
        notes = note, *verdict.notes
        return replace(verdict, notes=notes, ending="cut_off", total_moves=file.rows_read)
    if file.has_more():
        return refused(verdict, f"The npy file goes on after the {moves} of its header.")
    return verdict


class _File:
    def __init__(self, blocks: Iterator[bytes], layout: str) -> None:
        import numpy as np

        self._blocks, self._data = blocks, b""
        self._read_up_to(_MOST_HEADER_BYTES)
        head, npy = io.BytesIO(self._data[:_MOST_HEADER_BYTES]), np.lib.format
        try:
            major, _ = npy.read_magic(head)
            read_header = npy.read_array_header_1_0 if major == 1 else npy.read_array_header_2_0
            self._shape, is_fortran, self._dtype = read_header(head)
            is_sound = holds_moves(self._dtype, self._shape, layout) and self._shape[0] >= 0
        except Exception:  # NumPy lets out whatever the header's parser raises
            is_sound = False
        if not is_sound or self._dtype.hasobject:
            wanted = "action ids" if layout == "action" else "integers in 2 or 3 columns"
            raise Damage(f"The npy file's header is damaged, or not that of {wanted}.")
        self._data = self._data[head.tell() :]
        self._row_bytes = prod(self._shape[1:]) * self._dtype.itemsize
        self.size, self.rows_read = self._shape[0], 0
        if is_fortran:
            self._transpose()

    def chunks(self) -> Iterator["NDArray[Any]"]:
        import numpy as np

        while True:
            self._read_up_to(self._row_bytes)
            rows = min(len(self._data) // self._row_bytes, self.size - self.rows_read)
            if not rows:
                return
            data, end = self._data, rows * self._row_bytes
            self._data, self.rows_read = data[end:], self.rows_read + rows
            yield np.frombuffer(memoryview(data)[:end], self._dtype).reshape(rows, *self._shape[1:])

    def has_more(self) -> bool:
        self._read_up_to(1)
        return bool(self._data)

    def _transpose(self) -> None:
        import numpy as np

        size = self.size * self._row_bytes
        if size <= _MOST_FORTRAN_BYTES:
            self._read_up_to(size + 1)
        if size > _MOST_FORTRAN_BYTES or len(self._data) != size:
            limit = show_bytes(_MOST_FORTRAN_BYTES)
            raise Damage(f"The npy file is in Fortran order, and damaged or larger than {limit}.")
        self._data = (
            np.frombuffer(self._data, self._dtype).reshape(self._shape, order="F").tobytes()
        )

    def _read_up_to(self, size: int) -> None:
        parts, held = [self._data], len(self._data)
        while held < size and (block := next(self._blocks, b"")):
            parts.append(block)
            held += len(block)
        self._data = b"".join(parts)
