"""Samples, batches, columns, records and lists, from every kind of slice."""

import random
import tracemalloc
from itertools import islice
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    INTEGER_TYPES,
    array_of,
    bit_formula,
    listed_windows,
    puzzles,
    refused,
    uneven_items,
    windows,
)

import hanoi_fast
from hanoi_fast import Move, reference

LAYOUTS = st.sampled_from(["triple", "action", "pair", "disk", "source", "target"])
TWO_DISKS = [(1, 0, 1), (2, 0, 2), (1, 1, 2)]


def test_layouts_are_columns(side):
    s = side.solve(4, pegs=(5, 300, 7))
    rows = s.to_numpy()
    for layout, columns in ("pair", slice(1, 3)), ("disk", 0), ("source", 1), ("target", 2):
        assert np.array_equal(s.to_numpy(layout=layout), rows[:, columns])
    assert s.to_numpy(layout="disk").dtype == np.int8


@given(listed_windows(200, (1, 1, -1, 3, -7, 65)), LAYOUTS, st.randoms(use_true_random=False))
def test_any_slice_acts_as_its_array(window, layout, rng):
    *slices, moves, pegs = window
    whole = array_of(moves, pegs, layout)
    size = len(whole)
    indexes = np.array([rng.randrange(-size, size) for _ in range(6 if size else 0)], int)
    for s in slices:
        assert np.array_equal(s.to_numpy(layout=layout), whole)
        found = s.take(indexes.reshape(2, -1) if size else [], layout=layout)
        assert found.dtype == s.to_numpy(layout=layout).dtype
        assert np.array_equal(found, whole[indexes.reshape(2, -1) if size else []])
        batches = list(s.batches(7, layout=layout))
        assert [b.tolist() for b in batches] == [
            whole[k : k + 7].tolist() for k in range(0, size, 7)
        ]
        assert s.to_list() == list(s) == moves
        out = np.full(whole.size + 1, 99, "i8")
        assert (s.fill(out, layout=layout), out.tolist()) == (size, [*whole.flat, 99])


