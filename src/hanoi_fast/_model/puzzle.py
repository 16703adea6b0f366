"""Moves and puzzles, and how large a puzzle may be."""

from functools import cache
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from .pegs import LETTERS, L_co, Label, checked_label, peg_labels, require_distinct
from .rules import Allowed, Rule, allowed_by, checked_rule
from .states import disk_count, is_tower, positions_of, stacks

TABLE_STATES = 4**14
CLASSIC_STATES = 4**20  # on four pegs, where a search's memory follows its front and not the states
CHECKED_STATES = 4**10  # up to here, `check` knows distances on more than three pegs


if TYPE_CHECKING:

    class Move(NamedTuple, Generic[L_co]):  # Python 3.10 cannot run this
        """Disk `disk`, of which 1 is the smallest, goes from peg `source` to peg `target`."""

        disk: int
        source: L_co
        target: L_co

else:

    class Move(NamedTuple):
        """One disk goes from one peg to another.

        Attributes
        ----------
        disk : int
            1 is the smallest.
        source, target : str or int
            The labels of the pegs.

        Examples
        --------
        >>> hanoi(1)
        [Move(disk=1, source='A', target='C')]
        """

        disk: int
        source: Label
        target: Label

    Move.__module__ = "hanoi_fast"  # pickles name the public path, so files may move


class Puzzle(NamedTuple):
    """A checked puzzle. `start` and `goal` are positions."""

    n: int
    pegs: tuple[Label, ...]
    start: bytes
    goal: bytes
    rule: Rule
    allowed: Allowed

    @property
    def is_between_towers(self) -> bool:
        return is_tower(self.start) and is_tower(self.goal)

    def arguments(self) -> dict[str, Any]:
        """The keywords for `solve` that give this puzzle, less the defaults."""
        lettered = self.pegs == tuple(LETTERS[: len(self.pegs)])
        keywords: dict[str, Any] = {}
        if self.pegs != ("A", "B", "C"):
            keywords["pegs"] = len(self.pegs) if lettered else self.pegs
        for name, positions, default in ("start", self.start, 0), ("goal", self.goal, -1):
            if not is_tower(positions):
                keywords[name] = stacks(positions, len(self.pegs))
            elif positions and self.pegs[positions[0]] != self.pegs[default]:
                keywords[name] = self.pegs[positions[0]]
        if self.rule != "classic":
            keywords["rule"] = self.rule
        return keywords


def make_puzzle(n: object, pegs: object, start: object, goal: object, rule: object) -> Puzzle:
    disks, labels = disk_count(n), peg_labels(pegs)
    first = positions_of(labels[0] if start is None else start, "start", disks, labels)
    last = positions_of(labels[-1] if goal is None else goal, "goal", disks, labels)
    return Puzzle(disks, labels, first, last, *checked_rule(rule, labels))


def textbook_puzzle(n: object, source: object, spare: object, target: object) -> Puzzle:
    """The puzzle of `hanoi(n, source, spare, target)`."""
    disks = disk_count(n)
    labels = tuple(map(checked_label, (source, spare, target), ("source", "spare", "target")))
    require_distinct(labels, "source, spare and target")
    return Puzzle(disks, labels, b"\0" * disks, b"\2" * disks, "classic", allowed_by("classic", 3))


def differing(start: bytes, goal: bytes) -> int:
    """The largest disk that is not in place. No shortest path moves a larger one."""
    disk = len(start)
    while disk and start[disk - 1] == goal[disk - 1]:
        disk -= 1
    return disk


@cache
def most_disks(pegs: int, states: int) -> int:
    return max(n for n in range(64) if pegs**n <= states)


def word_disks(allowed: Allowed) -> int:
    """The most disks on three pegs whose distances all fit 64 bits: below 2**n, or else 3**n."""
    return 64 if len(allowed) == 6 else 40


def require_reach(puzzle: Puzzle, states: int, whose: str) -> None:
    height, most = differing(puzzle.start, puzzle.goal), most_disks(len(puzzle.pegs), states)
    if height > most:
        rule = f"the {puzzle.rule} rule" if isinstance(puzzle.rule, str) else "this rule"
        raise ValueError(
            f"this puzzle needs a search, and on {len(puzzle.pegs)} pegs with {rule} the limit"
            f"{whose} is {most} disks, up to the largest that must move; got {height}"
        )
