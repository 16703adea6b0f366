"""Lists that are stated again, revised, corrected or damaged earn no wrong verdict."""

import json

import pytest
from styles import right_lines
from support import checked
from texts import IN_WORDS, LINES, OPTIMAL, UNREADABLE, WRONG, outcome_of

from hanoi_fast import hanoi

STYLE = "Move disk {d} from {s} to {t}"
no_ids = {"ids": lambda value: ""}


@pytest.mark.parametrize("n", [2, 3, 7])
@pytest.mark.parametrize("style", [STYLE, "{s} -> {t}", "{d},{s},{t}", "Put disk {d} on {t}"])
@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\n \n\n"], ids=ascii)
def test_a_list_again_after_a_blank_line_counts_once(n, style, gap):
    once = "\n".join(right_lines(style, n))
    assert outcome_of(gap.join([once] * 2), n) == ("optimal", 2**n - 1)
    assert outcome_of(gap.join([once] * 3), n) == ("optimal", 2**n - 1)
    assert outcome_of(gap.join([once] * 2), n, strict=True) == UNREADABLE


def test_with_no_break_at_all_it_is_illegal():
    assert outcome_of(2 * LINES) == ("illegal", 3)
    assert outcome_of("\n".join(2 * right_lines(STYLE, 7)), 7) == ("illegal", 127)


def test_a_list_again_where_every_move_is_a_paragraph():
    assert outcome_of("\n\n".join(2 * right_lines(STYLE)), 3) == ("optimal", 7)
    assert outcome_of("\n\n".join(right_lines(STYLE, 2)) + f"\n\n{IN_WORDS}") == OPTIMAL
    assert outcome_of("\n\n".join(2 * right_lines(STYLE, 7)), 7) == UNREADABLE
    assert outcome_of(f"{LINES}\n{LINES}", format="{source} -> {target}") == UNREADABLE


def test_blank_lines_between_phases_part_nothing():
    assert outcome_of("A -> B\n\nA -> C\nB -> C", strict=True) == OPTIMAL
    assert outcome_of("A -> B\nA -> C\n\nC -> B\nB -> C") == ("illegal", 2)
    assert outcome_of(f"{LINES}\nB -> A") == ("illegal", 3)


@pytest.mark.parametrize(
    ("text", "n"),
    [
        (f"{WRONG}\n{LINES}", 2),
        (f"{LINES}\n{WRONG}", 2),
        ("\n".join(right_lines(STYLE, 6)[1:]) + "\n\n" + "\n".join(right_lines(STYLE, 6)), 6),
        (
            "1. Move disk 1 from A to C\n2. Move disk 2 from A to C\n\nOnce more:\n\n"
            "1. Move disk 2 from A to B\n2. Move disk 1 from A to C",
            2,
        ),
        (f"{IN_WORDS.replace('to B', 'to C')}\n\nAgain.\n\n{IN_WORDS.replace('k 1', 'k 2')}", 2),
        (f"size 2\n{LINES}size 3\nA -> C\nA -> C", 3),
    ],
    **no_ids,
)
def test_a_draft_is_not_blamed_for_what_follows_it(text, n):
    assert outcome_of(text, n) == UNREADABLE


@pytest.mark.parametrize(
    "text",
    [
        "A -> C, no wait: A -> B\nA -> C\nB -> C",
        "A -> C (oops, I mean B)\nA -> C\nB -> C",
        "A -> B\nA -> B. Sorry, I mean A -> C\nC -> B",
    ],
    **no_ids,
)
def test_a_first_thought_is_not_blamed_for_its_correction(text):
    assert outcome_of(text) == UNREADABLE


def test_two_moves_on_a_line_are_no_correction():
    assert outcome_of("A -> B, then A -> B\nB -> C\nA -> C") == ("illegal", 1)


@pytest.mark.parametrize(
    ("text", "deserved"),
    [
        ("1. A -> B\n2. ~~A -> B~~ A -> C\n3. B -> C", OPTIMAL),
        ("1. A -> B\n~~2. A -> B~~\n2. A -> C\n3. B -> C", OPTIMAL),
        (f"~~{WRONG * 40}A -> C~~\n\n{LINES}", OPTIMAL),
        ("A -> B\nA -> C\n~~B -> C~~", ("unsolved", 2)),
        ("A -> B\nA -> C\n<del>B -> C</del>", ("unsolved", 2)),
        ("~~A -> B~~\n~~A -> C~~\n~~B -> C~~", UNREADABLE),
        (["A -> B", "A -> C", "~~B -> C~~"], UNREADABLE),
        ("A ~~> B, A ~~> C, B ~~> C", OPTIMAL),
        (f"~~~\n{LINES}~~~", OPTIMAL),
    ],
    **no_ids,
)
def test_what_is_struck_out_does_not_count(text, deserved):
    assert outcome_of(text) == deserved


def test_strict_allows_no_move_that_is_struck_out():
    assert "line 1 has a move" in checked(f"~~A -> C~~ {LINES}", 2, strict=True).message


@pytest.mark.parametrize("style", [STYLE, "{s} -> {t}"])
@pytest.mark.parametrize("place", [1, 3])
def test_a_whole_move_in_a_paragraph(style, place):
    lines = right_lines(style, 2)

    def with_paragraph(move):
        paragraph = f"\nAfter some thought we move {move}, so that it is out of the way.\n"
        return "\n".join([*lines[:place], paragraph, *lines[place:]])

    assert "a move that the list lacks" in checked(with_paragraph("disk 2 from A to B"), 2).message
    assert outcome_of(with_paragraph("disk 2 from A to C")) == OPTIMAL


ROWS = {
    "csv": (["disk,source,target", "1,A,B", "2,A,C", "1,B,C"], ["2,C,", "2,,", "2,C,x", ",C,A"]),
    "digits": (["1,0,1", "2,0,2", "1,1,2"], ["2,2", "2,2,"]),
    "tsv": (["1\tA\tB", "2\tA\tC", "1\tB\tC"], ["2\tC"]),
    "jsonl": (
        [json.dumps(move._asdict()) for move in hanoi(2)],
        ['{"disk": 2, "sou', '{"disk": 2, "source": "C"}', '{"disk": 2, "target": "B"}'],
    ),
}


@pytest.mark.parametrize("name", ROWS)
@pytest.mark.parametrize("joint", ["\n", "\n\n", "\r\r\n"], ids=ascii)
def test_a_damaged_row_is_never_passed_over(name, joint):
    rows, damaged = ROWS[name]
    assert outcome_of(joint.join(rows)) == OPTIMAL
    for row in damaged:
        for at in range(1, len(rows) + 1):
            text = joint.join([*rows[:at], row, *rows[at:]]) + joint
            assert outcome_of(text) == UNREADABLE, text
