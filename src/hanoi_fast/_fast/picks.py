"""The moves or the states at an array of indexes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from .._core import Directory, Picker
from .._interface.buffers import Record
from .._interface.indexes import WORD
from .._model.pegs import peg_codes
from .plan import Plan, play

if TYPE_CHECKING:
    from numpy.typing import NDArray

CHUNK_INDEXES = 1 << 16  # Ctrl-C is seen between chunks
DIRECTORY_INDEXES = 1 << 13  # from here on, making a directory pays
_FIELDS = "disk", "source", "target", "action"


def moves(
    plan: Plan, first: int, stop: int, indexes: "NDArray[Any]", out: "NDArray[Any]", record: Record
) -> None:
    import numpy as np

    fields = bytes(_FIELDS.index(cell.field) for cell in record.cells)
    codes = [code % WORD for code in peg_codes(plan.puzzle.pegs)]  # larger ones are not written
    for reach in _reaches(first, stop, indexes):
        nodes, words = plan.cover(reach.first, reach.stop), reach.indexes
        picker = Picker(nodes, plan.expand)
        finder: Picker | Directory = picker
        if len(words) >= DIRECTORY_INDEXES and not picker.is_one_tower:
            if plan.size >= WORD:
                finder = Directory(nodes, plan.expand)
            else:
                finder = plan.directory()
                words = words + np.uint64(reach.first) if reach.first else words
        for at in range(0, len(words), CHUNK_INDEXES):
            chunk = slice(at, at + CHUNK_INDEXES)
            finder.moves(words[chunk], fields, codes, out[reach.rows][chunk])


def positions(
    plan: Plan, first: int, stop: int, indexes: "NDArray[Any]", out: "NDArray[Any]"
) -> None:
    length = max(1, 64 * CHUNK_INDEXES // (plan.puzzle.n + 64))
    for start, end, rows, words in _reaches(first, stop, indexes):
        nodes, state = plan.cover(start, end), plan.positions(start)
        before = b"".join([bytes(state), *(bytes(play(node, state)) for node in nodes)])
        picker = Picker(nodes, plan.expand)
        for at in range(0, len(words), length):
            picker.states(words[at : at + length], before, out[rows][at : at + length])


class _Reach(NamedTuple):
    """A window that a machine word can index, with the rows that fall in it, and their indexes."""

    first: int
    stop: int
    rows: slice
    indexes: "NDArray[Any]"


def _reaches(first: int, stop: int, indexes: "NDArray[Any]") -> Iterator[_Reach]:
    import numpy as np

    are_words = indexes.dtype.kind != "O"
    if are_words and (stop - first < WORD or indexes.max(initial=0) < WORD - 1):
        yield _Reach(first, min(stop, first + WORD - 1), slice(None), indexes)
        return
    for row, index in enumerate(indexes.tolist()):
        at = first + index
        yield _Reach(at, min(stop, at + 1), slice(row, row + 1), np.zeros(1, np.uint64))
