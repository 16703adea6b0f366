"""The role of each column of other values in a list: the counter, the disk, or a figure."""

from collections import Counter, defaultdict
from copy import copy
from itertools import pairwise
from typing import NamedTuple

from .._model.candidate import UNKNOWN
from .._model.numerals import whole_number
from .lexicon import Kind
from .page import Clause, Doubt, Form, MoveList, Page
from .tokens import Token

_UNCLEAR_NUMBER = 'Line {line} is unclear: a number in {text} may be the disk; write "disk 2".'
_UNKNOWN_NAME = "Line {line} is unclear: {text} may name a disk in words; give disks."
_PART_MISSING = "Line {line} is damaged: a move in {text} lacks a part; mend it."
_NOUNS = Kind.DISK_NOUN, Kind.MOVE_NOUN


class _Cell(NamedTuple):
    move: Clause
    token: Token


def give_roles(page: Page, found: MoveList) -> None:
    """Tell what each column of values is. A column has a value in over half of a form's moves."""
    places: dict[object, list[_Cell]] = defaultdict(list)
    for move in found.moves:
        for place, token in move.extras.items():
            places[place].append(_Cell(move, token))
    forms = Counter(move.form for move in found.moves)
    columns = [cells for cells in places.values() if 2 * len(cells) > forms[cells[0].move.form]]

    may_be_disks = []
    for cells in columns:
        if _is_counter(page, cells, is_last=cells is columns[-1]):
            _number(page, found, cells)
        elif _may_be_disks(page, cells):
            may_be_disks.append(cells)
        elif _is_figure(cells):
            page.claim(cell.token for cell in cells)
    if may_be_disks:
        best = max(reversed(may_be_disks), key=lambda cells: _disks_among(page, cells))
        _take_as_disks(page, found, best)
    _take_sizes_as_disks(page, found)
    _mind_moves_without_a_disk(page, found)


def _value(cell: _Cell) -> int:
    number = whole_number(cell.token.text)
    return UNKNOWN if number is None else number


def _steps(cells: list[_Cell]) -> list[bool]:
    """For each cell but the first, whether it counts on from the one before."""
    return [_value(b) == _value(a) + b.move.size for a, b in pairwise(cells)]


def _counts_up(cells: list[_Cell]) -> bool:
    return 3 * sum(_steps(cells)) >= 2 * (len(cells) - 1)


def _disks_among(page: Page, cells: list[_Cell]) -> int:
    return sum(page.lexicon.disk(cell.token.text) != UNKNOWN for cell in cells)


def _is_marked(page: Page, cell: _Cell) -> bool:
    """Whether it is written as a move's number: `3.`, `[3]`, `Step 3:`, or first in a row."""
    before, after = page.kind_at(cell.token.index - 1), page.kind_at(cell.token.index + 1)
    if cell.token.index <= cell.move.first.index + 1 and after in (Kind.STOP, Kind.CLOSE):
        return True
    if cell.move.form == Form.ROW:
        return cell.token is next(iter(cell.move.extras.values()))
    return before == Kind.MOVE_NOUN and after == Kind.COLON


def _is_counter(page: Page, cells: list[_Cell], is_last: bool) -> bool:
    """Whether a column numbers the moves: it counts up, and is not the only possible disk."""
    if any(cell.token.kind != Kind.NUMBER for cell in cells) or not _counts_up(cells):
        return False
    if len(cells) == 1 or _is_marked(page, cells[-1]):
        return _is_marked(page, cells[-1])
    have_disks = all(cell.move.disk for cell in cells)
    return not is_last or have_disks or _disks_among(page, cells) < len(cells)


def _number(page: Page, found: MoveList, cells: list[_Cell]) -> None:
    page.claim(cell.token for cell in cells)
    for cell in cells:
        cell.move.number = _value(cell)
    for cell, counts_on in zip(cells[1:], _steps(cells), strict=True):
        is_sure = cell.move.disk or len(cell.move.extras) > 1 or _is_marked(page, cell)
        if not counts_on and not is_sure:
            found.doubts.append(Doubt(cell.token.start, _UNCLEAR_NUMBER))
            return


