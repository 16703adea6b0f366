"""What each command does. Each imports what it alone needs, to keep start-up short."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

import hanoi_fast

from .._model.pegs import Label, peg_labels
from .._model.puzzle import Move, textbook_puzzle
from .._model.wording import counted, scientific, show
from .._solution.formats import BINARY_FORMATS, format_for, make_format, require_suffix
from .._system.files import suffix_of
from . import streams, terminal
from .parser import names_of, pegs_of, puzzle_keywords

if TYPE_CHECKING:
    from .. import Solution, Verdict

Carry = tuple[int, int, Label, Label, Label]  # the smallest and the largest disk, and the pegs
Speller = Callable[[Move], str]

_YEAR = 31_557_600  # seconds in 365.25 days
_UNITS = (
    (_YEAR * 10**12, "trillion years"),
    (_YEAR * 10**9, "billion years"),
    (_YEAR * 10**6, "million years"),
    (_YEAR, "years"),
    (86_400, "days"),
    (3600, "hours"),
    (60, "minutes"),
)


def solve(args: Namespace) -> None:
    moves = _solution(args)[args.skip :][: args.limit]
    file = _destination(args)
    format = format_for(file) if args.format is None else args.format
    to_terminal = streams.is_terminal(file)
    if to_terminal and format in BINARY_FORMATS:
        raise ValueError(
            f"format {format!r} is binary, and not for a terminal; use -o FILE.{format} or a pipe"
        )
    if not isinstance(file, str):
        streams.widen_pipe(file)
    with streams.unwinding_on_termination(), terminal.showing_progress(not to_terminal):
        moves.write(file, format)


def count(args: Namespace) -> None:
    size = _solution(args).size
    time = f"That takes {duration(size)} at one move a second.\n" if args.time else ""
    streams.put([f"{size}\n{time}"])


def show_command(args: Namespace) -> None:
    from ..draw import _animation as animation

    speed = animation.checked_speed(args.speed, "--speed")
    require_suffix(suffix_of(args.output), (".svg",))
    whole = _solution(args)
    if args.at > whole.size:
        raise ValueError(f"--at must be from 0 to {show(whole.size)}, got {show(args.at)}")
    moves = whole[args.at :][: args.limit]
    if args.play:
        with streams.unwinding_on_termination():
            terminal.play(moves, args.at, whole.size, speed)
    elif args.output is None:
        streams.put([terminal.board(moves.start, moves.pegs) + "\n"])
    elif moves.size > animation.MAX_MOVES:
        raise ValueError(
            f"{counted(moves.size, 'move')} are too long to animate; slice them with "
            f"--at K and --limit M, where M is at most {animation.MAX_MOVES}"
        )
    else:
        film = animation.film_of(moves.start, moves.pegs, moves)
        with streams.unwinding_on_termination():
            streams.put([animation.animation(film, speed)], _destination(args))


def play(args: Namespace) -> int:
    from .game import play_game

    return play_game(args)


def score(args: Namespace) -> None:
    from .score import score_file

    score_file(args)


def duration(seconds: int) -> str:
    if seconds >= 1000 * _UNITS[0][0]:
        return f"about {scientific(seconds // _YEAR)} years"
    for length, unit in _UNITS:
        if seconds >= 2 * length:
            return f"about {float(f'{seconds / length:.3g}'):,.10g} {unit}"
    return counted(seconds, "second")


def _solution(args: Namespace) -> "Solution":
    with terminal.showing_progress():
        return hanoi_fast.solve(args.n, **puzzle_keywords(args))


def _destination(args: Namespace) -> Any:
    return streams.data_out() if args.output in (None, "-") else args.output


def check(args: Namespace) -> int:
    """The exit status is that of the worst verdict, whether or not anyone reads them."""
    import json
    from dataclasses import replace

    keywords = {**puzzle_keywords(args), "strict": args.strict, "format": args.format}
    if args.disks is not None:
        keywords["disks"] = names_of(args.disks)
    blank = hanoi_fast.check("", args.n, **keywords)  # bad arguments fail before a file is read
    status = 0
    for name in args.files or ["-"]:
        try:
            with streams.data_in(name) as file:
                verdict = hanoi_fast.check(file, args.n, **keywords)
        except (OSError, ImportError) as error:  # Parquet needs an extra
            if len(args.files) < 2:
                raise
            cause = getattr(error, "strerror", None) or error
            verdict = replace(blank, status="unreadable", message=f"{cause}.")
        if not verdict:
            status = max(status, 2 if verdict.status == "unreadable" else 1)
        with streams.reader_may_leave():
            if args.json:
                fields: dict[str, Any] = {"file": name} if len(args.files) > 1 else {}
                streams.put([json.dumps(fields | vars(verdict)) + "\n"])
            elif len(args.files) > 1:
                streams.put(
                    [streams.printable(f"{name}: {verdict.status}: {verdict.message}") + "\n"]
                )
            else:
                _report(verdict)
        if len(args.files) < 2 and not args.json:
            for note in verdict.notes:
                streams.tell(f"note: {note}")
    return status


def _report(verdict: "Verdict") -> None:
    report = f"{verdict.status}: {verdict.message}"
    if verdict.status == "unreadable":
        streams.tell(report)
        return
    if verdict.status == "illegal":
        report += f"\n\nBefore that move:\n\n{terminal.board(verdict.state, verdict.pegs or ())}"
    streams.put([report + "\n"])


def trace(args: Namespace) -> None:
    from .._fast.write import rendering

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


RUN: dict[str, Callable[[Namespace], int | None]] = {
    "solve": solve,
    "count": count,
    "trace": trace,
    "show": show_command,
    "play": play,
    "check": check,
    "score": score,
}
