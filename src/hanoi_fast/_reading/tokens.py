"""A text as lines of tokens."""

from itertools import islice, takewhile

from .._model.candidate import UNKNOWN
from .._system.text import Damage
from .lexicon import BLANK, FILLERS, KINDS, PUNCTUATION, VALUES, Kind, Lexicon, Meaning

MOST_TOKENS = 3_750_000  # with the lines; a page of so many takes under 1.5 GB
_LONGEST_WORD = 40  # characters; the meaning of a longer one is not cached
_NUMBER_WORDS = "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"
_COMMENTED = Meaning(Kind.COMMENT, Kind.COMMENT)
_MARKS = PUNCTUATION | {Kind.DASH, Kind.HASH, Kind.COMMENT, Kind.MARK, Kind.ELLIPSIS, Kind.FENCE}
_NO_WORDS = _MARKS | VALUES | {Kind.SIZE, Kind.COUNT, Kind.FIGURE, Kind.ARROW, Kind.BACK_ARROW}
_TELLING = frozenset({Kind.DISK_NOUN, Kind.DISKS, Kind.MOVES, Kind.LABEL})
BEFORE_A_PEG = Kind.TO, Kind.ARROW, Kind.PEG_NOUN
_LONGEST_SERIES = 20  # tokens, in "disks 1, 2 and 3"


class Token:
    __slots__ = ("index", "is_free", "is_label", "kind", "line", "peg", "start", "text", "word")

    def __init__(self, text: str, meaning: Meaning, start: int, line: int, index: int) -> None:
        self.text, self.start = text, start
        self.kind, self.word, self.peg = meaning
        self.is_label = self.peg != UNKNOWN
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
    blank: list[Token] = []  # shared, as a text may have millions
    index = 0
    while start <= end:
        line_end = text.find("\n", start, end)
        if line_end < 0:
            line_end = end
        line, number = [], len(lines)
        for found in lexicon.token.finditer(text, start, line_end):
            if (group := found.lastindex) == 1:
                line.append(Token(found[0], _COMMENTED, found.start(), number, index))
                index += 1
            elif group:
                at, word = found.start(), found[0]
                meanings = lexicon.kept_meanings if len(word) <= _LONGEST_WORD else lexicon.meanings
                for piece, meaning in meanings(word):
                    line.append(Token(piece, meaning, at, number, index))
                    at += len(piece)
                    index += 1
        _settle_by_neighbours(lexicon, line)
        lines.append(line or blank)
        start = line_end + 1
    return lines


class TokenLimit:
    """It bounds the tokens of one whole text. A stretch that is read again counts once."""

    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self._lexicon, self._text, self._room = lexicon, text, MOST_TOKENS
        is_long = len(text) > MOST_TOKENS
        self._is_counted = bytearray(len(text) if is_long else 0)  # a flag for each character

    def admit(self, start: int, end: int) -> None:
        """Count this stretch before any of its tokens is made."""
        while (start := self._is_counted.find(0, start, end)) >= 0:
            stop = self._is_counted.find(1, start, end)
            stop = end if stop < 0 else stop
            self._is_counted[start:stop] = b"\1" * (stop - start)
            self._room -= self._text.count("\n", start, stop)
            tokens = self._lexicon.token.finditer(self._text, start, stop)
            self._room -= sum(1 for _ in islice(tokens, max(0, self._room + 1)))
            if self._room < 0:
                raise Damage(
                    f"The text has over {MOST_TOKENS:,} words, marks and lines that are not moves "
                    "of one shape; pass the moves alone."
                )


def _settle_by_neighbours(lexicon: Lexicon, line: list[Token]) -> None:
    """Tell by their neighbours which values are disks, counts or articles, and so no labels."""
    for at, token in enumerate(line):
        kind = token.kind
        if kind not in _TELLING:  # most are not; one test for them saves some 4% on prose
            continue
        if kind == Kind.DISK_NOUN:
            if not _state_a_disk(lexicon, line[at + 1 : at + 3]):
                _state_a_size(lexicon, line[max(0, at - 2) : at])
                _state_an_article(line[max(0, at - 3) : at], is_at_start=at < 3)
        elif kind == Kind.DISKS:
            _state_a_count(line[max(0, at - 3) : at], line[at + 1 : at + 2])
            _state_several_disks(line[at + 1 : at + _LONGEST_SERIES])
        elif kind == Kind.MOVES:
            _state_a_count(line[max(0, at - 2) : at], line[at + 1 : at + 2])
        elif kind == Kind.LABEL and token.text.lower() in KINDS:
            if at + 1 < len(line) and line[at + 1].kind == Kind.COLON:  # a key, as in source=spare
                token.become(KINDS[token.text.lower()], token.text.lower())

    # "a" is the label A only among other labels in the wrong case.
    if "a" not in lexicon.codes:
        letters = {token.text for token in line if token.is_label}
        if letters == {"a"} or not letters.isdisjoint(lexicon.codes):
            for token in line:
                if token.text == "a" and token.kind == Kind.LABEL:
                    token.become(Kind.WORD, "a")


