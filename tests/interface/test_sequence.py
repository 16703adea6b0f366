"""`hanoi`, and `Solution` as a sequence."""

import copy
import enum
import pickle
from collections.abc import Sequence
from unittest.mock import ANY

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import bit_formula, listed_windows, play, tower, windows

import hanoi_fast
from hanoi_fast import Move, reference

BOUNDS = st.none() | st.integers(-40, 40)
SLICES = st.builds(slice, BOUNDS, BOUNDS, st.sampled_from([None, 1, -1, 2, -3, 50]))


def test_three_disks(side):
    spelled = ["1AC", "2AB", "1CB", "3AC", "1BA", "2BC", "1AC"]
    assert side.hanoi(3) == [(int(disk), source, target) for disk, source, target in spelled]


def test_disks_follow_the_ruler_sequence(side):
    assert [m.disk for m in side.solve(5)[:16]] == [1, 2, 1, 3, 1, 2, 1, 4, 1, 2, 1, 3, 1, 2, 1, 5]


@pytest.mark.parametrize("n", [0, 1, 2, 8, 9, 13])
def test_hanoi_is_a_legal_list_of_moves(side, n):
    moves = side.hanoi(n)
    assert type(moves) is list
    assert {type(move) for move in moves} <= {Move}
    assert len(moves) == 2**n - 1
    assert play(tower(n, 0), moves) == tower(n, 2)
    assert moves == list(side.solve(n)) == list(reversed(side.solve(n)))[::-1]


def test_a_list_large_enough_for_huge_pages():
    assert hanoi_fast.hanoi(20) == reference.hanoi(20)


def test_hanoi_takes_source_spare_target(side):
    assert side.hanoi(1, "x", "y", "z") == [(1, "x", "z")]
    assert side.hanoi(2, target=0, spare=5, source=9) == [(1, 9, 5), (2, 9, 0), (1, 5, 0)]


def test_each_list_is_the_callers_own(side):
    side.hanoi(3).clear()
    assert len(side.hanoi(3)) == 7


def test_numpy_and_enum_arguments_become_plain_values(side):
    Peg = enum.Enum("Peg", {"L": "left", "M": "mid", "R": "right"}, type=str)
    assert repr(side.solve(np.int8(1), pegs=list(Peg))[0]) == repr(Move(1, "left", "right"))
    assert repr(side.solve(1, pegs=np.arange(3), goal=np.int64(1))[0]) == repr(Move(1, 0, 1))


@pytest.mark.parametrize("n", [33, 64, 65, 66, 4096])
def test_indexes_round_the_machine_words(side, n):
    s = side.solve(n)
    assert s.size == 2**n - 1
    for edge in 2**31, 2**32, 2**63, 2**64:
        indexes = [k for k in range(edge - 3, edge + 3) if k < s.size]
        expected = [bit_formula(n, k) for k in indexes]
        assert [s[k] for k in indexes] == expected == list(s[edge - 3 : edge + 3])
    assert s[-1] == next(reversed(s)) == bit_formula(n, s.size - 1)
    assert s[-s.size] == next(iter(s)) == bit_formula(n, 0)


def test_only_len_overflows(side):
    s = side.solve(64)
    with pytest.raises(OverflowError):
        len(s)
    assert len(side.solve(63)) == 2**63 - 1
    assert s
    assert s[::2]
    assert not s[5:5]
    assert next(reversed(s[::2])) == s[-1]
    assert isinstance(s, Sequence)


@given(first=SLICES, second=SLICES)
def test_slices_behave_as_on_a_list(side, first, second):
    lazy, moves = side.solve(5)[first][second], side.hanoi(5)[first][second]
    assert list(lazy) == moves == [lazy[k] for k in range(len(lazy))]
    assert list(reversed(lazy)) == moves[::-1]
    assert bool(lazy) == bool(moves)
    assert pickle.loads(pickle.dumps(lazy)) == lazy
    assert list(eval(repr(lazy), {"solve": side.solve})) == moves


