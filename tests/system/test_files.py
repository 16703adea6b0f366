"""Nothing is lost or half written."""

import codecs
import errno
import gzip
import io
import os
import re
import stat
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
from support import linux_only, posix_only, run_python, windows_only, written

from hanoi_fast import solve
from hanoi_fast._system import files

ONE_MOVE = b"move 1 from A to C\n"


@pytest.fixture(params=["usual", "without O_TMPFILE"])
def older(request, tmp_path, monkeypatch):
    if request.param == "without O_TMPFILE":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    path = tmp_path / "moves.txt"
    path.write_bytes(b"older")
    return path


def assert_untouched(older):
    assert older.read_bytes() == b"older"
    assert os.listdir(older.parent) == [older.name]


@pytest.mark.parametrize(
    ("name", "format"),
    [("a.csv", "csv"), ("a.JSON", "json"), ("a.jsonl", "jsonl"), ("a.npy", "npy"), ("csv", "text")],
)
def test_the_suffix_chooses_the_format(side, tmp_path, name, format):
    side.solve(3).write(str(tmp_path / name))
    assert (tmp_path / name).read_bytes() == written(side.solve(3), format)
    assert os.listdir(tmp_path) == [name]


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "full")], ids=repr)
def test_a_failure_halfway_keeps_the_older_file(side, older, error):
    def fail(*_):
        yield b"some moves"
        raise error

    s = side.solve(3)
    with patch.object(type(s._plan), "file", fail), pytest.raises(type(error)):
        s.write(older)
    assert_untouched(older)


@posix_only
def test_a_real_write_error_keeps_the_older_file(older):
    code = """
import resource, sys
from hanoi_fast import solve
s = solve(16)
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
try:
    s.write(sys.argv[1])
except OSError as error:
    print(error.errno, error.filename)
"""
    assert run_python(code, older) == f"{errno.EFBIG} {older}\n"
    assert_untouched(older)


def test_a_file_that_cannot_fit_is_refused_at_once(side, older):
    for n, size in (55, "685 PB"), (4096, "1.98e1234 bytes"):
        with pytest.raises(OSError, match=f"needs at least {size}") as caught:
            side.solve(n).write(older)
        assert caught.value.errno == errno.ENOSPC
    assert_untouched(older)


def test_the_last_byte_counts(side, older):
    size = len(written(side.solve(11), "{step} {disk}"))
    with (
        patch.object(files, "_free_bytes", return_value=size - 1),
        pytest.raises(OSError, match="needs"),
    ):
        side.solve(11).write(older, "{step} {disk}")
    with patch.object(files, "_free_bytes", return_value=size):
        side.solve(11).write(older, "{step} {disk}")
    assert older.stat().st_size == size


@posix_only
def test_an_open_file_that_cannot_fit_is_refused_unless_it_compresses(older):
    with patch.object(files, "_free_bytes", return_value=1):
        with open(older, "a") as file, pytest.raises(OSError, match="needs at least"):
            solve(1).write(file)
        assert_untouched(older)
        with gzip.open(older, "wt") as file:
            solve(1).write(file)
    assert gzip.decompress(older.read_bytes()) == ONE_MOVE


def killed_halfway(path, signal_name, setup=""):
    """The script sends itself the signal after the first chunk of a file of 100 MB."""
    code = f"""
import os, signal, sys
from hanoi_fast import solve
s = solve(24)
def file(*_):
    yield b"some moves"
    os.kill(os.getpid(), signal.{signal_name})
type(s._plan).file = file
{setup}
s.write(sys.argv[1], "csv")
"""
    assert subprocess.run([sys.executable, "-c", code, path]).returncode < 0


@linux_only
@pytest.mark.parametrize("signal_name", ["SIGTERM", "SIGKILL"])
def test_a_killed_script_leaves_nothing(tmp_path, signal_name):
    if not has_nameless_files(tmp_path):
        pytest.skip("needs O_TMPFILE")
    older = tmp_path / "moves"
    older.write_bytes(b"older")
    for path in older, older.with_name("new"):
        killed_halfway(path, signal_name)
        assert_untouched(older)


