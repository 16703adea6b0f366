"""Whatever `check` is given, it answers: tables, the package's own output, damage and pauses."""

import gzip
import io
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import numpy as np
import pytest
from support import checked, posix_only, run_python, written

from hanoi_fast import attempts, check, draw, solve

RIGHT = solve(3)
COLUMNS = {name: [getattr(m, name) for m in RIGHT] for name in ("disk", "source", "target")}
RECORD = [("target", "u1"), ("disk", ">i4"), ("source", "u8")]


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def test_tables_come_through_arrows_stream():
    pa, pl, duckdb = map(pytest.importorskip, ("pyarrow", "polars", "duckdb"))
    table = pa.table(COLUMNS)

    class Stream:
        __arrow_c_stream__ = table.__arrow_c_stream__

    batches = table.to_batches(2)
    for moves in duckdb.from_arrow(table), pl.LazyFrame(COLUMNS), Stream(), batches, iter(batches):
        verdict = check(moves, 3)
        assert (verdict.status, verdict.total_moves) == ("optimal", 7)


def test_odd_columns_get_a_verdict():
    pa, pd = pytest.importorskip("pyarrow"), pytest.importorskip("pandas")
    with_a_gap = pd.DataFrame({**COLUMNS, "target": pd.array(["C", pd.NA, *"BCACC"], "string")})
    assert (checked(with_a_gap, 3).reason, check(with_a_gap, 3).valid_moves) == ("unknown_peg", 1)
    assert checked([(1, "A", pd.NA)], 1).reason == "unknown_peg"
    assert "holds list" in checked(pa.table({**COLUMNS, "source": [[1]] * 7}), 3).message
    twice = pa.table([["A"], ["C"], ["B"]], names=["source", "target", "target"])
    frame = pd.DataFrame([["A", "C", "B"]], columns=twice.column_names)
    for table in twice, frame:
        assert "two columns named 'target'" in checked(table, 1).message


def test_the_package_reads_its_own_output():
    records, actions = RIGHT.to_numpy(RECORD), RIGHT.to_numpy(layout="action")
    for moves in records, npy(records), list(RIGHT.batches(4)):
        assert checked(moves, 3).status == "optimal"
    assert check(RIGHT.batches(4), 3).total_moves == 7
    assert check(RIGHT.batches(2, layout="action"), 3, layout="action").status == "optimal"
    assert checked(npy(actions), 3, layout="action").status == "optimal"


def test_records_may_hold_labels():
    records = np.array(
        list(map(tuple, RIGHT)), [("disk", "i4"), ("source", "U1"), ("target", "U1")]
    )
    assert checked(records, 3).status == "optimal"
    assert checked(records[["target", "disk", "source"]], 3).status == "optimal"


def test_no_changed_bit_of_a_parquet_file_earns_a_failing_verdict():
    pytest.importorskip("pyarrow")
    sound = written(solve(5), "parquet")
    for bit in range(32, 8 * len(sound), 7):
        data = bytearray(sound)
        data[bit // 8] ^= 1 << bit % 8
        assert check(bytes(data), 5).status in ("optimal", "unreadable"), bit


def test_damage_is_called_damage_by_all_three(tmp_path):
    cut = gzip.compress(written(solve(9)))[:-20]
    assert "damaged or cut off" in checked(cut, 9).message
    with pytest.raises(ValueError, match="damaged or cut off") as caught:
        attempts(cut, 9)
    assert caught.type is ValueError
    assert "damaged or cut off" in draw.svg(cut, 9)


@pytest.mark.parametrize("format", ["npy", "parquet"])
def test_a_file_that_is_too_long_to_animate_is_not_called_damaged(format):
    pytest.importorskip("pyarrow")
    with pytest.raises(ValueError, match="moves") as caught:
        draw.svg(written(solve(17), format), 17)
    assert "damaged" not in str(caught.value)


def test_a_file_that_ends_inside_a_character_is_not_illegal():
    pegs = "左", "中", "右"
    data = "move 1 from 左 to 中".encode()
    for cut in data[:-1], data[:-2]:
        assert checked(cut, 2, pegs=pegs).status == "unreadable"


@contextmanager
def slow_pipe(first, second, *mode):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)

    def feed():
        os.write(writer, first)
        time.sleep(0.5)
        os.write(writer, second)
        os.close(writer)

    with open(reader, *mode) as pipe, ThreadPoolExecutor(1) as pool:
        fed = pool.submit(feed)
        yield pipe
        fed.result()


@posix_only
@pytest.mark.parametrize(("mode", "buffering"), [("rb", 0), ("rb", -1), ("r", -1)])
@pytest.mark.timing
def test_a_pause_is_not_the_end(mode, buffering):
    with slow_pipe(written(RIGHT), b"move 1 from A to B\n", mode, buffering) as pipe:
        assert check(pipe, 3).status == "illegal"
        assert not os.get_blocking(pipe.fileno())


@posix_only
@pytest.mark.timing
def test_the_commands_wait_through_a_pause():
    def run(first, second, *arguments):
        with slow_pipe(first, second, "rb") as pipe:
            command = [sys.executable, "-m", "hanoi_fast", *arguments]
            return subprocess.run(command, stdin=pipe, capture_output=True)

    assert run(b"A C\n", b"A B\n", "check", "1").returncode == 1
    row = b'{"n": 1, "answer": "A C"}\n'
    assert run(row, row, "score", "-").stdout.count(b"optimal") == 2


