"""The first clause of a line or of an item in brackets: its end, its shape and its phrase."""

import re
from typing import NamedTuple

from . import english, stacks, tables
from .boundaries import first_move_ends
from .lexicon import NUMBER_SLOT, SLOTS, Lexicon, Scanner, slot_count
from .meanings import NAMES_A_MOVE, TRIES_A_MOVE, Kind, Parse, Phrase
from .phrases import phrase_of
from .scanning import Place, scanner_for
from .sketch import Sketch
from .stacks import StacksMatch
from .tables import Columns

_MOST_SLOTS = 40  # enough to see a shape repeat, so the rest of a long line is left for later
_MOST_STATES = 4  # in one row or object
_LONG_SENTENCE = 60  # characters; from here on, plain prose is told without a sketch
_NEAR_A_STATE = 20  # characters before it, where a word such as "after" may stand
_SPACING = re.compile(rf"(?<=[{SLOTS}])\s+|\s+(?=[\s{SLOTS}])|^[^\w{SLOTS}(\[{{#]+|[\s,;.，。；]+$")


class FirstClause(NamedTuple):
    length: int
    parse: Parse | None
    states_before: tuple[StacksMatch, ...] = ()  # that stand in it, before the move or after
    states_after: tuple[StacksMatch, ...] = ()
    scanner: Scanner | None = None  # for more clauses of its shape


def first_clause(lexicon: Lexicon, text: str, columns: Columns | None, place: Place) -> FirstClause:
    """`text` has no space at its ends. An item, a row or an object is one clause, whole."""
    is_object = text[0] == "{" and ":" in text
    is_row = columns is not None and columns.delimiter != " " and columns.delimiter in text
    is_whole = is_object or is_row or (place is Place.ITEM and text[0] != '"')

    states: list[StacksMatch] = []
    while state := stacks.find(lexicon, text):
        if not is_whole or len(states) == _MOST_STATES:
            return _up_to_a_state(lexicon, text, state, columns, place)
        states.append(state)
        text = text[: state.start] + " " * (state.end - state.start) + text[state.end :]

    shape, values = lexicon.blank(text, 0 if is_whole else _MOST_SLOTS)
    length = len(text)
    if states and not values:
        return FirstClause(length, None, states_after=tuple(states))
    phrase, cut = lexicon.cached(_first_phrase)(shape, columns, place, is_object, is_whole)
    if cut or (len(values) == _MOST_SLOTS and not is_whole):
        shape = shape[:cut]
        values = values[: slot_count(shape)]
        length = len(shape) + sum(map(len, values)) - len(values)
        spaces = len(text) - length - len(text[length:].lstrip(" "))
        shape, length = shape + " " * spaces, length + spaces

    spans_lines = place is Place.LINE and "\n" in shape
    is_aside = (
        text.startswith(("##", "(")) and not phrase.is_bracketed and phrase.source is not None
    )
    parse = Parse(
        shape,
        key=_key_of(shape),
        values=values,
        phrase=phrase,
        is_code=place is Place.LINE and bool(english.CODE.match(text)),
        needs_repeating=spans_lines or is_aside or shape.rstrip("*_ ").endswith(":"),
    )
    if states:
        return _with_states(text, length, parse, states)
    if not _can_be_scanned(lexicon, text[:length], parse, spans_lines):
        return FirstClause(length, parse)
    scanner = scanner_for(lexicon, shape, values, place, is_followed=length < len(text))
    return FirstClause(length, parse, scanner=scanner)


def _key_of(shape: str) -> str:
    """Endings that go by the value before them make no other shape: 1st and 2nd, 1을 and 2를."""
    key = english.ORDINAL_ENDING.sub("th", _SPACING.sub("", shape))
    return key.replace(NUMBER_SLOT + "를", NUMBER_SLOT + "을")


