"""Arrow tables and Parquet files. pyarrow is an extra."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from math import isqrt
from typing import Any

from .._model.columns import PARTS
from .._model.pegs import Label, peg_codes
from .._model.puzzle import Puzzle
from .._system.machine import require_memory
from .buffers import smallest_width

ROW_GROUP = 1 << 20  # moves

_LEAST_BATCH, _MOST_BATCH = 1 << 16, 1 << 22
_BYTES_TO_LIST = 4000  # what a table needs for each full batch, and the small ones beside it


def pyarrow(module: str = "pyarrow") -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        advice = "Arrow and Parquet need pyarrow: install it, or hanoi-fast's extra [arrow]"
        raise ImportError(f"{advice} ({error})", name="pyarrow") from None


def schema(puzzle: Puzzle) -> Any:
    pa = pyarrow()
    disk, peg = (
        pa.type_for_alias(f"int{8 * smallest_width(x)}")
        for x in (puzzle.n, max(peg_codes(puzzle.pegs)))
    )
    if isinstance(puzzle.pegs[0], str):
        peg = pa.dictionary(pa.int8(), pa.string())
    return pa.schema(zip(PARTS, (disk, peg, peg), strict=True))


def batch(to_numpy: Callable[..., Any], pegs: tuple[Label, ...]) -> Any:
    """A record batch of the solution or the slice that has this `to_numpy`."""
    pa = pyarrow()
    disks, *ends = (to_numpy(layout=field, threads=1) for field in PARTS)
    if isinstance(pegs[0], str):
        labels = pa.array(pegs, pa.string())
        ends = [pa.DictionaryArray.from_arrays(end, labels, safe=False) for end in ends]
    return pa.record_batch([disks, *ends], names=PARTS)


def table(puzzle: Puzzle, moves: int, batches: Callable[[int], Iterable[Any]]) -> Any:
    """The moves as a table.

    A batch's length grows with the square root of the size, so that neither the batches nor their
    list is large.
    """
    fields, rows = schema(puzzle), min(max(_LEAST_BATCH, 8 * isqrt(moves + 1) + 8), _MOST_BATCH)
    require_memory(
        moves // rows, "record batch", _BYTES_TO_LIST, "take slices, as in s[a:b].to_arrow()"
    )
    return pyarrow().Table.from_batches(batches(rows), fields)


def parquet(puzzle: Puzzle, row_groups: Iterable[Any]) -> Iterator[bytes]:
    """The bytes of the file, a row group at a time."""
    sink = _Sink()
    new_writer = pyarrow("pyarrow.parquet").ParquetWriter
    with new_writer(sink, schema(puzzle), write_page_checksum=True) as writer:
        for row_group in row_groups:
            writer.write_batch(row_group, ROW_GROUP)
            yield sink.drain()
    yield sink.drain()


class _Sink(list[bytes]):
    closed, write = False, list.append

    def drain(self) -> bytes:
        data = b"".join(self)
        self.clear()
        return data
