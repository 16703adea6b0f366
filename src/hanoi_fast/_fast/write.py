"""The lines of a file as a stream of chunks. What repeats is rendered, or compressed, once."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, count
from typing import TypeVar

from .._core import NEXT_NUMBER, SAME_NUMBER, Node, Rope, number_lines
from .._interface.formats import Format, Rendering
from .._model.puzzle import Move
from .._system.files import Chunk
from .plan import Plan, Run
from .render import marked_line

T = TypeVar("T")

RUN_BYTES = 96 << 10  # the few runs in use at a time stay in the second-level cache
DEFLATED_BYTES = 1 << 20  # of text that is compressed as one
CHUNK_RUNS = 64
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


def gzipped(plan: Plan, first: int, stop: int, rendering: Rendering) -> Iterator[Chunk]:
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
    for run in plan.runs(first, stop, max(1, run_bytes // longest)):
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
