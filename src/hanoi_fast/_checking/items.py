"""Moves that come one by one as Python objects, or batch by batch."""

import operator
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, Generic, TypeVar

from .._model.arguments import is_sequence
from .._model.candidate import UNKNOWN, UNSTATED, UNSTATED_PEG, Candidate, Given, Stretch
from .._model.columns import by_part, may_name_the_source
from .._model.numerals import number_or_same
from .._model.wording import show
from .._reading.reader import lone_move
from .context import Context
from .judge import judge, refused
from .verdict import Verdict

CHUNK_MOVES = 1 << 16  # Ctrl-C is seen between chunks
MOVES_PAST_A_FAULT = 1000  # so many more are drawn to count them; a stream may be endless

B = TypeVar("B", bound=Sized)


def check_items(context: Context, moves: object, iterator: Iterator[object]) -> Verdict:
    """Judge an iterable of single moves. `iterator` runs over `moves`."""
    items = _Items(context, moves, iterator)
    is_sized = isinstance(moves, (list, Sized))  # the test for a list is the quicker one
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
        """The moves, up to the first item that is no move or has an unknown value."""
        while chunk := self._next_chunk():
            before, self.drawn = self.drawn, self.drawn + len(chunk)
            rows, lacks_sources = self._context.plain_rows(chunk), False
            for at in range(len(rows) // 3, len(chunk)):
                move = _move_in(self._context, chunk[at])
                if not move:
                    if rows:
                        yield Stretch(rows, lacks_sources=lacks_sources)
                    self.damage = (
                        f"Move {before + at + 1} is damaged: {show(chunk[at])} is neither "
                        "(disk, source, target) nor (source, target)."
                    )
                    return
                row, given = move
                rows.extend(row)
                lacks_sources = lacks_sources or row[1] == UNSTATED_PEG
                if UNKNOWN in row:
                    yield Stretch(rows, given=given, lacks_sources=lacks_sources)
                    return
            yield Stretch(rows, lacks_sources=lacks_sources)

    def _next_chunk(self) -> Sequence[object]:
        if type(self._moves) is list or type(self._moves) is tuple:
            return self._moves[self.drawn : self.drawn + CHUNK_MOVES]
        # Chunks double, so that little is drawn past an illegal move.
        return list(islice(self._iterator, min(self.drawn or 1, CHUNK_MOVES)))


def _move_in(context: Context, item: Any) -> "tuple[array[int], Given | None] | None":
    """An item's row of integers, and its values as they were given."""
    if isinstance(item, str):
        move = lone_move(context.scenes(), item)
        return (array("h", move.rows), move.given) if move else None
    parts = _parts_of(context, item)
    if not parts:
        return None
    disk = disk_code(context, parts["disk"]) if "disk" in parts else UNSTATED
    if disk is None:
        return None
    source = peg_code(context, parts["source"]) if "source" in parts else UNSTATED_PEG
    return array("h", (disk, source, peg_code(context, parts["target"]))), Given(**parts)


def _parts_of(context: Context, item: Any) -> dict[str, Any]:
    """An item's values, keyed by "disk", "source" and "target". Empty if it is no move."""
    if isinstance(item, Mapping):
        parts = by_part(item.items())
        others = () if "source" in parts else filter(may_name_the_source, item)
        return {} if any(peg_code(context, item[key]) != UNKNOWN for key in others) else parts
    try:
        if not is_sequence(item) or len(item) not in (2, 3):
            return {}
        *stated, first, target = item
    except (TypeError, ValueError, LookupError):  # it has a length, and yet no such items
        return {}
    if stated:
        return {"disk": stated[0], "source": first, "target": target}
    if _is_only_a_disk(context, first, target):
        return {"disk": first, "target": target}
    return {"source": first, "target": target}


def _is_only_a_disk(context: Context, first: object, target: object) -> bool:
    """Whether the first of two values names a disk, where no disk is named as a peg is."""
    if disk_code(context, first) in (None, UNKNOWN):
        return False
    lexicons = [scene.lexicon for scene in context.scenes()]
    of_the_target = [lexicon for lexicon in lexicons if str(target) in lexicon.codes]
    return all(lexicon.tells_disks_from_pegs for lexicon in of_the_target or lexicons)


def disk_code(context: Context, value: Any) -> int | None:
    """The number of the disk that `value` names, or UNKNOWN. None if it is not even a number."""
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
