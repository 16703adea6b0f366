"""Moves that name a disk and its target."""

import random
from unittest.mock import patch

import numpy as np
import pytest
from styles import right_lines
from support import checked, successors, tower, written
from texts import IN_WORDS, OPTIMAL, UNREADABLE, WRONG, outcome_of

from hanoi_fast import draw, hanoi, reference, solve
from hanoi_fast._reading import folding

RIGHT = "Move disk 1 to B\nMove disk 2 to C\nMove disk 1 to C"
BY_NAME = {"pegs": (1, 2, 3), "disks": "ab"}
STYLES = [
    "Move disk {d} to {t}",
    "Put disk {d} on peg {t}.",
    "{k}. Move disk {d} to peg {t}",
    "{k} Move disc #{d} onto rod {t}",
    "Step {k}: disk {d} -> {t}",
    "- **Disk {d}** goes to {t}",
    "Disk {d}: to {t}",
    "{k}) (disk {d}, peg {t})",
    '{{"step": {k}, "disk": {d}, "to": "{t}"}}',
    "- disk: {d}\n  target: {t}",
    "disk,to\n{d},{t}",
    "| Step | Disk | To | Why |\n| {k} | {d} | {t} | it clears the way |",
]


def played_at_random(rng, n, pegs):
    """Moves as (disk, target), most of them legal, with the verdict that the rules give."""
    state, moves = tower(n, 0), []
    for count in range(rng.choice([3, 9, 60])):
        options = {(disk, b): after for (disk, _, b), after in successors(state).items()}
        move = rng.choice(list(options))
        if count > 1 and rng.random() < 0.05:
            move = rng.randint(1, n), rng.randrange(3)
        moves.append((move[0], pegs[move[1]]))
        if move not in options:
            return [*moves, (1, pegs[0])], (False, count)
        state = options[move]
    return moves, (True, len(moves))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("pegs", ["ABC", (1, 2, 3), ("left", "mid", "right")], ids=str)
def test_a_list_gets_the_verdict_of_the_rules(style, pegs):
    header, line = style.split("\n") if style.startswith(("disk,", "|")) else ("", style)
    right = "\n".join([header, *right_lines(line, 5, pegs)])
    assert outcome_of(right, 5, pegs=pegs) == ("optimal", 31)
    rng = random.Random(style)
    for _ in range(8):
        moves, deserved = played_at_random(rng, 4, pegs)
        lines = [line.format(k=k, d=d, t=t) for k, (d, t) in enumerate(moves, 1)]
        verdict = checked("\n".join([header, *lines]), 4, pegs=pegs)
        assert verdict.status != "unreadable", (lines, verdict)
        assert (verdict.status != "illegal", verdict.valid_moves) == deserved, lines


@pytest.mark.parametrize(
    "text",
    [
        RIGHT.lower(),
        RIGHT.replace("\n", ", then "),
        "Move disk 1 to B and disk 2 to C. Then put disk 1 on C.",
        "Move the small disk to B\nMove the large disk to C\nMove the small disk to C",
        "1. Move disk 1 (the smaller) to B\n2. Move disk 2 to C\n3. Move disk 1 back to C",
        RIGHT.replace("to B", "to B to free A"),
        RIGHT.replace("to B", "to B, so that disk 2 can go to C") + ", on top of disk 2",
        "Put disk 1 on B, leaving disk 2 on A.\nPut disk 2 on C.\nPlace disk 1 onto C.",
        f"The task is to move disk 2 from A to C.\n\n{RIGHT}",
        f"Plan: move disk 2 to C.\n\n{RIGHT}\n\nNow all disks are on C.",
        f"{RIGHT}\n\n{RIGHT}",
        "[(1, 'B'), (2, 'C'), (1, 'C')]",
        "Move disk 1 to peg 2\nMove disk 2 to peg 3\nMove disk 1 to peg 3",
        "<answer>Move disk 1 from A to B\nMove disk 2 to C\nMove disk 1 to C</answer>",
        f"{IN_WORDS}\n\n| Disk | Goal |\n|-|-|\n| 1 | C |\n| 2 | C |",
        f"<answer>{IN_WORDS}\n\nIn short, disk 2 goes to C.\nAnd disk 1 goes to C.</answer>",
    ],
    ids=lambda value: "",
)
def test_right_lists(text):
    assert outcome_of(text) == OPTIMAL


