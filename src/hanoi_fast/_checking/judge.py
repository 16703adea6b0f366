"""One list of moves through the referee, to its verdict."""

from dataclasses import replace

from .._model.candidate import Candidate, Flaw, Stretch
from .._model.states import State
from .._model.wording import listed
from . import messages
from .context import Context
from .families import family_of
from .verdict import Verdict

_EARLY_ENDINGS = {"ellipsis": "an ellipsis ends the list", "cut_off": "the list is cut off"}


def judge(context: Context, candidate: Candidate, notes: tuple[str, ...] = ()) -> Verdict:
    """The earliest fault wins: an illegal move outranks damage that stands after it."""
    stretches = iter(candidate.stretches)
    stretch = next(stretches, None)
    family = family_of(context, candidate, stretch)
    puzzle, referee = context.puzzles[family.number], context.new_referee(family.number)
    notes += candidate.notes
    has_chosen = stretch is not None or len(candidate.codes or context.codes) == 1
    if not context.pegs_given and not family.doubt and has_chosen:
        notes += (f"Took the pegs to be {listed(puzzle.pegs)}.",)

    fault, claims = candidate.fault, _Claims()
    reason, message = None, ""
    while stretch and not family.doubt:
        before = referee.valid_moves
        if fault and before >= fault.after:
            break
        reason = referee.play(stretch.rows, family.codes, not candidate.names_every_disk)
        legal = referee.valid_moves - before
        if context.spectator:
            context.spectator(stretch.rows, family.codes, before, legal)
        if reason:
            message = messages.illegal(context, candidate, family, referee, reason, stretch, legal)
            break
        if stretch.claims:
            claims.compare(stretch, referee.state(), referee.valid_moves)
        stretch = next(stretches, None)

    moves, state, remaining = referee.valid_moves, referee.state(), referee.remaining
    optimum = context.optimum(family.number)
    if family.doubt:
        status, message = "unreadable", family.doubt
    elif reason:
        status = "illegal"
    elif fault:
        status, message = "unreadable", fault.message
    elif state == context.goals[family.number]:
        status = "optimal" if optimum is not None and moves <= optimum else "solved"
        message = messages.solved(moves, puzzle, optimum, is_exact=remaining is not None)
    else:
        status, message = "unsolved", messages.unsolved(moves, puzzle, state, remaining)
    return Verdict(
        status=status,
        valid_moves=moves,
        reason=reason,
        message=message,
        state=state,
        optimum=optimum,
        remaining=remaining,
        first_detour=referee.first_detour,
        notes=notes,
        pegs=puzzle.pegs,
        total_moves=candidate.size,
        ending=candidate.ending,
        first_false_state=claims.first_false(),
    )


def without_moves(context: Context, cause: str | None, notes: tuple[str, ...] = ()) -> Verdict:
    """The verdict where there is no list. With a cause, it is unreadable."""
    return judge(context, Candidate((), 0, Flaw(0, cause) if cause else None), notes)


def refused(verdict: Verdict, cause: str) -> Verdict:
    return replace(verdict, status="unreadable", reason=None, message=cause)


def strictly(verdict: Verdict, laxity: str | None) -> Verdict:
    cause = laxity or _EARLY_ENDINGS.get(verdict.ending)
    if not cause or verdict.status == "unreadable":
        return verdict
    return refused(verdict, f"The answer is not strictly one whole list: {cause}.")


class _Claims:
    """A text may list its stacks bottom to top or top to bottom, but must keep to one order."""

    false_bottom_up: int | None = None  # the move after which that reading first fails
    false_top_down: int | None = None

    def compare(self, stretch: Stretch, state: State, moves: int) -> None:
        for claim in stretch.claims:
            if self.false_bottom_up is None and claim != state:
                self.false_bottom_up = moves
            if self.false_top_down is None and tuple(pile[::-1] for pile in claim) != state:
                self.false_top_down = moves

    def first_false(self) -> int | None:
        if self.false_bottom_up is None or self.false_top_down is None:
            return None
        return max(self.false_bottom_up, self.false_top_down)
