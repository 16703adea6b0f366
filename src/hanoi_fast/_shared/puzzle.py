"""Moves, states and puzzles, and how a caller's arguments become them."""

import re
from collections.abc import Mapping, Sequence, Set
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from .arguments import choice, integer, listed, show

MAX_DISKS = 4096
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MAX_PEGS = len(LETTERS)
RULES = ("classic", "cyclic", "adjacent")

Label: TypeAlias = str | int
State: TypeAlias = tuple[tuple[int, ...], ...]
Pegs: TypeAlias = Sequence[Label] | int
Place: TypeAlias = Label | Sequence[Sequence[int]] | None

# Controls, line separators, bidirectional overrides, and what UTF-8 or XML cannot carry.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


class Move(NamedTuple):
    """Disk `disk` (1 is the smallest) goes from peg `source` to peg `target`."""

    disk: int
    source: Label
    target: Label


Move.__module__ = "hanoi_fast"  # pickles name the public path, so files may move


class Puzzle(NamedTuple):
    """A checked puzzle. `start` and `goal` are positions: byte i is the peg index of disk i + 1."""

    n: int
    pegs: tuple[Label, ...]
    start: bytes
    goal: bytes
    rule: str

    @property
    def is_classic_three(self) -> bool:
        return len(self.pegs) == 3 and self.rule == "classic"

    @property
    def has_solver(self) -> bool:
        if self.is_classic_three or self.start == self.goal:
            return True
        towers = is_tower(self.start) and is_tower(self.goal)
        return towers and (self.rule == "classic" or len(self.pegs) == 3)

    def arguments(self) -> dict[str, Any]:
        """The keywords for `solve` that give this puzzle, less the defaults."""
        lettered = self.pegs == tuple(LETTERS[: len(self.pegs)])
        keywords: dict[str, Any] = {}
        if self.pegs != ("A", "B", "C"):
            keywords["pegs"] = len(self.pegs) if lettered else self.pegs
        for name, positions, default in ("start", self.start, 0), ("goal", self.goal, -1):
            if not is_tower(positions):
                keywords[name] = stacks(positions, len(self.pegs))
            elif positions and self.pegs[positions[0]] != self.pegs[default]:
                keywords[name] = self.pegs[positions[0]]
        if self.rule != "classic":
            keywords["rule"] = self.rule
        return keywords


def is_tower(positions: bytes) -> bool:
    return positions == positions[:1] * len(positions)


def stacks(positions: bytes | bytearray, peg_count: int) -> State:
    piles: list[list[int]] = [[] for _ in range(peg_count)]
    for disk in range(len(positions), 0, -1):
        piles[positions[disk - 1]].append(disk)
    return tuple(map(tuple, piles))


def peg_codes(pegs: tuple[Label, ...]) -> tuple[int, ...]:
    """How arrays hold each peg: its label if that is an integer, else its index."""
    return tuple(label if isinstance(label, int) else i for i, label in enumerate(pegs))


def make_puzzle(n: object, pegs: object, start: object, goal: object, rule: object) -> Puzzle:
    disks = disk_count(n)
    labels = peg_labels(pegs)
    return Puzzle(
        disks,
        labels,
        _positions(labels[0] if start is None else start, "start", disks, labels),
        _positions(labels[-1] if goal is None else goal, "goal", disks, labels),
        choice(rule, "rule", RULES),
    )


def textbook_puzzle(n: object, source: object, spare: object, target: object) -> Puzzle:
    """The puzzle of `hanoi(n, source, spare, target)`."""
    disks = disk_count(n)
    labels = _label(source, "source"), _label(spare, "spare"), _label(target, "target")
    _require_distinct(labels, "source, spare and target")
    return Puzzle(disks, labels, b"\0" * disks, b"\2" * disks, "classic")


def require_solver(puzzle: Puzzle) -> None:
    if not puzzle.has_solver:
        towers = is_tower(puzzle.start) and is_tower(puzzle.goal)
        raise ValueError(
            f"cannot solve {len(puzzle.pegs)} pegs with rule={puzzle.rule!r}"
            f"{'' if towers else ' where start or goal is not one tower'}; supported are: "
            "3 pegs, classic, between any two states; 3 pegs, cyclic or adjacent, tower to "
            f"tower; 4 to {MAX_PEGS} pegs, classic, tower to tower"
        )


