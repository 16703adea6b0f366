"""`fill` and `to_numpy`, as users see them."""

import array
import ctypes
import itertools
import mmap

import numpy as np
import pytest
from support import INTEGER_TYPES, refused

import hanoi_fast
from hanoi_fast import reference, solve

TWO_DISKS = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_every_type_and_the_rest_stays(side, dtype):
    out = np.full((5, 3), 99, dtype)
    assert side.solve(2).fill(out) == 3
    assert out.tolist() == [*TWO_DISKS, [99] * 3, [99] * 3]


@pytest.mark.parametrize(
    "make",
    [
        lambda: bytearray(9),
        lambda: array.array("l", [0] * 9),
        lambda: mmap.mmap(-1, 9),
        lambda: memoryview(bytearray(37))[1:].cast("i"),
        lambda: (ctypes.c_int16 * 9)(),
        lambda: np.frombuffer(bytearray(73), "i8", offset=1),
    ],
)
def test_every_kind_of_buffer(side, make):
    out = make()
    side.solve(2).fill(out)
    assert np.asarray(memoryview(out)).reshape(3, 3).tolist() == TWO_DISKS


def test_a_buffer_of_characters(side):
    out = ctypes.create_string_buffer(9)
    side.solve(2).fill(out)
    assert out.raw == bytes([1, 0, 1, 2, 0, 2, 1, 1, 2])


@pytest.mark.parametrize("layout", ["triple", "pair"])
@pytest.mark.parametrize(
    "make",
    [
        bytearray,
        lambda size: array.array("h", [0] * size),
        lambda size: mmap.mmap(-1, size),
        ctypes.create_string_buffer,
        lambda size: np.zeros(size, "u4"),
    ],
)
def test_what_was_filled_can_be_checked(side, make, layout):
    out = make(7 * (3 if layout == "triple" else 2))
    side.solve(3).fill(out, layout=layout)
    assert side.check(out, 3, layout=layout).status == "optimal"
    assert "flat" in side.check(array.array("b", [0, 2, 1, 0, 1]), 3, layout=layout).message


def test_differences_do_not_wrap_round(side):
    moves = side.solve(3).to_numpy()
    assert (moves[:, 2] - moves[:, 1]).tolist() == [2, 1, -1, 2, -1, 1, 2]


@pytest.mark.parametrize(
    "names", ["source dest disk", "to from size_of_it", "x disk y", "target a b", "a b c"]
)
def test_a_field_that_is_named_after_a_column_holds_it(side, names):
    records = side.solve(1, pegs=(5, 6, 7)).to_numpy([(name, "i1") for name in names.split()])
    expected = {
        "source dest disk": (5, 7, 1),
        "to from size_of_it": (7, 5, 1),
        "x disk y": (5, 1, 7),
        "target a b": (7, 1, 5),
        "a b c": (1, 5, 7),
    }
    assert records.tolist() == [expected[names]]
    assert side.check(records, 1, pegs=(5, 6, 7)).status == "optimal"


def test_a_field_that_is_named_after_a_column_of_another_layout_is_refused():
    dtype = [("disk", "i1"), ("peg", "i1")]
    refused(TypeError, "source, target", lambda side: side.solve(1).to_numpy(dtype, layout="pair"))


def test_memmap(side, tmp_path):
    out = np.memmap(tmp_path / "moves", "u2", "w+", shape=(3, 3))
    side.solve(2).fill(out)
    assert out.tolist() == TWO_DISKS


def test_action_ids(side):
    ids = {"AB": 0, "AC": 1, "BA": 2, "BC": 3, "CA": 4, "CB": 5}
    s = side.solve(5)
    assert s.to_numpy(layout="action").tolist() == [ids[m.source + m.target] for m in s]
    last = side.solve(1, pegs=26, start="Z", goal="Y").to_numpy(layout="action")
    assert (last.tolist(), last.dtype) == ([649], np.int16)


def test_integer_labels_are_their_own_codes(side):
    s = side.solve(4, pegs=(7, 2**40, 1))
    assert np.asarray(s).dtype == np.int64
    assert np.array_equal(np.asarray(s), np.asarray(list(s)))
    assert s.to_numpy(layout="action").dtype == np.int8


def test_the_default_type_depends_on_the_puzzle_alone(side):
    assert side.solve(127)[:1].to_numpy().dtype == np.int8
    assert side.solve(128)[:1].to_numpy().dtype == np.int16
    assert side.solve(127)[:1].to_numpy("i1").tolist() == [[1, 0, 2]]


def test_no_moves(side):
    assert side.solve(0).to_numpy().shape == (0, 3)
    assert side.solve(3, goal="A").to_numpy(layout="action").shape == (0,)
    assert side.solve(0).fill(bytearray()) == 0


def test_asarray(side):
    assert np.asarray(side.solve(2), float).tolist() == TWO_DISKS
    with pytest.raises(ValueError, match="copy=False"):
        side.solve(2).__array__(copy=False)


