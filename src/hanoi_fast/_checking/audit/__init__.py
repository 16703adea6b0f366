"""The audit of a reading. It can only turn a verdict into unreadable."""

from ..._reading import Choice, Found
from ..context import Context
from ..judge import refused, without_moves
from ..verdict import Verdict
from .guesses import doubt_of_the_list, other_list


def audited(context: Context, found: Found, verdict: Verdict) -> Verdict:
    if verdict.status != "unreadable" and (cause := doubt_of_the_list(found, verdict)):
        return refused(verdict, cause)
    return verdict


def ambiguous(context: Context, choice: Choice, verdict: Verdict) -> Verdict | None:
    if verdict.status in ("illegal", "unsolved") and (cause := other_list(context, choice)):
        return without_moves(context, cause)
    return None
