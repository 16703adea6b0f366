"""One small text for each rule that tells a move from what only looks like one."""

import pytest
from styles import right_lines
from support import checked


def listed(style, n=3, pegs="ABC"):
    return "\n".join(right_lines(style, n, pegs))


ARROWS, NUMBERED = listed("{s} -> {t}"), listed("{s} -> {t}", pegs=(1, 2, 3))
ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"]
PLAN = "First move 2 disks from A to B.\n"

RIGHT = {
    "a heading in a plan's series": (
        "**Stage 1: move 2 disks from A to B**\nA -> C\n\n**Stage 2: move disk 2 from A to B**\n\n"
        + ARROWS.partition("\n")[2]
    ),
    "n for number": listed("Sposta il disco n. {d} da {s} a {t}"),
    "arrays with empty places": "\n".join(
        f"A: {a}\nB: {b}\nC: {c}"
        for a, b, c in (
            [" ".join(pile.zfill(3)) for pile in state.split("/")]
            for state in ["23//1", "3/2/1", "3/12/", "/12/3", "1/2/3", "1//23", "//123"]
        )
    ),
    "the counter twice": listed("Day {k}, {s} -> {t} (step {k})", 2) + "\n",
    "numbering that starts again": "\n".join(
        f"{k}. {move}" for k, move in zip([1, 2, 3, 1, 3, 4, 5], ARROWS.split("\n"), strict=True)
    ),
    "ordinals": "\n".join(map("{} move: de {}".format, ORDINALS, right_lines("{s} vers {t}"))),
    "a disk with its own peg": listed("Move disk {d} from {s} to {t}")
    + "\n\nWe took disk 2 off A, and the middle move (A -> C) did the rest.",
    "more than forty values in a line": listed("{s}-{t}", 6).replace("\n", " "),
}
UNREADABLE = {
    "a move among scraps": "hm\nSo we go from A to C, carefully.",
    "a move among prose": "Let me think about it.\nSo we go from A to C, carefully.",
    "headings with their own numbers": "1) A -> B\n" + listed("{k}. disk {d}: {s} -> {t}", 3)[:-20],
    "numbers above a list of numbers": "[,1] [,2]\n" + listed("{s} {t}", pegs=(1, 2, 3)),
    "numbers above a list in words": "2 3\n2 1\n" + NUMBERED[:-7],
    "moves between plans": "".join(
        f"Move some disks from A to B\n{m}\n" for m in ARROWS.split("\n")
    ),
    "a prompt or a heading": "Trage 3 Ringe von A nach C\n" + listed("von {s} nach {t}")[:-13],
    "pegs that are no call": NUMBERED + "\nbewege 2 1 3 2",
    "a word spelled like a peg": ARROWS + "\nLleva 3 a B hasta C",
    "the source twice": "0 1 1\n0 2 2\n1 2 1",
}
ILLEGAL = {
    "a move again, numbered on": (
        PLAN + "1. disk 1: A -> C\n2. disk 2: A -> B\n3. disk 1: C -> B\n"
        "4. disk 3: A -> C\n5. disk 3: A -> C",
        "empty_peg",
    ),
    "the largest disk first": (
        "Stein 3 von A nach C\nStein 2 von A nach B\nStein 1 von A nach C",
        "wrong_disk",
    ),
    "disks that rise again": (
        "Stein 3 von A nach C\nStein 1 von A nach B\nStein 1 von B nach C\nStein 2 von A nach C\n"
        "Stein 2 von C nach B\nMove disk 1 from B to C",
        "wrong_disk",
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_right(name):
    n = {"the counter twice": 2, "more than forty values in a line": 6}.get(name, 3)
    assert checked(RIGHT[name], n).status == "optimal"


@pytest.mark.parametrize("name", UNREADABLE)
def test_unreadable(name):
    n = 1 if name.startswith("a move among") else 3
    assert checked(UNREADABLE[name], n).status == "unreadable"


@pytest.mark.parametrize("name", ILLEGAL)
def test_illegal(name):
    text, reason = ILLEGAL[name]
    assert checked(text, 3).reason == reason


def test_disks_do_not_float_in_a_drawing():
    assert checked("1 | |\n| 2 |\n3 | |", 3).total_moves == 0


def test_a_move_is_no_drawing():
    assert checked("1 3 2", 3, pegs=(1, 2, 3)).reason == "empty_peg"


def test_values_in_brackets_are_no_state():
    assert (
        checked(listed("Stein [{d}] von [{s}] nach [{t}]", pegs=(1, 2, 3)), 3).status == "optimal"
    )


def test_a_move_after_very_many_values_is_seen():
    assert not checked(f"{ARROWS}\n{'x ' * 45}. C -> A", 3)


def test_a_sentence_beyond_prose_does_not_join_a_move_after_a_prompt():
    text = "Hmm, A -> C\nLet me think about it.\nPerhaps it jumps from B to A"
    assert checked(text, 1).status == "optimal"
