"""The compiled kernels, with guard bytes round every buffer.

A sanitizer does not see an overrun by streaming stores. The guards do.
"""

import importlib.machinery
import os
import random
from array import array
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import INTEGER_TYPES, array_of, bit_formula, listed_windows

import hanoi_fast
from hanoi_fast import _core, reference
from hanoi_fast._fast import arrays, ways
from hanoi_fast._fast.plan import Plan
from hanoi_fast._model.puzzle import make_puzzle

GUARD = 0xA5
NEVER = 1 << 62
WAYS = {
    "wide": {"CACHED": ways.Way(4096, is_wide=True), "STREAMING_BYTES": NEVER},
    "memcpy": {"CACHED": ways.DEFAULT, "STREAMING_BYTES": NEVER},
    "streaming": {"STREAMING_BYTES": 0},
}


class Guarded:
    """`size` bytes at `offset` past a cache line, with guard bytes on both sides."""

    def __init__(self, size, offset=0):
        self.memory = np.full(size + 384, GUARD, np.uint8)
        self.first = 128 + (offset - self.memory.ctypes.data) % 64
        self.out = self.memory[self.first : self.first + size]

    def holds(self, expected):
        after = self.memory[self.first + len(self.out) :]
        intact = (self.memory[: self.first] == GUARD).all() and (after == GUARD).all()
        return intact and self.out.tobytes() == bytes(expected)


def test_the_compiled_core_is_what_loaded():
    assert _core.__file__.endswith(tuple(importlib.machinery.EXTENSION_SUFFIXES))
    if "HANOI_EXPECT_STREAMING" in os.environ:  # set by the scripts that build one path on purpose
        assert int(os.environ["HANOI_EXPECT_STREAMING"]) == _core.STREAMING


@pytest.mark.parametrize("way", WAYS)
def test_any_part_of_any_rope_at_any_alignment(way):
    rng = random.Random(1)
    for _ in range(60):
        texts = [rng.randbytes(rng.choice([0, 1, 3, 63, 64, 65, 200, 600])) for _ in range(4)]
        ropes = [_core.Rope(text) for text in texts]
        for _ in range(6):
            picks = rng.choices(range(len(ropes)), k=rng.randint(0, 4))
            texts.append(b"".join(texts[i] for i in picks))
            ropes.append(_core.Rope([ropes[i] for i in picks], rng.choice([0, 100, 1000])))
        for offset in range(64):
            start, stop = sorted(rng.randint(0, len(texts[-1])) for _ in range(2))
            guarded = Guarded(stop - start, offset)
            ropes[-1].copy(
                start, stop, guarded.out, way == "streaming", 1 + start % 3, way == "wide"
            )
            assert guarded.holds(texts[-1][start:stop])


def test_more_kinds_of_block_than_the_shelf_holds():
    rng = random.Random(2)
    for offset in range(64):
        texts = [rng.randbytes(size) for size in (3, 2048, 2049, 3069, 3069, 4000, 4096, 4097)]
        ropes, picks = [_core.Rope(text) for text in texts], rng.choices(range(8), k=500)
        whole = b"".join(texts[i] for i in picks)
        start, stop = rng.randrange(5000), len(whole) - rng.randrange(5000)
        guarded = Guarded(stop - start, offset)
        _core.Rope([ropes[i] for i in picks]).copy(start, stop, guarded.out, is_wide=True)
        assert guarded.holds(whole[start:stop])


@given(
    window=listed_windows(longest=1500),
    dtype=st.sampled_from(INTEGER_TYPES),
    layout=st.sampled_from(["triple", "action", "pair", "disk", "source", "target"]),
    offset=st.integers(0, 63),
    threads=st.sampled_from([None, 1, 2, 3, 7]),
    way=st.sampled_from(list(WAYS)),
)
def test_fill_matches_the_reference(window, dtype, layout, offset, threads, way):
    *slices, moves, pegs = window
    if layout == "action" and len(pegs) == 26 and dtype[1] == "1":
        dtype = "i2"  # their ids need two bytes
    expected = array_of(moves, pegs, layout, dtype)
    for s in slices:
        guarded = Guarded(expected.nbytes, offset)
        # With low thresholds, small outputs take every way, and threads.
        with patch.multiple(arrays, **WAYS[way], LEAST_THREAD_BYTES=1):
            s.fill(guarded.out.view(dtype), layout=layout, threads=threads)
        assert guarded.holds(expected.tobytes())


@pytest.mark.parametrize("threads", [None, 1, 3])
@pytest.mark.parametrize("way", WAYS)
def test_a_large_fill_in_every_way(way, threads):
    step = np.arange(6, 1_500_006, dtype=np.int64)
    disk = np.log2(step & -step).astype(np.int64) + 1
    expected = np.column_stack([disk, (step & step - 1) % 3, ((step | step - 1) + 1) % 3])
    assert expected.nbytes > 2 * arrays.AUTO_THREAD_BYTES
    guarded = Guarded(expected.nbytes, 5)
    with patch.multiple(arrays, **WAYS[way]):
        hanoi_fast.solve(21)[5:1_500_005].fill(guarded.out.view("i8"), threads=threads)
    assert guarded.holds(expected.tobytes())
    new = hanoi_fast.solve(21)[5:1_500_005].to_numpy("i8", threads=threads)
    assert np.array_equal(new, expected)