def test_a_long_list_needs_no_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert check(written(solve(20)), 20).status == "optimal"


@posix_only
@pytest.mark.parametrize("method", ["__init__", "_token", "_tables"])
@pytest.mark.timing
def test_a_child_that_is_forked_while_a_thread_checks_can_check(method):
    code = f"""
import os, signal, threading, warnings
from hanoi_fast import check
from hanoi_fast._reading.lexicon import Lexicon
warnings.simplefilter("ignore")
check("A C", 1)
inside, forked, init = threading.Event(), threading.Event(), Lexicon.{method}

def slow_init(*arguments):
    if threading.current_thread() is not threading.main_thread():
        inside.set()
        forked.wait()
    return init(*arguments)

Lexicon.{method} = slow_init
threading.Thread(target=check, args=("A B", 2)).start()
inside.wait()
if not (child := os.fork()):
    signal.alarm(20)
    os._exit(check("A B", 2).status != "unsolved")
forked.set()
print(os.waitpid(child, 0)[1])
"""
    assert run_python(code).strip() == "0"


@posix_only
@pytest.mark.parametrize("mode", ["r", "rb", "w", "wb"])
@pytest.mark.timing
def test_a_socket_keeps_its_timeout(mode):
    ours, theirs = socket.socketpair()
    ours.settimeout(0.05)
    job = partial(check, n=3) if "r" in mode else solve(20).write
    with ours, theirs, pytest.raises(TimeoutError), ours.makefile(mode) as file:
        job(file)


def test_a_frames_index_is_no_column(tmp_path):
    pd, pa = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    named = pd.DataFrame(COLUMNS)
    for frame in (
        named,
        named.set_axis([0, 1, 2], axis=1),
        named.iloc[:, 1:].set_axis([0, 1], axis=1),
    ):
        joined = pd.concat([frame[:3], frame[3:].reset_index(drop=True)])
        for moves in joined, pa.Table.from_pandas(joined), [joined[:4], joined[4:]]:
            assert checked(moves, 3).status == "optimal"
    assert checked(named.assign(disk=1).set_index("disk"), 3).reason == "wrong_disk"


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_readers_of_tables_and_other_spellings(tmp_path):
    pd, pq = pytest.importorskip("pandas"), pytest.importorskip("pyarrow.parquet")
    for name in "moves.csv", "moves.parquet":
        RIGHT.write(tmp_path / name)
    in_digits = pd.DataFrame(solve(3, pegs=(1, 2, 3)).to_numpy())
    with pd.read_csv(tmp_path / "moves.csv", chunksize=2) as chunks:
        assert check(chunks, 3).status == "optimal"
    with pq.ParquetFile(tmp_path / "moves.parquet") as file:
        assert check(file, 3).status == "optimal"
    for moves in (
        np.matrix(RIGHT.to_numpy()),
        pd.DataFrame(COLUMNS).astype(str),
        in_digits.astype(str),
    ):
        assert checked(moves, 3).status == "optimal"


@pytest.mark.timing
def test_ctrl_c_inside_a_table_is_no_verdict():
    pa, duckdb = pytest.importorskip("pyarrow"), pytest.importorskip("duckdb")
    table = pa.table(COLUMNS)

    def interrupted():
        yield from table.to_batches(2)[:1]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check(pa.RecordBatchReader.from_batches(table.schema, interrupted()), 3)
    with duckdb.connect() as connection:
        query = "select 'A' as source, max(hash(range))::text as target from range(100000000000)"
        relation, timer = connection.sql(query), threading.Timer(0.2, connection.interrupt)
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            check(relation, 3)
        timer.join()


def test_equal_verdicts_have_every_field_alike():
    assert check("A C\nA C", 2) != check("A C\nA C\nA B", 2)


@pytest.mark.parametrize("layout", ["triple", "pair"])
@pytest.mark.parametrize("pegs", [(10, 20, 30), (97, 32, 65), (0, 200, 100)], ids=str)
def test_bytes_that_fill_wrote_are_no_text(pegs, layout):
    out = bytearray(7 * (3 if layout == "triple" else 2))
    solve(3, pegs=pegs).fill(out, layout=layout)
    assert check(out, 3, pegs=pegs, layout=layout).status == "optimal"
    assert check(written(solve(3, pegs=pegs)), 3, pegs=pegs, layout=layout).status == "optimal"


def test_text_is_never_compared_with_bytes():
    code = "import io, hanoi_fast; print(hanoi_fast.check(io.StringIO('A -> C'), 1).status)"
    assert subprocess.check_output([sys.executable, "-bb", "-c", code]).strip() == b"optimal"


@pytest.mark.parametrize(
    ("module", "version"),
    [("pandas.core.frame", "pandas 2.2"), ("polars.frame", "polars 1.3"), ("duckdb", "duckdb 1.1")],
)
def test_a_table_without_a_stream_names_the_version_that_has_one(module, version):
    table = type("Old", (), {"__module__": module, "columns": list(COLUMNS)})()
    for moves in table, [table]:
        with pytest.raises(ImportError, match=version):
            check(moves, 3)
