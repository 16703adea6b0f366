"""Each job on puzzles other than the classic one, against the game's rules and plain search."""

import pickle
import re
from collections import Counter
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest
from support import allowed, array_of, checked, play, search, state_of, successors, written

import hanoi_fast
from hanoi_fast import draw, reference
from hanoi_fast._fast import states

ONE_WAY = [(0, 1), (1, 0), (1, 2), (2, 0)]
STAR = [(0, 1), (1, 0), (0, 2), (2, 0), (0, 3), (3, 0)]
ON_THREE_PEGS = ["classic", "cyclic", "adjacent", ONE_WAY]
GAMES = [
    *((3, rule) for rule in ON_THREE_PEGS),
    *((4, rule) for rule in ("classic", "cyclic", "adjacent", STAR)),
    (5, "classic"),
]
every_game = pytest.mark.parametrize(("count", "rule"), GAMES, ids=str)


@every_game
def test_every_output_of_a_solution(side, count, rule):
    pegs, start, goal = range(count), [2, 0, 1, 0], [0, 1, 1, 2]
    puzzle = {"pegs": pegs, "rule": rule, "start": start, "goal": goal}
    first, last = state_of(start, count), state_of(goal, count)
    moves, s = list(reference.solve(4, **puzzle)), side.solve(4, **puzzle)
    assert (play(first, moves, pegs, rule), len(moves)) == (last, search(first, rule)[last])

    assert s.to_list() == list(reversed(s))[::-1] == list(pickle.loads(pickle.dumps(s))) == moves
    assert [s.count(move) for move in moves] == [moves.count(move) for move in moves]
    assert [s.index(move) for move in moves] == [moves.index(move) for move in moves]
    for layout in "triple", "action":
        expected = array_of(moves, pegs, layout)
        assert np.array_equal(np.concatenate([*s.batches(3, layout=layout)]), expected)
        assert np.array_equal(s.take([-1, 1], layout=layout), expected[[-1, 1]])
        assert checked(expected, 4, layout=layout, **puzzle).status == "optimal"
    passed = [play(first, moves[:k], pegs, rule) for k in range(len(moves) + 1)]
    assert [state_of(row, count) for row in s.states()] == passed
    assert checked(written(s, "csv"), 4, **puzzle).status == "optimal"
    assert checked(moves[:2], 4, **puzzle).remaining == len(moves) - 2


@every_game
def test_every_state_in_small_chunks(side, count, rule):
    game, goal = {"pegs": range(count), "rule": rule}, [1, 0, 2]
    rows, actions = np.array(list(product(range(count), repeat=3))), allowed("classic", count)
    to_go = search(state_of(goal, count), rule, backwards=True)
    with patch.object(states, "CHUNK_CELLS", 14):
        distances = side.distances(rows, goal=goal, **game)
        best = side.best_actions(rows, goal=goal, **game)
        legal = side.legal_actions(rows, **game)
        after, _ = side.step(rows, best, **game)
    for i, state in enumerate(state_of(row, count) for row in rows):
        options = {move[1:] for move in successors(state, rule)}
        assert distances[i] == to_go[state]
        assert legal[i].tolist() == [action in options for action in actions]
        assert to_go[state_of(after[i], count)] == max(0, to_go[state] - 1)


@every_game
def test_random_puzzles_have_their_distance(side, count, rule):
    starts, goals = side.random_puzzles(8, 4, pegs=range(count), rule=rule, distance=5, seed=0)
    for start, goal in zip(starts, goals, strict=True):
        assert search(state_of(start, count), rule)[state_of(goal, count)] == 5


@pytest.mark.parametrize(("count", "n"), [(4, 24), (5, 15), (6, 40)])
def test_random_puzzles_with_more_disks_than_a_search_takes(count, n):
    starts, goals = hanoi_fast.random_puzzles(2, n, pegs=count, distance=3, seed=0)
    for start, goal in zip(starts, goals, strict=True):
        within = [{state_of(start, count)}]  # of 0, 1, 2 and 3 moves
        for _ in range(3):
            within.append(within[-1].union(*(successors(state).values() for state in within[-1])))
        assert state_of(goal, count) in within[3] - within[2]


@pytest.mark.parametrize("rule", ON_THREE_PEGS, ids=str)
def test_the_graph_has_an_edge_for_each_move_of_the_rule(rule):
    def points(path):
        return re.search(r'<polyline points="([^"]*)"', draw.graph(path))[1].split()

    rows = list(product(range(3), repeat=2))
    game = {"pegs": range(3), "rule": rule}
    place = {state_of(row): points(reference.solve(2, start=row, **game))[0] for row in rows}
    expected = {
        frozenset([place[state], place[after]])
        for state in place
        for after in successors(state, rule).values()
    }
    strokes = re.search(r'<path d="M([^"]*)"', draw.graph(reference.solve(2, **game)))[1]
    assert Counter(frozenset(edge.split()) for edge in strokes.split("M")) == Counter(expected)