@pytest.mark.parametrize("edge", [2**31, 2**32, 2**63, 2**64])
def test_fill_round_the_machine_words(edge):
    window = slice(edge - 3000, edge + 3000)
    moves = [bit_formula(66, k) for k in range(window.start, window.stop)]
    expected = bytes(x for d, a, b in moves for x in (d, "ABC".index(a), "ABC".index(b)))
    for side in hanoi_fast, reference:
        guarded = Guarded(len(expected), 1)
        side.solve(66)[window].fill(guarded.out)
        assert guarded.holds(expected)


@pytest.mark.parametrize("edge", [2**31, 2**32, 2**62])
def test_rope_offsets_are_64_bits_wide(edge):
    rope = _core.Rope(b"abc")
    while rope.size < edge:
        rope = _core.Rope([rope, rope])
    guarded = Guarded(6)
    rope.copy(edge - 3, edge + 3, guarded.out)
    assert guarded.holds(b"abc"[k % 3] for k in range(edge - 3, edge + 3))


@pytest.mark.parametrize(
    ("start", "stop", "threads"), [(0, 9, 1), (0, 9, 2), (0, 1, 0), (-1, 2, 1), (9, 11, 1)]
)
def test_the_core_checks_capacity_itself(start, stop, threads):
    guarded = Guarded(8)
    with pytest.raises(ValueError, match=r"too small|within the rope"):
        _core.Rope(b"0123456789").copy(start, stop, guarded.out, False, threads)
    assert guarded.holds([GUARD] * 8)


def test_playing_stays_inside_the_positions():
    plan = Plan(make_puzzle(5, 3, None, None, "classic"))
    with pytest.raises(ValueError, match="a place for each disk"):
        plan.root.play(20, bytearray(3), plan.expand)


def test_the_core_refuses_what_it_cannot_hold():
    rope = _core.Rope(b"x")
    for _ in range(62):
        rope = _core.Rope([rope, rope])
    with pytest.raises(OverflowError):
        _core.Rope([rope, rope])
    with pytest.raises(TypeError):
        _core.Rope([None])
    with pytest.raises(BufferError):
        rope.copy(0, 1, b"read-only")
    with pytest.raises(ValueError, match="more than size"):
        _core.join_blocks([(1, 2), (3,)], 2)


@pytest.mark.parametrize("room", [4, 5, 9, 100])
def test_numbering_stays_inside_its_buffer(room):
    text = (b"ab" + _core.NEXT_NUMBER + _core.SAME_NUMBER + b"\n") * 5
    counter, numbered = bytearray(b"0997"), b""
    while text:
        guarded = Guarded(room)
        read, size = _core.number_lines(text, counter, guarded.out)
        piece = guarded.out[:size].tobytes()
        assert guarded.holds(piece.ljust(room, bytes([GUARD])))
        text, numbered = text[read:], numbered + piece
    assert numbered == b"".join(b"ab%d%d\n" % (k, k) for k in range(998, 1003))
    with pytest.raises(ValueError, match="room"):
        _core.number_lines(b"x", counter, bytearray(3))


@pytest.mark.parametrize("n", [1, 3, 23, 32, 33, 70])
def test_states_stay_inside_their_buffer(n):
    s = hanoi_fast.solve(n)[:50]
    expected = reference.solve(n)[:50].states()
    guarded = Guarded(expected.nbytes, 3)
    s._plan.fill_states(0, s.size, guarded.out.reshape(expected.shape))
    assert guarded.holds(expected.tobytes())


PICKED = [
    {"n": 40},
    {"n": 30, "start": [0, 1, 2, 2, 1] * 6},
    {"n": 25, "rule": "cyclic"},
    {"n": 40, "rule": "adjacent"},
    {"n": 100, "pegs": 4},
    {"n": 300, "pegs": 6},
    {"n": 3, "pegs": 4, "rule": "cyclic"},
]


@pytest.mark.parametrize("puzzle", PICKED, ids=str)
@pytest.mark.parametrize(
    ("fields", "layout", "dtype"),
    [(b"\0\1\2", "triple", "u2"), (b"\3", "action", "u1"), (b"\1\2", "pair", "u8")],
)
def test_picks_stay_inside_their_buffers(puzzle, fields, layout, dtype):
    plain, rng = reference.solve(**puzzle), random.Random(0)
    plan = Plan(make_puzzle(**{"pegs": 3, "start": None, "goal": None, "rule": "classic"} | puzzle))
    nodes, codes = plan.cover(0, plan.size), list(range(len(plain.pegs)))
    indexes = [0, plain.size - 1, *(rng.randrange(plain.size) for _ in range(200))]
    expected = plain.take(indexes, layout=layout).astype(dtype)
    for finder in _core.Picker(nodes, plan.expand), _core.Directory(nodes, plan.expand):
        guarded = Guarded(expected.nbytes, 8)
        finder.moves(np.array(indexes, "u8"), fields, codes, guarded.out.view(dtype))
        assert guarded.holds(expected.tobytes())
        with pytest.raises(ValueError, match="as many rows"):
            finder.moves(np.array(indexes[1:], "u8"), fields, codes, guarded.out.view(dtype))
        with pytest.raises(IndexError):
            finder.moves(np.full(202, plain.size, "u8"), fields, codes, guarded.out.view(dtype))
        assert guarded.holds(expected.tobytes())


