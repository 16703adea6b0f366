"""The recogniser of moves in any language: lines of one shape, with two columns of labels."""

import re
from collections import defaultdict
from itertools import combinations, pairwise
from typing import NamedTuple

from .lexicon import BLANK, PUNCTUATION, VALUES, Kind
from .page import Clause, Form, Page
from .tokens import Token

_MOST_VALUES = 8  # in one move
_MOST_BARE_VALUES = 4
_AFTER_A_STEP = Kind.STOP, Kind.CLOSE
_NO_MOVE = "and", "or", "not", "disks"
_ENDING = re.compile(r"'?[a-zçı가-힣]{1,3}")  # as in 2nd, A'dan and 1을; it varies with the value


class _Piece(NamedTuple):
    """A line up to its last value, or one of the equal parts of a line."""

    values: list[Token]
    shape: tuple[str, ...]

    @property
    def is_bare(self) -> bool:
        return set(self.shape) == {BLANK}


def look_alikes(page: Page) -> None:
    """`1号盘从A移到C` or `1,A,C`. A single line counts only without words, and by itself."""
    by_shape: dict[tuple[str, ...], list[_Piece]] = defaultdict(list)
    taken = {clause.source.line for clause in page.clauses + page.sourceless}
    for number, pegs in page.pegs_by_line():
        if number not in taken and len(pegs) > 1:
            for piece in _pieces(page, page.lines[number], pegs[-1]):
                by_shape[piece.shape].append(piece)

    for pieces in by_shape.values():
        if len(pieces) > 1:
            _take(page, [*_after_a_prompt(page, pieces[0]), *pieces])
    lone = [pieces[0] for shape, pieces in by_shape.items() if not any(map(str.isalpha, shape))]
    if not page.clauses and len(lone) == 1:
        _take(page, lone)


def _pieces(page: Page, line: list[Token], last_peg: Token) -> list[_Piece]:
    free = [token for token in line if token.is_free]
    values = [token for token in free if token.kind in VALUES]
    if parts := _equal_parts(page, values):
        lead = [token for token in free if token.index < values[0].index]
        is_bare = not any(token.is_word for token in page.between(parts[0][0], parts[1][0]))
        shape = _shape(page, [*([] if is_bare else lead), *page.span(parts[0][0], parts[0][-1])])
        return [_Piece(part, shape) for part in parts]
    values = [token for token in values if token.index <= last_peg.index]
    if len(values) > _MOST_VALUES:
        return []
    return [_Piece(values, _shape(page, [t for t in free if t.index <= last_peg.index]))]


def _equal_parts(page: Page, values: list[Token]) -> list[list[Token]]:
    """The moves of a line such as `1,3 1,2 3,2`, in which the text between values repeats."""
    gaps = [page.text[left.end : right.start] for left, right in pairwise(values)]
    for size in range(2, _MOST_BARE_VALUES + 1):
        if len(values) < 2 * size or gaps[size:] != gaps[:-size]:
            continue
        if page.lexicon.is_numeric:
            is_parted = gaps[size - 1] not in gaps[: size - 1]
        else:
            is_parted = sum(token.is_label for token in values[:size]) == 2
        if is_parted:
            return [values[at : at + size] for at in range(0, len(values), size)]
    return []


def _shape(page: Page, tokens: list[Token]) -> tuple[str, ...]:
    """A line's words, without punctuation and without a bullet at its head."""
    shape: list[str] = []
    for before, token in pairwise([tokens[0], *tokens]):
        is_ending = _ENDING.fullmatch(page.text, before.end, token.end)
        is_bullet = not shape and not token.is_word and token.kind not in VALUES
        if token.kind not in PUNCTUATION and not is_bullet and not is_ending:
            shape.append(token.word)
    return tuple(shape)


def _after_a_prompt(page: Page, first: _Piece) -> list[_Piece]:
    """The end of the line above, if that has this shape: "How many disks? A C"."""
    above = (page.lines[number] for number in reversed(range(first.values[0].line)))
    line = next(filter(None, above), [])
    values = [token for token in line if token.kind in VALUES][-len(first.values) :]
    if len(values) < len(first.values) or not all(token.is_free for token in line):
        return []
    shape = _shape(page, page.span(line[0], values[-1]))
    is_prompt = any(token.is_word for token in page.before(values[0]))
    if is_prompt and shape[-len(first.shape) :] == first.shape:
        return [_Piece(values, first.shape)]
    return []


def _take(page: Page, pieces: list[_Piece]) -> None:
    model = pieces[-1]
    if model.is_bare and len(model.values) > _MOST_BARE_VALUES:
        return
    if any(word in model.shape for word in _NO_MOVE):
        return
    pieces = [piece for piece in pieces if len(piece.values) == len(model.values)]
    columns = _columns_of_pegs(page, pieces)
    if not columns or Kind.DISK in [token.kind for token in model.values[slice(*columns)]]:
        return  # in "2. disk 1 nach 3", the 1 may be a peg
    form = Form.VALUES if model.is_bare else Form.LOOK_ALIKE
    for values, _ in pieces:
        source, target = values[columns[0]], values[columns[1]]
        if source.kind == target.kind == page.lexicon.peg_kind:
            page.add(Clause(form, values[0], values[-1], source, target))


def _columns_of_pegs(page: Page, pieces: list[_Piece]) -> tuple[int, int] | None:
    """The columns of source and target: the last two with labels, or the two that differ most."""
    columns = list(zip(*(piece.values for piece in pieces), strict=True))
    labels = [sum(token.is_label for token in cells) for cells in columns]
    places = [at for at, count in enumerate(labels) if 2 * count >= len(pieces)]
    places = [at for at in places if not _numbers_the_steps(page, columns[at])]
    varying = [at for at in places if len({token.peg for token in columns[at]}) > 1]
    if not page.lexicon.is_numeric and len(places) > 2:
        places = varying if len(varying) == 2 else []  # the others are words, as the Spanish "a"
    if len(places) < 2 or not (varying or pieces[-1].is_bare):
        return None
    if pieces[-1].is_bare:
        return places[-2], places[-1]

    def moves(pair: tuple[int, int]) -> int:
        rows = zip(columns[pair[0]], columns[pair[1]], strict=True)
        return sum(a.peg != b.peg for a, b in rows)

    return max(reversed(list(combinations(places, 2))), key=moves)


def _numbers_the_steps(page: Page, column: tuple[Token, ...]) -> bool:
    """Whether a column counts as 1., 2., 3. or "Step 1:" do. Then it holds no pegs."""
    if [token.text for token in column] != [str(k) for k in range(1, len(column) + 1)]:
        return False
    first = column[0]
    if page.kind_at(first.index - 1) == Kind.MOVE_NOUN:
        return page.kind_at(first.index + 1) == Kind.COLON
    return first is page.lines[first.line][0] and page.kind_at(first.index + 1) in _AFTER_A_STEP
