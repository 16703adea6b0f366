"""A page's blocks, and which of them hold a list. The others are prose.

Blank lines, fences, headings and the brackets of `moves = [ … ]` cut a page into blocks.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import islice, pairwise, takewhile
from operator import eq

from .lexicon import Kind
from .page import Block, Clause, Form, Page, Use, clauses_before, clauses_within
from .remarks import speaks_of_a_plan, told_move
from .tokens import Token, spelling

_HEADING = re.compile(
    r"\s*#+\s.*"  # ## Words
    r"|[^*a-zA-Z]*\*\*[^*]+\*\*\W*"  # **Words**
    r"|.*[:：][*_\s]*"  # Words:
    r"|\W*[^\W\d]+ \d+:\W.*"  # Part 2: words
)
_ITEM = re.compile(r"(\W*(?:[^\W\d]+ )?)(\d{1,9})[.):](?!\d)")  # 3. or ## Step 3:
_LONGEST_HEADING = 1000  # characters
_LONGEST_LEAD_IN = 12  # tokens
_WORDS_FOR_A_SLIP = 5  # a line with one of so many misspelled is still in that wording
_FEWEST_ALIKE = 3  # moves, that make their wording that of a list


def pass_over_prose(page: Page) -> None:
    """Give each line its block, and take the moves that prose names out of the page's clauses."""
    texts = page.text[page.start : page.end].split("\n")
    blocks, numberings = _cut(page, texts), _numberings(texts)
    page.blocks = [block for block in blocks for _ in block.lines]
    planned = page.planned = _lines_of_plans(page, blocks, numberings)
    moves = [move for move in page.clauses if move.source.line not in planned]
    for move in moves:
        page.blocks[move.source.line].moves.append(move)

    _find_the_lists(page, moves, numberings)
    listed = _Listed(page, [m for m in moves if page.blocks[m.source.line].use == Use.LIST])
    following: list[Clause] = []  # the next move that counts
    for block in reversed(blocks):
        if block.use == Use.PROSE and planned.isdisjoint(block.lines):
            block.use = Use.ONE_MOVE if listed.gains(block, following) else Use.PROSE
        if block.use != Use.PROSE:
            following = block.moves[:1]
    for one, other in (*pairwise(blocks), *pairwise(reversed(blocks))):
        if one.is_heading and one.use == Use.LIST and not other.is_heading:
            other.use = Use.LIST  # a heading that is a move bounds nothing

    counted = {move for move in moves if page.blocks[move.source.line].use != Use.PROSE}
    page.passed_over = [move for move in page.clauses if move not in counted]
    page.clauses = [move for move in page.clauses if move in counted]


def _cut(page: Page, texts: list[str]) -> list[Block]:
    cuts, headings = {0, len(texts)}, set()
    fences = {token.line for token in page.tokens if token.kind == Kind.FENCE}
    last = page.tokens[-1].line if page.tokens else 0  # it heads nothing
    was_blank = False
    for number, line in enumerate(page.lines):
        is_blank = not texts[number].strip(" \t\r-–—") or not line  # or a rule
        if number < last and _is_heading(line, texts[number]):
            headings.add(number)
        if number in fences or number in headings:
            cuts.update([number, number + 1])
        elif is_blank != was_blank:  # blank lines in a row are one block, which saves memory
            cuts.add(number)
        was_blank = is_blank
    for frame in page.brackets:
        if frame.is_named and clauses_within(page.clauses, frame.first.start, frame.last.end):
            cuts.update([frame.first.line, frame.last.line + 1])

    # Nothing parts a list in brackets, or a move that takes several lines.
    for frame in page.brackets:
        cuts.difference_update(range(frame.first.line + 1, frame.last.line + 1))
    for move in page.clauses:
        cuts.difference_update(range(move.first.line + 1, move.last.line + 1))
    spans = [range(first, stop) for first, stop in pairwise(sorted(cuts))]
    return [Block(lines, is_heading=lines[0] in headings) for lines in spans]


def _is_heading(line: list[Token], text: str) -> bool:
    if len(text) > _LONGEST_HEADING or not _HEADING.fullmatch(text):
        return False
    return line[-1].kind != Kind.COLON or line[-1].is_free  # or it is "Peg B:", in a state


def _numberings(texts: list[str]) -> list[list[int]]:
    """The lines of each series of items that count up. Series may be nested in each other."""
    numberings: list[list[int]] = []
    waiting: dict[tuple[str, int], list[int]] = {}  # by the item that would go on with each
    for line, text in enumerate(texts):
        if item := _ITEM.match(text):
            marker, number = item[1], int(item[2])
            numbering = waiting.pop((marker, number), [])
            if not numbering:
                numberings.append(numbering)
            numbering.append(line)
            waiting[marker, number + 1] = numbering
    return numberings


