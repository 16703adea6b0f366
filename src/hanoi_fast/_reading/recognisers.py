"""The order in which the recognisers claim tokens, and those of what stands round moves."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile, zip_longest

from . import look_alikes, sentences, sourceless, states, tables
from .lexicon import VALUES, Kind, Scene
from .page import Clause, Form, Frame, Page
from .remarks import phrases
from .sentences import CUES
from .tokens import BEFORE_A_PEG, Token, spelling

_DEFINITION = re.compile(r"^[ \t]*(?:def|void|func|function|fn|class|public|#include) ", re.M)
_NOUNS = Kind.DISK_NOUN, Kind.MOVE_NOUN, Kind.MOVES, Kind.PEG_NOUN
_PEGS = frozenset({"pegs", "rods", "poles", "towers"})


def fences(page: Page) -> None:
    """```, up to the next one."""
    marks = page.of_kind(Kind.FENCE)
    for opening, closing in zip_longest(marks[::2], marks[1::2]):
        page.fences.append(Frame(opening, closing or page.tokens[-1], is_closed=bool(closing)))
    page.claim(marks)


def brackets(page: Page) -> None:
    """`moves = [` or `[[`, up to the bracket that closes it."""
    outer, named = None, set(_named_brackets(page))
    for opening in page.of_kind(Kind.OPEN):
        is_named = opening in named
        is_inside = outer and opening.index < outer.last.index
        is_nested = not is_inside and page.kind_at(opening.index + 1) == Kind.OPEN
        if opening.is_free and (is_named or is_nested):
            outer = _bracket_frame(page, opening, named)
            page.brackets.append(outer)
    page.claim(frame.first for frame in page.brackets)
    page.claim(frame.last for frame in page.brackets if frame.is_closed)


def _named_brackets(page: Page) -> Iterator[Token]:
    """The bracket that opens each `moves = [` or `moves: [`. "The first moves: [" is prose."""
    for name in page.of_kind(Kind.MOVES):
        following = [token.text for token in page.tokens[name.index + 1 : name.index + 3]]
        if name.word == "moves" and following in (["=", "["], [":", "["]):
            before = next(page.before(name), None)
            if following[0] == "=" or not before or before.kind in (Kind.OPEN, Kind.COMMA):
                yield page.tokens[name.index + 2]


def _bracket_frame(page: Page, opening: Token, named: set[Token]) -> Frame:
    """The frame that a bracket opens. If never closed, it ends at a fence or a named list."""
    depth, last, is_named = 0, opening, opening in named
    for index in range(opening.index, len(page.tokens)):
        token = page.tokens[index]
        if token.kind == Kind.FENCE:
            break
        if token.kind == Kind.HASH:
            _claim_comment(page, token)
        elif token.kind == Kind.OPEN and token.is_free:
            if token in named and token is not opening:
                return Frame(opening, page.tokens[max(opening.index, index - 3)], False, is_named)
            depth += 1
        elif token.kind == Kind.CLOSE and token.is_free:
            depth -= 1
            if not depth:
                return Frame(opening, token, True, is_named)
        last = token
    return Frame(opening, last, False, is_named)


def comments(page: Page) -> None:
    """`# words`, after a move on its line."""
    for comment in page.of_kind(Kind.COMMENT):
        page.asides.append((comment.start + 1, comment.end))
        page.claim([comment])
    for mark in page.of_kind(Kind.HASH):
        if sum(token.is_label for token in islice(page.before(mark), 16)) > 1:
            _claim_comment(page, mark)


def _claim_comment(page: Page, mark: Token) -> None:
    after = page.kind_at(mark.index + 1)
    lead = [token.kind for token in islice(page.before(mark), 2)]
    follows_a_target = len(lead) == 2 and lead[1] in BEFORE_A_PEG
    is_spaced = page.text[mark.end : mark.end + 1].isspace()
    is_number_sign = after in VALUES and not (follows_a_target and is_spaced)
    if not is_number_sign:
        comment = [mark, *page.after(mark)]
        page.asides.append((mark.end, comment[-1].end))
        page.claim(comment)


def programs(page: Page) -> None:
    """A fence in which a function is defined. Only a named list in it counts."""
    named = {t for frame in page.brackets if frame.is_named for t in page.span(*frame[:2])}
    for fence in page.fences:
        if _DEFINITION.search(page.text, fence.first.start, fence.last.end):
            page.claim(token for token in page.span(fence.first, fence.last) if token not in named)


def roll_calls(page: Page) -> None:
    """All the labels in their order: "A  B  C" under a board, or "The pegs are 1, 2 and 3"."""
    for number, _ in page.pegs_by_line():
        line = page.lines[number]
        start = next((at + 1 for at, token in enumerate(line) if token.word in _PEGS), 0)
        listed = list(takewhile(_may_be_called, line[start:]))
        labels = [token for token in listed if token.is_label]
        is_alone = len(labels) == len(line) and not page.lexicon.is_numeric
        if (start or is_alone) and tuple(label.peg for label in labels) in page.scene.families:
            page.claim(listed)


def _may_be_called(token: Token) -> bool:
    is_filler = token.kind in (Kind.COMMA, Kind.COLON, Kind.OPEN) or token.word in ("are", "and")
    return token.is_label or is_filler


def recognise(scene: Scene, text: str, start: int, end: int, is_answer: bool = False) -> Page:
    page = Page(scene, text, start, end)
    for recogniser in RECOGNISERS:
        recogniser(page)
    sourceless.take_them(page, is_answer)
    page.states.sort(key=lambda stacks: stacks.first.index)
    page.clauses.sort(key=lambda clause: clause.first.index)
    _set_the_task_aside(page)
    _share_out_the_lines(page)
    return page


def _set_the_task_aside(page: Page) -> None:
    """The mapping "Source: A, Target: C" is a plan, if it opens moves of another form."""
    if len(page.clauses) > 1:
        first, second = page.clauses[:2]
        is_task = (first.source.peg, first.target.peg) in page.scene.tasks
        if is_task and first.form == Form.MAPPING != second.form and not first.disk:
            del page.clauses[0]


def _share_out_the_lines(page: Page) -> None:
    """Give each move the free tokens round it, from which its shape and extras are taken."""
    taken = -1  # the index of the last token that the clause before got
    for at, clause in enumerate(page.clauses):
        if clause.form == Form.ROW:
            clause.shape = (Form.ROW,)
            continue
        lead = [token for token in page.before(clause.first) if token.index > taken][::-1]
        tail = list(page.after(clause.last))
        if at + 1 < len(page.clauses) and page.clauses[at + 1].first.line == clause.last.line:
            tail = _own_part(tail)
        _describe(clause, lead, page.span(clause.first, clause.last), tail)
        taken = clause.last.index


def _own_part(gap: list[Token]) -> list[Token]:
    """Of the tokens between two moves on a line, those that belong to the first."""
    if any(token.kind == Kind.COMMA for token in gap):
        return list(takewhile(lambda token: token.kind != Kind.COMMA, gap))
    if len(gap) > 3 and gap[0].kind == Kind.OPEN:  # (disk 1)
        return list(takewhile(lambda token: token.kind != Kind.CLOSE, gap))
    return []


def _describe(clause: Clause, lead: list[Token], core: list[Token], tail: list[Token]) -> None:
    words = spelling(_without_glosses(lead + core))
    if clause.form == Form.VALUES:  # bare values can differ only in their marks
        words = [token.word for token in core]
    clause.shape = (clause.form, *words)
    if not clause.disk and (stated := [t for t in lead + core if t.kind == Kind.DISK]):
        clause.disk = stated[-1]
        clause.disk.is_free = False

    # A place counts from the pegs, so that a prompt or a remark shifts none.
    for place, token in enumerate(lead + core, -len(lead)):
        if token.kind in VALUES and token.is_free:
            is_item = token is lead[0] and lead[1].kind == Kind.STOP if len(lead) > 1 else False
            clause.extras[clause.form, "before", None if is_item else place] = token
    apart = set(_values_apart(tail))
    for place, token in enumerate(tail):
        if token.kind in VALUES and token in apart:
            clause.extras[clause.form, "after", place] = token
    clause.first, clause.last = (lead + core)[0], (core + tail)[-1]


def _without_glosses(tokens: list[Token]) -> list[Token]:
    """The tokens less any word in brackets, as in "disk 1 (smallest)", which varies by move."""
    glosses = {
        word
        for opening, word, closing in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if opening.text == "(" and word.kind == Kind.WORD and closing.text == ")"
    }
    return [token for token in tokens if token not in glosses]


def _values_apart(tail: list[Token]) -> Iterator[Token]:
    """The tokens of short phrases, as "(disk 1)". A longer one is a remark: "(on top of 3)"."""
    for phrase in phrases(tail):
        words = [t for t in phrase if t.is_word and t.kind not in _NOUNS]
        names_a_disk = any(token.kind in (Kind.DISK, Kind.NAME) for token in phrase)
        if not words or (len(words) == 1 and words[0].kind not in CUES and not names_a_disk):
            yield from phrase


RECOGNISERS = (
    fences,
    brackets,
    programs,
    tables.tables,
    comments,
    states.labelled_stacks,
    states.bracketed_stacks,
    states.boards,
    roll_calls,
    tables.mappings,
    sourceless.note_them,
    sentences.tuples,
    sentences.sentences,
    look_alikes.look_alikes,
)
