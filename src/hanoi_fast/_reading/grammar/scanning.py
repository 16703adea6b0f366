"""Patterns for the kernel that scans successive clauses of one shape.

It reads a long list some 300 times as fast as the stages do, a clause at a time.
"""

import re
from enum import Enum, auto

from .lexicon import Lexicon, Scanner, Vocabulary, split_at_slots

# The marks of a pattern, beside the two slots. The kernel has the same.
_MORE_SPACES = "\2"
_LINE_END = "\3"
_EXACT_LABEL = "\4"

_PADDING = re.compile(" {2,}| (?=\0)")
_LEAST_NUMBERS = 100  # that the kernel knows the meaning of; others are looked up in Python


class Place(Enum):
    """Where a clause stands."""

    LINE = auto()
    ITEM = auto()  # of a list in brackets

    __hash__ = object.__hash__  # as for Kind


def scanner_for(
    lexicon: Lexicon, shape: str, values: tuple[str, ...], place: Place, is_followed: bool
) -> Scanner:
    """`is_followed` says that another clause stands behind this one, on its line."""
    marks = _PADDING.sub(" " + _MORE_SPACES, _marks(lexicon, shape, values))
    if is_followed:
        return lexicon.cached(_scanner)(marks, "", True)
    if place is Place.ITEM:
        return lexicon.cached(_scanner)(marks, " \t\n,", False)
    return lexicon.cached(_scanner)(marks + _LINE_END, " \t\n", False)


def exact_scanner_for(lexicon: Lexicon, shape: str, values: tuple[str, ...]) -> Scanner:
    """For the lines of a format, in which no space may vary."""
    return lexicon.cached(_scanner)(_marks(lexicon, shape, values) + _LINE_END, "\n", False)


def _marks(lexicon: Lexicon, shape: str, values: tuple[str, ...]) -> str:
    parts = split_at_slots(shape)
    for slot, value in enumerate(values):
        if value in lexicon.exact_words:
            parts[2 * slot + 1] = _EXACT_LABEL
    return "".join(parts)


def _scanner(lexicon: Lexicon, marks: str, gap: str, needs_follower: bool) -> Scanner:
    assert lexicon.new_scanner
    return lexicon.new_scanner(marks, gap, needs_follower, lexicon.cached(_vocabulary)())


def _vocabulary(lexicon: Lexicon) -> Vocabulary:
    words = lexicon.words_that_are_values()
    values = [*words, *map(str, range(max(_LEAST_NUMBERS, lexicon.n + 1)))]
    return Vocabulary(
        words=words,
        labels=len(lexicon.exact_words),
        pegs=[lexicon.peg(value) for value in values],
        disks=[lexicon.disk(value) for value in values],
    )
