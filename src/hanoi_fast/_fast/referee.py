"""`check` and `attempts` on the compiled referee."""

from __future__ import annotations

import marshal
from array import array
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, SupportsIndex

from .. import _core
from .._checking.attempt import Attempt
from .._checking.context import Context, Referee, checked
from .._checking.entry import Moves, Text, attempts_of, check_in
from .._checking.verdict import Verdict
from .._model.pegs import AnyLabel, Label, Pegs
from .._model.puzzle import Puzzle
from .._model.rules import AnyRule
from .._model.states import Place
from .._public import checking, implements
from .._reading.lexicon import Scanner
from .solvers import solver_for
from .solvers.tasks import allowed_flags

_CACHED_DISKS = 64


@implements(checking.check)
def check(
    moves: Moves,
    n: SupportsIndex,
    *,
    pegs: Pegs | None = None,
    start: Place = None,
    goal: Place = None,
    rule: AnyRule = "classic",
    disks: Collection[AnyLabel] | None = None,
    strict: bool = False,
    format: str | None = None,
    layout: str = "triple",
) -> Verdict:
    return check_in(_context(n, pegs, start, goal, rule, disks), moves, strict, format, layout)


@implements(checking.attempts)
def attempts(
    text: Text,
    n: SupportsIndex,
    *,
    pegs: Pegs | None = None,
    start: Place = None,
    goal: Place = None,
    rule: AnyRule = "classic",
    disks: Collection[AnyLabel] | None = None,
    strict: bool = False,
    format: str | None = None,
) -> list[Attempt]:
    return attempts_of(_context(n, pegs, start, goal, rule, disks), text, strict, format)


class FastContext(Context):
    def __init__(
        self, puzzles: tuple[Puzzle, ...], pegs_given: bool, disks: tuple[Label, ...] | None
    ) -> None:
        super().__init__(puzzles, pegs_given, disks)
        self._solvers = [solver_for(puzzle) for puzzle in puzzles]
        self._peg_count = len(puzzles[0].pegs)
        self._flags = [allowed_flags(puzzle.allowed, self._peg_count) for puzzle in puzzles]

    def new_referee(self, family: int) -> Referee:
        # The distances are asked for each time, so that tables stay within their cache's bound.
        start, distance = self.puzzles[family].start, self._solvers[family].distance_to_goal()
        return _core.Referee(start, self._peg_count, self._flags[family], distance)

    def _find_optimum(self, family: int) -> int | None:
        return self._solvers[family].optimum()

    @staticmethod
    def new_scanner(marks: str, words: tuple[str, ...], lines: int) -> Scanner:
        return _core.Pattern(marks, words, lines)

    def plain_rows(self, items: Sequence[object]) -> array[int]:
        if self.disks:
            return array("h")
        return _core.code_items(items, self.labels, self.n)


# Graders ask about the same few puzzles again and again.
_cached_context = lru_cache(256)(FastContext)


def _context(n: Any, pegs: Any, start: Any, goal: Any, rule: Any, disks: Any) -> Context:
    """A cache by the arguments as they were given makes a short answer 1.6 times as fast.

    marshal makes its key, as it takes lists, and tells 1 from True and 1.0.
    """
    if type(n) is not int or n > _CACHED_DISKS:
        return FastContext(*checked(n, pegs, start, goal, rule, disks))
    arguments = n, pegs, start, goal, rule, disks
    try:
        return _context_by_key(marshal.dumps(arguments, 2))
    except (ValueError, TypeError):  # an exotic argument, or a bad one
        return _cached_context(*checked(*arguments))


@lru_cache(256)
def _context_by_key(key: bytes) -> Context:
    # marshal takes an array or a NumPy scalar for its bare bytes. No argument may be bytes, so
    # `checked` then raises, nothing is cached, and the caller goes on with the real arguments.
    return _cached_context(*checked(*marshal.loads(key)))
