"""Goes through the pieces, and finds each clause's roles from its words and its neighbours."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ..grammar import stacks
from ..grammar.lexicon import Lexicon
from ..grammar.meanings import COUNTS_ALONE, NAMES_A_MOVE, Kind, Parse, Roles
from ..pieces import Clause, Manner, Moves, Piece, Stacks, Tag, Words
from .borrowing import borrowed_roles
from .calls import is_trace
from .roles import plain_roles, roles_of
from .samples import MOST_SAMPLES, Samples, Values, has_repeated
from .statements import later_statements, statement

_MOST_SHAPES = 1000  # that are remembered, so that memory is bounded
_SAMPLES_FOR_PROSE = 4  # it only needs to see the moves next to it
_COMMENTS = Manner.COMMENT_LINE, Manner.TRAILING_COMMENT
_OPEN_A_SENTENCE = Kind.PLAN, Kind.MENTION, Kind.IN_SENTENCE


def with_meaning(pieces: Iterator[Piece], lexicon: Lexicon) -> Iterator[Piece]:
    """The pieces, with each clause become moves, or whatever else it is."""
    return _Stream(pieces, lexicon).statements()


class _Shape(NamedTuple):
    parse: Parse
    rows: list[Values]


class _Stream:
    def __init__(self, pieces: Iterator[Piece], lexicon: Lexicon) -> None:
        self._pieces, self._lexicon = pieces, lexicon
        self._plain_roles = lexicon.cached(plain_roles)
        self._ahead: deque[Piece] = deque()  # pieces that were looked at before their turn
        self._known: dict[str, Roles] = {}  # by key, the shapes that were seen to repeat
        self._model: Roles | None = None  # of the last sure move

    def statements(self) -> Iterator[Piece]:
        ahead, lexicon = self._ahead, self._lexicon
        last = Piece(0, 0, 0, "")
        while clause := ahead.popleft() if ahead else next(self._pieces, None):
            if not isinstance(clause, Clause):
                if isinstance(clause, Tag):  # nothing carries over into an <answer>, or out of it
                    self._known, self._model = {}, None
                last = clause
                yield last
                continue

            parse, records = clause.parse, clause.records
            roles = self._roles_of(clause)
            kind = self._kind_in_place(clause, roles.kind, last)
            first = roles if kind is roles.kind else roles._replace(kind=kind)
            if kind is Kind.IN_SENTENCE and records and records.last_line == clause.line:
                roles = first  # the whole run is in that sentence
            is_a_run = records is not None and records.count > 1
            if (roles if is_a_run else first).kind is Kind.SURE and roles.key == parse.key:
                self._model = roles

            last = statement(lexicon, clause, parse.values, first)
            yield _without_text(last) if clause.manner is Manner.EXACT else last
            if parse.phrase.stacks and kind is parse.phrase.kind and parse.values:
                yield self._state_in_row(clause)
            if records:
                for last in later_statements(lexicon, parse.shape, records, roles):
                    yield _without_text(last) if clause.manner is Manner.EXACT else last

    def _roles_of(self, clause: Clause) -> Roles:
        parse = clause.parse
        roles = self._plain_roles(parse.key, parse.phrase, parse.is_code or parse.needs_repeating)
        roles = roles or self._known.get(parse.key)
        if roles:
            return roles
        shapes = self._shapes_from(clause)
        rows = shapes[parse.key].rows if parse.key in shapes else [parse.values]
        roles = self._roles_among(parse, rows, shapes)
        if has_repeated(parse, len(rows)):
            if len(self._known) == _MOST_SHAPES:
                self._known.clear()
            self._known[parse.key] = roles
        return roles

    def _shapes_from(self, clause: Clause) -> dict[str, _Shape]:
        """The values of this clause and the next ones, by key."""
        shapes: dict[str, _Shape] = {}
        is_prose = clause.parse.phrase.kind in (Kind.DECORATION, Kind.PROSE)
        room = _SAMPLES_FOR_PROSE if is_prose else MOST_SAMPLES
        piece: Piece | None = clause
        index = 0
        while piece and not isinstance(piece, Tag):
            if isinstance(piece, Clause) and piece.manner not in _COMMENTS:
                rows = piece.records.values(room) if piece.records else [piece.parse.values]
                shapes.setdefault(piece.parse.key, _Shape(piece.parse, [])).rows.extend(rows)
                room -= len(rows)
            else:
                room -= 1
            piece = self._peek(index) if room > 0 else None
            index += 1
        return shapes

    def _peek(self, index: int) -> Piece | None:
        if index == len(self._ahead):
            following = next(self._pieces, None)
            if not following:
                return None
            self._ahead.append(following)
        return self._ahead[index]

    def _roles_among(self, parse: Parse, rows: list[Values], shapes: dict[str, _Shape]) -> Roles:
        lexicon, roles_for = self._lexicon, self._lexicon.cached(roles_of)
        others = [shape.parse for key, shape in shapes.items() if key != parse.key]
        has_moves = any(other.phrase.kind is Kind.SURE for other in others)
        if has_moves and is_trace(Samples(lexicon, parse, rows)):
            return Roles(Kind.PROSE, key=parse.key)

        if parse.phrase.kind not in (Kind.DAMAGED, Kind.PLAN):
            models = [self._model]
            commonest = max(shapes.values(), key=lambda shape: len(shape.rows), default=None)
            if commonest and len(commonest.rows) > len(rows):
                if commonest.parse.phrase.kind in NAMES_A_MOVE:
                    models.append(roles_for(commonest.parse, tuple(commonest.rows)))
            for model in models:
                if model and model.kind is Kind.SURE:
                    if roles := borrowed_roles(lexicon, parse, model):
                        return roles
        return roles_for(parse._replace(values=rows[0]), tuple(rows))

    def _kind_in_place(self, clause: Clause, kind: Kind, before: Piece) -> Kind:
        """A move counts for less in a comment, in a sentence that goes on, or between plans."""
        if clause.manner in _COMMENTS:
            if kind not in NAMES_A_MOVE:
                return Kind.DECORATION
            return Kind.MENTION if clause.manner is Manner.COMMENT_LINE else Kind.IN_COMMENT
        if not isinstance(before, (Moves, Words)) or before.kind not in _OPEN_A_SENTENCE:
            return kind
        if kind in COUNTS_ALONE and before.line == clause.line:
            return Kind.IN_SENTENCE
        is_a_move = kind in COUNTS_ALONE or kind is Kind.IN_SENTENCE
        if is_a_move and before.kind is Kind.PLAN and self._is_followed_by_a_plan(clause):
            return Kind.OUTLINE
        return kind

    def _is_followed_by_a_plan(self, clause: Clause) -> bool:
        if clause.records and clause.records.count > 1:
            return False
        following = self._peek(0)
        return isinstance(following, Clause) and following.parse.phrase.kind is Kind.PLAN

    def _state_in_row(self, row: Clause) -> Stacks:
        values, piles = row.parse.values, {}
        for peg, slots in enumerate(row.parse.phrase.stacks):
            piles[peg] = stacks.disks_in(self._lexicon, [values[slot] for slot in slots])
        return Stacks(row.line, row.start, row.end, "", piles)


def _without_text(piece: Piece) -> Piece:
    if isinstance(piece, Moves):
        piece.text = ""
    return piece
