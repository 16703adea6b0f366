"""Shortcuts change no verdict, so these tests count the work that each is there to save."""

from unittest.mock import patch

import pytest
from texts import GOOD, LINES, lines_by

from hanoi_fast import check
from hanoi_fast._checking import replays, rivals
from hanoi_fast._checking import text as text_input
from hanoi_fast._reading import (
    accounting,
    blocks,
    lexicon,
    reader,
    remarks,
    rows,
    sentences,
    states,
    tables,
    tokens,
)


def calls(module, name, text, n=2, **arguments):
    """In a second check, as the first fills the caches."""
    check(text, n, **arguments)
    with patch.object(module, name, wraps=getattr(module, name)) as function:
        check(text, n, **arguments)
    return function.call_count


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        "1 A B\n2 A C\n1 B C",
        "A -> B\nA -> B",
        "1. Move disk 1 from A to B\n2. Move disk 2 from A to B",
        "Move disk 1 from 1 to 2\nMove disk 2 from 1 to 2",
    ],
)
def test_lines_of_one_shape_take_one_scan(text):
    assert calls(text_input, "check_text", text) == 0


def test_a_long_text_is_not_scanned_in_one_piece():
    with patch.object(text_input, "BLOCK_SIZE", 10):
        assert calls(text_input, "plain_list", LINES) == 0


def test_a_long_line_is_no_key_of_a_cache():
    assert calls(reader, "_shortcut_for", "So on. " * 200) == 0


@pytest.mark.parametrize(
    ("text", "longest_kept", "pages"),
    [(b"A -> C", 100, 1), (b"1. A -> C", 100, 2), (b"1. A -> C", 0, 3)],
)
def test_a_text_is_read_again_only_for_its_digits_or_to_save_memory(text, longest_kept, pages):
    with patch.object(reader, "_LONGEST_KEPT", longest_kept):
        assert calls(reader, "recognise", text) == pages


PROSE = "We go from here.\n\nThen to there, and to A.\n\nThe end."


@pytest.mark.parametrize(
    ("module", "name", "text"),
    [
        (tokens, "islice", PROSE),
        (tables, "_cells", PROSE),
        (sentences, "cue_of", PROSE),
        (remarks, "_is_several", "We go from here."),
        (blocks, "told_move", "We go from here.\n\nThe end."),
        (states, "_stacks_from", "We go from B."),
        (sentences, "cue_of", GOOD),
        (accounting, "_labels_among", "1. A -> B\n2. A -> C\n3. B -> C"),
        (lexicon, "_folded", "disk 1: A -> B\ndisk 2: A -> C"),
        (replays, "stretches", GOOD),
        (replays, "_are_alike", f"{LINES}Again:\n{LINES}"),
        (replays, "Replay", "1. A -> B\n2. A -> B"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_what_an_ordinary_text_does_not_need(module, name, text):
    assert calls(module, name, text.encode()) == 0


def test_few_rows_are_made_past_an_illegal_move():
    moves = lines_by("{source} -> {target}", 9)
    text = "".join(f"{'so ' * (at % 17)}{line}" for at, line in enumerate(["B -> C\n", *moves]))
    with patch.object(rivals, "RIVALS", ()):
        assert calls(rows, "row_of", text, 9) < 100
