"""Moves as integers: in NumPy arrays, other buffers, npy files, or a Solution."""

from __future__ import annotations

import io
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, permutations
from math import prod
from typing import Any

from .._model.candidate import UNKNOWN, UNSTATED, Candidate, Given, Stretch
from .._model.columns import PARTS, by_part, may_name_the_source, names_for
from .._model.lazy import np, npt
from .._model.pegs import MAX_PEGS, Label, peg_codes
from .._model.wording import counted, show, show_bytes
from .._solution.solution import Solution
from .._system.text import Damage
from .context import Context
from .items import CHUNK_MOVES, Batches
from .judge import judge, refused
from .verdict import Verdict

LAYOUTS = ("triple", "pair", "action")

_NO_CODE = 2**64  # for a peg that no row can hold
NPY_MAGIC = b"\x93NUMPY"

_MOST_HEADER_BYTES = 12 + 10_000  # the preamble, and NumPy's own limit
_MOST_FORTRAN_BYTES = 64 << 20  # its columns follow each other, so it cannot stream


def is_numpy(value: object) -> bool:
    """Whether it is a NumPy array. This does not import NumPy."""
    is_its_class = any(kind.__module__ == "numpy" for kind in type(value).__mro__)
    return is_its_class and getattr(value, "ndim", 0) > 0


def holds_moves(dtype: np.dtype[Any], shape: tuple[int, ...], layout: str) -> bool:
    """Whether such an array has action ids, or else triples or pairs of codes."""
    if dtype.names is None:
        columns = [()] if layout == "action" else [(2,), (3,)]
        return dtype.kind in "iu" and len(shape) > 0 and shape[1:] in columns
    if _lack_a_source(dtype.names):
        return False
    fields = _fields(dtype.names)
    counts = (1,) if layout == "action" else (2, 3)
    return len(shape) == 1 and len(fields) in counts and all(dtype[f].kind in "iu" for f in fields)


def is_code_array(value: Any, layout: str) -> bool:
    return is_numpy(value) and holds_moves(value.dtype, value.shape, layout)


def are_codes(context: Context, data: Any, layout: str) -> bool:
    """Whether bytes are what `fill` wrote: they begin with a move in the codes of the pegs. Any
    two low control codes will do too, as no text begins so.
    """
    if layout == "action":
        return True
    pegs = set(data[:2] if layout == "pair" else data[1:3])
    if len(pegs) < 2:
        return False
    has_a_disk = layout == "pair" or 1 <= data[0] <= context.n
    if has_a_disk and any(pegs <= set(peg_codes(puzzle.pegs)) for puzzle in context.puzzles):
        return True
    return bool(max(pegs) < MAX_PEGS and min(pegs) < ord("\t") and data[0] < 128)


def in_rows(moves: Any, layout: str) -> Any:
    """A buffer of integers as an array with a row for each move, as `fill` may leave it flat."""
    if isinstance(moves, (list, tuple, Iterator)):
        return moves
    try:
        view = memoryview(moves)
    except (TypeError, ValueError):
        return moves
    cells = np.asarray(
        view.cast("B") if view.format[-1] == "c" else moves if is_numpy(moves) else view
    )
    columns = {"triple": 3, "pair": 2}.get(layout)
    if cells.dtype.kind not in "iu" or cells.ndim != 1 or not columns:
        return cells if cells.ndim else moves
    if len(cells) % columns:
        integers = counted(len(cells), "integer")
        raise Damage(f"The array is flat, and its {integers} are not {columns} for each move.")
    return cells.reshape(-1, columns)


def check_array(context: Context, moves: npt.NDArray[Any], layout: str) -> Verdict:
    return judge(context, candidate_of(context, [moves], len(moves), layout))


def check_batches(context: Context, arrays: Iterable[Any], layout: str) -> Verdict:
    """Judge one list that comes as several arrays, such as `Solution.batches` gives."""

    def checked() -> Iterator[npt.NDArray[Any]]:
        for number, batch in enumerate(arrays, 1):
            if not is_code_array(batch, layout):
                raise Damage(f"Batch {number} is damaged: {show(batch)} is no array of moves.")
            yield batch

    batches = Batches(checked())
    return batches.with_total(judge(context, candidate_of(context, batches, None, layout)))


