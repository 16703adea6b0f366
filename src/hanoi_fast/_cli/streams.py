"""The standard streams. Data is UTF-8 and unbuffered, so nothing is left to fail at exit."""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any

from .._system import files


def data_out() -> Any:
    return _unbuffered(sys.stdout, "standard output")


def data_in(name: str) -> AbstractContextManager[Any]:
    if name == "-":
        return nullcontext(_unbuffered(sys.stdin, "standard input"))
    return open(name, "rb", buffering=0)


def put(texts: Iterable[str], file: Any = None) -> None:
    chunks = (text.encode() for text in texts)
    files.save(
        data_out() if file is None else file,
        files.gzipped(chunks) if files.is_gzip(file) else chunks,
        lambda free: 0,
    )


def printable(text: str) -> str:
    """The text with control characters escaped, so that it cannot steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def tell(message: str) -> None:
    """One line on standard error. Whether it arrives changes no exit status."""
    if sys.stderr:
        # This bypasses the buffer, where a line that cannot be written would fail again at exit.
        line = f"{printable(message)}\n".encode(sys.stderr.encoding or "utf-8", "backslashreplace")
        with suppress(OSError):
            files.save(_unbuffered(sys.stderr, ""), [line], lambda free: 0)


@contextmanager
def reader_may_leave() -> Iterator[None]:
    """End the block quietly if a pipe's reader leaves, as `| head` does.

    Windows reports that as EINVAL.
    """
    try:
        yield
    except OSError as error:
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if not on_windows and not isinstance(error, BrokenPipeError):
            raise


def is_terminal(file: Any) -> bool:
    if isinstance(file, str):
        with suppress(OSError):
            if stat.S_ISCHR(os.stat(file).st_mode):
                with open(file, "wb", buffering=0) as device:
                    return is_terminal(device)
        return False
    if not file or not file.isatty():
        return False
    # On Windows every device is a tty, NUL too, but a console has a class of its own.
    return sys.platform != "win32" or not isinstance(_unbuffered(file, ""), io.FileIO)


def widen_pipe(file: Any) -> None:
    """Enlarge a pipe.

    At the usual 64 KiB, its writer and its reader spend half their time waking each other.
    """
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError, ValueError):  # no pipe, or past this user's allowance
            fcntl.fcntl(file, fcntl.F_SETPIPE_SZ, 1 << 20)


@contextmanager
def unwinding_on_termination() -> Iterator[None]:
    """Let `kill` and a closed terminal clean up as Ctrl-C does."""
    import signal

    numbers = [signal.SIGTERM, *([] if sys.platform == "win32" else [signal.SIGHUP])]
    numbers = [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def _unbuffered(stream: Any, name: str) -> Any:
    if stream is None:
        raise OSError(errno.EBADF, f"{name} is closed")
    stream = getattr(stream, "buffer", stream)
    return getattr(stream, "raw", stream)
