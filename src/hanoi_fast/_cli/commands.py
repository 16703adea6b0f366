"""The commands. Those that only solve a puzzle are here, and the others load when they run."""

from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import hanoi_fast

from .._model.wording import counted, scientific, show
from .._solution.formats import BINARY_FORMATS, format_for, require_suffix
from .._system.files import suffix_of
from . import streams, terminal
from .parser import puzzle_keywords

if TYPE_CHECKING:
    from .. import Solution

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


def check(args: Namespace) -> int:
    from .check import check_files

    return check_files(args)


def trace(args: Namespace) -> None:
    from .trace import print_trace

    print_trace(args)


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


RUN: dict[str, Callable[[Namespace], int | None]] = {
    "solve": solve,
    "count": count,
    "trace": trace,
    "show": show_command,
    "play": play,
    "check": check,
    "score": score,
}
