"""The way to copy follows from what the processor says of itself."""

import struct
from unittest.mock import patch

import pytest

from hanoi_fast import _core
from hanoi_fast._fast import ways

AMD, INTEL = b"AuthenticAMD", b"GenuineIntel"
EXTENDED = 1 << 31


def processor(maker, signature=0, caches=(), has_topoext=True, last_leaf=32):
    """Its answers to cpuid, with 16 ways of 64-byte lines in each cache."""
    first, second, third = struct.unpack("<3I", maker)
    answers = {
        (0, 0): (last_leaf, first, third, second),
        (1, 0): (signature, 0, 0, 0),
        (EXTENDED, 0): (EXTENDED | last_leaf, 0, 0, 0),
        (EXTENDED | 1, 0): (0, 0, 1 << 22 if has_topoext else 0, 0),
    }
    leaf_of_caches = 0x8000001D if maker == AMD else 4
    for part, size in enumerate(caches):
        answers[leaf_of_caches, part] = 3, 15 << 22 | 63, size // 1024 - 1, 0
    return lambda leaf, part=0: answers.get((leaf, part), (0, 0, 0, 0))


@pytest.mark.parametrize(
    ("maker", "signature", "has_wide_copy", "block_kib", "is_wide"),
    [
        pytest.param(AMD, 0xA00F11, True, 4, True, id="Zen 3, Milan"),
        pytest.param(AMD, 0xA20F10, True, 4, True, id="Zen 3, Vermeer"),
        pytest.param(AMD, 0xA00F11, False, 32, False, id="Zen 3, built without our loop"),
        pytest.param(AMD, 0x830F10, True, 32, False, id="Zen 2"),
        pytest.param(AMD, 0xA10F11, True, 32, False, id="Zen 4, Genoa"),
        pytest.param(AMD, 0xA60F12, True, 32, False, id="Zen 4, Raphael"),
        pytest.param(AMD, 0xB00F21, True, 64, False, id="Zen 5"),
        pytest.param(AMD, 0xC00F00, True, 32, False, id="a later family"),
        pytest.param(INTEL, 0xC06F2, True, 32, False, id="Emerald Rapids"),
        pytest.param(INTEL, 0xA00F11, True, 32, False, id="Zen 3's numbers from another maker"),
        pytest.param(bytes(12), 0, False, 32, False, id="no x86"),
    ],
)
def test_our_loop_runs_only_where_it_won(maker, signature, has_wide_copy, block_kib, is_wide):
    with patch.multiple(_core, cpuid=processor(maker, signature), WIDE_COPY=has_wide_copy):
        assert ways.way_in_the_cache() == (block_kib << 10, is_wide)


@pytest.mark.parametrize(
    ("cpuid", "mebibytes"),
    [
        (processor(AMD, caches=[32 << 10, 32 << 20]), 32),
        (processor(AMD, caches=[32 << 10, 32 << 20], has_topoext=False), 20),
        (processor(AMD, caches=[32 << 20], last_leaf=0x1C), 20),
        (processor(INTEL, caches=[48 << 10, 2 << 20, 12 << 20]), 12),
        (processor(INTEL, caches=[12 << 20], last_leaf=3), 20),
        (processor(INTEL, caches=[260 << 20]), 64),
        (processor(INTEL), 20),
        (processor(bytes(12)), 20),
    ],
)
def test_streaming_begins_past_the_last_level_cache(cpuid, mebibytes):
    with patch.object(_core, "cpuid", cpuid):
        assert ways.streaming_bytes() == mebibytes << 20