def _up_to_a_state(
    lexicon: Lexicon, text: str, state: StacksMatch, columns: Columns | None, place: Place
) -> FirstClause:
    """What leads up to a state is a move, or words about that state."""
    lead = english.STATE_LEAD.sub("", text[: state.start], count=1)
    first = first_clause(lexicon, lead, columns, place) if lead else FirstClause(0, None)
    if first.length < len(lead):
        return first._replace(scanner=None)
    parse = first.parse
    if parse and len(parse.values) > 1 and parse.phrase.kind not in (Kind.DECORATION, Kind.PROSE):
        return FirstClause(state.end, parse, states_after=(state,))
    if english.NO_CLAIM.search(lead):  # "Goal: [[], [], [2, 1]]"
        return FirstClause(state.end, None)
    return FirstClause(state.end, None, states_after=(state._replace(lead=lead),))


def _with_states(text: str, length: int, parse: Parse, states: list[StacksMatch]) -> FirstClause:
    """A state to the left of the source comes before the move, unless its name says "after"."""
    source = parse.phrase.source
    move_begins = text.find(parse.values[source]) if isinstance(source, int) else 0
    before = []
    for state in states:
        name = text[max(0, state.start - _NEAR_A_STATE) : state.start]
        if state.end <= move_begins and not english.STATE_AFTER.search(name):
            before.append(state)
    return FirstClause(length, parse, tuple(before), tuple(states[len(before) :]))


def _can_be_scanned(lexicon: Lexicon, text: str, parse: Parse, spans_lines: bool) -> bool:
    """Whether every clause of this shape is a move, whatever its values."""
    phrase = parse.phrase
    if not lexicon.can_scan or phrase.kind not in NAMES_A_MOVE or phrase.stacks:
        return False
    if text.count("[") + text.count("(") >= lexicon.peg_count:  # other values may make it a state
        return False
    if spans_lines:  # without its disk, the next line might still belong to it
        return len(parse.values) == 3 and phrase.disk is not None
    return True


def _first_phrase(
    lexicon: Lexicon,
    shape: str,
    columns: Columns | None,
    place: Place,
    is_object: bool,
    is_whole: bool,
) -> tuple[Phrase, int | None]:
    """The phrase of the first clause in `shape`, and where that ends if another follows."""
    if is_object:
        if place is Place.LINE and shape.count("}") > 1 and re.search(r"\}\W*\{", shape):
            closer = re.search(r"\}[,;]?(?=\W*\{)", shape)
            cut = closer.end() if closer else None
            return _first_phrase(lexicon, shape[:cut], None, Place.ITEM, True, True)[0], cut
        if phrase := tables.json_object(shape):
            return phrase, None

    row = None
    if columns:
        row = tables.row(shape.strip("[](),") if shape[0] in "[(" else shape, columns)
    if row and row.kind in (Kind.SURE, Kind.DECORATION):
        return row, None

    is_sentence = len(shape) > _LONG_SENTENCE and english.SENTENCE.search(shape)
    if is_sentence and not english.DIRECTION_NEAR_A_VALUE.search(shape):
        return Phrase(Kind.PROSE), None

    sketch = Sketch(shape)
    if (place is Place.LINE or not is_whole) and (cut := first_move_ends(sketch)):
        return phrase_of(Sketch(shape[:cut])), cut
    phrase = phrase_of(sketch)
    if place is Place.ITEM:
        is_several_moves = phrase.source is not None and first_move_ends(sketch)
        if is_several_moves or phrase.kind is Kind.DECORATION:
            return Phrase(Kind.DAMAGED), None
    if phrase.source is not None:
        return phrase, None
    is_a_total = columns and columns.delimiter == " " and ":" in shape and slot_count(shape) == 1
    if row and row.kind is Kind.DAMAGED and not is_a_total:  # "Total moves: 7"
        return row, None
    if columns and phrase.kind in TRIES_A_MOVE and not phrase.is_worded:  # "A B" under "from,to"
        if not row and columns.fits_by_position(len(phrase.spare)):
            return phrase._replace(is_row=True), None
        return Phrase(Kind.DAMAGED, is_row=True), None
    return phrase, None
