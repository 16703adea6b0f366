"""hanoi_fast in plain Python: the same interface, results and errors, without the core.

It is there to be read, and to be the oracle of the tests. So it shares no code with the fast engine
that solves, encodes or replays moves. It does share the interface: the argument checks, slicing,
the reader of texts and the judge's wording. The two engines agreeing says nothing about those.

It opens with the two textbook algorithms. After them come the tasks of other puzzles, the
breadth-first search, files, checking, arrays of states, and the engine that offers it all.
"""

from __future__ import annotations

import io
import json
import re
import struct
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, islice, permutations, repeat
from typing import TYPE_CHECKING, Any, NamedTuple

from . import __version__ as __version__
from ._api import Api
from ._checking.verdict import Attempt, Verdict
from ._engine import Array, ArrayForm, Chunk, Format, Record, Rendering, StateArray, Weight
from ._model.candidate import UNKNOWN, UNSTATED, Reason, Rows
from ._model.columns import csv_cell
from ._model.lazy import np
from ._model.pegs import Label, peg_codes
from ._model.puzzle import CHECKED_STATES, Move, Puzzle, require_reach
from ._model.rules import Allowed
from ._model.states import MAX_DISKS, State, stacks
from ._reading.folding import COUNTER, KNOWN_WORD, LARGE, NUMBER, SPACES, WHITESPACE
from ._solution.buffers import array_type, largest_value
from ._system.files import gzipped
from ._trace import Event, trace


def _recursion(n: int, source: Label, spare: Label, target: Label) -> list[Move]:
    moves: list[Move] = []
    shared_move = cache(Move)  # a long list has few distinct moves

    def carry(height: int, source: Label, spare: Label, target: Label) -> None:
        if height > 0:
            carry(height - 1, source, target, spare)
            moves.append(shared_move(height, source, target))
            carry(height - 1, spare, source, target)

    carry(n, source, spare, target)
    return moves


def _explicit_stack(
    solver: Solver,
    first: int,
    stop: int,
    keep_whole: Callable[[Tower], bool] = lambda tower: False,
    backwards: bool = False,
) -> Iterator[MoveOrTower]:
    """The moves from `first` to `stop`, from a stack of pending tasks.

    A task is one move, or a tower that breaks into smaller tasks. One that ends before `first` is
    skipped unopened. A tower that `keep_whole` accepts is handed out unopened.
    """
    order = 1 if backwards else -1  # the next task is at the end of the list
    to_skip = solver.size - stop if backwards else first
    to_go = stop - first
    pending = solver.tasks[::order]
    while to_go > 0:
        task = pending.pop()
        length = solver.length(task)
        if length <= to_skip:
            to_skip -= length
        elif isinstance(task, Move) or (to_skip == 0 and length <= to_go and keep_whole(task)):
            yield task
            to_go -= length
        else:
            pending += solver.subtasks(task)[::order]


_UNSIGNED = {1: "B", 2: "H", 4: "I", 8: "Q"}  # for struct, by width


