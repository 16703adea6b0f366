"""From a source to its lists and the one that counts, with a shortcut for lines of one shape."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from .._engine import Scanner
from .._model.candidate import UNKNOWN, Candidate, Stretch
from .accounting import LOST, Accountant, unread_moves
from .blocks import pass_over_prose
from .folding import COUNTER, KNOWN_WORD, MOST_TEXT, NUMBER, scanner_for
from .gathering import find_ending, gather
from .lexicon import VALUES, Kind, Scene
from .marks import blanked, hidden_spans
from .page import Clause, Doubt, MoveList, Page, Rank, attach_runs, clauses_within
from .recognisers import recognise
from .rows import given_of, row_of, tables_for
from .source import Part, Source
from .states import add_shown_states, list_of_states
from .templates import Template, exact_moves

_LONGEST_MOVE = 1000  # characters
_LONGEST_KEPT = 1_000_000  # a longer text is read again, as two pages take too much memory
_DIGIT = re.compile(r"\d")


@dataclass
class Reading:
    """The lists in one part of a text."""

    scene: Scene
    source: Source
    part: Part
    lists: list[MoveList]
    page: Page | None = None  # None where a format is given
    doubts: list[Doubt] = field(default_factory=list)  # those that belong to no list
    zones: dict[MoveList, tuple[int, int]] = field(default_factory=dict)

    @property
    def chosen(self) -> MoveList | None:
        return max(reversed(self.lists), key=lambda found: found.rank, default=None)

    def settle(self, found: MoveList, reach: int = MOST_TEXT) -> None:
        """Find a list's states, ending and doubts, at most `reach` tokens away from it."""
        if not self.page or found in self.zones:
            return
        accountant = Accountant(self.page, found, reach)
        own, prose = accountant.zone
        start, end = self.zones[found] = own[0][0].start, own[-1][-1].end
        if found.rank != Rank.STATES:
            add_shown_states(self.page, found)
            find_ending(self.page, found, [*own, *prose])
        found.doubts += accountant.doubts()
        found.doubts += [doubt for doubt in self.doubts if start <= doubt.at < end]
        found.doubts.sort()

    def neighbours(self, found: MoveList) -> Iterator[tuple[MoveList, Clause]]:
        """Each other list that has a move in this list's blocks, and that move."""
        for other in self.lists:
            moves = clauses_within(other.moves, *self.zones.get(found, (0, 0)))
            if moves and other is not found:
                yield other, moves[0]

    def all_moves(self) -> list[Clause]:
        """The moves of its lists and those that its prose names, in order."""
        moves = [move for found in self.lists for move in found.moves]
        moves += self.page.passed_over if self.page else []
        return sorted(moves, key=lambda move: move.source.start)

    def message(self, doubt: Doubt) -> str:
        """A doubt as a sentence, with advice that suits where the list stands."""
        if self.part.is_answer:
            return self.source.message(doubt.at, doubt.cause, "leave only the moves in the answer")
        return self.source.message(doubt.at, doubt.cause, "put the list alone in <answer> tags")

    def unread(self) -> list[int]:
        return list(unread_moves(self.page)) if self.page else []


def read(
    scenes: tuple[Scene, ...], source: Source, part: Part, template: Template | None
) -> Reading:
    """Find the lists in one part of a text. Without `pegs`, letters are tried before digits."""
    if template:
        moves, doubts = exact_moves(template, source, part)
        lists = [MoveList(moves, moves[0].first, moves[-1].last, doubts=doubts)] if moves else []
        return Reading(template.scene, source, part, lists, None, doubts)
    first = _read_as(scenes[0], source, part)
    if len(scenes) == 1 or _is_convincing(first) or not _DIGIT.search(source.text, *part[:2]):
        return first
    weight = _weight(first.chosen)
    kept = first if part.end - part.start < _LONGEST_KEPT else None
    del first
    second = _read_as(scenes[1], source, part)
    if _is_convincing(second) or _weight(second.chosen) > weight:
        return second
    del second
    return kept or _read_as(scenes[0], source, part)


def _read_as(scene: Scene, source: Source, part: Part) -> Reading:
    page = recognise(scene, source.text, part.start, part.end, part.is_answer)
    doubts = [Doubt(at, LOST) for at in attach_runs(source, part, page.clauses)]
    pass_over_prose(page)
    return Reading(scene, source, part, gather(page) or list_of_states(page), page, doubts)


def _is_convincing(reading: Reading) -> bool:
    found, page = reading.chosen, reading.page
    assert page
    if not found or (not found.is_named and any(frame.is_named for frame in page.brackets)):
        return False
    return found.size > 1 and len({token.peg for token in page.tokens} - {UNKNOWN}) > 1


def _weight(found: MoveList | None) -> tuple[bool, bool, int]:
    if not found:
        return False, False, 0
    return found.is_named, found.rank != Rank.STATES, found.size


def _only_move(scenes: tuple[Scene, ...], text: str) -> tuple[Reading, Clause] | None:
    source = Source(blanked(text, hidden_spans(text)), [])
    reading = read(scenes, source, Part(0, len(text), is_answer=True), None)
    if len(reading.lists) != 1 or (found := reading.lists[0]).size != 1:
        return None
    reading.settle(found)
    is_plain = not found.doubts and found.ending == "complete"
    return (reading, found.moves[0]) if is_plain else None


@lru_cache(4096)
def lone_move(scenes: tuple[Scene, ...], text: str) -> Stretch | None:
    """The move that an item of a list is, or that a player has typed."""
    only = _only_move(scenes, text) if len(text) <= _LONGEST_MOVE else None
    if not only:
        return None
    lexicon, move = only[0].scene.lexicon, only[1]
    return Stretch(
        array("h", row_of(lexicon, move)), given=given_of(move), lacks_sources=not move.has_source
    )


class _Shortcut(NamedTuple):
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
    shortcut = _shortcut_for(scenes, text[:end]) if end > 0 else None
    if not shortcut:
        return None
    cells, _, end = shortcut.scanner.scan(text, 0)
    rows = shortcut.scanner.rows(cells, shortcut.slots, shortcut.tables)
    if end < len(text) or UNKNOWN in rows[-3:]:
        return None
    size = len(rows) // 3
    return Candidate((Stretch(rows, lambda at: at + 1),), size), shortcut.is_sure and size > 1


@lru_cache(1024)
def _shortcut_for(scenes: tuple[Scene, ...], line: str) -> _Shortcut | None:
    only = (
        None if re.search("[\0-\5\r]|~~|</|(?i:think>|answer)", line) else _only_move(scenes, line)
    )
    if not only or not only[1].has_source or not scenes[0].lexicon.suits_a_scan:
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
        is_known = token.text in reading.scene.lexicon.words
        mark = COUNTER if token in counters else KNOWN_WORD if is_known else NUMBER
        marks, at = marks + line[at : token.start] + mark, token.end
    scanner = scanner_for(reading.scene, f"{marks}{line[at:]}\n")
    slots = tuple(values.index(token) + 1 if token else 0 for token in parts)
    tables = tables_for(reading.scene.lexicon, move, slots)
    is_stated = not move.disk or move.disk.kind == Kind.DISK
    has_letters = not reading.scene.lexicon.is_numeric
    is_sure = is_stated and (has_letters or "from" in move.shape)
    return _Shortcut(scanner, slots, tables, is_sure)
