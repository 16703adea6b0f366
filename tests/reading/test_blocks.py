"""A list is read in its own blocks: strictly inside them, and as prose outside."""

import pytest
from styles import right_lines
from support import checked

STYLE = "Move disk {d} from {s} to {t}"
MOVES = right_lines(STYLE)
PLAIN = "\n".join(MOVES)
ITEMS = [f"{k}. {move}" for k, move in enumerate(MOVES, 1)]
NUMBERED = "\n".join(ITEMS)
BULLETS = [f"   - {move}" for move in MOVES]
NAMED = "moves = [[1,0,2], [2,0,1], [1,2,1], [3,0,2], [1,1,0], [2,1,2], [1,0,2]]"
PLAN = [
    "1. Shift the upper pair of disks from A to B",
    "2. Move disk 3 from A to C",
    "3. Shift these 2 disks from B to C",
]


def text(*parts):
    return "\n".join(part if isinstance(part, str) else "\n".join(part) for part in parts)


def with_sizes(sizes, pegs="ABC"):
    lines = right_lines("the {d} disk from {s} to {t}", 3, pegs)
    return text([f"Move the {sizes[int(line[4]) - 1]}{line[5:]}" for line in lines])


PASSED_OVER = {
    "a plan above": text("## Plan", PLAN, "", "## Moves", NUMBERED),
    "a plan below": text(NUMBERED, "", "**Why it works**", PLAN),
    "an outline below": text(NUMBERED, "", "Why:", "1. Clear the way", PLAN[1], "3. Rebuild"),
    "an outline above": text("1. Take the top two to B", PLAN[1], "3. And to C", "", NUMBERED),
    "the small ones": text(NUMBERED, "", [line.replace("disks", "small ones") for line in PLAN]),
    "a plan in paragraphs": text("\n\n".join(PLAN), "", PLAIN),
    "a legend": text("Call the pegs A (left), B (centre) and C (right):", NUMBERED),
    "a plan below a table": text("Step  From  To", right_lines("{k}     {s}     {t}"), "", PLAN),
    "a summary": text(PLAIN, "", "Peg C ends up full, and A and B end up bare."),
    "the crux": text(PLAIN, "", "The crux is that disk 3 goes from A to C only once."),
    "a quotation": text(PLAIN, "", "Look at the last three once more.", "", MOVES[4:]),
    "a draft": text("A first try:", "A -> C", "A -> B", "A -> B", "", "That fails. So:", NUMBERED),
    "smaller puzzles": text("For 1 disk:", MOVES[0], "", "For 3 disks:", PLAIN),
    "a heading that announces": text(MOVES[:3], "**Phase 2: disk 3 to C**", MOVES[3:]),
    "headings over items": text(
        *("### 1. From A to B", ITEMS[:3], "", "### 2. The largest, A to C", ITEMS[3:4]),
        *("", "### 3. From B to C", ITEMS[4:]),
    ),
    "a sentence below named moves": text(NAMED, "", "It opens with [1,0,2]; later [3,0,2] comes."),
    "a plan below named moves": text(
        NAMED, "1. Take disks 1-2 from 0 to 1", "2. Take disk 3 from 0 to 2", "3. Disks 1-2 to 2"
    ),
    "a bracket with a state": text(MOVES[:2], f"{MOVES[2]} (both small disks sit on B)", MOVES[3:]),
    "a bracket with a purpose": text(f"{MOVES[0]} (so that disk 2 can go to B)", MOVES[1:]),
}
IN_THE_LIST = {
    "an outline that is spelled out": text(
        *("1. Move the top two disks from A to B:", BULLETS[:3], "", f"2. {MOVES[3]}", ""),
        *("3. Move the two disks from B to C:", BULLETS[4:]),
    ),
    "phases without markup": text(
        *("Step 1: Move disks 1, 2 from A to B", BULLETS[:3], "", f"Step 2: {MOVES[3]}", ""),
        *("Step 3: Move the smaller disks from B to C", BULLETS[4:]),
    ),
    "items in varied words": text("1. To begin, I take disk 1 from A to C", ITEMS[1:]),
    "a last move in other words": text(MOVES[:-1], "", "Finally, shift disk 1 from A to C."),
    "a state in words": text(MOVES[:4], "Disk 3 is now on C, and the others are on B.", MOVES[4:]),
    "a second name": PLAIN.replace("to C", "to the rightmost peg (peg C)"),
    "a count": text([f"{item} (1 move)" for item in ITEMS]),
    "sizes": with_sizes(["small", "middle", "large"]),
    "a comment that begins with a number": text(
        "moves = [",
        [f"  {move},  # {k}. to peg 2" for k, move in enumerate(right_lines("[{d}, {s}, {t}]"))],
        "]",
    ),
    "numbers after a hash": " ".join(right_lines("#{k} ({s}, {t})")),
}


