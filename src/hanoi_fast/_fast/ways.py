"""The way to copy an output, which is chosen once for this machine."""

import struct
from collections.abc import Container
from typing import NamedTuple

from .. import _core
from .plan import BLOCK_BYTES

_UNKNOWN_CACHE = 20 << 20
_LARGEST_SHARE = 64 << 20  # a larger cache is shared with many other cores
_AMD, _INTEL = b"AuthenticAMD", b"GenuineIntel"
_EXTENDED_LEAVES = 0x8000_0000
_INTEL_CACHES, _AMD_CACHES = 4, 0x8000_001D  # leaves
_TOPOEXT = 1 << 22  # without this feature, AMD's leaf of caches is not valid
_MOST_CACHES = 8


class Way(NamedTuple):
    block_bytes: int  # of the longest block
    is_wide: bool = False  # by our AVX2 loop, and not by the C library's memcpy


class Measurement(NamedTuple):
    maker: bytes
    family: int
    models: Container[int]
    way: Way


# For an output that fits the last-level cache. The figures are multiples of the time of memset, for
# 19 to 23 disks. A C library is tuned for each new processor, so its memcpy is the default.
# On Intel's Emerald Rapids, that took 1.0 to 1.2 from 21 disks on.
DEFAULT = Way(32 << 10)
MEASURED = (
    # Zen 3: 1.0 to 1.4, where the default took 1.5 to 1.75. The family's other models are Zen 4.
    Measurement(_AMD, 0x19, {*range(0x10), *range(0x20, 0x60)}, Way(4 << 10, is_wide=True)),
    # Zen 5: 1.05 to 1.6, where our loop took 1.3 to 3.3.
    Measurement(_AMD, 0x1A, range(0x80), Way(64 << 10)),
)
STREAMED = Way(BLOCK_BYTES)


def way_in_the_cache() -> Way:
    maker, (family, model) = _maker(), _family_and_model()
    for row in MEASURED:
        if (row.maker, row.family) == (maker, family) and model in row.models:
            if _core.WIDE_COPY or not row.way.is_wide:
                return row.way
    return DEFAULT


def streaming_bytes() -> int:
    """The size from which an output does not fit the last-level cache, so that streaming pays."""
    return min(_last_level_cache() or _UNKNOWN_CACHE, _LARGEST_SHARE)


def _maker() -> bytes:
    _, first, third, second = _core.cpuid(0)
    return struct.pack("<3I", first, second, third)


def _family_and_model() -> tuple[int, int]:
    """The processor's family and model. Each is made of a base field and an extended one."""
    signature = _core.cpuid(1)[0]
    family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF)
    model = (signature >> 4 & 0xF) | (signature >> 12 & 0xF0)
    return family, model


def _leaf_of_caches() -> int | None:
    if _maker() == _INTEL and _core.cpuid(0)[0] >= _INTEL_CACHES:
        return _INTEL_CACHES
    if _maker() == _AMD and _core.cpuid(_EXTENDED_LEAVES)[0] >= _AMD_CACHES:
        features = _core.cpuid(_EXTENDED_LEAVES + 1)[2]
        if features & _TOPOEXT:
            return _AMD_CACHES
    return None


def _last_level_cache() -> int:
    """The bytes of the largest cache, or 0 if the processor does not tell."""
    leaf = _leaf_of_caches()
    if leaf is None:
        return 0
    largest = 0
    for part in range(_MOST_CACHES):
        kind, geometry, sets, _ = _core.cpuid(leaf, part)
        if not kind & 31:  # there are no more
            break
        # Each field is stored less one.
        line, partitions, ways = geometry & 4095, geometry >> 12 & 1023, geometry >> 22
        largest = max(largest, (line + 1) * (partitions + 1) * (ways + 1) * (sets + 1))
    return largest


CACHED = way_in_the_cache()
STREAMING_BYTES = streaming_bytes()
