"""Text that comes in blocks, and may never end."""

from itertools import chain, repeat
from unittest.mock import patch

import pytest
from texts import lines_by

from hanoi_fast._checking import text as text_input

ARROW = "{source} -> {target}"
SOLUTION = "".join(lines_by(ARROW, 10))


class Stream:
    def __init__(self, blocks):
        self._blocks = iter(blocks)

    def read(self, size):
        return next(self._blocks, "")


@pytest.fixture
def short_stages():
    with patch.object(text_input, "LONG_LIST", 100), patch.object(text_input, "BLOCK_SIZE", 1):
        yield


@pytest.mark.parametrize("line", [b"A C\n", b"1. A C\n\n", b"A C\n...\n"])
def test_an_endless_file_ends(side, line):
    with patch.object(text_input, "LONG_LIST", 100):
        verdict = side.check(Stream(repeat(line * 100)), 2)
    assert (verdict.status, verdict.valid_moves) == ("unsolved" if b"..." in line else "illegal", 1)
    assert verdict.total_moves is None


def test_a_stream_that_has_not_failed_is_read_to_its_end(side, short_stages):
    verdict = side.check(Stream(SOLUTION.splitlines(keepends=True)), 10)
    assert (verdict.status, verdict.total_moves) == ("optimal", 1023)


def test_a_solution_that_trails_off_without_end_does_not_pass(side, short_stages):
    verdict = side.check(Stream(chain([SOLUTION + "...\n"], repeat("So on.\n"))), 10)
    assert (verdict.status, verdict.total_moves) == ("unreadable", None)


def test_strict_does_not_blame_a_stream_for_where_reading_stops(side, short_stages):
    blocks = chain(["A -> C\n" * 1000 + "A ->"], repeat(" C\nA ->"))
    assert side.check(Stream(blocks), 2, strict=True).status == "illegal"


def test_a_short_draft_does_not_stop_the_reading(side, short_stages):
    draft = "A -> C\n" * 50 + "\nThat fails. " + "Hm. " * 1000
    assert side.check(Stream([draft, f"\n\nmoves = [\n{SOLUTION}]"]), 10).status == "optimal"


def test_no_draft_stops_the_reading_of_a_text_that_has_an_end(side, short_stages):
    draft = "A -> C\n" * 50_000
    assert side.check(f"{draft}\nmoves = [\n{SOLUTION}]", 10).status == "optimal"


def test_a_block_may_end_within_a_label(side, short_stages):
    template = "{step:>4}: {source} {target}"
    lines = lines_by(template, 9)
    blocks = "".join(lines[:400]).rstrip(), "X\n" + "".join(lines[400:])
    with patch.object(text_input, "LONG_LIST", 1000):
        verdict = side.check(Stream(blocks), 9, format=template)
    assert (verdict.status, verdict.valid_moves) == ("illegal", 399)
