"""The way to copy an output of each size, which is chosen once for this machine."""

import struct
from typing import NamedTuple

from .. import _core

_LONG_BLOCKS_FROM = 2 << 20  # a smaller output fits the second-level cache
_UNKNOWN_CACHE = 20 << 20
_LARGEST_SHARE = 64 << 20  # a larger cache is shared with many other cores
_AMD = b"AuthenticAMD"
_CACHE_LEAVES = {b"GenuineIntel": 4, _AMD: 0x8000_001D}
_EXTENDED_LEAVES = 0x8000_0000
_MOST_CACHES = 8


class Ways(NamedTuple):
    """The bytes of output from which each is taken. Below both, short blocks are copied."""

    long_blocks: int
    streaming: int


def ways_for(maker: bytes, cache_bytes: int, has_wide_copy: bool) -> Ways:
    """Streaming pays where the output does not fit the last-level cache.

    Within that cache, Intel's own string copy nears `memset`, but needs long blocks. On AMD our
    AVX2 loop over short blocks is a quarter faster than that.
    """
    streaming = min(cache_bytes or _UNKNOWN_CACHE, _LARGEST_SHARE)
    return Ways(streaming if maker == _AMD and has_wide_copy else _LONG_BLOCKS_FROM, streaming)


def _ways_of_this_machine() -> Ways:
    _, first, third, second = _core.cpuid(0)
    maker = struct.pack("<3I", first, second, third)
    return ways_for(maker, _last_level_cache(maker), _core.WIDE_COPY)


def _last_level_cache(maker: bytes) -> int:
    """Its bytes, or 0 if the processor does not tell."""
    leaf = _CACHE_LEAVES.get(maker)
    if leaf is None or _core.cpuid(leaf & _EXTENDED_LEAVES)[0] < leaf:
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


WAYS = _ways_of_this_machine()