@pytest.mark.parametrize(
    "text",
    [
        "[(a, 2), (b, 3), (a, 3)]",
        '[["A", "2"], ["B", "3"], ["A", "3"]]',
        "[('a', peg 2), ('b', peg 3), ('a', peg 3)]",
        r"\([(\text{a}, 2), (\text{b}, 3), (\text{a}, 3)]\)",
        "a 2\nb 3\na 3",
        "1. Move 'a' to peg 2: it frees 'b'.\n2. Move 'b' to peg 3.\n3. Move 'a' to peg 3.",
    ],
)
def test_disks_by_name(text):
    assert outcome_of(text, **BY_NAME) == OPTIMAL


def test_a_name_that_is_a_number_or_a_peg_in_another_case():
    assert outcome_of("[(10, 2), (20, 3), (10, 3)]", pegs=(1, 2, 3), disks=[10, 20]) == OPTIMAL
    assert outcome_of("[('a', 'B'), ('b', 'C'), ('a', 'C')]", pegs="ABC", disks="ab") == OPTIMAL


@pytest.mark.parametrize(
    "text",
    [
        "Clear the way by recursion, and then move disk 2 to C.",
        "<answer>Clear the way by recursion. Then move disk 2 to C. The rest is easy.</answer>",
        "Disk 1 goes to C when n is odd. Disk 1 goes to B when n is even.",
        "Do not move disk 1 to C.\nDo not move disk 2 to B.",
        "Disk 1 is on A\nDisk 2 is on A",
        "Disk 1: A\nDisk 2: A",
        "Move disk 1 onto disk 2 on A\nMove disk 1 onto disk 2 on C",
        "Move disk 1 from A to B\nMove disk 2 to C\nMove disk 1 from B to C",
        f"{WRONG}\nThat fails.\n\n{RIGHT}",
        f"{RIGHT}\n\nFinally we move disk 1 to A, and with that the puzzle is finished.",
        "Move disk 1 to 2\nMove disk 1 to 3\nMove disk 2 to 3",
    ],
    ids=lambda value: "",
)
def test_what_is_no_such_list(text):
    assert outcome_of(text, pegs=(1, 2, 3) if "to 3" in text else "ABC") == UNREADABLE


def test_a_single_move_needs_a_mark():
    assert outcome_of("Move disk 1 to C", 1) == UNREADABLE
    assert outcome_of("Answer: Move disk 1 to C", 1) == ("optimal", 1)


def test_two_numbers_stay_a_pair_of_pegs():
    assert outcome_of("1 -> 2\n1 -> 3\n2 -> 3", pegs=(1, 2, 3)) == OPTIMAL
    assert checked([(4, 2)], 4, pegs=(1, 2, 3)).reason == "unknown_peg"
    assert checked([(0, 2)], 2, pegs=(1, 2, 3), disks=[0, 1]).reason == "unknown_peg"


def test_a_source_under_an_unknown_name_is_not_passed_over():
    assert not checked("disk,frm,to\n1,A,B\n2,B,C\n1,B,C", 2)
    moves = [{"disk": d, "frm": "B", "to": t} for d, _, t in hanoi(2)]
    assert not checked(moves, 2)
    assert not checked("\n".join(map(str, moves)), 2)


