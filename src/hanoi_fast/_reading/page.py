"""A stretch of text, what the recognisers have claimed in it, and the lists that this makes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from itertools import chain, groupby
from typing import NamedTuple

from .._model.candidate import UNSTATED_PEG, Ending
from .._model.states import State
from .lexicon import VALUES, Kind, Scene
from .source import Part, Run, Source
from .tokens import Token, lines_of

SET_APART = "{set_apart}"  # advice that `Reading.message` words, by where the list stands
ONE_ON_EACH_LINE = 'write each move on a line, as in "disk 1 from A to C"'


class Form:
    """How a move is written."""

    ROW = "row"  # | 1 | A | C |, under a header that names the columns
    MAPPING = "mapping"  # {"from": "A", "to": "C"}
    TUPLE = "tuple"  # [1, 0, 2]
    SENTENCE = "sentence"  # from A to C, or A -> C
    VALUES = "values"  # 1,A,C
    LOOK_ALIKE = "look-alike"  # Scheibe 1 von A nach C, and more lines of that shape
    STATES = "states"  # [2, 1] [] [], and then [2] [1] []
    EXACT = "exact"  # a line of the caller's format


@dataclass(slots=True, eq=False)
class Clause:
    """One move as it is written."""

    form: str
    first: Token  # of all its tokens, those before and after its pegs included
    last: Token
    source: Token  # see `unstated_source`, if it names none
    target: Token
    disk: Token | None = None
    header: Token | None = None  # of its table
    shape: tuple[str, ...] = ()  # its form, its words, and a blank for each value
    extras: dict[object, Token] = field(default_factory=dict)  # its other values, by their places
    number: int | None = None  # in the numbering of its list
    run: Run | None = None  # moves like this one, that were folded away just before it
    shown_states: Sequence[State] = ()  # what the text says the state is afterwards

    @property
    def parts(self) -> list[Token]:
        return [self.disk, self.source, self.target] if self.disk else [self.source, self.target]

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(token.text for token in self.parts)

    @property
    def has_source(self) -> bool:
        return self.source.peg != UNSTATED_PEG

    @property
    def last_part(self) -> Token:
        return max(self.parts, key=lambda token: token.index)

    @property
    def end(self) -> int:
        """The offset at which the move ends. Damage before it is damage to the move."""
        return min(self.last.end, self.run.end - 1) if self.run else self.last.end

    @property
    def size(self) -> int:
        return 1 + self.run.size if self.run else 1


def unstated_source(disk: Token) -> Token:
    """A token for the source that a move omits. It stands at the disk, as moves sort by it."""
    source = copy(disk)
    source.become(Kind.DISK)
    source.peg = UNSTATED_PEG
    return source


def clauses_before(clauses: list[Clause], at: int) -> int:
    """How many of the clauses have their source before this offset."""
    return bisect_left(clauses, at, key=lambda clause: clause.source.start)


def clauses_within(clauses: list[Clause], start: int, end: int) -> list[Clause]:
    return clauses[clauses_before(clauses, start) : clauses_before(clauses, end)]


class Stacks(NamedTuple):
    """One state as it is written."""

    first: Token
    last: Token
    state: State


class Frame(NamedTuple):
    """The brackets round a list, or a fence."""

    first: Token
    last: Token
    is_closed: bool
    is_named: bool = False  # moves = [ … ]


class Use(Enum):
    """What a block is."""

    PROSE = auto()
    LIST = auto()
    ONE_MOVE = auto()  # a paragraph that is itself a move, in other words than a list


@dataclass(slots=True, eq=False)
class Block:
    lines: range
    is_heading: bool
    use: Use = Use.PROSE
    moves: list[Clause] = field(default_factory=list)


class When(IntEnum):
    """Which verdicts a doubt overturns."""

    ALWAYS = auto()
    SOLVED = auto()  # a list that fails is wrong either way, so it keeps its verdict
    FAILED = auto()  # a list that solves the puzzle shows that the guess was right
    STRICT = auto()


class Doubt(NamedTuple):
    at: int
    cause: str  # it names its {line}, may quote its {text}, and gives a way out
    when: When = When.ALWAYS


class Rank(IntEnum):
    """Where no mark tells the answer, the last list of the highest rank counts."""

    STATES = auto()
    INLINE = auto()  # in brackets, inside a sentence
    LINES = auto()
    FRAMED = auto()  # a table, a fence, or brackets that are named as in moves: [ … ]


@dataclass(slots=True, eq=False)
class MoveList:
    moves: list[Clause]
    first: Token
    last: Token
    rank: Rank = Rank.LINES
    name: str = "lines"  # for the notes
    brackets: Frame | None = None
    fence: Frame | None = None
    breaks: list[int] = field(default_factory=list)  # the moves with which another list may begin
    pauses: set[int] = field(default_factory=set)  # those of them that follow only blank lines
    ending: Ending = "complete"
    ends_at: int = 0  # the offset of the ellipsis, or of the cut
    unheard: list[Clause] = field(default_factory=list)  # the moves after that ellipsis
    doubts: list[Doubt] = field(default_factory=list)
    disk_is_guess: bool = False
    repeats_moves: bool = False  # each is said twice, and counts once

    @property
    def size(self) -> int:
        return sum(move.size for move in self.moves)

    @property
    def is_named(self) -> bool:
        return self.brackets is not None and self.brackets.is_named


class Page:
    def __init__(self, scene: Scene, text: str, start: int, end: int) -> None:
        self.scene, self.lexicon, self.text = scene, scene.lexicon, text
        self.start, self.end = start, end
        self.lines = lines_of(scene.lexicon, text, start, end)
        self.tokens = list(chain.from_iterable(self.lines))
        self._by_kind: dict[str, list[Token]] = defaultdict(list)  # saves a pass for each kind
        for token in self.tokens:
            self._by_kind[token.kind].append(token)
        self.groups = list(self._groups())
        self.clauses: list[Clause] = []
        self.sourceless: list[Clause] = []  # moves by disk and target, until they prove a list
        self.passed_over: list[Clause] = []  # the moves that prose names
        self.planned: set[int] = set()  # the lines of plans
        self.blocks: list[Block] = []  # of each line
        self.states: list[Stacks] = []
        self.fences: list[Frame] = []
        self.brackets: list[Frame] = []
        self.asides: list[tuple[int, int]] = []  # the offsets of comments, and of vague plans

    def of_kind(self, kind: str) -> list[Token]:
        """The tokens of this kind that no recogniser has claimed."""
        return [token for token in self._by_kind[kind] if token.is_free]

    def pegs_by_line(self) -> Iterator[tuple[int, list[Token]]]:
        """The number of each line with free tokens that may be pegs, and those tokens."""
        for number, pegs in groupby(self.of_kind(self.lexicon.peg_kind), lambda peg: peg.line):
            yield number, list(pegs)

    def kind_at(self, index: int) -> str | None:
        return self.tokens[index].kind if 0 <= index < len(self.tokens) else None

    def between(self, left: Token, right: Token) -> list[Token]:
        return self.tokens[left.index + 1 : right.index]

    def span(self, first: Token, last: Token) -> list[Token]:
        return self.tokens[first.index : last.index + 1]

    def before(self, token: Token) -> Iterator[Token]:
        """The free tokens that lead up to this one on its line, the nearest first."""
        return self._free_from(token, range(token.index - 1, -1, -1))

    def after(self, token: Token) -> Iterator[Token]:
        return self._free_from(token, range(token.index + 1, len(self.tokens)))

    def _free_from(self, token: Token, indexes: range) -> Iterator[Token]:
        for index in indexes:
            other = self.tokens[index]
            if other.line != token.line or not other.is_free:
                return
            yield other

    def claim(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            token.is_free = False

    def add(self, clause: Clause) -> None:
        """Take a clause as a move. Its other values stay free until their column has a role."""
        self.clauses.append(clause)
        self.claim(t for t in self.span(clause.first, clause.last) if t.kind not in VALUES)
        self.claim(clause.parts)

    def _groups(self) -> Iterator[list[Token]]:
        """Each pair of brackets that holds nothing but values and commas, with its brackets."""
        for closing in self.of_kind(Kind.CLOSE):
            at = closing.index - 1
            while self.kind_at(at) in (Kind.NUMBER, Kind.COMMA, Kind.LABEL, Kind.NAME):
                at -= 1
            if self.kind_at(at) == Kind.OPEN:
                yield self.tokens[at : closing.index + 1]


def attach_runs(source: Source, part: Part, clauses: list[Clause]) -> Iterator[int]:
    """Give each folded run to the move that stands for it. Yields the offsets of runs without."""
    for run in source.runs_in(part):
        within = clauses_within(clauses, run.at, run.end)
        if len(within) == 1:
            within[0].run = run
        elif not source.text[run.at : run.end].isspace():  # a blank run was struck out
            yield run.at
