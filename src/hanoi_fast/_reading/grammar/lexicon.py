"""The values that a text may hold, and a clause's shape: its text with those values blanked."""

import json
import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain
from string import ascii_letters
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar, cast

from ..._model.candidate import UNKNOWN
from ..._model.pegs import Label
from ..._model.states import State
from . import english

P = ParamSpec("P")
T = TypeVar("T")

MAX_CLAUSE = 1000  # characters in one move, with its remark
NUMBER_SLOT, WORD_SLOT = SLOTS = "\0\1"  # what stands in a shape for a value
SLOT = re.compile(f"[{SLOTS}]")
split_at_slots = re.compile(f"([{SLOTS}])").split  # the slots stay, at the odd places
AMBIGUOUS = -2  # text that, but for letter case, names two pegs

# Scripts that part their words with spaces. In others, a label may touch its neighbours.
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ\u0300-ԯḀ-ỿ"
_IS_LETTER = re.compile(f"[{_LETTER}]").match
_DATE = r"\d{4}[-/]\d\d[-/]\d\d|\d\d[-/.]\d\d[-/.]\d{4}"
_TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?!\d)"
_NEGATIVE = r"(?<![\w>)\]-])-\d+(?![-\d])"  # but not the pair 3-2
_DECIMAL = r"(?<!np\.int)(?<!np\.uint)(?<!\d)\d+(?:\.\d+)?(?:[eE][-+]\d\d)?"
_NUMBERS = f"{_DATE}|{_TIME}|{_NEGATIVE}|{_DECIMAL}"
_MOST_GLUED_LETTERS = 8  # with more labels than this, real words would fall apart into pairs


