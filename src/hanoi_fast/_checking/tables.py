"""Moves in named columns: Parquet files, and tables of any library by Arrow's stream protocol."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any

from .._model.candidate import UNKNOWN, UNSTATED_PEG, Candidate, Given, Stretch
from .._model.columns import PARTS, by_part, may_name_the_source, part_named
from .._model.lazy import np
from .._model.wording import listed, show
from .._solution.arrow import pyarrow
from .._solution.bulk import Bulk
from .._system.spool import scratch_file
from .._system.text import Damage
from .context import Context
from .items import CHUNK_MOVES, Batches, check_items, disk_code, peg_code
from .judge import judge
from .verdict import Verdict

_INDEX = "__index_level_"  # how a table or a Parquet file names the index of a pandas frame
_INTERRUPT = re.compile("KeyboardInterrupt|Query interrupted|INTERRUPT Error")
_FIRST_WITH_A_STREAM = {"pandas": "2.2", "polars": "1.3", "duckdb": "1.1.1"}
_MOST_NAMES = 8  # in a message
PARQUET_MAGIC = b"PAR1"

_DAMAGED = "The Parquet file is damaged or cut off."


def is_table(value: object) -> bool:
    """Whether it is a table. A single column is none: it is taken item by item."""
    if _is_lazy(value) or hasattr(value, "columns"):
        return True
    if not hasattr(value, "__arrow_c_stream__") or isinstance(value, Bulk):
        return False
    return hasattr(value, "schema") or not isinstance(value, Iterable)


def is_reader(value: object) -> bool:
    """Whether its `read` gives a table and no bytes, as with `pd.read_csv(…, chunksize=…)`."""
    is_of_a_library = type(value).__module__.partition(".")[0] in ("pandas", "pyarrow")
    return is_of_a_library and hasattr(value, "read") and not hasattr(value, "readable")


def opened(reader: Any) -> object:
    """A reader's tables one by one, or its whole table if it cannot give parts."""
    if hasattr(reader, "iter_batches"):
        return reader.iter_batches(CHUNK_MOVES)
    return reader if isinstance(reader, Iterator) else reader.read()


def check_table(context: Context, table: Any) -> Verdict:
    if _is_lazy(table):
        table = _collected(table)
    if not hasattr(table, "iloc") and not hasattr(table, "get_column"):
        _require_a_stream(table)
    if not _is_data_frame(table):
        return check_record_batches(
            context, _record_batches(table), getattr(table, "num_rows", None)
        )
    table = _without_index(table)
    names = list(table.columns)
    places = columns_of_moves(names)
    chosen = [names[place] for place in places.values()]
    size = len(table) if hasattr(table, "__len__") else None
    try:
        reader = pyarrow().RecordBatchReader.from_stream(table[chosen])
    except (ImportError, TypeError, ValueError, OverflowError, NotImplementedError):
        # There is no pyarrow, or a column holds Python objects of several types.
        rows = zip(*(table[name] for name in chosen), strict=True)
        moves = (dict(zip(places, row, strict=True)) for row in rows)
        return replace(check_items(context, None, moves), total_moves=size)
    return check_record_batches(context, _record_batches(reader), size)


def check_tables(context: Context, tables: Iterable[object]) -> Verdict:
    """Judge one list that comes as several tables, such as `to_batches` gives."""

    def each() -> Iterator[Iterator[Any]]:
        for number, table in enumerate(tables, 1):
            _require_a_stream(table)
            if not hasattr(table, "__arrow_c_stream__"):
                raise Damage(f"Batch {number} is damaged: {show(table)} is no table.")
            yield _record_batches(_without_index(table))

    return check_record_batches(context, chain.from_iterable(each()), None)


def check_record_batches(
    context: Context, record_batches: Iterable[Any], size: int | None
) -> Verdict:
    batches = Batches(record_batches)
    stretches = (
        _stretch(context, batch.slice(first, CHUNK_MOVES))
        for batch in batches
        for first in range(0, len(batch), CHUNK_MOVES)
    )
    verdict = judge(context, Candidate(stretches, size))
    return batches.with_total(verdict) if size is None else verdict


def columns_of_moves(names: Sequence[object]) -> dict[str, int]:
    """The place of each part of a move that the table has."""
    places = [place for place, name in enumerate(names) if not str(name).startswith(_INDEX)]
    named = by_part((names[place], place) for place in places)
    if "source" in named or (named and not any(may_name_the_source(names[at]) for at in places)):
        return named
    for place, name in enumerate(names):
        if name in names[:place]:
            raise Damage(f"The table has two columns named {show(name)}.")
    if len(places) in (2, 3) and all(str(names[at])[-1:].isdecimal() for at in places):  # column_0
        return dict(zip(PARTS[-len(places) :], places, strict=True))
    shown = listed(names[:_MOST_NAMES])
    raise Damage(f"The table has no columns for source and target, only {shown}.")


def _without_index(table: Any) -> Any:
    """The table less a pandas index, unless that is named after a part of a move."""
    if not hasattr(table, "iloc"):
        return table
    names = [name for name in table.index.names if name not in table.columns]
    return table.reset_index(drop=not any(part_named(str(name)) for name in names))


