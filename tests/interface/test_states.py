"""States in bulk, against search on every state of small puzzles."""

import itertools
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    INTEGER_TYPES,
    array_of,
    listed_windows,
    refused,
    search,
    state_of,
    successors,
    tower,
    uneven_items,
)

import hanoi_fast
from hanoi_fast import reference
from hanoi_fast._fast import arrays, states

UNEVEN = ValueError if np.lib.NumpyVersion(np.__version__) >= "1.24.0" else TypeError

ACTIONS = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]
FUNCTIONS = ["distances", "best_actions", "legal_actions"]


def test_states_of_two_disks(side):
    found = side.solve(2).states()
    assert (found.tolist(), found.dtype) == ([[0, 0], [1, 0], [1, 2], [2, 2]], np.int8)
    assert side.solve(2, pegs=(5, 2**40, 0))[1:2].states().tolist() == [[2**40, 5], [2**40, 0]]
    assert side.solve(0).states().shape == (1, 0)


@given(listed_windows(), st.sampled_from([1, 300, arrays.CHUNK_BYTES]))
def test_states_of_any_window(window, chunk_bytes):
    fast, plain, moves, pegs = window
    expected = np.repeat(plain.states([0]), len(moves) + 1, axis=0)
    for row, (disk, _, target) in enumerate(array_of(moves, pegs), 1):
        expected[row:, disk - 1] = target
    for s in fast, plain:
        with patch.object(arrays, "CHUNK_BYTES", chunk_bytes):
            found = s.states()
        assert found.dtype == expected.dtype
        assert np.array_equal(found, expected)


@pytest.mark.parametrize("largest", [300, 70_000, 2**63 - 1])
def test_states_with_wide_codes(largest):
    fast, plain = (side.solve(5, pegs=(1, largest, 0)) for side in (hanoi_fast, reference))
    assert np.array_equal(fast.states(), plain.states())


def test_states_that_cannot_fit():
    refused(MemoryError, "states need .* slices", lambda side: side.solve(50).states())


@pytest.mark.parametrize("n", range(6))
@pytest.mark.parametrize("goal", range(3))
def test_every_state_against_search(side, n, goal):
    homes = list(itertools.product(range(3), repeat=n))
    rows = np.array(homes, np.uint8)
    distances = side.distances(rows, goal="ABC"[goal])
    best = side.best_actions(rows, goal="ABC"[goal])
    legal = side.legal_actions(rows)
    assert (distances.dtype, best.dtype, legal.dtype) == (np.int64, np.int8, np.bool_)
    to_go = search(tower(n, goal))
    for i, state in enumerate(map(state_of, homes)):
        after = {move[1:]: reached for move, reached in successors(state).items()}
        assert distances[i] == to_go[state]
        assert legal[i].tolist() == [action in after for action in ACTIONS]
        if to_go[state]:
            assert to_go[after[ACTIONS[best[i]]]] == to_go[state] - 1
        else:
            assert best[i] == -1


@given(
    n=st.sampled_from([1, 7, 20, 63, 64]),
    dtype=st.sampled_from([*INTEGER_TYPES, ">i2", "<i2"]),
    pegs=st.sampled_from([(0, 1, 2), (1, 2, 3), (100, 0, 7)]),
    order=st.sampled_from("CF"),
    step=st.sampled_from([1, -2]),
)
def test_any_type_and_stride(n, dtype, pegs, order, step):
    rows = np.random.default_rng(n).choice(pegs, (10, n)).astype(dtype, order=order)[::step, ::step]
    rows.flags.writeable = False
    for name in FUNCTIONS:
        with patch.object(states, "CHUNK_CELLS", 130):
            found = getattr(hanoi_fast, name)(rows, pegs=pegs)
        assert np.array_equal(found, getattr(reference, name)(rows, pegs=pegs))


def test_the_longest_distance_and_no_rows(side):
    assert side.distances([[0] * 64]).tolist() == [2**64 - 1]
    assert side.legal_actions(np.empty((0, 5), int)).shape == (0, 6)
    assert side.distances(np.empty((0, 5), int)).shape == (0,)


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("code", [3, -1, 256, -(2**63)])
def test_a_bad_code_names_its_row(name, code):
    rows = np.zeros((9, 64), np.int64)
    rows[7:, 4] = code
    with patch.object(states, "CHUNK_CELLS", 130):
        refused(
            ValueError, f"has {code} for disk 5 in row 7", lambda side: getattr(side, name)(rows)
        )


@pytest.mark.parametrize(
    ("rows", "keywords", "error", "match"),
    [
        (np.zeros((1, 3)), {}, TypeError, "integers, got float64"),
        ([0, 1, 2], {}, ValueError, r"shape \(rows, n\)"),
        ([[0] * 65], {}, ValueError, "up to 64"),
        ([[0] * 41], {"rule": "cyclic"}, ValueError, "up to 40"),
        ([[0]], {"pegs": 4, "goal": [[0]]}, ValueError, "one state on more than three"),
        ([[0]], {"goal": [[0], [1]]}, ValueError, "have 1 rows"),
        ([[0]], {"goal": [[3]]}, ValueError, "goal has 3 for disk 1 in row 0"),
        ([[0]], {"goal": "D"}, ValueError, "goal must be one of"),
        (np.zeros((1, 1), "u1"), {"pegs": (1, 2, 256)}, ValueError, "row 0"),
    ],
)
def test_bad_arguments(rows, keywords, error, match):
    refused(error, match, lambda side: side.distances(rows, **keywords))


@pytest.mark.parametrize(
    ("n", "rule", "most", "dtype"),
    [
        (63, "classic", 2**63 - 1, np.int64),
        (64, "classic", 2**64 - 1, object),
        (39, "adjacent", 3**39 - 1, np.int64),
        (40, "adjacent", 3**40 - 1, object),
    ],
)
def test_distances_can_be_subtracted(side, n, rule, most, dtype):
    found = side.distances([[0] * n, [2] * n], rule=rule)
    assert (found.dtype, np.diff(found).tolist()) == (dtype, [-most])


def test_a_goal_of_three_dimensions_is_refused():
    rows = np.zeros((4, 2), int)
    goal = np.zeros((4, 2, 1), int)
    refused(ValueError, "shape", lambda side: side.distances(rows, goal=goal))


@pytest.mark.parametrize(
    ("states", "error"),
    [
        ([((3,), (2, 1), ())], UNEVEN),
        (((3,), (2, 1), ()), UNEVEN),
        ([[0, 0], [0]], UNEVEN),
        ([((3,), (2,), (1,))], ValueError),
        ([0, 0, 0], ValueError),
    ],
)
@pytest.mark.parametrize("function", ["distances", "best_actions", "legal_actions"])
@uneven_items
def test_stacks_are_told_to_be_rows_of_pegs(function, states, error):
    advice = r"rows of pegs, such as s\.states\(\) gives"
    refused(error, advice, lambda side: getattr(side, function)(states))


@uneven_items
def test_uneven_goals_and_actions_are_refused_in_our_words():
    stacks = [((3, 2), (), (1,)), ((3,), (2,), (1,))]
    refused(UNEVEN, "goal.*rows of pegs", lambda side: side.distances([[0] * 3] * 2, goal=stacks))
    refused(UNEVEN, "actions.*one for each", lambda side: side.step([[0], [0]], [1, [1]]))
