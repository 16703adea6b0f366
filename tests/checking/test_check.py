"""The referee, on iterables and arrays."""

import itertools
import json
import pickle
from array import array
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import INTEGER_TYPES, checked, refused, search, state_of, successors, tower

from hanoi_fast import Verdict, _core, hanoi, solve
from hanoi_fast._checking import arrays, items


def test_every_field_of_a_verdict():
    assert checked(["AB", "BC"], 1, pegs="ABC") == Verdict(
        status="solved",
        valid_moves=2,
        reason=None,
        message="Solved in 2 moves; the fewest possible is 1.",
        state=((), (), (1,)),
        optimum=1,
        remaining=0,
        first_detour=1,
        notes=(),
        pegs=("A", "B", "C"),
        total_moves=2,
        ending="complete",
        first_false_state=None,
    )


def test_truth_and_pickling():
    verdicts = [checked(m, 1) for m in ("A C", "A B\nB C", "A B", "B C", "nothing")]
    assert [v.status for v in verdicts] == [
        "optimal",
        "solved",
        "unsolved",
        "illegal",
        "unreadable",
    ]
    assert list(map(bool, verdicts)) == [True, True, False, False, False]
    assert pickle.loads(pickle.dumps(verdicts)) == verdicts
    assert b"hanoi_fast._" not in pickle.dumps(verdicts)


@pytest.mark.parametrize(
    ("move", "reason", "why"),
    [
        ((9, "D", "D"), "unknown_peg", "there is no peg 'D', only 'A', 'B', 'C'"),
        ((2, "A", "c"), "unknown_peg", "there is no peg 'c', only 'A', 'B', 'C'"),
        ((2, "A", []), "unknown_peg", "there is no peg [], only 'A', 'B', 'C'"),
        ((9, "C", "C"), "same_peg", "it goes from peg C to the same peg"),
        ((9, "C", "B"), "forbidden_by_rule", "the cyclic rule allows no move from peg C to peg B"),
        ((9, "C", "A"), "empty_peg", "peg C is empty"),
        ((1, "A", "B"), "wrong_disk", "the top disk on peg A is 2, not 1"),
        ((0, "B", "C"), "wrong_disk", "the top disk on peg B is 1, not 0"),
        ((65537, "B", "C"), "wrong_disk", "the top disk on peg B is 1, not 65537"),
        (("A", "B"), "larger_on_smaller", "it puts disk 2 on the smaller disk 1 on peg B"),
    ],
)
def test_the_first_reason_that_applies(move, reason, why):
    verdict = checked([(1, "A", "B"), move, None], 2, pegs="ABC", rule="cyclic")
    assert (verdict.status, verdict.valid_moves, verdict.reason) == ("illegal", 1, reason)
    assert verdict.message == f"Move 2 is illegal: {why}."
    assert verdict.state == ((2,), (1,), ())


def test_faults_seen_in_other_checkers():
    assert checked("A→B, B→C", 1).status == "solved"
    twice = checked("A→C, A→C", 2)
    assert (twice.status, twice.valid_moves) == ("illegal", 1)
    assert checked("A→A", 1).reason == "same_peg"
    assert checked("moves = [\n[1,0,2]\n]", 1).status == "optimal"
    assert checked("Move disk 1 from Peg 0 to Peg 3", 1, pegs=(1, 2, 3)).reason == "unknown_peg"
    elsewhere = checked(hanoi(3, "A", "C", "B"), 3)
    assert elsewhere.status == "unsolved"
    assert "the whole tower is on the wrong peg, B instead of C" in elsewhere.message


def test_another_shortest_answer_is_optimal():
    other = [("A", "C"), ("A", "D"), ("C", "D")]
    assert other != [move[1:] for move in solve(2, pegs=4)]
    assert checked(other, 2, pegs=4).status == "optimal"


def test_distances_are_known_up_to_a_million_states():
    moves = [("A", "B"), ("B", "C"), ("C", "D")]
    verdict = checked(moves, 1, pegs=4, rule="cyclic")
    assert (verdict.status, verdict.optimum, verdict.remaining) == ("optimal", 3, 0)
    for n, known in (10, (49, 49, 2)), (11, (65, None, None)):
        verdict = checked([("A", "B"), ("B", "A")], n, pegs=4)
        assert (verdict.optimum, verdict.remaining, verdict.first_detour) == known


@pytest.mark.parametrize("moves", [[], iter(()), np.empty((0, 3), int), np.array([])], ids=range(4))
def test_an_empty_list_is_judged_like_any_other(moves):
    verdict = checked(moves, 3)
    assert (verdict.status, verdict.remaining) == ("unsolved", 7)
    assert checked(moves, 0).status == checked(moves, 3, goal="A").status == "optimal"


def test_an_endless_iterable_stops_at_the_illegal_move(side):
    moves = itertools.chain(solve(8), itertools.repeat(("A", "B")))
    assert side.check(moves, 8).valid_moves == 255


