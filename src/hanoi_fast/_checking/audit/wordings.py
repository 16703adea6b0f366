"""How alike two texts are, once their values are blanked. It knows no word of any language."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from ..._model.pegs import Label

VALUE = "\0"  # stands for a label or a number

_LONGEST_TEXT = 1000  # characters that are looked at
_SLIP = 2  # characters that one slip changes, at most: two that swap places
_SHORTEST_WORD = 4  # letters; a shorter word is one slip from too many others
_SPACING = re.compile(r"\s|[.,;!]+\s*$")
_STATE = re.compile(
    r"""(?: \w+ \ ?[:=]\ ? \[ [\d, ]* \] [ ,|]* ){3,}   # A: [2] B: [1] C: []
      | \[ [][\d, ]* (?: \[\] | \]\] ) [][\d, ]*        # [[2], [1], []], also if it is broken
      | \[\[ [][\d, ]*""",
    re.VERBOSE,
)
_WORD_OR_MARK = re.compile(rf"[^\W\d_]+|[^][\w\s.,;{VALUE}]")


class Wording(NamedTuple):
    skeleton: str  # without states, spaces and the mark at its end
    labels: tuple[Label, ...]
    tokens: tuple[str, ...]  # its words and marks
    pegs: int  # how many of its values stand for pegs; where labels are numbers, any may

    @property
    def values(self) -> int:
        return self.skeleton.count(VALUE)

    @property
    def has_words(self) -> bool:
        return any(map(str.isalpha, self.tokens))


@lru_cache(1024)
def wording_of(text: str, labels: tuple[Label, ...]) -> Wording:
    named = {str(label).casefold(): label for label in labels}
    parts = _pattern_of_values(labels).split(_STATE.sub("", text[:_LONGEST_TEXT]).casefold())
    blanked = VALUE.join(parts[::2])
    found = tuple(named[value] for value in parts[1::2] if value in named)
    pegs = len(found) if isinstance(labels[0], str) else len(parts) // 2
    return Wording(_SPACING.sub("", blanked), found, tuple(_WORD_OR_MARK.findall(blanked)), pegs)


def is_near(ours: str, theirs: str) -> bool:
    """Whether they differ by one slip at most."""
    return max(_differences(ours, theirs)) <= _SLIP


def lacks_one(ours: str, theirs: str) -> bool:
    """Whether ours is theirs without one character."""
    return _differences(ours, theirs) == (0, 1)


def has_only(wording: Wording, tokens: Container[str], words: list[str]) -> bool:
    """Whether it is made of these tokens, but for one slip in one of these words."""
    foreign = [token for token in wording.tokens if token not in tokens]
    if len(foreign) != 1:
        return not foreign
    return any(_is_misspelling(foreign[0], word) for word in words)


def _is_misspelling(ours: str, word: str) -> bool:
    return lacks_one(ours, word) or (
        len(ours) == len(word) >= _SHORTEST_WORD and is_near(ours, word)
    )


def _differences(ours: str, theirs: str) -> tuple[int, int]:
    """How much of each is left without the beginning and the end that they share."""
    shorter, head, tail = min(len(ours), len(theirs)), 0, 0
    while head < shorter and ours[head] == theirs[head]:
        head += 1
    while head + tail < shorter and ours[-1 - tail] == theirs[-1 - tail]:
        tail += 1
    return len(ours) - head - tail, len(theirs) - head - tail


@lru_cache(32)
def _pattern_of_values(labels: tuple[Label, ...]) -> re.Pattern[str]:
    """Numbers, and labels that are no part of a word, though two may touch as in "AC"."""
    names = sorted((str(label).casefold() for label in labels), key=len, reverse=True)
    words = [re.escape(name) for name in names if not name.isdecimal()] or ["(?!)"]
    label, starts, ends = f"(?:{'|'.join(words)})", "(?<![a-zà-ɏ])", "(?![a-zà-ɏ])"
    after_a_label = "|".join(f"(?<={starts}{word})" for word in words)
    return re.compile(rf"(\d+|{starts}{label}(?={label}?{ends})|(?:{after_a_label}){label}{ends})")
