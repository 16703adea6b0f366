"""What a clause may mean: its kind, and the roles of its values."""

from enum import Enum
from typing import NamedTuple


class Kind(Enum):
    """What a clause is. Each has a text that is of that kind."""

    DECORATION = "Step 4"
    PROSE = "Pegs A and C are full"
    PLAN = "Move 2 disks from A to C"
    STRAY = "A"
    DAMAGED = "Move disk 1 from A to"
    MENTION = "Example: move disk 1 from A to C"
    OUTLINE = "Move 2 disks from A to B\nMove disk 3 from A to C\nMove 2 disks from B to C"
    IN_SENTENCE = "Gently move disk 1 from A to C"
    AFTER_PROMPT = "Oops: A -> C"
    SURE = "Move disk 1 from A to C"
    IN_COMMENT = "# or A -> C"

    # Phrases are keys of caches, and Enum's own hash runs in Python.
    __hash__ = object.__hash__


# The questions that are asked of a kind, each as the kinds for which the answer is yes.

# It is a move, also with no other move near it.
COUNTS_ALONE = frozenset({Kind.SURE, Kind.AFTER_PROMPT})
# It is a move if it stands between two others.
COUNTS_BETWEEN_MOVES = frozenset({Kind.OUTLINE, Kind.IN_SENTENCE, Kind.AFTER_PROMPT})
# It has a source and a target, whether or not it counts.
NAMES_A_MOVE = COUNTS_ALONE | COUNTS_BETWEEN_MOVES | {Kind.MENTION}
# It names a move, or may have been meant to.
TRIES_A_MOVE = NAMES_A_MOVE | {Kind.DAMAGED}
# It may stand between two moves without damaging their list.
IS_HARMLESS = frozenset({Kind.DECORATION, Kind.PROSE, Kind.PLAN})
# It sets a list apart from what lies beyond it.
IS_A_BREAK = frozenset({Kind.PROSE, Kind.PLAN})

_RESEMBLANCE = {kind: place for place, kind in enumerate(Kind)}


def resemblance_to_a_move(kind: Kind) -> int:
    """A key for sorting: the kinds are listed from the least like a move to the most."""
    return _RESEMBLANCE[kind]


class Order(Enum):
    """How we know which value is the source, and which the target."""

    TOLD = "A -> C"
    USUAL = "A C"  # values alone have the source first, unless a heading says otherwise
    GUESSED = "von A nach C"  # in words that we do not know
    UNLIKELY = "1 3 1, 1 2 2, 3 2 1"  # a peg behaves as a disk would

    __hash__ = object.__hash__  # as for Kind


class Phrase(NamedTuple):
    """What a shape says by itself. Each role is a slot of the shape, counted from 0."""

    kind: Kind  # the most that it can be
    source: int | str | None = None  # a str is a word that is no label
    target: int | str | None = None
    disk: int | None = None
    counter: int | None = None
    spare: tuple[int, ...] = ()  # slots that no word explains
    numbering: tuple[int, ...] = ()  # those of them that stand as numbers of moves may
    is_worded: bool = False  # it has words that English does not explain
    is_bracketed: bool = False
    is_row: bool = False
    is_set_up: bool = False  # it gives the goal or an example
    stacks: tuple[tuple[int, ...], ...] = ()  # the slots of a state in a table's columns


class Parse(NamedTuple):
    """One clause, taken apart."""

    shape: str  # its text, with a slot in place of each value
    key: str  # the shape, less the spacing that does not matter
    values: tuple[str, ...]
    phrase: Phrase
    is_code: bool = False
    needs_repeating: bool = False  # a heading, say, is a move only among its like


class Roles(NamedTuple):
    """What a shape means in this text, once its repetitions have been seen."""

    kind: Kind
    source: int | str | None = None
    target: int | str | None = None
    disk: int | None = None
    counter: int | None = None
    family: str = ""  # moves whose roles rest on position alone mix only within their family
    link: str = ""  # what stands between the pegs
    head: str = ""  # the letters before the second peg
    is_row: bool = False
    guess: str = ""  # what had to be guessed, if anything
    key: str = ""
    is_borrowed: bool = False  # from the shape that `key` names, which this one holds
    order: Order = Order.TOLD
    is_positional: bool = False  # no word or arrow tells the source from the target

    @property
    def is_bare(self) -> bool:
        """Whether it is values alone, with no word or arrow."""
        return self.family.endswith(" values")
