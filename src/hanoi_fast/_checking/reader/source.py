"""Files and strings as chunks of whole UTF-8 lines, whatever their encoding and line ends."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

BLOCK_BYTES = 1 << 18
MAX_LINE_BYTES = 1 << 20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Where an overlong line may be cut: between moves, by the surest sign that it has.
_SEAMS = rb"[])}],", rb"[;)\]}]", rb'",', rb"[.!] ", rb", "


class PastLimit(Exception):
    """The text is beyond what the reader takes. The argument completes "Line 7 ..."."""


def blocks_of_text(text: str) -> Iterator[bytes]:
    for start in range(0, len(text), BLOCK_BYTES):
        yield text[start : start + BLOCK_BYTES].encode(errors="replace")


def blocks_of_file(file: Any) -> Iterator[bytes]:
    """The first block is long enough to recognise the file by."""
    head = b""
    while len(head) < 8 and (block := _read_block(file)):
        head += block
    yield head
    while len(head) >= 8 and (block := _read_block(file)):
        yield block


def _read_block(file: Any) -> bytes:
    try:
        block = file.read(BLOCK_BYTES)
    except UnicodeError as error:
        raise PastLimit(
            f"or a later one cannot be decoded ({error}); open the file as 'rb'"
        ) from None
    return block.encode(errors="replace") if isinstance(block, str) else bytes(block or b"")


def as_utf8(blocks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(blocks, b"")
    encoding = next((name for mark, name in _MARKS if first.startswith(mark)), None)
    sample = first[:64]
    if not encoding and 4 * sample.count(0) > len(sample):  # UTF-16 without a mark
        encoding = "utf-16-be" if sample[::2].count(0) > sample[1::2].count(0) else "utf-16-le"
    if encoding:
        return (
            text.encode() for text in codecs.iterdecode(chain([first], blocks), encoding, "replace")
        )
    return chain([first.removeprefix(codecs.BOM_UTF8)], blocks)


def with_newlines(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Every kind of line end as a newline."""
    held = b""  # a final \r may be half of \r\n
    for block in blocks:
        block = held + block
        held = b"\r" if block.endswith(b"\r") else b""
        if b"\r" in block:
            block = block.removesuffix(held).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield block
    yield b"\n" * len(held)


def chunks_of_lines(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Chunks that end in a newline, but for the last, and for the pieces of an overlong line."""
    rest = bytearray()
    for block in with_newlines(blocks):
        end = block.rfind(b"\n") + 1
        if end:
            yield b"".join([rest, memoryview(block)[:end]])
            rest.clear()
        rest += block[end:]
        if len(rest) > MAX_LINE_BYTES:
            end = _seam(rest)
            yield bytes(rest[:end])
            del rest[:end]
    yield bytes(rest)


def _seam(line: bytearray) -> int:
    if not re.search(rb"#|//", line):  # the rest of a comment must not pass for moves
        for seam in _SEAMS:
            if found := re.compile(seam).search(line, len(line) - 2000):
                return found.end()
    raise PastLimit(f"is longer than {MAX_LINE_BYTES:,} bytes, and not a list of moves")


def decoded(line: bytes) -> str:
    if b"\x1b" in line:  # colours, in text saved from a terminal
        line = re.sub(rb"\x1b\[[\d;]{0,20}m", b"", line)
    try:
        return line.decode()
    except UnicodeError:
        return line.decode("cp1252", "replace")  # what Windows programs save as "ANSI"
