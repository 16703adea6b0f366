"""The commonest answer: one sentence a move, all of one shape, and nothing else.

One scan reads a short one some 7 times as fast as the stages do.
"""

from typing import NamedTuple

from .._model.candidate import Candidate, Stretch
from .cutting.text_cutter import pieces_of
from .grammar.lexicon import MAX_CLAUSE, Lexicon, Scanner
from .meaning.roles import plain_roles
from .pieces import Clause


class _Way(NamedTuple):
    scanner: Scanner
    disk: int | None
    source: int
    target: int
    counter: int | None


def plain_list(lexicon: Lexicon, text: str) -> Candidate | None:
    """What the stages would find, if one scan shows the text to be such a list."""
    end = text.find("\n", 0, MAX_CLAUSE)
    way = lexicon.cached(_way_to_read)(text[:end]) if end > 0 else None
    if not way:
        return None
    records = way.scanner.scan(text, 0, len(text), 1, 0)
    if not records or len(text) - records.end > MAX_CLAUSE or text[records.end :].strip():
        return None
    moves = records.rows(0, way.disk, way.source, way.target, way.counter)
    if not moves:
        return None
    rows, lines, start, end, _ = moves
    if len(lines) < records.count:
        return None
    return Candidate((Stretch(rows, lines, start, end),), records.count)


def _way_to_read(lexicon: Lexicon, line: str) -> _Way | None:
    if not lexicon.can_scan or lexicon.is_awkward or line.rstrip().endswith(("..", "…")):
        return None
    pieces = list(pieces_of(iter([line]), lexicon))
    if len(pieces) != 1 or not isinstance(clause := pieces[0], Clause) or not clause.records:
        return None
    parse = clause.parse
    roles = plain_roles(lexicon, parse.key, parse.phrase, parse.is_code or parse.needs_repeating)
    if not roles or not isinstance(roles.source, int) or not isinstance(roles.target, int):
        return None
    used = {roles.disk, roles.source, roles.target, roles.counter} - {None}
    if len(used) < len(parse.values):  # the audit must see a remark that has values
        return None
    return _Way(clause.records.pattern, roles.disk, roles.source, roles.target, roles.counter)
