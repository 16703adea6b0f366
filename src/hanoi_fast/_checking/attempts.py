"""Every list of moves in a text, each with its verdict."""

from collections.abc import Iterator
from itertools import pairwise

from .._model.candidate import UNKNOWN, Candidate, moves_in
from .._model.puzzle import Move
from .._model.states import disks_lifted
from .._reading import Chooser, End, Found, Ledger, LongList, Part, read
from . import audit
from .attempt import Attempt
from .context import Context
from .families import family_of, pegs_as_given
from .inputs.text import judge_choice
from .judge import judge
from .trials import tries_in


def attempts_in(
    context: Context, blocks: Iterator[str], strict: bool, format: str | None
) -> list[Attempt]:
    chooser, ledger, lists = Chooser(), Ledger(), []
    thinking_ends = 0  # if the prompt opened it
    for finding in read(blocks, context.scene(), format, ledger, reads_thinking=True):
        if not isinstance(finding, LongList):
            chooser.add(finding)
        if isinstance(finding, Found):
            lists.append(finding)
        elif isinstance(finding, End) and finding.is_prompted_thinking:
            thinking_ends = finding.end
    choice = chooser.choice()
    final_verdict, is_about_the_winner = judge_choice(context, choice, ledger, strict)

    attempts = []
    for found in lists:
        in_thinking = found.part is Part.THINKING or found.start < thinking_ends
        is_final = is_about_the_winner and found is choice.winner
        parts = [] if is_final else _parts(context, found.candidate)
        for part in parts:
            stretches = list(part.stretches)
            span = stretches[0].start, stretches[-1].end
            verdict = judge(context, part)
            attempts.append(Attempt(_moves(context, part), span, in_thinking, False, verdict))
        if not parts:
            whole, span = found.candidate, (found.start, found.end)
            verdict = final_verdict
            if not is_final:  # with the ledger, each list would cost a pass over the whole text
                verdict = audit.audited(context, found, Ledger(), judge(context, whole))
            attempts.append(Attempt(_moves(context, whole), span, in_thinking, is_final, verdict))
    return sorted(attempts, key=lambda attempt: attempt.span)


def _parts(context: Context, candidate: Candidate) -> list[Candidate]:
    """The tries that a list with breaks holds, if there are several."""
    stretches = list(candidate.stretches)
    firsts = [each.first for each in tries_in(context, stretches)]
    if len(firsts) < 2:
        return []
    parts, before = [], 0
    for first, stop in pairwise([*firsts, len(stretches)]):
        size = sum(len(stretch.lines) for stretch in stretches[first:stop])
        fault = None
        if candidate.fault and before < candidate.fault.after < before + size:
            fault = candidate.fault._replace(after=candidate.fault.after - before)
        ending = candidate.ending if stop == len(stretches) else "complete"
        parts.append(Candidate(stretches[first:stop], size, fault, ending))
        before += size
    return parts


def _moves(context: Context, candidate: Candidate) -> list[Move]:
    """Also past a fault. A move that names no disk gets the one that it lifts."""
    stretches = list(candidate.stretches)
    codes = family_of(context, candidate, stretches[0]).codes
    piles = dict(zip(codes, context.scene().start, strict=True))
    lifted = disks_lifted(piles, ((a, b) for s in stretches for _, a, b in moves_in(s.rows)))
    moves = []
    for stretch in stretches:
        for at, (disk, _, _) in enumerate(moves_in(stretch.rows)):
            top = next(lifted)
            if disk == UNKNOWN:
                stated = stretch.given.disk if stretch.given else None
                disk = stated if isinstance(stated, int) else 0
            elif not disk:
                disk = top
            moves.append(Move(disk, *pegs_as_given(context, candidate, stretch, at)))
    return moves
