"""Which list of a text counts, where it ends, and when it is in doubt."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from styles import right_lines
from support import checked
from texts import (
    ARROWS,
    GOOD,
    IN_DIGITS,
    LINES,
    RIGHT,
    assert_optimal,
    entries,
    every_puzzle,
    lines,
    listing_of,
    spelled,
)

from hanoi_fast import hanoi, solve

NAMED = "moves = [[1,0,1],[2,0,2],[1,1,2]]"


def fenced(text):
    return f"```\n{text}\n```\n"


NUMBERED = "{k}. Move disk {d} from {s} to {t}"
STATES = [list(map(list, solve(3).state(k))) for k in range(8)]


@pytest.mark.parametrize(
    "text",
    [
        lines("Move disk {d} from {s} to {t}\n[{d}, {s}, {t}]"),
        lines("> {s} {t}\nOK: disk {d} went from {s} to {t}."),
        lines("Move {s} to {t}\nDone, carried {s} to {t}"),
        lines("Now we can move disk {d} from {s} to {t}:\n{s} -> {t}"),
        f"{lines(NUMBERED)}\n\nIn short: {lines('{s}→{t}').replace(chr(10), ', ')}",
        f"{lines(NUMBERED)}\n{lines(NUMBERED)}",
        f"{fenced(lines(NUMBERED, hanoi(3)[:3]))}Then:\n{fenced(lines(NUMBERED, hanoi(3)[3:], 4))}",
        RIGHT.replace("Move disk 3", "Now for the large one...\nMove disk 3"),
        RIGHT.replace("Move disk 3", "Carefully move disk 3"),
        f"How many disks? 3 {RIGHT}",
        f"<answer>{RIGHT}</answer>I used <answer></answer> tags.",
        f"{RIGHT}\nPeg C now holds:\n{fenced('[3, 2, 1]')}",
        json.dumps({"n": 3, "steps": RIGHT.split("\n")}, indent=2),
        "step,from,to,A,B,C\n0,,,3 2 1,,\n" + lines("{k},{s},{t},,,1,2"),
        "| 步骤 | 盘 | 从 | 到 |\n|-|-|-|-|\n" + lines("| {k} | {d} | {s} | {t} |"),
        json.dumps(STATES, indent=1),
        json.dumps([dict(zip("ABC", state, strict=True)) for state in STATES], indent=1),
        "\n".join(" ".join(map(str, state)) for state in STATES[1:]),
        "\n".join(str([pile[::-1] for pile in state]) for state in STATES),
        "\n\n".join("\n".join(map("{}: {}".format, "ABC", state)) for state in STATES),
    ],
    ids=lambda value: "",
)
def test_right_answers(text):
    verdict = checked(text, 3)
    assert (verdict.status, verdict.total_moves) == ("optimal", 7), verdict


@pytest.mark.parametrize(
    ("text", "valid_moves"),
    [
        (f"{RIGHT}\n{RIGHT}", 7),
        (RIGHT.replace("A to B\n", "A to B\nMove disk 2 from A to B, once more\n"), 2),
        (lines("Move disk 1 from {s} to {t}"), 1),
        (lines("#{d}: {s}->{t}", [(2, "A", "C"), *hanoi(3)[1:]]), 0),
        ("\n".join(map(str, [*STATES[:3], [[], [2, 3], [1]]])), 2),
    ],
    ids=lambda value: "",
)
def test_wrong_answers(text, valid_moves):
    verdict = checked(text, 3)
    assert (verdict.status, verdict.valid_moves) == ("illegal", valid_moves), verdict


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (RIGHT.replace("Move disk 3", "<think>Hm.</think>Move disk 3"), "before the tag on line 4"),
        ("disk\tsource\n1\t1\n2\t1\n1\t3\n", "lacks a column"),
        (f"{RIGHT}\nMove disk 2 to B", "Line 8 is damaged"),
        (f"{RIGHT}\nDisk 2 jumps from C to A", "line 8, a line in other words"),
        (f"Disk 2 jumps from A to C\n{RIGHT}", "line 1, a line in other words"),
        (RIGHT.replace("Move disk 3", "**Phase 2: Move disk 3 to B**\nMove disk 3"), "Line 4"),
        ("Solving from A to C:\n" + RIGHT.partition("\n")[2], "line 1, a move in prose"),
        ("Solving from A to C\n" + RIGHT.partition("\n")[2], "Line 1 may state the task"),
        (f"{RIGHT}\n...\nMove disk 2 from C to A", "ellipsis on line 8"),
        (f"moves = {hanoi(3)} + [(2, 'C', 'A')]", "Line 1 computes"),
        (f"<answer>moves = {hanoi(3)}\nMove disk 2 from C to A", "Line 2 has a move"),
        (f"{fenced(RIGHT)}Move disk 2 to B", "Line 10 is damaged"),
        (f"{fenced(RIGHT)}No, scratch that.\nOn we go.\nC -> B\nC -> B", "begins on line 12"),
        (f"{RIGHT}\nThe crux:\n{fenced('Move disk 3 from A to C')}", "line 1, another list"),
        (f"A -> C\nA -> C\nHmm.\n{RIGHT}", "line 1"),
        (
            fenced(lines("{s} {t}", hanoi(3)[:3])) + fenced(lines("{s} {t}", hanoi(3)[3:])),
            "line 2, another list",
        ),
        ("[[1,0,1],[2,0,2]]\n[[2,0,1],[1,0,2]]", "Line 1 has a move"),
        (RIGHT.replace("A to B\n", "A to B\nShift disk 2 from A to B\n"), "line 3"),
        ("step,from,to\n1,A,B\n1,A,C\n2,A,B\n3,C,B", "another"),
        (lines("Lege Ring {d} von {t} auf {s}"), "the target may come first"),
        (json.dumps([["to", "from"], *([t, s] for _, s, t in hanoi(3))]), "the target may come"),
        (lines("Bewege 1 Scheibe von {s} nach {t}"), "may not be the disk"),
        (lines("{s} {t} {d}", hanoi(3, 1, 2, 3)), "another order"),
        (
            "\n".join(f"Move disk {'x' * 2 * d} from {s} to {t}" for d, s, t in hanoi(3)),
            "give disks",
        ),
        ("left -> right\nleft -> middle\nright -> middle", "give pegs"),
        ("Move disk 1 from left to right", "give pegs"),
        ("\n".join(map(str, STATES[:2] + STATES[3:])), "Line 3 is damaged"),
        ("\n".join(map(str, [*STATES[:3], [[3], [1, 2], []]])), "Line 4 is damaged"),
        ("We have to get from A to C somehow.", "may be no move"),
    ],
    ids=lambda value: "",
)
def test_doubt_is_unreadable(text, cause):
    verdict = checked(text, 3)
    assert verdict.status == "unreadable", verdict
    assert cause in verdict.message


def test_what_loses_is_told():
    text = f"Perhaps disk 2 could go from C to A.\nOr not.\n{fenced(RIGHT)}So.\nB -> A"
    assert "not the 2 other lists" in " ".join(checked(text, 3).notes)


def test_of_several_losing_lists_the_longest_is_the_other_reading():
    blocks = "A -> C", "A -> B\nA -> C\nB -> C", "A -> B"
    text = "\nOr:\n".join(f"```\n{block}\n```" for block in blocks)
    assert checked(text, 2).status == "unreadable"


def test_no_labels_are_said_to_be_chosen_without_a_move():
    assert checked([], 0).notes == ()


def test_more_words_in_front_do_not_make_a_move_an_echo():
    assert checked("Move A to C\nThen move A to C\nMove B to C", 2).total_moves == 3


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
        (RIGHT.rpartition("\n")[0] + "\nDisk 3 is moved just once,\nfrom A to C.", "Line 8"),
        (listing("Zet schijf {d} op {t} vanaf {s}"), "the target may come first"),
        ("naar,van\n" + listing("{t},{s}"), "the target may come first"),
        (listing("{s} {t} {d}", pegs=(1, 2, 3)), "another order"),
        (listing("disk {d} from {s} to {t}", pegs="sat"), "give pegs"),
    ],
    ids=lambda value: "",
)
def test_what_may_be_the_readers_fault_is_unreadable(text, cause):
    verdict = checked(text, 3)
    assert verdict.status == "unreadable", verdict
    assert cause in verdict.message


def test_the_end_of_an_excerpt_is_not_judged_as_a_beginning():
    moves = [list(move) for move in hanoi(6, 0, 1, 2)]
    text = f"It begins:\n```\n{moves[:10]}\n```\nIt ends:\n```\n{moves[-10:]}\n```"
    assert "line 3, another list" in checked(text, 6, pegs=(0, 1, 2)).message


@pytest.mark.parametrize(
    ("text", "n", "valid_moves"),
    [
        ("AB AC BC\n" + "BA " * 20 + "\n", 2, 3),
        (listing("{t} {s}"), 3, 0),
        (listing("Move disk {d} from {t} to {s}"), 3, 0),
        (with_slip(listing("Zet schijf {d} van {s} naar {t}"), "A naar C", "C naar A", 0), 3, 0),
        (with_slip(RIGHT.replace("2 from A", "2 from C"), "from", "frm", -1), 3, 1),
        ("moves = [[1,0,1],[1,0,2],[3,2,1],[2,1,2],[4,2,1]]", 4, 1),
    ],
    ids=lambda value: "",
)
def test_a_list_that_is_plainly_wrong_stays_illegal(text, n, valid_moves):
    verdict = checked(text, n)
    assert (verdict.status, verdict.valid_moves) == ("illegal", valid_moves), verdict


@pytest.mark.parametrize(
    ("text", "n"),
    [
        (listing("{s}{t}", ", ") + " " * 30 + "\n", 3),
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
    ids=lambda value: "",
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


ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"]
PLAN = "First move 2 disks from A to B.\n"
OPTIMAL = {
    "n for number": listing_of("Sposta il disco n. {d} da {s} a {t}"),
    "arrays with empty places": "\n".join(
        f"A: {a}\nB: {b}\nC: {c}"
        for a, b, c in (
            [" ".join(pile.zfill(3)) for pile in state.split("/")]
            for state in ["23//1", "3/2/1", "3/12/", "/12/3", "1/2/3", "1//23", "//123"]
        )
    ),
    "the counter twice": listing_of("Day {k}, {s} -> {t} (step {k})", 2) + "\n",
    "numbering that starts again": "\n".join(
        f"{k}. {move}" for k, move in zip([1, 2, 3, 1, 3, 4, 5], ARROWS.split("\n"), strict=True)
    ),
    "ordinals": "\n".join(map("{} move: de {}".format, ORDINALS, right_lines("{s} vers {t}"))),
    "more than forty values in a line": listing_of("{s}-{t}", 6).replace("\n", " "),
}
UNREADABLE = {
    "headings with their own numbers": "1) A -> B\n"
    + listing_of("{k}. disk {d}: {s} -> {t}", 3)[:-20],
    "numbers above a list of numbers": "[,1] [,2]\n" + listing_of("{s} {t}", pegs=(1, 2, 3)),
    "numbers above a list in words": "2 3\n2 1\n" + IN_DIGITS[:-7],
    "moves between plans": "".join(
        f"Move some disks from A to B\n{m}\n" for m in ARROWS.split("\n")
    ),
    "a prompt or a heading": "Trage 3 Ringe von A nach C\n" + listing_of("von {s} nach {t}")[:-13],
    "pegs that are no call": IN_DIGITS + "\nbewege 2 1 3 2",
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
}


@pytest.mark.parametrize("name", OPTIMAL)
def test_right(name):
    n = {"the counter twice": 2, "more than forty values in a line": 6}.get(name, 3)
    assert checked(OPTIMAL[name], n).status == "optimal"


@pytest.mark.parametrize("name", UNREADABLE)
def test_unreadable(name):
    assert checked(UNREADABLE[name], 3).status == "unreadable"


@pytest.mark.parametrize("name", ILLEGAL)
def test_illegal(name):
    text, reason = ILLEGAL[name]
    assert checked(text, 3).reason == reason


BAD = "[[1,0,2],[2,0,2]]"
ROWS = "1,A,B\n2,A,C\n1,B,C\n"


@pytest.mark.parametrize(
    "text",
    [
        repr(hanoi(2)),
        repr(tuple(map(tuple, hanoi(2)))),
        repr(solve(2).to_numpy()),
        str(solve(2).to_numpy()),
        "[A->B, A->C, B->C]",
        "moves = [A->B, A->C, B->C]",
        "moves = [\n1,0,1\n2,0,2\n1,1,2\n]",
        f"moves = [\n{LINES}]",
        "moves = [  # one ] ... </answer> moves = [[9,9,9]]\n[1,0,1], # ...\n[2,0,2],\n[1,1,2],\n]",
        f"3\n{LINES}",
        f"{LINES}3",
        f"Tower of Hanoi: 2 disks from A to C\n2026-01-31\nn = 2\n\n{LINES}\nTotal moves: 3\n",
        f"We must move the tower from A to C.\nLet me think...\n{LINES}Done!",
        "The answer is A->B, A->C, B->C.",
        f"I think that {GOOD} will do.",
        f"disk,source,target\n{ROWS[:6]}disk,source,target\n{ROWS[6:]}Total,3,\n",
        f"{LINES}As a list:\n" + '[["A","B"],["A","C"],["B","C"]]',
    ],
)
def test_whole_texts(text):
    assert_optimal(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"<think>moves = {BAD}</think>{LINES}", "<think>"),
        (f"moves = {BAD}\n</think>\n{LINES}", "<think>"),
        (f"{LINES}<think>\nmoves = {BAD}", "unclosed <think>"),
        (f"<answer>{BAD}</answer> no: <ANSWER>{LINES}</ANSWER> moves = {BAD}", "last <answer>"),
        (f"<answer>{LINES}</answer> is in <answer> tags", "last <answer>"),
        (f"<answer>A->C</answer><answer>{LINES}", "last <answer>"),
        (f"moves = {BAD}\nNo.\nmoves = {GOOD}\n```\nA -> C\n```", "begin on line 3."),
        (f"moves = {BAD}\nmoves =\n{GOOD}", "line 3"),
        (f"moves = [[1,0,2],[2,\nAgain.\nmoves = {GOOD}", "line 3"),
        (f"moves = {GOOD}\nmoves = []\nmoves = [[disk, from, to], ...]", "line 1"),
        (f"moves = {GOOD}\nmoves = [[3, 2, 1], [], []]", "line 1"),
        (f"```\nA -> C\n```\n```text\n{LINES}```\n```py\nhanoi(2, 0, 1)\n```", "line 5"),
        (f"from,to\nA,C\n\n~~~\n{GOOD}\n~~~", "line 5"),
    ],
)
def test_which_list_wins(text, note):
    assert note in " ".join(assert_optimal(text).notes)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("moves = [[1,0,1], [2,0,2], ..., [1,1,2]]", "ellipsis on line 1"),
        ("A -> B\nA -> C\n[...and so on...]\nB -> C", "ellipsis on line 3"),
        ("A->B, A->C, ... B->C", "ellipsis on line 1"),
        ("from,to\nA,B\nA,C\n...\nB,C", "ellipsis on line 4"),
        ("moves = [[1,0,1], [2,0,2], [1,1", "cut off on line 1"),
        ("moves = [[1,0,1], [2,0,2], [1,1,2", "cut off on line 1"),
        ("```\n[[1,0,1], [2,0,2],\n```", "cut off on line 2"),
        ("1,A,B\n2,A,C\n1,B", "cut off on line 3"),
        ("1,0,1\n2,0,2\n1,1", "cut off on line 3"),
        ("disk,from,to\n1,0,1\n2,0,2\n1,", "cut off on line 4"),
        ("A->B, A->C, B-", "cut off on line 1"),
        (spelled("Move disk {d} from Peg {s} to Peg {t}")[:-3], "cut off on line 3"),
        (spelled("Move disk {d} from Peg {s} to Peg {t}")[:-11], "cut off on line 3"),
        (spelled('{{"disk": {d}, "from": "{s}", "to": "{t}"}}')[:-8], "cut off on line 3"),
    ],
)
def test_a_list_that_stops_early(text, note):
    verdict = checked(text, 2)
    assert (verdict.status, verdict.valid_moves) == ("unsolved", 2), verdict
    assert note in " ".join(verdict.notes)


@pytest.mark.parametrize(
    ("template", "damaged"),
    [
        *(
            ("Move disk {d} from {s} to {t}", damaged)
            for damaged in (
                "Move disk 2 from A to",
                "Move disk 2 from to C",
                "Move disk two from A to C",
                "Move disk 2.5 from A to C",
                "Move disks 2 from A to C",
                "Move disk 2 from A to C to B",
                "Do not ever move disk 2 from A to C",
            )
        ),
        *(("{s} -> {t}", damaged) for damaged in ("A ->", "-> C", "A <- C", "A -> B -> C", "A")),
        *(("{d},{s1},{t1}", damaged) for damaged in ("2,1", "2,1,,", "2,1,3,4", "x,1,3", "2")),
        ("{s1} {t1}", "1 3 2"),
        ('{{"disk": {d}, "from": "{s}", "to": "{t}"}}', '{"disk": 2, "from": "A"}'),
        ('{{"from": "{s}", "to": "{t}"}}', '{"from": "A", "to": "C", "target": "B"}'),
    ],
)
def test_a_damaged_line_between_good_ones(template, damaged):
    first, _, last = spelled(template).split("\n")
    verdict = checked(f"{first}\n{damaged}\n{last}\n", 2)
    assert (verdict.status, verdict.valid_moves) == ("unreadable", 1), verdict
    assert re.match("(Line|The list fails by a guess: on line) 2", verdict.message)


@pytest.mark.parametrize(
    ("text", "valid_moves"),
    [
        ("moves = [[1,0,1], [2,0], [1,1,2]]", 1),
        ("moves = [[1,0,1], [2,0,2, [1,1,2]]", 1),
        ("moves = [[1,0,1], 2,0,2], [1,1,2]]", 1),
        ("moves = [[1,0,1]], [2,0,2], [1,1,2]]", 1),
        ("moves = [[1,0,1]],\n[2,0,2],\n[1,1,2]]", 1),
        ("moves = [[1,0,1], null, [1,1,2]]", 1),
        ("moves = [[1,0,1], [2,0,2], [1,1]]", 2),
        ("moves = [[1,0,1, [2,0,2], [1,1,2]]", 0),
        ("moves = [[1], [2,0,2], [1,1,2]]", 0),
        ('["A->B", "A->", "B->C"]', 1),
        ("A->B, A->, B->C", 1),
        ("to,from,disk\nB,A,1\nC,A\nC,B,1", 1),
        ("1 2 1 3", 0),
        ("disk,from,to\n#REF!,A,B\n2,A,C", 0),
        (f"{BAD}\nor\n{GOOD}", 3),
        (json.dumps({"a": json.loads(BAD), "b": json.loads(GOOD)}), 0),
        ("[[3, 2, 1], [], []]", 0),
        ("moves = [__import__('os').abort()]", 0),
        ("", 0),
    ],
)
def test_no_silent_misread(text, valid_moves):
    verdict = checked(text, 2)
    assert (verdict.status, verdict.valid_moves) == ("unreadable", valid_moves), verdict


def test_a_pair_cut_inside_its_label():
    verdict = checked("left mid\nleft ri", 2, pegs=("left", "mid", "right"))
    assert (verdict.status, verdict.valid_moves) == ("unsolved", 1)


def test_the_earliest_fault_wins():
    verdict = checked("title\n\nA -> C\nA -> C\nA ->\nB -> C", 2)
    assert verdict.message.startswith("Move 2 (line 4) is illegal")


FRAGMENTS = [
    *"[](){},;:\"'#|.-\n\n\n 012AC",
    *("move ", "disk ", " from ", " to ", "->", "...", "moves = [", "```\n", "from,to\n"),
    *("<think>", "</think>", "<answer>", "</answer>", "[1,0,2]", "A -> C\n", "\x1b", "\0"),
]


@given(st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join), max_size=8))
def test_any_text_gets_a_printable_verdict(texts):
    for text in texts:
        verdict = checked(text, 2)
        assert " ".join([verdict.message, *verdict.notes]).isprintable()


@every_puzzle
@pytest.mark.parametrize(
    "layout",
    [
        "{s} -> {t}\n{bare[0]}\n{bare[1]}\n{bare[2]}\n",
        "{s} -> {t} | {bare[0]} | {bare[1]} | {bare[2]}",
        "Lleva el disco de {s} por {spare} hasta {t}",
        "Lleva el disco de {s} hasta {t} usando {spare}",
        "<move>\n  <from>{s}</from>\n  <to>{t}</to>\n</move>",
        "Lift disk {d} off {s}\nDrop disk {d} on {t}",
        "depth {depth}: {s} -> {t}",
        "Disk {d} to {t}\n{piles}",
        "{s} -> {t}\nStart: {piles[0]}\nEnd: {piles[2]}\nHelper: {piles[1]}",
        "{s} -> {t}\nStart: {piles[0]}, End: {piles[2]}, Helper: {piles[1]}",
        "Move disk {d} from {s} to {t}\n{board}\n-------\n{0}  {1}  {2}",
        "Move disk {d} from {s} to {t}\n{art}\n     {0}          {1}          {2}",
    ],
)
def test_what_is_not_understood_is_not_called_wrong(layout, n, pegs):
    moves = list(entries(layout, n, pegs))
    assert checked("\n".join(moves), n, pegs=pegs).status in ("optimal", "unreadable")
    assert not checked("\n".join([*moves, moves[0]]), n, pegs=pegs)


def test_two_lines_that_name_two_disks_are_no_move():
    assert checked("Lift disk 1 off A\nDrop disk 2 on C", 1).status == "unreadable"


@pytest.mark.parametrize(
    "layout", ["{s} -> {t}", "第{k}步：{d}号盘从{s}移到{t}", "Move disk {d} from {s} to {t}"]
)
@pytest.mark.parametrize("extra", ["将3号盘从C移到A", "C A", "Move 3 from C to A using B"])
def test_a_last_move_in_other_words_is_neither_cut_off_nor_a_call(layout, extra):
    assert not checked("\n".join([*entries(layout, 3, "ABC"), extra]), 3)


def test_a_move_among_the_rows_of_a_table_is_not_another_list():
    rows = ["| step | from | to |", *entries("| {k} | {s} | {t} |", 3, "ABC")]
    assert checked("\n".join(rows), 3).status == "optimal"
    rows.insert(4, "Move disk 3 from C to A")
    assert checked("\n".join(rows), 3).status == "unreadable"


def test_moves_in_two_columns_are_not_called_wrong():
    assert checked("1. A -> B    3. B -> C\n2. A -> C", 2).status == "unreadable"