class PlainPlan:
    """Answers every question about a solution from `_explicit_stack`."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._solver = puzzle, solver_for(puzzle)
        self._code = dict(zip(puzzle.pegs, peg_codes(puzzle.pegs), strict=True))
        self.size = self._solver.size

    def walk(self, first: int, stop: int, backwards: bool = False) -> Iterator[Move]:
        tasks = _explicit_stack(self._solver, first, stop, backwards=backwards)
        return (task for task in tasks if isinstance(task, Move))

    def move(self, index: int) -> Move:
        return next(self.walk(index, index + 1))

    def to_list(self, first: int, stop: int, convert: Callable[[Move], Any] | None) -> list[Any]:
        shared: Callable[[Move], Any] = cache(Move._make if convert is None else convert)
        return [shared(move) for move in self.walk(first, stop)]

    def state(self, index: int) -> State:
        pegs = self._puzzle.pegs
        piles = dict(zip(pegs, stacks(self._puzzle.start, len(pegs)), strict=True))
        for task in self._whole_tasks(0, index):
            height = 1 if isinstance(task, Move) else task.height
            piles[task.target] += piles[task.source][-height:]
            piles[task.source] = piles[task.source][:-height]
        return tuple(piles.values())

    def _whole_tasks(self, first: int, stop: int) -> list[MoveOrTower]:
        return list(_explicit_stack(self._solver, first, stop, keep_whole=lambda tower: True))

    def total(self, first: int, stop: int, weigh: Weight, disk: int | None = None) -> int:
        totals: dict[MoveOrTower, int] = {}  # equal tasks have equal totals, so each is summed once
        whole_tasks = self._whole_tasks(first, stop)
        pending = whole_tasks[::-1]
        while pending:
            task = pending.pop()
            if isinstance(task, Move):
                totals[task] = weigh(task)
            elif task not in totals:
                parts = self._solver.subtasks(task) if task.may_move(disk) else []
                if unknown := [part for part in parts if part not in totals]:
                    pending += [task, *reversed(unknown)]
                else:
                    totals[task] = sum(totals[part] for part in parts)
        return sum(totals[task] for task in whole_tasks)

    def find(
        self, first: int, stop: int, matches: Weight, disk: int | None, last: bool
    ) -> int | None:
        searched: set[Tower] = set()

        def is_barren(tower: Tower) -> bool:
            """Whether a tower is known to hold no match, as an equal one was searched before."""
            barren = tower in searched or not tower.may_move(disk)
            searched.add(tower)
            return barren

        passed = 0
        for task in _explicit_stack(self._solver, first, stop, is_barren, backwards=last):
            if isinstance(task, Move) and matches(task):
                return stop - 1 - passed if last else first + passed
            passed += self._solver.length(task)
        return None

    def bundles(self, first: int, stop: int, most: int) -> Iterator[tuple[int, int]]:
        return ((at, min(most, stop - at)) for at in range(first, stop, most))

    def fill(
        self, first: int, stop: int, out: Any, record: Record, threads: int | None, new: bool
    ) -> None:
        self._pack(self.walk(first, stop), out, record)

    def batches(self, first: int, stop: int, rows: int, form: ArrayForm) -> Iterator[Array]:
        moves = self.walk(first, stop)
        for at in range(first, stop, rows):
            out = np.empty((min(rows, stop - at), *form.columns), form.dtype)
            self._pack(islice(moves, len(out)), out, form.record)
            yield out

    def take(self, first: int, stop: int, indexes: Array, out: Array, record: Record) -> None:
        self._pack((self.move(first + index) for index in indexes.tolist()), out, record)

    def _pack(self, moves: Iterable[Move], out: Any, record: Record) -> None:
        action_id = {pair: number for number, pair in enumerate(permutations(self._puzzle.pegs, 2))}
        for index, (disk, source, target) in enumerate(moves):
            values = {"disk": disk, "source": self._code[source], "target": self._code[target]}
            values["action"] = action_id[source, target]
            struct.pack_into(f"{record.size}x", out, index * record.size)
            for cell in record.cells:
                form = ("<" if cell.order == "little" else ">") + _UNSIGNED[cell.width]
                struct.pack_into(form, out, index * record.size + cell.offset, values[cell.field])

    def fill_states(self, first: int, stop: int, out: Array) -> None:
        for peg, pile in zip(self._puzzle.pegs, self.state(first), strict=True):
            for disk in pile:
                out[0, disk - 1] = self._code[peg]
        for row, move in enumerate(self.walk(first, stop), 1):
            out[row] = out[row - 1]
            out[row, move.disk - 1] = self._code[move.target]

    def take_states(self, first: int, stop: int, indexes: Array, out: Array) -> None:
        for row, index in zip(out, indexes.tolist(), strict=True):
            for peg, pile in enumerate(self.state(first + index)):
                for disk in pile:
                    row[disk - 1] = peg

    def rendering(self, format: Format, moves: int) -> Rendering:
        return _npy(self._puzzle, moves) if format.name == "npy" else _text(format)

    def file(
        self, first: int, stop: int, format: Format, rendering: Rendering, is_gzip: bool
    ) -> Iterator[Chunk]:
        lines = map(rendering.line, range(first + 1, stop + 1), self.walk(first, stop))
        chunks = chain([rendering.head], _joined(lines, rendering.separator), [rendering.tail])
        return gzipped(chunks) if is_gzip else chunks


# Every puzzle as tasks


class Tower(NamedTuple):
    """Carry the disks `smallest` to `largest` from `source` to `target`."""

    smallest: int
    largest: int
    source: Label
    target: Label
    spares: tuple[Label, ...]

    @property
    def height(self) -> int:
        return self.largest - self.smallest + 1

    def may_move(self, disk: int | None) -> bool:
        return disk is None or self.smallest <= disk <= self.largest


MoveOrTower = Move | Tower


def solver_for(puzzle: Puzzle) -> Solver:
    if len(puzzle.pegs) == 3:
        return ThreePegs(puzzle)
    if puzzle.rule == "classic" and puzzle.is_between_towers:
        return FrameStewart(puzzle)
    return Search(puzzle)


def _fewest_moves(start: bytes, goal: bytes, pegs: int, allowed: Allowed) -> int:
    """The fewest moves, on three pegs or within the reach of a table."""
    if pegs == 3:
        return ThreePegs(Puzzle(len(goal), (0, 1, 2), start, goal, (), allowed)).size
    return int(distances_to(goal, pegs, allowed)[number_of(start, pegs)])


class Solver:
    """The tasks of one puzzle: the first ones, how each breaks up, and how long each takes."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        start = [puzzle.pegs[peg] for peg in puzzle.start]
        goal = [puzzle.pegs[peg] for peg in puzzle.goal]
        while start and start[-1] == goal[-1]:  # large disks that are in place stay there
            start.pop()
            goal.pop()
        self.tasks = self.route(start, goal) if start else []
        self.size = sum(map(self.length, self.tasks))

    def route(self, start: list[Label], goal: list[Label]) -> list[MoveOrTower]:
        """The tasks from `start` to `goal`, which give each disk's peg and differ in the last."""
        return [self.tower(len(start), start[-1], goal[-1])]

    def length(self, task: MoveOrTower) -> int:
        if isinstance(task, Move):
            return 1
        return _frame_stewart(len(task.spares)).lengths[task.height]

    def subtasks(self, tower: Tower) -> list[MoveOrTower]:
        smallest, largest, source, target, (spare, *_) = tower
        if tower.height == 0:
            return []
        if self.allows(source, target):
            return [
                Tower(smallest, largest - 1, source, spare, (target,)),
                Move(largest, source, target),
                Tower(smallest, largest - 1, spare, target, (source,)),
            ]
        return [
            Tower(smallest, largest - 1, source, target, (spare,)),
            Move(largest, source, spare),
            Tower(smallest, largest - 1, target, source, (spare,)),
            Move(largest, spare, target),
            Tower(smallest, largest - 1, source, target, (spare,)),
        ]

    def allows(self, source: Label, target: Label) -> bool:
        pegs = self.puzzle.pegs
        return (pegs.index(source), pegs.index(target)) in self.puzzle.allowed

    def tower(self, height: int, source: Label, target: Label) -> Tower:
        spares = tuple(peg for peg in self.puzzle.pegs if peg not in (source, target))
        return Tower(1, height, source, target, spares)