@posix_only
@pytest.mark.parametrize(
    "setup",
    [
        "vars(os).pop('O_TMPFILE', None)",
        "os.O_TMPFILE = os.O_DIRECTORY  # as an old kernel takes it, which then refuses",
        "from hanoi_fast._system import files; files._OWN_FILES = '/no/proc'",
    ],
)
def test_a_leftover_takes_the_room_that_it_shows(tmp_path, setup):
    killed_halfway(tmp_path / "moves", "SIGKILL", setup)
    [leftover] = tmp_path.iterdir()
    assert re.fullmatch(r"\.hanoi-fast-[0-9a-f]{16}\.tmp", leftover.name)
    assert leftover.read_bytes() == b"some moves"
    assert leftover.stat().st_blocks * 512 < 1 << 20


def has_nameless_files(folder):
    try:
        os.close(os.open(folder, os.O_TMPFILE | os.O_WRONLY))
    except (AttributeError, OSError):
        return False
    return True


def test_a_reserved_file_has_its_own_size(tmp_path):
    with patch.object(files, "_RESERVE_BYTES", 4096):
        solve(10).write(tmp_path / "moves")
    assert (tmp_path / "moves").read_bytes() == written(solve(10))


def test_errors_name_the_callers_path(side, tmp_path):
    for path in tmp_path / "missing" / "moves", f"{tmp_path / 'folder'}{os.sep}", tmp_path:
        with pytest.raises(OSError, match=tmp_path.name) as caught:
            side.solve(1).write(path)
        assert caught.value.filename == str(path)
    assert os.listdir(tmp_path) == []


def test_a_read_only_file_is_not_replaced(older):
    with patch("os.access", return_value=False), pytest.raises(PermissionError):  # root may write
        solve(1).write(older)
    assert_untouched(older)


@posix_only
def test_permissions(side, older):
    older.chmod(0o640)
    side.solve(1).write(older)
    assert (older.read_bytes(), stat.S_IMODE(older.stat().st_mode)) == (ONE_MOVE, 0o640)
    ordinary, new = older.with_name("ordinary"), older.with_name("new")
    ordinary.touch()
    side.solve(1).write(new)
    assert new.stat().st_mode == ordinary.stat().st_mode


@posix_only
@pytest.mark.parametrize("name", ["moves.txt", "dangling"])
def test_a_link_is_written_through(side, older, name):
    link = older.with_name("link")
    link.symlink_to(name)
    side.solve(1).write(link)
    assert link.is_symlink()
    assert older.with_name(name).read_bytes() == ONE_MOVE


@posix_only
def test_a_fifo_is_written_through(side, tmp_path):
    fifo = tmp_path / "fifo"
    os.mkfifo(fifo)
    with ThreadPoolExecutor(1) as pool:
        read = pool.submit(fifo.read_bytes)
        side.solve(1).write(fifo)
    assert read.result() == ONE_MOVE
    assert fifo.is_fifo()


@linux_only
def test_an_open_descriptor_is_written_through(older):
    with open(older, "ab") as file:
        solve(1).write(f"/dev/fd/{file.fileno()}")
    assert older.read_bytes() == b"older" + ONE_MOVE


def test_short_writes_are_finished(side):
    class Trickle(io.RawIOBase):
        got = b""

        def write(self, data):
            self.got += data[:5]
            return len(data[:5])

    file = Trickle()
    side.solve(4).write(file)
    assert file.got == written(side.solve(4))


@posix_only
def test_a_pipe_that_does_not_block():
    read_end, write_end = os.pipe()
    os.set_blocking(write_end, False)
    with ThreadPoolExecutor(1) as pool, open(read_end, "rb") as reader:
        read = pool.submit(reader.read)
        with open(write_end, "wb", buffering=0) as writer:
            solve(16).write(writer)
        assert read.result() == written(solve(16))


def test_a_file_object_may_keep_its_chunks():
    class Keeper(list):
        write = list.append

    chunks = Keeper()
    solve(16).write(chunks)
    assert b"".join(chunks) == written(solve(16))


def test_text_files_of_every_kind():
    s = solve(15, pegs="左中右")  # chunks end inside characters
    expected = written(s).decode()
    with tempfile.SpooledTemporaryFile(mode="w+", encoding="utf-8") as spooled:
        for file in io.StringIO(), spooled:
            s.write(file)
            file.seek(0)
            assert file.read() == expected
    raw = io.BytesIO()
    s.write(codecs.getwriter("utf-8")(raw))
    assert raw.getvalue().decode() == expected


