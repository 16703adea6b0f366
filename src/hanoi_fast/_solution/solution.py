"""`Solution`: a window on the moves of a plan, which an engine supplies."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar, SupportsIndex, TypeVar, cast, overload

from .._engine import Array, ArrayForm, Engine, Record, Weight
from .._model.arguments import as_index
from .._model.lazy import np, npt
from .._model.pegs import L_co, Pegs, peg_codes
from .._model.puzzle import Move, Puzzle, make_puzzle
from .._model.rules import AnyRule
from .._model.states import Place, State
from .._model.wording import counted, show
from .._system.files import File
from .._system.machine import require_memory
from . import arrow, buffers, formats
from .buffers import checked_indexes
from .bulk import Bulk, single_index
from .strided import StridedSlice

Self = TypeVar("Self", bound="Solution")


class Solution(Bulk[L_co]):
    """A lazy, immutable sequence of moves, in the manner of `range`.

    `solve` makes one, and describes its arguments and errors. A slice is a Solution too. Indexing,
    slicing, `in`, `index` and `count` do not walk the moves, so they are quick at any size.

    Examples
    --------
    >>> s = solve(64)
    >>> s[-1]
    Move(disk=1, source='B', target='C')
    >>> s[5:8]
    solve(64)[5:8]
    """

    __slots__ = ("_first", "_plan", "_puzzle", "_stop")  # the plan's moves from first up to stop
    _engine: ClassVar[Engine]  # see `solution_type`

    def __init__(
        self,
        n: SupportsIndex,
        *,
        pegs: Pegs = "ABC",
        start: Place = None,
        goal: Place = None,
        rule: AnyRule = "classic",
    ) -> None:
        self._puzzle = make_puzzle(n, pegs, start, goal, rule)
        self._plan = self._engine.plan(self._puzzle)
        self._first = 0
        self._stop: int = self._plan.size

    @property
    def n(self) -> int:
        """The number of disks."""
        return self._puzzle.n

    @property
    def pegs(self) -> tuple[L_co, ...]:
        """The labels of the pegs, in order."""
        return cast("tuple[L_co, ...]", self._puzzle.pegs)

    @property
    def rule(self) -> str | tuple[tuple[L_co, L_co], ...]:
        """The rule's name, or else the moves that it allows."""
        return cast("str | tuple[tuple[L_co, L_co], ...]", self._puzzle.rule)

    @property
    def start(self) -> State:
        """The state before the first of these moves."""
        return self._plan.state(self._first)

    @property
    def goal(self) -> State:
        """The state after the last of these moves."""
        return self._plan.state(self._stop)

    @property
    def size(self) -> int:
        """The number of moves. Unlike `len`, it never overflows."""
        return self._stop - self._first

    @overload  # type: ignore[override]  # mypy cannot join the two kinds of slice
    def __getitem__(self, index: SupportsIndex) -> Move[L_co]: ...
    @overload
    def __getitem__(self: Self, index: slice[Any, Any, None]) -> Self: ...
    @overload
    def __getitem__(self, index: slice) -> Bulk[L_co]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Move | Bulk:
        if type(index) is not int:
            if isinstance(index, slice):
                first, stop, step = index.indices(self._stop - self._first)
                if step != 1:
                    return StridedSlice(self, self._puzzle, range(first, stop, step))
                return self._window(self._first + first, self._first + stop)
            index = single_index(index)
        position = index + (self._stop if index < 0 else self._first)
        if not self._first <= position < self._stop:
            moves = counted(self.size, "move")
            raise IndexError(f"index {show(index)} is out of range for {moves}")
        return self._plan.move(position)

    def __iter__(self) -> Iterator[Move[L_co]]:
        return self._plan.walk(self._first, self._stop)

    def __reversed__(self) -> Iterator[Move[L_co]]:
        return self._plan.walk(self._first, self._stop, backwards=True)

    def __contains__(self, value: object) -> bool:
        return self._locate(value) is not None

    def count(self, value: object) -> int:
        """Return how often a move occurs.

        Parameters
        ----------
        value : tuple
            The disk, the source and the target.

        Examples
        --------
        >>> solve(64).count((62, "A", "C"))
        2
        """
        return self._plan.total(self._first, self._stop, *_search_for(value))

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        """Return where a move first occurs.

        Parameters
        ----------
        value : tuple
            The disk, the source and the target.
        start, stop : int, optional
            Look only from `start` on, and before `stop`.

        Raises
        ------
        ValueError
            If it does not occur.

        Examples
        --------
        >>> solve(20).index((20, "A", "C"))
        524287
        """
        part = self[start:stop]
        found = part._locate(value)
        if found is None:
            raise ValueError(f"{show(value)} is not in the solution")
        return part._first - self._first + found

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Solution) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle is a call to the public interface, so it lasts as long as that does.
        if self.size == self._plan.size:
            return partial(type(self), **self._puzzle.arguments()), (self._puzzle.n,)
        return operator.getitem, (self._window(0, self._plan.size), slice(self._first, self._stop))

    def __repr__(self) -> str:
        keywords = "".join(f", {k}={v!r}" for k, v in self._puzzle.arguments().items())
        window = "" if self.size == self._plan.size else f"[{self._first}:{self._stop}]"
        return f"solve({self._puzzle.n}{keywords}){window}"

    def _repr_html_(self) -> str:
        from ..draw._notebook import OPENING, solution_html

        opening: list[Any] = list(self[:OPENING])
        return solution_html(repr(self), self.size, self.start, self._puzzle.pegs, opening)

    def state(self, k: SupportsIndex) -> State:
        """Return the state after `k` of these moves.

        Parameters
        ----------
        k : int
            From 0 to `size`.

        Returns
        -------
        tuple
            One stack for each peg, bottom to top.

        Raises
        ------
        IndexError
            If `k` is out of range.

        Examples
        --------
        >>> solve(3).state(4)
        ((), (2, 1), (3,))
        """
        k = as_index(k, "k")
        if not 0 <= k <= self.size:
            raise IndexError(f"k must be from 0 to {show(self.size)}, got {show(k)}")
        return self._plan.state(self._first + k)

    def states(self, indexes: npt.ArrayLike | None = None) -> npt.NDArray[Any]:
        """Return the states that these moves pass through, as an array.

        Parameters
        ----------
        indexes : array_like, optional
            Only these rows, as NumPy would pick them.

        Returns
        -------
        ndarray
            Of shape (size + 1, n). Row k, column i is the peg of disk i + 1 after k moves. Pegs
            count from 0, unless their labels are integers.

        Raises
        ------
        IndexError
            If an index is out of range.
        MemoryError
            At once, if the array would not fit in the machine.

        Examples
        --------
        >>> solve(2).states().tolist()
        [[0, 0], [1, 0], [1, 2], [2, 2]]
        """
        codes, lazy_way = peg_codes(self._puzzle.pegs), "take slices, as in s[a:b].states()"
        n, dtype = self._puzzle.n, buffers.array_type(None, max(codes))
        if indexes is None:
            require_memory(self.size + 1, "state", n * dtype.itemsize, lazy_way)
            out = np.empty((self.size + 1, n), dtype)
            if n:
                self._plan.fill_states(self._first, self._stop, out)
            return out
        chosen, shape = checked_indexes(indexes, self.size + 1, "state")
        require_memory(len(chosen), "state", n * dtype.itemsize, "take fewer at a time")
        out = np.empty((len(chosen), n), np.int8)
        self._plan.take_states(self._first, self._stop, chosen, out)
        are_indexes = codes == tuple(range(len(codes)))
        return (out if are_indexes else np.array(codes, dtype)[out]).reshape(*shape, n)

    def write(self, file: File, format: str | None = None) -> None:
        """Write the moves to a file, in bounded memory.

        Parameters
        ----------
        file : path or file object
            A path appears whole or not at all. One that ends in .gz is compressed.
        format : str, optional
            One of text, sentence, pairs, csv, tsv, json, jsonl, ndjson, npy and parquet, or a
            template with the fields step, disk, source and target. By default it goes by a path's
            suffix, and is otherwise text.

        Raises
        ------
        ValueError
            If the format is unknown, or the suffix is that of one which cannot be written.
        OSError
            If the file cannot be written. Too little free space is told at once.

        Examples
        --------
        >>> import sys
        >>> solve(2).write(sys.stdout, "{step}: {source} -> {target}")
        1: A -> B
        2: A -> C
        3: B -> C
        """
        window = formats.Window(self._puzzle, self._plan, self._first, self._stop)
        formats.write(window, self._row_groups, file, format)

    def _fill(self, out: Any, record: Record, threads: int | None, new: bool) -> None:
        self._plan.fill(self._first, self._stop, out, record, threads, new)

    def _take(self, indexes: Array, out: Array, record: Record) -> None:
        self._plan.take(self._first, self._stop, indexes, out, record)

    def _batches(self, rows: int, form: ArrayForm) -> Iterator[Array]:
        return self._plan.batches(self._first, self._stop, rows, form)

    def _list(self, convert: Callable[[Move], Any] | None) -> list[Any]:
        return self._plan.to_list(self._first, self._stop, convert)

    def _arrow_batches(self, rows: int) -> Iterator[Any]:
        bundles = list(self._plan.bundles(self._first, self._stop, rows))
        require_memory(sum(dict(bundles).values()), "unshared move", 4, "take slices")
        known, first = {}, 0
        for bundle, size in bundles:
            if bundle not in known:
                known[bundle] = arrow.batch(self[first : first + size].to_numpy, self._puzzle.pegs)
            yield known[bundle]
            first += size

    def _row_groups(self) -> Iterator[Any]:
        for first in range(0, self.size, arrow.ROW_GROUP):
            yield arrow.batch(self[first : first + arrow.ROW_GROUP].to_numpy, self._puzzle.pegs)

    def _locate(self, value: object, last: bool = False) -> int | None:
        found = self._plan.find(self._first, self._stop, *_search_for(value), last=last)
        return None if found is None else found - self._first

    def _key(self) -> tuple[Puzzle, int, int]:
        return self._puzzle, self._first, self._stop

    def _window(self: Self, first: int, stop: int) -> Self:
        window = object.__new__(type(self))
        window._puzzle, window._plan = self._puzzle, self._plan
        window._first, window._stop = first, stop if stop > first else first
        return window


