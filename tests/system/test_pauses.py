"""A file that does not block is waited for, on any system."""

import codecs
import gzip
import io
import os
import select
import selectors
import socket
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import repeat
from types import SimpleNamespace
from unittest.mock import Mock, patch

import pytest
from support import posix_only, written

from hanoi_fast import check, solve
from hanoi_fast._checking import text as text_input
from hanoi_fast._system import files, waiting

pytestmark = posix_only
PEGS = "左", "中", "右"


class Unseekable(io.BytesIO):
    """As a pipe is. Python then writes UTF-16 without a byte order mark."""

    def seekable(self):
        return False


def under_tls(ours, theirs):
    """With an anonymous cipher, which needs no certificate."""
    ssl = pytest.importorskip("ssl")
    client, server = (
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
    )
    client.check_hostname, client.verify_mode = False, ssl.CERT_NONE
    for context in client, server:
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        try:
            context.set_ciphers("AECDH:@SECLEVEL=0")
        except ssl.SSLError:
            pytest.skip("needs an anonymous cipher")
    with ThreadPoolExecutor(1) as pool:
        accepted = pool.submit(server.wrap_socket, theirs, server_side=True)
        return client.wrap_socket(ours), accepted.result()


@pytest.fixture(params=["plain", "TLS"])
def ends(request):
    plain = socket.socketpair()
    with plain[0], plain[1]:  # closed even if there is no TLS to test
        ours, theirs = under_tls(*plain) if request.param == "TLS" else plain
        ours.setblocking(False)
        with ours, theirs:
            yield ours, theirs


@contextmanager
def sending_slowly(end, *parts):
    """The sender is joined on leaving, so that no socket is closed under it."""

    def send():
        for part in parts:
            end.sendall(part)
            time.sleep(0.05)
        if hasattr(end, "unwrap"):  # TLS must say that it ends, or it counts as cut off
            end.setblocking(False)
            with suppress(OSError):  # the reader does not reply
                end.unwrap()
        else:
            end.shutdown(socket.SHUT_WR)

    with ThreadPoolExecutor(1) as pool:
        sent = pool.submit(send)
        yield
        sent.result()


@pytest.mark.timing
@pytest.mark.parametrize(
    ("mode", "buffering"), [("r", None), ("rw", None), ("rb", None), ("rwb", None), ("rb", 0)]
)
def test_a_late_illegal_move_is_seen(ends, mode, buffering):
    ours, theirs = ends
    right, late = written(solve(3, pegs=PEGS)), "move 1 from 左 to 中\n".encode()
    with (
        ours.makefile(mode, buffering, encoding="utf-8") as file,
        sending_slowly(theirs, right[:13], right[13:], late),  # it pauses inside a character
    ):
        verdict = check(file, 3, pegs=PEGS)
    assert (verdict.status, verdict.valid_moves) == ("illegal", 7)


@pytest.mark.timing
@pytest.mark.parametrize("mode", ["r", "rw"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "shift_jis"])
def test_text_that_was_read_ahead_is_kept_even_inside_a_character(mode, encoding):
    text = "heading\n" + written(solve(3, pegs=PEGS)).decode() + "move 1 from 左 to 中\n"
    data, cut = text.encode(encoding), len(text[: text.index("左") + 1].encode(encoding)) - 1
    ours, theirs = socket.socketpair()
    with (
        ours,
        theirs,
        ours.makefile(mode, encoding=encoding) as file,
        sending_slowly(theirs, data[:cut], data[cut:-9], data[-9:]),
    ):
        file.readline()
        ours.setblocking(False)
        verdict = check(file, 3, pegs=PEGS)
    assert (verdict.status, verdict.valid_moves) == ("illegal", 7)


