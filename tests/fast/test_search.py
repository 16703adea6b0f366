"""Any rule and any two states, against plain search and published values."""

import itertools
import pickle
import random
import threading
import traceback
from unittest.mock import patch

import numpy as np
import pytest
from support import checked, play, refused, search, state_of, successors

import hanoi_fast
from hanoi_fast import _core, distances, draw, reference, solve
from hanoi_fast._fast import search as tables
from hanoi_fast._system import machine

STAR = [(0, 1), (1, 0), (0, 2), (2, 0), (0, 3), (3, 0)]
LOPSIDED = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 1)]
MORE_PEGS = [
    *((4, r) for r in ("classic", "cyclic", "adjacent", STAR, LOPSIDED)),
    (5, "classic"),
    (6, "cyclic"),
]


def is_connected(rule):
    return all(len(search(state_of([peg]), rule)) == 3 for peg in range(3))


PAIRS = list(itertools.permutations(range(3), 2))
SUBSETS = (list(rule) for size in range(3, 7) for rule in itertools.combinations(PAIRS, size))
THREE_PEGS = [(3, rule) for rule in SUBSETS if is_connected(rule)]


def rows_of(n, pegs):
    return list(itertools.product(range(pegs), repeat=n))


def assert_shortest(start, goal, pegs, rule, distance):
    puzzle = {"pegs": range(pegs), "start": start, "goal": goal, "rule": rule}
    moves = list(solve(len(start), **puzzle))
    assert len(moves) == distance
    assert moves == list(reference.solve(len(start), **puzzle))
    assert play(state_of(start, pegs), moves, range(pegs), rule) == state_of(goal, pegs)


def test_there_are_eighteen_rules_on_three_pegs():
    assert len(THREE_PEGS) == 18


@pytest.mark.parametrize(("pegs", "rule"), THREE_PEGS + MORE_PEGS[:5], ids=str)
def test_every_pair_of_small_states(pegs, rule):
    rows = rows_of(3 if pegs == 3 else 2, pegs)
    for start in rows:
        found = search(state_of(start, pegs), rule)
        for goal in rows:
            assert_shortest(start, goal, pegs, rule, found[state_of(goal, pegs)])


@pytest.mark.parametrize(("pegs", "rule"), THREE_PEGS + MORE_PEGS, ids=str)
def test_larger_states_alone_and_in_bulk(pegs, rule):
    rng, n = random.Random(str(rule)), 6 if pegs < 5 else 4
    rows, game = rows_of(n, pegs), {"pegs": range(pegs), "rule": rule}
    goal = rng.choice(rows)
    to_go = search(state_of(goal, pegs), rule, backwards=True)
    assert distances(rows, goal=goal, **game).tolist() == [to_go[state_of(r, pegs)] for r in rows]
    starts = rng.sample(rows, 20)
    for start in starts[:3]:
        assert_shortest(start, goal, pegs, rule, to_go[state_of(start, pegs)])
    actions = list(itertools.permutations(range(pegs), 2))
    options = [{m[1:]: s for m, s in successors(state_of(r, pegs), rule).items()} for r in starts]
    ids = [rng.randrange(-1, len(actions)) for _ in starts]
    for side in hanoi_fast, reference:
        assert side.legal_actions(starts, **game).tolist() == [
            [a in o for a in actions] for o in options
        ]
        best = side.best_actions([*starts, goal], goal=goal, **game).tolist()
        assert [actions[i] for i in best[:-1]] == [
            min(sorted(o), key=lambda a: to_go[o[a]]) for o in options
        ]
        assert best[-1] == -1
        after, legal = side.step(starts, ids, **game)
        for row, i, option, new, is_legal in zip(starts, ids, options, after, legal, strict=True):
            expected = option.get(actions[i]) if i >= 0 else None
            assert (state_of(new, pegs), is_legal) == (
                expected or state_of(row, pegs),
                bool(expected),
            )


@pytest.mark.parametrize(
    ("rule", "start", "goal", "sizes"),
    [
        ("cyclic", 0, 1, [894, 1519]),  # A338024
        ("cyclic", 0, 3, [1166, 1981]),  # A338089
        ("adjacent", 0, 3, [342, 449]),  # A160002
        (STAR, 1, 2, [158, 206]),  # A291876
        ("classic", 0, 3, [49, 65]),  # A007664
    ],
)
def test_ten_and_eleven_disks_from_the_oeis(rule, start, goal, sizes):
    game = {"pegs": range(4), "goal": goal, "rule": rule}
    assert solve(10, start=start, **game).size == sizes[0]
    assert distances([[start] * 11], **game).tolist() == sizes[1:]


