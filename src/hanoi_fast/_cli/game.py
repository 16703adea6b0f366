"""The game in a terminal. It is judged by the referee of `check`, in the same words."""

import codecs
import re
import sys
from argparse import Namespace
from array import array
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from rich.console import Console
from rich.text import Text

import hanoi_fast

from .._checking.context import Context, checked
from .._checking.judge import Family, fault_of, fewest, with_sources
from .._fast import ENGINE
from .._model.candidate import UNSTATED, Candidate, Stretch
from .._model.states import State, is_tower
from .._model.wording import counted, listed, show
from .._reading.reader import lone_move
from .._system import text
from ..draw._board import picture
from . import rows, streams, terminal
from .parser import puzzle_keywords

_LONGEST_LINE = 10_000
_BETWEEN_PEGS = re.compile(r"\s*(?:[,>→]|-+>?|=>|to)?\s*")


class Game:
    def __init__(self, context: Context) -> None:
        self.context, self.puzzle, self.goal = context, context.puzzles[0], context.goals[0]
        self.family = Family(0, context.codes[0])
        self.rows, self.referee = array("h"), context.new_referee(0)

    @property
    def is_solved(self) -> bool:
        return self.referee.state() == self.goal

    def move(self, move: Stretch) -> str | None:
        """Play the move, or return why it is illegal."""
        rows = with_sources(move, self.referee, self.family.codes)
        if reason := self.referee.play(rows, self.family.codes, True):
            typed = Candidate([move], 1)
            return fault_of(self.context, typed, self.family, self.referee, reason, move, 0)[1]
        self.rows.extend(rows)
        return None

    def undo(self) -> None:
        del self.rows[-3:]
        self.referee = self.context.new_referee(0)
        self.referee.play(self.rows, self.family.codes, True)

    def hint(self) -> str:
        state, whole = self.referee.state(), self._solve()
        rest = whole and whole[self.referee.valid_moves :]
        if not rest or rest.start != state:  # the player has left the way from the start
            rest = self._solve(start=state)
        if not rest:
            return "No hint: the way from here is too large to search."
        (disk, source, target), to_go = rest[0], counted(rest.size, "move")
        return f"Hint: move disk {disk} from {source} to {target}; {to_go} to go."

    def outcome(self) -> str:
        made, optimum = self.referee.valid_moves, self.context.optimum(0)
        is_exact = self.referee.remaining is not None
        if optimum is None and (whole := self._solve()):  # `check` would not search for it
            optimum, is_exact = whole.size, True
        opening = f"{'Solved in' if self.is_solved else 'Not solved after'} {counted(made, 'move')}"
        if optimum is None:
            return f"{opening}; the fewest possible is too large to search for."
        return f"{opening}; {fewest(self.puzzle, is_exact)} is {show(optimum)}."

    def _solve(self, **changes: Any) -> "hanoi_fast.Solution | None":
        """Solve the puzzle with these changes. None if the search is too large."""
        with suppress(ValueError, MemoryError), terminal.showing_progress():
            return hanoi_fast.solve(self.puzzle.n, **self.puzzle.arguments() | changes)
        return None


def play_game(args: Namespace) -> int:
    keywords = {"pegs": "ABC", "start": None, "goal": None, **puzzle_keywords(args)}
    game = Game(Context(ENGINE, *checked(args.n, disks=None, **keywords)))
    puzzle, console, lines = game.puzzle, Console(), _typed_lines()
    example = " ".join(str(puzzle.pegs[peg]) for peg in min(puzzle.allowed))
    usage = f"Type a move, such as {example}, or hint, undo or quit."
    is_typed = streams.is_terminal(sys.stdin)

    def say(words: str, style: str = "", end: str = "\n") -> None:
        with console.capture() as styled:  # Text, so that no label is read as markup
            console.print(Text(words, style), end=end, soft_wrap=True)
        with streams.reader_may_leave():
            streams.put([styled.get()])

    def draw(state: State) -> None:
        most_lines = console.height - 3 if console.is_terminal else None
        say(f"\n{picture(state, puzzle.pegs, console.width, most_lines)}\n")

    if puzzle.n and is_tower(puzzle.goal):
        say(f"Bring every disk to peg {puzzle.pegs[puzzle.goal[0]]}.", "bold")
    elif puzzle.n:
        say("Reach this state:", "bold")
        draw(game.goal)
    if puzzle.rule != "classic":
        ways = (f"{puzzle.pegs[a]} to {puzzle.pegs[b]}" for a, b in sorted(puzzle.allowed))
        say(f"The rule allows only {', '.join(ways)}.")
    say(usage)
    draw(game.referee.state())
    while not game.is_solved:
        say(prompt := f"Move {game.referee.valid_moves + 1}: ", "bold", end="")
        line = next(lines, None)
        if line is None or not is_typed:  # a terminal shows what is typed, and ends the line
            say(streams.printable((line or "")[: console.width - len(prompt)]))
        command = "quit" if line is None else line.casefold()
        if command in ("quit", "exit", "q"):
            break
        if command == "hint":
            say(game.hint(), "cyan")
        elif command == "undo" and not game.rows:
            say("There is no move to undo.", "yellow")
        elif command == "undo":
            game.undo()
            draw(game.referee.state())
        elif line and (move := _move_in(game.context, line)):
            if fault := game.move(move):
                say(fault, "red")
            else:
                draw(game.referee.state())
        elif line:
            say(f"{show(line)} is not one move between the pegs {listed(puzzle.pegs)}.", "yellow")
            say(usage)
    say(game.outcome(), "bold green" if game.is_solved else "bold")
    return 0 if game.is_solved else 1


def _typed_lines() -> Iterator[str]:
    """The lines of the input, each as soon as it ends."""
    if not sys.stdin:
        return
    with streams.data_in("-") as file:
        blocks = text.blocks_as_they_come(file)
        for parts in rows.lines_of(
            codecs.iterdecode(blocks, "utf-8-sig", "replace"), _LONGEST_LINE
        ):
            if sum(map(len, parts)) > _LONGEST_LINE:
                raise ValueError(f"a line must be one move, got over {_LONGEST_LINE:,} characters")
            yield "".join(parts).strip()


@lru_cache(1024)
def _move_in(context: Context, line: str) -> Stretch | None:
    """The move that was typed: two labels, in any clear letter case, or what `check` reads."""
    for fold in str, str.casefold:
        typed, names = fold(line), [fold(str(label)) for label in context.labels]
        found = [
            array("h", (UNSTATED, a, b))
            for a, source in enumerate(names)
            if typed.startswith(source)
            for b, target in enumerate(names)
            if (rest := typed[len(source) :]).endswith(target)
            and _BETWEEN_PEGS.fullmatch(rest[: -len(target)])
        ]
        if found:
            return Stretch(found[0]) if len(found) == 1 else None
    return lone_move(context.scenes(), line)