@pytest.mark.parametrize(
    "item", [None, 7, (1,), (1, 1, "A", "B"), ("x", "A", "B"), "hello", {1, 2}]
)
def test_an_item_that_is_no_move(item):
    verdict = checked([("A", "B"), item], 2)
    assert (verdict.status, verdict.valid_moves) == ("unreadable", 1)
    assert verdict.message.startswith("Move 2 is damaged")


@pytest.mark.parametrize(
    "moves",
    [
        [{"to": "C", "from": "A", "disk": 1}],
        ["move disk 1 from a to c"],
        [np.array([1, 0, 2])],
        np.array([[1.0, 0, 2]]),
        np.array([[0, 2]]),
        np.array([[1, 0, 2]], np.dtype("i4").newbyteorder()),
        np.array([[2, 0, 1]])[:, ::-1],
        np.broadcast_to([1, 0, 2], (1, 3)),
        np.frombuffer(b"\0" + np.array([1, 0, 2], "i8").tobytes(), "i8", offset=1).reshape(1, 3),
        b"A C",
    ],
    ids=range(10),
)
def test_other_shapes_of_input(moves):
    assert checked(moves, 1).status == "optimal"


@pytest.mark.parametrize(
    ("moves", "puzzle", "pegs", "status"),
    [
        ([(1, 3)], {}, "1, 2, 3", "optimal"),
        ([(0, 2)], {}, "0, 1, 2", "optimal"),
        ([(1, 2)], {}, "1, 2, 3", "unsolved"),
        ([(2, 3)], {}, "1, 2, 3", "illegal"),
        ([(1, 2)], {"start": [[], [1], []]}, "0, 1, 2", "optimal"),
        ([(1, 0)], {"start": 1, "goal": 0}, "0, 1, 2", "optimal"),
        ([("B", "C")], {}, "'A', 'B', 'C'", "illegal"),
        (np.array([[1, 0, 1]]), {"goal": "B"}, "'A', 'B', 'C'", "optimal"),
    ],
)
def test_labels_are_recognised_from_the_first_move(moves, puzzle, pegs, status):
    verdict = checked(moves, 1, **puzzle)
    assert (verdict.status, verdict.notes) == (status, (f"Took the pegs to be {pegs}.",))


@pytest.mark.parametrize(
    ("moves", "puzzle"),
    [([(1, 2)], {"start": 1, "goal": 2}), ([(2, 1)], {}), ([("x", "y")], {}), ([], {"start": 2})],
)
def test_a_tie_asks_for_pegs(moves, puzzle):
    verdict = checked(moves, 1, **puzzle)
    assert verdict.status == "unreadable"
    assert "give pegs" in verdict.message


def test_strings_and_tuples_may_mix():
    assert checked(["1 -> 2", (2, 1, 3), "2 3"], 2).status == "optimal"
    assert checked(["1 -> 2", (2, [], 3)], 2).reason == "unknown_peg"


def test_bad_arguments():
    refused(TypeError, "moves must be an iterable", lambda side: side.check(None, 3))
    refused(TypeError, "n must be an integer", lambda side: side.check([], "3"))
    refused(ValueError, "without pegs", lambda side: side.check([], 3, start="left"))
    refused(ValueError, "missing disk 2", lambda side: side.check([], 2, start=[[1], [], []]))


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_no_value_wraps_round_to_a_disk_or_a_peg(dtype):
    limits, pegs = np.iinfo(dtype), (0, 255, 2**64 - 1)
    for odd in {limits.min, limits.max, -1 if limits.min else 0, min(257, limits.max)}:
        by_peg = checked(np.array([[1, 0, odd]], dtype), 1, pegs=pegs)
        assert by_peg.valid_moves == (odd in pegs[1:])
        start = [[255], list(range(254, 0, -1)), []]
        by_disk = checked(np.array([[odd, 0, 2]], dtype), 255, start=start)
        assert by_disk.reason == (None if odd == 255 else "wrong_disk")


def test_the_most_disks():
    verdict = checked(solve(4096, pegs=26).to_numpy(), 4096, pegs=26)
    assert (verdict.status, verdict.state) == ("optimal", tower(4096, 25, 26))


