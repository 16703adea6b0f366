"""What a list of moves is judged against."""

import marshal
from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, Protocol

from .._engine import Engine, Referee
from .._model.arguments import is_sequence
from .._model.candidate import Rows
from .._model.pegs import Label, checked_label
from .._model.puzzle import Puzzle, make_puzzle
from .._model.states import StackCountError, stacks
from .._model.wording import listed, show
from .._reading.lexicon import Lexicon, Scene

_USUAL_FAMILIES = ("A", "B", "C"), (0, 1, 2), (1, 2, 3)
_KEPT_DISKS = 64


class Spectator(Protocol):
    def __call__(self, rows: Rows, codes: tuple[int, ...], before: int, legal: int) -> None:
        """Called for each stretch.

        `before` moves came before these rows, and `legal` of the rows were legal.
        """


class Context:
    """The arguments of `check`, checked and prepared.

    A family is one set of labels for the pegs. Without `pegs`, there is a puzzle for each usual
    family that suits start and goal. Threads share a context without a lock: what it keeps for
    later is the same whoever makes it, and so a forked child cannot find a lock held.
    """

    def __init__(
        self,
        engine: Engine,
        puzzles: tuple[Puzzle, ...],
        pegs_given: bool,
        disks: tuple[Label, ...] | None,
    ) -> None:
        self._engine = engine
        self.puzzles, self.pegs_given, self.disks = puzzles, pegs_given, disks
        self.n = puzzles[0].n
        self.goals = [stacks(puzzle.goal, len(puzzle.pegs)) for puzzle in puzzles]
        # In the rows of a text or of items, a peg's code is its place among all the labels.
        self.labels = tuple(dict.fromkeys(label for puzzle in puzzles for label in puzzle.pegs))
        self.codes = {i: tuple(map(self.labels.index, p.pegs)) for i, p in enumerate(puzzles)}
        usual = () if pegs_given else puzzles
        self.notes_on_pegs = [f"Took the pegs to be {listed(puzzle.pegs)}." for puzzle in usual]
        self.spectator: Spectator | None = None
        self._optima: dict[int, int | None] = {}
        self._scenes: tuple[Scene, ...] = ()

    def new_referee(self, family: int) -> Referee:
        return self._engine.referee(self.puzzles[family])

    def plain_rows(self, items: Sequence[object]) -> "array[int]":
        """Turn the leading items into rows, up to the first that the kernel cannot take."""
        if self.disks:
            return array("h")
        return self._engine.plain_rows(items, self.labels, self.n)

    def optimum(self, family: int) -> int | None:
        if family not in self._optima:
            self._optima[family] = self._engine.optimum(self.puzzles[family])
        return self._optima[family]

    def scenes(self) -> tuple[Scene, ...]:
        """What the reader is told: one scene for labels that are words, and one for numbers."""
        if not self._scenes:
            by_sort: dict[type, list[int]] = {}
            for family, puzzle in enumerate(self.puzzles):
                by_sort.setdefault(type(puzzle.pegs[0]), []).append(family)
            self._scenes = tuple(map(self._scene, by_sort, by_sort.values()))
        return self._scenes

    def _scene(self, sort: type, families: list[int]) -> Scene:
        codes = tuple(self.codes[family] for family in families)
        puzzles = [self.puzzles[family] for family in families]
        tasks = frozenset(
            (family[puzzle.start[0]], family[puzzle.goal[0]])
            for family, puzzle in zip(codes, puzzles, strict=True)
            if puzzle.n and puzzle.is_between_towers
        )
        lexicon = _lexicon(self.labels, sort, self.n, self.disks or ())
        start = stacks(puzzles[0].start, len(puzzles[0].pegs))
        return Scene(lexicon, start, codes, tasks, self._engine.scanner)


_lexicon = lru_cache(64)(Lexicon)  # its patterns take milliseconds to make


def context_for(engine: Engine, n: object, *others: Any) -> Context:
    """The Context for `check`'s arguments. Small ones are kept, as graders repeat their puzzles.

    marshal makes the key of the cache, as it takes lists, and tells 1 from True.
    """
    if type(n) is int and n <= _KEPT_DISKS:
        try:
            return _kept_context(engine, marshal.dumps((n, others), 2))
        except (ValueError, TypeError):  # an exotic argument, or a bad one
            pass
    return Context(engine, *checked(n, *others))


@lru_cache(256)
def _kept_context(engine: Engine, key: bytes) -> Context:
    # marshal takes an array or a NumPy scalar for its bare bytes. No argument may be bytes, so
    # `checked` then raises, nothing is cached, and the caller goes on with the real arguments.
    n, others = marshal.loads(key)
    return Context(engine, *checked(n, *others))


def checked(
    n: object, pegs: object, start: object, goal: object, rule: object, disks: object
) -> tuple[tuple[Puzzle, ...], bool, tuple[Label, ...] | None]:
    """The arguments of a Context, from those of `check`."""
    if pegs is None:
        puzzles = _usual_puzzles(n, start, goal, rule)
    else:
        puzzles = (make_puzzle(n, pegs, start, goal, rule),)
    return puzzles, pegs is not None, _disk_names(disks, puzzles[0].n)


def _usual_puzzles(n: object, start: object, goal: object, rule: object) -> tuple[Puzzle, ...]:
    puzzles, errors = [], []
    for family in _USUAL_FAMILIES:
        try:
            puzzles.append(make_puzzle(n, family, start, goal, rule))
        except ValueError as error:
            errors.append(error)
    if puzzles:
        return tuple(puzzles)
    depends_on_the_labels = len({error.args for error in errors}) > 1
    if depends_on_the_labels or isinstance(errors[0], StackCountError):
        raise ValueError(f"{errors[0]} (without pegs, they are A/B/C, 0/1/2 or 1/2/3)")
    raise errors[0]


def _disk_names(disks: Any, n: int) -> tuple[Label, ...] | None:
    if disks is None:
        return None
    if not is_sequence(disks) and not isinstance(disks, str):
        raise TypeError(f"disks must be a sequence of names, smallest first, got {show(disks)}")
    names = tuple(checked_label(name, "each of disks") for name in islice(disks, n + 1))
    if len(names) != n:
        raise ValueError(f"disks must have n = {n} names, smallest first, got {show(disks)}")
    if len({str(name).casefold() for name in names}) < n:
        raise ValueError(f"disks must be distinct, whatever their letter case, got {show(disks)}")
    return names
