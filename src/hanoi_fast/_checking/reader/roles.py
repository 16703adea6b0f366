"""Atoms to one move: each value gets its role from a keyword, an arrow or its position."""

from collections.abc import Callable
from typing import NamedTuple

from .words import (
    ARROW,
    COUNTER,
    DISK,
    FILLER,
    PEG,
    ROLES,
    SOURCE,
    TARGET,
    UNKNOWN,
    VALUE,
    Atom,
    is_number,
)


class Said(NamedTuple):
    """A move as it was written."""

    disk: int | None
    source: str
    target: str
    width: int = 0  # how many bare values it has, where position alone gives their roles
    may_count: bool = False  # no word says that `disk` is one, so it may be the move's number


def assign(atoms: list[Atom], is_label: Callable[[str], bool]) -> Said | None:
    """The move that `atoms` are, if they are exactly one."""
    atoms = [atom for atom in atoms if atom.kind != FILLER]
    roles: dict[str, str]
    bare: list[str] = []
    if [atom.kind for atom in atoms] == [VALUE, ARROW, VALUE, ARROW, VALUE]:
        roles = {SOURCE: atoms[0].text, DISK: atoms[2].text, TARGET: atoms[4].text}
    elif tagged := _tag(atoms):
        roles, bare = tagged
    else:
        return None

    width = 0
    if SOURCE not in roles and TARGET not in roles and len(bare) >= 2:
        width = len(bare) + (DISK in roles)
        roles[TARGET], roles[SOURCE] = bare.pop(), bare.pop()
        pegs = roles[SOURCE], roles[TARGET]
        if width > 3 and (DISK in roles or is_number(pegs[0])):
            return None  # four numbers may as well be two moves
        if is_number(pegs[0]) != is_number(pegs[1]) and not all(map(is_label, pegs)):
            return None
    is_unnamed = DISK not in roles and bool(bare)
    disk = bare.pop() if is_unnamed else roles.get(DISK)
    if bare and COUNTER not in roles and bare[-1].isdecimal():
        bare.pop()  # a number before the disk counts the moves
    if bare or SOURCE not in roles or TARGET not in roles:
        return None

    source, target = roles[SOURCE], roles[TARGET]
    if disk is None:
        names_a_peg = any(is_label(peg) or len(peg) == 1 for peg in (source, target))
        return Said(None, source, target, width) if names_a_peg else None  # "from here to there"
    return Said(int(disk), source, target, width, is_unnamed) if is_number(disk) else None


def _tag(atoms: list[Atom]) -> tuple[dict[str, str], list[str]] | None:
    """The values that a keyword or an arrow announces, by role, and the bare ones before them."""
    roles: dict[str, str] = {}
    bare: list[str] = []
    has_from = any(atom.kind == SOURCE for atom in atoms)
    awaited = None
    for i, (kind, text) in enumerate(atoms):
        if kind == PEG:
            if not _names_a_peg(atoms, i):
                return None
            awaited = None if awaited == DISK else awaited
        elif kind in (ARROW, *ROLES):
            role = TARGET if kind == ARROW else kind
            if awaited not in (None, role) and (awaited != DISK or bare):
                return None  # "from to C", or the count in "move 1 disk from A to C"
            awaited = role
        elif (
            (kind == UNKNOWN and not (awaited in (SOURCE, TARGET) and text.isalpha()))
            or awaited in roles
            or (not awaited and (SOURCE in roles or TARGET in roles))
        ):
            return None
        elif awaited:
            if awaited == TARGET and bare and not has_from:
                roles[SOURCE] = bare.pop()
            roles[awaited], awaited = text, None
        else:
            bare.append(text)
    return None if awaited else (roles, bare)


def _names_a_peg(atoms: list[Atom], i: int) -> bool:
    """True for "tower B", "left tower" and "from tower", but not for "move the tower"."""
    before = atoms[i - 1].kind if i else None
    after = atoms[i + 1].kind if i + 1 < len(atoms) else None
    return after == VALUE or before in (VALUE, UNKNOWN, ARROW, *ROLES)
