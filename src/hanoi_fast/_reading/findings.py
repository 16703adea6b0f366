"""What the reader hands over: the lists of a text, and the one that counts."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple, TypeAlias

from .._model.candidate import Candidate, Flaw
from .grammar.meanings import Order


class Part(Enum):
    """The part of a response that a passage is."""

    OUTSIDE = auto()  # of any tags
    ANSWER = auto()
    THINKING = auto()

    __hash__ = object.__hash__  # as for Kind


class Rank(IntEnum):
    """A list of a higher rank wins, and of equal ranks the last."""

    STATES = auto()
    IN_PROSE = auto()  # in brackets, inside a sentence
    LINES = auto()
    BLOCK = auto()  # a table or a fenced block
    NAMED = auto()  # moves = [...]
    FINAL = auto()  # after "Final answer"


class Doubts(NamedTuple):
    """Where the reader may have gone wrong with a list. The audit weighs them."""

    guess: Flaw | None = None  # if the moves fail beyond it, the reading may be to blame
    leftover: str | None = None  # moves that were left out, so that it cannot count as solved
    has_breaks: bool = False  # it may be several lists
    is_stated_again: bool = False  # and was taken once
    order: Order = Order.TOLD


class Found(NamedTuple):
    """A list, with its place in the text and its standing."""

    candidate: Candidate
    doubts: Doubts
    part: Part
    rank: Rank
    description: str  # for a note, such as "the rows of the table"
    region: int  # different lists of one region contradict each other
    line: int
    last_line: int
    start: int
    end: int
    break_line: int = 0  # of the first prose between moves that are not numbered on
    is_a_sentence: bool = False  # its last move goes on in other words


class LongList(NamedTuple):
    """A list that is still being read, so that an endless one can be given up."""

    candidate: Candidate


class End(NamedTuple):
    """A passage is over."""

    part: Part
    start: int
    end: int
    pieces: int  # how many it has
    near_miss: str | None  # what came nearest to a move
    aside: int  # the line of a move that is in no list
    refusal: str | None
    is_closed: bool

    @property
    def is_prompted_thinking(self) -> bool:
        """The prompt opened the <think>, so all that seemed to be outside was thinking."""
        return self.part is Part.THINKING and self.start == 0


Finding: TypeAlias = Found | LongList | End


class Choice(NamedTuple):
    winner: Found | None
    notes: tuple[str, ...]
    # Without a winner:
    refusal: str | None = None  # why no list can be judged
    near_miss: str | None = None
    is_wordy: bool = False  # there is more than a line or two
    # With one:
    earlier: tuple[Found, ...] = ()  # lists of the winner's rank, which it might go on from
    longest: Found | None = None  # of the losers
    laxity: str | None = None  # what strict reading forbids