class FrameStewart(Solver):
    def subtasks(self, tower: Tower) -> list[MoveOrTower]:
        """Park the top disks on a spare, and do without that peg meanwhile."""
        smallest, largest, source, target, (via, *others) = tower
        if not others or tower.height <= 1:
            return super().subtasks(tower)
        cut = smallest + _frame_stewart(len(tower.spares)).parked[tower.height]
        return [
            Tower(smallest, cut - 1, source, via, self._in_order(*others, target)),
            Tower(cut, largest, source, target, tuple(others)),
            Tower(smallest, cut - 1, via, target, self._in_order(*others, source)),
        ]

    def _in_order(self, *pegs: Label) -> tuple[Label, ...]:
        return tuple(peg for peg in self.puzzle.pegs if peg in pegs)


class Search(Solver):
    def route(self, start: list[Label], goal: list[Label]) -> list[MoveOrTower]:
        require_reach(self.puzzle, MOST_STATES, " of the reference")
        _, pegs, first, last, _, allowed = self.puzzle
        path = _shortest_path(first, last, len(pegs), allowed)
        return [Move(disk, pegs[a], pegs[b]) for disk, a, b in path]


class _Trip(NamedTuple):
    """Tasks, with their length. A trip holds other trips whole, so that joining copies nothing."""

    length: int = 0
    legs: tuple[Any, ...] = ()