def _require_a_stream(table: object) -> None:
    library = type(table).__module__.partition(".")[0].lstrip("_")
    if library not in _FIRST_WITH_A_STREAM or not hasattr(table, "columns"):
        return
    version = getattr(sys.modules.get(library), "__version__", None)
    takes_no_schema = (library, version) == ("duckdb", "1.1.0")  # pyarrow passes one
    if takes_no_schema or not hasattr(table, "__arrow_c_stream__"):
        needed = _FIRST_WITH_A_STREAM[library]
        raise ImportError(f"this table needs {library} {needed} or later", name=library)


def _is_lazy(table: object) -> bool:
    """Whether it must be collected first, as a LazyFrame of Polars must."""
    return hasattr(table, "collect") and hasattr(table, "collect_schema")


def _collected(query: Any) -> object:
    try:
        return query.collect()
    except Exception as error:  # each library has its own
        raise _failure(error) from None


def _is_data_frame(table: object) -> bool:
    """Whether its columns can be picked, and read without pyarrow: as in pandas and Polars."""
    if hasattr(table, "iloc") or hasattr(table, "get_column"):
        return True
    return not hasattr(table, "__arrow_c_stream__")


def _record_batches(table: object) -> Iterator[Any]:
    pa = pyarrow()
    try:
        reader = pa.RecordBatchReader.from_stream(table)
        columns_of_moves(reader.schema.names)  # also if it has no rows
        yield from reader
    except (Damage, MemoryError):
        raise
    except Exception as error:  # a query may fail as it runs, with its library's own error
        raise _failure(error) from None


def _failure(error: Exception) -> BaseException:
    """What to raise for a library's error.

    A library may report Ctrl-C as an error of its own, with the cause only in its text.
    """
    if _INTERRUPT.search(f"{error} {error.__context__!r} {error.__cause__!r}"):
        return KeyboardInterrupt()
    cause = str(error).partition("\n")[0]
    return Damage(f"The table cannot be read: {show(cause)}.")


def _stretch(context: Context, batch: Any) -> Stretch:
    """A batch as rows of integers, up to the first row that holds an unknown value."""
    names = batch.schema.names
    places = columns_of_moves(names)
    rows, lacks_sources = np.zeros((len(batch), 3), np.int16), "source" not in places
    if lacks_sources:
        rows[:, 1] = UNSTATED_PEG
    for part, place in places.items():
        values, indexes = _distinct_values(batch.column(place), names[place])
        code_of = disk_code if part == "disk" else peg_code
        codes = [code_of(context, value) for value in values]
        known = np.array([UNKNOWN if code is None else code for code in codes], np.int16)
        rows[:, PARTS.index(part)] = known.take(indexes)
    given = None
    if rows.min() == UNKNOWN:
        last = int((rows == UNKNOWN).any(axis=1).argmax())
        given = Given(**{part: batch.column(at)[last].as_py() for part, at in places.items()})
        rows = rows[: last + 1]
    return Stretch(rows.reshape(-1).data, given=given, lacks_sources=lacks_sources)


def _distinct_values(column: Any, name: str) -> tuple[list[object], Any]:
    """A column's distinct values, so that each is coded once, and each row's index among them."""
    pa = pyarrow()
    damage = Damage(f"The column {show(name)} holds {column.type}, not labels or numbers.")
    try:
        if not pa.types.is_dictionary(column.type):
            column = column.dictionary_encode()
        values = column.dictionary.to_pylist()
    except (pa.ArrowException, ValueError, OverflowError):
        raise damage from None
    if values and isinstance(values[0], bytes):
        raise damage
    return [*values, None], column.indices.cast("int32").fill_null(len(values)).to_numpy()


def check_parquet(context: Context, blocks: Iterable[bytes]) -> Verdict:
    """Judge a Parquet file. Its index is at its end, so a stream waits in a temporary file."""
    parquet = pyarrow("pyarrow.parquet")
    with scratch_file() as copy:
        copy.writelines(blocks)
        with _errors_as_damage():
            file = parquet.ParquetFile(copy, pre_buffer=False, page_checksum_verification=True)
            names, size = file.schema_arrow.names, file.metadata.num_rows
        batches = _verified_batches(file, [names[at] for at in columns_of_moves(names).values()])
        verdict = check_record_batches(context, batches, size)
        for _ in batches:  # a wrong move may be the first sign of damage that shows later
            pass
        return verdict


def _verified_batches(file: Any, columns: list[str]) -> Iterator[Any]:
    rows = 0
    with _errors_as_damage():
        for batch in file.iter_batches(CHUNK_MOVES, columns=columns, use_threads=False):
            batch.validate(full=True)
            rows += len(batch)
            yield batch
    if rows != file.metadata.num_rows:
        raise Damage(_DAMAGED)


@contextmanager
def _errors_as_damage() -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError, pyarrow().ArrowException):
        raise Damage(_DAMAGED) from None
