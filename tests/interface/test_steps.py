"""Slices with a step. Both sides share them, so a list of the moves is the judge."""

import pytest
from support import bit_formula

MOVES = [bit_formula(9, index) for index in range(2**9 - 1)]
CODES = [[disk, "ABC".index(a), "ABC".index(b)] for disk, a, b in MOVES]
SLICES = [slice(*each) for each in [(None, None, -1), (400, 7, -1), (3, None, 2), (500, 3, -64)]]
SLICES += [slice(1, None, 65), slice(None, None, -100), slice(5, 5, -1), slice(9, 2, 3)]


@pytest.mark.parametrize("part", SLICES, ids=str)
def test_a_stepped_slice_is_that_of_a_list(side, part):
    moves, expected = side.solve(9)[part], MOVES[part]
    assert list(moves) == moves.to_list() == moves.to_list(tuple) == expected
    assert list(reversed(moves)) == expected[::-1]
    for dtype in "u1", "i2", "i8":
        assert moves.to_numpy(dtype).tolist() == CODES[part]
    records = moves.to_numpy([("disk", ">u4"), ("source", "u1"), ("target", "<i2")])
    assert list(map(list, records.tolist())) == CODES[part]
    for move in {*MOVES, (1, "A", "A"), None}:
        assert (move in moves, moves.count(move)) == (move in expected, expected.count(move))
        for bounds in (), (3,), (-20, -2):
            if move in expected[slice(*(*bounds, None, None)[:2])]:
                assert moves.index(move, *bounds) == expected.index(move, *bounds)
            else:
                with pytest.raises(ValueError, match="is not in"):
                    moves.index(move, *bounds)


def test_a_reversed_solution_is_searched_without_walking(side):
    backwards = side.solve(64)[::-1]
    assert (64, "A", "B") not in backwards
    assert backwards.count((63, "A", "B")) == 1
    assert backwards.index((63, "A", "B")) == 2**64 - 2 - (2**62 - 1)
