"""One gzip member, in which a piece that comes again is compressed only once.

Deflate blocks that end in a full flush may follow each other. Only their checksums must be joined.
"""

import struct
import zlib
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"  # no name, no time, and no system
_LAST_BLOCK = b"\3\0"
_POLYNOMIAL = 0xEDB88320
_ONE = 1 << 31  # as a polynomial, whose bits a CRC keeps in reverse


class Deflated(NamedTuple):
    blocks: bytes
    length: int  # of its text
    checksum: int
    shifts: "list[array[int]]"  # what its length makes of each byte of the checksum before it


def deflated(text: bytes | bytearray) -> Deflated:
    compressor = zlib.compressobj(6, wbits=-15)
    blocks = compressor.compress(text) + compressor.flush(zlib.Z_FULL_FLUSH)
    checksum = zlib.crc32(text)
    return Deflated(blocks, len(text), checksum, _multiples(zlib.crc32(text, _ONE) ^ checksum))


def member(chunks: Iterable[list[Deflated]]) -> Iterator[list[bytes]]:
    yield [_HEADER]
    crc = length = 0
    for pieces in chunks:
        for _, size, checksum, (a, b, c, d) in pieces:
            crc = a[crc >> 24] ^ b[crc >> 16 & 255] ^ c[crc >> 8 & 255] ^ d[crc & 255] ^ checksum
            length += size
        yield [piece.blocks for piece in pieces]
    yield [_LAST_BLOCK, struct.pack("<II", crc, length % 2**32)]


@lru_cache(256)
def _multiples(factor: int) -> "list[array[int]]":
    """For each byte of a checksum, from the highest, its product with `factor`."""
    tables = []
    for _ in range(4):
        table = [0]
        for _ in range(8):  # its bits, from the highest
            table = [value for product in table for value in (product, product ^ factor)]
            factor = factor >> 1 ^ _POLYNOMIAL if factor & 1 else factor >> 1
        tables.append(array("L", table))  # a fifth of a list's memory
    return tables
