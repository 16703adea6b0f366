"""What passes from one stage of the reader to the next.

Cutting gives pieces of every class but `Moves`. The next stage turns each `Clause` into `Moves`
or `Words`, and passes the others on.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from .._model.candidate import Given
from .grammar.lexicon import Records
from .grammar.meanings import Kind, Parse, Roles
from .grammar.stacks import Piles
from .grammar.tables import Columns


@dataclass(slots=True, eq=False)
class Piece:
    line: int
    start: int  # offsets in the whole text
    end: int
    text: str


class Manner(Enum):
    """How a clause stands in the text."""

    PLAIN = auto()
    COMMENT_LINE = auto()  # "# A -> C"
    TRAILING_COMMENT = auto()  # "A -> B  # A -> C"
    EXACT = auto()  # it is spelled just as `write` would spell it


@dataclass(slots=True, eq=False)
class Clause(Piece):
    """What may be a move. `records` are the clauses of its shape from here on, itself first."""

    parse: Parse
    records: Records | None = None
    manner: Manner = Manner.PLAIN


@dataclass(slots=True, eq=False)
class Words(Piece):
    """Text that is no move. It has `roles` if it was a clause."""

    kind: Kind
    roles: Roles | None = None


@dataclass(slots=True, eq=False)
class LongProse(Words):
    """Several lines of prose at once. Its `text` is the end of the last."""

    whole_text: str = ""


@dataclass(slots=True, eq=False)
class Moves(Piece):
    """One move, or successive ones of one shape. Then `text` is that of the last.

    An exact move has no text, as its labels may look like anything that later rules watch for.
    """

    kind: Kind
    roles: Roles
    rows: "array[int]"  # disk, source code, target code
    lines: Sequence[int]
    number: int | None = None  # of the first, if they are numbered
    given: Given | None = None

    @property
    def first_row(self) -> "array[int]":
        return self.rows[:3]

    @property
    def last_row(self) -> "array[int]":
        return self.rows[-3:]


Statement: TypeAlias = Words | Moves


@dataclass(slots=True, eq=False)
class Stacks(Piece):
    """Some or all of a state. Its `text` is the words before it, such as "After move 3"."""

    piles: Piles


@dataclass(slots=True, eq=False)
class Header(Piece):
    columns: Columns


@dataclass(slots=True, eq=False)
class Fence(Piece):
    """A line of backticks."""


class Lead(Enum):
    """What leads up to a list in brackets."""

    NOTHING = auto()
    PROSE = auto()
    NAME = auto()  # "moves ="


@dataclass(slots=True, eq=False)
class Opening(Piece):
    """The bracket that opens a list. Its `text` is what stands before it, if that is no clause."""

    lead: Lead
    is_member: bool  # of a JSON object


@dataclass(slots=True, eq=False)
class Closing(Piece):
    """The end of a list in brackets."""

    is_cut_off: bool = False  # there is no bracket
    goes_on: bool = False  # more items follow the bracket


@dataclass(slots=True, eq=False)
class Dots(Piece):
    is_ellipsis: bool  # or else they only end a sentence, as in "Let me think..."


@dataclass(slots=True, eq=False)
class Tag(Piece):
    """Its `text` is <think>, </think>, <answer> or </answer>."""


@dataclass(slots=True, eq=False)
class Refusal(Piece):
    """Something that the reader will not read. Its `text` follows "Line 3" in a message."""
