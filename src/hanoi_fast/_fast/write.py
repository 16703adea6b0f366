"""Moves as the bytes of a file. What repeats is rendered, or compressed, once."""

import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, count
from typing import TypeVar

from .._core import NEXT_NUMBER, SAME_NUMBER, Node, Rope, number_lines
from .._engine import Chunk, Format, Rendering
from .._model.columns import csv_cell
from .._model.pegs import Label
from .._model.puzzle import Move, Puzzle
from .._solution.buffers import TRIPLE, largest_value, plain_record, smallest_width
from .._system.files import gzipped
from .arrays import packer
from .plan import Plan, Run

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
T = TypeVar("T")

RUN_BYTES = 96 << 10  # the few runs in use at a time stay in the second-level cache
DEFLATED_BYTES = 1 << 20  # of text that is compressed as one
CHUNK_RUNS = 64
_KEPT_RUNS = 128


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


def file(
    plan: Plan, first: int, stop: int, format: Format, rendering: Rendering, is_gzip: bool
) -> Iterator[Chunk]:
    if is_gzip and not format.is_numbered:
        return _deflated(plan, first, stop, rendering)
    chunks = chain([rendering.head], _body(plan, first, stop, format, rendering), [rendering.tail])
    return gzipped(chunks) if is_gzip else chunks


def _body(
    plan: Plan, first: int, stop: int, format: Format, rendering: Rendering
) -> Iterator[Chunk]:
    """Everything between the head and the tail of the file."""
    if not format.is_numbered:
        return _shared(plan, first, stop, rendering, RUN_BYTES, bytes, _KEPT_RUNS)
    if marked := marked_line(format):
        lines = Rendering(lambda step, move: marked(move))
        return _numbered(
            _shared(plan, first, stop, lines, RUN_BYTES, bytes, _KEPT_RUNS), first, stop
        )
    return _one_by_one(plan, first, stop, rendering)


def _deflated(plan: Plan, first: int, stop: int, rendering: Rendering) -> Iterator[Chunk]:
    """The whole file. A compressed run is one more rendering."""
    from .._system.gzip_member import deflated, member

    runs = _shared(plan, first, stop, rendering, DEFLATED_BYTES, deflated, 16 * _KEPT_RUNS)
    return member(chain([[deflated(rendering.head)]], runs, [[deflated(rendering.tail)]]))


def _shared(
    plan: Plan,
    first: int,
    stop: int,
    rendering: Rendering,
    run_bytes: int,
    finish: Callable[[bytearray], T],
    kept: int,
) -> Iterator[list[T]]:
    """Lists of runs, for the system to gather. Equal runs are the same bytes."""
    ropes: dict[Node, Rope] = {}

    def line(move: Move) -> bytes:
        return rendering.separator + rendering.line(0, move)

    @lru_cache(kept)
    def rendered(run: Run, skip: int) -> T:
        rope = plan.rope_of(run, line, ropes)
        text = bytearray(rope.size - skip)
        rope.copy(skip, rope.size, text)
        return finish(text)

    longest = max(len(line(Move(plan.puzzle.n, peg, peg))) for peg in plan.puzzle.pegs)
    chunk, skip = [], len(rendering.separator)
    for run, _ in plan.runs(first, stop, max(1, run_bytes // longest)):
        chunk.append(rendered(run, skip))
        skip = 0
        if len(chunk) == CHUNK_RUNS:
            yield chunk
            chunk = []
    yield chunk


def _numbered(marked: Iterator[list[bytes]], first: int, stop: int) -> Iterator[Chunk]:
    counter = bytearray(str(first).zfill(len(str(stop))), "ascii")
    out = memoryview(b"")

    @lru_cache(_KEPT_RUNS)
    def room_for(run: bytes) -> int:
        return len(run) + (run.count(NEXT_NUMBER) + run.count(SAME_NUMBER) + 1) * len(counter)

    for chunk in marked:
        for run in chunk:
            if len(out) < room_for(run):
                out = memoryview(bytearray(room_for(run)))
            yield bytes(out[: number_lines(run, counter, out)[1]])


def _one_by_one(plan: Plan, first: int, stop: int, rendering: Rendering) -> Iterator[Chunk]:
    steps = count(first + 1)
    for block in plan.blocks(first, stop):
        yield b"".join([rendering.line(next(steps), move) for move in block])
