"""Every puzzle, with breadth-first search as the judge of shortest."""

import itertools
import random

import pytest
from hypothesis import given
from support import all_states, play, puzzles, search, state_of, tower

import hanoi_fast
from hanoi_fast import reference

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def assert_shortest(n, start, goal, distance, rule="classic"):
    puzzle = {"pegs": len(start), "start": start, "goal": goal, "rule": rule}
    fast = hanoi_fast.solve(n, **puzzle)
    moves = list(fast)
    assert fast.size == len(moves) == distance
    assert moves == list(reference.solve(n, **puzzle))
    assert play(start, moves, LETTERS, rule) == goal


@pytest.mark.parametrize("n", range(5))
@pytest.mark.parametrize("rule", ["classic", "cyclic", "adjacent"])
def test_every_pair_of_states(n, rule):
    for start in all_states(n):
        for goal, distance in search(start, rule).items():
            assert_shortest(n, start, goal, distance, rule)


@pytest.mark.parametrize("n", range(5, 9))
def test_sampled_pairs_of_states(n):
    rng = random.Random(n)
    for start in rng.sample(all_states(n), 3):
        for goal, distance in rng.sample(sorted(search(start).items()), 25):
            assert_shortest(n, start, goal, distance)


@pytest.mark.parametrize(
    ("pegs", "rule", "most"),
    [(3, "cyclic", 6), (3, "adjacent", 6), (4, "classic", 6), (5, "classic", 5)],
)
def test_between_any_two_towers(pegs, rule, most):
    for n, source in itertools.product(range(most + 1), range(pegs)):
        start = tower(n, source, pegs)
        distances = search(start, rule)
        for goal in (tower(n, target, pegs) for target in range(pegs)):
            assert_shortest(n, start, goal, distances[goal], rule)


@pytest.mark.parametrize(
    ("keywords", "sizes"),
    [
        ({"pegs": 4}, [0, 1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 129]),  # A007664
        ({"pegs": 5}, [0, 1, 3, 5, 7, 11, 15, 19, 23, 27, 31, 39]),  # A007665
        ({"rule": "cyclic", "goal": "B"}, [0, 1, 5, 15, 43, 119, 327]),  # A005665
        ({"rule": "cyclic"}, [0, 2, 7, 21, 59, 163, 447]),  # A005666
        ({"rule": "adjacent"}, [0, 2, 8, 26, 80, 242, 728]),  # A024023
        ({"rule": "adjacent", "goal": "B"}, [0, 1, 4, 13, 40, 121, 364]),
    ],
)
def test_sizes_from_the_oeis(side, keywords, sizes):
    assert [side.solve(n, **keywords).size for n in range(len(sizes))] == sizes


def test_four_pegs_and_64_disks(side):
    s = side.solve(64, pegs=4)
    assert s.size == 18433
    assert play(tower(64, 0, 4), s, LETTERS) == tower(64, 3, 4)


def test_the_largest_disk_may_move_twice(side):
    s = side.solve(3, start=[[3], [], [2, 1]], goal=[[2, 1], [], [3]])
    assert [move.disk for move in s] == [3, 1, 2, 1, 3]


def test_ties_fall_as_documented(side):
    once_or_twice = side.solve(2, start=[[2], [], [1]], goal=[[1], [], [2]])
    assert list(once_or_twice) == [(1, "C", "B"), (2, "A", "C"), (1, "B", "A")]
    parks_two = side.solve(4, pegs=4)
    assert parks_two.state(3) == ((4, 3), (2, 1), (), ())


def test_start_at_the_goal_needs_no_solver(side):
    state = [[3], [2], [1], []]
    assert side.solve(3, pegs=4, start=state, goal=state, rule="cyclic").size == 0


@given(puzzles(max_disks=200))
def test_windows_deep_inside_replay_from_state(puzzle):
    s = hanoi_fast.solve(**puzzle)
    first = s.size * 5 // 11
    window = s[first : first + 20]
    after = play(s.state(first), window, puzzle["pegs"], puzzle["rule"])
    assert after == s.state(first + window.size)


@pytest.mark.parametrize(
    "keywords",
    [
        {"rule": "cyclic"},
        {"rule": "adjacent"},
        *({"pegs": count} for count in (3, 4, 5, 8, 26)),
        {"start": state_of(random.Random(0).choices(range(3), k=4096))},
    ],
    ids=["cyclic", "adjacent", "3", "4", "5", "8", "26", "scattered"],
)
def test_the_largest_puzzles(keywords):
    fast, plain = hanoi_fast.solve(4096, **keywords), reference.solve(4096, **keywords)
    k = fast.size * 3 // 7
    assert fast.size == plain.size
    assert fast[k] == plain[k]
    assert fast.state(k) == plain.state(k)
    assert fast[k : k + 50].to_numpy().tolist() == plain[k : k + 50].to_numpy().tolist()
    assert fast.state(fast.size)[-1] == tuple(range(4096, 0, -1))
