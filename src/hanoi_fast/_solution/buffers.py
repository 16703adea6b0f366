"""The layouts of moves in memory, and checks of buffers, integer types and indexes."""

from __future__ import annotations

import sys
from functools import lru_cache
from typing import Any

from .._engine import UINT64_RANGE, Cell, Record, record_of
from .._model.arguments import as_index, choice, integer
from .._model.columns import PARTS, names_for
from .._model.lazy import np, npt
from .._model.pegs import Label, peg_codes
from .._model.puzzle import Puzzle
from .._model.wording import counted, show

LAYOUTS = {
    "triple": PARTS,
    "action": ("action",),
    "pair": PARTS[1:],
    **{field: (field,) for field in PARTS},
}

_NATIVE_ORDERS = ("", "@", "=", "<" if sys.byteorder == "little" else ">")
_INTEGER_FORMATS = frozenset(order + code for order in _NATIVE_ORDERS for code in "cbBhHiIlLqQnN")


def fields_of(layout: object) -> tuple[str, ...]:
    return LAYOUTS[choice(layout, "layout", tuple(LAYOUTS))]


def largest_value(n: int, pegs: tuple[Label, ...], fields: tuple[str, ...] = PARTS) -> int:
    """The largest integer that the puzzle may need, whichever slice is written."""
    code = max(peg_codes(pegs))
    largest = {"disk": n, "action": len(pegs) * (len(pegs) - 1) - 1}
    return max(largest.get(field, code) for field in fields)


def smallest_width(largest: int) -> int:
    """The bytes of the smallest signed type that holds `largest`, so that differences are right."""
    for width in 1, 2, 4, 8:
        if largest < 1 << 8 * width - 1:
            return width
    raise ValueError(f"pegs must be below 2**63 to fit an array, got {show(largest)}")


def plain_record(fields: tuple[str, ...], width: int) -> Record:
    cells = (Cell(field, i * width, width) for i, field in enumerate(fields))
    return record_of(tuple(cells), len(fields) * width)


def thread_count(threads: object) -> int | None:
    if threads is None:
        return None
    count = integer(threads, "threads")
    if count < 1:
        raise ValueError(f"threads must be 1 or more, or None, got {show(count)}")
    return count


def no_buffer(out: object, error: Exception) -> TypeError:
    advice = "; for a tensor on the CPU, pass out.numpy()" if hasattr(out, "numpy") else ""
    return TypeError(
        "out must be a writable buffer of integers, such as a NumPy array or a bytearray, "
        f"got {type(out).__name__} ({error}){advice}"
    )


def record_in(view: memoryview, moves: int, layout: str, puzzle: Puzzle) -> Record:
    """The layout of one move in this buffer. A buffer that cannot hold the moves is refused."""
    if view.readonly:
        raise TypeError(f"out must be writable, got a read-only {type(view.obj).__name__}")
    code, width = view.format, view.itemsize
    if code in _INTEGER_FORMATS:
        key = layout if type(layout) is str else choice(layout, "layout", tuple(LAYOUTS))
        record = _kept_record(code, width, view.shape, key, puzzle.n, puzzle.pegs)
    else:
        record = _structured_out(view, fields_of(layout), puzzle.n, puzzle.pegs)
        _require_shape(view.shape, 1, layout)
    if not view.c_contiguous:
        raise ValueError(f"out must be C-contiguous, got strides {view.strides}")
    if view.nbytes < moves * record.size:
        noun = "integer" if code in _INTEGER_FORMATS else "record"
        raise ValueError(
            f"out is too small: it holds {counted(view.nbytes // width, noun)}, and must hold "
            f"{counted(moves * record.size // width, noun)} for {counted(moves, 'move')}; pass a "
            "larger one, or fill from a slice"
        )
    return record


def array_type(dtype: Any, largest: int) -> np.dtype[Any]:
    try:
        chosen: np.dtype[Any] = np.dtype(f"i{smallest_width(largest)}" if dtype is None else dtype)
    except TypeError:
        raise TypeError(f"dtype must be a native integer type, got {show(dtype)}") from None
    if chosen.names is None:
        if chosen.kind not in "iu" or not chosen.isnative:
            raise TypeError(f"dtype must be a native integer type, got {chosen}")
        _require_width("dtype", chosen.itemsize, chosen.kind == "i", largest)
    return chosen


