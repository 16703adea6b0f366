"""Moves in tables: which part of a move a column is named after, and how a cell is spelled."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

PARTS = "disk", "source", "target"
WORDS = {
    "disk": "disk disc ring",
    "source": "from off source src origin start",
    "target": "to onto into target destination dest dst end goal",
}
PEG_NOUNS = "peg rod pole tower stack post pillar needle column pin spindle"

_PART_OF = {word: part for part, words in WORDS.items() for word in words.split()}
_FILLERS = f"id no number size index move moved step {PEG_NOUNS}".split()
# Where a spreadsheet would see a formula begin. One that splits on semicolons ignores our quotes.
# Looking past apostrophes keeps the labels =x and '=x apart.
_FORMULA = r"""^(?=['\s]*[-=+@＝＋－＠])|(?<=;)(?=['"\s]*[-=+@＝＋－＠])"""


@lru_cache(1024)
def part_named(name: str) -> str | None:
    """The part of a move that a name such as from_peg, "Disk #" or toRod stands for."""
    parts = {_PART_OF.get(word) for word in _telling_words(name)}
    return parts.pop() if len(parts) == 1 else None


def _telling_words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?i:(?=peg|rod|id\b))", " ", name[:100])
    return [word for word in re.findall(r"[^\W_]+", spaced.lower()) if word not in _FILLERS]


def by_part(members: Iterable[tuple[object, T]]) -> dict[str, T]:
    """The values by the part of a move that their keys name. Empty unless they make one move."""
    named = [(part_named(key), value) for key, value in members if isinstance(key, str)]
    parts = [(part, value) for part, value in named if part]
    found = dict(parts)
    if len(found) == len(parts) > 1 and "target" in found:
        return {part: found[part] for part in PARTS if part in found}
    return {}


def may_name_the_source(name: object) -> bool:
    """Whether a column beside those of the disk and the target could be the source's."""
    return not part_named(str(name)) and bool(_telling_words(str(name)))


def names_for(parts: tuple[str, ...], names: tuple[str, ...]) -> list[str] | None:
    """For each part, the field that is named after it, or else the next that is named after none.

    None if a field is named after a part that is not wanted, or that another has.
    """
    meanings = [name if name == "action" else part_named(name) for name in names]
    named = {part: name for part, name in zip(meanings, names, strict=True) if part}
    others = [name for part, name in zip(meanings, names, strict=True) if not part]
    if len(names) != len(parts) or len(named) + len(others) < len(names) or named.keys() - parts:
        return None
    return [named[part] if part in named else others.pop(0) for part in parts]


def csv_cell(label: object) -> str:
    cell = re.sub(_FORMULA, "'", str(label))
    if re.search('[,;"]', cell):
        return '"' + cell.replace('"', '""') + '"'
    return cell
