"""Clauses as rows for the referee: disk, source code, target code."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from .._model.candidate import UNKNOWN, UNSTATED, UNSTATED_PEG, Given, Stretch
from .._model.numerals import number_or_same
from .._model.states import State
from .folding import LARGE
from .lexicon import Lexicon
from .page import Clause
from .source import Run, Source

_MOST_CLAUSES = 64  # in a stretch, so that little is done past an illegal move


def stretches_of(lexicon: Lexicon, source: Source, moves: Iterable[Clause]) -> Iterator[Stretch]:
    """A stretch ends where the text shows a state, or has a value that the puzzle lacks."""
    written: list[Clause] = []
    rows = array("h")

    def stretch(given: Given | None = None, shown: Sequence[State] = ()) -> Stretch:
        lacks_sources = UNSTATED_PEG in rows[1::3]
        return Stretch(rows, partial(_line_among, source, written), given, shown, lacks_sources)

    for move in moves:
        if move.run:
            if rows:
                yield stretch()
                rows, written = array("h"), []
            yield from _unfolded(lexicon, source, move, move.run)
        row = row_of(lexicon, move)
        rows.extend(row)
        written.append(move)
        if UNKNOWN in row or move.shown_states or len(written) == _MOST_CLAUSES:
            yield stretch(given_of(move), move.shown_states)
            rows, written = array("h"), []
    if rows:
        yield stretch()


def row_of(lexicon: Lexicon, move: Clause) -> tuple[int, int, int]:
    disk = lexicon.disk(move.disk.text) if move.disk else UNSTATED
    return disk, move.source.peg, move.target.peg


def given_of(move: Clause) -> Given:
    disk = number_or_same(move.disk.text) if move.disk else None
    source = number_or_same(move.source.text) if move.has_source else None
    return Given(disk, source, number_or_same(move.target.text))


def _line_among(source: Source, moves: list[Clause], at: int) -> int:
    return source.line_at(min(token.start for token in moves[at].parts))


def _unfolded(lexicon: Lexicon, source: Source, move: Clause, run: Run) -> Iterator[Stretch]:
    """The values of a folded move stand where those of `move` do."""
    tokens = move.disk, move.source if move.has_source else None, move.target
    slots = tuple(run.slots.get(token.start, 0) if token else 0 for token in tokens)
    tables = tables_for(lexicon, move, slots)
    line = _line_among(source, [move], 0) - run.lines
    for cells in run.chunks():
        while cells:
            rows = run.scanner.rows(cells, slots, tables)
            rest = cells[len(rows) // 3 * run.width :]
            del cells[len(cells) - len(rest) :]
            given = _given_in(lexicon.words, cells[-run.width :], slots, move)
            line_of = partial(_line_in, run, cells, line)
            yield Stretch(rows, line_of, given, lacks_sources=not move.has_source)
            line += run.scanner.lines_in(cells)
            cells = rest


def _line_in(run: Run, cells: "array[int]", first_line: int, at: int) -> int:
    return first_line + run.scanner.lines_in(cells[: at * run.width])


def _given_in(
    words: Sequence[str], entry: "array[int]", slots: Sequence[int], move: Clause
) -> Given:
    values = list(given_of(move))
    for part, slot in enumerate(slots):
        if slot:
            cell = entry[slot]
            values[part] = words[cell] if cell < len(words) else cell - len(words)
    return Given(values[0], values[1], values[2])


def tables_for(lexicon: Lexicon, move: Clause, slots: tuple[int, ...]) -> "tuple[array[int], ...]":
    """What the cells mean. A part without a slot looks up slot 0, and is always that of `move`."""
    disks, pegs = lexicon.tables
    parts = zip(slots, (disks, pegs, pegs), row_of(lexicon, move), strict=True)
    return tuple(table if slot else array("h", [code]) * LARGE for slot, table, code in parts)