@pytest.mark.parametrize(
    ("out", "keywords", "error", "match"),
    [
        (bytes(21), {}, TypeError, "read-only bytes"),
        ([0] * 21, {}, TypeError, "got list"),
        (np.zeros(21), {}, TypeError, "native integers"),
        (np.zeros(21, bool), {}, TypeError, "native integers"),
        (np.zeros(21, object), {}, TypeError, "native integers"),
        (np.zeros(21, np.dtype("i4").newbyteorder()), {}, TypeError, "native integers"),
        (np.zeros(21, "m8[s]"), {}, TypeError, "buffer of integers"),
        (np.zeros(20, int), {}, ValueError, "holds 20 integers, and must hold 21"),
        (np.zeros(42, int)[::2], {}, ValueError, "C-contiguous"),
        (np.zeros((7, 3), int, order="F"), {}, ValueError, "C-contiguous"),
        (np.zeros((3, 7), int), {}, ValueError, r"got shape \(3, 7\)"),
        (np.zeros((), int), {}, ValueError, "shape"),
        (np.zeros((7, 3), int), {"layout": "action"}, ValueError, "must be flat"),
        (np.zeros(21, int), {"layout": "pairs"}, ValueError, "'triple', 'action'"),
        (np.zeros(21, int), {"threads": 0}, ValueError, "threads must be 1 or more"),
        (np.zeros(21, int), {"threads": 1.0}, TypeError, "threads must be an integer"),
    ],
)
def test_a_refused_fill_writes_nothing(out, keywords, error, match):
    before = np.array(out).copy()
    refused(error, match, lambda side: side.solve(3).fill(out, **keywords))
    assert np.array_equal(out, before)


def test_narrow_types_are_refused_whatever_the_slice():
    out = np.zeros(3, "i1")
    refused(ValueError, "too narrow: got int8", lambda side: side.solve(128)[:1].fill(out))
    refused(ValueError, "need int16", lambda side: side.solve(256)[:0].to_numpy("u1"))
    refused(ValueError, r"2\*\*63", lambda side: side.solve(1, pegs=(0, 1, 2**63)).to_numpy())
    refused(TypeError, "integer type", lambda side: side.solve(1).to_numpy(float))
    refused(ValueError, "too small", lambda side: side.solve(4096).fill(np.zeros(3, int)))


@pytest.mark.slow
def test_every_move_of_thirty_disks():
    out = np.empty((2**30 - 1, 3), np.uint8)
    assert hanoi_fast.solve(30).fill(out) == len(out)
    swapped = np.array([0, 2, 1], np.uint8)
    for first in range(0, len(out), 1 << 20):
        rows = out[first : first + (1 << 20)]
        step = np.arange(first + 1, first + 1 + len(rows), dtype=np.uint32)
        assert np.array_equal(np.uint32(1) << rows[:, 0] - 1, step & -step)
        assert np.array_equal(rows[:, 1], swapped[(step & step - 1) % 3])
        assert np.array_equal(rows[:, 2], swapped[((step | step - 1) + 1) % 3])


def test_bytes_may_be_viewed_as_aligned_records(side):
    aligned = np.dtype([("disk", "u1"), ("source", "i4"), ("target", "u2")], align=True)
    out = np.zeros(3 * aligned.itemsize, "u1").view(aligned)
    side.solve(2).fill(out)
    assert out.tolist() == [(1, 0, 1), (2, 0, 2), (1, 1, 2)]

    wider = np.zeros(3 * 16, "u1").view([(name, "i4") for name in (*aligned.names, "reward")])
    with pytest.raises(ValueError, match="the others would be lost"):
        side.solve(2).fill(wider[list(aligned.names)])


@pytest.mark.parametrize("step", [2, -1, 65])
def test_a_stepped_slice_zeroes_the_gaps_of_a_record(side, step):
    record = np.dtype([("disk", "u1"), ("source", "<u2"), ("target", "u1")], align=True)
    moves = list(reference.solve(8, pegs=(0, 1, 2)))[::step]
    out = np.full(len(moves) * record.itemsize, 0xFF, "u1")
    side.solve(8)[::step].fill(out.view(record))
    assert out.tolist() == [byte for d, a, b in moves for byte in (d, 0, a, 0, b, 0)]


def test_a_kept_rope_serves_only_the_moves_that_it_holds():
    """Each slice comes straight after one whose rope ends or begins a move away from it."""
    moves = np.array(list(reference.solve(5, pegs=(7, 8, 9))))
    for size, shift in itertools.product(range(1, 9), (-1, 1)):
        for first in range(1, len(moves) - size):
            s = solve(5, pegs=(7, 8, 9))
            s._plan._spans.clear()
            for at in first, first + shift:
                assert np.array_equal(s[at : at + size].to_numpy(), moves[at : at + size])
