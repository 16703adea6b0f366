"""Recognisers of moves whose parts have names: the rows of a table, and mappings."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from .._model.columns import by_part, may_name_the_source, part_named
from .lexicon import VALUES, Kind
from .page import Clause, Form, Page, Stacks, unstated_source
from .sentences import claim_the_spare
from .states import state_of
from .tokens import Token, is_worded

_DELIMITERS = [re.compile(mark) for mark in ("[|│]", "\t", ",", ";", "&", " {2,}", " +")]
_LONGEST_KEY = 3  # words


class _Header(NamedTuple):
    line: list[Token]
    delimiter: re.Pattern[str]
    width: int
    parts: dict[str, int]  # the column of each
    stacks: list[int]  # the column of each peg, if the rows hold states
    unknown: list[int]  # the columns that may be the source's, if none is named so


def tables(page: Page) -> None:
    """Rows under `disk,from,to`, in any order. Columns named after the pegs are a state."""
    headers: list[_Header] = []  # the last two, as one that has no rows may be a sentence
    for line in page.lines:
        if not line:
            continue
        if not page.lines[line[0].line - 1] and is_worded(line):
            headers = []  # prose begins
        for header in headers:
            if _take_row(page, header, line):
                page.claim(header.line)
                headers = [header]
                break
        else:
            if new_header := _header_in(page, line):
                headers = [new_header, *headers[:1]]


def _cells(page: Page, line: list[Token], delimiter: re.Pattern[str]) -> list[list[Token]]:
    start = line[0].start
    if " " not in delimiter.pattern:  # the first cell may be empty
        start = page.text.rfind("\n", 0, start) + 1
    cuts = [found.start() for found in delimiter.finditer(page.text, start, line[-1].end)]
    cells: list[list[Token]] = [[] for _ in range(len(cuts) + 1)]
    for token in line:
        at = bisect_right(cuts, token.start)
        if not at or cuts[at - 1] != token.start:
            cells[at].append(token)
    return cells


def _header_in(page: Page, line: list[Token]) -> _Header | None:
    kinds = {token.kind for token in line}
    labels = sum(token.is_label for token in line)
    if labels and Kind.DISK in kinds:  # it is a move, so no time goes into cutting its cells
        return None
    names_parts = Kind.TO in kinds and (Kind.FROM in kinds or Kind.DISK_NOUN in kinds)
    names_pegs = labels == len(page.scene.start)
    if not (names_parts or names_pegs):
        return None
    for delimiter in _DELIMITERS:
        if delimiter.search(page.text, line[0].start, line[-1].end):
            break
    if " " in delimiter.pattern and labels:
        return None  # a sentence, or a row
    cells = _cells(page, line, delimiter)
    stacks = [at for at, cell in enumerate(cells) if _names_a_peg(cell)]
    if tuple(cells[at][-1].peg for at in stacks) not in page.scene.families:
        stacks = []
    names = [" ".join(token.text for token in cell) for cell in cells]
    parts = by_part((name, at) for at, name in enumerate(names))
    if not (parts or stacks):
        return None
    others = [] if "source" in parts else [at for at in range(len(cells)) if at not in stacks]
    unknown = [at for at in others if may_name_the_source(names[at])]
    return _Header(line, delimiter, len(cells), parts, stacks, unknown)


def _names_a_peg(cell: list[Token]) -> bool:
    kinds = [token.kind for token in cell]
    return kinds in ([Kind.LABEL], [Kind.PEG_NOUN, Kind.LABEL], [Kind.PEG_NOUN, Kind.NUMBER])


def _take_row(page: Page, header: _Header, line: list[Token]) -> bool:
    cells = _cells_under(page, header, line)
    clause = _move_in(page, header, line, cells)
    if header.parts and not clause:
        return False
    stacks = [cells[at] for at in header.stacks] if len(cells) == header.width else []
    tokens, state = [token for stack in stacks for token in stack], state_of(page, stacks)
    has_state = any(state)
    if has_state:
        page.states.append(Stacks(tokens[0], tokens[-1], state))
        page.claim(tokens + [cell[0] for cell in cells[: header.stacks[0]] if len(cell) == 1])
    if clause and not clause.has_source:
        page.sourceless.append(clause)
    elif clause:
        page.clauses.append(clause)
        page.claim(line)
    return bool(clause) or has_state


def _cells_under(page: Page, header: _Header, line: list[Token]) -> list[list[Token]]:
    if " " not in header.delimiter.pattern:
        return _cells(page, line, header.delimiter)
    cells = [[token] for token in line if token.kind in VALUES or token.kind == Kind.WORD]
    if len(cells) == header.width + 1 and cells[0][0].kind == Kind.NUMBER:
        return cells[1:]  # pandas prints an index, which has no name
    if len(cells) == header.width - 1 and header.line[0].kind == Kind.HASH:  # as a comment
        return [[], *cells]
    return cells if len(cells) == header.width else []


def _move_in(
    page: Page, header: _Header, line: list[Token], cells: list[list[Token]]
) -> Clause | None:
    if not header.parts or len(cells) <= max(header.parts.values()):
        return None
    surplus = [token for cell in cells[header.width :] for token in cell]
    if not header.stacks and any(token.is_label for token in surplus):
        return None  # the header has lost a delimiter
    others = (_value_in(cells[at]) for at in header.unknown if at < len(cells))
    if any(value and value.is_label for value in others):
        return None
    values = {part: value for part, at in header.parts.items() if (value := _value_in(cells[at]))}
    if len(values) < len(header.parts) or not (parts := _parts(page, values)):
        return None
    clause = Clause(Form.ROW, line[0], line[-1], *parts, header=header.line[0])
    for at, cell in enumerate(cells[: header.stacks[0] if header.stacks else None]):
        if at not in header.parts.values() and (value := _value_in(cell)):
            clause.extras[at] = value
    return clause


def _parts(page: Page, values: dict[str, Token]) -> tuple[Token, Token, Token | None] | None:
    """The source, the target and the disk, if these values are a move."""
    disk, source, target = values.get("disk"), values.get("source"), values.get("target")
    if not target or (disk and disk.kind not in VALUES):
        return None
    if any(peg.kind != page.lexicon.peg_kind for peg in (source, target) if peg):
        return None
    if source:
        return source, target, disk
    return (unstated_source(disk), target, disk) if disk else None


def _value_in(cell: list[Token]) -> Token | None:
    """The value of a cell such as "A" or "Peg A"."""
    tokens = [token for token in cell if token.kind not in (Kind.PEG_NOUN, Kind.DISK_NOUN)]
    return tokens[0] if len(tokens) == 1 else None


class _Field(NamedTuple):
    part: str
    first: Token
    value: Token


def mappings(page: Page) -> None:
    """`to: C`, with `from: A`, `disk: 1` or both, as in JSON or YAML."""
    mapping: dict[str, _Field] = {}
    before = None
    for field in _fields(page):
        if before and (field.part in mapping or not _are_of_one_mapping(page, before, field)):
            _add_mapping(page, mapping)
            mapping = {}
        mapping[field.part] = before = field
    _add_mapping(page, mapping)


def _fields(page: Page) -> Iterator[_Field]:
    for colon in page.of_kind(Kind.COLON):
        key = list(takewhile(lambda t: t.is_word or t.kind == Kind.HASH, page.before(colon)))
        value = next((t for t in page.after(colon) if t.kind != Kind.PEG_NOUN), None)
        if not value or value.kind not in VALUES:
            continue
        for length in range(min(len(key), _LONGEST_KEY), 0, -1):
            if part := part_named(page.text[key[length - 1].start : colon.start]):
                yield _Field(part, key[length - 1], value)
                break


def _are_of_one_mapping(page: Page, left: _Field, right: _Field) -> bool:
    """Whether two fields share a mapping. Others may stand between, but no brace or prose."""
    lines = page.lines[left.value.line : right.first.line]
    if len(lines) > 2 or not all(lines):
        return False
    return not any(token.text in "{}" for token in page.between(left.value, right.first))


def _add_mapping(page: Page, mapping: dict[str, _Field]) -> None:
    parts = _parts(page, {part: field.value for part, field in mapping.items()})
    if not parts:
        return
    fields = list(mapping.values())
    move = Clause(Form.MAPPING, fields[0].first, fields[-1].value, *parts)
    if move.has_source:
        page.add(move)
        claim_the_spare(page, move.source, move.target, move.last)
    elif not _may_hide_a_source(page, move):
        page.sourceless.append(move)


def _may_hide_a_source(page: Page, move: Clause) -> bool:
    """Whether a label stands under a key that is not known, inside the mapping or next to it."""
    near = page.tokens[max(2, move.first.index - 3) : move.last.index + 5]
    for value in near:
        if value.is_label and page.kind_at(value.index - 1) == Kind.COLON:
            if may_name_the_source(page.tokens[value.index - 2].text):
                return True
    return False
