"""The lines of a file as a stream of chunks, made in one buffer that stays in the cache."""

from collections.abc import Callable, Iterator
from itertools import count

from .._core import Rope, Rule, number_lines
from .._shared.output import Chunk
from .._shared.puzzle import Move
from .._shared.styles import Encoding, Style
from . import arrays
from .formats import marked_line
from .plan import Plan

CHUNK_BYTES = 256 << 10
ROPE_MOVES = 1 << 32  # a rope has 64-bit offsets, so an endless text takes one after another


def body(plan: Plan, first: int, stop: int, style: Style, encoding: Encoding) -> Iterator[Chunk]:
    """Everything between the head and the tail of the file."""
    if not style.is_numbered:
        separator, line = encoding.separator, encoding.line
        return _copied(
            plan,
            first,
            stop,
            lambda move: separator + line(0, move),
            len(separator),
            len(encoding.head),
        )
    if marked := marked_line(style):
        return _numbered(_copied(plan, first, stop, marked), first, stop)
    return _one_by_one(plan, first, stop, encoding)


def _copied(
    plan: Plan, first: int, stop: int, encode: Callable[[Move], bytes], skip: int = 0, lead: int = 0
) -> Iterator[Chunk]:
    """The encoded moves, less `skip` bytes. Writes are faster if they end on a multiple of the
    chunk size, so the first is short by the `lead` that is already in the file.
    """
    known: dict[Rule, Rope] = {}
    for at in range(first, stop, ROPE_MOVES):
        rope = plan.rope(at, min(at + ROPE_MOVES, stop), encode, known)
        buffer = memoryview(bytearray(min(rope.size, CHUNK_BYTES)))
        start, skip = skip, 0
        while start < rope.size:
            chunk = buffer[: min(rope.size - start, CHUNK_BYTES - lead % CHUNK_BYTES)]
            arrays.copy(rope, start, start + len(chunk), chunk)
            yield chunk
            start, lead = start + len(chunk), lead + len(chunk)


def _numbered(marked: Iterator[Chunk], first: int, stop: int) -> Iterator[Chunk]:
    counter = bytearray(str(first).zfill(len(str(stop))), "ascii")
    buffer = memoryview(bytearray(CHUNK_BYTES + len(counter)))
    for chunk in marked:
        while chunk:
            read, written = number_lines(chunk, counter, buffer)
            yield buffer[:written]
            chunk = chunk[read:]


def _one_by_one(plan: Plan, first: int, stop: int, encoding: Encoding) -> Iterator[Chunk]:
    steps = count(first + 1)
    for block in plan.blocks(first, stop):
        yield b"".join([encoding.line(next(steps), move) for move in block])
