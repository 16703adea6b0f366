"""A text as lines of tokens."""

from .._model.candidate import UNKNOWN
from .lexicon import BLANK, KINDS, PUNCTUATION, VALUES, Kind, Lexicon, Meaning

_MARKS = PUNCTUATION | {Kind.DASH, Kind.HASH, Kind.MARK, Kind.ELLIPSIS, Kind.FENCE}
_NO_WORDS = _MARKS | VALUES | {Kind.COUNT, Kind.FIGURE, Kind.ARROW, Kind.BACK_ARROW}
_BEFORE_A_PEG = Kind.TO, Kind.ARROW, Kind.PEG_NOUN


class Token:
    __slots__ = ("index", "is_free", "is_label", "kind", "line", "peg", "start", "text", "word")

    def __init__(self, text: str, meaning: Meaning, start: int, line: int, index: int) -> None:
        self.text, self.start = text, start
        self.kind, self.word, self.peg = meaning
        self.is_label = meaning.peg != UNKNOWN
        self.line, self.index = line, index  # among those of its page
        self.is_free = True  # until a recogniser claims it

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_word(self) -> bool:
        return self.kind not in _NO_WORDS

    @property
    def is_mark(self) -> bool:
        return self.kind in _MARKS

    def become(self, kind: str, word: str = BLANK) -> None:
        self.kind, self.word, self.peg, self.is_label = kind, word, UNKNOWN, False


def lines_of(lexicon: Lexicon, text: str, start: int, end: int) -> list[list[Token]]:
    lines: list[list[Token]] = []
    index = 0
    while start <= end:
        line_end = text.find("\n", start, end)
        if line_end < 0:
            line_end = end
        line = []
        for found in lexicon.token.finditer(text, start, line_end):
            if found.lastindex:
                at = found.start()
                for piece, meaning in lexicon.meanings(found[0]):
                    line.append(Token(piece, meaning, at, len(lines), index))
                    at += len(piece)
                    index += 1
        _settle_by_neighbours(lexicon, line)
        lines.append(line)
        start = line_end + 1
    return lines


def _settle_by_neighbours(lexicon: Lexicon, line: list[Token]) -> None:
    """Some values are no labels, whatever their spelling."""
    for at, token in enumerate(line):
        kind = token.kind
        if kind == Kind.DISK_NOUN:
            _state_a_disk(lexicon, line[at + 1 : at + 3])
        elif kind in (Kind.DISKS, Kind.MOVES) and at:
            _state_a_count(line[max(0, at - 2) : at], line[at + 1 : at + 2])
        elif kind == Kind.LABEL and token.word == BLANK and token.text.lower() in KINDS:
            if at + 1 < len(line) and line[at + 1].kind == Kind.COLON:  # a key, as in source=spare
                token.become(KINDS[token.text.lower()], token.text.lower())

    # "a" is the label A only among other labels in the wrong case.
    if "a" not in lexicon.codes and (articles := [token for token in line if token.text == "a"]):
        letters = {token.text for token in line if token.is_label}
        if letters == {"a"} or not letters.isdisjoint(lexicon.codes):
            for token in articles:
                if token.kind == Kind.LABEL:
                    token.become(Kind.WORD, "a")


def _state_a_disk(lexicon: Lexicon, after: list[Token]) -> None:
    """disk 2, disk #2, "disk": 2"""
    if after and after[0].kind in (Kind.COLON, Kind.HASH):
        after = after[1:]
    if after and after[0].kind in VALUES:
        if after[0].kind == Kind.NUMBER or lexicon.disk(after[0].text) != UNKNOWN:
            after[0].become(Kind.DISK)


def _state_a_count(before: list[Token], after: list[Token]) -> None:
    """3 disks, 7 moves; but not "to 3 moves" or "n = 3 moves: …" """
    is_peg = len(before) == 2 and before[0].kind in _BEFORE_A_PEG
    is_key = bool(after) and after[0].text == "="
    if before[-1].kind == Kind.NUMBER and not is_peg and not is_key:
        before[-1].become(Kind.COUNT)


def wording(tokens: list[Token]) -> tuple[str, ...]:
    """Their words and arrows."""
    return tuple(token.word for token in tokens if token.word != BLANK and not token.is_mark)


def is_worded(tokens: list[Token]) -> bool:
    return any(token.is_word for token in tokens)
