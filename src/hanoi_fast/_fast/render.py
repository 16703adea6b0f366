"""How one move becomes text, or a row of an npy file."""

import sys
from collections.abc import Callable

from .._core import NEXT_NUMBER, SAME_NUMBER
from .._interface.buffers import TRIPLE, largest_value, plain_record, smallest_width
from .._interface.formats import Format, Rendering
from .._model.pegs import Label
from .._model.puzzle import Move, Puzzle
from .._model.spreadsheets import csv_cell
from .fill import packer

_TEMPLATES = {
    "text": "move {disk} from {source} to {target}\n",
    "sentence": "Move disk {disk} from {source} to {target}!\n",
    "pairs": "{source} {target}\n",
    "csv": "{disk},{source},{target}\n",
    "tsv": "{disk}\t{source}\t{target}\n",
    "json": "\n  [{disk}, {source}, {target}]",
    "jsonl": '{{"disk": {disk}, "source": {source}, "target": {target}}}\n',
}
_HEADS = {"csv": b"disk,source,target\n", "tsv": b"disk\tsource\ttarget\n"}
_NPY_HEADER_BYTES = 128


def rendering(format: Format, puzzle: Puzzle, moves: int) -> Rendering:
    if format.name == "npy":
        width = smallest_width(largest_value(puzzle.n, puzzle.pegs))
        row = packer(puzzle.pegs, plain_record(TRIPLE, width))
        return Rendering(lambda step, move: row(move), head=_npy_header(moves, width))

    template = _TEMPLATES.get(format.name, format.name + "\n")
    spell = {"csv": csv_cell, "tsv": csv_cell, "json": _json_value, "jsonl": _json_value}.get(
        format.name
    )
    spelled = {label: spell(label) if spell else label for label in puzzle.pegs}

    def line(step: int, move: Move) -> bytes:
        source, target = spelled[move.source], spelled[move.target]
        return template.format(step=step, disk=move.disk, source=source, target=target).encode()

    if format.name == "json":
        return Rendering(line, head=b"[", separator=b",", tail=b"\n]\n")
    return Rendering(line, head=_HEADS.get(format.name, b""))


def marked_line(format: Format) -> Callable[[Move], bytes] | None:
    """A template's line with marks for the numbering kernel, unless a step has a format spec."""
    runs = [""]  # the templates between the steps
    for literal, field, spec, conversion in format.pieces:
        runs[-1] += literal.replace("{", "{{").replace("}", "}}")
        if field == "step":
            if spec:
                return None
            runs.append("")
        elif field:
            converted = f"{field}!{conversion}" if conversion else field
            runs[-1] += f"{{{converted}:{spec}}}"

    def line(move: Move) -> bytes:
        first, *rest = (run.format_map(move._asdict()).encode() for run in runs)
        return first + NEXT_NUMBER + SAME_NUMBER.join(rest) + b"\n"

    return line


def _json_value(label: Label) -> str:
    import json

    return json.dumps(label, ensure_ascii=False)


def _npy_header(rows: int, width: int) -> bytes:
    """As numpy.lib.format writes it. Importing that would double the command's time and memory
    for a file of n = 26.
    """
    order = "|" if width == 1 else "<" if sys.byteorder == "little" else ">"
    fields = f"{{'descr': '{order}i{width}', 'fortran_order': False, 'shape': ({rows}, 3), }}"
    preamble = b"\x93NUMPY\1\0" + (_NPY_HEADER_BYTES - 10).to_bytes(2, "little")
    return (preamble + fields.encode()).ljust(_NPY_HEADER_BYTES - 1) + b"\n"