def test_no_chunk_ends_inside_a_character():
    class Console(io.RawIOBase):
        """As on Windows, it takes whole characters alone."""

        shown = ""

        def write(self, data):
            text, taken = codecs.utf_8_decode(data, "strict", False)
            self.shown += text
            return taken

    console, s = Console(), solve(15, pegs=("左", "é", "😀"))
    s.write(console, "{source}{target}{source}")
    assert console.shown == "".join(f"{a}{b}{a}\n" for _, a, b in s)


def test_a_file_that_takes_nothing_is_an_error():
    class Stuck(io.RawIOBase):
        def write(self, data):
            return 0

    with pytest.raises(OSError, match="takes no more"):
        solve(1).write(Stuck())


@windows_only
def test_an_open_file_is_refused_before_the_write(side, older):
    def body(*_):
        pytest.fail("the write began")
        yield

    s = side.solve(3)
    with open(older), patch.object(type(s._plan), "file", body), pytest.raises(PermissionError):
        s.write(older)
    assert_untouched(older)


def acl(group, user_12345):
    """An access control list as Linux stores it: entries of tag, permissions and id."""
    entries = (1, 6, -1), (2, user_12345, 12345), (4, group, -1), (16, 6, -1), (32, 0, -1)
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def set_attribute(path, name, value):
    if not hasattr(os, "setxattr"):
        pytest.skip("this build of Python has no extended attributes")
    try:
        os.setxattr(path, name, value)
    except OSError as error:
        pytest.skip(f"no {name} here: {error}")


@linux_only
def test_acls_and_attributes_are_kept(older):
    attributes = {"system.posix_acl_access": acl(group=0, user_12345=6), "user.origin": b"class"}
    for name, value in attributes.items():
        set_attribute(older, name, value)
    solve(1).write(older)
    assert {name: os.getxattr(older, name) for name in attributes} == attributes


@linux_only
def test_a_file_without_an_acl_gains_none_from_its_folder(older):
    set_attribute(older.parent, "system.posix_acl_default", acl(group=6, user_12345=6))
    solve(1).write(older)
    assert "system.posix_acl_access" not in os.listxattr(older)


@posix_only
def test_another_group_gains_no_access(older):
    older.chmod(0o664)
    try:
        os.chown(older, -1, 12345)
    except OSError:
        pytest.skip("needs root")
    with patch("os.chown", side_effect=PermissionError):
        solve(1).write(older)
    assert stat.S_IMODE(older.stat().st_mode) == 0o644


@posix_only
@pytest.mark.parametrize(("mode", "buffering"), [("wb", 0), ("wb", -1), ("w", -1)])
@pytest.mark.parametrize("descriptor", [900, 1500])
@pytest.mark.timing
def test_a_non_blocking_pipe_gets_every_move(mode, buffering, descriptor):
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard <= descriptor:
        pytest.skip("too few files may be open")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, descriptor + 1), hard))
    reader, writer = os.pipe()
    os.set_blocking(os.dup2(writer, descriptor), False)
    os.close(writer)
    with ThreadPoolExecutor(1) as pool, open(reader, "rb") as source:
        received = pool.submit(lambda: time.sleep(0.1) or source.read())
        with open(descriptor, mode, buffering) as pipe:
            solve(15).write(pipe)
            assert not os.get_blocking(descriptor)
        assert received.result() == written(solve(15))


def test_a_file_is_replaced_where_python_has_no_extended_attributes(monkeypatch, tmp_path):
    monkeypatch.delattr(os, "listxattr", raising=False)
    for n in 2, 3:
        solve(n).write(tmp_path / "moves")
    assert (tmp_path / "moves").read_bytes() == written(solve(3))


def test_only_a_file_that_replaces_another_is_synced_first(tmp_path):
    path, synced = tmp_path / "moves", []
    with patch.object(files, "_sync", lambda _: synced.append(path.read_bytes())):
        solve(1).write(path)
        assert not synced
        solve(2).write(path)
    assert synced == [ONE_MOVE]


def test_a_file_that_is_mounted_by_itself_is_overwritten(tmp_path):
    path = tmp_path / "moves"
    solve(3).write(path)
    replace = os.replace

    def busy(source, target):
        if source != target:
            raise OSError(errno.EBUSY, "Device or resource busy")
        replace(source, target)

    with patch.object(os, "replace", busy):
        solve(1).write(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (ONE_MOVE, [path])
