"""Moves in a Parquet file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ..._interface.arrow import pyarrow
from ..._system.damage import Damage
from ..._system.spool import scratch_file
from ..context import Context
from ..verdict import Verdict
from .counting import CHUNK_MOVES
from .tables import check_record_batches, columns_of_moves

MAGIC = b"PAR1"

_DAMAGED = "The Parquet file is damaged or cut off."


def check_parquet(context: Context, blocks: Iterable[bytes]) -> Verdict:
    """Its index is at its end, so a stream waits in a temporary file."""
    parquet = pyarrow("pyarrow.parquet")
    with scratch_file() as copy:
        copy.writelines(blocks)
        with _errors_as_damage():
            file = parquet.ParquetFile(copy, pre_buffer=False, page_checksum_verification=True)
            names, size = file.schema_arrow.names, file.metadata.num_rows
        batches = _verified_batches(file, [names[place] for place in columns_of_moves(names)])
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
