"""Checks of the `format` argument of `write`. Each side renders the moves itself."""

import re
from collections.abc import Callable
from typing import NamedTuple

from .._model.puzzle import Move, Puzzle
from .._model.wording import counted, show
from .._system.files import suffix_of
from .buffers import largest_value, smallest_width

FORMATS = ("text", "sentence", "pairs", "csv", "tsv", "json", "jsonl", "ndjson", "npy", "parquet")
BINARY_FORMATS = ("npy", "parquet")
FIELDS = ("step", "disk", "source", "target")
MAX_TEMPLATE = 1000  # characters in a template, and the widest field

_SUFFIXES = tuple(f".{name}" for name in FORMATS[3:])
# Whoever opens a file with one of these names expects something else than lines of text.
_WELL_KNOWN = (
    "7z arrow avro bz2 db docx duckdb feather gif h5 hdf5 ipc jpeg jpg lz4 mat mp4 msgpack npz ods "
    "orc pdf pickle pkl png pq pt rar safetensors sqlite svg svgz tar tgz webp xls xlsx xz zip zst"
)

# Literal text, then a field's name, format spec and conversion, as str.format reads them.
Piece = tuple[str, str | None, str | None, str | None]


class Format(NamedTuple):
    """A checked format: one of FORMATS, or a template with its pieces."""

    name: str
    pieces: tuple[Piece, ...] = ()

    @property
    def is_numbered(self) -> bool:
        return any(field == "step" for _, field, _, _ in self.pieces)


class Rendering(NamedTuple):
    """A file is `head`, the `line(step, move)` of each move joined by `separator`, and `tail`."""

    line: Callable[[int, Move], bytes]
    head: bytes = b""
    separator: bytes = b""
    tail: bytes = b""


def format_for(file: object) -> str:
    suffix = suffix_of(file)
    require_suffix(suffix, _SUFFIXES, ", and text under any other name")
    return suffix[1:] if suffix in _SUFFIXES else "text"


def require_suffix(suffix: str, written: tuple[str, ...], others: str = "") -> None:
    """A file must be what its name says."""
    if suffix not in written and suffix[1:] in _WELL_KNOWN.split():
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