# Python's own errors, such as for a wrong keyword, name a method by its `__qualname__`.
for _name, _method in vars(Bulk).items():
    if callable(_method) and not _name.startswith("_"):
        _method.__module__, _method.__qualname__ = __name__, f"Solution.{_name}"

_types: dict[Engine, type[Solution]] = {}


def solution_type(engine: Engine) -> type[Solution]:
    """The class that an engine's module offers. Pickles name it by that public path."""
    if engine not in _types:

        class OnEngine(Solution[L_co]):
            __doc__ = Solution.__doc__
            __module__ = engine.name
            __slots__ = ()
            _engine = engine

        OnEngine.__name__ = OnEngine.__qualname__ = "Solution"
        _types.setdefault(engine, OnEngine)  # of two threads, the first wins
    return _types[engine]


def _search_for(value: object) -> tuple[Weight, int | None]:
    """A test for moves that equal `value`, and the only disk that they can have, if known."""
    results: dict[Move, int] = {}  # so that `value` meets each move once, on either engine

    def matches(move: Move) -> int:
        if move not in results:
            results[move] = 1 if move == value else 0
        return results[move]

    if isinstance(value, tuple) and type(value).__eq__ is tuple.__eq__:
        if value and type(value[0]) is int:
            return matches, value[0]
    return matches, None
