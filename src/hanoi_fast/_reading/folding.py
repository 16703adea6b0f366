"""Long runs of one shape are scanned by a kernel, and folded out of the text.

So the recognisers see only a run's first and last few entries, and a uniform file of any size
leaves a short text.
"""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from .._engine import Scanner
from .._system.spool import Spool
from .._system.text import Damage
from .lexicon import Scene
from .recognisers import recognise
from .source import Run, Source, with_line_feeds

MOST_TEXT = 10_000_000  # characters that are left after folding

# The marks of a pattern, and the cell of a number that does not fit one. The kernel has the same.
NUMBER, COUNTER, KNOWN_WORD, SPACES, WHITESPACE = "\0", "\1", "\2", "\3", "\4"
LARGE = 32767

_WINDOW = 3000  # characters in which a run is looked for
_MOST_VALUES = 16  # in an entry
_SAMPLE = 5  # entries that show which values count up, and which stay as they are
_LEAST_RUN = 12
_MOST_PAUSES = 12  # blank lines that folding keeps; a file may have one every few moves
MARK = re.compile("[\0-\5]")
_FRAME = re.compile(r"(?i)```|~~~|think>|answer|moves\W+\[|\[\s*\[")  # each starts a list
_LINE_BREAK = re.compile(r"\n[ \t\r\n]*")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_BETWEEN_ITEMS = re.compile(r",(?<=[\])}],)[ \t\r\n]*")

# The cells that were read, and where the last entry starts and ends.
Scan: TypeAlias = "tuple[array[int], int, int]"


class Stencil(NamedTuple):
    """A shape that repeats."""

    scanner: Scanner
    width: int
    scan: Callable[[str, int], Scan]
    slots: Callable[[str], dict[int, int]]  # of an entry's values, by each offset in them


Finder = Callable[[str, int], tuple[int, Stencil | None]]


class Folder:
    """Cuts the long runs out of a text, block by block.

    `find` gives the start of the next run and its shape, or else where to look on.
    """

    def __init__(self, find: Finder, spool: Spool) -> None:
        self._find, self._spool = find, spool
        self._kept: list[str] = []
        self._length = 0  # of what is kept
        self._runs: list[Run] = []
        self._stencil: Stencil | None = None  # while the last run may go on
        self._rest = ""
        self._pauses_left = _MOST_PAUSES

    def add(self, block: str) -> None:
        self._fold(self._rest + block, margin=_WINDOW)

    @property
    def folded(self) -> int:
        return sum(run.size for run in self._runs)

    def finish(self) -> Source:
        self._fold(self._rest, margin=0)
        return self.so_far()

    def so_far(self) -> Source:
        runs = [replace(run) for run in self._runs if run.size]
        return Source("".join([*self._kept, self._rest]), runs)

    def _fold(self, text: str, margin: int) -> None:
        """Fold this text, but for its last `margin` characters, which wait for the next block."""
        at = 0
        while len(text) - at > margin:
            if self._stencil:
                at = self._go_on(self._stencil, text, at)
                continue
            start, self._stencil = self._find(text, at)
            self._keep(text[at:start])
            at = start
            if stencil := self._stencil:
                run = Run(
                    self._length, stencil.scanner, stencil.width, self._spool, self._spool.size
                )
                self._runs.append(run)
        self._rest = text[at:]

    def _go_on(self, stencil: Stencil, text: str, at: int) -> int:
        run = self._runs[-1]
        cells, last, end = self._scan_to_a_pause(stencil, text, at)
        run.slots = {
            run.at + offset: slot for offset, slot in stencil.slots(text[last:end]).items()
        }
        run.end = run.at + end - last
        if last == at:  # this entry has no follower, so it is the one that stays
            self._keep(text[at:end])
            self._stencil = None
            return end
        del cells[-run.width :]
        self._spool.append(memoryview(cells))
        run.size += len(cells) // run.width
        run.length += last - at
        run.lines += stencil.scanner.lines_in(cells)
        return last

    def _scan_to_a_pause(self, stencil: Stencil, text: str, at: int) -> Scan:
        """Scan a run, but stop at the text's first few blank lines: a new list may begin there."""
        cells, _, end = scan = stencil.scan(text, at)
        if not self._pauses_left or not cells:
            return scan
        entries, lines_of_the_first = len(cells) // stencil.width, cells[0]
        if stencil.scanner.lines_in(cells) == entries * lines_of_the_first:
            return scan  # evenly spaced, so no search is needed
        pause = _BLANK_LINE.search(text, at, end)
        if not pause or not (shorter := stencil.scan(text[: pause.start() + 1], at))[0]:
            return scan
        if shorter[1] == at:
            self._pauses_left -= 1
        return shorter

    def _keep(self, text: str) -> None:
        self._kept.append(text)
        self._length += len(text)
        if self._length > MOST_TEXT:
            raise Damage(
                f"The text has over {MOST_TEXT // 10**6} MB that are not moves of one shape; "
                "pass the moves alone."
            )


