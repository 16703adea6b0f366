"""The rows of a JSON Lines file, as harnesses write them."""

import json
import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from .._model.numerals import number_or_same, whole_number
from .._model.wording import show

MAX_ROW_CHARACTERS = 100_000_000
MAX_ROW_VALUES = 5_000_000  # each takes up to 100 bytes once it is parsed


def lines_of(blocks: Iterator[str], longest: int) -> Iterator[list[str]]:
    """Each line, as a list of pieces.

    A line of over `longest` characters is cut short just past that, and yielded without waiting for
    its end.
    """
    parts: list[str] = []
    size, after_return = 0, False
    for block in blocks:
        text = block.removeprefix("\n") if after_return else block
        after_return = block.endswith("\r")
        for i, part in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n")):
            if i:
                if size <= longest:
                    yield parts
                parts, size = [], 0
            if size <= longest:
                parts.append(part)
                size += len(part)
                if size > longest:
                    yield parts
    if 0 < size <= longest:
        yield parts


def parse(parts: list[str]) -> dict[str, Any]:
    if sum(map(len, parts)) > MAX_ROW_CHARACTERS:
        raise ValueError(f"it is longer than {MAX_ROW_CHARACTERS:,} characters")
    line = "".join(parts).lstrip("\ufeff")
    parts.clear()
    if len(line) > MAX_ROW_VALUES and _has_too_many_values(line):
        raise ValueError(
            f"it has more than {MAX_ROW_VALUES:,} brackets and commas; give the moves as text"
        )
    try:
        row = json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON ({error.msg}: column {error.colno})") from None
    if not isinstance(row, dict):
        raise ValueError(f"it must be a JSON object, got {show(row)}")
    return row


def field(row: dict[str, Any], name: str) -> Any:
    """A field, or with dots one inside another, as in choices.0.text. NaN and the like are None."""
    value: Any = row
    for key in [name] if name in row else name.split("."):
        if isinstance(value, list) and re.fullmatch(r"-?[0-9]{1,9}", key):
            value = value[int(key)] if -len(value) <= int(key) < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return None if isinstance(value, float) and not math.isfinite(value) else value


def keywords_of(row: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """The keywords for `check`. Digits are numbers, unless the row's labels are such text."""
    pegs = field(row, "pegs")
    pegs = as_numbers(pegs, in_text=not isinstance(pegs, list))
    keywords = {
        "pegs": pegs,
        "disks": as_numbers(row["disks"], False) if isinstance(row.get("disks"), list) else None,
    }
    for name in "start", "goal", "rule":
        value = as_numbers(field(row, name))
        keywords[name] = (
            value if isinstance(value, list) and name != "rule" else as_labels(value, pegs)
        )
    # Harnesses have a field of this name for their own ends, such as "markdown" or "json".
    if isinstance(format := row.get("format"), str) and (defaults["format"] or "{target" in format):
        keywords["format"] = format
    return defaults | {name: value for name, value in keywords.items() if value is not None}


def as_numbers(value: Any, in_text: bool = True) -> Any:
    """The value with 2.0 and "2" turned into 2. Spreadsheets and data frames write them so."""
    if isinstance(value, list):
        return [as_numbers(item, in_text) for item in value]
    if isinstance(value, str):
        number = whole_number(value.strip()) if in_text else None
        return value if number is None else number
    return number_or_same(value)


def as_labels(value: Any, pegs: Any) -> Any:
    """The value with each number turned into the label that spells it, such as "2" for 2."""
    if isinstance(value, list):
        return [as_labels(item, pegs) for item in value]
    if not isinstance(pegs, list) or type(value) is not int:
        return value
    same = [label for label in pegs if as_numbers(label) == value]
    return same[0] if len(same) == 1 else value


def as_move(item: Any, pegs: Any) -> Any:
    """The move with any numbers that were written as text turned into numbers or labels."""
    if not isinstance(item, list):
        return item
    if not any(isinstance(value, str) and value.isdecimal() for value in item):
        return item
    move = as_numbers(item[:-2])
    for peg in item[-2:]:
        is_a_label = isinstance(pegs, list) and peg in pegs
        move.append(peg if is_a_label else as_labels(as_numbers(peg), pegs))
    return move


def _has_too_many_values(line: str) -> bool:
    if sum(map(line.count, "[{,")) <= MAX_ROW_VALUES:
        return False
    plain = line.replace("\\\\", "").replace('\\"', "")
    marks = (mark for mark in re.finditer(r'"[^"]*"|([\[{,])', plain) if mark[1])
    return any(islice(marks, MAX_ROW_VALUES, None))
