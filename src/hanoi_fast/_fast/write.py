"""Moves as the bytes of a file. What repeats is rendered, or compressed, once."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain, count, groupby
from typing import TypeVar

from .._core import NEXT_NUMBER, SAME_NUMBER, number_lines
from .._engine import Chunk, Format, Rendering
from .._model.columns import PARTS
from .._model.formats import text_format
from .._model.puzzle import Move, Puzzle
from .._solution.buffers import largest_value, plain_record, smallest_width
from .._system.files import gzipped
from .arrays import pack
from .plan import Bundle, Plan

_NPY_HEADER_BYTES = 128
# A format spec that only pads the digits, or signs them.
_PADDING_SPEC = r"(?s)(.?[<>=^])?[-+ ]?[0-9]*[ds]?"

T = TypeVar("T")
Padding = tuple[str, str]  # before a number, and after it

BUNDLE_BYTES = 96 << 10  # the few bundles in use at a time stay in the second-level cache
DEFLATED_BYTES = 1 << 20  # of text that is compressed as one
CHUNK_BUNDLES = 64
_KEPT_BUNDLES = 128


def rendering(format: Format, puzzle: Puzzle, moves: int) -> Rendering:
    if format.name == "npy":
        width = smallest_width(largest_value(puzzle.n, puzzle.pegs))
        row = partial(pack, puzzle, plain_record(PARTS, width))
        return Rendering(lambda step, move: row(move), head=_npy_header(moves, width))

    template, spell, head, tail, separator, _ = text_format(format.name)
    # A separator ends the line before it, so there the line break comes first.
    template = f"\n{template}" if separator else f"{template}\n"
    spelled = {label: spell(label) if spell else label for label in puzzle.pegs}

    def line(step: int, move: Move) -> bytes:
        source, target = spelled[move.source], spelled[move.target]
        return template.format(step=step, disk=move.disk, source=source, target=target).encode()

    if separator:
        return Rendering(line, head.encode(), separator.encode(), f"\n{tail}\n".encode())
    above, below = (f"{text}\n".encode() if text else b"" for text in (head, tail))
    return Rendering(line, head=above, tail=below)


def _marked_line(format: Format, paddings: tuple[Padding, ...]) -> Rendering:
    """A template's line with marks for the numbering kernel, and a padding for each step."""
    parts, pending = [""], iter(paddings)  # the templates between the steps
    for literal, field, spec, conversion in format.pieces:
        parts[-1] += _escaped(literal)
        if field == "step":
            before, after = next(pending)
            parts[-1] += _escaped(before)
            parts.append(_escaped(after))
        elif field:
            parts[-1] += _field(field, spec, conversion)

    def line(step: int, move: Move) -> bytes:
        first, *rest = (part.format_map(move._asdict()).encode() for part in parts)
        return first + NEXT_NUMBER + SAME_NUMBER.join(rest) + b"\n"

    return Rendering(line)


def _paddings(format: Format, digits: int) -> tuple[Padding, ...]:
    """What each step's spec puts round a number of so many digits."""
    paddings = []
    for _, field, spec, conversion in format.pieces:
        if field == "step":
            number = ("2" if spec and spec[0] == "1" else "1") * digits  # digits unlike the padding
            before, _, after = _field("", spec, conversion).format(int(number)).partition(number)
            paddings.append((before, after))
    return tuple(paddings)


def _field(name: str, spec: str | None, conversion: str | None) -> str:
    return f"{{{name}!{conversion}:{spec}}}" if conversion else f"{{{name}:{spec}}}"


def _escaped(literal: str) -> str:
    return literal.replace("{", "{{").replace("}", "}}")


def _npy_header(rows: int, width: int) -> bytes:
    """The header that numpy.lib.format would write.

    Importing that would double the command's time and memory for a file of n = 26.
    """
    order = "|" if width == 1 else "<" if sys.byteorder == "little" else ">"
    fields = f"{{'descr': '{order}i{width}', 'fortran_order': False, 'shape': ({rows}, 3), }}"
    preamble = b"\x93NUMPY\1\0" + (_NPY_HEADER_BYTES - 10).to_bytes(2, "little")
    return (preamble + fields.encode()).ljust(_NPY_HEADER_BYTES - 1) + b"\n"