def _may_be_disks(page: Page, cells: list[_Cell]) -> bool:
    if all(cell.move.disk for cell in cells):
        return False
    if {cell.token.text for cell in cells} == {"1"}:
        is_quantity = page.kind_at(cells[0].token.index + 1) in _NOUNS  # take 1 disk
        return not is_quantity and not _is_marked(page, cells[0])  # as Markdown may be numbered
    return bool(_disks_among(page, cells)) or _follows_the_verb(page, cells[-1].token)


def _follows_the_verb(page: Page, token: Token) -> bool:
    """Whether a value comes straight after the verb, as in "move 2 from …"."""
    before, after = page.kind_at(token.index - 1), page.kind_at(token.index + 1)
    return before == Kind.MOVE_NOUN and after == Kind.FROM


def _is_figure(cells: list[_Cell]) -> bool:
    """Whether a column is no peg: a time, say, or a constant such as the Spanish "a"."""
    is_constant = len({cell.token.text for cell in cells}) == 1 < len(cells)
    return is_constant or not all(cell.token.is_label for cell in cells)


def _take_as_disks(page: Page, found: MoveList, cells: list[_Cell]) -> None:
    """Take a column as the disks. That is a guess, unless words or the numbers bear it out."""
    is_mixed = len(cells) < len(found.moves)
    for cell in cells:
        cell.move.disk = cell.move.disk or cell.token
        cell.token.is_free = False
    first = cells[0]
    is_said = first.token.kind in (Kind.DISK, Kind.NAME) or _follows_the_verb(page, first.token)
    disks = Counter(page.lexicon.disk(cell.token.text) for cell in cells)
    is_like_disks = len(disks) > 1 and UNKNOWN not in disks and disks[1] == max(disks.values())
    could_count = len(cells) > 1 and _counts_up(cells)
    found.disk_is_guess = could_count or is_mixed or not (is_said or is_like_disks)


def _take_sizes_as_disks(page: Page, found: MoveList) -> None:
    """That "the smallest disk" is disk 1 is a guess, as it may be the smallest on its own peg.

    Where every move has the same such word, it must mean that, and states no disk.
    """
    sizes = {}
    for move in found.moves:
        if words := [t for t in page.span(move.first, move.source) if t.kind == Kind.SIZE]:
            sizes[move] = words[-1]
    all_say_one = len(sizes) == len(found.moves) and len({s.text for s in sizes.values()}) == 1
    if all_say_one and found.moves[0].has_source:
        return
    for move, size in sizes.items():
        if page.lexicon.disks and (not move.disk or move.disk is size):
            move.disk, found.disk_is_guess = copy(size), True
            move.disk.text = page.lexicon.disk_name(size.kind, size.text)


def _mind_moves_without_a_disk(page: Page, found: MoveList) -> None:
    """Doubt a move whose disk did not read, as a stated disk must always be checked."""
    lacking = [move for move in found.moves if not move.disk]
    others_have_one = len(lacking) < len(found.moves)
    names = [name for move in lacking if (name := _word_for_the_disk(page, move))]
    if names and (others_have_one or len({name.word for name in names}) > 1):
        found.doubts.append(Doubt(names[0].start, _UNKNOWN_NAME))

    forms_with_disks = {move.form for move in found.moves if move.disk}
    for move in lacking:
        loose = [t for t in move.extras.values() if t.is_free and t.kind != Kind.LABEL]
        if stated := [t for t in loose if t.kind == Kind.DISK or _follows_the_verb(page, t)]:
            move.disk, found.disk_is_guess = stated[0], True
        elif move.form in forms_with_disks and move.form in (Form.TUPLE, Form.VALUES):
            found.doubts.append(Doubt(move.source.start, _PART_MISSING))
        elif others_have_one and loose:
            found.doubts.append(Doubt(loose[0].start, _UNCLEAR_NUMBER))
    if lacking and others_have_one:
        found.disk_is_guess = True  # a disk may have gone to its neighbour


def _word_for_the_disk(page: Page, move: Clause) -> Token | None:
    """The "two" of "disk two from A"."""
    tokens = page.span(move.first, move.source)
    for noun, word, cue in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if noun.kind == Kind.DISK_NOUN and cue.kind == Kind.FROM:
            if word.kind in (Kind.WORD, Kind.FIGURE, Kind.LABEL):
                return word
    return None
