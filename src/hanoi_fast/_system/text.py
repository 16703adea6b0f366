"""Files to text."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from .waiting import intercepting, may_pause, pauses, require_no_hidden_pauses, wait_for, when_ready

BLOCK_SIZE = 1 << 18
GZIP_MAGIC = b"\x1f\x8b"

_HEAD_SIZE = 8  # enough to recognise a file by


class Damage(Exception):
    """A file cannot be read. Its message becomes a verdict's, so no caller sees this error."""


class Content(NamedTuple):
    head: bytes  # the first block, unless it is text
    blocks: Iterator[Any]  # all of them: text or bytes, as the file gives them
    is_gzip: bool


def unpacked(file: Any) -> Content:
    require_no_hidden_pauses(file)
    blocks = _blocks_in(file)
    head = next(blocks)
    is_gzip = not isinstance(head, str) and head[:2] == GZIP_MAGIC
    if is_gzip:
        blocks = _gunzipped(chain([head], blocks))
        head = next(blocks)
    return Content(b"" if isinstance(head, str) else head, chain([head], blocks), is_gzip)


def blocks_of(text: str) -> Iterator[str]:
    return (text[at : at + BLOCK_SIZE] for at in range(0, len(text), BLOCK_SIZE))


def decoded(blocks: Iterator[Any], keeps_mark: bool = False) -> Iterator[str]:
    """UTF-8, or UTF-16 by its byte order mark. A byte that is neither becomes U+FFFD.

    With `keeps_mark` it is UTF-8, and a byte order mark stays, as it may be part of a label.
    """
    import webencodings

    first = next(blocks, "")
    if isinstance(first, str):
        return chain([first], blocks)
    mark = codecs.BOM_UTF8 if keeps_mark else b""
    text: Iterator[str] = webencodings.iter_decode(chain([mark + first], blocks), "utf-8")[0]
    return text


def _blocks_in(file: Any) -> Iterator[Any]:
    """A file's blocks. The first is long enough to tell the format, unless the file is shorter."""
    hides_pauses = isinstance(file, io.TextIOWrapper) and may_pause(file)
    blocks = _text_past_pauses(file) if hides_pauses else blocks_as_they_come(file)
    try:
        head: Any = next(blocks, b"")
        while len(head) < _HEAD_SIZE and (block := next(blocks, None)):
            head += block
        yield head
        yield from blocks
    except UnicodeError as error:
        raise Damage(f"The text cannot be decoded ({error}); open the file as 'rb'.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:  # also if the caller unpacks it
        raise Damage(f"The gzip file is damaged or cut off ({error}).") from None


def blocks_as_they_come(file: Any) -> Iterator[Any]:
    """A file's blocks, each as soon as it has come. None is empty."""
    read_block = _block_reader(file)
    while block := read_block():
        yield block


def _block_reader(file: Any) -> Callable[[], Any]:
    """A function that waits for the next block. Only at the end is that empty."""
    # When TLS pauses, a buffered `read` loses what it has gathered. One byte, and then the rest of
    # the buffer, cannot be lost.
    is_careful = isinstance(file, io.BufferedIOBase) and may_pause(file)
    read = partial(file.read, 1 if is_careful else BLOCK_SIZE)
    read_the_rest = partial(file.read1, BLOCK_SIZE) if is_careful else None

    def read_block() -> Any:
        while (block := when_ready(file, read, to_write=False)) is None:
            wait_for(file, to_write=False)
        if block and read_the_rest:
            with suppress(*pauses()):
                block += read_the_rest()
        return block

    return read_block


def _text_past_pauses(file: io.TextIOWrapper) -> Iterator[str]:
    """Read a text file that may pause. By itself, it would take a pause for the end."""
    read_block = _block_reader(file.buffer)
    while True:
        with intercepting(file, read=lambda size: read_block(), read1=lambda size: read_block()):
            text = file.read(BLOCK_SIZE)
        if not text:
            return
        yield text


def _gunzipped(blocks: Iterator[bytes]) -> Iterator[bytes]:
    return _blocks_in(gzip.GzipFile(fileobj=_Blocks(blocks)))  # type: ignore[call-overload]


class _Blocks:
    """A file that reads from these blocks, since a pipe cannot take back the first of them."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._block = blocks, io.BytesIO()

    def read(self, size: int) -> bytes:
        data = self._block.read(size)
        while len(data) < size and (block := next(self._blocks, b"")):
            self._block = io.BytesIO(block)
            data += self._block.read(size - len(data))
        return data