@pytest.mark.parametrize("puzzle", [*PICKED, {"n": 64}, {"n": 7}], ids=str)
def test_picked_states_stay_inside_their_buffer(puzzle):
    plain, rng = reference.solve(**puzzle), random.Random(0)
    indexes = [0, plain.size, *(rng.randrange(plain.size) for _ in range(30))]
    expected = plain.states(indexes)
    guarded = Guarded(expected.nbytes, 3)
    out = guarded.out.reshape(expected.shape)
    hanoi_fast.solve(**puzzle)._plan.take_states(0, plain.size, np.array(indexes, "u8"), out)
    assert guarded.holds(expected.tobytes())


@pytest.mark.parametrize("puzzle", [*PICKED, {"n": 60, "rule": "cyclic"}], ids=str)
def test_a_directory_finds_every_move_of_a_window(puzzle):
    whole = hanoi_fast.solve(**puzzle)
    window = whole[whole.size // 3 :][:50_000]
    indexes = np.arange(max(window.size, arrays.DIRECTORY_INDEXES)) % window.size
    assert np.array_equal(window.take(indexes), window.to_numpy()[indexes])


def test_state_kernels_stay_inside_their_buffers():
    rows = np.random.default_rng(0).integers(0, 3, (9, 7), np.uint8)
    goal, ids = b"\2" * 7, np.arange(9, dtype="i2") % 6
    any_rule = _core.ThreePegDistances(3, b"\1" * 9, 7)
    classic = _core.ClassicDistances(3, b"\1" * 9, 7)
    halfway = np.array([reference.solve(7, start=row).states(3) for row in rows])
    after, legal = reference.step(rows, ids)
    for kernel, options, expected in [
        (_core.classic_distances, (7, 2), reference.distances(rows)),
        (_core.classic_best_actions, (7, 2), reference.best_actions(rows)),
        (any_rule.distances, (goal,), reference.distances(rows)),
        (any_rule.best_actions, (goal,), reference.best_actions(rows).astype("i2")),
        (classic.distances, (goal,), reference.distances(rows)),
        (classic.best_actions, (goal,), reference.best_actions(rows).astype("i2")),
        (classic.states_after, (goal * 9, np.full(9, 3, "u8")), halfway),
        (any_rule.legal_actions, (7,), reference.legal_actions(rows)),
        (any_rule.step, (7, ids, (moved := Guarded(rows.size, 1)).out), legal),
    ]:
        guarded = Guarded(expected.nbytes, 3)
        kernel(rows, *options, guarded.out)
        assert guarded.holds(expected.tobytes())
        with pytest.raises(ValueError, match="as many rows"):
            kernel(rows[:-1], *options, guarded.out)
    assert moved.holds(after.tobytes())


@pytest.mark.parametrize("letter", ["x", "é", "左", "🗼"])
@pytest.mark.parametrize(
    "marks",
    ["\1. {} \2>\2\n", "\2\0{}\3\0\3", "{}" * 70 + "\0 \2\n", "\0{}" * 16, "[\0,\3\2{}],\4"],
)
def test_the_scan_matches_its_twin(marks, letter):
    rng, marks = random.Random(marks), marks.replace("{}", letter)
    words = "AB", "ab", "A", "C", "Ł", "a", "b"  # Ł is A, but for its high bits
    ours, twin = (side.Pattern(marks, words, marks.count("\n")) for side in (_core, reference))
    values = {
        "\0": [*"1777" * 9, "90", "40000"],
        "\2": [*"AACCCb", "AB", "Ł" if letter > "Ł" else "A"],
        "\3": [" ", " ", "  "],
        "\4": [" ", " ", "", "\n  "],
    }
    tables = [array("h", [5, 4, 3, 2, 1, 0, 9, 8, 7, -1, 6, 6, 6, 6, 6])] * 3
    found = 0
    for _ in range(200):
        records = (
            "".join(
                str(k) if mark == "\1" else rng.choice(values.get(mark, mark)) for mark in marks
            )
            for k in range(5, 14)
        )
        text = [*"".join(records)]
        text[rng.randrange(len(text))] = rng.choice("0:/ABab \n" + letter)
        cells, *span = ours.scan("".join(text), 0)
        assert (cells, *span) == twin.scan("".join(text), 0)
        assert ours.rows(cells, (0, 2, 1), (*tables,)) == twin.rows(cells, (0, 2, 1), tables)
        assert ours.lines_in(cells) == twin.lines_in(cells)
        found += bool(cells)
    assert found > 100
