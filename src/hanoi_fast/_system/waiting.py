"""Pipes and sockets that are non-blocking: a pause is not the end, nor an error."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# These tell a pause from the end, and lose nothing by one.
_CAN_PAUSE = io.RawIOBase, io.BufferedReader, io.BufferedWriter, io.BufferedRandom


def wait_for(file: Any, *, to_write: bool) -> None:
    """Until the file is ready."""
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


@contextmanager
def blocking(file: object) -> Iterator[None]:
    """Text files take a pause for the end, and drop what they could not write. So their
    descriptor blocks for a while. Other processes may share that mode, so it is put back.
    """
    descriptor = None if isinstance(file, _CAN_PAUSE) else _descriptor(file)
    if descriptor is None or _is_blocking(descriptor):
        yield
        return
    os.set_blocking(descriptor, True)
    try:
        yield
    finally:
        os.set_blocking(descriptor, False)


def _descriptor(file: Any) -> int | None:
    try:
        descriptor = file.fileno()
    except (AttributeError, OSError, ValueError):
        return None
    return descriptor if isinstance(descriptor, int) else None


def _is_blocking(descriptor: int) -> bool:
    try:
        return os.get_blocking(descriptor)
    except (AttributeError, OSError):  # Windows tells only of pipes, and only from Python 3.12 on
        return True
