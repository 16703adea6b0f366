"""Shapes whose parts are named: the rows under a header, and JSON objects."""

import csv
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from . import english, tokens
from .boundaries import first_move_ends
from .lexicon import MAX_CLAUSE, NUMBER_SLOT, Lexicon, slot_count
from .meanings import Kind, Phrase
from .phrases import phrase_of
from .sketch import Sketch

T = TypeVar("T")


class Column(Enum):
    """What a column, or a key of an object, holds."""

    DISK = auto()
    SOURCE = auto()
    TARGET = auto()
    COUNTER = auto()
    ACTION = auto()  # a whole move, such as "A -> C"
    STACK = auto()  # the disks on one peg
    OTHER = auto()

    __hash__ = object.__hash__  # as for Kind


_PARTS_OF_A_MOVE = Column.DISK, Column.SOURCE, Column.TARGET
_BY_TOKEN = {
    tokens.DISK: Column.DISK,
    tokens.FROM: Column.SOURCE,
    tokens.SOURCE: Column.SOURCE,
    tokens.TO: Column.TARGET,
    tokens.ON: Column.TARGET,
    tokens.TARGET: Column.TARGET,
    tokens.STEP: Column.COUNTER,
}
_SPACES = " "
_DELIMITERS = "|", "│", "\t", ";", ",", _SPACES
_MOST_WORDS = 4  # in a column's name, and unknown ones in a header of spaces; more make a sentence
_ONE_SLIP = 0.85  # by difflib's ratio: a word of four letters that lacks one
_STRING = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
_MEMBER = re.compile(rf"({_STRING}|\w+)\s*[:=]\s*(?![{{\s])({_STRING}|\[[^][]*\]|[^][{{}},]*)")
_ONE_VALUE = tokens.pattern(
    "[^NUMBER LABEL UNKNOWN]* (VALUE) [^NUMBER LABEL UNKNOWN]*"  # "Peg A"
    "| PEG? (UNKNOWN) PEG?"  # "middle"
    "| UNKNOWN{1,2} OPEN? (VALUE) CLOSE?"  # "Turm A"
    "| (VALUE) OPEN UNKNOWN+ CLOSE"  # "A (left)"
)


class Columns(NamedTuple):
    delimiter: str
    roles: tuple[Column, ...]

    def fits_by_position(self, values: int) -> bool:
        """Whether so many values would get the same roles from their positions as from here."""
        named = tuple(role for role in self.roles if role in _PARTS_OF_A_MOVE)
        if named in ((), (Column.DISK,)):
            return True
        return named in (_PARTS_OF_A_MOVE, _PARTS_OF_A_MOVE[1:]) and values == len(named)


class _Cell(NamedTuple):
    role: Column
    shape: str
    first_slot: int


def header(lexicon: Lexicon, line: str) -> Columns | None:
    """The columns that `line` names, if it is a header."""
    line = line.rpartition(": ")[2]
    if len(line) > MAX_CLAUSE or not english.HEADER_HINT.search(line):
        return None
    if english.QUERY.match(line):
        return None
    for delimiter in _DELIMITERS:
        if delimiter not in line:
            continue
        for names in _splits(line, delimiter):
            roles = _roles_of_names(lexicon, names, delimiter)
            if roles and _can_hold_moves(roles, line):
                pair = Sketch(lexicon.blank(line)[0]).pair()
                is_a_move = pair and pair["target"] != tokens.UNKNOWN  # "from A, to C"
                return None if is_a_move else Columns(delimiter, roles)
    return None


def misspelt_name(line: str) -> str | None:
    """A word of a header that nearly names a part of a move, so that its column is passed over."""
    for word in re.findall("[a-z]+", line.lower()):
        if word not in english.TOKENS and get_close_matches(word, english.COLUMNS, 1, _ONE_SLIP):
            return str(word)
    return None


def row(shape: str, columns: Columns) -> Phrase | None:
    """What a shape says as a row of the table, if it is laid out as one."""
    roles = columns.roles
    for shapes in _splits(shape, columns.delimiter):
        if columns.delimiter == _SPACES:
            if len(shapes) == len(roles) + 1 and shapes[0] == NUMBER_SLOT:  # the index of pandas
                roles = Column.COUNTER, *roles
            if len(shapes) != len(roles):
                continue
        has_surplus = "".join(shapes[len(roles) :]).strip()
        if not has_surplus or roles[-1] in (Column.STACK, Column.OTHER):
            return _row_of_cells(shapes, roles)
    return None