@pytest.mark.parametrize(
    ("line", "reason", "words"),
    [
        ("Move disk 3 to C", "wrong_disk", "disk 3 is covered by disk 2 on peg A."),
        ("Move disk 1 to B", "same_peg", "disk 1 is already on peg B."),
        ("Move disk 2 to B", "larger_on_smaller", "it puts disk 2 on the smaller disk 1 on peg B."),
        ("Move disk 4 to C", "wrong_disk", "there is no disk 4."),
        ("Move disk 2 to D", "unknown_peg", "there is no peg 'D', only 'A', 'B', 'C'."),
    ],
)
def test_the_fault_is_worded_for_such_a_move(line, reason, words):
    verdict = checked(f"Move disk 1 to B\n{line}", 3)
    assert (verdict.reason, verdict.message) == (reason, f"Move 2 (line 2) is illegal: {words}")


def test_the_targets_tell_the_pegs_or_leave_them_open():
    assert checked("Move disk 1 to peg 1\nMove disk 1 to peg 0", 2).pegs == (0, 1, 2)
    assert "give pegs" in checked("Move disk 1 to peg 2\nMove disk 2 to peg 1", 2).message


def test_items():
    moves = reference.hanoi(4)
    for items in (
        [(disk, target) for disk, _, target in moves],
        [{"disk": disk, "to": target, "why": "so"} for disk, _, target in moves],
        [f"Move disk {disk} to {target}" for disk, _, target in moves],
        [move if at % 3 else move[::2] for at, move in enumerate(moves)],
        [move[1:] if at % 2 else move[::2] for at, move in enumerate(moves)],
        np.array([move[::2] for move in moves], [("disk", "i1"), ("target", "U1")]),
    ):
        assert outcome_of(items, 4) == ("optimal", 15)
        assert outcome_of(items[:-1], 4) == ("unsolved", 14)
    assert outcome_of([("a", 2), ("b", 3), ("a", 3)], **BY_NAME) == OPTIMAL
    records = np.array([(1, 2), (2, 3), (1, 3)], [("disk", "i1"), ("to", "i1")])
    assert outcome_of(records, pegs=(1, 2, 3)) == OPTIMAL


def test_tables(tmp_path):
    pd, parquet = pytest.importorskip("pandas"), pytest.importorskip("pyarrow.parquet")
    frame = pd.DataFrame(reference.hanoi(4)).drop(columns="source").assign(step=range(15))
    frame.to_parquet(tmp_path / "moves.parquet")
    mixed = frame.assign(disk=[1, "2", *frame.disk[2:]])
    for table in frame, mixed, tmp_path / "moves.parquet", parquet.read_table(tmp_path):
        assert outcome_of(table, 4) == ("optimal", 15)
    assert "there is no disk 9" in checked(frame.assign(disk=9), 4).message
    assert outcome_of(frame.assign(frm="B"), 4) == UNREADABLE


@pytest.mark.parametrize("format", [None, "{disk:02} => {target}", "{target}{disk}"])
def test_a_long_list_is_folded(format):
    lines = written(solve(10), format or "Move disk {disk} to {target}").splitlines(keepends=True)
    with patch.object(folding, "MOST_TEXT", 3000):
        assert outcome_of(b"".join(lines), 10, format=format) == ("optimal", 1023)
        verdict = checked(b"".join(lines[:701] + lines[700:]), 10, format=format)
    assert verdict.message.startswith("Move 702 (line 702) is illegal: disk 1 is already on")


def test_attempts_pictures_and_the_game_get_the_sources(side, run):
    assert [attempt.moves for attempt in side.attempts(RIGHT, 2)] == [hanoi(2)]
    assert draw.svg(RIGHT, 2) == draw.svg(IN_WORDS, 2)
    status, printed, _ = run("play 2", f"disk 2 to C\ndisk 1 to C\nundo\n{RIGHT}".encode())
    assert (status, "disk 2 is covered" in printed) == (0, True)


@pytest.mark.parametrize("columns", [["disk", "target"], ["disk", "source", "target"]])
def test_a_disk_may_have_an_exponent_and_no_decimals(columns):
    rows = [move._asdict() | {"disk": f"{move.disk:.0E}"} for move in reference.hanoi(10)]
    lines = [",".join(columns), *(",".join(row[name] for name in columns) for row in rows)]
    assert lines[512].startswith("1E+01,")
    assert checked("\n".join(lines), 10).status == "optimal"
