"""The audit of a reading, after its list is judged. It can only make the verdict unreadable.

Each of the reader's rules can drop a line. The audit checks their sum, with none of their grammar:

1. No label gets lost: `labels`.
2. A guess earns no failing verdict: `guessed_values`, `guessed_lines` and `other_lists`.
"""

from ..._reading import Choice, Found, Ledger
from ..context import Context
from ..judge import refused, without_moves
from ..verdict import Verdict
from . import guessed_lines, guessed_values
from .labels import lost_label
from .other_lists import other_list
from .surroundings import Surroundings


def audited(context: Context, found: Found, ledger: Ledger, verdict: Verdict) -> Verdict:
    if verdict.status == "unreadable":
        return verdict
    around = Surroundings(found, ledger, verdict.pegs or context.labels)
    cause = found.doubts.leftover if verdict else _wrong_guess(context, around, verdict)
    cause = cause or lost_label(around, verdict)
    return refused(verdict, cause) if cause else verdict


def ambiguous(context: Context, choice: Choice, verdict: Verdict) -> Verdict | None:
    """The verdict, if the list fails and the text's answer may be another."""
    if verdict.status not in ("illegal", "unsolved"):
        return None
    cause = other_list(context, choice, verdict)
    return without_moves(context, cause) if cause else None


def _wrong_guess(context: Context, around: Surroundings, verdict: Verdict) -> str | None:
    """Why the failure may be the reader's."""
    admitted = around.found.doubts.guess
    if admitted and verdict.valid_moves >= admitted.after:
        return admitted.message
    return (
        guessed_values.other_order(context, around, verdict)
        or guessed_values.other_labels(context, around, verdict)
        or guessed_lines.said_twice(context, around, verdict)
        or guessed_lines.passed_over(context, around, verdict)
        or guessed_lines.slip_in_the_illegal_move(around, verdict)
        or guessed_lines.folded_inside_moves(around)
        or guessed_lines.more_passed_over_than_taken(around)
    )
