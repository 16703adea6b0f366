"""The trace command: the calls of the recursion, or the work of a stack."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from itertools import islice

import hanoi_fast

from .._fast.write import rendering
from .._model.pegs import Label, peg_labels
from .._model.puzzle import Move, textbook_puzzle
from .._model.wording import show
from .._solution.formats import BINARY_FORMATS, make_format
from . import streams
from .parser import pegs_of

Carry = tuple[int, int, Label, Label, Label]  # the smallest and the largest disk, and the pegs
Speller = Callable[[Move], str]


def print_trace(args: Namespace) -> None:
    labels = peg_labels(pegs_of(args.pegs))
    if len(labels) != 3:
        raise ValueError(f"--pegs must be three for trace, got {show(args.pegs)}")
    if args.format in BINARY_FORMATS:
        raise ValueError(f"--format must be text for trace, and {args.format!r} is binary")
    s = hanoi_fast.solve(args.n, pegs=labels)
    steps = iter(range(1, s.size + 1))
    puzzle = textbook_puzzle(s.n, *labels)
    line = rendering(make_format(args.format, puzzle, s.size, s.size), puzzle, s.size).line

    def spell(move: Move) -> str:
        spelled = line(next(steps), move).decode().removesuffix("\n")
        return spelled.lstrip() if args.format == "json" else spelled

    lines = (_stack if args.stack else _calls)(spell, s.n, *labels)
    streams.put(iter(lambda: "".join(islice(lines, 256)), ""))


def _calls(spell: Speller, n: int, *labels: Label) -> Iterator[str]:
    for kind, depth, disks, source, spare, target, move in hanoi_fast.trace(n, *labels):
        if kind == "call":
            yield f"{'  ' * depth}hanoi({disks}, {source}, {spare}, {target})\n"
        elif move:
            yield f"{'  ' * depth}  {spell(move)}\n"


def _stack(spell: Speller, n: int, source: Label, spare: Label, target: Label) -> Iterator[str]:
    stack: list[tuple[Carry, str]] = []  # each task with its name
    width = len(f"move {n} from  to ") + 2 * max(len(str(p)) for p in (source, spare, target)) + 2

    def line(step: str) -> str:
        return f"{step:{width}}  stack: [{', '.join(name for _, name in stack)}]\n"

    def push(*tasks: Carry) -> Iterator[str]:
        for task in tasks:
            low, high, source, _, target = task
            disks = f"{low}..{high}" if low < high else high
            name = f"{disks} {source}->{target}"
            stack.append((task, name))
            yield line(f"push {name}")

    if n:
        yield from push((1, n, source, spare, target))
    while stack:
        (low, high, source, spare, target), name = stack.pop()
        yield line(f"pop  {name}")
        if low == high:
            yield line(spell(Move(high, source, target)))
        else:
            yield from push(
                (low, high - 1, spare, source, target),
                (high, high, source, spare, target),
                (low, high - 1, source, target, spare),
            )