def structured_record(
    dtype: Any, fields: tuple[str, ...], n: int, pegs: tuple[Label, ...]
) -> Record:
    """The layout of one move in a structured dtype.

    A field that is named after a column holds it. The other fields take the other columns, in
    order.
    """
    names = names_for(fields, dtype.names)
    if not names or any(dtype[name].kind not in "iu" for name in names):
        raise TypeError(
            f"a structured dtype must have integer fields for {', '.join(fields)}, got {dtype}"
        )
    cells = []
    for field, name in zip(fields, names, strict=True):
        kind, offset = dtype.fields[name][:2]
        largest = largest_value(n, pegs, (field,))
        _require_width(f"the field {show(name)}", kind.itemsize, kind.kind == "i", largest)
        cells.append(Cell(field, offset, kind.itemsize, "big" if kind.str[0] == ">" else "little"))
    return record_of(tuple(cells), dtype.itemsize)


@lru_cache(64)
def _kept_record(
    code: str, width: int, shape: Any, layout: str, n: int, pegs: tuple[Label, ...]
) -> Record:
    fields = fields_of(layout)
    _require_width("out", width, code[-1] in "bhilqn", largest_value(n, pegs, fields))
    _require_shape(shape, len(fields), layout)
    return plain_record(fields, width)


def _require_shape(shape: Any, columns: int, layout: str) -> None:
    if len(shape) != 1 and (columns == 1 or shape[1:] != (columns,)):
        wanted = "flat" if columns == 1 else f"flat or of shape (rows, {columns})"
        raise ValueError(f"out must be {wanted} for layout {layout!r}, got shape {shape}")


def _structured_out(
    view: memoryview, fields: tuple[str, ...], n: int, pegs: tuple[Label, ...]
) -> Record:
    out: Any = view.obj
    if not getattr(getattr(out, "dtype", None), "names", None):
        raise TypeError(f"out must hold native integers, got buffer format {view.format!r}")
    record = structured_record(out.dtype, fields, n, pegs)
    has_gaps = sum(cell.width for cell in record.cells) < record.size
    if has_gaps and _may_have_other_fields(out):
        raise ValueError(
            "out must not be some fields of a wider record, as the others would be lost"
        )
    return record


def _may_have_other_fields(out: Any) -> bool:
    """Whether `out` may show only some fields of a wider record.

    A view of plain bytes does not tell. It passes only if its gaps are those of alignment.
    """
    names = getattr(out.base, "dtype", out.dtype).names
    if names is not None:
        return bool(names != out.dtype.names)
    return bool(out.dtype != np.dtype([(name, out.dtype[name]) for name in out.dtype.names], True))


def _require_width(name: str, width: int, signed: bool, largest: int) -> None:
    bits = 8 * width - 1 if signed else 8 * width
    if largest >= 1 << bits:
        raise ValueError(
            f"{name} is too narrow: got {'int' if signed else 'uint'}{8 * width}, and values up "
            f"to {show(largest)} need int{8 * smallest_width(largest)} or a wider type"
        )


def checked_indexes(indexes: Any, size: int, noun: str) -> tuple[npt.NDArray[Any], tuple[int, ...]]:
    """Flat indexes from 0, and their shape. They are uint64, or objects if one is too large."""
    try:
        array = np.asarray(indexes)
    except ValueError:  # its items differ in length; the one that is no integer is named below
        array = np.asarray(indexes, object)
    if array.dtype.kind == "b":
        if array.shape != (size,):
            raise IndexError(f"a mask must have shape ({show(size)},), got {array.shape}")
        array = np.flatnonzero(array)
    elif array.dtype.kind not in "iu":
        if hasattr(indexes, "dtype") and array.dtype.kind != "O":
            raise TypeError(f"indexes must be integers, got {array.dtype}")
        objects = np.asarray(indexes, object)  # NumPy makes floats of [-1, 2**63]
        numbers = [as_index(index, "each of indexes") for index in objects.flat]
        array = np.array(numbers, object).reshape(objects.shape)
    flat = array.reshape(-1)
    low, high = (int(flat.min()), int(flat.max())) if flat.size else (0, -1)
    if low < -size or high >= size:
        index = show(low if low < -size else high)
        raise IndexError(f"index {index} is out of range for {counted(size, noun)}")
    if flat.dtype.kind == "O" or (low < 0 and size > UINT64_RANGE):
        flat = flat.astype(object) % max(size, 1)
        return flat if max(flat, default=0) >= UINT64_RANGE else flat.astype(np.uint64), array.shape
    words = np.require(flat, "u8" if flat.dtype.kind == "u" else "i8", ["C", "A"]).view(np.uint64)
    if low < 0:  # words wrap round, so the sum counts from the end
        words = np.where(flat < 0, words + np.uint64(size % UINT64_RANGE), words)
    return words, array.shape
