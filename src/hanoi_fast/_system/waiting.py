"""Waiting for a file that does not block."""

import io
import os
import sys
from typing import Any


def wait_for(file: Any, *, to_write: bool) -> None:
    """Until a non-blocking file is ready. None is made to block, so a socket keeps its timeout."""
    import selectors
    import time

    descriptor = _descriptor(file)
    if descriptor is None or sys.platform == "win32":  # there, only sockets can be selected
        time.sleep(0.005)
        return
    # Unlike select, poll takes descriptors above 1023. On macOS it takes no terminals.
    kind = selectors.DefaultSelector if sys.platform == "darwin" else selectors.PollSelector
    with kind() as selector:
        selector.register(descriptor, selectors.EVENT_WRITE if to_write else selectors.EVENT_READ)
        selector.select()


def hides_pauses(file: Any) -> bool:
    """A text file takes a pause for the end, and drops what it could not write."""
    if not isinstance(file, io.TextIOWrapper):
        return False
    raw = getattr(file.buffer, "raw", file.buffer)
    if socket := getattr(raw, "_sock", None):  # with a timeout, it waits by itself
        return bool(socket.gettimeout() == 0)
    try:
        return isinstance(raw, io.FileIO) and not os.get_blocking(raw.fileno())
    except (AttributeError, OSError):  # Windows tells only of pipes, and only from Python 3.12 on
        return False


def _descriptor(file: Any) -> int | None:
    try:
        descriptor = file.fileno()
    except (AttributeError, OSError, ValueError):
        return None
    return descriptor if isinstance(descriptor, int) else None
