"""A list of moves that waits to be judged, as plain data."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from .states import State

UNSTATED = 0  # the disk of a move that names only pegs
UNSTATED_PEG = 1 << 14  # the source of a move that names only its disk and its target
UNKNOWN = -1  # a disk or a peg that the puzzle does not have

Rows: TypeAlias = "array[int] | memoryview"  # flat: disk, source code, target code, disk, ...
Status: TypeAlias = Literal["optimal", "solved", "unsolved", "illegal", "unreadable"]
Reason: TypeAlias = Literal[
    "unknown_peg", "same_peg", "forbidden_by_rule", "empty_peg", "wrong_disk", "larger_on_smaller"
]
Ending: TypeAlias = Literal["complete", "ellipsis", "cut_off"]


class Given(NamedTuple):
    """A move that holds an unknown value, as it was written."""

    disk: object = None
    source: object = None
    target: object = None
    action: int | None = None  # the id, if it was given as one


class Stretch(NamedTuple):
    """Successive moves of a list."""

    rows: Rows
    line_of: Callable[[int], int] | None = None  # in a text: the line of a move, by its index
    given: Given | None = None  # its last move, if that holds UNKNOWN
    shown_states: Sequence[State] = ()  # what the text says the state is afterwards
    lacks_sources: bool = False  # whether its rows may hold UNSTATED_PEG


class Flaw(NamedTuple):
    """Something that is wrong with a list, after so many of its moves."""

    after: int
    message: str


class Candidate(NamedTuple):
    stretches: Iterable[Stretch]
    size: int | None
    fault: Flaw | None = None  # nothing beyond it can be trusted
    ending: Ending = "complete"
    notes: tuple[str, ...] = ()
    # Arrays bring their own codes for the pegs: those of each family that they may use.
    codes: Mapping[int, tuple[int, ...]] | None = None
    labels: Mapping[int, object] | None = None  # for messages, where a code is not its own label
    names_every_disk: bool = False  # so that a 0 is a wrong disk, and not UNSTATED


def moves_in(rows: Rows) -> Iterable[tuple[int, int, int]]:
    return zip(rows[::3], rows[1::3], rows[2::3], strict=True)


class Board:
    """Where moves leave the disks if each is made as it is written, legal or not."""

    def __init__(self, state: State, codes: tuple[int, ...]) -> None:
        self.piles = {code: list(pile) for code, pile in zip(codes, state, strict=True)}
        self.homes = {disk: code for code, pile in self.piles.items() for disk in pile}

    def has(self, disk: int, peg: int) -> bool:
        """Whether that disk is on the peg; or any, if none is stated."""
        return bool(self.piles.get(peg)) if disk == UNSTATED else self.homes.get(disk) == peg

    def completed(self, rows: Rows) -> "array[int]":
        """Make these moves. Each comes back with the disk or the source that it left unsaid."""
        piles, homes, cells = self.piles, self.homes, list[int]()
        for disk, source, target in moves_in(rows):
            if disk == UNSTATED and piles.get(source):
                disk = piles[source][-1]
            if source == UNSTATED_PEG:
                source = homes.get(disk, UNKNOWN)
            if disk in homes and target in piles:
                piles[homes[disk]].remove(disk)
                piles[target].append(disk)
                homes[disk] = target
            cells += disk, source, target
        return array("h", cells)
