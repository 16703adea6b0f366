"""A caller's functions and objects meet the same calls on both engines, as with a plain list."""

from dataclasses import dataclass, field
from itertools import count

import pytest
from hypothesis import given
from support import listed_windows

WINDOWS = listed_windows(longest=3000, steps=(1, 1, -1, 3, 70))


@dataclass
class Witness:
    """A function that notes its arguments. It cannot be hashed, and is false while it has none."""

    seen: list = field(default_factory=list)

    def __call__(self, move):
        self.seen.append(move)
        return [*move]

    def __len__(self):
        return len(self.seen)


def test_a_function_that_counts_is_called_for_each_move(side):
    steps = count(1)
    assert side.solve(3).to_list(lambda move: next(steps)) == [1, 2, 3, 4, 5, 6, 7]


@given(WINDOWS)
def test_convert_is_called_as_map_calls_it(window):
    *slices, moves, _ = window
    for s in slices:
        witness = Witness()
        results = s.to_list(witness)
        assert witness.seen == moves
        assert results == [list(move) for move in moves]
        assert len(set(map(id, results))) == len(moves)


@given(WINDOWS)
def test_a_shared_convert_is_called_for_each_distinct_move_in_order(window):
    *slices, moves, _ = window
    for s in slices:
        witness = Witness()
        results = s.to_list(witness, shared=True)
        assert witness.seen == list(dict.fromkeys(moves))
        assert results == [list(move) for move in moves]
        assert len(set(map(id, results))) == len(set(moves))


@pytest.mark.parametrize("step", [1, 2])
def test_a_shared_convert_cannot_cut_the_list_short(side, step):
    one_result = iter([0])
    with pytest.raises((StopIteration, RuntimeError)):
        side.solve(3)[::step].to_list(lambda move: next(one_result), shared=True)


class Matcher:
    """It equals one move, and notes what it is compared with."""

    def __init__(self, wanted):
        self.wanted, self.seen = wanted, []

    def __eq__(self, move):
        self.seen.append(move)
        return move == self.wanted


@given(listed_windows(steps=(1, -1)))
def test_a_value_is_compared_with_each_distinct_move_in_order(window):
    *slices, moves, _ = window
    wanted = moves[len(moves) // 2] if moves else None
    distinct = list(dict.fromkeys(moves))
    counted = []
    for s in slices:
        finder, counter = Matcher(wanted), Matcher(wanted)
        assert (finder in s) == bool(moves)
        assert finder.seen == (distinct[: distinct.index(wanted) + 1] if moves else [])
        assert s.count(counter) == moves.count(wanted)
        counted.append(counter.seen)
    assert counted[0] == counted[1]


def test_a_move_with_its_own_equality(side):
    class AnyDisk(side.Move):
        def __eq__(self, move):
            return self[1:] == move[1:]

    assert side.solve(3).count(AnyDisk(1, "A", "C")) == 3


def test_a_tuple_with_its_own_items(side):
    class TargetFirst(tuple):
        def __iter__(self):
            return iter((self[1], self[0]))

    assert side.check([TargetFirst("CA")], 1).status == "optimal"