def disk_count(n: object) -> int:
    disks = integer(n, "n")
    if not 0 <= disks <= MAX_DISKS:
        raise ValueError(f"n must be from 0 to {MAX_DISKS}, got {show(disks)}")
    return disks


def peg_labels(pegs: Any) -> tuple[Label, ...]:
    if isinstance(pegs, str):
        _require_letters(pegs)
    elif not is_sequence(pegs):
        if not hasattr(pegs, "__index__"):
            raise TypeError(f"pegs must be a sequence of labels or a count, got {show(pegs)}")
        count = integer(pegs, "a count of pegs")
        if not 3 <= count <= MAX_PEGS:
            raise ValueError(f"a count of pegs must be from 3 to {MAX_PEGS}, got {show(count)}")
        return tuple(LETTERS[:count])
    labels = tuple(_label(label, "each of pegs") for label in islice(pegs, MAX_PEGS + 1))
    if not 3 <= len(labels) <= MAX_PEGS:
        raise ValueError(f"pegs must have from 3 to {MAX_PEGS} labels, got {show(pegs)}")
    _require_distinct(labels, "pegs")
    return labels


def peg_index(label: object, name: str, pegs: tuple[Label, ...]) -> int:
    known = _label(label, name)
    if known not in pegs:
        raise ValueError(f"{name} must be one of the pegs {listed(pegs)}, got {show(known)}")
    return pegs.index(known)


def state_positions(state: Any, name: str, n: int, pegs: tuple[Label, ...]) -> bytes:
    """The positions of a state given as one stack a peg, each bottom to top."""
    piles = list(islice(state, MAX_PEGS + 1))
    if len(piles) != len(pegs):
        raise ValueError(f"{name} must have {len(pegs)} stacks, one a peg, got {show(state)}")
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


def is_sequence(value: object) -> bool:
    """True for ordered containers other than text. NumPy arrays are no `Sequence`."""
    if isinstance(value, (str, bytes, Set, Mapping)):
        return False
    return hasattr(value, "__len__") and getattr(value, "ndim", 1) > 0


def _positions(place: object, name: str, n: int, pegs: tuple[Label, ...]) -> bytes:
    if is_sequence(place):
        return state_positions(place, name, n, pegs)
    if not isinstance(place, str) and not hasattr(place, "__index__"):
        raise TypeError(f"{name} must be a peg's label or a state, got {show(place)}")
    return bytes([peg_index(place, name, pegs)]) * n


def _label(value: object, name: str) -> Label:
    if isinstance(value, str):
        text = "".join(value)  # a plain str, also from an enum or a NumPy string
        if not text:
            raise ValueError(f"{name} must be a non-empty label, got ''")
        if not text.isprintable() and re.search(_UNPRINTABLE, text):
            raise ValueError(f"{name} must have no control characters, got {show(text)}")
        return text
    try:
        number = integer(value, name)
    except TypeError:
        raise TypeError(f"{name} must be a str or an int label, got {show(value)}") from None
    if number < 0:
        raise ValueError(f"{name} must be 0 or more, got {show(number)}")
    return number


def _require_distinct(labels: tuple[Label, ...], name: str) -> None:
    if len(set(map(type, labels))) > 1:
        raise ValueError(f"{name} must be all str or all int, got {listed(labels)}")
    if len(set(labels)) < len(labels):
        raise ValueError(f"{name} must be distinct, got {listed(labels)}")


def _require_letters(pegs: str) -> None:
    if not any(c.isdigit() or c.isspace() or (c.isascii() and not c.isalpha()) for c in pegs):
        return
    head = pegs[:200]
    words = re.findall(r"\w+", head)
    if len(words) < 3:
        words = [c for c in head if not c.isspace() and c != ","]
    numeric = all(word.isdecimal() for word in words)
    spelling = tuple(map(int, words)) if numeric else tuple(words)
    if len(spelling) < 3:
        advice = f"pegs={int(pegs)}" if head.isdecimal() else "a tuple of labels"
    else:
        advice = f"pegs={spelling!r}"
    raise ValueError(f"pegs as one string takes one letter a peg, got {show(pegs)}; write {advice}")


def _require_descending(disks: list[int], name: str, where: str) -> None:
    for i in range(1, len(disks)):
        if disks[i] > disks[i - 1]:
            fault = f"{name} has disk {disks[i]} on the smaller disk {disks[i - 1]} on {where}"
            if disks == sorted(disks):
                fault += "; this stack is given top to bottom"
            raise ValueError(f"{fault}; list each stack bottom to top, largest disk first")
