"""Text as atoms: values, words that give a value its role, and words of no meaning here."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from ..judge.labels import folded

DISK, SOURCE, TARGET, COUNTER = ROLES = "disk", "source", "target", "counter"
VALUE, ARROW, PEG, FILLER, UNKNOWN = "value", "arrow", "peg", "filler", "unknown"

_MEANINGS = {
    DISK: "disk disc ring plate piece",
    SOURCE: "from source src origin start",
    TARGET: "to target destination dest dst onto on into end",
    COUNTER: "step turn",
    PEG: "peg rod pole tower post pin needle spindle",
    FILLER: "move moved moving take put place shift transfer the top topmost smallest largest "
    "small big large i we then next now first second third finally lastly "
    "and it is of off id no number size index",
}
KEYWORDS = {word: kind for kind, words in _MEANINGS.items() for word in words.split()}

_TOKENS = r"""
    (?P<quoted> "(?:[^"\\]|\\.)*" | (?<!\w)'[^']*' )
  | (?P<arrow> [-=–—]{0,4}>+ | [→⇒⟶⟹➔➜➝➞➡⇨↦]\ufe0f? | \\(?:long)?rightarrow | \\to\b )
  | (?P<date> \d{4}[-/.]\d+[-/.]\d+ | \d+[-/.]\d+[-/.]\d{4} )
  | (?P<number> (?:(?<![\w-])-)? \d+ (?:\.\d+)? (?:e[-+]\d\d\b)? )
  | (?P<decor> \s+ | np\.\w+ | \\text\w* | [][(){},;:|*_`=.!$\\/"'~#+&-]
             | [“”‘’•·–—✓✔✅，\u2500-\u257f\u200b\ufeff\ufe0f] )
  | (?P<word> [^\W\d_]+ )
  | (?P<other> . )
"""


class Atom(NamedTuple):
    kind: str
    text: str


def is_number(text: str) -> bool:
    return text.removeprefix("-").isdecimal()


class Lexicon:
    """The keywords, and the labels of one puzzle."""

    def __init__(self, labels: tuple[str, ...]) -> None:
        self.labels = labels
        self._folded = frozenset(map(folded, labels))
        # A label that is no single word or number is a token of its own.
        compound = [
            rf"(?<!\w){re.escape(label.strip())}(?!\w)"
            for label in sorted(labels, key=len, reverse=True)
            if not (label.isalpha() or label.isdecimal()) and re.search("[^ -/:-@[-`{-~]", label)
        ]
        self._tokens = re.compile(
            f"(?P<label>{'|'.join(compound) or '(?!)'})|(?x:{_TOKENS})", re.IGNORECASE
        )

    def is_label(self, text: str) -> bool:
        return text in self.labels or folded(text) in self._folded

    def atoms(self, text: str) -> list[Atom]:
        atoms: list[Atom] = []
        for token in self._tokens.finditer(text):
            kind, word = token.lastgroup, token[0]
            if kind == "label":
                atoms.append(Atom(VALUE, word))
            elif kind == "arrow":
                atoms.append(Atom(ARROW, word))
            elif kind == "number":
                atoms.append(_number(word))
                if text.endswith("#", 0, token.start()) and not _awaits_value(atoms[:-1]):
                    atoms.insert(-1, Atom(COUNTER, "#"))
            elif kind in ("word", "quoted"):
                is_key = bool(re.match(r"\s*[:=](?!=*>)", text[token.end() : token.end() + 8]))
                read = self._word if kind == "word" else self._quoted
                atoms += read(word, is_key and not _awaits_value(atoms))
            elif kind != "decor":
                atoms.append(Atom(UNKNOWN, word))
        return atoms

    def _word(self, word: str, is_key: bool) -> list[Atom]:
        keyword = KEYWORDS.get(word.lower())
        if self.is_label(word) and not (keyword and is_key):
            return [Atom(VALUE, word)]
        if keyword:
            return [Atom(keyword, word)]
        if len(word) == 1 and not is_key:
            return [Atom(VALUE, word)]  # a peg that the puzzle lacks
        for cut in range(1, min(len(word), 12)):  # a missing space: PegA, fromPeg, AC
            halves = word[:cut], word[cut:]
            kinds = [VALUE if self.is_label(h) else KEYWORDS.get(h.lower()) for h in halves]
            if kinds[0] and kinds[1] and (cut > 2 or not halves[1].islower() or len(word) == 2):
                return [Atom(kinds[0], halves[0]), Atom(kinds[1], halves[1])]
        return [Atom(UNKNOWN, word)]

    def _quoted(self, quoted: str, is_key: bool) -> list[Atom]:
        text = unquoted(quoted)
        if self.is_label(text) and not is_key:
            return [Atom(VALUE, text)]
        atoms = self._word(text, True) if is_key and text.isalpha() else self.atoms(text)
        if not is_key and text.isalnum() and atoms[0].kind == UNKNOWN:
            return [Atom(VALUE, text)]
        return atoms


def unquoted(text: str) -> str:
    if text.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(text))
    return text[1:-1]


def _number(text: str) -> Atom:
    """Spreadsheets and np.savetxt write whole numbers as 2.0 and 2.00e+00."""
    if is_number(text):
        return Atom(VALUE, text)
    return Atom(VALUE, f"{float(text):.0f}") if float(text).is_integer() else Atom(UNKNOWN, text)


def _awaits_value(atoms: list[Atom]) -> bool:
    return bool(atoms) and atoms[-1].kind in (*ROLES, PEG, ARROW)
