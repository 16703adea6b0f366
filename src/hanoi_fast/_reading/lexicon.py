"""The words that the reader knows: some English, and the puzzle's names."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from .._engine import Scanner
from .._model.candidate import UNKNOWN
from .._model.columns import PEG_NOUNS, WORDS
from .._model.numerals import number_or_same
from .._model.pegs import Label
from .._model.states import State


class Kind:
    """The kinds of token. They are plain strings, as an Enum takes thrice as long to compare."""

    LABEL = "label"  # A, left; also a stranger such as D, where the labels are letters
    NUMBER = "number"  # it may be a label too
    NAME = "name of a disk"  # one of `disks`
    DISK = "stated disk"  # the 2 of "disk 2"
    SIZE = "size of a disk"  # smallest, large
    COUNT = "count"  # the 7 of "7 moves", and both numbers of "disks 1 and 2"
    FIGURE = "figure"  # 09:15:01, 0.5, 2^n - 1
    WORD = "word"  # any that has no kind of its own
    FROM = "from"
    TO = "to"
    ON = "on"
    SPARE = "spare"
    NOT = "not"
    PEG_NOUN = "peg"
    DISK_NOUN = "disk"
    DISKS = "disks"
    MOVE_NOUN = "move"
    MOVES = "moves"
    ARROW = "->"
    BACK_ARROW = "<-"
    OPEN = "["
    CLOSE = "]"
    COMMA = ","
    COLON = ":"
    BAR = "|"
    STOP = "."
    DASH = "-"
    HASH = "#"
    COMMENT = "comment"  # all of it, after a tuple
    MARK = "mark"  # any that has no kind of its own
    ELLIPSIS = "..."
    FENCE = "```"


VALUES = frozenset({Kind.LABEL, Kind.NUMBER, Kind.NAME, Kind.DISK})
PUNCTUATION = frozenset({Kind.OPEN, Kind.CLOSE, Kind.COMMA, Kind.COLON, Kind.BAR, Kind.STOP})
BLANK = "\0"  # how a shape spells any value

_SPELLINGS = {
    Kind.FROM: WORDS["source"],
    Kind.TO: WORDS["target"],
    Kind.ON: "on",
    Kind.SPARE: "spare using via aux auxiliary helper",
    Kind.NOT: "not never cannot can't don't",
    Kind.PEG_NOUN: PEG_NOUNS,
    Kind.DISK_NOUN: WORDS["disk"],
    Kind.DISKS: "disks discs rings ones",
    Kind.MOVE_NOUN: "move step",
    Kind.MOVES: "moves steps",
    Kind.OPEN: "[ ( { 【",
    Kind.CLOSE: "] ) } 】",
    Kind.COMMA: ", ; 、",
    Kind.COLON: ": =",
    Kind.BAR: "| │ ║ &",
    Kind.STOP: ". ? ! 。",
    Kind.DASH: "- – —",
    Kind.HASH: "# //",
}
KINDS = {word: kind for kind, words in _SPELLINGS.items() for word in words.split()}
FILLERS = "first", "then", "next", "now", "finally", "and"

_INTEGER = r"(?:(?<=[\s,\[(])-(?=\d+[\s,\])]))?\d+(?:\.0+(?!\d))?(?:[eE]\+\d+)?"
_PATTERNS = {  # in the order in which they are tried
    Kind.FIGURE: (
        r"\d+:\d\d(?::\d\d(?:,\d{3})?)?(?:\.\d+)?(?![\d>-])"  # 09:15:01,120
        r"|\d{4}-\d\d-\d\d"
        r"|\d+\.0*[1-9]\d*(?:[eE]\+\d+)?"
        r"|\d{1,3}(?:,\d{3})+(?=\W{1,3}(?:moves|steps))"  # 1,023 moves
        r"|2(?:(?:\^|\*\*)\{?\w+\}?|[ⁿ⁰-⁹¹²³]+)(?: ?[-−–] ?1)?|[nN] ?[-−–] ?[12]\b"  # 2^n - 1
    ),
    Kind.BACK_ARROW: r"<[-=—─]{1,99}|[←⇐⟵]|\\(?:gets|leftarrow)\b",
    Kind.ARROW: r"[-=—–─═~]{0,99}[>＞→⇒⟶➔➜➡►▶↦⟹]+|\\(?:to|(?:long)?[Rr]ightarrow|mapsto)\b",
    Kind.ELLIPSIS: r"\.{2,}|[…⋮⋯]+|\\[lcv]?dots",
    Kind.FENCE: r"(?:```|~~~)[`~]*(?:[a-zA-Z+]+(?=[ \t]*\r?$))?",
}
_UPPER, _LOWER = "A-ZÀ-ÖØ-Þ", "a-zß-öø-ɏḀ-ỿ"
_LATIN_WORD = rf"(?:[cC]an|[dD]on)'t|[{_UPPER}]?[{_LOWER}]+|[{_UPPER}]+(?![{_LOWER}])"
# Colours, LaTeX commands, tags, quotes and emphasis mean nothing.
_NOISE = r"""\x1b\[[\d;]*[A-Za-z]|\\[a-zA-Z]+|</\w+>|<(?:[bip]|li|br ?/?)>"""
_ANY_OTHER = r"""//|[^\s"'`*$_\\“”‘’\ufeff\u200b-\u200f\ufe0f]"""
# As one token, a comment takes a tenth of the memory. But in "(1, 3) #2 (1, 2)" there is none.
_AFTER_A_TUPLE = r"""(?<=[\])])(?:(?<=[, ]\w[\])])|(?<=\w["'][\])]))"""
_COMMENT = r",?[ \t]*(?:#(?!\w+\W*[\[(])|//).*"
_DEEP_NESTING = r"[\[({]{100,}"  # no list has it, so it is one mark
_LONGEST_NORMALISED = 200  # characters, as sorting combining marks takes quadratic time
_FIRST_UNSPACED = "\u2e80"  # in the scripts from here on, no space sets a label apart
_SPACED_LETTER = rf"[^\W\d_{_FIRST_UNSPACED}-\uffff]"
_END_OF_A_NAME = rf"(?!(?<=\d)\d|(?<={_SPACED_LETTER}){_SPACED_LETTER})"


class Meaning(NamedTuple):
    kind: str
    word: str  # as a shape spells it
    peg: int = UNKNOWN  # its code, if it is a label


class Lexicon:
    """What tokens mean, for labels that are all words or all numbers. A code is a label's index."""

    def __init__(
        self, labels: tuple[Label, ...], sort: type, n: int, disks: tuple[Label, ...]
    ) -> None:
        self.n, self.labels, self.disk_names = n, labels, disks
        self.codes = {str(label): code for code, label in enumerate(labels) if type(label) is sort}
        self.disks = {str(name): size for size, name in enumerate(disks or range(1, n + 1), 1)}
        self.is_numeric = all(map(_is_plain_number, self.codes))
        # Then a disk's name may stand where a peg's could, as in (a, 2).
        self.tells_disks_from_pegs = self.codes.keys().isdisjoint(self.disks)
        self.peg_kind = Kind.NUMBER if self.is_numeric else Kind.LABEL
        self._folded_disks = {_folded(name): size for name, size in self.disks.items()}
        self.sizes = {"smallest": 1, "largest": n, "biggest": n}
        if n <= 3:  # of more disks, "the small disk" may be any of several
            self.sizes |= {"small": 1, "large": n, "big": n}
        if n == 3:
            self.sizes |= {"middle": 2, "medium": 2}
        self._folded_codes: dict[str, int] = {}
        for label, code in self.codes.items():  # of two that differ only in case, neither
            is_ambiguous = _folded(label) in self._folded_codes
            self._folded_codes[_folded(label)] = UNKNOWN if is_ambiguous else code
        self._names = [name for name in map(str, labels + disks) if not _is_plain_number(name)]
        cases = str, str.lower, str.upper, str.capitalize  # a scan knows these, of either sort
        self.is_awkward = self._is_awkward()
        self.suits_a_scan = _have_own_cells(self.codes) and _have_own_cells(self.disks)
        self.words = _longest_first(case(name) for case in cases for name in self._names)
        self.tables, self.token = self._tables(), self._token()
        self.kept_meanings = lru_cache(4096)(self.meanings)

    def peg(self, text: str) -> int:
        """The code of the peg that a text names. Case is forgiven if none matches exactly."""
        if text in self.codes:
            return self.codes[text]
        return self._folded_codes.get(_folded(text), UNKNOWN)

    def disk(self, text: str) -> int:
        return self.disks.get(text) or self._folded_disks.get(_folded(text), UNKNOWN)

    def disk_name(self, kind: str, text: str) -> str:
        """The name of the disk that a token states, also by a size such as "largest"."""
        if kind == Kind.SIZE and self.disks:
            return list(self.disks)[self.sizes[text.lower()] - 1]
        return text

    def _is_awkward(self) -> bool:
        """Whether some name could be taken for something else, as "to", "a,b" and "01" could."""
        if not self.is_numeric and any(map(_is_plain_number, self.codes)):
            return True
        return not all(name.isalpha() and name.lower() not in KINDS for name in self._names)

    def _tables(self) -> "tuple[array[int], array[int]]":
        """The disk and the peg for each cell of a scan: for each word, then for numbers from 0."""
        names = map(_folded, [*self.codes, *self.disks])
        numbers = [int(name) for name in names if _is_plain_number(name)]
        values = [*self.words, *map(str, range(max(numbers, default=0) + 1))]
        return array("h", map(self.disk, values)), array("h", map(self.peg, values))

    def cell(self, value: str) -> int:
        if value in self.words:
            return self.words.index(value)
        return len(self.words) + int(value) if _is_plain_number(value) else UNKNOWN

    def _token(self) -> re.Pattern[str]:
        """The pattern of one token. Its group is empty where it matches noise."""
        names = [name for name in self._names if len(name) > 1 or not name.isalpha()]
        whole = [f"(?i:{re.escape(name)}){_END_OF_A_NAME}" for name in _longest_first(names)]
        unspaced = [re.escape(name) for name in self._names if name >= _FIRST_UNSPACED]
        letter = rf"[^\W\d_{_UPPER}{_LOWER}Ａ-ｚ]|[\u0300-\u036f\u0900-\u0963\u0b80-\u0e4e\ufffd]"
        other_word = f"(?:(?!{'|'.join([*unspaced, '(?!)'])})(?:{letter}))+"
        figure, *marks = _PATTERNS.values()
        commonest = _DEEP_NESTING, r"[,\[\]]", rf"(?=[\dnN])(?:{figure})", _LATIN_WORD, _INTEGER
        first = "|".join([*whole, *commonest, *marks])
        others = rf"(?=\S)(?:({first})|{_NOISE}|({other_word}|{_ANY_OTHER}))"
        return re.compile(f"{_AFTER_A_TUPLE}({_COMMENT})|{others}", re.M)

    def meanings(self, text: str) -> tuple[tuple[str, Meaning], ...]:
        """A token's text and meaning; or two such, for labels that are glued together as in AC."""
        meaning = self._meaning(text)
        if meaning.kind == Kind.WORD:
            for label in self.codes:
                if text.startswith(label) and (rest := text[len(label) :]) in self.codes:
                    return (label, self._meaning(label)), (rest, self._meaning(rest))
        return ((text, meaning),)

    def _meaning(self, text: str) -> Meaning:
        word, peg = _folded(text), self.peg(text)
        is_another_disk = text in self.disks and text not in self.codes  # a, where A is a peg
        if peg != UNKNOWN and not is_another_disk:
            return Meaning(self.peg_kind, BLANK, peg)
        if word.lstrip("-").isdecimal():
            return Meaning(Kind.NUMBER, BLANK)
        if word in self._folded_disks:
            return Meaning(Kind.NAME, BLANK)
        if word in self._folded_codes or self._is_stranger(text):
            return Meaning(Kind.LABEL, BLANK)
        if word in KINDS:
            return Meaning(KINDS[word], word)
        for kind, pattern in _PATTERNS.items():
            if re.fullmatch(pattern, text):
                return Meaning(kind, BLANK if kind == Kind.FIGURE else kind)
        return Meaning(Kind.WORD if text[0].isalpha() or text[0] == "\ufffd" else Kind.MARK, word)

    def _is_stranger(self, text: str) -> bool:
        """Whether it is a letter like the labels, but none of them."""
        if len(text) > 1 or not text.isascii() or not text.isalpha() or text in "iI":
            return False
        letters = ascii_uppercase if text.isupper() else ascii_lowercase
        return self.codes.keys() <= set(letters)


class Scene(NamedTuple):
    """All that the reader is told."""

    lexicon: Lexicon
    start: State
    families: tuple[tuple[int, ...], ...]  # the codes of the pegs, for each set of labels
    tasks: frozenset[tuple[int, int]]  # the codes of start and goal, where both are towers
    new_scanner: Callable[[str, tuple[str, ...], int], Scanner]


def _folded(text: str) -> str:
    """One spelling for 12, 012, 12.0 and 1.2e+01, and for any letter case and width."""
    if len(text) > _LONGEST_NORMALISED:
        return text.casefold()
    plain = unicodedata.normalize("NFKC", text).casefold()
    return str(number_or_same(plain))


def _is_plain_number(text: str) -> bool:
    return len(text) < 5 and text.isdecimal() and str(int(text)) == text


def _have_own_cells(names: Iterable[str]) -> bool:
    """A scan reads digits as a small number, so it cannot tell 01 from 1, or 100000 from 200000."""
    numbers = [_folded(name) for name in names if name.isdecimal()]
    return len(set(numbers)) == len(numbers) and all(map(_is_plain_number, numbers))


def _longest_first(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(dict.fromkeys(words), key=len, reverse=True))
