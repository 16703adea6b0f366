"""Moves that take several lines, and states: as drawings, as claims, and in place of moves."""

from operator import itemgetter

import pytest
from support import checked
from texts import entries, every_puzzle, listing_of

from hanoi_fast import hanoi


@every_puzzle
@pytest.mark.parametrize(
    "layout",
    [
        "- disk: {d}\n  from: {s}\n  to: {t}",
        "- from: {s}\n  to: {t}\n  disk: {d}",
        "- destination: {t}\n  source: {s}",
        "### Move {k}\n- **Disk:** {d}\n- **From:** {s}\n- **To:** {t}\n",
        "{s} -> {t}\n{piles[0]}\n{piles[1]}\n{piles[2]}",
        "{s} -> {t}\n{0}: {piles[0]}\n{1}: {piles[1]}\n{2}: {piles[2]}\n",
        "{s} -> {t}: {0}={piles[0]} {1}={piles[1]} {2}={piles[2]}",
        "Move disk {d} from {s} to {t}\n{board}",
    ],
)
def test_every_move_is_read_once(layout, n, pegs):
    moves = list(entries(layout, n, pegs))
    verdict = checked("\n".join(moves), n, pegs=pegs)
    assert (verdict.status, verdict.first_false_state) == ("optimal", None), verdict
    assert checked("\n".join(moves[:-1]), n, pegs=pegs).remaining == 1
    assert not checked("\n".join([*moves, moves[0]]), n, pegs=pegs)


@every_puzzle
@pytest.mark.parametrize(
    "layout",
    [
        "{0}| {bare[0]}\n{1}| {bare[1]}\n{2}| {bare[2]}\n",
        "{board}\n",
        "{piles[0]}\n{piles[1]}\n{piles[2]}",
    ],
)
def test_drawings_alone_are_the_moves_between_them(layout, n, pegs):
    states = list(entries(layout, n, pegs))
    assert checked("\n".join(states), n, pegs=pegs).status == "optimal"
    assert checked("\n".join(states[:2] + states[3:]), n, pegs=pegs).status == "unreadable"


def test_a_drawing_is_compared():
    moves = list(entries("{s} -> {t}\n{board}", 3, "ABC"))
    moves[3] = "A -> C\n|  |  |\n|  1  |\n3  2  |"
    assert checked("\n".join(moves), 3).first_false_state == 4


def test_a_table_of_states():
    rows = entries("| {k} | {bare[0]} | {bare[1]} | {bare[2]} |", 3, "ABC")
    table = "| Step | A | B | C |\n|-|-|-|-|\n| 0 | 3 2 1 | - | - |\n" + "\n".join(rows)
    assert checked(table, 3).status == "optimal"


def test_a_table_with_a_column_for_each_disk():
    table = """| Step | To | From | Disk 1 | Disk 2 |
|---|---|---|---|---|
| 1 | B | A | B | A |
| 2 | C | A | B | C |
| 3 | C | B | C | C |
"""
    assert checked(table, 2).status == "optimal"


def test_states_do_not_hide_a_move_that_does_not_read():
    moves = [*entries("Disk {d} to {t}\n{piles}", 3, "ABC"), "Put the big one on A"]
    assert checked("\n".join(moves), 3).status == "unreadable"


def test_states_with_line_breaks_of_html():
    layout = "{0}: {piles[0]}<br>\n{1}: {piles[1]}<br>\n{2}: {piles[2]}<br>\n<br>"
    assert checked("\n".join(entries(layout, 3, "ABC")), 3).status == "optimal"


def test_a_stack_with_a_remark_is_no_move():
    layout = "{0}: {piles[0]} oben\n{1}: {piles[1]} oben\n{2}: {piles[2]} oben"
    assert checked("\n".join(entries(layout, 3, "ABC")), 3).status == "optimal"


@pytest.mark.parametrize(
    "layout",
    [
        "- disk: {d}\n  from: {s}\n  to: {t}",
        "from: {s}\nto: {t}\ndisk: {d}",
        "From: {s}\nTo: {t}\n",
    ],
)
@pytest.mark.parametrize("damage", ["", "{}  # checked", "{}?", "{}\n \n"])
def test_a_damaged_line_of_a_move_earns_no_wrong_verdict(layout, damage):
    lines = "\n".join(entries(layout, 3, "ABC")).split("\n")
    for at, line in filter(itemgetter(1), enumerate(lines)):
        verdict = checked("\n".join([*lines[:at], damage.format(line), *lines[at + 1 :]]), 3)
        assert verdict.status in ("optimal", "unreadable"), (at, verdict)


@pytest.mark.parametrize("n", [2, 3, 4])
def test_a_move_that_could_be_a_state_is_not_dropped(n):
    text = "\n".join("[{}] [{}] [{}]".format(*move) for move in hanoi(n, 1, 2, 3))
    assert checked(text + "\n[2] [1] [3]", n).status == "unreadable"


def test_numbered_moves_in_brackets_are_no_state():
    assert checked("1: [1, 2]  2: [1, 3]  3: [2, 3]", 2, pegs=(1, 2, 3)).status == "optimal"


def test_disks_do_not_float_in_a_drawing():
    assert checked("1 | |\n| 2 |\n3 | |", 3).total_moves == 0


def test_a_move_is_no_drawing():
    assert checked("1 3 2", 3, pegs=(1, 2, 3)).reason == "empty_peg"


def test_values_in_brackets_are_no_state():
    assert (
        checked(listing_of("Stein [{d}] von [{s}] nach [{t}]", pegs=(1, 2, 3)), 3).status
        == "optimal"
    )
