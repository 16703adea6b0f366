"""The lines of a file as a stream of chunks. What repeats is rendered, or compressed, once."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count

from .._core import NEXT_NUMBER, SAME_NUMBER, Node, Rope, number_lines
from .._interface.formats import Format, Rendering
from .._model.puzzle import Move
from .._system.files import Chunk
from .fill import copy
from .plan import Plan, Run
from .render import marked_line

RUN_BYTES = 96 << 10  # the few runs in use at a time stay in the second-level cache
MEMBER_BYTES = 1 << 20  # of text, in a member of a gzip file
CHUNK_BYTES = 4 << 20
_KEPT_RUNS = 128


def body(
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


def gzip_members(plan: Plan, first: int, stop: int, rendering: Rendering) -> Iterator[Chunk]:
    """Members may follow each other in one file, so a compressed run is one more rendering."""
    from gzip import compress

    def member(text: bytes | bytearray) -> bytes:
        return compress(text, 6, mtime=0)

    if rendering.head:
        yield member(rendering.head)
    yield from _shared(plan, first, stop, rendering, MEMBER_BYTES, member, 16 * _KEPT_RUNS)
    if rendering.tail:
        yield member(rendering.tail)


def _shared(
    plan: Plan,
    first: int,
    stop: int,
    rendering: Rendering,
    run_bytes: int,
    finish: Callable[[bytearray], bytes],
    kept: int,
) -> Iterator[list[bytes]]:
    """Lists of runs, for the system to gather. Equal runs are the same bytes."""
    ropes: dict[Node, Rope] = {}

    def line(move: Move) -> bytes:
        return rendering.separator + rendering.line(0, move)

    @lru_cache(kept)
    def rendered(run: Run, skip: int) -> bytes:
        rope = plan.rope_of(run, line, ropes)
        text = bytearray(rope.size - skip)
        copy(rope, skip, rope.size, memoryview(text))
        return finish(text)

    longest = max(len(line(Move(plan.puzzle.n, peg, peg))) for peg in plan.puzzle.pegs)
    chunk: list[bytes] = []
    size, skip = 0, len(rendering.separator)
    for run in plan.runs(first, stop, max(1, run_bytes // longest)):
        chunk.append(rendered(run, skip))
        size, skip = size + len(chunk[-1]), 0
        if size >= CHUNK_BYTES or len(chunk) == 256:
            yield chunk
            chunk, size = [], 0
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
