"""What suits itself to the terminal: progress, boards and animation. rich loads only for these."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from .._engine import Chunk
from .._model.pegs import Label
from .._model.states import State
from .._model.wording import counted, show, show_bytes
from .._system.files import size_of
from .._system.progress import UNKNOWN_SIZE, Watcher, watcher
from .streams import is_terminal

if TYPE_CHECKING:
    from .._solution.solution import Solution

PATIENCE = 0.5  # seconds before a job counts as long
SECONDS_AN_UPDATE = 0.1
SECONDS_A_MOVE = 0.4


@contextmanager
def showing_progress(is_welcome: bool = True) -> Iterator[Watcher | None]:
    """Show the progress of a long job on a terminal, and clear it when the block ends."""
    if not is_welcome or not is_terminal(sys.stderr):
        yield None
        return
    with ExitStack() as cleanup:
        display = _Display(cleanup)
        cleanup.callback(watcher.reset, watcher.set(display))
        yield display


class _Display:
    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup, self._due = cleanup, time.monotonic() + PATIENCE
        self._say: Callable[[str], None] | None = None
        self._longest = 0

    def stream(self, chunks: Iterator[Chunk], total: int) -> Iterator[Chunk]:
        done, update = 0, None
        for chunk in chunks:
            yield chunk
            done += size_of(chunk)
            if self._is_due():
                update = update or _open_bar(self._cleanup, done, total)
                update(done)

    def search(self, moves: int, size: int) -> None:
        """The first search finds the length. Shorter ones then find the moves, half by half."""
        self._longest = max(self._longest, moves)
        if self._is_due():
            self._say = self._say or _open_line(self._cleanup)
            found = f"more than {counted(self._longest, 'move')}"
            self._say(f"Searching: the path has {found} ({show_bytes(size)} in use)")

    def _is_due(self) -> bool:
        now = time.monotonic()
        if now < self._due:
            return False
        self._due = now + SECONDS_AN_UPDATE
        return True


def _open_line(cleanup: ExitStack) -> Callable[[str], None]:
    from rich.console import Console
    from rich.live import Live

    line = Live(
        console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    )
    cleanup.callback(line.stop)
    line.start()
    return lambda words: line.update(words, refresh=True)


def _open_bar(cleanup: ExitStack, done: int, total: int) -> Callable[[int], None]:
    from rich import progress as parts
    from rich.console import Console

    bar = parts.Progress(
        parts.BarColumn(),
        parts.TaskProgressColumn(),
        parts.DownloadColumn(),
        parts.TransferSpeedColumn(),
        parts.TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task("", total=total if total < UNKNOWN_SIZE else None, completed=done)
    cleanup.callback(bar.stop)
    bar.start()
    return lambda done: bar.update(task, completed=done, refresh=True)


def board(state: State, pegs: tuple[Label, ...]) -> str:
    from shutil import get_terminal_size

    from ..draw._board import picture

    return picture(state, pegs, get_terminal_size().columns)


def play(moves: "Solution", moves_before: int, moves_in_all: int, speed: float) -> None:
    """Animate `moves`. The last frame stays on the screen, also after Ctrl-C."""
    if not is_terminal(sys.stdout):
        raise ValueError("--play needs a terminal; use --at K for one state, or -o FILE.svg")
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    from ..draw._board import picture

    console = Console()

    def frame(k: int, caption: str) -> Text:  # Text, so that no label is read as markup
        board = picture(moves.state(k), moves.pegs, console.width, console.height - 3)
        count = f"{show(moves_before + k)} of {show(moves_in_all)}"
        return Text(f"{board}\n\n{count}{caption}", no_wrap=True, overflow="crop")

    with Live(frame(0, ""), console=console, auto_refresh=False) as live:
        k, began, pace = 0, time.monotonic(), SECONDS_A_MOVE / speed
        while k < moves.size:
            time.sleep(max(0, began + (k + 1) * pace - time.monotonic()))
            # Frames that the terminal is too slow for are left out.
            k = min(moves.size, max(k + 1, int((time.monotonic() - began) / pace)))
            disk, source, target = moves[k - 1]
            live.update(frame(k, f": disk {disk} from {source} to {target}"), refresh=True)
