"""Rule 1: every label is accounted for.

In a list, and in the nearest line on each side of it, each label belongs to one of its moves, to a
state, to a plan, or to one of REMARKS. Each remark is a hole in that rule, so they are few.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from .._model.candidate import UNKNOWN
from .gathering import regular_lines
from .page import USE_TAGS, Clause, Doubt, Form, MoveList, Page, Rank, clauses_within
from .sentences import cue_of, subject_of
from .tokens import BLANK, VALUES, Kind, Token, is_worded, wording

LOST = f"Line {{line}} is damaged: {{text}} is not a move; mend it, give format, or {USE_TAGS}."
_OPERATOR = re.compile(r"[ \t]*(?:\+|\* ?\d)")


class Line(NamedTuple):
    page: Page
    tokens: list[Token]
    labels: list[Token]  # that nothing has claimed
    moves: list[Clause]  # on this line
    is_above: bool  # whether no move comes before it
    is_alike: bool = False  # whether it has most of the words of the list's moves
    size: int | None = None  # of the list, if this line is not inside it


def _is_total(line: Line) -> bool:
    """A number alone that is n, or the count of the moves. A prompt may echo it before a move."""
    label, *more = line.labels
    if more or label.text not in (str(line.page.lexicon.n), str(line.size)):
        return False
    if line.moves:
        return line.is_above and label.start < line.moves[0].source.start
    return len(line.tokens) == 1 and line.size is not None


def _is_call(line: Line) -> bool:
    """hanoi(3, A, C, B)"""
    page, first, last = line.page, line.labels[0], line.labels[-1]
    if line.moves or not _names_every_peg(line) or is_worded(page.span(first, last)):
        return False
    opens = any(token.text == "(" for token in page.before(first))
    return opens and is_worded(line.tokens) and any(token.text == ")" for token in page.after(last))


def _is_set_up(line: Line) -> bool:
    """Above the list: "A is the source, C the target and B the spare"."""
    if line.moves or not line.is_above or not _names_every_peg(line) or _names_a_disk(line):
        return False
    pegs, tasks = [label.peg for label in line.labels], line.page.scene.tasks
    is_in_order = any(tuple(peg for peg in pegs if peg in task) == task for task in tasks)
    return is_in_order and {Kind.FROM, Kind.SPARE} <= {token.kind for token in line.tokens}


def _is_aside(line: Line) -> bool:
    """One label among words, where no one disk goes: "All the disks are on C"."""
    if len(line.labels) > 1 or line.moves or line.is_alike or _names_a_disk(line):
        return False
    cue = cue_of(line.page, line.labels[0])
    if cue and (cue.kind != Kind.ON or any(token.kind == Kind.DISK_NOUN for token in line.tokens)):
        return bool(subject_of(line.page, cue))
    return is_worded(line.tokens)


def _is_gloss(line: Line) -> bool:
    """After a move, one of its own pegs as a subject: "(C is empty)"."""
    if len(line.labels) > 1 or len(line.moves) != 1:
        return False
    page, label, move = line.page, line.labels[0], line.moves[0]
    is_subject = label is not line.tokens[-1] and page.kind_at(label.index + 1) == Kind.WORD
    is_own = label.peg in (move.source.peg, move.target.peg)
    return is_subject and is_own and not cue_of(page, label)


REMARKS = _is_total, _is_call, _is_set_up, _is_aside, _is_gloss


def _names_every_peg(line: Line) -> bool:
    named = {label.peg for label in line.labels}
    return any(named.issuperset(family) for family in line.page.scene.families)


def _names_a_disk(line: Line) -> bool:
    others = [t for t in line.tokens if t.kind in VALUES and t.is_free and t not in line.labels]
    return any(t.kind == Kind.DISK or line.page.lexicon.disk(t.text) != UNKNOWN for t in others)


def _usual_words(found: MoveList) -> set[str]:
    [(shape, _)] = Counter(move.shape for move in found.moves).most_common(1)
    return set(shape[1:]) - {BLANK} if shape[:1] != (Form.VALUES,) else set()


def zone_of(page: Page, found: MoveList, reach: int) -> list[list[Token]]:
    """Its lines, out to the nearest on each side that says anything else than they do."""
    regular, words = regular_lines(page, found.moves), _usual_words(found)

    def nearest(number: int, step: int) -> int:
        while 0 <= number + step < len(page.lines):
            number += step
            line = page.lines[number]
            free = [token for token in line[:reach] if token.is_free]
            says_more = not words.issuperset(wording(free)) and wording(line[:reach]) not in regular
            if says_more or (line and clauses_within(page.clauses, line[0].start, line[-1].end)):
                break
        return number

    lines = page.lines[nearest(found.first.line, -1) : nearest(found.last.line, 1) + 1]
    start, stop = found.first.index - reach, found.last.index + reach
    lines = [t[max(0, start - t[0].index) : max(0, stop - t[0].index)] for t in lines if t]
    return [line for line in lines if line]


def is_beyond_the_frame(found: MoveList, token: Token) -> bool:
    """What stands there overturns only a true verdict, as a list that fails is wrong either way."""
    if found.rank >= Rank.NAMED and found.brackets:
        return not found.first.line <= token.line <= found.last.line
    if not found.fence:
        return False
    return not found.fence.first.line <= token.line <= max(found.fence.last.line, found.last.line)


def account(page: Page, found: MoveList, zone: list[list[Token]]) -> Iterator[Doubt]:
    moves, size, words = found.moves + found.unheard, found.size, _usual_words(found)
    for tokens in zone:
        free = [token for token in tokens if token.is_free and not token.is_mark]
        if not free:
            continue
        shared = words.intersection(wording(free))
        own = clauses_within(moves, tokens[0].start, tokens[-1].end)
        if labels := _labels_among(page, found, tokens, bool(shared)):
            is_above = tokens[0].line <= moves[0].source.line
            total = size if is_above or tokens[0].line > moves[-1].last.line else None
            is_alike = 2 * len(shared) > len(words) or (found.rank == Rank.STATES and not total)
            line = Line(page, tokens, labels, own, is_above, is_alike, total)
            if not any(is_remark(line) for is_remark in REMARKS):
                yield Doubt(labels[0].start, LOST, is_beyond_the_frame(found, labels[0]))
        elif not own and shared == words and 2 < len(words) >= len(wording(free)) - 2:
            yield Doubt(free[0].start, LOST)  # a move between pegs that do not exist
    if found.brackets:
        yield from _account_for_brackets(page, found, words)


def _labels_among(page: Page, found: MoveList, tokens: list[Token], is_alike: bool) -> list[Token]:
    """With the numbers that may be what is left of a state, or of a move that lost a mark: 13."""
    free = [token for token in tokens if token.is_free]
    is_bare = not is_worded(free)
    if found.rank == Rank.STATES and is_bare:
        return [token for token in free if token.kind in VALUES]
    spelled = [token for token in free if page.lexicon.codes.keys() >= set(token.text[-2:])]
    glued = {token for token in spelled if token.kind == Kind.NUMBER and (is_bare or is_alike)}
    labels = [token for token in free if token.is_label or token in glued]
    # Beside another, the 2 of "2 disks" may be a peg after all.
    facts = [token for token in spelled if token.kind in (Kind.COUNT, Kind.DISK)]
    facts = [t for t in facts if len(t.text) == 1 and page.tokens[t.index - 1].word != "all"]
    return labels + facts if len(labels + facts) > 1 and len(free) == len(tokens) else labels


def _account_for_brackets(page: Page, found: MoveList, words: set[str]) -> Iterator[Doubt]:
    """Among tuples alone anything else is damage, such as null. And nothing is evaluated."""
    if _OPERATOR.match(page.text, found.last.end):
        yield Doubt(found.last.end, f"Line {{line}} computes with the list; {USE_TAGS}.")
    if found.moves[0].form == Form.TUPLE and not words and not regular_lines(page, found.moves):
        last = found.last if found.last.text == "]" else found.moves[-1].target
        inside = page.span(found.moves[0].source, last)
        yield from (Doubt(t.start, LOST) for t in inside if t.is_free and not t.is_mark)


def unread_moves(page: Page) -> Iterator[int]:
    """Where lines stand that may be moves in a form that does not read."""
    for line in page.lines:
        values = [token for token in line if token.is_free and token.kind in VALUES]
        if len(values) > 1 and any(token.is_label for token in values):
            yield values[0].start
