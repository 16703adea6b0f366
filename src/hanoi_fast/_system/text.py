"""Files to text."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from .waiting import hides_pauses, wait_for

BLOCK_SIZE = 1 << 18
GZIP_MAGIC = b"\x1f\x8b"

_HEAD_SIZE = 8  # enough to recognise a file by


class Damage(Exception):
    """Its message is a sentence for a verdict. It never reaches a caller as itself."""


class Content(NamedTuple):
    head: Any  # the first block
    blocks: Iterator[Any]  # all of them: text or bytes, as the file gives them
    is_gzip: bool


def unpacked(file: Any) -> Content:
    blocks = _blocks_in(file)
    head = next(blocks)
    is_gzip = head[:2] == GZIP_MAGIC
    if is_gzip:
        blocks = _gunzipped(chain([head], blocks))
        head = next(blocks)
    return Content(head, chain([head], blocks), is_gzip)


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
    head = block = read_block(file)
    while block and len(head) < _HEAD_SIZE:
        block = read_block(file)
        head += block
    yield head
    while block and (block := read_block(file)):
        yield block


def read_block(file: Any) -> Any:
    """The next block, which is empty only at the end."""
    try:
        if hides_pauses(file):
            return _text_past_a_pause(file)
        while (block := file.read(BLOCK_SIZE)) is None:
            wait_for(file, to_write=False)
    except UnicodeError as error:
        raise Damage(f"The text cannot be decoded ({error}); open the file as 'rb'.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:  # also if the caller unpacks it
        raise Damage(f"The gzip file is damaged or cut off ({error}).") from None
    return block


def _text_past_a_pause(file: Any) -> str:
    """Only a file that is ready, and yet gives nothing, is at its end."""
    with suppress(BlockingIOError):
        if block := file.read(BLOCK_SIZE):
            return str(block)
    wait_for(file, to_write=False)
    return str(file.read(BLOCK_SIZE))


def _gunzipped(blocks: Iterator[bytes]) -> Iterator[bytes]:
    return _blocks_in(gzip.GzipFile(fileobj=_Blocks(blocks)))  # type: ignore[call-overload]


class _Blocks:
    """Blocks as a file again, since a pipe cannot take back the first."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._block = blocks, io.BytesIO()

    def read(self, size: int) -> bytes:
        data = self._block.read(size)
        while len(data) < size and (block := next(self._blocks, b"")):
            self._block = io.BytesIO(block)
            data += self._block.read(size - len(data))
        return data
