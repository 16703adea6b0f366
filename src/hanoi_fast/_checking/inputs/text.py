"""Moves in a text, through the reader."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..._interface.formats import BINARY_FORMATS, template_pieces
from ..._model.candidate import Candidate
from ..._model.wording import show
from ..._reading import (
    NAMED_FORMATS,
    Choice,
    Chooser,
    Ledger,
    LongList,
    plain_list,
    read,
    require_readable,
)
from ..._system.text import BLOCK_SIZE, blocks_of
from .. import audit
from ..context import Context
from ..judge import judge, strictly, without_moves
from ..verdict import Verdict

_FILE_NAME = re.compile(r".*\.\w{1,5}|\S*[/\\]\S+")
_LONGEST_FILE_NAME = 300
_USUAL_LABEL = re.compile(r"\b[ABC]\b|(?i:peg|rod) ?\d")


def checked_format(context: Context, format: object) -> str | None:
    if format is None or format in BINARY_FORMATS:  # which are known by their content
        return None
    if not isinstance(format, str):
        raise TypeError(f"format must be a str or None, got {show(format)}")
    if format not in NAMED_FORMATS:
        template_pieces(format)
    require_readable(context.scene().lexicon, format)
    return format


def check_str(context: Context, text: str, strict: bool, format: str | None) -> Verdict:
    if not format and len(text) <= BLOCK_SIZE:
        if plain := plain_list(context.scene().lexicon, text):
            return judge(context, plain)
    verdict = check_text(context, blocks_of(text), strict, format, may_be_endless=False)
    found_nothing = verdict.status == "unreadable" and not verdict.total_moves
    if found_nothing and len(text) < _LONGEST_FILE_NAME and _FILE_NAME.fullmatch(text):
        advice = f"No moves were found in the text {show(text)}; to read a file, pass a Path."
        return replace(verdict, message=advice)
    return verdict


def check_text(
    context: Context, blocks: Iterator[str], strict: bool, format: str | None, may_be_endless: bool
) -> Verdict:
    chooser, ledger = Chooser(), Ledger()
    for finding in read(blocks, context.scene(), format, ledger, reads_thinking=False):
        if not isinstance(finding, LongList):
            chooser.add(finding)
        elif may_be_endless and (verdict := _if_hopeless(context, finding.candidate)) is not None:
            return verdict
    verdict, _ = judge_choice(context, chooser.choice(), ledger, strict)
    return verdict


def judge_choice(
    context: Context, choice: Choice, ledger: Ledger, strict: bool
) -> tuple[Verdict, bool]:
    """The verdict on a text, and whether it is about the list that was chosen."""
    winner = choice.winner
    if not winner:
        cause = choice.refusal or _why_no_moves(context, choice)
        return without_moves(context, cause, choice.notes), False
    verdict = audit.audited(context, winner, ledger, judge(context, winner.candidate, choice.notes))
    if strict:
        verdict = strictly(verdict, choice.laxity)
    if (refusal := audit.ambiguous(context, choice, verdict)) is not None:
        return refusal, False
    return verdict, True


def _why_no_moves(context: Context, choice: Choice) -> str | None:
    """None where no move is the right answer."""
    near_miss = choice.near_miss
    if not near_miss and all(puzzle.start == puzzle.goal for puzzle in context.puzzles):
        return None
    cause = f"No moves were found: {near_miss}" if near_miss else "No moves were found"
    may_have_other_labels = not _USUAL_LABEL.search(near_miss) if near_miss else choice.is_wordy
    if may_have_other_labels and not context.pegs_given:
        cause += "; if the pegs are words, give pegs"
    return cause + "."


def _if_hopeless(context: Context, so_far: Candidate) -> Verdict | None:
    """A later list may still win, but a stream that never ends must not be waited for."""
    verdict = judge(context, so_far, ("Stopped reading, long after the list failed or ended.",))
    # A right list that is stated again fails too, but no earlier than after a quarter.
    failed_early = 4 * verdict.valid_moves < (verdict.total_moves or 0)
    if not failed_early and verdict.ending == "complete":
        return None
    return replace(verdict, status="unreadable" if verdict else verdict.status, total_moves=None)
