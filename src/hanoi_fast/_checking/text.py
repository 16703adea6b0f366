"""Moves in a text. The verdict is the judge's, unless one of the reader's doubts overturns it."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain

from .._model.candidate import Candidate, Flaw
from .._model.formats import TEXT_FORMATS
from .._model.wording import counted, show
from .._reading.folding import Folder, find_run
from .._reading.marks import NAMED
from .._reading.page import ONE_ON_EACH_LINE, Doubt, MoveList, When
from .._reading.reader import Reading, plain_list
from .._reading.templates import template_among, template_for
from .._solution.formats import BINARY_FORMATS, template_pieces
from .._system.spool import Spool
from .._system.text import BLOCK_SIZE, blocks_of
from .answers import Answer, FoldedText, answer_of
from .context import Context
from .judge import judge, refused, strictly, without_moves
from .outside import doubt_from_outside
from .replays import Case, drafts_and_answer, stretches, tries_in
from .revisions import sign_of_more
from .rivals import has_other_letters, overturning_guess, touching_moves
from .strictness import laxity_of
from .verdict import Verdict

LONG_LIST = 1_000_000  # moves, after which a stream that has failed is not read to its end

_FILE_NAME = re.compile(r".*\.\w{1,5}|\S*[/\\]\S+")
_LONGEST_FILE_NAME = 300
_UNDECODED = re.compile("[\ufffd\0]")  # NUL is a sign of UTF-16 without a byte order mark
_EMPTY = re.compile(r"\s*\[\s*\]\s*")
_NOT_UTF_8 = "Line {line} has bytes that are not UTF-8; save the file as UTF-8."


def checked_format(context: Context, format: object) -> str | None:
    if format is None or format in BINARY_FORMATS:  # a binary file is known by its content
        return None
    if not isinstance(format, str):
        raise TypeError(f"format must be a str or None, got {show(format)}")
    if format not in TEXT_FORMATS:
        template_pieces(format)
    template_for(context.scenes()[0], format)
    return format


def check_str(context: Context, text: str, strict: bool, format: str | None) -> Verdict:
    if not format and len(text) <= BLOCK_SIZE and (plain := plain_list(context.scenes(), text)):
        candidate, is_sure = plain
        verdict = judge(context, candidate)
        if is_sure or verdict:
            return verdict
    verdict = check_text(context, blocks_of(text), strict, format, may_be_endless=False)
    found_nothing = verdict.status == "unreadable" and not verdict.total_moves
    if found_nothing and len(text) < _LONGEST_FILE_NAME and _FILE_NAME.fullmatch(text):
        advice = f"No moves were found in the text {show(text)}; to read a file, pass a Path."
        return replace(verdict, message=advice)
    return verdict


def check_text(
    context: Context, blocks: Iterator[str], strict: bool, format: str | None, may_be_endless: bool
) -> Verdict:
    with closing(Spool()) as spool:
        for text, is_whole in folded(context, blocks, format, spool, may_be_endless):
            verdict = judge_answer(text, answer_of(text), strict and is_whole)
            if not is_whole and _is_hopeless(verdict):
                notes = ("Stopped reading, long after the list failed or ended.",)
                status = "unreadable" if verdict else verdict.status
                return replace(verdict, status=status, total_moves=None, notes=notes)
    return verdict


def folded(
    context: Context, blocks: Iterator[str], format: str | None, spool: Spool, in_stages: bool
) -> Iterator[tuple[FoldedText, bool]]:
    """Yield the folded text, and whether it is whole.

    With `in_stages`, the text so far is also yielded each time that its moves have doubled.
    """
    head = ""
    while len(head) < BLOCK_SIZE and (block := next(blocks, "")):
        head += block
    template = template_among(context.scenes(), format, head)
    folder = Folder(template.find_run if template else partial(find_run, context.scenes()), spool)
    stage = LONG_LIST
    for block in chain([head], blocks):
        folder.add(block)
        if in_stages and folder.folded >= stage:
            stage *= 2
            yield FoldedText(context, folder.so_far(), template), False
    yield FoldedText(context, folder.finish(), template), True


def _is_hopeless(verdict: Verdict) -> bool:
    """Whether to stop reading a stream that may never end, though a later list could still win."""
    # A right list that is stated again also fails, but late. So only an early fault is hopeless.
    failed_early = 4 * verdict.valid_moves < (verdict.total_moves or 0)
    return failed_early or verdict.ending == "ellipsis"


def judge_answer(text: FoldedText, answer: Answer, strict: bool) -> Verdict:
    reading, part = answer.reading, answer.reading.part
    undecoded = _UNDECODED.search(text.source.text, part.start, part.end)
    if undecoded and (found := reading.chosen):  # an illegal move on an earlier line outranks it
        line_start = text.source.text.rfind("\n", 0, undecoded.start()) + 1
        found.doubts.append(Doubt(line_start, _NOT_UTF_8, When.FAILED))
    verdict = judge_reading(text.context, reading, reading.chosen, _notes_on_marks(text, answer))
    if verdict.status != "unreadable" and (doubt := doubt_from_outside(text, answer, verdict)):
        verdict = refused(verdict, reading.message(doubt))
    if undecoded and not verdict and verdict.status != "illegal":
        verdict = refused(verdict, text.source.message(undecoded.start(), _NOT_UTF_8))
    if strict and verdict.status != "unreadable":
        verdict = strictly(verdict, laxity_of(text, answer))
    return verdict


def _notes_on_marks(text: FoldedText, answer: Answer) -> tuple[str, ...]:
    notes = []
    if any(part.is_thinking for part in text.parts):
        kind = "an unclosed <think>" if text.parts[-1].is_thinking else "<think>"
        notes.append(f"Passed over {kind}.")
    if answer.whole.is_answer:
        notes.append("Took the last <answer>.")
    if answer.mark and answer.mark.words != NAMED:
        line = text.source.line_at(answer.mark.at)
        notes.append(f'Took the list after "{answer.mark.words}" on line {line}.')
    return tuple(notes)


def judge_reading(
    context: Context,
    reading: Reading,
    found: MoveList | None,
    notes: tuple[str, ...] = (),
) -> Verdict:
    if not found:
        return without_moves(context, _why_no_moves(context, reading), notes)
    if not context.pegs_given and has_other_letters(found):
        return without_moves(context, "The list has other pegs than A, B and C; give pegs.", notes)
    reading.settle(found)
    notes += _notes(reading, found)
    doubts = [*found.doubts, *touching_moves(reading, found)]
    tries = tries_in(context, reading, found)
    if len(tries) > 1 and (taken := drafts_and_answer(context, reading, tries)):
        others = [each for each in reading.lists if each is not found]
        reading = replace(reading, lists=sorted(others + taken, key=lambda each: each.first.start))
        *drafts, found = taken
        if drafts:
            line = reading.source.line_at(found.first.start)
            notes += (f"Took the list that begins anew on line {line}.",)
            doubts = [doubt for doubt in doubts if _bears_on(doubt, drafts[-1], found)]
        else:
            notes += ("Counted a list that is repeated once.",)

    candidate = Candidate(stretches(reading, found.moves), found.size, None, found.ending, notes)
    verdict = judge(context, candidate)
    case = Case(context, reading, found, verdict)
    if doubt := min((doubt for doubt in doubts if _overturns(doubt, case)), default=None):
        before = [move for move in found.moves if move.end <= doubt.at]
        fault = Flaw(sum(move.size for move in before), reading.message(doubt))
        return judge(context, candidate._replace(stretches=stretches(reading, before), fault=fault))
    if verdict.status != "unreadable" and (doubt := overturning_guess(case) or sign_of_more(case)):
        return refused(verdict, reading.message(doubt))
    return verdict


def _bears_on(doubt: Doubt, draft: MoveList, answer: MoveList) -> bool:
    return doubt.at >= (answer.first.start if doubt.when == When.FAILED else draft.last.end)


def _overturns(doubt: Doubt, case: Case) -> bool:
    """Whether a doubt refuses the verdict. An earlier illegal move or ellipsis outranks it."""
    verdict, found = case.verdict, case.found
    if verdict:
        return doubt.when in (When.ALWAYS, When.SOLVED)
    if doubt.when in (When.SOLVED, When.STRICT):
        return False
    if verdict.status == "illegal":
        return doubt.at < case.failed.end
    return found.ending != "ellipsis" or doubt.at < found.ends_at


def _notes(reading: Reading, found: MoveList) -> tuple[str, ...]:
    line, notes = reading.source.line_at, []
    others = sum(other is not found for other in reading.lists)
    if found.name != "lines" or others:
        instead = f", not the {counted(others, 'other list')}" if others else ""
        notes.append(
            f"Took the {found.name} that begin on line {line(found.first.start)}{instead}."
        )
    if found.repeats_moves:
        notes.append("Counted each move that is said twice once.")
    if found.ending == "ellipsis":
        notes.append(f"The list ends at the ellipsis on line {line(found.ends_at)}.")
    elif found.ending == "cut_off":
        notes.append(f"The list is cut off on line {line(found.ends_at)}.")
    return tuple(notes)


def _why_no_moves(context: Context, reading: Reading) -> str | None:
    """Why the text is unreadable, having no list. None if its answer is an empty list."""
    if reading.doubts:
        return reading.message(min(reading.doubts))
    if reading.part.is_answer and _EMPTY.fullmatch(reading.source.text, *reading.part[:2]):
        return None
    advice = ONE_ON_EACH_LINE if context.pegs_given else f"give pegs, or {ONE_ON_EACH_LINE}"
    if unread := reading.unread():
        assert reading.page
        lines = sum(map(bool, reading.page.lines))
        if 2 * len(unread) > lines > 1:  # it is a list, so a template can describe it
            advice = "give format" if context.pegs_given else "give pegs, or format"
        cause = f"No moves were found: line {{line}}, {{text}}, is in no form that reads; {advice}."
        return reading.source.message(unread[0], cause)
    if all(puzzle.start == puzzle.goal for puzzle in context.puzzles):
        return None
    return f"No moves were found; if there are some, {advice}."