def find_run(scenes: tuple[Scene, ...], text: str, at: int) -> tuple[int, Stencil | None]:
    """A Finder for any text. In a run, the gaps between the values repeat."""
    if not scenes[0].lexicon.suits_a_scan:
        return len(text), None
    window = MARK.sub("?", text[at : at + _WINDOW])
    nothing = min(at + _WINDOW // 2, len(text)), None
    pieces = _value_pattern(scenes[0].lexicon.words).split(window)
    gaps, values = pieces[::2], pieces[1::2]  # each gap stands before its value
    # Padding and blank lines may vary, and so may where a list in brackets is wrapped.
    shape = _BETWEEN_ITEMS.sub("," + WHITESPACE, NUMBER.join(gaps))
    shape = _LINE_BREAK.sub("\n" + WHITESPACE, shape)
    marked = re.sub("  +", " ", shape).replace(" ", SPACES).split(NUMBER)
    if not (period := _period(marked)):
        return nothing
    first, width = period
    offsets = list(accumulate(map(len, pieces)))[::2]
    sample = window[offsets[first] - len(gaps[first]) : offsets[first + 4 * width]]
    phase = _phase(scenes, with_line_feeds(sample), width)
    if phase is None:
        return nothing
    first += phase
    columns = [values[i : first + _SAMPLE * width : width] for i in range(first, first + width)]
    stencil = _stencil(scenes[0], columns, marked[first + 1 : first + width + 1])
    start = at + offsets[first + _SAMPLE * width]
    if not stencil:
        return nothing
    cells, _, end = stencil.scan(text[start : start + _WINDOW], 0)
    if len(cells) < _LEAST_RUN * stencil.width and end < _WINDOW // 2:
        return start + end, None
    return start, stencil


@lru_cache(32)
def _value_pattern(words: tuple[str, ...]) -> re.Pattern[str]:
    """The pattern of a value.

    It may match a letter within some word. That does no harm, as such a value never varies.
    """
    names = "".join(f"{re.escape(word)}(?![a-z]{{2}})|" for word in words)
    scaled = r"[0-9](?:\.[0-9]+)?[eE]\+(?!00)[0-9]+"  # 1.2e+01 is one value that no scan reads
    initials = re.escape("".join(word[0] for word in words))  # they halve the time for prose
    return re.compile(f"(?=[0-9{initials}])({names}{scaled}|[0-9]+)")


def _period(gaps: list[str]) -> tuple[int, int] | None:
    """With which value the gaps begin to repeat, and after how many. It tries only a few places."""
    for probe in range(1, len(gaps), _MOST_VALUES):
        widest = (len(gaps) - probe) // (_SAMPLE + 1)  # the sample may begin an entry later
        for width in range(2, min(_MOST_VALUES + 1, widest)):
            stop = probe + _SAMPLE * width
            if gaps[probe : stop - width] == gaps[probe + width : stop]:
                while probe > 1 and gaps[probe - 1] == gaps[probe - 1 + width]:
                    probe -= 1
                return probe - 1, width
    return None


@lru_cache(256)
def _phase(scenes: tuple[Scene, ...], sample: str, width: int) -> int | None:
    """With which of the sample's values an entry begins. None, unless each is one move or row."""
    starts = [found.start() for found in _value_pattern(scenes[0].lexicon.words).finditer(sample)]
    if _FRAME.search(sample, starts[0]):
        return None
    pages = [recognise(scene, sample, 0, len(sample)) for scene in scenes]
    for page in pages:
        firsts = [bisect_left(starts, clause.first.start) for clause in page.clauses[1:3]]
        if len(firsts) == 2:
            return firsts[0] % width if firsts[1] - firsts[0] == width else None
    # Rows may read only under their header.
    gaps = [sample[start:stop] for start, stop in pairwise(starts[: width + 1])]
    breaks = [at for at, gap in enumerate(gaps, 1) if "\n" in gap]
    is_row = len(breaks) == 1 and not any(page.states for page in pages)
    return breaks[0] % width if is_row else None


def _stencil(scene: Scene, columns: list[list[str]], gaps: list[str]) -> Stencil | None:
    """Make the shape of an entry. A value that never varies in the sample becomes part of it."""
    marks = [_mark_of(column) for column in columns]
    if marks == [column[0] for column in columns]:  # the kernel needs a slot
        marks[0] = NUMBER if marks[0].isdecimal() else KNOWN_WORD
    varying = [at for at, mark in enumerate(marks) if mark in (NUMBER, COUNTER, KNOWN_WORD)]
    if not gaps[-1]:
        return None
    shape = "".join(mark + gap for mark, gap in zip(marks, gaps, strict=True))
    scanner = scanner_for(scene, shape)

    def slots(entry: str) -> dict[int, int]:
        values = _value_pattern(scene.lexicon.words).finditer(entry)
        spans = [range(*found.span()) for at, found in enumerate(values) if at in varying]
        return {at: slot for slot, span in enumerate(spans, 1) for at in span}

    return Stencil(scanner, 1 + len(varying), scanner.scan, slots)


def _mark_of(column: list[str]) -> str:
    if len(set(column)) == 1:
        return column[0]
    if not all(value.isdecimal() for value in column):
        return KNOWN_WORD
    is_counting = all(int(b) == int(a) + 1 for a, b in pairwise(column))
    return COUNTER if is_counting else NUMBER


@lru_cache(256)
def scanner_for(scene: Scene, marks: str) -> Scanner:
    lines = len(re.findall("\r\n?|\n", marks))
    return scene.new_scanner(marks, scene.lexicon.words, lines)
