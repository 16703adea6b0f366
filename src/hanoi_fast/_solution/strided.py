"""Slices with a step."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import Any, SupportsIndex, overload

from .._engine import UINT64_RANGE, Array, ArrayForm, Record
from .._model.lazy import np
from .._model.pegs import L_co
from .._model.puzzle import Move, Puzzle
from .._model.wording import show
from .._system.machine import require_memory
from . import arrow
from .bulk import Bulk, single_index

# Up to this step, it is quicker to make all moves and pick among them than to find each.
_SHORT_STEP = 64
_SPAN_BYTES = 1 << 20  # of moves to pick among, so that they stay in the cache
_CHUNK_MOVES = 1 << 16


class StridedSlice(Bulk[L_co]):
    """The lazy result of slicing a Solution with a step other than 1."""

    __slots__ = ("_indexes", "_puzzle", "_solution")

    def __init__(self, solution: Bulk[L_co], puzzle: Puzzle, indexes: range) -> None:
        self._solution, self._puzzle, self._indexes = solution, puzzle, indexes

    @property
    def size(self) -> int:
        """The number of moves. Unlike `len`, it never overflows."""
        indexes = self._indexes
        return indexes.index(indexes[-1]) + 1 if indexes else 0

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move[L_co]: ...
    @overload
    def __getitem__(self, index: slice) -> Bulk[L_co]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Move | Bulk:
        if isinstance(index, slice):
            return self._solution[_as_slice(self._indexes[index])]
        try:
            return self._solution[self._indexes[single_index(index)]]
        except IndexError:
            raise IndexError(f"index {show(index)} is out of range for this slice") from None

    def __iter__(self) -> Iterator[Move[L_co]]:
        step = self._indexes.step
        if abs(step) > _SHORT_STEP:
            return (self._solution[index] for index in self._indexes)
        span = self._span(self._indexes)
        moves = iter(span) if step > 0 else reversed(span)
        return moves if step == -1 else islice(moves, 0, None, abs(step))

    def __reversed__(self) -> Iterator[Move[L_co]]:
        return iter(self[::-1])

    def __contains__(self, value: object) -> bool:
        return self._locate(value) is not None

    def count(self, value: object) -> int:
        """Return how often a move occurs. With a step other than -1, this walks the moves.

        Examples
        --------
        >>> solve(64)[::-1].count((62, "A", "C"))
        2
        """
        if self._indexes.step == -1:
            return self._span(self._indexes).count(value)
        return operator.countOf(self, value)

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        """Return where a move first occurs. With a step other than -1, this walks the moves.

        Raises
        ------
        ValueError
            If it does not occur from `start` on, and before `stop`.

        Examples
        --------
        >>> solve(20)[::-1].index((2, "A", "C"))
        5
        """
        found = self[start:stop]._locate(value)
        if found is None:
            raise ValueError(f"{show(value)} is not in this slice")
        return range(self.size)[start:stop][found]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, StridedSlice):
            return NotImplemented
        return (self._solution, self._indexes) == (other._solution, other._indexes)

    def __hash__(self) -> int:
        return hash((self._solution, self._indexes))

    def __reduce__(self) -> tuple[Any, ...]:
        return operator.getitem, (self._solution, _as_slice(self._indexes))

    def __repr__(self) -> str:
        part = _as_slice(self._indexes)
        stop = "" if part.stop is None else part.stop
        return f"{self._solution!r}[{part.start}:{stop}:{part.step}]"

    def _span(self, indexes: range) -> Bulk[L_co]:
        """All the solution's moves from the lowest of these indexes to the highest."""
        if not indexes:
            return self._solution[:0]
        first, last = indexes[0], indexes[-1]
        return self._solution[min(first, last) : max(first, last) + 1]

    def _locate(self, value: object) -> int | None:
        if self._indexes.step == -1:
            span: Any = self._span(self._indexes)  # a Solution, which can search from its end
            found = span._locate(value, last=True)
            return None if found is None else self.size - 1 - found
        return next((place for place, move in enumerate(self) if move == value), None)

    def _list(self, convert: Callable[[Move], Any] | None) -> list[Any]:
        if convert is not None or abs(self._indexes.step) > _SHORT_STEP:
            shared: Callable[[Move], Any] = cache(Move._make if convert is None else convert)
            return [shared(move) for move in self]
        moves: list[Move] = []
        for first in range(0, self.size, _CHUNK_MOVES):
            indexes = self._indexes[first : first + _CHUNK_MOVES]
            moves += self._span(indexes).to_list()[:: indexes.step]
        return moves

    def _batches(self, rows: int, form: ArrayForm) -> Iterator[Array]:
        for first in range(0, self.size, rows):
            part = self[first : first + rows]
            out = np.empty((part.size, *form.columns), form.dtype)
            part._fill(out.data, form.record, threads=1, new=True)
            yield out

    def _arrow_batches(self, rows: int) -> Iterator[Any]:
        require_memory(self.size, "move", 3, "take slices")
        parts = (self[first : first + rows] for first in range(0, self.size, rows))
        return (arrow.batch(part.to_numpy, self._puzzle.pegs) for part in parts)

    def _take(self, indexes: Array, out: Array, record: Record) -> None:
        if not len(indexes):
            return
        span, step = self._span(self._indexes), self._indexes.step
        first = 0 if step > 0 else span.size - 1
        if span.size <= UINT64_RANGE:  # words wrap round, so a step may be negative
            indexes = indexes * np.uint64(step % UINT64_RANGE) + np.uint64(first)
        else:
            indexes = indexes.astype(object) * step + first
        span._take(indexes, out, record)

    def _fill(self, out: Any, record: Record, threads: int | None, new: bool) -> None:
        if not self.size:
            return
        rows = np.frombuffer(out, "u1", self.size * record.size).reshape(self.size, record.size)
        if abs(self._indexes.step) <= _SHORT_STEP:
            self._pick_from_spans(rows, record)
        else:
            self._take_each(rows, record)

    def _pick_from_spans(self, out: Array, record: Record) -> None:
        step = self._indexes.step
        rows = max(1, min(self.size, _SPAN_BYTES // (abs(step) * record.size)))
        room = np.empty((rows * abs(step), record.size), "u1")
        # NumPy copies a long column of words several times as fast as many short rows.
        word = next(f"u{width}" for width in (8, 4, 2, 1) if record.size % width == 0)
        for first in range(0, self.size, rows):
            span = self._span(self._indexes[first : first + rows])
            span._fill(room.reshape(-1).data, record, threads=1, new=True)
            picked, part = (
                room[: span.size].view(word)[::step],
                out[first : first + rows].view(word),
            )
            for column in range(part.shape[1]):
                part[:, column] = picked[:, column]

    def _take_each(self, out: Array, record: Record) -> None:
        for first in range(0, self.size, _CHUNK_MOVES):
            part = out[first : first + _CHUNK_MOVES]
            self._take_records(np.arange(first, first + len(part), dtype=np.uint64), part, record)


def _as_slice(indexes: range) -> slice:
    indexes = indexes or range(0, 0, indexes.step)
    return slice(indexes.start, None if indexes.stop < 0 else indexes.stop, indexes.step)
