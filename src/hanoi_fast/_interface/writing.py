"""A solution's way into a file: its format, its size beforehand, and its compression."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, permutations
from typing import Any, NamedTuple

from .._model.puzzle import Move, Puzzle
from .._system import files, progress
from .._system.files import Chunk
from . import arrow
from .formats import BINARY_FORMATS, Format, Rendering, format_for, make_format

_BEST_GZIP_RATIO = 1032
_LEAST_ROW_GROUP_BYTES = 100


class Manuscript(NamedTuple):
    """The moves from `first` to `stop` of a puzzle, and how their side renders them."""

    puzzle: Puzzle
    first: int
    stop: int
    rendering: Callable[[Format, Puzzle, int], Rendering]  # given the number of moves
    body: Callable[[Format, Rendering], Iterator[Chunk]]  # between the file's head and its tail
    gzip: Callable[[Rendering], Iterator[Chunk]] | None  # the file, where moves repeat
    total: Callable[[int, int, Callable[[Move], int]], int]  # a sum over some of the moves
    row_groups: Callable[[], Iterator[Any]]

    @property
    def size(self) -> int:
        return self.stop - self.first


def write(moves: Manuscript, file: files.File, name: str | None) -> None:
    name = format_for(file) if name is None else name
    format, is_gzip = make_format(name, moves.puzzle, moves.size, moves.stop), files.is_gzip(file)
    chunks: Iterator[Chunk]
    size: Callable[[int], int]
    if format.name == "parquet":
        arrow.pyarrow("pyarrow.parquet")  # if it is missing, nothing is written
        chunks, size = (
            arrow.parquet(moves.puzzle, moves.row_groups()),
            partial(_parquet_bytes, moves),
        )
        chunks = files.gzipped(chunks) if is_gzip else chunks
    else:
        rendering = moves.rendering(format, moves.puzzle, moves.size)
        chunks = _chunks(moves, format, rendering, is_gzip)
        size = partial(_file_bytes, moves, format, rendering)

    def needs(free: int) -> int:
        return size(0) // _BEST_GZIP_RATIO if is_gzip else size(free)

    if watcher := progress.watcher.get():
        is_known = not is_gzip and format.name != "parquet"
        unknown = progress.UNKNOWN_SIZE
        chunks = watcher.stream(chunks, size(unknown) if is_known else unknown)
    files.save(file, chunks, needs, format.name if format.name in BINARY_FORMATS else None)


def _chunks(
    moves: Manuscript, format: Format, rendering: Rendering, is_gzip: bool
) -> Iterator[Chunk]:
    if is_gzip and moves.gzip and not format.is_numbered:
        return moves.gzip(rendering)
    chunks = chain([rendering.head], moves.body(format, rendering), [rendering.tail])
    return files.gzipped(chunks) if is_gzip else chunks


def _parquet_bytes(moves: Manuscript, enough: int) -> int:
    """A lower bound."""
    return moves.size // arrow.ROW_GROUP * _LEAST_ROW_GROUP_BYTES


def _file_bytes(moves: Manuscript, format: Format, rendering: Rendering, enough: int) -> int:
    """The size of the file, or a quick lower bound if that is already above `enough`."""

    def line_bytes(step: int, move: Move) -> int:
        return len(rendering.line(step, move))

    separators = len(rendering.separator) * max(moves.size - 1, 0)
    total, first = len(rendering.head) + separators + len(rendering.tail), moves.first
    pairs = permutations(moves.puzzle.pegs, 2)
    least = total + moves.size * min(line_bytes(first + 1, Move(1, *pair)) for pair in pairs)
    if least > enough:
        return least
    while first < moves.stop:  # steps with as many digits are measured together
        end = 10 ** len(str(first + 1)) - 1 if format.is_numbered else moves.stop
        total += moves.total(first, min(end, moves.stop), partial(line_bytes, first + 1))
        first = end
    return total
