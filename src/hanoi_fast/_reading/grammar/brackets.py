"""Where a list in brackets begins, as JSON and Python write it, and where its items end."""

import re

from . import english, stacks
from .lexicon import Lexicon

MAX_ITEM = 4000  # characters; an indented object takes many

_STRING = r""""(?:[^"\\\n]|\\.)*"|(?<!\w)'[^'\n]*'"""
_PLAIN = rf"""[^][(){{}}"']|{_STRING}|(?!{_STRING})["']"""
_ITEM_DEPTH = 4  # brackets within one item: an object, its state, and a stack of that
_GROUP = "(?!)"
for _ in range(_ITEM_DEPTH):
    _GROUP = rf"[\[({{](?:{_PLAIN}|{_GROUP})*[\])}}]"
_CALL = r"(?:[A-Za-z_.]{1,20}(?=\())?"
_ITEM = re.compile(rf"{_CALL}{_GROUP}|{_STRING}")
_FIRST_ITEM = re.compile(r"""[\[(](?:\s|\#[^\n]*\n)*(?=[\[({"']|[A-Za-z_.]{1,20}\()""")
_AFTER_ITEM = re.compile(r"[ \t]{0,80}(?:[,;\])\[(#\n.…/]|$)")
_NEXT_TUPLE = re.compile(r",\s{0,80}\(")  # List((A, B), (A, C))
_NESTED_LIST = re.compile(r"\[\s*[\[({]")
_NAME = re.compile(r"""(\w+)([*"'`\s]{0,9})[:=][\s*`]{0,9}$""")
STRING = re.compile(_STRING)
NEW_LIST = re.compile(rf"(?i){english.LIST_NAME}\s?=\s*\[")


def item_at(text: str, at: int) -> re.Match[str] | None:
    return _ITEM.match(text, at, at + MAX_ITEM)


def name_before(text: str) -> re.Match[str] | None:
    return _NAME.search(text, max(0, len(text) - 80))


def opens_list(lexicon: Lexicon, text: str, at: int) -> bool:
    """Whether the bracket at `at` leads to an item that may be a move, a state or a header."""
    first = _FIRST_ITEM.match(text, at, at + MAX_ITEM)
    item = first and item_at(text, first.end())
    if not item or holds_list(lexicon, item[0]):
        return False
    is_call = text[at] == "(" and text[at - 1 : at].isalnum()
    if is_call and not (item[0][0] == "(" and _NEXT_TUPLE.match(text, item.end())):
        return False
    has_values = len(lexicon.blank(item[0], 3)[1]) > 1
    is_square = text[at] == "[" and item[0][0] in "[{"
    return is_square or (has_values and bool(_AFTER_ITEM.match(text, item.end())))


def holds_list(lexicon: Lexicon, item: str) -> bool:
    """Whether an item is only a wrapper round a list of moves."""
    plain = STRING.sub(lambda string: " " * len(string[0]), item) if "[" in item[1:] else item
    at = 0
    while found := _NESTED_LIST.search(plain, at):
        state = stacks.nested_at(lexicon, item, found.start())
        if not state:
            return True
        at = state.end
    strings = re.finditer(rf"\[\s*({_STRING})\s*,", item[1:])
    if any(len(lexicon.blank(string[1], 3)[1]) > 1 for string in strings):
        return True
    return bool(re.search(rf"""(?i)\b{english.LIST_NAME}["']\s*:\s*\[""", item))
