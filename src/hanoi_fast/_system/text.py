"""Files to text."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Container, Iterator
from itertools import chain
from typing import Any, NamedTuple

from .damage import Damage
from .waiting import wait_for

BLOCK_SIZE = 1 << 18
GZIP_MAGIC = b"\x1f\x8b"

_HEAD_SIZE = 8  # enough to recognise a file by


def _as_windows_1252(error: Any) -> tuple[str, int]:
    """A byte that is not UTF-8 stands for itself. So "ANSI" files read, and nothing is guessed:
    charset-normalizer and chardet both take some UTF-8 files for Windows-1252, and garble them.
    """
    if error.encoding != "utf-8":
        return "\ufffd", error.end
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("hanoi_fast.windows_1252", _as_windows_1252)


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


def decoded(blocks: Iterator[Any], last_letters: Container[str] = ()) -> Iterator[str]:
    """UTF-8, UTF-16 or UTF-32. A UTF-8 byte order mark stays, as it may be part of a label.

    A file that ends inside a character ends in U+FFFD, unless those bytes are one of
    `last_letters` in Windows-1252, as the é of a label "café" is.
    """
    first = next(blocks, "")
    if isinstance(first, str):
        yield first
        yield from blocks
        return
    encoding = json.detect_encoding(bytes(first[:4])).removesuffix("-sig")
    decoder = codecs.getincrementaldecoder(encoding)("hanoi_fast.windows_1252")
    yield from filter(None, map(decoder.decode, chain([first], blocks)))
    if rest := decoder.decode(b"", final=True):
        yield rest if rest in last_letters else "\ufffd"


def _blocks_in(file: Any) -> Iterator[Any]:
    head = block = _read(file)
    while block and len(head) < _HEAD_SIZE:
        block = _read(file)
        head += block
    yield head
    while block and (block := _read(file)):
        yield block


def _read(file: Any) -> Any:
    """The next block, which is empty only at the end."""
    try:
        while (block := file.read(BLOCK_SIZE)) is None:
            wait_for(file, to_write=False)
    except UnicodeError as error:
        raise Damage(f"The text cannot be decoded ({error}); open the file as 'rb'.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:  # also if the caller unpacks it
        raise Damage(f"The gzip file is damaged or cut off ({error}).") from None
    return block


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
