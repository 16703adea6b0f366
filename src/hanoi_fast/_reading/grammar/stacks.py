"""States in a text, which look like moves and are not."""

import re
from itertools import chain
from typing import NamedTuple, TypeAlias

from ..._model.states import State
from . import english
from .lexicon import Lexicon

_GROUP = r"[\[(][\d,\s]*[\])]"
_PILE = re.compile(r"[\[(]([\d,\s]*)[\])]")
MOST_CHARS = 1 << 16  # in one state: enough for 4096 disks

# Stacks by the index of their peg. Where a line has only some, they go by ~code, since the
# index depends on which family of labels the other lines use.
Piles: TypeAlias = dict[int, tuple[int, ...]]


class StacksMatch(NamedTuple):
    """Some or all of a state's stacks, by peg index, and where they stand.

    There are none if they have other names than the pegs, as their order is then unknown.
    """

    piles: Piles
    start: int
    end: int
    lead: str = ""  # the words before them, such as "After move 3"


class Patterns(NamedTuple):
    nested: re.Pattern[str]  # [[3, 2], [1], []]
    in_a_row: re.Pattern[str]  # [3, 2] [1] []
    labelled: re.Pattern[str]  # A: [3, 2]
    named: re.Pattern[str]  # Source: [3, 2], Spare: [], Target: [1]
    numbered: re.Pattern[str]  # 1: [3, 2]  2: []  3: [1]


def patterns(lexicon: Lexicon) -> Patterns:
    count, names = lexicon.peg_count, sorted(lexicon.names, key=len, reverse=True)
    words = "|".join(re.escape(name) for name in names if not name.isdecimal()) or "(?!)"
    words = f"(?i:{words})"
    row = rf"(?:{_GROUP}[\s,|]*){{{count - 1}}}{_GROUP}"
    label = (
        rf"""(?:(?i:{english.A_PEG})[ _]?|["'](?=\d+["']))(\d+|{words})"""
        rf"|(?<![A-Za-z\d])({words}|\d(?==\[))"
    )
    numbers = r"\d+(?:[, ]+\d+)*(?![\w:.]|\s*[-=>→])"
    nothing = r"(?i:empty)|-?(?=[ \t]*(?:[,;|)]|$|(?:\w+ )?\w+:))"
    pile = f"({_GROUP}|{numbers}|{nothing})"
    return Patterns(
        re.compile(rf"[\[(]\s*{row}[\s,]*[\])]"),
        re.compile(rf"(?<![\w,\])])(?<![,\])] ){row}(?![, ]*[\[(])".replace(r"\s,|", r" \t,|")),
        re.compile(
            rf"""(?:{label})[^\x00-\x7f：]{{0,2}}?[*"' ]*(?:[:：=][* \t]*{pile}|(\[[\d,\s]*\]))"""
        ),
        re.compile(rf"(?:\b[^\W\d]{{3,20}} ?[:=] ?{_GROUP}[,;| ]{{0,9}}){{{count}}}"),
        re.compile(rf"(?:\b\d: ?{_GROUP}[,;| ]{{0,9}}){{{count}}}"),
    )


def nested_at(lexicon: Lexicon, text: str, at: int) -> StacksMatch | None:
    """The state in brackets that begins at `at`. It may span lines."""
    found = lexicon.cached(patterns)().nested.match(text, at, at + MOST_CHARS)
    return found and _grouped(lexicon, found)


def find(lexicon: Lexicon, text: str) -> StacksMatch | None:
    """The first state in a clause, or the stacks of a state that takes several lines."""
    forms = lexicon.cached(patterns)()
    if text.count("[") + text.count("(") >= lexicon.peg_count:
        for pattern in forms.nested, forms.in_a_row:
            for found in pattern.finditer(text):
                if state := _grouped(lexicon, found):
                    return state
    if not re.search(r"[:：=\[]", text):
        return None
    return (
        _labelled(lexicon, text, forms.labelled)
        or _named(lexicon, text, forms.named)
        or _numbered(lexicon, text, forms.numbered)
    )