class ThreePegs(Solver):
    def length(self, task: MoveOrTower) -> int:
        if isinstance(task, Move):
            return 1
        pair = self.puzzle.pegs.index(task.source), self.puzzle.pegs.index(task.target)
        return _tower_lengths(self.puzzle.allowed, self.puzzle.n)[task.height][pair]

    def route(self, start: list[Label], goal: list[Label]) -> list[MoveOrTower]:
        if len(set(start)) == len(set(goal)) == 1:
            return super().route(start, goal)
        pegs = self.puzzle.pegs
        gather = spread = dict.fromkeys(pegs, _Trip())  # to and from a tower of the disks so far
        for disk, (a, b) in enumerate(zip(start[:-1], goal[:-1], strict=True), 1):
            onto = {x: {p: self._carry(disk - 1, p, x) for p in pegs} for x in pegs}
            off = {x: {p: onto[p][x] for p in pegs} for x in pegs}
            gather = {
                x: gather[x] if x == a else self._best(disk, a, x, gather, onto[x]) for x in pegs
            }
            spread = {
                x: spread[x] if x == b else self._best(disk, x, b, off[x], spread) for x in pegs
            }
        tasks: list[MoveOrTower] = []
        pending: list[MoveOrTower | _Trip] = [
            self._best(len(start), start[-1], goal[-1], gather, spread)
        ]
        while pending:
            leg = pending.pop()
            if isinstance(leg, _Trip):
                pending += reversed(leg.legs)
            else:
                tasks.append(leg)
        return tasks

    def _best(
        self, disk: int, a: Label, b: Label, clear: dict[Label, _Trip], then: dict[Label, _Trip]
    ) -> _Trip:
        """The shorter of a disk's two ways from a to b. The trips in `clear` make room for it."""
        (c,) = self.tower(disk, a, b).spares
        trips = []
        if self.allows(a, b):
            trips.append(self._join(clear[c], Move(disk, a, b), then[c]))
        if self.allows(a, c) and self.allows(c, b):
            back = self.tower(disk - 1, b, a)
            trips.append(self._join(clear[b], Move(disk, a, c), back, Move(disk, c, b), then[a]))
        return min(trips, key=lambda trip: trip.length)

    def _carry(self, height: int, source: Label, target: Label) -> _Trip:
        return _Trip() if source == target else self._join(self.tower(height, source, target))

    def _join(self, *legs: MoveOrTower | _Trip) -> _Trip:
        return _Trip(sum(x.length if isinstance(x, _Trip) else self.length(x) for x in legs), legs)


class _Splits(NamedTuple):
    lengths: list[int]  # for each height, the number of moves
    parked: list[int]  # and how many disks to park; the most, where choices tie