@pytest.mark.slow
def test_korfs_states_lie_beyond_the_opposite_tower():
    """At n = 15, 588 states are 130 moves from a tower (A382111). Its table takes 1.1 GB."""
    table = tables._tabulate(bytes(15), 4, frozenset(itertools.permutations(range(4), 2)))
    rows, found = np.zeros((4**10, 15), np.uint8), np.empty(4**10, np.uint64)
    rows[:, :10], counts = rows_of(10, 4), np.zeros(256, int)
    for large in rows_of(5, 4):
        rows[:, 10:] = large
        table.distances(rows, bytes(15), found)
        counts += np.bincount(found.astype(int), minlength=256)
    assert table.distance(bytes(15), b"\3" * 15) == 129
    assert (counts[130], counts[131:].sum()) == (588, 0)


@pytest.mark.parametrize("rule", [THREE_PEGS[k][1] for k in (0, 5, 12)], ids=str)
def test_three_pegs_need_no_search(rule):
    rng = random.Random(0)
    for n in 40, 4096:
        start, goal = (rng.choices(range(3), k=n) for _ in range(2))
        puzzle = {"pegs": range(3), "start": start, "goal": goal, "rule": rule}
        s, plain = solve(n, **puzzle), reference.solve(n, **puzzle)
        assert (s.size, s[s.size // 3], s.goal) == (plain.size, plain[s.size // 3], state_of(goal))
        assert checked([], n, **puzzle).remaining == s.size


def test_a_goal_for_each_row(side):
    starts, goals = np.random.default_rng(0).integers(1, 4, (2, 3, 5))
    game = {"pegs": (1, 2, 3), "rule": "cyclic"}
    sizes = [solve(5, start=a, goal=b, **game).size for a, b in zip(starts, goals, strict=True)]
    assert side.distances(starts, goal=goals, **game).tolist() == sizes
    rows = [[0, 0, 0], [2, 1, 0], [1, 1, 1]]
    for stacks in [[3], [2], [1]], np.array([[3], [2], [1]]):
        assert side.distances(rows, goal=stacks).tolist() == [2, 0, 7]
    assert side.distances(rows, goal=rows).tolist() == [0, 0, 0]


def test_a_searched_solution_is_a_full_one(side):
    s = side.solve(
        6, pegs=4, start=[0, 1, 2, 3, 0, 1], rule=[("ABCD"[a], "ABCD"[b]) for a, b in LOPSIDED]
    )
    assert s.rule == (("A", "B"), ("B", "C"), ("C", "A"), ("C", "D"), ("D", "B"))
    assert pickle.loads(pickle.dumps(s[3:9])) == eval(repr(s[3:9]), {"solve": side.solve})
    assert s.to_numpy()[:, 0].tolist() == [move.disk for move in s]
    assert side.solve(6, pegs=4, start=s.states()[7], rule=s.rule).size == s.size - 7
    assert draw.board(s.states()[7], s.pegs) == draw.board(s.state(7))
    assert side.solve(3, rule=["AB", "BC", "CA"]) == side.solve(3, rule="cyclic")


def test_only_disks_up_to_the_largest_that_differs_count(side):
    assert side.solve(4096, pegs=5, start=[1, 2, *[4] * 4094]).size == 2


@pytest.mark.parametrize(
    ("pegs", "rule", "most"),
    [(4, "classic", 20), (4, "cyclic", 14), (5, "classic", 12), (6, "classic", 10)],
)
def test_past_the_limit(pegs, rule, most):
    puzzle = {"pegs": pegs, "start": [1, *[0] * most], "rule": rule}
    with pytest.raises(ValueError, match=f"the limit is {most} disks"):
        solve(most + 1, **puzzle)
    with pytest.raises(ValueError, match="limit of the reference"):
        reference.solve(most + 1, **puzzle)
    verdict = checked([], most + 1, **puzzle)
    assert (verdict.optimum, verdict.remaining) == (None, None)


def test_a_search_that_cannot_fit():
    with patch.object(machine, "memory_limit", return_value=10**8):
        for call in (
            lambda: solve(18, pegs=4, start=[1, *[0] * 17]),
            lambda: distances([[0] * 14], pegs=4),
        ):
            with pytest.raises(MemoryError, match="has 100 MB"):
                call()


def test_a_search_stops_when_little_is_free_and_holds_nothing_afterwards():
    with patch.object(machine, "free_memory", return_value=50 << 20):
        assert solve(20, pegs=4, start=[3] * 19 + [0], goal=[3] * 19 + [1]).size == 1
        with pytest.raises(MemoryError, match="more than is free") as caught:
            solve(20, pegs=4, start=[1, *[0] * 19])
    for frame, _ in traceback.walk_tb(caught.tb):
        assert not any(isinstance(value, _core.BlockSearch) for value in frame.f_locals.values())


@pytest.mark.parametrize(
    ("new_search", "pegs", "n", "towers_apart"),
    [(_core.QueueSearch, 5, 12, 47), (lambda *them: _core.BlockSearch(*them, int), 4, 15, 129)],
    ids=["queue", "blocks"],
)
@pytest.mark.timing
def test_a_search_lets_threads_run_and_sees_ctrl_c(ctrl_c, new_search, pegs, n, towers_apart):
    """A table is one call of the core, in which no Python runs. It would finish unless the timer's
    thread could run meanwhile, and the core looked for signals.
    """
    flags, timer = b"\1" * pegs**2, threading.Timer(0.05, ctrl_c)
    running = new_search(n, pegs, flags, 0)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        _core.DistanceTable(pegs, flags, n, running, 1)
    timer.join()
    assert running.level < towers_apart


@pytest.mark.parametrize("n", [11, 12])
def test_a_long_path_on_four_pegs_is_that_of_plain_search(n):
    rng, allowed = random.Random(n), frozenset(itertools.permutations(range(4), 2))
    start, goal = [*rng.choices(range(4), k=n - 1), 0], [*rng.choices(range(4), k=n - 1), 3]
    moves = list(solve(n, pegs=range(4), start=start, goal=goal))
    assert moves == reference._shortest_path(bytes(start), bytes(goal), 4, allowed)
    assert play(state_of(start, 4), moves, range(4)) == state_of(goal, 4)


def test_twenty_disks_that_are_close():
    rng, start = random.Random(20), [1, 2] * 9 + [1, 0]
    state = play(state_of(start, 4), [(20, 0, 3)], range(4))
    for _ in range(300):
        state = rng.choice(list(successors(state).values()))
    moves = solve(20, pegs=range(4), start=start, goal=state)
    assert play(state_of(start, 4), moves, range(4)) == state
    assert moves.size == solve(20, pegs=range(4), start=state, goal=start).size


@pytest.mark.parametrize("n", [1, 2, 3, 4, 5])
def test_every_pair_of_classic_states_in_bulk(n):
    rows, actions = rows_of(n, 3), list(itertools.permutations(range(3), 2))
    for goal in rows[:: 1 if n < 5 else 7]:
        to_go, goals = search(state_of(goal), backwards=True), np.array([goal] * len(rows))
        assert distances(rows, goal=goals).tolist() == [to_go[state_of(row)] for row in rows]
        for row, best in zip(rows, hanoi_fast.best_actions(rows, goal=goals), strict=True):
            options = successors(state_of(row)).items()
            closer = [move[1:] for move, after in options if to_go[after] < to_go[state_of(row)]]
            assert best == min(map(actions.index, closer), default=-1)


@pytest.mark.parametrize("n", [4, 7, 31, 32, 33])
def test_classic_states_along_a_path_are_those_of_the_reference(n):
    starts, goals = np.random.default_rng(n).integers(0, 3, (2, 60, n), np.uint8)
    assert np.array_equal(distances(starts, goal=goals), reference.distances(starts, goal=goals))
    for distance in 1, 5, 2 ** (n - 1) + 3, 2**n - 2:
        plain = reference.random_puzzles(20, n, distance=distance, seed=n)
        assert np.array_equal(hanoi_fast.random_puzzles(20, n, distance=distance, seed=n), plain)


def test_what_looks_cheap_is():
    with patch.object(tables, "_tabulate", side_effect=AssertionError):
        assert distances(np.zeros((0, 14), int), pegs=4).shape == (0,)
    starts, goals = hanoi_fast.random_puzzles(1, 14, pegs=4, rule="cyclic", distance=1, seed=0)
    assert state_of(goals[0], 4) in successors(state_of(starts[0], 4), "cyclic").values()


def test_a_table_stays_in_the_cache_while_it_is_looked_up():
    class Cache(dict):
        def pop(self, *arguments):
            raise AssertionError("another thread would build it again")

    with patch.object(tables, "_kept", Cache()):
        for _ in range(2):
            assert distances([[0] * 6], pegs=4).tolist() == [17]


def test_tables_are_kept_within_bounds():
    with patch.object(tables, "CACHE_BYTES", 3 * 4**6), patch.object(tables, "_kept", {}) as kept:
        for goal in "ABCDB":
            distances([[0] * 6], pegs=4, goal=goal)
        assert sorted(goal[0] for _, _, goal in kept) == [1, 2, 3]


def test_a_table_says_when_its_cells_are_too_narrow():
    flags = bytes(b == (a + 1) % 4 for a in range(4) for b in range(4))
    for kind in _core.QueueSearch, lambda *arguments: _core.BlockSearch(*arguments, int):
        with pytest.raises(OverflowError):
            _core.DistanceTable(4, flags, 8, kind(8, 4, flags, 0), 1)
        with pytest.raises(ValueError, match="not a state"):
            kind(5, 4, flags, 4**5)


@pytest.mark.parametrize(
    ("rule", "error", "match"),
    [
        (["AB", "BA"], ValueError, "peg 'C' cannot be reached"),
        (["AB", "BA", "BC"], ValueError, "peg 'C' cannot be left"),
        (["AA"], ValueError, "same peg"),
        (["AD"], ValueError, "one of the pegs"),
        (["ABC"], TypeError, "pair of pegs"),
    ],
)
def test_bad_rules(rule, error, match):
    refused(error, match, lambda side: side.solve(2, rule=rule))
    islands = ["AB", "BA", "CD", "DC", "AC"]
    refused(
        ValueError,
        "'A' cannot be reached from peg 'C'",
        lambda side: side.solve(2, pegs=4, rule=islands),
    )


def test_steps_keep_their_codes_and_type(side):
    states = np.array([[7, 7], [300, 7]], "i2")
    after, legal = side.step(states, [1, 1], pegs=(7, 1, 300))
    assert (after.tolist(), legal.tolist(), after.dtype) == (
        [[300, 7], [300, 7]],
        [True, False],
        "i2",
    )
    assert states[0, 0] == 7
    assert side.step(np.zeros((2, 0), int), [0, 1])[1].tolist() == [False, False]
    assert side.best_actions([[24]], pegs=26).tolist() == [24 * 25 + 24]


def test_bad_steps():
    refused(ValueError, "has 6 in row 1", lambda side: side.step([[0], [0]], [0, 6]))
    refused(ValueError, "one for each state", lambda side: side.step([[0], [0]], [0]))
    narrow = np.zeros((1, 1), "u1")
    refused(ValueError, "too narrow", lambda side: side.step(narrow, [0], pegs=(0, 1, 256)))


@pytest.mark.parametrize(("pegs", "rule"), THREE_PEGS[::3] + MORE_PEGS, ids=str)
def test_random_puzzles_at_every_distance_that_exists(pegs, rule):
    n, game = 3 if pegs < 5 else 2, {"pegs": range(pegs), "rule": rule}
    farthest = max(max(search(state_of(row, pegs), rule).values()) for row in rows_of(n, pegs))
    for distance in 0, 1, farthest // 2, farthest:
        starts, goals = hanoi_fast.random_puzzles(6, n, distance=distance, seed=distance, **game)
        assert np.array_equal(
            reference.random_puzzles(6, n, distance=distance, seed=distance, **game),
            (starts, goals),
        )
        assert {
            solve(n, start=a, goal=b, **game).size for a, b in zip(starts, goals, strict=True)
        } == {distance}
    with pytest.raises(ValueError, match=f"no two states are more than {farthest} moves"):
        hanoi_fast.random_puzzles(1, n, distance=farthest + 1, **game)


def test_random_puzzles_vary(side):
    starts, goals = side.random_puzzles(50, 12, pegs=(1, 2, 3), distance=20, seed=0)
    assert set(side.distances(starts, goal=goals, pegs=(1, 2, 3))) == {20}
    assert len(np.unique(starts[:, :5], axis=0)) > 35
    assert side.random_puzzles(4, 9, pegs=5, seed=1)[0].shape == (4, 9)


def test_kept_tables_give_way_to_a_new_one(monkeypatch):
    tabulate = tables._tabulate

    def without_room(*arguments):
        if tables._kept:
            raise MemoryError
        return tabulate(*arguments)

    monkeypatch.setattr(tables, "_tabulate", without_room)
    assert [distances([[0, 0]], pegs=7, goal=goal).item() for goal in "BCD"] == [3, 3, 3]
