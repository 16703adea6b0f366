"""A text whose long runs are folded away, and its parts: thinking, and the answer."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from .._engine import Scanner
from .._system.spool import Spool

_CHUNK = 16384  # entries that are read back at a time
_QUOTED = 70  # characters on each side of a fault
_LONE_RETURN = re.compile(r"\r(?!\n)")
_TAG = re.compile(r"<(/?)(think|answer)>", re.I)


@dataclass
class Run:
    """Entries of one shape that were cut out of the text. Their cells wait in a spool.

    The entry after them stays in the text, and stands for them all.
    """

    at: int  # where that entry begins, in the folded text
    scanner: Scanner
    width: int  # cells in an entry
    spool: Spool
    spooled_at: int
    slots: dict[int, int] = field(default_factory=dict)  # by the offsets of that entry's values
    end: int = 0  # of that entry
    size: int = 0
    length: int = 0  # in characters
    lines: int = 0

    def chunks(self) -> "Iterator[array[int]]":
        entry = 2 * self.width  # bytes
        for first in range(0, self.size, _CHUNK):
            count = min(_CHUNK, self.size - first)
            yield array("h", self.spool.read(self.spooled_at + first * entry, count * entry))


def with_line_feeds(text: str) -> str:
    """The text with line feeds for lone carriage returns. Every offset stays as it is."""
    return _LONE_RETURN.sub("\n", text)


class Source:
    """A folded text. Offsets count in it, unless they are called original."""

    def __init__(self, text: str, runs: list[Run]) -> None:
        self.text, self.runs = with_line_feeds(text), runs
        self._line_starts: list[int] = []  # found when a line is first asked for
        self._cuts = [run.at for run in runs]
        self._lengths = list(accumulate((run.length for run in runs), initial=0))
        self._lines = list(accumulate((run.lines for run in runs), initial=0))

    def line_at(self, at: int) -> int:
        if not self._line_starts:
            self._line_starts = [0, *(found.end() for found in re.finditer("\n", self.text))]
        return bisect_right(self._line_starts, at) + self._lines[bisect_right(self._cuts, at)]

    def original(self, at: int) -> int:
        return at + self._lengths[bisect_right(self._cuts, at)]

    def runs_in(self, part: "Part") -> list[Run]:
        return self.runs[bisect_left(self._cuts, part.start) : bisect_left(self._cuts, part.end)]

    def message(self, at: int, cause: str, set_apart: str = "") -> str:
        """Fill in a cause's {line} and {text}. Of a long line, it quotes the words round `at`."""
        before = self.text[max(0, at - _QUOTED) : at].rpartition("\n")[2]
        after = self.text[at : at + _QUOTED].partition("\n")[0]
        if len(before) == _QUOTED:
            before = "… " + before.split(" ", 1)[-1]
        if len(after) == _QUOTED:
            after = after.rsplit(" ", 1)[0] + " …"
        quoted = repr((before + after).strip())
        return cause.format(line=self.line_at(at), text=quoted, set_apart=set_apart)


class Part(NamedTuple):
    start: int
    end: int
    is_thinking: bool = False
    is_answer: bool = False  # inside <answer>, or after another mark


def parts_of(text: str) -> list[Part]:
    """The text between its tags. What stands before a lone </think> was thinking too."""
    parts: list[Part] = []
    start, is_thinking, is_answer = 0, False, False
    settled = 0  # so many parts come before the last </think>
    for tag in _TAG.finditer(text):
        closes, name = bool(tag[1]), tag[2].lower()
        if name == "answer" and is_thinking:
            continue
        parts.append(Part(start, tag.start(), is_thinking, is_answer))
        start = tag.end()
        if name == "answer":
            is_answer = not closes
            continue
        if closes and not is_thinking:
            parts[settled:] = [Part(part.start, part.end, True) for part in parts[settled:]]
            is_answer = False
        if closes:
            settled = len(parts)
        is_thinking = not closes
    return [*parts, Part(start, len(text), is_thinking, is_answer)]