def _lines_of_plans(page: Page, blocks: list[Block], numberings: list[list[int]]) -> set[int]:
    """The lines of outlines that move several disks at a time, with their steps of one disk."""
    plans = {number for number, line in enumerate(page.lines) if speaks_of_a_plan(page, line)}
    moves = [move for move in page.clauses if move.source.line not in plans]
    steps = Counter[int]()  # on each line
    for move in moves:
        steps[move.source.line] += move.size
    order = sorted(steps)

    planned: set[int] = set()
    in_blocks = [[line for line in block.lines if line in plans] for block in blocks]
    for lines in (*(range(at[0], at[-1] + 1) for at in in_blocks if len(at) > 1), *numberings):
        own = [steps[line] for line in lines if line in steps]
        has_moves_nested = len(own) < bisect_right(order, lines[-1]) - bisect_left(order, lines[0])
        is_mostly_plans = sum(own) < 2 * len(plans.intersection(lines))
        is_an_outline = own == [1] and len(lines) > 2 and len(moves) > 1  # in whatever words
        if (is_mostly_plans or is_an_outline) and not has_moves_nested:
            planned.update(lines)

    # In paragraphs, such a step stands alone between two others, before a list or after it.
    both = sorted(plans.union(steps))
    triples = zip(both, both[1:], both[2:], strict=False)
    lone = {
        line for before, line, after in triples if plans >= {before, after} and steps[line] == 1
    }
    shapes = Counter(move.shape for move in moves)
    listed = {move.source.line for move in moves if shapes[move.shape] > 1}
    rest = sorted((lone | listed) - planned)
    for from_an_end in rest, reversed(rest):
        planned.update(takewhile(lone.__contains__, from_an_end))
    return planned


def _find_the_lists(page: Page, moves: list[Clause], numberings: list[list[int]]) -> None:
    """A block holds a list if a wording that recurs, brackets or a numbering show it."""
    wordings, in_block = Counter[object](), Counter[object]()
    for move in moves:
        wordings[move.shape] += move.size
        in_block[move.shape, page.blocks[move.source.line]] += move.size
    commonest = max(wordings.values(), default=0)
    for move in moves:
        block = page.blocks[move.source.line]
        is_usual = wordings[move.shape] == commonest > 1
        is_data = move.form == Form.MAPPING and move.disk
        if is_usual or is_data or in_block[move.shape, block] > 1:
            block.use = Use.LIST

    shown = [page.blocks[frame.first.line] for frame in page.brackets]
    shown = [block for block in shown if block.moves]
    for items in numberings:
        blocks = [page.blocks[line] for line in items]
        steps = [b for b in blocks if b.moves and (b.use == Use.LIST or not b.is_heading)]
        if len(steps) > 1 and 2 * len(steps) >= len(items):
            shown += blocks
    if not shown and commonest < _FEWEST_ALIKE:  # nothing tells a list from prose
        blocks = [page.blocks[move.source.line] for move in moves]
        shown = [b for b in blocks if not b.is_heading or b.moves[0].disk] or blocks
    for block in shown:
        block.use = Use.LIST


class _Listed:
    """The moves in the blocks of lists, by which a paragraph is told to be one more."""

    def __init__(self, page: Page, moves: list[Clause]) -> None:
        self._page, self._moves = page, moves
        self._written = {move.values for move in moves}
        self._wording: list[str] = []  # the commonest, where each move is a paragraph
        if 4 * len({page.blocks[move.source.line] for move in moves}) > 3 * len(moves):
            [(shape, _)] = Counter(move.shape for move in moves).most_common(1)
            usual = next(move for move in moves if move.shape == shape)
            self._wording = spelling(page.span(usual.first, usual.last_part))

    def gains(self, block: Block, following: list[Clause]) -> bool:
        if block.moves:
            lines = [self._page.lines[move.source.line] for move in block.moves]
        else:
            saying = filter(_says_something, (self._page.lines[number] for number in block.lines))
            lines = list(islice(saying, 2))  # a second one settles it, however long the block is
        if len(lines) != 1 or not any(token.is_label for token in lines[0]):
            return False
        [line], at = lines, clauses_before(self._moves, lines[0][0].start)
        if self._wording and self._has_the_wording(line, block.is_heading):
            return True

        told = told_move(self._page, line, block.moves)
        if not told or any(map(told.agrees_with, self._moves[max(0, at - 1) : at] + following)):
            return False  # it restates the move before it, or announces the next
        has_a_title = any(
            token.kind == Kind.COLON for token in self._page.span(line[0], told.target)
        )
        is_quoted = bool(block.moves) and block.moves[0].values in self._written
        if has_a_title and at in (0, len(self._moves)) and (is_quoted or block.is_heading):
            return False
        if told.is_bare or told.names_a_disk:
            return True
        return not block.is_heading and not told.is_the_task(self._page.scene)

    def _has_the_wording(self, line: list[Token], is_heading: bool) -> bool:
        """Whether a move is worded as the list's are. A lead-in may come first: "Oops: A -> C"."""
        lead = [] if is_heading else line[:_LONGEST_LEAD_IN]
        pauses = [at + 1 for at, token in enumerate(lead) if token.kind in (Kind.COMMA, Kind.COLON)]
        size = len(self._wording)
        openings = (spelling(line[start : start + 4 * size]) for start in (0, *pauses))
        alike = max(sum(map(eq, opening, self._wording)) for opening in openings)
        return alike >= size - size // _WORDS_FOR_A_SLIP


def _says_something(line: list[Token]) -> bool:
    """Whether a line has more words than the heading of a state."""
    return sum(token.is_free for token in line) > 2
