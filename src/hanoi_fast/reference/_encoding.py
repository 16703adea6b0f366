"""Moves as integers and as text, one move at a time."""

import struct
from collections.abc import Iterable
from itertools import permutations

from .._shared.puzzle import Label, Move, peg_codes

_UNSIGNED = {1: "B", 2: "H", 4: "I", 8: "Q"}


def actions(pegs: tuple[Label, ...]) -> list[tuple[Label, Label]]:
    """All (source, target) pairs. A move's action id is its place in this list."""
    return list(permutations(pegs, 2))


def fill(view: memoryview, moves: Iterable[Move], pegs: tuple[Label, ...], layout: str) -> None:
    code = dict(zip(pegs, peg_codes(pegs), strict=True))
    action_id = {pair: number for number, pair in enumerate(actions(pegs))}
    row = struct.Struct("=" + _UNSIGNED[view.itemsize] * (3 if layout == "triple" else 1))
    for index, (disk, source, target) in enumerate(moves):
        if layout == "triple":
            row.pack_into(view, index * row.size, disk, code[source], code[target])
        else:
            row.pack_into(view, index * row.size, action_id[source, target])