@cache
def _frame_stewart(spares: int) -> _Splits:
    if spares == 1:
        return _Splits([2**height - 1 for height in range(MAX_DISKS + 1)], [])
    with_fewer_pegs = _frame_stewart(spares - 1).lengths
    lengths, parked = [0, 1], [0, 0]
    for height in range(2, MAX_DISKS + 1):
        # The new disk joins either the parked disks or the others. At least one is parked.
        options = [k for k in (parked[-1] + 1, parked[-1]) if k > 0]
        costs = {k: 2 * lengths[k] + with_fewer_pegs[height - k] for k in options}
        parked.append(min(options, key=costs.__getitem__))
        lengths.append(costs[parked[-1]])
    return _Splits(lengths, parked)


@lru_cache(2)
def _tower_lengths(allowed: Allowed, n: int) -> list[dict[tuple[int, int], int]]:
    """For each height, the moves that take a tower between two of three pegs."""
    trios = list(permutations(range(3)))
    lengths = [{(a, b): 0 for a, b, _ in trios}]
    for _ in range(n):
        t = lengths[-1]
        straight = {(a, b): t[a, c] + 1 + t[c, b] for a, b, c in trios if (a, b) in allowed}
        lengths.append({(a, b): 2 * t[a, b] + t[b, a] + 2 for a, b, _ in trios} | straight)
    return lengths


# Breadth-first search. A state is a number, whose digit i is the peg of disk i + 1.


MOST_STATES = 4**10


def number_of(positions: bytes, pegs: int) -> int:
    number = 0
    for peg in reversed(positions):
        number = number * pegs + peg
    return number


