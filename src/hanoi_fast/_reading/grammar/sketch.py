"""A shape as a string of tokens. "Move disk 1 from A" is VERB DISK NUMBER FROM LABEL."""

import re

from . import english
from .forms import first_pair
from .tokens import (
    ARROW,
    BACK_ARROW,
    CLOSE,
    COLON,
    COMMA,
    DISK,
    HASH,
    LABEL,
    MANY,
    MEASURE,
    NUMBER,
    OPEN,
    PEG,
    STOP,
    UNKNOWN,
    pattern,
)

# In a shape, \x00 is the slot of a number and \x01 that of a word.
_ATOM = re.compile(
    r"""(?P<number> \x00 )
      | (?P<label> \x01 )
      | (?P<plural> dis[ck]\(\x01\) )                              # disk(s)
      | (?P<disk> \b[Dd](?=\x00) )                                 # d1
      | (?P<peg> \b[PRTprt](?=\x00) )                              # T1
      | (?P<silent> np\.\w+ | </\w+> | /> | \\(?:text|math|boxed)\w*  # NumPy, XML and LaTeX
                  | ^[\s>]+                                        # a quotation
                  | (?<=<[\x00\x01])>                              # <A>
                  | (?<!\S)\|(?=[\x00\x01]\|(?!\S))                # |A|, its first bar
                  | \(from,?\sto\)
                  | (?<=[\x00\x01])\s?\([A-Za-z]+\)(?=\s(?:to\s|-+>|→))  # A (source) to
                  | (?<=\bfrom),(?=[\x00\x01],to,)                 # from,A,to,C
                  | (?<=[\x00\x01]),(?=to,[\x00\x01]) | (?<=[\x00\x01],to),(?=[\x00\x01])
                  | (?<=[a-z>]['"]), | ,(?=\s?['"](?:[a-z]{2}|[-=]+>))   # ("to", "A")
                  | (?<=\|[\x00\x01])(?<!\S..)\|(?!\S) )           # |A|, its second bar
      | (?P<word> [^\W\d_]+(?:'t\b)? | <\w+> )
      | (?P<mark> [,;|，；、.!。！:=：(\[{（【)\]}）】#](?!=*>) | \s[-–—]\s | [?？](?<=\w.) )
      | (?P<arrow> [-=–—─═~]{0,20}(?:>+|[→⇒⟶⟹➔➜➝➞➡⇨↦►▶])
                 | \\(?:long|x)?[rR]ightarrow | \\to\b
                 | -{1,20}(?=\(?\x00\)?-+>) )                      # the first half of --2-->
      | (?P<back_arrow> <[-=–—─═]+ | [←⇐⟵⬅◄◀] )
      | (?P<illegible> [?\ufffd] )""",
    re.VERBOSE,
)
_WITH_A_SLOT = {"number": NUMBER, "label": LABEL, "plural": MANY}
_SIGNS = {
    "silent": "",
    "disk": DISK,
    "peg": PEG,
    "arrow": ARROW,
    "back_arrow": BACK_ARROW,
    "illegible": UNKNOWN,
}
_MARKS_BY_TOKEN = {
    COMMA: ",;|，；、",
    STOP: ".!?。！？",
    COLON: ":=：-–—",
    OPEN: "([{（【",
    CLOSE: ")]}）】",
    HASH: "#",
}
_MARKS = {mark: token for token, marks in _MARKS_BY_TOKEN.items() for mark in marks}
_A_MEASURE = pattern("MEASURE [COLON HASH]? (NUMBER)")  # "depth: 2"


class Sketch:
    def __init__(self, shape: str) -> None:
        self.shape = shape
        self.words: list[str] = []
        self.offsets: list[int] = []  # for each token, where it is in the shape
        self.slots: list[int] = []  # for each token, how many slots stand before it
        tokens, slot_count = "", 0
        for atom in _ATOM.finditer(shape):
            group = atom.lastgroup or ""
            if group == "word":
                self.words.append(atom[0].lower().strip("<>"))
                token = _token_of_word(self.words[-1], tokens)
            elif group == "mark":
                token = _MARKS[atom[0].strip()]
            else:
                token = _WITH_A_SLOT.get(group) or _SIGNS[group]
            if token:
                tokens += token
                self.offsets.append(atom.start())
                self.slots.append(slot_count)
            if group in _WITH_A_SLOT:
                slot_count += 1
        self.measures = [self.slots[found.start(1)] for found in _A_MEASURE.finditer(tokens)]
        self.tokens = tokens.replace(MEASURE, UNKNOWN)

    def pair(self) -> re.Match[str] | None:
        return first_pair(self.tokens)

    def value(self, at: int) -> int | str:
        """The slot of the token at that place, or its word if it is an unknown one."""
        if self.tokens[at] == UNKNOWN:
            return re.split(r"\W", self.shape[self.offsets[at] :], maxsplit=1)[0] or "?"
        return self.slots[at]

    def find(self, wanted: re.Pattern[str], start: int = 0, end: int | None = None) -> list[int]:
        """The slots that the group of a pattern matches."""
        matches = wanted.finditer(self.tokens, start, len(self.tokens) if end is None else end)
        return [self.slots[found.start(1)] for found in matches]


def _token_of_word(word: str, before: str) -> str:
    """In "7 moves" the word is a plural, and in "disk 2 moves" a verb."""
    follows_a_count = before.endswith(NUMBER) and not before.endswith(DISK + NUMBER)
    if follows_a_count and word in english.PLURAL_AFTER_A_NUMBER:
        return MANY
    return english.TOKENS.get(word, UNKNOWN)
