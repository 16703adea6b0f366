"""States: stacks for the caller, and positions within. Byte i is the peg index of disk i + 1."""

from collections.abc import Collection
from itertools import islice
from typing import Any, TypeAlias

from .arguments import integer, is_sequence
from .pegs import MAX_PEGS, AnyLabel, Label, peg_codes, peg_index
from .wording import listed, show

MAX_DISKS = 4096

State: TypeAlias = tuple[tuple[int, ...], ...]
Place: TypeAlias = AnyLabel | Collection[Any] | None  # a peg that holds the tower, or a state


def disk_count(n: object) -> int:
    disks = n if type(n) is int else integer(n, "n")
    if not 0 <= disks <= MAX_DISKS:
        raise ValueError(f"n must be from 0 to {MAX_DISKS}, got {show(disks)}")
    return disks


def is_tower(positions: bytes) -> bool:
    return positions == positions[:1] * len(positions)


class StackCountError(ValueError):
    """A state has another number of stacks than there are pegs."""


def stacks(positions: bytes | bytearray, peg_count: int) -> State:
    piles: list[list[int]] = [[] for _ in range(peg_count)]
    for disk in range(len(positions), 0, -1):
        piles[positions[disk - 1]].append(disk)
    return tuple(map(tuple, piles))


def positions_of(place: object, name: str, n: int, pegs: tuple[Label, ...]) -> bytes:
    if type(place) is str and place in pegs:
        return bytes([pegs.index(place)]) * n
    if positions := _plain_row(place, n, pegs):
        return positions
    if is_sequence(place):
        if is_row(place):
            return _row_positions(place, name, n, pegs)
        return _stack_positions(place, name, n, pegs)
    if not isinstance(place, str) and not hasattr(place, "__index__"):
        raise TypeError(f"{name} must be a peg's label or a state, got {show(place)}")
    return bytes([peg_index(place, name, pegs)]) * n


def _plain_row(row: Any, n: int, pegs: tuple[Label, ...]) -> bytes | None:
    """The positions of a row that needs no message. A data set has many, and this is 4 times as
    fast as checking each cell.
    """
    if getattr(row, "shape", None) == (n,) and hasattr(row, "tolist"):
        row = row.tolist()
    if type(row) not in (list, tuple) or len(row) != n or set(map(type, row)) != {int}:
        return None
    try:
        return bytes(map(peg_codes(pegs).index, row))
    except ValueError:
        return None


def is_row(state: Any) -> bool:
    """Whether a state is given as a peg code for each disk, and not as stacks."""
    return all(hasattr(cell, "__index__") and not is_sequence(cell) for cell in islice(state, 1))


def _row_positions(row: Any, name: str, n: int, pegs: tuple[Label, ...]) -> bytes:
    cells = [integer(cell, f"each peg code of {name}") for cell in islice(row, n + 1)]
    codes = peg_codes(pegs)
    if len(cells) != n:
        raise ValueError(
            f"{name} must have a peg code for each of {n} disks, or be stacks, got {show(row)}"
        )
    for disk, code in enumerate(cells, 1):
        if code not in codes:
            raise ValueError(
                f"{name} has {show(code)} for disk {disk}; peg codes are {listed(codes)}"
            )
    return bytes(map(codes.index, cells))


def _stack_positions(state: Any, name: str, n: int, pegs: tuple[Label, ...]) -> bytes:
    """The positions of a state given as one stack a peg, each bottom to top."""
    piles = list(islice(state, MAX_PEGS + 1))
    if len(piles) != len(pegs):
        raise StackCountError(f"{name} must have {len(pegs)} stacks, one a peg, got {show(state)}")
    homes: dict[int, int] = {}
    for peg, pile in enumerate(piles):
        where = f"peg {show(pegs[peg])}"
        if not is_sequence(pile):
            raise TypeError(f"{name} must have a sequence of disks on {where}, got {show(pile)}")
        what = f"each disk of {name} on {where}"
        disks = [integer(disk, what) for disk in islice(pile, n + 1)]
        for disk in disks:
            if not 1 <= disk <= n:
                raise ValueError(f"{name} has disk {show(disk)} on {where}; disks are 1 to n = {n}")
            if disk in homes:
                other = show(pegs[homes[disk]])
                raise ValueError(f"{name} has disk {disk} twice: on peg {other} and on {where}")
            homes[disk] = peg
        _require_descending(disks, name, where)
    for disk in range(1, n + 1):
        if disk not in homes:
            raise ValueError(f"{name} is missing disk {disk}; each of 1 to {n} must be on a peg")
    return bytes(homes[disk] for disk in range(1, n + 1))


def _require_descending(disks: list[int], name: str, where: str) -> None:
    for i in range(1, len(disks)):
        if disks[i] > disks[i - 1]:
            fault = f"{name} has disk {disks[i]} on the smaller disk {disks[i - 1]} on {where}"
            if disks == sorted(disks):
                fault += "; this stack is given top to bottom"
            raise ValueError(f"{fault}; list each stack bottom to top, largest disk first")