def file(
    plan: Plan, first: int, stop: int, format: Format, rendering: Rendering, is_gzip: bool
) -> Iterator[Chunk]:
    if is_gzip and not format.is_numbered:
        return _deflated(plan, first, stop, format, rendering)
    chunks = chain([rendering.head], _body(plan, first, stop, format, rendering), [rendering.tail])
    return gzipped(chunks) if is_gzip else chunks


def _body(
    plan: Plan, first: int, stop: int, format: Format, rendering: Rendering
) -> Iterator[Chunk]:
    """Everything between the head and the tail of the file."""
    if not format.is_numbered:
        return _shared(plan, first, stop, rendering, format, BUNDLE_BYTES, bytes, _KEPT_BUNDLES)
    specs = (spec or "" for _, field, spec, _ in format.pieces if field == "step")
    if all(re.fullmatch(_PADDING_SPEC, spec) for spec in specs):
        return _padded(plan, first, stop, format)
    return _one_by_one(plan, first, stop, rendering)


def _padded(plan: Plan, first: int, stop: int, format: Format) -> Iterator[Chunk]:
    """Numbered lines, in groups whose step numbers get the same padding."""
    lengths = range(len(str(first + 1)), len(str(stop)) + 1)
    for paddings, group in groupby(lengths, partial(_paddings, format)):
        end = min(10 ** max(group) - 1, stop)
        lines, kind = _marked_line(format, paddings), (format, paddings)
        marked = _shared(plan, first, end, lines, kind, BUNDLE_BYTES, bytes, _KEPT_BUNDLES)
        yield from _numbered(marked, first, end)
        first = end


def _deflated(
    plan: Plan, first: int, stop: int, format: Format, rendering: Rendering
) -> Iterator[Chunk]:
    """The whole gzip file. Equal bundles of moves are compressed only once."""
    from .._system.gzip_member import deflated, member

    bundles = _shared(
        plan, first, stop, rendering, format, DEFLATED_BYTES, deflated, 16 * _KEPT_BUNDLES
    )
    return member(chain([[deflated(rendering.head)]], bundles, [[deflated(rendering.tail)]]))


def _shared(
    plan: Plan,
    first: int,
    stop: int,
    rendering: Rendering,
    kind: object,
    bundle_bytes: int,
    finish: Callable[[bytearray], T],
    kept: int,
) -> Iterator[list[T]]:
    """The lines as bundles of bytes, in lists for `os.writev`. Equal bundles are made once."""
    ropes = plan.known_ropes(kind)

    def line(move: Move) -> bytes:
        return rendering.separator + rendering.line(0, move)

    def rendered(bundle: Bundle, skip: int) -> T:
        rope = plan.rope_of(bundle, line, ropes)
        text = bytearray(rope.size - skip)
        rope.copy(skip, rope.size, text)
        return finish(text)

    # Counted in characters, a label may be shorter than another and yet take more bytes. That only
    # makes the bundles somewhat larger.
    peg = max(plan.puzzle.pegs, key=lambda label: len(str(label)))
    most = max(1, bundle_bytes // len(line(Move(plan.puzzle.n, peg, peg))))
    if stop - first > most:  # or else nothing repeats, and a cache costs a tenth of the call
        rendered = lru_cache(kept)(rendered)
    chunk, skip = [], len(rendering.separator)
    for bundle, _ in plan.bundles(first, stop, most):
        chunk.append(rendered(bundle, skip))
        skip = 0
        if len(chunk) == CHUNK_BUNDLES:
            yield chunk
            chunk = []
    yield chunk


def _numbered(marked: Iterator[list[bytes]], first: int, stop: int) -> Iterator[Chunk]:
    counter = bytearray(str(first).zfill(len(str(stop))), "ascii")
    out = memoryview(b"")

    @lru_cache(_KEPT_BUNDLES)
    def room_for(bundle: bytes) -> int:
        return len(bundle) + (bundle.count(NEXT_NUMBER) + bundle.count(SAME_NUMBER) + 1) * len(
            counter
        )

    for chunk in marked:
        for bundle in chunk:
            if len(out) < room_for(bundle):
                out = memoryview(bytearray(room_for(bundle)))
            yield bytes(out[: number_lines(bundle, counter, out)[1]])


def _one_by_one(plan: Plan, first: int, stop: int, rendering: Rendering) -> Iterator[Chunk]:
    steps = count(first + 1)
    for block in plan.blocks(first, stop):
        yield b"".join([rendering.line(next(steps), move) for move in block])