def check_actions(context: Context, moves: Any) -> Verdict:
    """Judge action ids in a list or any other iterable."""

    def as_array(ids: object) -> npt.NDArray[Any]:
        found = np.asarray(ids)
        if found.ndim != 1 or (found.size and found.dtype.kind not in "iu"):
            raise TypeError(
                f"moves must be a flat array of integers for layout 'action', got {show(moves)}"
            )
        return found if found.size else found.astype(int)

    if not isinstance(moves, (Iterator, bytes)):
        return check_array(context, as_array(moves), "action")
    ids = iter(moves)
    chunks = iter(lambda: list(islice(ids, CHUNK_MOVES)), [])
    return check_batches(context, map(as_array, chunks), "action")


def check_solution(context: Context, solution: Solution) -> Verdict | None:
    """Judge a Solution in bulk. None if its disks have names, or its codes exceed 16 bits."""
    own_codes = peg_codes(solution.pegs)
    largest = max(solution.n, *own_codes)
    if context.disks or largest >= 1 << 16:
        return None
    rows = array("B" if largest < 1 << 8 else "H", [0]) * (3 * min(solution.size, CHUNK_MOVES))

    def stretches() -> Iterator[Stretch]:
        for first in range(0, solution.size, CHUNK_MOVES):
            count = solution[first : first + CHUNK_MOVES].fill(rows, threads=1)
            yield Stretch(memoryview(rows)[: 3 * count])

    code_of = dict(zip(solution.pegs, own_codes, strict=True))
    codes = {
        family: tuple(code_of.get(label, _NO_CODE) for label in puzzle.pegs)
        for family, puzzle in enumerate(context.puzzles)
    }
    labels = {code: label for label, code in code_of.items()}
    candidate = Candidate(
        stretches(), solution.size, codes=codes, labels=labels, names_every_disk=True
    )
    return judge(context, candidate)


def candidate_of(
    context: Context, arrays: Iterable[npt.NDArray[Any]], size: int | None, layout: str
) -> Candidate:
    """The moves of these arrays, as one list for the judge."""
    chunks = (
        _unstructured(batch[first : first + CHUNK_MOVES], layout)
        for batch in arrays
        for first in range(0, len(batch), CHUNK_MOVES)
    )
    if layout == "action":  # ids go by index, so that any labels will do
        pegs = context.puzzles[0].pegs
        stretches = (_of_actions(chunk, len(pegs)) for chunk in chunks)
        codes = {0: tuple(range(len(pegs)))}
        return Candidate(stretches, size, codes=codes, labels=dict(enumerate(pegs)))

    head = list(islice(chunks, 1))
    columns = head[0].shape[1] if head else 3
    stretches = (_of_codes(chunk, columns, context.disks) for chunk in chain(head, chunks))
    # A/B/C and 0/1/2 have the same codes. The later stands for both, as the array has numbers.
    families = {peg_codes(puzzle.pegs): family for family, puzzle in enumerate(context.puzzles)}
    codes = {family: codes for codes, family in families.items()}
    return Candidate(stretches, size, codes=codes, names_every_disk=columns == 3)


def in_order_of_fields(records: npt.NDArray[Any]) -> Iterator[object]:
    """The records as tuples of Python values, or as dicts if they name no source."""
    names = records.dtype.names or ()
    if _lack_a_source(names):
        yield from (dict(zip(names, record.item(), strict=True)) for record in records)
        return
    chosen = records[_fields(names)]
    for first in range(0, len(chosen), CHUNK_MOVES):
        yield from chosen[first : first + CHUNK_MOVES].tolist()


def _lack_a_source(names: tuple[str, ...]) -> bool:
    """Whether these fields have no source. One with an unknown name may be the source."""
    parts = by_part(zip(names, names, strict=True))
    return bool(parts) and "source" not in parts and not any(map(may_name_the_source, names))


def _fields(names: tuple[str, ...]) -> list[str]:
    """The fields that hold a move: by their names as far as those tell, and else in order."""
    by_name = list(by_part(zip(names, names, strict=True)).values())
    return names_for(PARTS[-len(names) :], names) or by_name or list(names)


def _unstructured(chunk: npt.NDArray[Any], layout: str) -> npt.NDArray[Any]:
    if chunk.dtype.names is None:
        return np.asarray(chunk)  # a plain array, also from an np.matrix
    columns = [chunk[name] for name in _fields(chunk.dtype.names)]
    if layout == "action":
        return columns[0]
    if np.result_type(*columns).kind == "f":  # NumPy's only common type for uint64 and int8
        columns = [column.astype(np.int64) for column in columns]
    return np.stack(columns, axis=1)


