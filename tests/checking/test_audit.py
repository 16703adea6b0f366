"""The audit: no label gets lost, and a guess earns no failing verdict."""

import random
from collections import Counter

import layouts
import pytest
from styles import STYLES, right_lines
from support import checked

from hanoi_fast import check, hanoi

RIGHT = "\n".join(right_lines("Move disk {d} from {s} to {t}"))
NAMED = "moves = [[1,0,1],[2,0,2],[1,1,2]]"


def listing(style, joint="\n", pegs="ABC"):
    return joint.join(right_lines(style, 3, pegs))


def with_slip(text, word, slip, index):
    """The text with one occurrence of a word mistyped."""
    parts = text.split(word)
    index %= len(parts) - 1
    return word.join(parts[: index + 1]) + slip + word.join(parts[index + 1 :])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_slip(listing("Carry it from {s} to {t}"), "from", "frm", 0), "Line 1"),
        (with_slip(listing("Take the ring from {s} to {t}"), "ring", "rng", -1), "Line 7"),
        (with_slip(listing("{s} to {t}"), "to", "t", 3), "Line 4"),
        (with_slip(listing("{s} to {t}", "; "), "to", "o", 3), "Line 1"),
        (with_slip(listing("{t} <- {s}"), "<-", "-", 1), "Line 2"),
        (with_slip(listing("{s},{t}", pegs=(1, 2, 3)), ",", "", -1), "Line 7"),
        ("[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1", "Line 4"),
        (layouts.wrapped(listing("[{k:03}] disk {d} {s} -> {t}", ", "), 54), "folded"),
        (RIGHT.rpartition("\n")[0] + "\nDisk 3 is moved just once,\nfrom A to C.", "Line 8"),
        (
            listing("Testing move disk {d} from {s} to {t}: fine.\nMove disk {d} from {s} to {t}"),
            "again",
        ),
        (listing("Zet schijf {d} op {t} vanaf {s}"), "the target before the source"),
        ("naar,van\n" + listing("{t},{s}"), "the target before the source"),
        (listing("{s} {t} {d}", pegs=(1, 2, 3)), "its disk may stand in another place"),
        (listing("disk {d} from {s} to {t}", pegs="sat"), "give pegs"),
    ],
    ids=range(14),
)
def test_what_may_be_the_readers_fault_is_unreadable(text, cause):
    verdict = checked(text, 2 if text.startswith("[2, 1]") else 3)
    assert verdict.status == "unreadable", verdict
    assert cause in verdict.message


def test_the_end_of_an_excerpt_is_not_judged_as_a_beginning():
    moves = [list(move) for move in hanoi(6, 0, 1, 2)]
    text = f"It begins:\n```\n{moves[:10]}\n```\nIt ends:\n```\n{moves[-10:]}\n```"
    assert "lines 3 and 7" in checked(text, 6, pegs=(0, 1, 2)).message


@pytest.mark.parametrize(
    ("text", "n", "valid_moves"),
    [
        ("AB AC BC\n" + "BA " * 20 + "\n", 2, 3),
        (listing("{t} {s}"), 3, 0),
        (listing("Move disk {d} from {t} to {s}"), 3, 0),
        (with_slip(listing("Zet schijf {d} van {s} naar {t}"), "A naar C", "C naar A", 0), 3, 0),
        (with_slip(RIGHT.replace("2 from A", "2 from C"), "from", "frm", -1), 3, 1),
        ("Solving from A to C:\n" + RIGHT.partition("\n")[2], 3, 0),
        ("moves = [[1,0,1],[1,0,2],[3,2,1],[2,1,2],[4,2,1]]", 4, 1),
    ],
    ids=range(7),
)
def test_a_list_that_is_plainly_wrong_stays_illegal(text, n, valid_moves):
    verdict = checked(text, n)
    assert (verdict.status, verdict.valid_moves) == ("illegal", valid_moves), verdict