@given(puzzles(max_disks=130), st.randoms(use_true_random=False))
def test_slice_after_slice_of_one_solution(puzzle, rng):
    """Later slices come from ropes that earlier ones have left."""
    fast, plain, first = hanoi_fast.solve(**puzzle), reference.solve(**puzzle), 0
    for _ in range(14):
        first = rng.choice([first + 3, rng.randint(0, plain.size), plain.size // 2])
        moves = [plain[index] for index in range(plain.size)[first : first + 3]]
        part = fast[first : first + 3]
        assert part.to_numpy().tolist() == array_of(moves, plain.pegs).tolist()
        assert [batch.tolist()[0] for batch in part.batches(1)] == part.to_numpy().tolist()
        assert np.array_equal(part.states(), part.states(range(part.size + 1)))


def test_labels_that_are_equal_are_not_taken_for_each_other(side):
    assert side.solve(1, pegs=(0, 1, 2)).to_list(tuple) == [(1, 0, 2)]
    for pegs in (False, True, 2), (0.0, 1, 2):
        with pytest.raises(TypeError):
            side.solve(1, pegs=pegs)


def test_plain_tuples_are_plain(side):
    for s in side.solve(3), side.solve(3)[::2]:
        assert {type(move) for move in s.to_list(tuple)} == {tuple}
        assert {type(move) for move in s.to_list()} == {Move}


def test_more_samples_than_a_kernel_takes_at_once():
    indexes = np.random.default_rng(0).integers(0, 255, 150_000)
    expected = array_of(reference.hanoi(8), "ABC")[indexes]
    assert np.array_equal(hanoi_fast.solve(8).take(indexes), expected)


def test_a_layout_is_one_entry_in_one_table(side):
    s, moves = side.solve(8), reference.hanoi(8)
    expected = np.column_stack([array_of(moves, "ABC"), array_of(moves, "ABC", "action")])
    with patch.dict("hanoi_fast._solution.buffers.LAYOUTS", all=(*Move._fields, "action")):
        assert np.array_equal(s.to_numpy(layout="all"), expected)
        assert np.array_equal(s.take(range(255), layout="all"), expected)
        assert np.array_equal(s[::70].to_numpy(layout="all"), expected[::70])
        assert np.array_equal(next(s.batches(9, layout="all")), expected[:9])


@given(puzzles(), st.integers())
def test_samples_from_anywhere(puzzle, seed):
    fast, plain, rng = hanoi_fast.solve(**puzzle), reference.solve(**puzzle), random.Random(seed)
    indexes = [rng.randrange(-fast.size, fast.size) for _ in range(4 * bool(fast))]
    assert np.array_equal(fast.take(indexes), plain.take(indexes))
    assert np.array_equal(fast.states([*indexes, 0, -1]), plain.states([*indexes, 0, -1]))


@given(windows(longest=40))
def test_states_at_indexes(pair):
    everything = pair[1].states()
    for s in pair:
        assert np.array_equal(s.states(np.arange(s.size + 1)), everything)
        assert np.array_equal(s.states(-1), everything[-1])


@pytest.mark.parametrize("n", [63, 64, 65, 200])
def test_indexes_at_the_edges_of_a_word(side, n):
    s = side.solve(n)
    wanted = [k for k in (0, 2**62, 2**63 - 2, 2**63, 2**64 - 2, 2**64 - 1, 2**64) if k < s.size]
    for indexes in (
        wanted,
        np.array(wanted[:6], "u8"),
        np.array([-1, 5, -(2**62)]),
        [-1, wanted[-1]],
    ):
        moves = [bit_formula(n, int(k) % s.size) for k in indexes]
        assert s.take(indexes).tolist() == [
            [d, "ABC".index(a), "ABC".index(b)] for d, a, b in moves
        ]
    assert s.states([-1]).tolist() == s.states([s.size]).tolist() == [[2] * n]
    far = s[:: -(s.size // 3)]
    assert np.asarray(far)[:, 0].tolist() == [move.disk for move in far]


def test_masks_and_scalars(side):
    s = side.solve(2)
    assert s.take([True, False, True]).tolist() == [[1, 0, 1], [1, 1, 2]]
    assert (s.take(1).tolist(), s.take(np.int8(-1), layout="disk").tolist()) == ([2, 0, 2], 1)


@pytest.mark.parametrize(
    ("call", "error", "match"),
    [
        (lambda s: s.take([0, 3]), IndexError, "index 3 is out of range for 3 moves"),
        (lambda s: s.take([-4]), IndexError, "index -4 is out of range"),
        (lambda s: s.states([4]), IndexError, "for 4 states"),
        (lambda s: s.take([True]), IndexError, "mask"),
        (lambda s: s.take([1.0]), TypeError, "integer"),
        (lambda s: s.take(np.ones(1)), TypeError, "integers"),
        (lambda s: s.batches(0), ValueError, "1 or more"),
        (lambda s: s.batches(1, layout="x"), ValueError, "layout"),
        (lambda s: s.to_list("x"), TypeError, "function"),
        (lambda s: np.asarray(s, "u1,u1"), TypeError, "integer fields"),
        (lambda s: np.asarray(s, "u1,u1,f4"), TypeError, "integer fields"),
        (
            lambda s: s.fill(np.zeros(3, "u1,u1,u1,u1")[["f0", "f1", "f2"]]),
            ValueError,
            "wider record",
        ),
        (lambda s: s.fill(np.zeros(2, "u1,u1,u1")), ValueError, "holds 2 records"),
    ],
)
def test_bad_arguments(call, error, match):
    refused(error, match, lambda side: call(side.solve(2)))


@pytest.mark.parametrize(
    "dtype", ["u1,u1,u1", "i8,>u2,i1", np.dtype("u1,i4,u2", align=True)], ids=str
)
def test_structured_types(side, dtype):
    s, out = side.solve(2), np.zeros(4, dtype)
    assert np.asarray(s, dtype).tolist() == s.to_numpy(dtype).tolist() == TWO_DISKS
    assert (s.fill(out), out.tolist()) == (3, [*TWO_DISKS, (0, 0, 0)])
    assert np.asarray(s[::-1], dtype).tolist() == TWO_DISKS[::-1]


def test_fields_go_by_name_and_must_be_wide_enough(side):
    named = side.solve(2).to_numpy([("source", "u1"), ("target", "u1"), ("disk", "u1")])
    assert named["disk"].tolist() == [1, 2, 1]
    with pytest.raises(ValueError, match="'f0' is too narrow"):
        side.solve(300)[:1].to_numpy("u1,u2,u2")


def test_batches_are_lazy_and_their_own(side):
    first, second = islice(side.solve(100).batches(5), 2)
    assert np.array_equal(np.concatenate([first, second]), side.solve(100)[:10].to_numpy())


def test_what_one_seed_gives(side):
    starts, goals = side.random_puzzles(2, 5, distance=9, seed=1)
    assert (starts.tolist(), goals.tolist(), starts.dtype) == (
        [[0, 1, 1, 1, 2], [1, 2, 1, 1, 0]],
        [[0, 2, 2, 1, 0], [2, 2, 0, 2, 0]],
        np.int8,
    )


def test_a_distance_past_any_search_is_refused_without_one():
    with pytest.raises(ValueError, match=r"20 disks.* 289 moves"):
        hanoi_fast.random_puzzles(1, 30, pegs=4, distance=1000)


@pytest.mark.parametrize("keywords", [{}, {"distance": 50}, {"pegs": (0, 1, 2**40)}], ids=str)
@pytest.mark.parametrize("n", [8, 40])
def test_the_memory_guard_of_random_puzzles_knows_their_peak(n, keywords):
    hanoi_fast.random_puzzles(1, n, **keywords)
    tracemalloc.start()
    hanoi_fast.random_puzzles(100_000, n, **keywords)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    less = patch("hanoi_fast._system.machine.memory_limit", lambda: 95 * peak)
    with less, pytest.raises(MemoryError):
        hanoi_fast.random_puzzles(10_000_000, n, **keywords)


GAPPED = np.dtype([("target", ">u2"), ("disk", "i1"), ("source", "u8")], align=True)


@pytest.mark.parametrize("dtype", [*INTEGER_TYPES, GAPPED], ids=str)
@pytest.mark.parametrize("puzzle", [{"n": 9}, {"n": 30, "pegs": 4}, {"n": 70}], ids=str)
@pytest.mark.parametrize("step", [1, -3, 65])
def test_take_and_batches_have_a_dtype(side, dtype, puzzle, step):
    pegs = tuple(range(puzzle.get("pegs", 3)))
    moves = list(reference.solve(puzzle["n"], pegs=pegs)[:500])[::step]
    rows = [(b, d, a) for d, a, b in moves] if dtype is GAPPED else moves
    expected, s = np.array(rows, dtype), side.solve(**puzzle)[:500][::step]
    count = 4500 if side is hanoi_fast else 5  # so many take another kernel
    indexes = np.random.default_rng(0).integers(len(moves), size=(2, count))
    for found, wanted in (
        (s.take(indexes, dtype=dtype), expected[indexes]),
        (s.take([], dtype=dtype), expected[:0]),
        (list(s.batches(5, dtype=dtype))[1], expected[5:10]),
    ):
        assert (found.dtype, found.tolist()) == (wanted.dtype, wanted.tolist())


@pytest.mark.parametrize("step", [1, 2, 65])
def test_labels_that_need_an_unsigned_type(side, step):
    pegs = 2**63, 1, 2**64 - 1
    moves = list(map(list, reference.solve(8, pegs=pegs)))[::step]
    s = side.solve(8, pegs=pegs)[::step]
    assert s.to_numpy("u8").tolist() == moves
    assert s.take([0, 2], dtype="u8").tolist() == [moves[0], moves[2]]
    assert next(s.batches(3, dtype="u8")).tolist() == moves[:3]
    with pytest.raises(ValueError, match="2\\*\\*63"):
        s.take([0], dtype="i8")


def test_a_tensor_is_told_how_to_become_a_buffer(side):
    tensor = type("Tensor", (), {"numpy": None})()
    with pytest.raises(TypeError, match=r"pass out\.numpy\(\)"):
        side.solve(1).fill(tensor)


@pytest.mark.parametrize("step", [1, 2])
@pytest.mark.parametrize(
    ("index", "advice"),
    [
        ([0, 1, 2], r"s\.take\(indexes\)"),
        (np.arange(3), r"s\.take\(indexes\)"),
        (np.ones(7, bool), r"s\.take\(indexes\)"),
        (np.s_[:, 0], r's\.to_numpy\(layout="disk"\)'),
        (np.s_[..., 1:], r's\.to_numpy\(layout="disk"\)'),
    ],
)
def test_numpys_ways_to_index_are_told_what_to_call(step, index, advice):
    refused(TypeError, advice, lambda side: side.solve(3)[::step][index])


@uneven_items
def test_uneven_indexes_are_refused_in_our_words():
    refused(TypeError, "each of indexes must be an int", lambda side: side.solve(3).take([1, [2]]))
