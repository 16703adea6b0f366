"""Texts that need no more than one line to be read: a lone move, and lines of one shape."""

import re
from array import array
from functools import lru_cache
from typing import NamedTuple

from .._model.candidate import UNKNOWN, Candidate, Stretch
from .folding import COUNTER, NUMBER, WORD, scanner_for
from .lexicon import VALUES, Kind, Scanner, Scene
from .page import Clause, Form
from .reader import Reading, read
from .rows import given_of, row_of, tables_for
from .source import Part, Source

_LONGEST_MOVE = 1000  # characters


def _only_move(scenes: tuple[Scene, ...], text: str) -> tuple[Reading, Clause] | None:
    reading = read(scenes, Source(text, []), Part(0, len(text)), None)
    if len(reading.lists) != 1 or (found := reading.lists[0]).size != 1:
        return None
    reading.settle(found)
    is_plain = not found.doubts and found.ending == "complete" and not found.repeats_moves
    return (reading, found.moves[0]) if is_plain else None


@lru_cache(4096)
def lone_move(scenes: tuple[Scene, ...], text: str) -> Stretch | None:
    """The move that an item of a list is, or that a player has typed."""
    only = _only_move(scenes, text) if len(text) <= _LONGEST_MOVE else None
    if not only:
        return None
    lexicon, move = only[0].scene.lexicon, only[1]
    return Stretch(array("h", row_of(lexicon, move)), given=given_of(move))


class _Way(NamedTuple):
    scanner: Scanner
    slots: tuple[int, ...]
    tables: "tuple[array[int], ...]"
    is_sure: bool


def plain_list(scenes: tuple[Scene, ...], text: str) -> tuple[Candidate, bool] | None:
    """The commonest answer: a move on each line, all of one shape, and nothing else.

    One scan reads a short one 20 times as fast as the recognisers do. The flag says whether the
    reading is sure, or holds only if the moves solve the puzzle.
    """
    text = text.rstrip() + "\n"
    end = text.find("\n", 0, _LONGEST_MOVE)
    way = _way_to_read(scenes, text[:end]) if end > 0 else None
    if not way:
        return None
    cells, _, end = way.scanner.scan(text, 0)
    rows = way.scanner.rows(cells, way.slots, way.tables)
    if end < len(text) or UNKNOWN in rows[-3:]:
        return None
    size = len(rows) // 3
    return Candidate((Stretch(rows, lambda at: at + 1),), size), way.is_sure and size > 1


@lru_cache(1024)
def _way_to_read(scenes: tuple[Scene, ...], line: str) -> _Way | None:
    only = None if re.search("[\0-\5\r]|(?i:think>|answer)", line) else _only_move(scenes, line)
    if not only:
        return None
    reading, move = only
    assert reading.page
    parts = [move.disk, move.source, move.target]
    values = [token for token in reading.page.tokens if token.kind in VALUES]
    counters = [token for token in values if token not in parts]
    if reading.lists[0].name != "lines" or len(counters) != (move.number is not None):
        return None

    marks, at = "", 0
    for token in values:
        is_number = token.kind != Kind.LABEL and token.text.isdecimal()
        mark = COUNTER if token in counters else NUMBER if is_number else WORD
        marks, at = marks + line[at : token.start] + mark, token.end
    scanner = scanner_for(reading.scene, f"{marks}{line[at:]}\n")
    slots = tuple(values.index(token) + 1 if token else 0 for token in parts)
    tables = tables_for(reading.scene.lexicon, move, slots)
    is_stated = not move.disk or move.disk.kind == Kind.DISK
    has_letters = not reading.scene.lexicon.is_numeric
    is_sure = move.form == Form.SENTENCE and is_stated and (has_letters or "from" in move.shape)
    return _Way(scanner, slots, tables, is_sure)
