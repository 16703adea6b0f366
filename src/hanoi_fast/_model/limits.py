"""How large a puzzle may be where it takes a search, or distances in machine words."""

from functools import cache

from .puzzle import Puzzle
from .rules import Allowed

TABLE_STATES = 4**14
CLASSIC_STATES = 4**20  # on four pegs, where a search's memory follows its front and not the states
CHECKED_STATES = 4**10  # up to here, `check` knows distances on more than three pegs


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