def test_a_plain_slice_is_a_solution(side):
    s = side.solve(4)
    assert type(s[2:9]) is type(s[2:9:1]) is side.Solution
    assert not isinstance(s[::2], side.Solution)
    assert s[2:9].state(0) == s.state(2)


@given(listed_windows())
def test_any_window_acts_as_its_list(window):
    fast, plain, moves, _ = window
    assert list(fast) == list(plain) == moves
    assert list(reversed(fast)) == list(reversed(plain)) == moves[::-1]
    assert fast.state(fast.size // 2) == plain.state(fast.size // 2)
    for k in range(0, len(moves), 97):
        move = moves[k]
        assert fast[k] == plain[k] == move
        assert fast.count(move) == plain.count(move) == moves.count(move)
        assert fast.index(move) == plain.index(move) == moves.index(move)
        assert fast.index(move, k) == plain.index(move, k) == k


@pytest.mark.parametrize(
    "value",
    [(1, "A", "B"), (1.0, "A", "B"), (ANY, "B", "C"), (4, "A", "B"), [1, "A", "B"], (), None, "A"],
    ids=repr,
)
def test_search_compares_as_a_list_does(side, value):
    s, moves = side.solve(4), side.hanoi(4)
    assert (value in s) == (value in moves)
    assert s.count(value) == moves.count(value)


@pytest.mark.parametrize("n", [64, 4096])
def test_search_needs_no_walk(side, n):
    s = side.solve(n)
    assert s.index((n, "A", "C")) == 2 ** (n - 1) - 1
    assert (n, "A", "B") not in s
    assert (1, "B", "A") not in s
    assert s.count((1, "A", "B")) == (2 ** (n - 1) + 1) // 3
    with pytest.raises(ValueError, match="not in"):
        s.index((n, "A", "C"), 0, 2 ** (n - 1) - 1)


def test_state_follows_the_moves(side):
    s = side.solve(5)
    for k in range(s.size + 1):
        assert s.state(k) == play(tower(5, 0), s[:k])
    assert side.solve(0).state(0) == ((), (), ())


def test_equality_is_by_puzzle_and_window(side):
    s = side.solve(3)
    for same in reference.solve(3), s[:], side.solve(3, pegs=3, start=[[3, 2, 1], [], []]):
        assert s == same
        assert hash(s) == hash(same)
    for other in s[1:], side.solve(4)[:7], side.solve(3, goal="B"), list(s):
        assert s != other


def test_a_solution_tells_its_puzzle(side):
    s = side.solve(3, pegs=(1, 2, 3), goal=2, rule="cyclic")
    assert (s.n, s.pegs, s.rule) == (3, (1, 2, 3), "cyclic")
    assert (s.start, s.goal) == (tower(3, 0), tower(3, 1))
    assert (s[2:9].start, s[2:9].goal) == (s.state(2), s.state(9))
    for name in "n", "pegs", "rule", "start", "goal":
        with pytest.raises(AttributeError):
            setattr(s, name, None)


def test_it_is_immutable(side):
    s = side.solve(3)
    with pytest.raises(AttributeError):
        s.size = 1
    with pytest.raises(TypeError):
        s[0] = s[1]


def test_repr_is_the_call(side):
    assert repr(side.solve(64)) == "solve(64)"
    assert repr(side.solve(3, pegs=4, goal="B")[1:4]) == "solve(3, pegs=4, goal='B')[1:4]"


@given(pair=windows(), protocol=st.integers(0, pickle.HIGHEST_PROTOCOL))
def test_pickles_and_copies_keep_side_and_window(pair, protocol):
    for s in pair:
        for twin in pickle.loads(pickle.dumps(s, protocol)), copy.copy(s), copy.deepcopy(s):
            assert twin == s
            assert type(twin) is type(s)


def test_a_pickle_is_small_and_names_nothing_private(side):
    data = pickle.dumps([side.solve(4096)[:1000], Move(1, "A", "C")])
    assert len(data) < 300
    assert b"hanoi_fast._" not in data
    assert b"reference._" not in data
