"""Recognisers of moves whose parts have names: the rows of a table, and mappings."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from .._model.columns import by_part, part_named
from .lexicon import VALUES, Kind
from .page import Clause, Form, Page, Stacks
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


def tables(page: Page) -> None:
    """Rows under `disk,from,to`, in any order. Columns named after the pegs are a state."""
    headers: list[_Header] = []  # the last two, as one that has no rows may be a sentence
    for line in page.lines:
        if not line or not line[0].is_free:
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
    names_parts = Kind.FROM in kinds and Kind.TO in kinds
    names_pegs = sum(token.is_label for token in line) == len(page.scene.start)
    if not (names_parts or names_pegs):
        return None
    for delimiter in _DELIMITERS:
        if delimiter.search(page.text, line[0].start, line[-1].end):
            break
    cells = _cells(page, line, delimiter)
    stacks = [at for at, cell in enumerate(cells) if _names_a_peg(cell)]
    if tuple(cells[at][-1].peg for at in stacks) not in page.scene.families:
        stacks = []
    if " " in delimiter.pattern or sum(token.kind in VALUES for token in line) > len(stacks):
        if any(token.is_label for token in line):
            return None  # a sentence, or a row
    parts = by_part((" ".join(t.text for t in cell), at) for at, cell in enumerate(cells))
    return _Header(line, delimiter, len(cells), parts, stacks) if parts or stacks else None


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
    has_state = any(state) and not any(token.kind == Kind.LABEL for token in tokens)
    if has_state:
        page.states.append(Stacks(tokens[0], tokens[-1], state))
        page.claim(tokens + [cell[0] for cell in cells[: header.stacks[0]] if len(cell) == 1])
    if clause:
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
    values = {part: _value_in(cells[at]) for part, at in header.parts.items()}
    source, target = values["source"], values["target"]
    if not source or not target or not source.kind == target.kind == page.lexicon.peg_kind:
        return None
    clause = Clause(Form.ROW, line[0], line[-1], source, target, header=header.line[0])
    if "disk" in values:
        clause.disk = values["disk"]
        if not clause.disk or clause.disk.kind not in VALUES:
            return None
    for at, cell in enumerate(cells[: header.stacks[0] if header.stacks else None]):
        if at not in header.parts.values() and (value := _value_in(cell)):
            clause.extras[at] = value
    return clause


def _value_in(cell: list[Token]) -> Token | None:
    """A, or Peg A."""
    tokens = [token for token in cell if token.kind not in (Kind.PEG_NOUN, Kind.DISK_NOUN)]
    return tokens[0] if len(tokens) == 1 else None


class _Field(NamedTuple):
    part: str
    first: Token
    value: Token


def mappings(page: Page) -> None:
    """`from: A` and `to: C`, perhaps with `disk: 1`, as in JSON or YAML."""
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
    """Other fields may stand between them, but no brace and no prose."""
    lines = page.lines[left.value.line : right.first.line]
    if len(lines) > 2 or not all(lines):
        return False
    return not any(token.text in "{}" for token in page.between(left.value, right.first))


def _add_mapping(page: Page, mapping: dict[str, _Field]) -> None:
    if "source" not in mapping or "target" not in mapping:
        return
    source, target = mapping["source"].value, mapping["target"].value
    if source.kind == target.kind == page.lexicon.peg_kind:
        fields = list(mapping.values())
        disk = mapping["disk"].value if "disk" in mapping else None
        page.add(Clause(Form.MAPPING, fields[0].first, fields[-1].value, source, target, disk))
        claim_the_spare(page, source, target, fields[-1].value)