def is_written_like(state: State, move: str) -> bool:
    """Where moves are written [1] [1] [3], so may [2] [1] [3] be one."""
    is_grouped = re.fullmatch(r"(?:[\[(]\d+[\])][\s,]*){3}", move)
    return bool(is_grouped) and [*map(len, state)] == [1, 1, 1]


def _grouped(lexicon: Lexicon, found: re.Match[str]) -> StacksMatch | None:
    """Groups of numbers are a state, even a false one, unless they could be moves."""
    groups = [pile.replace(",", " ").split() for pile in _PILE.findall(found[0])]
    piles, numbers = [disks_in(lexicon, group) for group in groups], [*chain(*groups)]
    if set(map(len, piles)) == {1} and not has_each_disk_once(lexicon, piles):
        return None  # [2] [1] [3]
    is_lopsided = len(set(map(len, piles))) > 1 and abs(len(numbers) - lexicon.n) <= 1
    if all(piles) and len(set(numbers)) < len(numbers) and not is_lopsided:
        return None
    return StacksMatch(dict(enumerate(piles)), found.start(), found.end())


def _labelled(lexicon: Lexicon, text: str, pattern: re.Pattern[str]) -> StacksMatch | None:
    found = pattern.search(text)
    if not found:
        return None
    piles: Piles = {}
    start = end = found.start()
    while found and len(piles) < lexicon.peg_count:
        if re.search(r"\w{9}|[\d>→]", text[end : found.start()]):  # something else parts them
            break
        code = lexicon.peg(found[1] or found[2])
        piles.setdefault(code, disks_in(lexicon, re.findall(r"\d+", found[3] or found[4] or "")))
        end, found = found.end(), pattern.search(text, found.end())
    is_whole_line = not lexicon.blank(text[:start])[1] and not re.search(r"[\w>→]", text[end:])
    codes = next((c for c in lexicon.families if {*piles} == {*c}), None)
    if codes:
        return StacksMatch({codes.index(code): pile for code, pile in piles.items()}, start, end)
    if is_whole_line:
        return StacksMatch({~code: pile for code, pile in piles.items()}, 0, len(text))
    return None


def _named(lexicon: Lexicon, text: str, pattern: re.Pattern[str]) -> StacksMatch | None:
    found = pattern.search(text) if text.count("[") >= lexicon.peg_count else None
    state = found and _grouped(lexicon, found)
    return state and state._replace(piles={})


def _numbered(lexicon: Lexicon, text: str, pattern: re.Pattern[str]) -> StacksMatch | None:
    """Numbered moves in brackets look the same, but they do not hold each disk once."""
    found = pattern.fullmatch(text)
    state = found and _grouped(lexicon, found)
    if not state or not has_each_disk_once(lexicon, list(state.piles.values())):
        return None
    return state._replace(piles={})


def has_each_disk_once(lexicon: Lexicon, piles: list[tuple[int, ...]]) -> bool:
    return lexicon.n > 0 and sorted(chain(*piles)) == [*range(1, lexicon.n + 1)]


def disks_in(lexicon: Lexicon, values: list[str]) -> tuple[int, ...]:
    if not lexicon.has_disk_names:
        if lexicon.n < 10 and len(values) == 1 and len(values[0]) <= lexicon.n:
            values = list(values[0])  # 321
        if len(values) == lexicon.n:
            values = [value for value in values if value != "0"]  # an array's empty places
    return tuple(map(lexicon.disk, values))


def joined(lexicon: Lexicon, piles: Piles) -> State | None:
    """The state, once all its stacks are there."""
    by_codes = [[~code for code in codes] for codes in lexicon.families]
    for keys in range(lexicon.peg_count), *by_codes:
        if all(key in piles for key in keys):
            return tuple(piles[key] for key in keys)
    return None
