"""Moves whose parts are named: the rows under a header, and JSON objects."""

import csv
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from .phrases import MAX_MOVE_CHARS, Phrasebook
from .roles import Said
from .words import (
    COUNTER,
    DISK,
    FILLER,
    KEYWORDS,
    PEG,
    ROLES,
    SOURCE,
    TARGET,
    UNKNOWN,
    VALUE,
    is_number,
    unquoted,
)

ACTION = "action"  # a column that holds a whole move, such as "A -> C"
OTHER = "other"

_SPACES = " "
_DELIMITERS = "|", "│", "\t", ";", ",", _SPACES
_DEFUSED = re.compile(r"'['\s]*[-=+@－＝＋＠]")  # how csv keeps a label from being a formula
_STRING = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
_MEMBER = re.compile(rf"({_STRING}|\w+)\s*[:=]\s*({_STRING}|\[[^][]*\]|[^][{{}},]*)")


class Columns(NamedTuple):
    delimiter: str
    roles: tuple[str, ...]

    @property
    def usual_width(self) -> int | None:
        """How many values a row has, if position alone would give them the same roles."""
        named = tuple(role for role in self.roles if role != OTHER)
        return len(named) if named in ((DISK, SOURCE, TARGET), (SOURCE, TARGET)) else None


def header(line: str) -> Columns | None:
    """The columns that `line` names, if it is a header."""
    line = line.rpartition(": ")[2]
    if len(line) > MAX_MOVE_CHARS or not re.search(
        "(?i)from|so?u?rc|origin|start|move|action|dis[ck]", line
    ):
        return None
    for delimiter in _DELIMITERS:
        for cells in _splits(line, delimiter):
            roles = tuple(map(role_of, cells))
            named = set(roles) - {OTHER}
            is_terse = all(len(c.split()) <= 4 and not c.strip().isdecimal() for c in cells)
            if not is_terse or (delimiter == _SPACES and roles.count(OTHER) > 1):
                continue
            lacks_a_peg = roles in ((DISK, SOURCE), (DISK, TARGET))  # so no row passes for a pair
            if {SOURCE, TARGET} <= named or (ACTION in named and len(named) > 1) or lacks_a_peg:
                return Columns(delimiter, roles)
    return None


def row(line: str, columns: Columns, book: Phrasebook) -> Said | None:
    """The move in a row of the table, if `line` is one."""
    width = len(columns.roles)
    for cells in _splits(line, columns.delimiter):
        if columns.delimiter == _SPACES:
            if len(cells) == width + 1 and cells[0].isdecimal():
                cells = cells[1:]  # the index that pandas prints
            if len(cells) != width:
                continue
        if not "".join(cells[width:]).strip():
            cells += [""] * (width - len(cells))
            return _named_move(zip(columns.roles, cells, strict=False), book)
    return None


def names_pegs(line: str, columns: Columns, book: Phrasebook) -> bool:
    """Whether `line` is a row in all but its disk."""
    roles = tuple(OTHER if role == DISK else role for role in columns.roles)
    return len(line) <= MAX_MOVE_CHARS and bool(row(line, columns._replace(roles=roles), book))


def json_object(text: str, book: Phrasebook) -> Said | None:
    """The move in a JSON object or a Python dict."""
    members = [
        (role_of(key), unquoted(value) if value.startswith(("'", '"')) else value)
        for key, value in _MEMBER.findall(text)
        if value.strip()
    ]
    return _named_move(members, book, is_csv=False)


def values_in_order(mapping: Mapping[Any, Any]) -> list[Any]:
    """The disk, if there is one, the source and the target of a mapping; else nothing."""
    members = [(role_of(key), value) for key, value in mapping.items() if isinstance(key, str)]
    named = _by_role(members)
    return (
        [named[role] for role in (DISK, SOURCE, TARGET) if role in named] if _aimed(named) else []
    )


@lru_cache(256)
def role_of(name: str) -> str:
    """The role of a column or key: from_peg, "Disk #" and targetRod each have one."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?i:(?=peg|rod|id\b))", " ", name[:100])
    words = re.findall(r"[^\W_]+", spaced.lower())
    kinds = {KEYWORDS.get(word, UNKNOWN) for word in words} - {FILLER, PEG}
    if len(kinds) == 1 and kinds <= set(ROLES):
        return kinds.pop()
    if words in (["move"], ["action"]):
        return COUNTER if "#" in name else ACTION
    return COUNTER if "#" in name or (words and not kinds) else OTHER


def _splits(line: str, delimiter: str) -> list[list[str]]:
    if delimiter == _SPACES:
        return [re.split(r"\s{2,}", line.strip()), line.split()]
    with suppress(csv.Error):
        cells = next(csv.reader([line], delimiter=delimiter), [])
        if len(cells) > 1:
            return [cells]
    return []


def _by_role(members: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Nothing, if two columns claim one part of the move."""
    named: dict[str, Any] = {}
    for role, value in members:
        if role in named and role in (DISK, SOURCE, TARGET):
            return {}
        named[role] = value
    return named


def _aimed(named: dict[str, Any]) -> bool:
    return SOURCE in named and TARGET in named


def _named_move(
    members: Iterable[tuple[str, str]], book: Phrasebook, is_csv: bool = True
) -> Said | None:
    named = _by_role(members)
    disk = _value(named[DISK], book, False) if DISK in named else None
    if DISK in named and not (disk and is_number(disk)):
        return None
    if _aimed(named):
        source, target = (_value(named[role], book, is_csv) for role in (SOURCE, TARGET))
        if not source or not target or not (disk or book.is_label(source) or book.is_label(target)):
            return None
        return Said(int(disk) if disk else None, source, target)
    said = book.move(named.get(ACTION, ""))
    if not said or (disk and said.disk not in (None, int(disk))):
        return None
    return Said(int(disk) if disk else said.disk, said.source, said.target)


def _value(cell: str, book: Phrasebook, is_csv: bool) -> str | None:
    if is_csv and _DEFUSED.match(cell) and cell[1:] in book.labels:
        return cell[1:]
    if cell in book.labels or (cell.isdecimal() and len(cell) < 9):
        return cell
    if len(cell) > MAX_MOVE_CHARS:
        return None
    atoms = [atom for atom in book.atoms(cell) if atom.kind not in (DISK, PEG)]
    is_value = len(atoms) == 1 and (atoms[0].kind == VALUE or atoms[0].text.isalpha())
    return atoms[0].text if is_value else None