@pytest.mark.parametrize("name", PASSED_OVER)
def test_prose_is_passed_over_but_not_if_strict(name):
    verdict = checked(PASSED_OVER[name], 3)
    assert (verdict.status, verdict.total_moves) == ("optimal", 7), verdict
    assert checked(PASSED_OVER[name], 3, strict=True).status == "unreadable"


@pytest.mark.parametrize("name", IN_THE_LIST)
def test_ordinary_lists(name):
    verdict = checked(IN_THE_LIST[name], 3)
    assert (verdict.status, verdict.total_moves) == ("optimal", 7), verdict


def test_the_middle_disk_is_no_peg():
    pegs = "left", "middle", "right"
    assert checked(with_sizes(["small", "middle", "big"], pegs), 3, pegs=pegs).status == "optimal"


@pytest.mark.parametrize("above", ["", "Call the pegs A, C (the goal) and B.\n", text(PLAN, "")])
@pytest.mark.parametrize("below", ["", "\nThat leaves C full, and both A and B bare."])
def test_a_wrong_list_among_prose_is_illegal(above, below):
    wrong = [f"{k}. {move}" for k, move in enumerate(MOVES[:4] + MOVES[5:], 1)]
    verdict = checked(text(above, wrong, below), 3)
    assert (verdict.status, verdict.valid_moves) == ("illegal", 4), verdict


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (text(MOVES[:3], "Put the big one on B", MOVES[3:]), "Line 4 is damaged"),
        (text(PLAIN, "Lege die breite Scheibe auf B"), "Line 8 is damaged"),
        (text(PLAIN, "", "Then put the big one on B."), "Line 9 is damaged"),
        (text(NUMBERED, "", "8. The widest then leaves C for B, at last"), "Line 9 is damaged"),
        (text(MOVES[:-1], f"{MOVES[-1]} (then put the big one on B)"), "Line 7 is damaged"),
        (text(MOVES[:3], "", "The widest then leaves A, bound for C.", "", MOVES[4:]), "Line 5"),
        (text(MOVES[:3], "", "At last we can take disk 3 from A to C.", "", MOVES[4:]), "line 5"),
        (text(MOVES[:-1], "", "What then remains on A just crosses over to C."), "line 8"),
        (
            text(ITEMS[:3], "", "(and so forth)", "", "7. Move disk 1 from A to C"),
            "jumps on line 7",
        ),
        (text(PLAIN, "", "Or else:", "", MOVES[:3], "Move disk 1 from B to C"), "another list"),
        ("A - B (disk 1)\n\nA -> C (disk 2)\n\nB -> C (disk 1)", "Line 1"),
        (text(PLAN), "No moves"),
        (text([line[3:] for line in PLAN]), "No moves"),
        (with_sizes(["largest", "middle", "smallest"]), "a size may mean another disk"),
        (PLAIN.replace("A", "S").replace("B", "A").replace("C", "D"), "give pegs"),
        (
            text([f"| {a} | {b} |" for a, b in zip(ITEMS[:4], [*ITEMS[4:], ""], strict=True)]),
            "may stand in columns",
        ),
    ],
    ids=lambda value: "",
)
def test_what_may_be_a_move_is_not_passed_over(answer, cause):
    verdict = checked(answer, 3)
    assert verdict.status == "unreadable", verdict
    assert cause in verdict.message
    assert "format" not in verdict.message


def test_a_refusal_quotes_whole_words():
    line = "Regrettably everything wobbles " * 5 + "near B or C " + "whereupon everybody left " * 5
    quote = checked(text(PLAIN, line), 3).message.split("'")[1]
    assert "near B or C" in quote
    assert set(quote.split()) <= {"…", *line.split()}


def test_a_state_beside_a_single_move_is_compared():
    answer = "move = [1, 0, 2]\nnext_state = {}"
    assert checked(answer.format([[3], [2], [1]]), 3).first_false_state == 1
    assert checked(answer.format([[3, 2], [], [1]]), 3).first_false_state is None