def json_object(shape: str) -> Phrase | None:
    """What a JSON object or a Python dict says, if its keys name the parts of a move."""
    cells = [
        _Cell(column_named(member[1]), member[2], slot_count(shape[: member.start(2)]))
        for member in _MEMBER.finditer(shape)
    ]
    if not any(cell.role in (Column.SOURCE, Column.TARGET, Column.ACTION) for cell in cells):
        return None
    if shape.count("{") != shape.count("}"):
        return Phrase(Kind.DAMAGED)
    return _phrase_of_cells(cells)


def values_in_order(members: Iterable[tuple[object, T]]) -> list[T]:
    """Among named values: the disk if there is one, the source and the target. Or nothing."""
    named = _by_role((column_named(k), v) for k, v in members if isinstance(k, str))
    if Column.SOURCE not in named or Column.TARGET not in named:
        return []
    return [named[role] for role in _PARTS_OF_A_MOVE if role in named]


def column_named(name: str) -> Column:
    """The role of a column or key: from_peg, "Disk #" and targetRod each have one."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?i:(?=peg|rod|id\b))", " ", name[:100])
    words = re.findall(r"[^\W_]+", spaced.lower())
    if len(words) == 1 and words[0] in english.ACTION_COLUMNS:
        return Column.COUNTER if "#" in name else Column.ACTION
    telling = {english.TOKENS.get(word, tokens.UNKNOWN) for word in words}
    telling -= {"", tokens.PEG, tokens.VERB}
    roles = {_BY_TOKEN.get(token, Column.OTHER) for token in telling}
    if len(roles) == 1 and Column.OTHER not in roles:
        return roles.pop()
    is_only_fillers = words and not roles  # "Move number"
    return Column.COUNTER if "#" in name or is_only_fillers else Column.OTHER


def _roles_of_names(lexicon: Lexicon, names: list[str], delimiter: str) -> tuple[Column, ...]:
    """Nothing, if these are rather the parts of a sentence or of a row."""
    if any(name.strip().isdecimal() for name in names):
        return ()
    is_framed = delimiter == "|" and not names[0] and not names[-1]  # as no sentence is
    if not is_framed and any(len(name.split()) > _MOST_WORDS for name in names):
        return ()
    unknown = sum(name.lower() not in english.TOKENS for name in names)
    if delimiter == _SPACES and unknown > _MOST_WORDS:
        return ()
    roles = tuple(Column.STACK if _names_a_peg(lexicon, n) else column_named(n) for n in names)
    if delimiter == _SPACES and roles.count(Column.OTHER) > 1:
        return ()
    if roles.count(Column.STACK) not in (0, lexicon.peg_count):  # "from A to C"
        return ()
    return roles


def _can_hold_moves(roles: tuple[Column, ...], line: str) -> bool:
    named = set(roles) - {Column.OTHER}
    if {Column.SOURCE, Column.TARGET} <= named:
        return True
    if Column.ACTION in named and len(named) > 1 and not line.rstrip().endswith((".", ":")):
        return True
    if roles in ((Column.DISK, Column.SOURCE), (Column.DISK, Column.TARGET)):
        return True  # it lacks a peg, and as a table none of its rows passes for a pair
    return named == {Column.COUNTER, Column.STACK} and Column.OTHER not in roles[1:-1]


def _row_of_cells(shapes: list[str], roles: tuple[Column, ...]) -> Phrase:
    is_aligned = len(shapes) == len(roles)
    shapes = shapes + [""] * (len(roles) - len(shapes))
    cells = [
        _Cell(role, shapes[i], slot_count("".join(shapes[:i]))) for i, role in enumerate(roles)
    ]
    phrase = _phrase_of_cells(cells)
    if not is_aligned:
        return phrase._replace(is_row=True)
    if set(roles) - {Column.OTHER} == {Column.COUNTER, Column.STACK}:  # a table of states
        phrase = Phrase(Kind.DECORATION)
    if phrase.kind in (Kind.SURE, Kind.DECORATION):
        stacks = [cell for cell in cells if cell.role is Column.STACK]
        slots = [
            range(cell.first_slot, cell.first_slot + slot_count(cell.shape)) for cell in stacks
        ]
        phrase = phrase._replace(stacks=tuple(map(tuple, slots)))
    if phrase.kind is Kind.PROSE and len(roles) > 2 and roles[-1] in (Column.STACK, Column.OTHER):
        return Phrase(Kind.DECORATION)  # the row of the start, which has no move
    return phrase._replace(is_row=True)


def _phrase_of_cells(cells: list[_Cell]) -> Phrase:
    named = _by_role((cell.role, cell) for cell in cells)
    disk, source, target = (_value(named.get(role)) for role in _PARTS_OF_A_MOVE)
    counter = _value(named.get(Column.COUNTER))
    if Column.ACTION in named and not (Column.SOURCE in named and Column.TARGET in named):
        move = _move_in(named[Column.ACTION])
        if not move:
            return Phrase(Kind.DAMAGED)
        stated, source, target = move
        if Column.DISK not in named:
            disk = stated
    elif counter is None:  # beside "from" and "to", a column "move" counts
        counter = _value(named.get(Column.ACTION))

    if source is None or target is None or (Column.DISK in named and not isinstance(disk, int)):
        has_a_value = any(isinstance(part, int) for part in (disk, source, target))
        return Phrase(Kind.DAMAGED if has_a_value or not named else Kind.PROSE)
    if isinstance(source, str) and isinstance(target, str) and disk is None:
        return Phrase(Kind.PROSE)
    assert not isinstance(disk, str)
    return Phrase(Kind.SURE, source, target, disk, counter if isinstance(counter, int) else None)


def _move_in(cell: _Cell) -> list[int | str | None] | None:
    """The disk, the source and the target of a cell that is one whole move."""
    sketch = Sketch(cell.shape)
    phrase = phrase_of(sketch)
    if first_move_ends(sketch) or phrase.kind in (Kind.PLAN, Kind.DAMAGED):
        return None
    parts = [phrase.disk, phrase.source, phrase.target]
    if phrase.source is None and len(phrase.spare) in (2, 3):  # "[1, 0, 2]"
        parts[-len(phrase.spare) :] = phrase.spare
    elif phrase.disk is None and len(phrase.spare) == 1 and NUMBER_SLOT in cell.shape:  # "1: A->C"
        parts[0] = phrase.spare[0]
    return [part + cell.first_slot if isinstance(part, int) else part for part in parts]


def _value(cell: _Cell | None) -> int | str | None:
    """The slot of a cell that is one value, or its word."""
    if not cell:
        return None
    sketch = Sketch(cell.shape)
    found = _ONE_VALUE.fullmatch(sketch.tokens)
    if not found:
        return None
    value = sketch.value(found.start(found.lastindex or 0))
    return value + cell.first_slot if isinstance(value, int) else value


def _names_a_peg(lexicon: Lexicon, name: str) -> bool:
    label = re.sub(rf"(?i)^(?:{english.A_PEG})[ _]?", "", name.strip(" *`\"'"))
    return lexicon.peg(label) >= 0 and label.lower() not in english.TOKENS


def _splits(line: str, delimiter: str) -> list[list[str]]:
    """The ways to part a line into cells."""
    if delimiter == _SPACES:
        return [re.split(r"\s{2,}", line.strip()), line.split()]
    safe = line.replace("\n", " ").replace(NUMBER_SLOT, "\2")  # before 3.11, csv refuses NUL
    with suppress(csv.Error):
        cells = next(csv.reader([safe], delimiter=delimiter), [])
        if len(cells) > 1:
            return [[cell.replace("\2", NUMBER_SLOT) for cell in cells]]
    return []


def _by_role(members: Iterable[tuple[Column, T]]) -> Mapping[Column, T]:
    """Nothing, if two columns claim one part of the move."""
    named: dict[Column, T] = {}
    for role, value in members:
        if role in named and role in _PARTS_OF_A_MOVE:
            return {}
        named.setdefault(role, value)
    return named
