"""A clause with its roles, as moves or as words."""

from array import array
from collections.abc import Iterator

from ..._model.candidate import UNKNOWN, UNSTATED, Given
from ..._model.wording import show
from ..grammar import english
from ..grammar.lexicon import AMBIGUOUS, SLOT, Lexicon, Records, whole_number
from ..grammar.meanings import Kind, Roles
from ..pieces import Moves, Piece, Refusal, Words
from .samples import Values


def statement(lexicon: Lexicon, place: Piece, values: Values, roles: Roles) -> Piece:
    """What one clause says."""
    line, start, end, text = place.line, place.start, place.end, place.text
    if roles.source is None or roles.target is None:
        return Words(line, start, end, text, roles.kind, roles)
    source = values[roles.source] if isinstance(roles.source, int) else roles.source
    target = values[roles.target] if isinstance(roles.target, int) else roles.target
    stated = None if roles.disk is None else values[roles.disk]
    disk = UNSTATED if stated is None else lexicon.disk(stated)
    row = disk, lexicon.peg(source), lexicon.peg(target)
    if AMBIGUOUS in row:
        peg = show(source if row[1] == AMBIGUOUS else target)
        return Refusal(line, start, end, f"is ambiguous: {peg} could be more than one peg")

    given = None
    if UNKNOWN in row:
        size = None if stated is None else whole_number(stated)
        word = stated if size is None and not lexicon.has_disk_names else None
        if word in english.VARIABLES:  # "Move disk n from A to C"
            return Words(line, start, end, text, Kind.PLAN, Roles(Kind.PLAN))
        is_cut_short = row[2] == UNKNOWN and _is_cut_short(lexicon, text, target)
        if is_cut_short or len(word or "") > 1 or "?" in (source, target):
            return Words(line, start, end, text, Kind.DAMAGED, roles)
        given = Given(stated if size is None else size, source, target)
    number = None if roles.counter is None else whole_number(values[roles.counter])
    return Moves(line, start, end, text, roles.kind, roles, array("h", row), (line,), number, given)


def later_statements(
    lexicon: Lexicon, shape: str, records: Records, roles: Roles
) -> Iterator[Piece]:
    """What the records after the first say.

    Once two have settled how they join a list, each would simply follow the last. So the others
    come in bulk, as far as their values are known and their numbers count on.
    """
    source, target, at = roles.source, roles.target, 1
    while at < records.count:
        bulk = None
        if (
            at > 1
            and roles.kind is Kind.SURE
            and isinstance(source, int)
            and isinstance(target, int)
        ):
            bulk = records.rows(at, roles.disk, source, target, roles.counter)
        if bulk:
            rows, lines, start, end, number = bulk
            at += len(lines)
            values, *_ = records.record(at - 1)
            text = _filled(shape, values)
            yield Moves(lines[0], start, end, text, Kind.SURE, roles, rows, lines, number)
        else:
            values, line, start, end = records.record(at)
            yield statement(lexicon, Piece(line, start, end, _filled(shape, values)), values, roles)
            at += 1


def _is_cut_short(lexicon: Lexicon, text: str, target: str) -> bool:
    """Whether it ends in the first letters of a label, or of a noun: "from peg A to pe"."""
    words = [*lexicon.names, *(noun for noun in english.NOUNS_FOR_PEG if noun in text.lower())]
    return text.endswith(target) and any(word.lower().startswith(target.lower()) for word in words)


def _filled(shape: str, values: Values) -> str:
    each = iter(values)
    return SLOT.sub(lambda _: next(each), shape).rstrip()
