"""Guesses at what a move's values are. If another would get further, the list has not failed."""

import re

from ..._model.candidate import Stretch
from ..._model.states import MAX_DISKS
from ..._model.wording import listed
from ..._reading import Order
from ..context import Context
from ..trials import stretch_of, tried
from ..verdict import Verdict
from .surroundings import Surroundings

# So many moves in a row a wrong list seldom gets right in another order, and in any of four others.
_BEYOND_CHANCE, _BEYOND_FOUR_CHANCES = 3, 6
_OTHER_PLACES = (0, 1), (0, 2), (1, 0), (2, 0)  # of the source and the target, among three numbers
_COLUMN_NAMES = re.compile(r"\w ?[,;|\t]|\w  +\w|^\w+$")  # with delimiters, or glued together


def other_order(context: Context, around: Surroundings, verdict: Verdict) -> str | None:
    """As "nach B von A", or numbers with the disk last."""
    order = around.found.doubts.order
    if verdict.status != "illegal" or order is Order.TOLD:
        return None
    if order is Order.USUAL and not _has_a_header(around):
        return None
    moves = around.opening(context)

    def gets_further(source: int, target: int, beyond_chance: int) -> bool:
        stretch = stretch_of(context, [(move[source], move[target]) for move in moves])
        is_short_guess = order is Order.GUESSED and len(moves) < beyond_chance
        if is_short_guess and (source, target) in _OTHER_PLACES and not context.disks:
            _state_disks(stretch, [move[3 - source - target] for move in moves])
        valid = tried(context, [stretch]).valid_moves
        if order is Order.GUESSED and valid < min(len(moves), beyond_chance):
            return False
        return valid > verdict.valid_moves

    unclear = f"The list on line {around.found.line} is unclear"
    if order is Order.UNLIKELY or (order is Order.GUESSED and len(moves) >= _BEYOND_CHANCE):
        if any(gets_further(*places, _BEYOND_FOUR_CHANCES) for places in _OTHER_PLACES):
            return f"{unclear}: its disk may stand in another place."
    if gets_further(2, 1, _BEYOND_CHANCE):
        return f"{unclear}: it may name the target before the source."
    return None


def _state_disks(stretch: Stretch, disks: list[object]) -> None:
    """A short list is often legal in another order by chance, but seldom with the right disks."""
    for at, disk in enumerate(disks):
        if isinstance(disk, int) and 0 < disk <= MAX_DISKS:
            stretch.rows[3 * at] = disk


def other_labels(context: Context, around: Surroundings, verdict: Verdict) -> str | None:
    """As l, c and r, of which one fits the usual letters by chance."""
    if context.pegs_given or verdict.reason != "unknown_peg":
        return None
    labels = list(dict.fromkeys(peg for _, *pegs in around.opening(context) for peg in pegs))
    known = [label for label in labels if label in context.labels]
    if len(labels) != 3 or len(known) != 1:
        return None
    return f"The list on line {around.found.line} has the pegs {listed(labels)}; give pegs."


def _has_a_header(around: Surroundings) -> bool:
    """Whether words stand just above the list that may name its columns."""
    for entry in around.entries:
        if entry.start >= around.found.start:
            break
        wording = around.wording(entry.text)
        is_near = entry.line + 2 >= around.found.line  # a rule may part them
        if (
            is_near
            and wording.has_words
            and not wording.values
            and _COLUMN_NAMES.search(entry.text)
        ):
            return True
    return False
