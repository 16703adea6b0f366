"""Arrow, Parquet, gzip and data frames, written and read back."""

import io
import sys
import zlib
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD_LABELS, checked, refused, windows, written

from hanoi_fast import check, solve
from hanoi_fast._fast import write
from hanoi_fast._solution import arrow


@pytest.fixture(scope="session")
def pa():
    return pytest.importorskip("pyarrow")


def rows_of(table):
    return [tuple(row.values()) for row in table.to_pylist()]


@given(
    windows(),
    st.sampled_from(["text", "json", "csv", "npy", "{step} {disk}"]),
    st.sampled_from([1, 900, 1 << 20]),
)
def test_gzip_holds_the_same_bytes(tmp_path_factory, pair, format, run_bytes):
    path = tmp_path_factory.getbasetemp() / "moves.GZ"
    for s in pair:
        with patch.object(write, "DEFLATED_BYTES", run_bytes):
            s.write(path, format)
        # Unlike gzip, zlib stops after the first member.
        assert zlib.decompress(path.read_bytes(), 31) == written(pair[1], format)


def test_a_large_gzip_file_is_one_member(tmp_path):
    solve(19).write(tmp_path / "moves.csv.gz")
    assert zlib.decompress((tmp_path / "moves.csv.gz").read_bytes(), 31) == written(
        solve(19), "csv"
    )


@pytest.mark.parametrize(
    "name",
    ["a.tsv", "a.ndjson", "a.gz", "a.csv.gz", "a.json.gz", "a.npy.gz", "a.parquet", "a.parquet.gz"],
)
@pytest.mark.parametrize("pegs", ["ABC", (7, 0, 300), AWKWARD_LABELS[1]], ids=ascii)
def test_files_read_back(side, tmp_path, name, pegs):
    if "parquet" in name:
        pytest.importorskip("pyarrow")
    side.solve(5, pegs=pegs).write(tmp_path / name)
    verdict = checked(tmp_path / name, 5, pegs=pegs)
    assert (verdict.status, verdict.total_moves) == ("optimal", 31)
    if name.endswith((".gz", ".parquet")):
        assert checked((tmp_path / name).read_bytes()[:-9], 5, pegs=pegs).status == "unreadable"


def test_a_file_is_what_its_name_says(side, tmp_path):
    for name in "a.xlsx", "a.NPZ", "a.csv.zst", "a.zip.gz":
        with pytest.raises(ValueError, match=r"cannot write .* only \.csv, \.tsv"):
            side.solve(1).write(tmp_path / name)
    with pytest.raises(OSError, match="needs at least"):
        side.solve(64).write(tmp_path / "a.gz")
    assert not list(tmp_path.iterdir())
    side.solve(1).write(tmp_path / "a.zip", "pairs")
    side.solve(1).write(tmp_path / "a.tsv")
    side.solve(1).write(tmp_path / "a.log")
    texts = [path.read_text() for path in sorted(tmp_path.iterdir())]
    assert texts == ["move 1 from A to C\n", "disk\tsource\ttarget\n1\tA\tC\n", "A C\n"]


@given(windows(), st.sampled_from([1, -2]))
def test_a_table_has_the_moves(pa, pair, stride):
    with patch.multiple(arrow, _LEAST_BATCH=1, _MOST_BATCH=40):
        fast, plain = (s[::stride].to_arrow() for s in pair)
    fast.validate(full=True)
    assert fast.schema == plain.schema
    assert rows_of(fast) == rows_of(plain) == list(pair[1][::stride])


def test_a_billion_rows_share_a_few_batches(pa):
    table = pa.table(solve(30))
    assert str(table.schema.field("source").type).startswith("dictionary<values=string")
    assert table.num_rows == 2**30 - 1
    assert table.get_total_buffer_size() < 10**7
    assert rows_of(table.slice(2**29 - 3, 5)) == list(solve(30)[2**29 - 3 :][:5])
    refused(MemoryError, "record batches need", lambda side: side.solve(62).to_arrow())


def test_parquet_in_row_groups(pa, side):
    parquet = pytest.importorskip("pyarrow.parquet")
    s = side.solve(6, pegs=4)
    with patch.object(arrow, "ROW_GROUP", 5):
        file = parquet.ParquetFile(io.BytesIO(written(s, "parquet")))
    assert (file.num_row_groups, rows_of(file.read())) == (4, list(s))
    assert parquet.read_table(io.BytesIO(written(s[:0], "parquet"))).num_rows == 0


def test_without_pyarrow(tmp_path):
    with patch.dict(sys.modules, {"pyarrow": None, "pyarrow.parquet": None}):
        refused(ImportError, "need pyarrow", lambda side: side.solve(1).to_arrow())
        refused(
            ImportError, "need pyarrow", lambda side: side.solve(1).write(tmp_path / "a.parquet")
        )
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("library", ["pyarrow", "pandas", "polars"])
def test_check_takes_frames(pa, library):
    module = pytest.importorskip(library)
    make = pa.table if library == "pyarrow" else module.DataFrame
    columns = {"note": ["x", "y", "z"], "to": ["B", "C", "C"], "from": ["A", "A", "B"]}
    assert checked(make(columns), 2).status == "optimal"
    verdict = checked(make({**columns, "disk": [1.0, 2.0, 2.0]}), 2)
    assert (verdict.valid_moves, verdict.reason, verdict.total_moves) == (2, "wrong_disk", 3)
    assert checked(make({**columns, "to": ["B", None, "C"]}), 2).reason == "unknown_peg"
    assert "no columns for source" in checked(make({"a": [1], "b": [2]}), 2).message
    table = solve(17).to_arrow()
    frame = table.to_pandas() if library == "pandas" else make(table)
    assert check(frame, 17).status == "optimal"


@pytest.mark.parametrize(("n", "name"), [(0, "csv"), (3, "csv"), (3, "json"), (15, "txt")])
def test_a_small_gzip_file_is_one_member(side, tmp_path, n, name):
    side.solve(n).write(tmp_path / f"moves.{name}")
    side.solve(n).write(tmp_path / f"moves.{name}.gz")
    first_member = zlib.decompress((tmp_path / f"moves.{name}.gz").read_bytes(), 31)
    assert first_member == (tmp_path / f"moves.{name}").read_bytes()