@pytest.mark.timing
@pytest.mark.parametrize("buffering", [0, 16, -1])
@pytest.mark.parametrize(
    "options",
    [
        {"encoding": "utf-8", "newline": "\r\n"},
        {"encoding": "utf-16", "line_buffering": True},
        {"encoding": "utf-8-sig", "newline": "\r", "write_through": True},
        {"encoding": "ascii", "errors": "backslashreplace"},
    ],
    ids=str,
)
def test_a_text_file_gets_the_same_bytes_as_if_it_blocked(buffering, options):
    s, text = solve(13, pegs=PEGS), written(solve(13, pegs=PEGS)).decode()
    model = io.TextIOWrapper(Unseekable(), **options)
    model.write(f"heading\n{text}{text}")
    model.flush()
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with ThreadPoolExecutor(1) as pool, open(reader, "rb") as source:
        received = pool.submit(lambda: time.sleep(0.05) or source.read())
        with io.TextIOWrapper(open(writer, "wb", buffering), **options) as file:
            file.write("heading\n")
            s.write(file)
            s.write(file)
        assert received.result() == model.buffer.getvalue()


@pytest.mark.parametrize("mode", ["rb", "rt", "wb", "wt"])
@pytest.mark.parametrize("module", ["gzip", "bz2", "lzma"])
def test_a_compressor_that_cannot_wait_is_refused(module, mode):
    compression = pytest.importorskip(module)
    job = partial(check, n=3) if "r" in mode else solve(3).write
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    with ours, theirs, ours.makefile(mode[0] + "b") as raw, compression.open(raw, mode) as file:
        with pytest.raises(OSError, match="File cannot wait for a file that does not block"):
            job(file)
        assert not select.select([theirs], [], [], 0)[0]


def test_a_codec_that_cannot_wait_is_refused():
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    with ours, theirs, ours.makefile("wb") as raw, pytest.raises(OSError, match="cannot wait"):
        solve(3).write(codecs.getwriter("utf-8")(raw))


def test_a_compressor_over_a_socket_with_a_timeout_is_read():
    ours, theirs = socket.socketpair()
    ours.settimeout(60)
    with theirs:
        theirs.sendall(gzip.compress(written(solve(3))))
    with ours, ours.makefile("rb") as raw, gzip.open(raw) as file:
        assert check(file, 3).status == "optimal"


@pytest.mark.timing
@pytest.mark.parametrize(
    ("mode", "buffering"), [("w", None), ("rw", None), ("wb", None), ("rwb", None), ("wb", 0)]
)
def test_a_slow_reader_gets_every_move(ends, mode, buffering):
    ours, theirs = ends
    expected = written(solve(16))

    def receive():
        time.sleep(0.05)
        with theirs.makefile("rb") as file:
            return file.read(len(expected))

    theirs.settimeout(60)
    with ThreadPoolExecutor(1) as pool, ours.makefile(mode, buffering) as file:
        received = pool.submit(receive)
        solve(16).write(file)
        assert received.result() == expected


def test_macos_waits_by_select():
    reader, writer = os.pipe()
    os.close(writer)
    with (
        open(reader, "rb") as pipe,
        patch.object(waiting, "sys", SimpleNamespace(platform="darwin")),
        patch.multiple(selectors, DefaultSelector=None, PollSelector=None),
        patch.object(time, "sleep") as sleep,
    ):
        waiting.wait_for(pipe, to_write=False)
        assert not sleep.called
        waiting.wait_for(Mock(fileno=lambda: 1024), to_write=False)  # too high for select
        assert sleep.called


@pytest.mark.parametrize("can_flush_the_drive", [True, False])
def test_macos_flushes_the_drive(tmp_path, can_flush_the_drive):
    path = tmp_path / "moves"
    path.write_text("older")
    fcntl = Mock(F_FULLFSYNC=51, fcntl=Mock(side_effect=None if can_flush_the_drive else OSError))
    with (
        patch.object(files, "sys", SimpleNamespace(platform="darwin")),
        patch.dict(sys.modules, fcntl=fcntl),
        patch.object(os, "fsync") as fsync,
    ):
        solve(1).write(path)
    assert fcntl.fcntl.call_args.args[1] == 51
    assert fsync.called != can_flush_the_drive


def test_a_pipe_with_a_size_may_be_endless():
    blocks = repeat(b"A -> C\nA -> B\n" * 10_000, 100)
    pipe = Mock(io.RawIOBase, read=lambda size: next(blocks), fileno=lambda: 0)
    as_on_macos = SimpleNamespace(st_mode=stat.S_IFIFO, st_size=65536)
    with patch("os.fstat", return_value=as_on_macos), patch.object(text_input, "LONG_LIST", 1000):
        assert check(pipe, 3).total_moves is None
