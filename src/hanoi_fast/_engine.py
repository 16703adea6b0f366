"""All that the interface asks of an engine, and the values that pass between them.

There are two engines: `_fast`, on the compiled core, and `reference`, in plain Python. Arguments
are checked before they come here.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias

from ._model.lazy import np, npt
from ._model.pegs import Label, peg_codes
from ._model.puzzle import Move, Puzzle, word_disks
from ._model.rules import Allowed
from ._model.states import State
from ._model.wording import listed

if TYPE_CHECKING:
    from array import array

    from ._model.candidate import Reason, Rows

UINT64_RANGE = 2**64  # the kernels count in machine words

Array: TypeAlias = "npt.NDArray[Any]"
Chunk: TypeAlias = bytes | list[bytes]  # of text, whole characters: a Windows console needs that
Weight: TypeAlias = Callable[[Move], int]
# Literal text, then a field's name, format spec and conversion, as str.format reads them.
Piece: TypeAlias = tuple[str, str | None, str | None, str | None]


class Engine(Hashable, Protocol):
    name: str  # of the module that offers it
    table_states: int  # the most that a table of distances may have

    def hanoi(self, puzzle: Puzzle) -> list[Move]: ...
    def plan(self, puzzle: Puzzle) -> Plan: ...

    # Checking
    def referee(self, puzzle: Puzzle) -> Referee: ...
    def scanner(self, marks: str, words: tuple[str, ...], lines: int) -> Scanner: ...
    def optimum(self, puzzle: Puzzle) -> int | None:
        """The fewest moves, if that is quick to tell."""

    def plain_rows(self, items: Sequence[object], labels: tuple[Label, ...], n: int) -> array[int]:
        """Turn any number of the leading items into rows. The caller reads the rest."""

    # Arrays of states. `goal` is the positions of one goal, or a goal for each row.
    def distances(self, given: StateArray, goal: bytes | StateArray) -> Array: ...
    def best_actions(self, given: StateArray, goal: bytes | StateArray) -> Array: ...
    def legal_actions(self, given: StateArray) -> Array: ...
    def step(self, given: StateArray, actions: Array) -> tuple[Array, Array]: ...
    def surveyor(self, n: int, pegs: int, allowed: Allowed) -> Surveyor: ...


class Plan(Protocol):
    """The moves of one puzzle. Most questions are about those from `first` up to `stop`."""

    size: int

    def move(self, index: int) -> Move: ...
    def state(self, index: int) -> State: ...
    def walk(self, first: int, stop: int, backwards: bool = False) -> Iterator[Move]: ...
    def to_list(self, first: int, stop: int, convert: Callable[[Move], Any] | None) -> list[Any]:
        """`convert` is called once for each distinct move, in order. Equal moves share a result."""

    def total(self, first: int, stop: int, weigh: Weight, disk: int | None = None) -> int:
        """The sum of the weights. If `disk` is given, the moves of others weigh nothing."""

    def find(
        self, first: int, stop: int, matches: Weight, disk: int | None, last: bool
    ) -> int | None:
        """The first or the `last` index that matches. If `disk` is given, no other does."""

    def bundles(self, first: int, stop: int, most: int) -> Iterator[tuple[Hashable, int]]:
        """The moves in bundles of at most so many: a key that equal ones may share, and a size."""

    def fill(
        self, first: int, stop: int, out: Any, record: Record, threads: int | None, new: bool
    ) -> None:
        """Write a record for each move. `new` tells that the buffer was never written to."""

    def batches(self, first: int, stop: int, rows: int, form: ArrayForm) -> Iterator[Array]:
        """New arrays of so many moves."""

    def take(self, first: int, stop: int, indexes: Array, out: Array, record: Record) -> None:
        """Write a row for each of `indexes`, which count from `first`."""

    def fill_states(self, first: int, stop: int, out: Array) -> None:
        """Write the peg codes before the moves, and after each."""

    def take_states(self, first: int, stop: int, indexes: Array, out: Array) -> None:
        """Write the peg indexes after so many of the moves."""

    def rendering(self, format: Format, moves: int) -> Rendering: ...
    def file(
        self, first: int, stop: int, format: Format, rendering: Rendering, is_gzip: bool
    ) -> Iterator[Chunk]: ...


class Referee(Protocol):
    """It replays moves from the start of a puzzle."""

    @property
    def valid_moves(self) -> int: ...
    @property
    def first_detour(self) -> int | None: ...
    @property
    def remaining(self) -> int | None: ...
    def state(self) -> State: ...
    def play(self, rows: Rows, codes: tuple[int, ...], disk_may_be_unstated: bool) -> Reason | None:
        """Replay rows in which `codes` stand for the pegs. Why one is illegal, if one is."""


class Scanner(Protocol):
    """A scan for entries of one shape. `_kernels/checking/scan.pxi` describes it."""

    def scan(self, text: str, at: int) -> tuple[array[int], int, int]: ...
    def lines_in(self, cells: array[int]) -> int: ...
    def rows(
        self, cells: array[int], slots: tuple[int, ...], tables: tuple[array[int], ...]
    ) -> array[int]: ...


class Surveyor(Protocol):
    """What `random_puzzles` asks about the paths that `solve` takes. Rows hold peg indexes."""

    n: int
    pegs: int
    allowed: Allowed

    def lengths(self, starts: Array, goals: Array, enough: int) -> Array:
        """The length of each path. For one of `enough` moves or more, any such number will do."""

    def states_after(self, starts: Array, goals: Array, moves: int, from_the_end: bool) -> Array:
        """For each path, its state so many moves from its start, or from its end."""

    def distances(self, states: Array, goal: Array, allowed: Allowed) -> Array:
        """To one goal, under any rule."""


class Cell(NamedTuple):
    """One integer of a record. It is never negative, so signed and unsigned are the same."""

    field: str
    offset: int
    width: int
    order: Literal["little", "big"] = sys.byteorder


class Record:
    """The bytes of one move. `record_of` makes equal ones the same object, so an engine finds what
    it keeps for one without hashing its cells.
    """

    __slots__ = ("cells", "size")

    def __init__(self, cells: tuple[Cell, ...], size: int) -> None:
        self.cells, self.size = cells, size


record_of = lru_cache(256)(Record)


class ArrayForm(NamedTuple):
    dtype: np.dtype[Any]
    columns: tuple[int, ...]  # the shape of one move
    record: Record


class Format(NamedTuple):
    """A checked format: a name, or a template with its pieces."""

    name: str
    pieces: tuple[Piece, ...] = ()

    @property
    def is_numbered(self) -> bool:
        return any(field == "step" for _, field, _, _ in self.pieces)


class Rendering(NamedTuple):
    """A file is `head`, the `line(step, move)` of each move joined by `separator`, and `tail`."""

    line: Callable[[int, Move], bytes]
    head: bytes = b""
    separator: bytes = b""
    tail: bytes = b""


class StateArray(NamedTuple):
    """A row of peg codes for each state. The engine checks the codes as it reads them."""

    states: Array
    pegs: tuple[Label, ...]
    allowed: Allowed
    name: str = "states"

    @property
    def codes(self) -> tuple[int, ...]:
        return peg_codes(self.pegs)

    @property
    def actions(self) -> int:
        return len(self.pegs) * (len(self.pegs) - 1)

    @property
    def action_type(self) -> str:
        return "i1" if self.actions <= 128 else "i2"

    @property
    def distance_type(self) -> type:
        """The type for distances: int64, or Python's integers where that is too narrow."""
        is_largest = len(self.pegs) == 3 and self.states.shape[1] == word_disks(self.allowed)
        return object if is_largest else np.int64

    def bad_code(self, row: int) -> ValueError:
        cells = enumerate(self.states[row].tolist(), 1)
        disk, code = next((disk, code) for disk, code in cells if code not in self.codes)
        return ValueError(
            f"{self.name} has {code} for disk {disk} in row {row}; "
            f"peg codes are {listed(self.codes)}"
        )
