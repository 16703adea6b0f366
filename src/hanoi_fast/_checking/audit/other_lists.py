"""Which list is the answer is a guess too, and earns no failing verdict."""

from itertools import chain

from ..._model.candidate import Candidate, Stretch, moves_in
from ..._reading import Choice, Found, Rank, ambiguity
from ..context import Context
from ..trials import tried, tries_in
from ..verdict import Verdict

_LONGEST_QUOTATION = 64  # moves


def other_list(context: Context, choice: Choice, verdict: Verdict) -> str | None:
    winner = choice.winner
    assert winner
    line = (
        _if_cut_at_a_break(context, winner)
        or _if_joined(context, choice.earlier, winner)
        or _if_a_loser_won(context, choice.longest, winner)
        or _if_an_excerpt(context, choice, verdict)
    )
    return ambiguity(line, winner.line) if line else None


def _if_cut_at_a_break(context: Context, winner: Found) -> int | None:
    """A false start, and after "Hmm." a list that solves the puzzle."""
    if not winner.doubts.has_breaks:
        return None
    first, second = None, None
    for each in tries_in(context, winner.candidate.stretches):
        if first and each.is_solved:
            return each.line
        first, second = first or each, second or (first and each)
    return second.line if first and second and first.is_solved else None


def _if_joined(context: Context, earlier: tuple[Found, ...], winner: Found) -> int | None:
    """One list in several blocks."""
    for i, first in enumerate(earlier):
        blocks = [found.candidate for found in earlier[i:]]
        joined = tried(context, chain(*(c.stretches for c in (*blocks, winner.candidate))))
        if joined.is_solved:
            return first.line
        reaches_the_winner = joined.valid_moves > sum(block.size or 0 for block in blocks)
        if reaches_the_winner and winner.rank is not Rank.NAMED and not _solves(context, first):
            if not tried(context, winner.candidate.stretches).valid_moves:
                return first.line
    return None


def _if_a_loser_won(context: Context, loser: Found | None, winner: Found) -> int | None:
    """A right list that a block before it outranks, or that the winner only quotes from."""
    if not loser or winner.rank in (Rank.NAMED, Rank.FINAL) or not _solves(context, loser):
        return None
    if loser.start > winner.start or _is_quoted(winner.candidate, loser.candidate):
        return loser.line
    return None


def _if_an_excerpt(context: Context, choice: Choice, verdict: Verdict) -> int | None:
    """The last few moves of a solution, under its first few."""
    winner = choice.winner
    if not winner or winner.rank is Rank.FINAL or verdict.status != "illegal":
        return None
    if verdict.optimum is None or 2 * (verdict.total_moves or 0) > verdict.optimum:
        return None
    for other in filter(None, (*choice.earlier, choice.longest)):
        if other.start < winner.start and other.rank is not Rank.IN_PROSE:
            opening = tried(context, other.candidate.stretches)
            if opening.valid_moves > verdict.valid_moves + 1 and not opening.is_solved:
                return other.line
    return None


def _solves(context: Context, found: Found) -> bool:
    if found.candidate.fault or found.doubts.leftover:
        return False
    return tried(context, found.candidate.stretches).is_solved


def _is_quoted(short: Candidate, long: Candidate) -> bool:
    if short.ending != "complete" or (short.size or 0) > _LONGEST_QUOTATION:
        return False
    quotation, window = "".join(map(_as_text, short.stretches)), ""
    for stretch in long.stretches:
        window = window[-_LONGEST_QUOTATION:] + _as_text(stretch)
        if quotation in window:
            return True
    return False


def _as_text(stretch: Stretch) -> str:
    """A character for each pair of pegs, so that `in` can search."""
    return "".join(chr(32 * (a + 1) + b + 1) for _, a, b in moves_in(stretch.rows))
