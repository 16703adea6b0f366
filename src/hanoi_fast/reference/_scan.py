"""The plain twin of the kernel that scans text for records of one shape."""

import re
from array import array

from .._model.candidate import UNKNOWN
from .._reading.folding import COUNTER, LARGE, NUMBER, SPACES, WHITESPACE, WORD

_MOST_RECORDS = 16384  # in one scan


class Pattern:
    def __init__(self, marks: str, words: tuple[str, ...], lines: int) -> None:
        number = "([0-9]{1,18})(?![0-9])"
        meanings = {
            NUMBER: number,
            COUNTER: number,
            WORD: f"({'|'.join(map(re.escape, words))})",
            SPACES: " *(?! )",
            WHITESPACE: r"([ \t\r\n]*)(?![ \t\r\n])",
        }
        self._record = re.compile("".join(meanings.get(mark, re.escape(mark)) for mark in marks))
        self._groups = [mark for mark in marks if mark in (NUMBER, COUNTER, WORD, WHITESPACE)]
        self._slots = [mark for mark in self._groups if mark != WHITESPACE]
        self._width = 1 + len(self._slots)
        self._words, self._lines = words, lines

    def scan(self, text: str, at: int) -> "tuple[array[int], int, int]":
        cells, start, before = array("h"), at, None
        while len(cells) < _MOST_RECORDS * self._width and (found := self._record.match(text, at)):
            lines, values = self._lines, []
            for mark, piece in zip(self._groups, found.groups(), strict=True):
                if mark == WHITESPACE:
                    lines += piece.count("\n")
                elif mark == WORD:
                    values.append(self._words.index(piece))
                else:
                    values.append(len(self._words) + int(piece))
            if lines > LARGE or (before and not all(map(_follows, self._slots, before, values))):
                break
            cells.extend([lines, *(min(value, LARGE) for value in values)])
            start, at, before = at, found.end(), values
        return cells, start, at

    def rows(
        self, cells: "array[int]", slots: tuple[int, ...], tables: "tuple[array[int], ...]"
    ) -> "array[int]":
        rows = array("h")
        for first in range(0, len(cells), self._width):
            for slot, table in zip(slots, tables, strict=True):
                cell = cells[first + slot]
                rows.append(table[cell] if cell < len(table) else UNKNOWN)
            if UNKNOWN in rows[-3:]:
                break
        return rows

    def lines_in(self, cells: "array[int]") -> int:
        return sum(cells[:: self._width])


def _follows(mark: str, before: int, value: int) -> bool:
    if mark == COUNTER:
        return value == before + 1
    return value < LARGE or before >= LARGE