@pytest.mark.parametrize(
    ("text", "n"),
    [
        (listing("{s}{t}", ", ") + " " * 30 + "\n", 3),
        (f"{RIGHT}\nNote that disk 2 goes round, from A to B.", 3),
        ("Mov disk 1 from A to C\n<answer>\n" + RIGHT + "\n</answer>", 3),
        ("Pegs: 0 1 2\n" + listing("{d} {s} {t}", pegs=(0, 1, 2)), 3),
        (listing("{d} # {s}---{t}", "  "), 3),
        (listing("[take,disk,from,{s},to,{t}]"), 3),
        ("?- solve(2, a, c, b, Moves).\nMoves = [move(a,b),move(a,c),move(b,c)].", 2),
        ("Answer:\nmoveDisk(1, A, C);", 1),
        ("$\\boxed{" + listing("{s} \\to {t}", ",\\ ") + "}$", 3),
        ("원반 1을 A에서 B로\n원반 2를 A에서 C로\n원반 1을 B에서 C로", 2),
        (f"{NAMED}\nThat is: move disk 1 from peg 0 to peg 1, then the others.", 2),
        ("| From | To | What this move is good for |\n| A | C | taking all disks to C |", 1),
        ("Move  From  To\n1     A     C\nTotal moves: 1", 1),
        ("1 0 1 [[2],\n[1], []]\n2 0 2 [[], [1], [2]]\n1 1 2 [[], [],\n[2, 1]]", 2),
    ],
    ids=range(14),
)
def test_a_right_list_stays_right(text, n):
    verdict = checked(text, n)
    assert verdict.status == "optimal", verdict


@pytest.mark.parametrize(
    "text",
    [
        "A to B or C\nA to C or B\nB to C or A",
        f"{NAMED}\nmoves.extend([[1,2,0]])",
        f"{NAMED} * 3",
        f"{NAMED} + rest",
    ],
)
def test_strict_lets_only_the_list_pass(text):
    assert checked(text, 2, strict=True).status == "unreadable"


def outcome(text, answer):
    verdict = check(text, answer.n, pegs=answer.pegs)
    return verdict.status, verdict.valid_moves


def after_changes(change, count):
    """What a change does to answers that are judged rightly without it."""
    rng, outcomes = random.Random(18), Counter()
    while outcomes.total() < count:
        answer = layouts.answer(rng)
        deserved = answer.status, answer.valid_moves
        if outcome(answer.text, answer) != deserved:
            continue
        status, valid_moves = outcome(change(rng, answer), answer)
        if status == "unreadable" or (status, valid_moves) == deserved:
            outcomes["sound"] += 1
        else:
            outcomes["passed" if status in ("optimal", "solved") else "changed"] += 1
    return outcomes


def test_a_slip_lets_no_wrong_list_pass_and_seldom_changes_a_verdict():
    outcomes = after_changes(layouts.slipped, 1500)
    assert not outcomes["passed"]
    assert outcomes["changed"] < 1500 / 200


def test_folding_lets_no_wrong_list_pass_and_seldom_changes_a_verdict():
    outcomes = after_changes(lambda rng, it: layouts.wrapped(it.text, rng.randint(20, 90)), 1000)
    assert not outcomes["passed"]
    assert outcomes["changed"] < 1000 / 200


@pytest.mark.parametrize("style", STYLES[:: len(STYLES) // 12])
def test_any_slip_or_width_gives_the_same_verdict_or_unreadable(style):
    text, paragraph = listing(style), listing(style, ", ")
    places = [at for at, sign in enumerate(text) if sign not in "ABC0123456789 \n"]
    # Without its decimal point, a number is simply another.
    slipped = [text[:at] + text[at + 1 :] for at in places if text[at : at + 2] != ".0"]
    folded = [layouts.wrapped(paragraph, width) for width in range(8, 100)]
    for changed in slipped + folded:
        assert check(changed, 3, pegs="ABC").status in ("optimal", "unreadable"), changed


@pytest.mark.parametrize(
    ("text", "valid_moves"),
    [
        ("Skiva 1 från 1 till 2\nSkiva 2 från 3 till 1\nSkiva 1 från 2 till 3", 1),
        ("Skiva 1 från 1 till 2\nSkiva 2 från 1 till 3\nSkiva 1 från 3 till 2", 2),
        ("2,1\n1: [2, 1]  2: []  3: []\n1,3\n1: [2]  2: []  3: [1]\n2,3\n1: [2]  2: []  3: [1]", 0),
        ("1 2\n1: [2]  2: [1]  3: []\n3 2\n1: [2]  2: [1]  3: []\n1 3\n1: []  2: [1]  3: [2]", 1),
    ],
)
def test_a_short_wrong_list_with_numbered_pegs_stays_illegal(text, valid_moves):
    verdict = checked(text, 2, pegs=(1, 2, 3))
    assert (verdict.status, verdict.valid_moves) == ("illegal", valid_moves)


def test_numbered_moves_in_brackets_are_no_state():
    assert checked("1: [1, 2]  2: [1, 3]  3: [2, 3]", 2, pegs=(1, 2, 3)).status == "optimal"
