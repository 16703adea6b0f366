"""How one move becomes text, or a row of an npy file."""

import sys
from collections.abc import Callable

from .._core import NEXT_NUMBER, SAME_NUMBER
from .._shared.buffers import largest_value, smallest_width
from .._shared.puzzle import Label, Move, Puzzle
from .._shared.styles import Encoding, Style
from . import arrays

_TEMPLATES = {
    "text": "move {disk} from {source} to {target}\n",
    "sentence": "Move disk {disk} from {source} to {target}!\n",
    "pairs": "{source} {target}\n",
    "csv": "{disk},{source},{target}\n",
    "json": "\n  [{disk}, {source}, {target}]",
    "jsonl": '{{"disk": {disk}, "source": {source}, "target": {target}}}\n',
}
_NPY_HEADER_BYTES = 128


def encoding(style: Style, puzzle: Puzzle, moves: int) -> Encoding:
    if style.format == "npy":
        width = smallest_width(largest_value(puzzle, "triple"))
        row = arrays.encoder(puzzle.pegs, "triple", width)
        return Encoding(lambda step, move: row(move), head=_npy_header(moves, width))

    template = _TEMPLATES.get(style.format, style.format + "\n")
    spell = {"csv": _csv_cell, "json": _json_value, "jsonl": _json_value}.get(style.format)
    spelled = {label: spell(label) if spell else label for label in puzzle.pegs}

    def line(step: int, move: Move) -> bytes:
        source, target = spelled[move.source], spelled[move.target]
        return template.format(step=step, disk=move.disk, source=source, target=target).encode()

    if style.format == "json":
        return Encoding(line, head=b"[", separator=b",", tail=b"\n]\n")
    return Encoding(line, head=b"disk,source,target\n" if style.format == "csv" else b"")


def marked_line(style: Style) -> Callable[[Move], bytes] | None:
    """A template's line with marks for the numbering kernel, unless a step has a format spec."""
    runs = [""]  # the templates between the steps
    for literal, field, spec, conversion in style.pieces:
        runs[-1] += literal.replace("{", "{{").replace("}", "}}")
        if field == "step":
            if spec:
                return None
            runs.append("")
        elif field:
            runs[-1] += f"{{{field}{f'!{conversion}' if conversion else ''}:{spec}}}"

    def line(move: Move) -> bytes:
        first, *rest = (run.format_map(move._asdict()).encode() for run in runs)
        return first + NEXT_NUMBER + SAME_NUMBER.join(rest) + b"\n"

    return line


def _csv_cell(label: Label) -> str:
    cell = str(label)
    # Looking past apostrophes keeps the labels =x and '=x apart.
    if cell.replace("'", " ").lstrip().startswith(tuple("=+-@＝＋－＠")):
        cell = "'" + cell
    return '"' + cell.replace('"', '""') + '"' if "," in cell or '"' in cell else cell


def _json_value(label: Label) -> str:
    if isinstance(label, int):
        return str(label)
    return '"' + label.replace("\\", "\\\\").replace('"', '\\"') + '"'  # labels have no controls


def _npy_header(rows: int, width: int) -> bytes:
    """Version 1.0, byte for byte as NumPy writes it, without the time that its import takes."""
    order = "|" if width == 1 else "<" if sys.byteorder == "little" else ">"
    fields = f"{{'descr': '{order}u{width}', 'fortran_order': False, 'shape': ({rows}, 3), }}"
    preamble = b"\x93NUMPY\1\0" + (_NPY_HEADER_BYTES - 10).to_bytes(2, "little")
    return (preamble + fields.encode()).ljust(_NPY_HEADER_BYTES - 1) + b"\n"
