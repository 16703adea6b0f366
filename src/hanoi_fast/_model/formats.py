"""The named formats of text, for the writer and the reader. The reference has its own."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .columns import csv_cell


class TextFormat(NamedTuple):
    line: str  # a template
    spell: Callable[[Any], str] | None = None  # how it spells a label
    head: str = ""  # a line above the moves
    tail: str = ""  # and one below them
    separator: str = ""  # at the end of each move's line but the last
    is_suffix: bool = True  # whether a file that is named after it gets it


def _json_value(label: object) -> str:
    import json

    return json.dumps(label, ensure_ascii=False)


_JSONL = TextFormat('{{"disk": {disk}, "source": {source}, "target": {target}}}', _json_value)
TEXT_FORMATS = {
    "text": TextFormat("move {disk} from {source} to {target}", is_suffix=False),
    "sentence": TextFormat("Move disk {disk} from {source} to {target}!", is_suffix=False),
    "pairs": TextFormat("{source} {target}", is_suffix=False),
    "csv": TextFormat("{disk},{source},{target}", csv_cell, "disk,source,target"),
    "tsv": TextFormat("{disk}\t{source}\t{target}", csv_cell, "disk\tsource\ttarget"),
    "json": TextFormat("  [{disk}, {source}, {target}]", _json_value, "[", "]", ","),
    "jsonl": _JSONL,
    "ndjson": _JSONL,
}


def text_format(name: str) -> TextFormat:
    """The format of this name. Any other text is a template."""
    return TEXT_FORMATS.get(name) or TextFormat(name)