def _of_codes(chunk: npt.NDArray[Any], columns: int, names: tuple[Label, ...] | None) -> Stretch:
    if chunk.shape[1] != columns:
        raise Damage("The batches are damaged: some have two columns, and some three.")
    given = None
    if columns == 2:
        chunk = np.insert(chunk, 0, UNSTATED, axis=1)
    elif names:
        stated, inverse = np.unique(chunk[:, 0], return_inverse=True)
        sizes = [names.index(name) + 1 if name in names else 0 for name in stated.tolist()]
        disks = np.array(sizes)[inverse]
        if not disks.all():
            chunk = chunk[: disks.argmin() + 1]
            given = Given(*chunk[-1].tolist())
        chunk = chunk.astype("u8" if chunk.dtype.kind == "u" else "i8")
        chunk[:, 0] = disks[: len(chunk)]
    native = np.require(chunk, chunk.dtype.name, ["C", "A"])
    return Stretch(native.reshape(-1).data, given=given)


def _of_actions(ids: npt.NDArray[Any], pegs: int) -> Stretch:
    moves = [(UNSTATED, source, target) for source, target in permutations(range(pegs), 2)]
    rows = np.array([*moves, (UNSTATED, UNKNOWN, UNKNOWN)], "i1")
    is_bad = (ids < 0) | (ids >= len(moves))
    if not is_bad.any():
        return Stretch(rows.take(ids.astype(np.intp), axis=0).reshape(-1).data)
    at = int(is_bad.argmax())
    up_to_it = rows[[*ids[:at].tolist(), len(moves)]]
    return Stretch(up_to_it.reshape(-1).data, given=Given(action=ids[at].item()))


def check_npy(context: Context, blocks: Iterator[bytes], layout: str) -> Verdict:
    file = _NpyFile(blocks, layout)
    verdict = judge(context, candidate_of(context, file.chunks(), file.size, layout))
    if verdict.status in ("illegal", "unreadable"):
        return verdict
    moves = counted(file.size, "move")
    if file.rows_read < file.size:
        note = f"The npy file is cut off after {file.rows_read:,} of {moves}."
        notes = note, *verdict.notes
        return replace(verdict, notes=notes, ending="cut_off", total_moves=file.rows_read)
    if file.has_more():
        return refused(verdict, f"The npy file goes on after the {moves} of its header.")
    return verdict


class _NpyFile:
    def __init__(self, blocks: Iterator[bytes], layout: str) -> None:
        self._blocks, self._data = blocks, b""
        self._read_up_to(_MOST_HEADER_BYTES)
        head, npy = io.BytesIO(self._data[:_MOST_HEADER_BYTES]), np.lib.format
        try:
            major, _ = npy.read_magic(head)
            read_header = npy.read_array_header_1_0 if major == 1 else npy.read_array_header_2_0
            self._shape, is_fortran, self._dtype = read_header(head)
            is_sound = holds_moves(self._dtype, self._shape, layout) and self._shape[0] >= 0
        except Exception:  # NumPy lets out whatever the header's parser raises
            is_sound = False
        if not is_sound or self._dtype.hasobject:
            wanted = "action ids" if layout == "action" else "integers in 2 or 3 columns"
            raise Damage(f"The npy file's header is damaged, or not that of {wanted}.")
        self._data = self._data[head.tell() :]
        self._row_bytes = prod(self._shape[1:]) * self._dtype.itemsize
        self.size, self.rows_read = self._shape[0], 0
        if is_fortran:
            self._transpose()

    def chunks(self) -> Iterator[npt.NDArray[Any]]:
        while True:
            self._read_up_to(self._row_bytes)
            rows = min(len(self._data) // self._row_bytes, self.size - self.rows_read)
            if not rows:
                return
            data, end = self._data, rows * self._row_bytes
            self._data, self.rows_read = data[end:], self.rows_read + rows
            yield np.frombuffer(memoryview(data)[:end], self._dtype).reshape(rows, *self._shape[1:])

    def has_more(self) -> bool:
        self._read_up_to(1)
        return bool(self._data)

    def _transpose(self) -> None:
        size = self.size * self._row_bytes
        if size <= _MOST_FORTRAN_BYTES:
            self._read_up_to(size + 1)
        if size > _MOST_FORTRAN_BYTES or len(self._data) != size:
            limit = show_bytes(_MOST_FORTRAN_BYTES)
            raise Damage(f"The npy file is in Fortran order, and damaged or larger than {limit}.")
        self._data = (
            np.frombuffer(self._data, self._dtype).reshape(self._shape, order="F").tobytes()
        )

    def _read_up_to(self, size: int) -> None:
        parts, held = [self._data], len(self._data)
        while held < size and (block := next(self._blocks, b"")):
            parts.append(block)
            held += len(block)
        self._data = b"".join(parts)
