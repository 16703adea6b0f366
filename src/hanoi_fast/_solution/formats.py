"""A solution's way into a file: its format, and its size beforehand. The plan renders it."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations
from typing import Any, NamedTuple

from .._engine import Chunk, Format, Piece, Plan, Rendering
from .._model.formats import TEXT_FORMATS
from .._model.puzzle import Move, Puzzle
from .._model.wording import counted, show
from .._system import files, progress
from .._system.files import suffix_of
from . import arrow
from .buffers import largest_value, smallest_width

BINARY_FORMATS = ("npy", "parquet")
FORMATS = (*TEXT_FORMATS, *BINARY_FORMATS)
FIELDS = ("step", "disk", "source", "target")
MAX_TEMPLATE = 1000  # characters in a template, and the widest field

_NAMED_BY_SUFFIX = [name for name, format in TEXT_FORMATS.items() if format.is_suffix]
_SUFFIXES = tuple(f".{name}" for name in (*_NAMED_BY_SUFFIX, *BINARY_FORMATS))
# Whoever opens a file with one of these names expects something else than lines of text.
_WELL_KNOWN = (
    "7z arrow avro bz2 db docx duckdb feather gif h5 hdf5 ipc jpeg jpg lz4 mat mp4 msgpack npz ods "
    "orc pdf pickle pkl png pq pt rar safetensors sqlite svg svgz tar tgz webp xls xlsx xz zip zst"
)

_BEST_GZIP_RATIO = 1032
_LEAST_ROW_GROUP_BYTES = 100


def format_for(file: object) -> str:
    suffix = suffix_of(file)
    require_suffix(suffix, _SUFFIXES, ", and text under any other name")
    return suffix[1:] if suffix in _SUFFIXES else "text"


def require_suffix(suffix: str, written: tuple[str, ...], others: str = "") -> None:
    """Refuse a file name that promises a well-known format which is not written."""
    if suffix and suffix not in written and suffix[1:] in _WELL_KNOWN.split():
        raise ValueError(
            f"cannot write {suffix} files, only {', '.join(written)}{others}; .gz may follow"
        )


def make_format(format: object, puzzle: Puzzle, moves: int, last_step: int) -> Format:
    if not isinstance(format, str):
        raise TypeError(f"format must be a str or None, got {show(format)}")
    if format not in FORMATS:
        return Format(format, template_pieces(format, puzzle, last_step))
    if format == "pairs":
        for label in map(str, puzzle.pegs):
            if label.split() != [label]:
                raise ValueError(
                    f"format 'pairs' needs labels without spaces, got {show(label)}; try 'csv'"
                )
    if format in BINARY_FORMATS:
        smallest_width(largest_value(puzzle.n, puzzle.pegs))
        if moves >= 2**63:
            raise OSError(f"format {format!r} cannot hold {counted(moves, 'move')}; write slices")
    return Format("jsonl" if format == "ndjson" else format)


def template_pieces(
    template: str, puzzle: Puzzle | None = None, last_step: int = 0
) -> tuple[Piece, ...]:
    from string import Formatter

    def refusal(cause: object) -> ValueError:
        return ValueError(f"format {show(template)} is not a usable template: {cause}")

    if len(template) > MAX_TEMPLATE:
        raise refusal(f"it is longer than {MAX_TEMPLATE} characters")
    try:
        pieces = tuple(Formatter().parse(template))
    except ValueError as error:
        raise refusal(f"{error}; write a literal brace twice") from None
    fields = [(field, spec or "") for _, field, spec, _ in pieces if field is not None]
    if not fields:
        raise ValueError(
            f"format must be one of {', '.join(FORMATS)}, or a template such as "
            f"'{{step}}: {{source}} -> {{target}}', got {show(template)}"
        )
    for field, spec in fields:
        if field not in FIELDS:
            raise refusal(f"{show(field)} is not one of the fields {', '.join(FIELDS)}")
        if "{" in spec or spec.endswith("c"):
            raise refusal(f"the spec {show(spec)} nests a field or makes control characters")
        if any(int(digits) > MAX_TEMPLATE for digits in re.findall(r"\d+", spec)):
            raise refusal(f"the spec {show(spec)} is wider than {MAX_TEMPLATE}")
    if not puzzle:
        return pieces
    try:
        for label in puzzle.pegs:  # so that nothing fails halfway through a file
            template.format(step=last_step, disk=puzzle.n, source=label, target=label).encode()
    except (ValueError, OverflowError) as error:
        raise refusal(error) from None
    return pieces


class Window(NamedTuple):
    """The moves from `first` to `stop` of a puzzle."""

    puzzle: Puzzle
    plan: Plan
    first: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.first


def write(
    moves: Window, row_groups: Callable[[], Iterator[Any]], file: files.File, name: str | None
) -> None:
    name = format_for(file) if name is None else name
    format, is_gzip = make_format(name, moves.puzzle, moves.size, moves.stop), files.is_gzip(file)
    chunks: Iterator[Chunk]
    size: Callable[[int], int]
    if format.name == "parquet":
        arrow.pyarrow("pyarrow.parquet")  # if it is missing, nothing is written
        chunks, size = arrow.parquet(moves.puzzle, row_groups()), partial(_parquet_bytes, moves)
        chunks = files.gzipped(chunks) if is_gzip else chunks
    else:
        rendering = moves.plan.rendering(format, moves.size)
        chunks = moves.plan.file(moves.first, moves.stop, format, rendering, is_gzip)
        size = partial(_file_bytes, moves, format, rendering)

    def needs(free: int) -> int:
        return size(0) // _BEST_GZIP_RATIO if is_gzip else size(free)

    if watcher := progress.watcher.get():
        is_known = not is_gzip and format.name != "parquet"
        unknown = progress.UNKNOWN_SIZE
        chunks = watcher.stream(chunks, size(unknown) if is_known else unknown)
    files.save(file, chunks, needs, format.name if format.name in BINARY_FORMATS else None)


def _parquet_bytes(moves: Window, enough: int) -> int:
    """A lower bound of the size of the Parquet file."""
    return moves.size // arrow.ROW_GROUP * _LEAST_ROW_GROUP_BYTES


def _file_bytes(moves: Window, format: Format, rendering: Rendering, enough: int) -> int:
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
        total += moves.plan.total(first, min(end, moves.stop), partial(line_bytes, first + 1))
        first = end
    return total
