"""Shapes that speak of the recursion and not of a move, in whatever words."""

import re
from itertools import pairwise

from ..grammar.lexicon import whole_number
from .samples import Samples


def has_a_variable(samples: Samples) -> bool:
    """As "n - 1" or "the n-th", but not "n° 1" or "n = 1"."""
    if samples.is_bare or not samples.is_positional or samples.lexicon.peg("n") >= 0:
        return False
    last = len(samples.texts) - 2
    for slot, (column, after) in enumerate(zip(samples.columns, samples.texts[1:], strict=False)):
        if set(column) <= {"n", "N"} and (slot == last or after.strip(".°º=:")):
            return True
    return False


def is_first_call(samples: Samples) -> bool:
    """Whether a lone clause names n, the first peg, and then the others: "solve 3 A C B"."""
    parse, phrase, lexicon = samples.parse, samples.phrase, samples.lexicon
    first_peg = len(parse.values) - lexicon.peg_count
    if first_peg < 1 or phrase.disk is not None or phrase.counter is not None:
        return False
    if isinstance(phrase.source, int) and phrase.source < first_peg:
        return False
    pegs = parse.values[first_peg:]
    return (
        bool(re.search(r"[^\W\d]", parse.key))
        and whole_number(parse.values[first_peg - 1]) == lexicon.n
        and samples.is_family(pegs)
        and min(pegs, key=lexicon.peg) == pegs[0]
    )


def is_trace(samples: Samples) -> bool:
    """Whether a number starts at n and falls to 1 again and again, as the heights of calls do."""
    if samples.size < 3 or samples.phrase.disk is not None:
        return False
    for slot in samples.phrase.spare:
        heights = samples.numbers(slot)
        falls = all(b == a - 1 or a <= 1 for a, b in pairwise(heights))
        if falls and heights[0] == samples.lexicon.n > max(heights[1:]) > 0:
            return True
    return False
