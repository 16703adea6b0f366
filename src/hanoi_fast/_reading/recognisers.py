"""The recognisers, in the order in which they claim tokens. No token is claimed twice."""

from itertools import takewhile

from . import frames, look_alikes, sentences, states, tables
from .lexicon import VALUES, Kind, Scene
from .page import Clause, Form, Page
from .tokens import Token

RECOGNISERS = (
    frames.fences,
    frames.brackets,
    frames.programs,
    tables.tables,
    frames.comments,
    states.labelled_stacks,
    states.bracketed_stacks,
    states.boards,
    frames.roll_calls,
    tables.records,
    sentences.tuples,
    sentences.sentences,
    look_alikes.look_alikes,
)
_FILLERS = "first", "then", "next", "now", "finally", "and"


def recognise(scene: Scene, text: str, start: int, end: int) -> Page:
    page = Page(scene, text, start, end)
    for recogniser in RECOGNISERS:
        recogniser(page)
    page.states.sort(key=lambda stacks: stacks.first.index)
    page.clauses.sort(key=lambda clause: clause.first.index)
    _set_the_task_aside(page)
    _share_out_the_lines(page)
    return page


def _set_the_task_aside(page: Page) -> None:
    """The record "Source: A, Target: C" is a plan, if it opens moves of another form."""
    if len(page.clauses) > 1:
        first, second = page.clauses[:2]
        is_task = (first.source.peg, first.target.peg) in page.scene.tasks
        if is_task and first.form == Form.RECORD != second.form and not first.disk:
            del page.clauses[0]


def _share_out_the_lines(page: Page) -> None:
    """Each clause gets the free tokens before and after it, and so its shape and extras."""
    taken = -1  # the index of the last token that the clause before got
    for at, clause in enumerate(page.clauses):
        if clause.form == Form.ROW:
            clause.shape = (Form.ROW,)
            continue
        lead = [token for token in page.before(clause.first) if token.index > taken][::-1]
        tail = list(page.after(clause.last))
        if at + 1 < len(page.clauses) and page.clauses[at + 1].first.line == clause.last.line:
            tail = _own_part([t for t in tail if t.index < page.clauses[at + 1].first.index])
        _describe(clause, lead, page.span(clause.first, clause.last), tail)
        taken = clause.last.index


def _own_part(gap: list[Token]) -> list[Token]:
    """Of the tokens between two moves on a line, those that belong to the first."""
    if any(token.kind == Kind.COMMA for token in gap):
        return list(takewhile(lambda token: token.kind != Kind.COMMA, gap))
    if len(gap) > 3 and gap[0].kind == Kind.OPEN and gap[1].is_word:  # (disk 1)
        return list(takewhile(lambda token: token.kind != Kind.CLOSE, gap))
    return []


def _describe(clause: Clause, lead: list[Token], core: list[Token], tail: list[Token]) -> None:
    words = [t.word for t in lead + core if not t.is_mark and t.word not in _FILLERS]
    if clause.form == Form.VALUES:  # they have nothing else to differ by
        words = [token.word for token in core]
    clause.shape = (clause.form, *words)
    if not clause.disk and (stated := [t for t in lead + core if t.kind == Kind.DISK]):
        clause.disk = stated[-1]
        clause.disk.is_free = False

    # A place counts from the pegs, so that a prompt or a remark shifts none.
    for place, token in enumerate(lead + core, -len(lead)):
        if token.kind in VALUES and token.is_free:
            clause.extras[clause.form, "before", place] = token
    for place, token in enumerate(tail):
        if token.kind in VALUES:
            clause.extras[clause.form, "after", place] = token
    clause.first, clause.last = (lead + core)[0], (core + tail)[-1]
