"""Moves in bulk, from a solution or from any slice of one: arrays, lists and tables."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, SupportsIndex, TypeVar, overload

from .._engine import Array, ArrayForm, Record
from .._model.arguments import as_index, integer, is_sequence
from .._model.lazy import np, npt
from .._model.pegs import L_co
from .._model.puzzle import Move, Puzzle
from .._model.wording import show
from .._system.machine import require_list_memory, require_memory
from . import arrow, buffers
from .buffers import checked_indexes

T = TypeVar("T")


class Bulk(Sequence[Move[L_co]]):
    """A Solution, or a slice of one with a step. Indexes count from its own first move."""

    __slots__ = ()
    _puzzle: Puzzle

    @property
    @abstractmethod
    def size(self) -> int: ...

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move[L_co]: ...
    @overload
    def __getitem__(self, index: slice) -> Bulk[L_co]: ...
    @abstractmethod
    def __getitem__(self, index: SupportsIndex | slice) -> Move | Bulk: ...

    @abstractmethod
    def _locate(self, value: object) -> int | None:
        """Where a move occurs first."""

    @abstractmethod
    def _fill(self, out: Any, record: Record, threads: int | None, new: bool) -> None: ...

    @abstractmethod
    def _take(self, indexes: Array, out: Array, record: Record) -> None: ...

    @abstractmethod
    def _batches(self, rows: int, form: ArrayForm) -> Iterator[Array]: ...

    @abstractmethod
    def _list(self, convert: Callable[[Move], Any] | None) -> list[Any]: ...

    @abstractmethod
    def _arrow_batches(self, rows: int) -> Iterator[Any]: ...

    def __len__(self) -> int:
        return self.size

    def __bool__(self) -> bool:
        return self.size > 0

    def fill(
        self, out: Any, *, layout: str = "triple", threads: SupportsIndex | None = None
    ) -> int:
        """Write the moves into a buffer that you have made.

        Parameters
        ----------
        out : buffer
            Writable, C-contiguous integers, such as a NumPy array or a bytearray. It is flat, or
            has a row for each move. What lies past the moves stays untouched.
        layout : {"triple", "pair", "disk", "source", "target", "action"}
            What is written of each move. A triple is the disk, the source and the target. Pegs
            count from 0, unless their labels are integers.
        threads : int, optional
            By default, a large output uses every available processor.

        Returns
        -------
        int
            The number of moves.

        Raises
        ------
        TypeError
            If `out` is read-only, or no buffer of native integers.
        ValueError
            If `out` is too small, too narrow, strided or wrongly shaped. Nothing is written.

        Examples
        --------
        >>> out = bytearray(9)
        >>> solve(2).fill(out)
        3
        >>> list(out)
        [1, 0, 1, 2, 0, 2, 1, 1, 2]
        """
        is_plain = threads is None or (type(threads) is int and threads > 0)
        count: Any = threads if is_plain else buffers.thread_count(threads)
        try:
            size, view = self.size, memoryview(out)
        except (TypeError, ValueError, BufferError) as error:
            raise buffers.no_buffer(out, error) from None
        try:  # while the view is held, `out` cannot be resized
            self._fill(view, buffers.record_in(view, size, layout, self._puzzle), count, False)
        finally:
            view.release()
        return size

    def to_numpy(
        self,
        dtype: npt.DTypeLike | None = None,
        *,
        layout: str = "triple",
        threads: SupportsIndex | None = None,
    ) -> npt.NDArray[Any]:
        """Return the moves in a new array.

        Parameters
        ----------
        dtype : dtype, optional
            An integer type, or a structured one with a field for each column. By default, the
            smallest signed type that fits the puzzle.
        layout, threads
            As for `fill`.

        Returns
        -------
        ndarray
            A row for each move, or one number if the layout has one column.

        Raises
        ------
        TypeError
            If `dtype` is no native integer type.
        ValueError
            If it is too narrow.
        MemoryError
            At once, if the array would not fit in the machine.

        Examples
        --------
        >>> solve(2).to_numpy(layout="pair")
        array([[0, 1],
               [0, 2],
               [1, 2]], dtype=int8)
        """
        count, form = buffers.thread_count(threads), self._form(dtype, layout)
        require_memory(self.size, "move", form.record.size, "take slices, as in s[a:b].fill(out)")
        out = np.empty((self.size, *form.columns), form.dtype)
        self._fill(out.reshape(-1).view("u1").data, form.record, count, new=True)
        return out

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> npt.NDArray[Any]:
        if copy is False:
            raise ValueError("copy=False is impossible: a Solution holds no array to share")
        kind = None if dtype is None else np.dtype(dtype)
        if kind is None or kind.names or (kind.kind in "iu" and kind.isnative):
            return self.to_numpy(dtype)
        return self.to_numpy().astype(dtype)

    def take(
        self, indexes: npt.ArrayLike, *, dtype: npt.DTypeLike | None = None, layout: str = "triple"
    ) -> npt.NDArray[Any]:
        """Return the moves at some indexes, without making the others.

        Parameters
        ----------
        indexes : array_like
            Integers of any shape, or a mask. Negative ones count from the end.
        dtype, layout
            As for `to_numpy`.

        Returns
        -------
        ndarray
            What ``to_numpy(dtype, layout=layout)[indexes]`` would be.

        Raises
        ------
        IndexError
            If an index is out of range.

        Examples
        --------
        >>> solve(64).take([0, 2**63 - 1, -1], layout="disk")
        array([ 1, 64,  1], dtype=int8)
        """
        form = self._form(dtype, layout)
        chosen, shape = checked_indexes(indexes, self.size, "move")
        out = np.empty((len(chosen), *form.columns), form.dtype)
        if form.dtype.names is None:
            self._take(chosen, out, form.record)
        else:
            self._take_records(chosen, out.view("u1").reshape(-1, form.record.size), form.record)
        return out.reshape((*shape, *form.columns))

    def batches(
        self, size: SupportsIndex, *, dtype: npt.DTypeLike | None = None, layout: str = "triple"
    ) -> Iterator[npt.NDArray[Any]]:
        """Return the moves as new arrays, one after another.

        Parameters
        ----------
        size : int
            The moves in each array. The last may have fewer.
        dtype, layout
            As for `to_numpy`.

        Returns
        -------
        iterator of ndarray

        Raises
        ------
        ValueError
            If `size` is below 1.

        Examples
        --------
        >>> [batch.tolist() for batch in solve(3).batches(4, layout="disk")]
        [[1, 2, 1, 3], [1, 2, 1]]
        """
        if (rows := integer(size, "size")) < 1:
            raise ValueError(f"size must be 1 or more, got {show(rows)}")
        form = self._form(dtype, layout)
        require_memory(min(rows, self.size), "move", form.record.size, "take smaller batches")
        return self._batches(rows, form)

    @overload
    def to_list(self, convert: None = None, *, shared: bool = False) -> list[Move[L_co]]: ...
    @overload
    def to_list(
        self, convert: type[tuple[Any, ...]], *, shared: bool = False
    ) -> list[tuple[int, L_co, L_co]]: ...
    @overload
    def to_list(self, convert: Callable[[Move[L_co]], T], *, shared: bool = False) -> list[T]: ...
    def to_list(
        self, convert: Callable[[Move[L_co]], Any] | None = None, *, shared: bool = False
    ) -> list[Any]:
        """Return the moves in a list.

        Parameters
        ----------
        convert : callable, optional
            What each move becomes. As with `map`, it is called once for each move, in order.
        shared : bool
            Your promise that the result of `convert` depends on the move alone. It is then called
            once for each distinct move, and equal moves share its result. That is far quicker.

        Returns
        -------
        list

        Raises
        ------
        MemoryError
            At once, if the list would not fit in the machine.

        Examples
        --------
        >>> solve(2).to_list(tuple)
        [(1, 'A', 'B'), (2, 'A', 'C'), (1, 'B', 'C')]
        >>> solve(2).to_list(lambda move: move.source + move.target, shared=True)
        ['AB', 'AC', 'BC']
        """
        if convert is not None and not callable(convert):
            raise TypeError(f"convert must be a function of a move, or None, got {show(convert)}")
        require_list_memory(self.size)
        if shared or convert is None or convert is tuple:
            return self._list(convert)
        return list(map(convert, self))

    def to_arrow(self) -> Any:
        """Return the moves as a table. Batches that repeat share their memory.

        Returns
        -------
        pyarrow.Table
            With the columns disk, source and target.

        Raises
        ------
        ImportError
            If pyarrow is not installed.
        MemoryError
            At once, if the table would not fit in the machine.

        Examples
        --------
        >>> solve(2).to_arrow()["target"].to_pylist()
        ['B', 'C', 'C']
        """
        return arrow.table(self._puzzle, self.size, self._arrow_batches)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def _take_records(self, indexes: Array, out: Array, record: Record) -> None:
        """Take moves as rows of bytes. The engine writes only packed integers of one width."""
        fields = tuple(cell.field for cell in record.cells)
        width = max(cell.width for cell in record.cells)
        values = np.empty((len(indexes), len(fields)), f"u{width}")
        self._take(indexes, values, buffers.plain_record(fields, width))
        out[:] = 0  # also the gaps of a record
        for column, cell in enumerate(record.cells):
            kind = np.dtype(f"u{cell.width}").newbyteorder(cell.order)
            cells = values[:, column : column + 1].astype(kind)
            out[:, cell.offset : cell.offset + cell.width] = cells.view("u1")

    def _form(self, dtype: Any, layout: object) -> ArrayForm:
        fields, n, pegs = buffers.fields_of(layout), self._puzzle.n, self._puzzle.pegs
        dtype = buffers.array_type(dtype, buffers.largest_value(n, pegs, fields))
        if dtype.names is not None:
            return ArrayForm(dtype, (), buffers.structured_record(dtype, fields, n, pegs))
        columns = (len(fields),) if len(fields) > 1 else ()
        return ArrayForm(dtype, columns, buffers.plain_record(fields, dtype.itemsize))


def single_index(index: Any) -> int:
    """`index` as an int. NumPy's other ways to index are refused, with the call to use instead."""
    if isinstance(index, tuple):
        advice = 'for one column, give a layout, as in s.to_numpy(layout="disk")'
    elif is_sequence(index):
        advice = "for several indexes or a mask, use s.take(indexes)"
    else:
        return as_index(index, "an index")
    raise TypeError(f"an index must be an integer or a slice, got {show(index)}; {advice}")