def _state_a_disk(lexicon: Lexicon, after: list[Token]) -> bool:
    """Mark the disk that follows this word, if one does: disk 2, disk #2, "disk": 2"""
    if after and after[0].kind in (Kind.COLON, Kind.HASH):
        after = after[1:]
    if not after or after[0].kind not in VALUES:
        return False
    if after[0].kind == Kind.NUMBER or lexicon.disk(after[0].text) != UNKNOWN:
        after[0].become(Kind.DISK)
        return True
    return False


def _state_a_size(lexicon: Lexicon, before: list[Token]) -> None:
    """Mark the size in "the middle disk", which is no peg. "The second largest" is no size."""
    if not before or before[-1].kind not in (Kind.WORD, Kind.LABEL):
        return
    *leader, size = before
    word = size.text.lower()
    is_qualified = any(token.kind == Kind.WORD and token.word != "the" for token in leader)
    is_qualified = is_qualified or any(t.kind == Kind.DASH and t.end == size.start for t in leader)
    if word in lexicon.sizes and not is_qualified:
        size.become(Kind.SIZE)
    elif word == "middle":
        size.become(Kind.WORD, word)


def _state_an_article(before: list[Token], is_at_start: bool) -> None:
    """Mark the A of "A disk" or "A larger disk" as no peg."""
    for at, token in enumerate(before):
        opens = before[at - 1].kind in (Kind.STOP, Kind.DASH) if at else is_at_start
        if token.text == "A" and opens:
            token.become(Kind.WORD, "a")


def _state_a_count(before: list[Token], after: list[Token]) -> None:
    """Mark the counts in "3 disks" and "7 moves", but not "to 3 moves" or "n = 3 moves: …"."""
    if len(before) == 3 and before[-1].kind == Kind.WORD and before[-1].word not in _NUMBER_WORDS:
        before = before[:-1]
    if not before or (after and after[0].text == "="):
        return
    is_peg = len(before) > 1 and before[-2].kind in BEFORE_A_PEG
    if before[-1].word in _NUMBER_WORDS or (before[-1].kind == Kind.NUMBER and not is_peg):
        before[-1].become(Kind.COUNT)


def _state_several_disks(after: list[Token]) -> None:
    """Mark the numbers in "disks 1, 2 and 3", "disks 1-3" or "disks (1, 2) from" as no pegs."""
    joints = Kind.NUMBER, Kind.COMMA, Kind.DASH
    is_bracketed = bool(after) and after[0].text == "("
    rest = after[1:] if is_bracketed else after
    series = list(takewhile(lambda token: token.kind in joints or token.word == "and", rest))
    following = [token.kind for token in rest[len(series) : len(series) + 2]]
    if is_bracketed and following not in ([Kind.CLOSE, Kind.FROM], [Kind.CLOSE, Kind.TO]):
        return  # it may be a move
    numbers = [token for token in series if token.kind == Kind.NUMBER]
    if len(numbers) > 1 and series[0] is numbers[0]:
        for token in numbers:
            token.become(Kind.COUNT)


def wording(tokens: list[Token]) -> tuple[str, ...]:
    """The words and arrows among these tokens."""
    return tuple(token.word for token in tokens if token.word != BLANK and not token.is_mark)


def spelling(tokens: list[Token]) -> list[str]:
    """The tokens' words and arrows, with a blank for each value, less words such as "then"."""
    return [token.word for token in tokens if not token.is_mark and token.word not in FILLERS]


def is_worded(tokens: list[Token]) -> bool:
    return any(token.is_word for token in tokens)