class Records(Protocol):
    """Successive clauses of one shape, as the kernel has scanned them."""

    @property
    def count(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def last_line(self) -> int: ...
    @property
    def pattern(self) -> "Scanner": ...
    def record(self, index: int) -> tuple[tuple[str, ...], int, int, int]:
        """Its values, its line, its start and its end."""

    def values(self, most: int) -> list[tuple[str, ...]]: ...
    def rows(
        self, first: int, disk: int | None, source: int, target: int, counter: int | None
    ) -> tuple["array[int]", Sequence[int], int, int, int | None] | None:
        """Moves, while their values are known: rows, lines, start, end and the first number."""


class Scanner(Protocol):
    def scan(self, text: str, at: int, limit: int, line: int, offset: int) -> Records | None: ...


class Vocabulary(NamedTuple):
    """The values that the kernel knows: `words`, and then the numbers from 0."""

    words: list[str]
    labels: int  # how many of the first words are labels, spelled exactly
    pegs: list[int]  # the code of each value, or a negative number
    disks: list[int]


NewScanner = Callable[[str, str, bool, Vocabulary], Scanner]


class Lexicon:
    """The pegs and disks of one puzzle. A peg's code is its place in `labels`.

    `new_scanner` is the kernel. The reference has none, nor any cache, and must agree.
    """

    def __init__(
        self,
        families: tuple[tuple[Label, ...], ...],
        n: int,
        disks: tuple[Label, ...] | None,
        new_scanner: NewScanner | None = None,
    ) -> None:
        self.n, self.peg_count, self.new_scanner = n, len(families[0]), new_scanner
        self.labels = tuple(dict.fromkeys(chain(*families)))
        self.families = [tuple(map(self.labels.index, pegs)) for pegs in families]
        self.disk_names = disks or range(1, n + 1)
        self.has_disk_names = bool(disks)
        self._disks = {_folded(str(name)): disk for disk, name in enumerate(self.disk_names, 1)}
        self.names = [str(label) for label in self.labels]
        has_leading_zeros = any(name.isdecimal() and name != _folded(name) for name in self.names)
        self.can_scan = new_scanner is not None and not has_leading_zeros
        self.is_awkward = any(not _is_plain(name) for name in self.names)

        self.exact = {  # each label as our own files spell it
            spelling: code
            for spell in (_quoted, csv_spelling, str)
            for code, name in enumerate(self.names)
            if (spelling := spell(name)) == name or not _is_plain(name)
        }
        self._folded: dict[str, int] = {}
        for code, name in enumerate(self.names):
            self._folded[_folded(name)] = AMBIGUOUS if _folded(name) in self._folded else code
        self.exact_words = _longest_first(filter(_is_word, self.exact))
        self.disk_words = [name for name in map(str, disks or ()) if _is_word(name)]
        self._split = re.compile(f"({self._words()}|{_NUMBERS}|[\0-\5])").split
        self._caches: dict[object, Callable[..., Any]] = {}

    def cached(self, function: "Callable[Concatenate[Lexicon, P], T]") -> Callable[P, T]:
        """`function`, with this lexicon as its first argument, and a cache on the fast side."""
        if function not in self._caches:
            bound = partial(function, self)
            self._caches[function] = lru_cache(1024)(bound) if self.new_scanner else bound
        return cast("Callable[P, T]", self._caches[function])

    def blank(self, text: str, most: int = 0) -> tuple[str, tuple[str, ...]]:
        """The shape of `text` and its values. With `most`, what follows those is left off."""
        parts = self._split(text, most)
        values = tuple(parts[1::2])
        if most and len(values) == most:
            parts[-1] = ""
        parts[1::2] = [
            NUMBER_SLOT if v[-1].isdecimal() and v not in self.exact_words else WORD_SLOT
            for v in values
        ]
        return "".join(parts), values

    def peg(self, value: str) -> int:
        """Letter case and leading zeros are forgiven where no label matches exactly."""
        code = self.exact.get(value)
        return self._folded.get(_folded(value), UNKNOWN) if code is None else code

    def are_the_pegs(self, values: Iterable[str]) -> bool:
        """Whether values are all the labels of one family, in order."""
        return tuple(map(self.peg, values)) in self.families

    def disk(self, value: str) -> int:
        return self._disks.get(value) or self._disks.get(_folded(value), UNKNOWN)

    def words_that_are_values(self) -> list[str]:
        """The words that a kernel may take for values: the exact labels, then the others."""
        words = [*self.exact_words, *self.disk_words]
        others = {spelled for w in words for spelled in (w, w.lower(), w.upper(), w.title())}
        return [*self.exact_words, *_longest_first(others.union(ascii_letters))]

    def _words(self) -> str:
        """A regular expression for the words that are values."""
        named = _longest_first([*self.exact_words, *self.disk_words])
        words = [_whole_word(word) for word in named if len(word) > 1 or not word.isascii()]
        letters = "".join(word for word in self.exact_words if len(word) == 1 and word.isascii())
        starts, ends = f"(?<![{_LETTER}])", f"(?![{_LETTER}])"

        # Any single letter may be a peg, known or not. But not the T of "T1", or the s of "it's".
        letter = rf"(?:[A-Za-z](?!\d)|(?i:[{letters}]))" if letters else r"[A-Za-z](?!\d)"
        words.append(f"{starts}(?<![{_LETTER}]['’]){letter}{ends}")
        words.append("(?<![Ａ-ｚ])[Ａ-Ｚ](?![Ａ-ｚ])")
        if letters:  # a capital may touch a word: "PegA", "Ato B"
            capital = f"(?=[A-Z])[{letters}](?:{ends}|(?=to[ {letters}]))"
            words.append(f"(?:(?<=[A-Za-z][a-z]{{2}})|(?<=to)|{starts}){capital}")
        if 0 < len(letters) <= _MOST_GLUED_LETTERS:  # two labels may touch: "AC", but not "ab ovo"
            label, pair_ends = f"(?i:[{letters}])", rf"(?![{_LETTER}]|\s+[a-z]{{3}})"
            words.append(f"{starts}{label}(?={label}{pair_ends})")
            words.append(f"(?<={label})(?<![{_LETTER}]{{2}}){label}{pair_ends}")
        return "|".join(words)


class Scene(NamedTuple):
    """All that the reader knows of a puzzle."""

    lexicon: Lexicon
    start: State
    overall: frozenset[tuple[int, int]]  # the codes that sum up the task: "from A to C"


def slot_count(shape: str) -> int:
    return shape.count(NUMBER_SLOT) + shape.count(WORD_SLOT)


def whole_number(value: str) -> int | None:
    """Spreadsheets and np.savetxt write whole numbers as 2.0 and 2.00e+00."""
    if not value[-1:].isdecimal():
        return None
    try:
        number = int(value) if value.lstrip("-").isdecimal() and len(value) < 100 else float(value)
        return int(number) if number == int(number) else None
    except (ValueError, OverflowError):
        return None


def _folded(text: str) -> str:
    if len(text) == 1 and text.isascii():
        return text.lower()
    number = whole_number(text)
    return unicodedata.normalize("NFKC", text).casefold() if number is None else str(number)


def csv_spelling(label: Label) -> str:
    """As `write` spells it: formulas defused, and delimiters quoted."""
    cell = re.sub(r"""^(?=['\s]*[-=+@＝＋－＠])|(?<=;)(?=['"\s]*[-=+@＝＋－＠])""", "'", str(label))
    return '"{}"'.format(cell.replace('"', '""')) if re.search('[,;"]', cell) else cell


def _whole_word(word: str) -> str:
    """A regular expression for a label or a disk's name, in any letter case."""
    before = f"(?<![{_LETTER}])" if _IS_LETTER(word[0]) else r"(?<!\d)"
    after = f"(?![{_LETTER}])" if _IS_LETTER(word[-1]) else r"(?!\d)"
    if word.strip('"').lower() in english.TOKENS:  # a peg may be "source", and so may a key
        after += r"""(?!["']?\s*(?::|=(?!=*>)))"""
    return f"{before}(?i:{re.escape(word)}){after}"


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


def _is_plain(name: str) -> bool:
    """Whether a label cannot pass for anything else."""
    is_word = name.isalpha() and name.lower() not in english.TOKENS and len(name) < 99
    return is_word or (name.isdecimal() and name == _folded(name))


def _is_word(spelling: str) -> bool:
    """Numbers are values anyway, and bare punctuation never is."""
    return not spelling.isdecimal() and bool(re.search(r'[^ -/:-@[-`{-~]|^".+"$', spelling))


def _longest_first(words: Iterable[str]) -> list[str]:
    return sorted(words, key=lambda word: (-len(word), word))
