"""A run of moves is folded out of the text, but all that it holds still counts."""

from unittest.mock import patch

import pytest
from support import checked
from texts import LINES, lines_by

from hanoi_fast._reading import folding

ARROW = "{source} -> {target}"


def with_line(lines, at, line):
    return "".join([*lines[:at], line, *lines[at + 1 :]])


@pytest.mark.parametrize(
    ("template", "n", "room"),
    [("{source} {target}", 6, 100), (f"{ARROW}, {'and so on ' * 30}", 7, 5000)],
    ids=["short", "long"],
)
def test_lines_of_any_length_are_folded(template, n, room):
    text = "So 1 + 1 = 2.\n\n" + "".join(lines_by(template, n))
    with patch.object(folding, "MOST_TEXT", room):
        assert checked(text, n).status == "optimal"


def test_moves_that_share_their_lines_or_touch_each_other():
    moves = [line.strip() for line in lines_by(ARROW, 7)]
    in_pairs = "\n".join(", ".join(moves[at : at + 2]) for at in range(0, len(moves), 2))
    assert checked(in_pairs, 7).status == "optimal"
    assert checked("".join(moves), 7).status == "optimal"


def test_a_numbering_that_starts_over_ends_the_run():
    assert checked(2 * "".join(lines_by("{step}. " + ARROW, 7)), 7).status == "optimal"


def test_a_label_that_was_constant_is_seen_to_change():
    lines = lines_by("Board A: " + ARROW, 7)
    assert checked("".join(lines), 7).status == "optimal"
    changed = with_line(lines, 70, lines[70].replace("Board A", "Board B"))
    assert checked(changed, 7).status == "unreadable"


def test_a_move_in_the_run_outranks_damage_after_it():
    text = with_line(lines_by(ARROW, 7), 70, "C -> C\n").replace("\n", ", ")
    verdict = checked(text + "or B", 7)
    assert (verdict.status, verdict.valid_moves) == ("illegal", 70)


def test_a_disk_after_the_run_is_not_that_of_all_its_moves():
    text = "".join(lines_by("from: {source}\nto: {target}", 7)) + "disk: 1"
    assert checked(text, 7).status == "optimal"


def test_a_table_of_figures_in_the_prose_is_no_damage():
    figures = "".join(f"{k};and;{k * k % 97}\n" for k in range(200))
    assert checked(f"{figures}\nSo much for that.\n\n{LINES}", 2, pegs="ABC").status == "optimal"


def test_a_later_list_that_differs_only_within_its_run():
    lines = lines_by(ARROW, 7)
    text = f"```\n{''.join(lines)}```\nOr:\n\n" + with_line(lines, 70, "C -> C\n")
    assert checked(text, 7).status == "unreadable"


@pytest.mark.parametrize(
    ("line", "words"), [("move 99 from A to C\n", "99"), ("move 1 from A to 99\n", "no peg 99")]
)
def test_a_message_quotes_a_value_of_the_run(line, words):
    lines = lines_by("move {disk} from {source} to {target}", 7)
    verdict = checked(with_line(lines, 70, line), 7, format="text")
    assert (verdict.status, verdict.valid_moves) == ("illegal", 70)
    assert words in verdict.message


def test_a_message_quotes_a_word_of_the_run():
    disks = ["one", "two", "three", "four", "five", "six", "seven"]
    lines = lines_by(ARROW, 7)
    verdict = checked(with_line(lines, 70, "seven -> C\n"), 7, disks=disks)
    assert "no peg 'seven'" in verdict.message


@pytest.mark.parametrize("template", [ARROW, "{source:>3} -> {target}"])
@pytest.mark.parametrize("newline", ["\n", "\r"], ids=ascii)
def test_a_stranger_in_a_run_of_a_template(template, newline):
    lines = lines_by(template, 7)
    text = with_line(lines, 70, lines[70][:-2] + "Z\n").replace(lines[63], lines[63] + "\n")
    line = text[: text.index("Z")].count("\n") + 1
    message = checked(text.replace("\n", newline), 7, format=template).message
    assert message.startswith(f"Move 71 (line {line}) is illegal: there is no peg 'Z'")


def test_a_line_that_a_template_splits_in_two_ways_is_refused_in_a_run():
    there_and_back = "a c\nc a\n" * 30
    text = f"{there_and_back}a b c\n{there_and_back}"
    verdict = checked(text, 1, pegs=("a", "a b", "b c", "c"), format="{source} {target}")
    assert verdict.message.startswith("Line 61 does not fit")
