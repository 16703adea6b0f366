"""States that are drawn over several lines: a stack a line, or the pegs side by side.

Their lines would pass for moves. What tells them is that together they hold each disk once.
"""

import re

from .lexicon import Lexicon
from .stacks import MOST_CHARS, StacksMatch, disks_in, has_each_disk_once

_END = r"[ \t]*(?=\n|\Z)"
_STACK = re.compile(
    rf"\n?(?P<lead>[^\n[(]{{0,24}}?)(?P<pile>[\[(][\d, ]*[\])]|(?<=[:：=|])[\d, \t]*-?){_END}"
)
_CELL = r"(?:\d+|[|│.·_-])"
_ROW = re.compile(rf"\n?[ \t]*({_CELL}(?:[ \t]+{_CELL})+){_END}")
_FOOT = re.compile(rf"(?:\n?[^\w\n]+)?\n[ \t]*(\w+(?:[ \t]+\w+)+){_END}")
_MOST_ROWS = 24  # as every line is tried as the first


def state_at(lexicon: Lexicon, text: str, at: int) -> StacksMatch | None:
    """The state whose first line begins at `at`."""
    return _stack_a_line(lexicon, text, at) or _side_by_side(lexicon, text, at)


def foot_ends(lexicon: Lexicon, text: str, at: int) -> int | None:
    """The end of the labels that stand under a picture, perhaps below a rule."""
    foot = _FOOT.match(text, at, at + MOST_CHARS)
    return foot.end() if foot and lexicon.are_the_pegs(foot[1].split()) else None


def _stack_a_line(lexicon: Lexicon, text: str, at: int) -> StacksMatch | None:
    """As "A| 3 2" above "B|" and "C| 1"."""
    lines, end = [], at
    for _ in range(lexicon.peg_count):
        if not (line := _STACK.match(text, end, at + MOST_CHARS)):
            return None
        lines.append(line)
        end = line.end()
    piles = [disks_in(lexicon, re.findall(r"\d+", line["pile"])) for line in lines]
    if not has_each_disk_once(lexicon, piles):
        return None
    labels = [value for line in lines for value in lexicon.blank(line["lead"])[1]]
    if lexicon.are_the_pegs(labels) or not any(line["lead"].strip() for line in lines):
        return StacksMatch(dict(enumerate(piles)), at, end)
    is_named = not labels and all(line["pile"].startswith("[") for line in lines)
    return StacksMatch({}, at, end) if is_named else None


def _side_by_side(lexicon: Lexicon, text: str, at: int) -> StacksMatch | None:
    rows: list[list[str]] = []
    end, disks = at, 0
    while disks < lexicon.n:
        row = _ROW.match(text, end, at + MOST_CHARS)
        if not row or len(rows) == min(lexicon.n + 2, _MOST_ROWS):
            return None
        cells, end = row[1].split(), row.end()
        count = sum(map(str.isdecimal, cells))
        if len(cells) != lexicon.peg_count:
            return None
        if rows and not _bears(cells, rows[-1]):
            return None
        if not rows and count == len(cells):  # "1 3 2" is rather a move
            return None
        rows.append(cells)
        disks += count
    columns = (filter(str.isdecimal, column) for column in zip(*rows[::-1], strict=True))
    piles = [tuple(map(lexicon.disk, column)) for column in columns]
    if not has_each_disk_once(lexicon, piles):
        return None
    return StacksMatch(dict(enumerate(piles)), at, foot_ends(lexicon, text, end) or end)


def _bears(row: list[str], above: list[str]) -> bool:
    """Whether no disk floats."""
    return all(a.isdecimal() or not b.isdecimal() for a, b in zip(row, above, strict=True))
