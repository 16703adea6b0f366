"""Moves that come one by one as Python objects, or batch by batch."""

import operator
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, Generic, TypeVar

from .._model.arguments import is_sequence
from .._model.candidate import UNKNOWN, UNSTATED, Candidate, Given, Stretch
from .._model.columns import values_in_order
from .._model.numerals import number_or_same
from .._model.wording import show
from .._reading.reader import lone_move
from .context import Context
from .judge import judge, refused
from .verdict import Verdict

CHUNK_MOVES = 1 << 16  # Ctrl-C is seen between chunks
MOVES_PAST_A_FAULT = 1000  # that are drawn to count them, as a stream may be endless

B = TypeVar("B", bound=Sized)


def check_items(context: Context, moves: object, iterator: Iterator[object]) -> Verdict:
    """`iterator` runs over `moves`."""
    items = _Items(context, moves, iterator)
    is_sized = isinstance(moves, Sized)
    verdict = judge(context, Candidate(items.stretches(), _length(moves) if is_sized else None))
    if items.damage:
        verdict = refused(verdict, items.damage)
    if is_sized:
        return verdict
    if verdict.status in ("illegal", "unreadable"):
        return replace(verdict, total_moves=total_moves(items.drawn, (1 for _ in iterator)))
    return replace(verdict, total_moves=items.drawn)


def _length(moves: Any) -> int | None:
    try:
        return len(moves)
    except OverflowError:
        return None


class _Items:
    def __init__(self, context: Context, moves: object, iterator: Iterator[object]) -> None:
        self._context, self._moves, self._iterator = context, moves, iterator
        self.drawn = 0
        self.damage: str | None = None

    def stretches(self) -> Iterator[Stretch]:
        """They end before the first item that is no move, or with the first unknown value."""
        while chunk := self._next_chunk():
            before, self.drawn = self.drawn, self.drawn + len(chunk)
            rows = self._context.plain_rows(chunk)
            for at in range(len(rows) // 3, len(chunk)):
                move = _move_in(self._context, chunk[at])
                if not move:
                    if rows:
                        yield Stretch(rows)
                    self.damage = (
                        f"Move {before + at + 1} is damaged: {show(chunk[at])} is neither "
                        "(disk, source, target) nor (source, target)."
                    )
                    return
                row, given = move
                rows.extend(row)
                if UNKNOWN in row:
                    yield Stretch(rows, given=given)
                    return
            yield Stretch(rows)

    def _next_chunk(self) -> Sequence[object]:
        if type(self._moves) is list or type(self._moves) is tuple:
            return self._moves[self.drawn : self.drawn + CHUNK_MOVES]
        # Chunks double, so that little is drawn past an illegal move.
        return list(islice(self._iterator, min(self.drawn or 1, CHUNK_MOVES)))


def _move_in(context: Context, item: Any) -> "tuple[array[int], Given | None] | None":
    """Its row, and its values as they were given."""
    if isinstance(item, str):
        move = lone_move(context.scenes(), item)
        return (array("h", move.rows), move.given) if move else None
    if isinstance(item, Mapping):
        item = values_in_order(item.items())
    try:
        if not is_sequence(item) or len(item) not in (2, 3):
            return None
        *stated, source, target = item
    except (TypeError, ValueError, LookupError):  # it has a length, and yet no such items
        return None
    disk = disk_code(context, stated[0]) if stated else UNSTATED
    if disk is None:
        return None
    row = array("h", (disk, peg_code(context, source), peg_code(context, target)))
    return row, Given(stated[0] if stated else None, source, target)


def disk_code(context: Context, value: Any) -> int | None:
    """None if it is not even a number."""
    if context.disks:
        index = _index(context.disks, value)
        return UNKNOWN if index == UNKNOWN else index + 1
    value = number_or_same(value)  # as from np.loadtxt, csv.reader or a spreadsheet
    try:
        number = operator.index(value)
    except TypeError:
        return None
    return number if 1 <= number <= context.n else UNKNOWN


def peg_code(context: Context, label: object) -> int:
    return _index(context.labels, label)


def _index(names: tuple[object, ...], value: object) -> int:
    with suppress(ValueError, TypeError):  # TypeError if it refuses to compare, as pd.NA does
        return names.index(value if value in names else number_or_same(value))
    return UNKNOWN


def total_moves(drawn: int, sizes_of_the_rest: Iterable[int]) -> int | None:
    rest = 0
    for size in sizes_of_the_rest:
        rest += size
        if rest > MOVES_PAST_A_FAULT:
            return None
    return drawn + rest


class Batches(Generic[B]):
    """Counts the moves of the batches that are drawn from it."""

    def __init__(self, batches: Iterable[B]) -> None:
        self._batches, self._drawn = iter(batches), 0

    def __iter__(self) -> Iterator[B]:
        for batch in self._batches:
            self._drawn += len(batch)
            yield batch

    def with_total(self, verdict: Verdict) -> Verdict:
        return replace(verdict, total_moves=total_moves(self._drawn, map(len, self._batches)))