@given(
    rng=st.randoms(use_true_random=False),
    n=st.integers(1, 4),
    peg_count=st.sampled_from([3, 3, 4]),
    rule=st.sampled_from(["classic", "classic", "cyclic", "adjacent"]),
    chunk=st.sampled_from([1, 5, 1000]),
    dtype=st.sampled_from(INTEGER_TYPES),
)
def test_random_play_against_the_rules_and_search(rng, n, peg_count, rule, chunk, dtype):
    start, goal = (state_of(rng.choices(range(peg_count), k=n), peg_count) for _ in range(2))
    to_go = search(goal, rule, backwards=True)
    states, moves = [start], []
    for _ in range(rng.randint(0, 25)):
        options = successors(states[-1], rule)
        wise = min(options, key=lambda move: to_go[options[move]])
        moves.append(wise if rng.random() < 0.8 else rng.choice(sorted(options)))
        states.append(options[moves[-1]])
    last = rng.randint(1, n), rng.randrange(peg_count), rng.randrange(peg_count)
    is_legal = last in successors(states[-1], rule)
    moves += [] if is_legal else [last]

    puzzle = {"pegs": range(peg_count), "start": start, "goal": goal, "rule": rule}
    with patch.object(items, "CHUNK_MOVES", chunk), patch.object(arrays, "CHUNK_MOVES", chunk):
        verdict = checked(moves, n, **puzzle)
        assert checked(np.array(moves, dtype).reshape(-1, 3), n, **puzzle) == verdict
    assert (verdict.valid_moves, verdict.state) == (len(states) - 1, states[-1])
    assert (verdict.status == "illegal") == (not is_legal)
    detours = (k for k in range(1, len(states)) if to_go[states[k]] >= to_go[states[k - 1]])
    assert verdict.first_detour == next(detours, None)
    assert (verdict.remaining, verdict.optimum) == (to_go[states[-1]], to_go[start])


def test_the_kernels_check_their_own_arguments():
    for start, pegs in (b"\3", 3), (bytes(4097), 3), (b"\0", 27):
        with pytest.raises(ValueError, match=r"not a peg|too many"):
            _core.Referee(start, pegs, b"\1" * pegs**2, None)
    pattern = _core.Pattern("\2 \0\n", ("A",), 1)
    with pytest.raises(ValueError, match="within the text"):
        pattern.scan("A 1", 5)
    cells, last, end = pattern.scan("A 1\nA 22\nA", 0)
    assert (cells.tolist(), last, end) == ([1, 0, 2, 1, 0, 23], 4, 9)
    with pytest.raises(IndexError):
        pattern.rows(cells, (0, 1, 3), (cells, cells, cells))
    with pytest.raises(TypeError, match="shorts"):
        pattern.rows(cells, (0, 1, 2), (cells, cells, array("b")))


@pytest.mark.parametrize("pegs", ["ABC", (3, 1, 2), ("x", "y", "z", "w"), (0, 1, 2**64)])
def test_a_solution_is_judged_as_its_moves(pegs):
    s = solve(6, pegs=pegs)
    for moves, puzzle in (s, {"pegs": pegs}), (s[:40], {"pegs": pegs[::-1]}), (s[1:], {}):
        assert vars(checked(moves, 6, **puzzle)) == vars(checked(list(moves), 6, **puzzle))


def test_pairs_and_actions():
    s = solve(4, pegs=4)
    ids, pairs = s.to_numpy(layout="action"), s.to_numpy()[:, 1:]
    assert checked(pairs, 4, pegs=4).status == "optimal"
    for moves in ids, ids.tolist(), ids.astype(">i8"):
        assert checked(moves, 4, pegs=4, layout="action").status == "optimal"
    verdict = checked([1, 6, 0], 2, layout="action")
    assert verdict.message == "Move 2 is illegal: there is no action 6, only 0 to 5."
    assert checked([1, -1], 2, layout="action").valid_moves == 1
    refused(TypeError, "flat array", lambda side: side.check(pairs, 4, layout="action"))


@pytest.mark.parametrize("names", [range(3), (3, 2, 1), ("small", "medium", "large"), "xyz"])
def test_named_disks_are_checked(names):
    right = [(names[d - 1], a, b) for d, a, b in solve(3, pegs=range(3))]
    wrong = [*right[:4], (names[1], *right[4][1:])]
    for moves, valid in (right, 7), (wrong, 4):
        forms = [moves, "\n".join(f"Move the disk {d} from {a} to {b}" for d, a, b in moves)]
        forms += [
            json.dumps(moves),
            "disk,from,to\n" + "\n".join(f"{d},{a},{b}" for d, a, b in moves),
        ]
        for form in forms + [np.array(moves)] * isinstance(names[0], int):
            verdict = checked(form, 3, disks=names)
            assert (verdict.valid_moves, bool(verdict)) == (valid, valid == 7), (form, verdict)
    assert verdict.message.endswith(f"is {names[0]!r}, not {names[1]!r}.")


def test_bad_disks():
    refused(ValueError, "n = 2 names", lambda side: side.check([], 2, disks=range(3)))
    refused(ValueError, "distinct", lambda side: side.check([], 2, disks="aA"))
    refused(TypeError, "sequence of names", lambda side: side.check([], 2, disks=2))


def test_total_moves_go_past_a_fault(side):
    moves = [("A", "C")] * 50
    for form in moves, iter(moves), np.array([[0, 2]] * 50), "A C\n" * 50, [*moves[1:], None]:
        assert side.check(form, 2).total_moves == 50
    assert side.check(itertools.repeat(("A", "C")), 2).total_moves is None
