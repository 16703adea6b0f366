"""Reading and writing where a file may pause: a pipe or a socket that does not block."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

_NAP = 0.005  # seconds, where nothing tells when a file is ready
_LONGEST_WAIT = 0.1  # TLS may have to read before it can write, or the other way round
_SELECT_LIMIT = 1024  # descriptors
_WRAPPED = "fileobj", "_fp", "stream"  # where gzip, bz2 or lzma, and codecs keep their file


def may_pause(file: Any) -> bool:
    """Whether a file may be non-blocking. What `makefile("rw")` gives does not tell, so it may."""
    return isinstance(_binary(file), io.BufferedRWPair) or _does_not_block(file)


def require_no_hidden_pauses(file: Any) -> None:
    """Refuse a compressor or codec round a non-blocking file: it would lose bytes in a pause."""
    wrapper = _binary(file)
    attributes = getattr(wrapper, "__dict__", {})
    for name in _WRAPPED:
        if (inner := attributes.get(name)) is not None:
            if _does_not_block(inner):
                raise OSError(
                    errno.EINVAL,
                    f"a {type(wrapper).__name__} cannot wait for a file that does not block; "
                    "pass that file itself, or make it block",
                )
            require_no_hidden_pauses(inner)


@contextmanager
def intercepting(file: io.TextIOWrapper, **methods: Callable[..., object]) -> Iterator[None]:
    """Within the block, a text file calls these functions in place of its buffer's methods.

    It would lose bytes at a pause. Yet it must do the coding itself, as nobody else can know its
    line ends, or whether it is past a byte order mark or inside a character.
    """
    for name, method in methods.items():
        setattr(file.buffer, name, method)
    try:
        yield
    finally:
        for name in methods:
            delattr(file.buffer, name)


def _binary(file: Any) -> Any:
    return file.buffer if isinstance(file, io.TextIOWrapper) else file


def _does_not_block(file: Any) -> bool:
    buffer = _binary(file)
    raw = buffer.raw if isinstance(buffer, (io.BufferedReader, io.BufferedWriter)) else buffer
    if isinstance(raw, io.RawIOBase) and (socket := getattr(raw, "_sock", None)):
        return bool(socket.gettimeout() == 0)  # with a timeout, it waits by itself
    try:
        return isinstance(raw, io.FileIO) and not os.get_blocking(raw.fileno())
    except (AttributeError, OSError):  # Windows tells only of pipes, and only from Python 3.12 on
        return False


def pauses() -> tuple[type[OSError], ...]:
    """What a file raises when it is not ready."""
    if ssl := sys.modules.get("ssl"):
        return BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError
    return (BlockingIOError,)


def when_ready(file: Any, call: Callable[[], T], *, to_write: bool) -> T:
    """Call until the file does not raise for a pause. Such a call must not lose what it began."""
    while True:
        try:
            return call()
        except pauses():
            wait_for(file, to_write=to_write)


def wait_for(file: Any, *, to_write: bool) -> None:
    """Wait until a file may be ready. It is not made to block, so a socket keeps its timeout."""
    import selectors
    import time

    descriptor = _descriptor(file)
    # On macOS, poll and kqueue take no terminals, and kqueue misses the end of a FIFO.
    needs_select = sys.platform == "darwin"
    is_too_high = needs_select and (descriptor or 0) >= _SELECT_LIMIT
    if descriptor is None or is_too_high or sys.platform == "win32":  # it selects only sockets
        time.sleep(_NAP)
        return
    with selectors.SelectSelector() if needs_select else selectors.PollSelector() as selector:
        selector.register(descriptor, selectors.EVENT_WRITE if to_write else selectors.EVENT_READ)
        selector.select(_LONGEST_WAIT)


def _descriptor(file: Any) -> int | None:
    try:
        descriptor = file.fileno()
    except (AttributeError, OSError, ValueError):
        return None
    return descriptor if isinstance(descriptor, int) else None