def levels(root: bytes, pegs: int, allowed: Allowed) -> Iterator[Array]:
    """The states that are 0, 1, 2 and so on moves from `root`."""
    size = pegs ** len(root)
    seen, level = np.zeros(size, bool), np.array([number_of(root, pegs)])
    while len(level):
        seen[level] = True
        yield level
        top = np.full((pegs, len(level)), size)  # the place value of each peg's top disk
        for disk in reversed(range(len(root))):
            top[level // pegs**disk % pegs, np.arange(len(level))] = pegs**disk
        after = np.concatenate([(level + (b - a) * top[a])[top[a] < top[b]] for a, b in allowed])
        level = np.unique(after[~seen[after]])


def reverse(allowed: Allowed) -> Allowed:
    return frozenset((b, a) for a, b in allowed)


@lru_cache(32)
def distances_to(goal: bytes, pegs: int, allowed: Allowed) -> Array:
    table = np.zeros(pegs ** len(goal), np.uint32)
    for distance, level in enumerate(levels(goal, pegs, reverse(allowed))):
        table[level] = distance
    return table


def _shortest_path(
    start: bytes, goal: bytes, pegs: int, allowed: Allowed
) -> list[tuple[int, int, int]]:
    """A shortest path as (disk, source, target), through the lowest state that is halfway."""
    while start and start[-1] == goal[-1]:
        start, goal = start[:-1], goal[:-1]
    if not start:
        return []
    forwards, backwards = levels(start, pegs, allowed), levels(goal, pegs, reverse(allowed))
    ahead, behind, moves = next(forwards), next(backwards), 0
    while not len(common := np.intersect1d(ahead, behind, assume_unique=True)):
        moves += 1
        ahead, behind = (ahead, next(backwards)) if moves % 2 else (next(forwards), behind)
    if moves == 1:
        return [(len(start), start[-1], goal[-1])]
    middle = bytes(int(common.min()) // pegs**disk % pegs for disk in range(len(start)))
    return _shortest_path(start, middle, pegs, allowed) + _shortest_path(
        middle, goal, pegs, allowed
    )


# Files


def _text(format: Format) -> Rendering:
    name = format.name

    def text(step: int, move: Move) -> str:
        disk, source, target = move
        if format.pieces:
            return name.format(step=step, **move._asdict()) + "\n"
        match name:
            case "text":
                return f"move {disk} from {source} to {target}\n"
            case "sentence":
                return f"Move disk {disk} from {source} to {target}!\n"
            case "pairs":
                return f"{source} {target}\n"
            case "csv" | "tsv":
                return _row(name, disk, csv_cell(source), csv_cell(target))
            case "json":
                return "\n  " + json.dumps(move, ensure_ascii=False)
            case "jsonl":
                return json.dumps(move._asdict(), ensure_ascii=False) + "\n"
        raise NotImplementedError(f"the reference has no format {name!r}")

    rendering = Rendering(lambda step, move: text(step, move).encode())
    if name == "json":
        return rendering._replace(head=b"[", separator=b",", tail=b"\n]\n")
    if name in ("csv", "tsv"):
        return rendering._replace(head=_row(name, *Move._fields).encode())
    return rendering


def _row(format: str, *cells: object) -> str:
    return ("," if format == "csv" else "\t").join(map(str, cells)) + "\n"


def _joined(lines: Iterator[bytes], separator: bytes) -> Iterator[bytes]:
    before = b""
    while batch := list(islice(lines, 1000)):
        yield before + separator.join(batch)
        before = separator


def _npy(puzzle: Puzzle, moves: int) -> Rendering:
    dtype = array_type(None, largest_value(puzzle.n, puzzle.pegs))
    code = dict(zip(puzzle.pegs, peg_codes(puzzle.pegs), strict=True))
    head = io.BytesIO()
    fields = {"descr": dtype.str, "fortran_order": False, "shape": (moves, 3)}
    np.lib.format.write_array_header_1_0(head, fields)

    def row(step: int, move: Move) -> bytes:
        return np.array([move.disk, code[move.source], code[move.target]], dtype).tobytes()

    return Rendering(row, head=head.getvalue())


# Checking


class Referee:
    def __init__(self, puzzle: Puzzle) -> None:
        self.valid_moves = 0
        self.first_detour: int | None = None
        self._puzzle = puzzle
        self._piles = [list(pile) for pile in stacks(puzzle.start, len(puzzle.pegs))]
        self._to_go = self.remaining

    def play(self, rows: Rows, codes: tuple[int, ...], disk_may_be_unstated: bool) -> Reason | None:
        cells = rows.tolist()
        for disk, source, target in zip(cells[::3], cells[1::3], cells[2::3], strict=True):
            if source not in codes or target not in codes:
                return "unknown_peg"
            named = None if disk_may_be_unstated and disk == UNSTATED else disk
            if reason := self._move(named, codes.index(source), codes.index(target)):
                return reason
        return None

    def _move(self, disk: int | None, a: int, b: int) -> Reason | None:
        source, target = self._piles[a], self._piles[b]
        if a == b:
            return "same_peg"
        if (a, b) not in self._puzzle.allowed:
            return "forbidden_by_rule"
        if not source:
            return "empty_peg"
        if disk is not None and disk != source[-1]:
            return "wrong_disk"
        if target and target[-1] < source[-1]:
            return "larger_on_smaller"
        target.append(source.pop())
        self.valid_moves += 1
        if self._to_go is not None and self.first_detour is None:
            before, self._to_go = self._to_go, self.remaining
            if self._to_go != before - 1:
                self.first_detour = self.valid_moves
        return None

    def state(self) -> State:
        return tuple(map(tuple, self._piles))

    @property
    def remaining(self) -> int | None:
        n, pegs, _, goal, _, allowed = self._puzzle
        if len(pegs) > 3 and len(pegs) ** n > CHECKED_STATES:
            return None
        homes = {disk: peg for peg, pile in enumerate(self._piles) for disk in pile}
        return _fewest_moves(bytes(homes[disk] for disk in sorted(homes)), goal, len(pegs), allowed)


_MOST_ENTRIES = 16384  # in one scan


class Pattern:
    """The plain twin of the kernel that scans text for entries of one shape."""

    def __init__(self, marks: str, words: tuple[str, ...], lines: int) -> None:
        number = "([0-9]{1,18})(?![0-9])"
        meanings = {
            NUMBER: number,
            COUNTER: number,
            KNOWN_WORD: f"({'|'.join(map(re.escape, words))})",
            SPACES: " *(?! )",
            WHITESPACE: r"([ \t\r\n]*)(?![ \t\r\n])",
        }
        self._entry = re.compile("".join(meanings.get(mark, re.escape(mark)) for mark in marks))
        self._groups = [mark for mark in marks if mark in (NUMBER, COUNTER, KNOWN_WORD, WHITESPACE)]
        self._slots = [mark for mark in self._groups if mark != WHITESPACE]
        self._width = 1 + len(self._slots)
        self._words, self._lines = words, lines

    def scan(self, text: str, at: int) -> tuple[array[int], int, int]:
        cells, start, before = array("h"), at, None
        while len(cells) < _MOST_ENTRIES * self._width and (found := self._entry.match(text, at)):
            lines, values = self._lines, []
            for mark, piece in zip(self._groups, found.groups(), strict=True):
                if mark == WHITESPACE:
                    lines += piece.count("\n")
                elif mark == KNOWN_WORD:
                    values.append(self._words.index(piece))
                else:
                    values.append(len(self._words) + int(piece))
            if lines > LARGE or (before and not all(map(_follows, self._slots, before, values))):
                break
            cells.extend([lines, *(min(value, LARGE) for value in values)])
            start, at, before = at, found.end(), values
        return cells, start, at

    def rows(
        self, cells: array[int], slots: tuple[int, ...], tables: tuple[array[int], ...]
    ) -> array[int]:
        rows = array("h")
        for first in range(0, len(cells), self._width):
            for slot, table in zip(slots, tables, strict=True):
                cell = cells[first + slot]
                rows.append(table[cell] if cell < len(table) else UNKNOWN)
            if UNKNOWN in rows[-3:]:
                break
        return rows

    def lines_in(self, cells: array[int]) -> int:
        return sum(cells[:: self._width])


def _follows(mark: str, before: int, value: int) -> bool:
    if mark == COUNTER:
        return value == before + 1
    return value < LARGE or before >= LARGE


# Arrays of states, one state at a time


class PlainSurveyor:
    def __init__(self, n: int, pegs: int, allowed: Allowed) -> None:
        self.n, self.pegs, self.allowed = n, pegs, allowed

    def lengths(self, starts: Array, goals: Array, enough: int) -> Array:
        return np.array([path.size for path in self._paths(starts, goals)], object)

    def states_after(self, starts: Array, goals: Array, moves: int, from_the_end: bool) -> Array:
        paths = self._paths(starts, goals)
        rows = [path.states(path.size - moves if from_the_end else moves) for path in paths]
        return np.array(rows, "u1").reshape(starts.shape)

    def distances(self, states: Array, goal: Array, allowed: Allowed) -> Array:
        return distances(states, pegs=range(self.pegs), goal=goal, rule=allowed)

    def _paths(self, starts: Array, goals: Array) -> Iterator[Solution]:
        for start, goal in zip(starts.tolist(), goals.tolist(), strict=True):
            yield solve(self.n, pegs=range(self.pegs), start=start, goal=goal, rule=self.allowed)


def _successors(given: StateArray, row: bytes) -> dict[int, bytes]:
    """The positions after each legal action, by id."""
    options = {}
    for action, (a, b) in enumerate(permutations(range(len(given.pegs)), 2)):
        if (a, b) in given.allowed and a in row and b not in row[: row.index(a)]:
            options[action] = row.replace(bytes([a]), bytes([b]), 1)
    return options


def _distance(given: StateArray, start: bytes, goal: bytes) -> int:
    return _fewest_moves(start, goal, len(given.pegs), given.allowed)


def _with_goals(given: StateArray, aim: bytes | StateArray) -> Iterator[tuple[bytes, bytes]]:
    return zip(_rows(given), repeat(aim) if isinstance(aim, bytes) else _rows(aim), strict=False)


def _rows(given: StateArray) -> Iterator[bytes]:
    codes = given.codes
    for row, cells in enumerate(given.states.tolist()):
        if not set(cells) <= set(codes):
            raise given.bad_code(row)
        yield bytes(map(codes.index, cells))


# The engine, and the interface on it


class PlainEngine:
    name = __name__
    table_states = MOST_STATES

    def hanoi(self, puzzle: Puzzle) -> list[Move]:
        return _recursion(puzzle.n, *puzzle.pegs)

    def plan(self, puzzle: Puzzle) -> PlainPlan:
        return PlainPlan(puzzle)

    def referee(self, puzzle: Puzzle) -> Referee:
        return Referee(puzzle)

    def scanner(self, marks: str, words: tuple[str, ...], lines: int) -> Pattern:
        return Pattern(marks, words, lines)

    def optimum(self, puzzle: Puzzle) -> int | None:
        optimum = Referee(puzzle).remaining
        is_stewart = puzzle.rule == "classic" and puzzle.is_between_towers
        if optimum is None and (is_stewart or puzzle.start == puzzle.goal):
            return solver_for(puzzle).size
        return optimum

    def plain_rows(self, items: Sequence[object], labels: tuple[Label, ...], n: int) -> array[int]:
        return array("h")

    def distances(self, given: StateArray, goal: bytes | StateArray) -> Array:
        pairs = _with_goals(given, goal)
        return np.array([_distance(given, *pair) for pair in pairs], given.distance_type)

    def best_actions(self, given: StateArray, goal: bytes | StateArray) -> Array:
        def best(start: bytes, aim: bytes) -> int:
            to_go = _distance(given, start, aim)
            options = _successors(given, start).items()
            return next((i for i, after in options if _distance(given, after, aim) < to_go), -1)

        return np.array([best(*pair) for pair in _with_goals(given, goal)], given.action_type)

    def legal_actions(self, given: StateArray) -> Array:
        options = (_successors(given, row) for row in _rows(given))
        masks = [[action in legal for action in range(given.actions)] for legal in options]
        return np.array(masks, bool).reshape(len(masks), given.actions)

    def step(self, given: StateArray, actions: Array) -> tuple[Array, Array]:
        rows, legal = [], []
        for action, row in zip(actions.tolist(), _rows(given), strict=True):
            options = _successors(given, row)
            rows.append([given.codes[peg] for peg in options.get(action, row)])
            legal.append(action in options)
        return np.array(rows, given.states.dtype).reshape(given.states.shape), np.array(legal, bool)

    def surveyor(self, n: int, pegs: int, allowed: Allowed) -> PlainSurveyor:
        return PlainSurveyor(n, pegs, allowed)


_ENGINE = PlainEngine()
_API = Api(_ENGINE)

hanoi = _API.hanoi
solve = _API.solve
check = _API.check
attempts = _API.attempts
distances = _API.distances
best_actions = _API.best_actions
legal_actions = _API.legal_actions
step = _API.step
random_puzzles = _API.random_puzzles
if TYPE_CHECKING:
    from ._solution.solution import Solution
else:
    Solution = _API.Solution

__all__ = [
    "Attempt",
    "Event",
    "Move",
    "Solution",
    "Verdict",
    "attempts",
    "best_actions",
    "check",
    "distances",
    "hanoi",
    "legal_actions",
    "random_puzzles",
    "solve",
    "step",
    "trace",
]


def __dir__() -> list[str]:
    return [*__all__, *(name for name in globals() if name[:2] == "__")]
