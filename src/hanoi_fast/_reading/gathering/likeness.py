"""Whether two clauses are alike: in their moves, their form or their shape."""

import re
from difflib import SequenceMatcher

from ..grammar import english
from ..grammar.lexicon import SLOT, SLOTS, WORD_SLOT
from ..grammar.meanings import IS_HARMLESS, Kind, Roles
from ..pieces import Moves, Statement
from .repeats import is_same_move

# How much of two shapes must match, by difflib's ratio. Prose must have all but a word of a
# move's shape to count as a damaged one. What already looks damaged needs only two thirds.
CLOSELY, ROUGHLY = 0.8, 0.65

_MOST_COMPARED = 200  # characters, as the time of a comparison grows with their square
_PUNCTUATION = re.compile(rf"[^\w{SLOTS}]")


def is_another_form(a: Roles, b: Roles) -> bool:
    """As "A -> C" beside "A to C", or beside "disk 1: A -> C"."""
    return a.link != b.link or (a.disk is None) != (b.disk is None)


def is_another_wording(a: Roles, b: Roles) -> bool:
    """Another form, or other words. More words in front are a remark, not another wording."""
    return is_another_form(a, b) or not (a.head.endswith(b.head) or b.head.endswith(a.head))


def is_only_numbers(roles: Roles) -> bool:
    return roles.is_bare and WORD_SLOT not in roles.key


def opening(statement: Statement) -> str:
    """Its first few characters, whatever number they hold: "0. M" or "### "."""
    return re.sub(r"\d+", "0", statement.text[:12])[:4]


def is_heading_of(heading: Moves, move: Moves, plan_opening: str, n: int) -> bool:
    """As "2. Move disk 3 from A to C" in an outline of plans, above that very move."""
    if not plan_opening or not is_same_move(heading.last_row, move.first_row):
        return False
    is_next = heading.number is None or heading.number + len(heading.lines) == move.number
    if heading.text == move.text or (heading.roles.key == move.roles.key and is_next):
        return False
    is_largest = heading.last_row[0] == n or english.LARGEST.search(heading.text)
    return bool(is_largest) or opening(heading) == plan_opening != opening(move)


def restates(statement: Statement, move: Moves | None) -> bool:
    """Whether a sentence announces the move after it, or recalls the one before in other words."""
    if not move or not isinstance(statement, Moves) or statement.kind is Kind.SURE:
        return False
    announces = statement.start < move.start
    if not is_same_move(statement.rows, move.first_row if announces else move.last_row):
        return False
    if announces and statement.kind is not Kind.AFTER_PROMPT:
        return True
    return is_another_wording(statement.roles, move.roles)


def resembles(statement: Statement, move: Moves, least: float) -> bool:
    if statement.kind in (Kind.DECORATION, Kind.PLAN) or not statement.roles:
        return statement.kind is Kind.DAMAGED
    if not SLOT.search(statement.roles.key):
        return False
    ours, theirs = _comparable(statement.roles), _comparable(move.roles)
    if statement.kind is Kind.DAMAGED and (ours.startswith(theirs) or theirs.startswith(ours)):
        return True
    matcher = SequenceMatcher(None, ours, theirs)
    return matcher.real_quick_ratio() >= least and matcher.ratio() >= least


def _comparable(roles: Roles) -> str:
    return SLOT.sub("0", roles.key.lower()[:_MOST_COMPARED])


def is_part_of(statement: Statement, move: Moves) -> bool:
    """Whether it is like some of the lines of a move that takes several."""
    if "\n" not in move.text or not statement.roles or not SLOT.search(statement.roles.key):
        return False
    ours, theirs = (_PUNCTUATION.sub("", roles.key) for roles in (statement.roles, move.roles))
    return bool(ours.strip(SLOTS)) and ours != theirs and ours in theirs


def is_beginning(statement: Statement, move: Moves, labels: list[str]) -> bool:
    """Whether it is a move like `move` that stops short, perhaps inside a word."""
    text = statement.text
    if text.isalpha() and len(text) > 1 and text.isascii():  # "Mov", or "midd"
        openings = labels if move.roles.key.startswith(WORD_SLOT) else [move.text]
        return any(opening.lower().startswith(text.lower()) for opening in openings)
    if isinstance(statement, Moves):  # it reads as a move, so its very words must be the same
        if not SLOT.sub("0", move.roles.key).startswith(SLOT.sub("0", statement.roles.key)):
            return False
    if statement.kind in IS_HARMLESS:
        if statement.kind is not Kind.PROSE or text[:3] != move.text[:3]:
            return False
    roles = statement.roles
    ends_in_a_label = statement.kind is Kind.DAMAGED and roles and roles.source is not None
    for word in r"\w+", r"[A-Za-z\d]+":  # the second for scripts without spaces
        begun, whole = _skeleton(text, word), _skeleton(move.text, word)
        if begun and whole.startswith(begun) and (begun != whole or ends_in_a_label):
            return True
    return False


def _skeleton(text: str, word: str) -> str:
    return re.sub(r"\s", "", re.sub(word, "0", text[:_MOST_COMPARED]))
