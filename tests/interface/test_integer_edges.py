"""Values on both sides of the edge of each integer type, wherever such a value is held."""

import gzip
import io
from itertools import permutations

import numpy as np
import pytest
from support import INTEGER_TYPES, array_of, checked, refused, written

import hanoi_fast
from hanoi_fast import reference, solve

# For each type: the first value of its upper half, and its last.
EDGES = [
    (dtype, value)
    for dtype in INTEGER_TYPES
    for value in (np.iinfo(dtype).max // 2 + 1, np.iinfo(dtype).max)
]


@pytest.mark.parametrize(("dtype", "peg"), EDGES)
def test_a_large_peg_is_written_and_checked(side, dtype, peg):
    pegs = 1, peg, 0
    moves = [list(move) for move in reference.hanoi(3, *pegs)]
    s, out = side.solve(3, pegs=pegs), np.empty((7, 3), dtype)
    s.fill(out)
    for found in out, s.to_numpy(dtype), s.take(range(7), dtype=dtype), *s.batches(7, dtype=dtype):
        assert found.tolist() == moves
    assert s[::-2].to_numpy(dtype).tolist() == moves[::-2]
    for given in np.array(moves, dtype), np.array(moves, dtype)[:, 1:], moves, s, written(s):
        assert side.check(given, 3, pegs=pegs).status == "optimal"


@pytest.mark.parametrize("bits", [8, 16, 32, 64])
def test_a_negative_cell_is_not_the_peg_with_its_bits(bits):
    peg = 2**bits - 2
    verdict = checked(np.array([[1, 0, -2]], f"int{bits}"), 1, pegs=(0, 1, peg))
    assert verdict.reason == "unknown_peg"
    rows = np.array([[-2]], f"int{bits}")
    refused(ValueError, "has -2", lambda side: side.distances(rows, pegs=(0, 1, peg)))


@pytest.mark.parametrize(("dtype", "peg"), EDGES)
def test_a_large_peg_in_states(side, dtype, peg):
    rows, pegs = np.array([[0, 0], [peg, 0]], dtype), (0, 1, peg)
    after, legal = side.step(rows, [1, 5], pegs=pegs)
    assert (after.tolist(), after.dtype, legal.all()) == ([[peg, 0], [1, 0]], dtype, True)
    assert side.distances(rows, pegs=pegs).tolist() == [3, 3]
    assert side.best_actions(rows, pegs=pegs).tolist() == [0, 5]


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_a_peg_just_past_a_type_is_refused(dtype):
    pegs = 0, 1, np.iinfo(dtype).max + 1
    rows, out = np.zeros((1, 1), dtype), np.zeros(3, dtype)
    refused(ValueError, "too narrow", lambda side: side.step(rows, [1], pegs=pegs))
    refused(ValueError, r"too narrow|2\*\*63", lambda side: side.solve(1, pegs=pegs).fill(out))


@pytest.mark.parametrize(
    ("peg", "dtype"),
    [(127, "i1"), (128, "i2"), (2**15 - 1, "i2"), (2**15, "i4"), (2**31 - 1, "i4"), (2**31, "i8")],
)
def test_the_default_type_is_the_smallest_that_fits(side, peg, dtype):
    s = side.solve(1, pegs=(0, 1, peg))
    saved = np.load(io.BytesIO(written(s, "npy")))
    for array in s.to_numpy(), saved, s.states(), s.states([1]):
        assert (array.dtype, array.max()) == (dtype, peg)
    starts, _ = side.random_puzzles(50, 2, pegs=s.pegs, seed=0)
    assert (starts.dtype, starts.max()) == (dtype, peg)


@pytest.mark.parametrize(("n", "dtype"), [(127, "i1"), (128, "i2"), (256, "i2"), (4096, "i2")])
def test_the_largest_disk_fits_its_type(side, n, dtype):
    s = side.solve(n)[2 ** (n - 1) - 1 :][:1]
    for array in s.to_numpy(), s.take([0]), np.load(io.BytesIO(written(s, "npy"))):
        assert (array.dtype, array.tolist()) == (dtype, [[n, 0, 2]])
    for moves in s, s.to_numpy(), list(s), written(s):
        assert side.check(moves, n, start=s.start, goal=s.goal).status == "optimal"


@pytest.mark.parametrize(("pegs", "dtype"), [(11, "i1"), (12, "i2"), (16, "i2"), (17, "i2")])
def test_the_last_action_fits_its_type(side, pegs, dtype):
    last, labels = pegs * (pegs - 1) - 1, range(pegs)
    puzzle = {"pegs": labels, "start": pegs - 1, "goal": pegs - 2}
    s = side.solve(1, **puzzle)
    best = side.best_actions([[pegs - 1]], pegs=labels, goal=pegs - 2)
    for ids in s.to_numpy(layout="action"), s.take([0], layout="action"), best:
        assert (ids.dtype, ids.tolist()) == (dtype, [last])
    assert side.check(best, 1, layout="action", **puzzle).status == "optimal"
    assert side.step([[pegs - 1]], best, pegs=labels)[0].tolist() == [[pegs - 2]]
    assert side.legal_actions([[pegs - 1]], pegs=labels)[0, last]


@pytest.mark.parametrize(("pegs", "dtype"), [(11, "i1"), (16, "u1")])
def test_a_byte_holds_the_actions_of_so_many_pegs(side, pegs, dtype):
    s = side.solve(pegs, pegs=pegs, start=chr(ord("A") + pegs - 1), goal="A")
    expected = array_of(list(s), s.pegs, "action")
    assert s.to_numpy(dtype, layout="action").tolist() == expected.tolist()
    with pytest.raises(ValueError, match="too narrow"):
        side.solve(1, pegs=pegs + 1).to_numpy(dtype, layout="action")


@pytest.mark.parametrize(
    ("n", "rule"),
    [
        *[(n, "classic") for n in (31, 32, 33, 63, 64)],
        *[(n, rule) for n in (20, 21, 39, 40) for rule in ("cyclic", "adjacent")],
    ],
)
def test_distances_between_any_states_fill_a_word(n, rule):
    starts, goals = np.random.default_rng(n).integers(0, 3, (2, 12, n))
    towers = np.array([[[a] * n, [b] * n] for a, b in permutations(range(3), 2)])
    starts, goals = np.vstack([starts, towers[:, 0]]), np.vstack([goals, towers[:, 1]])
    pairs = list(zip(starts, goals, strict=True))
    plain = [reference.solve(n, start=a, goal=b, rule=rule) for a, b in pairs]
    assert hanoi_fast.distances(starts, goal=goals, rule=rule).tolist() == [s.size for s in plain]
    best = hanoi_fast.best_actions(starts, goal=goals, rule=rule)
    assert np.array_equal(best, reference.best_actions(starts, goal=goals, rule=rule))
    for (a, b), s in zip(pairs, plain, strict=True):
        assert hanoi_fast.check([], n, start=a, goal=b, rule=rule).remaining == s.size


@pytest.mark.parametrize("edge", [2**7, 2**8, 2**15, 2**16, 2**31, 2**32, 2**63, 2**64])
@pytest.mark.parametrize("puzzle", [{"n": 66}, {"n": 50, "rule": "cyclic"}], ids=str)
def test_indexes_round_an_edge(edge, puzzle):
    fast, plain = solve(**puzzle), reference.solve(**puzzle)
    indexes = [edge - 2, edge - 1, edge]
    expected = array_of([plain[index] for index in indexes], "ABC")
    assert np.array_equal(fast.take(indexes), expected)
    assert np.array_equal(fast[edge - 2 : edge + 1].to_numpy(), expected)
    assert np.array_equal(fast.states(indexes), plain.states(indexes))
    narrowest = np.array(indexes[:2], np.min_scalar_type(edge - 1))
    assert np.array_equal(fast.take(narrowest), expected[:2])


def test_a_gzip_file_of_over_4_gib_of_text(tmp_path):
    moves = 2**32 // 1001 + 1000
    solve(23)[:moves].write(tmp_path / "moves.gz", "{disk:1000}")
    size = 0
    with gzip.open(tmp_path / "moves.gz") as file:  # which verifies the checksum and the length
        while block := file.read(1 << 20):
            size += len(block)
    assert size == 1001 * moves
