"""One list of moves through the referee, to its verdict and the sentence that explains it."""

from dataclasses import replace
from typing import NamedTuple

from .._engine import Referee
from .._model.candidate import (
    UNKNOWN,
    UNSTATED_PEG,
    Board,
    Candidate,
    Flaw,
    Reason,
    Rows,
    Status,
    Stretch,
)
from .._model.puzzle import Puzzle
from .._model.states import State, is_tower
from .._model.wording import counted, listed, show
from .context import Context
from .verdict import Verdict

_EARLY_ENDINGS = {"ellipsis": "an ellipsis ends the list", "cut_off": "the list is cut off"}


class Family(NamedTuple):
    number: int  # of the context's puzzle
    codes: tuple[int, ...]  # the integers that stand for its pegs in the rows
    doubt: str | None = None  # set if other labels would fit as well


def family_of(context: Context, candidate: Candidate, first: Stretch | None) -> Family:
    """The pegs' labels that fit the first move. It is taken to leave a peg that has a disk."""
    codes = candidate.codes or context.codes
    families = list(codes)
    if first and len(families) > 1:
        source, target, best = first.rows[1], first.rows[2], 0
        named = set(first.rows[2::3]) if source == UNSTATED_PEG else {source, target}
        for family, pegs in codes.items():
            if named.isdisjoint(pegs):
                continue
            has_a_disk = source in pegs and pegs.index(source) in context.puzzles[family].start
            fit = 3 * has_a_disk + len(named.intersection(pegs))
            if fit > best:
                families, best = [family], fit
            elif fit == best:
                families.append(family)
    chosen = families[0]
    if len(families) == 1:
        return Family(chosen, codes[chosen])

    puzzles = [context.puzzles[family] for family in families]
    if first and first.rows[1] == UNSTATED_PEG:
        evidence = "From the targets"
    elif first:
        a, b = map(show, pegs_as_given(context, candidate, first, 0))
        evidence = f"From the first move, {a} to {b}"
    elif len({(puzzle.start, puzzle.goal) for puzzle in puzzles}) > 1:
        evidence = "Without a move"
    else:
        return Family(chosen, codes[chosen])
    options = " or ".join("/".join(map(str, puzzle.pegs)) for puzzle in puzzles)
    doubt = f"{evidence}, it is not clear whether the pegs are {options}; give pegs."
    return Family(chosen, codes[chosen], doubt)


def pegs_as_given(
    context: Context, candidate: Candidate, stretch: Stretch, at: int
) -> tuple[object, object]:
    """The source and the target of the stretch's move `at`, as the user wrote them."""

    def label(code: int) -> object:
        if candidate.codes:
            return (candidate.labels or {}).get(code, code)
        return None if code == UNSTATED_PEG else context.labels[code]

    source, target, given = stretch.rows[3 * at + 1], stretch.rows[3 * at + 2], stretch.given
    return (
        given.source if given and source == UNKNOWN else label(source),
        given.target if given and target == UNKNOWN else label(target),
    )


def with_sources(stretch: Stretch, referee: Referee, codes: tuple[int, ...]) -> Rows:
    """The stretch's rows, with each missing source set to the peg that holds the disk."""
    if not stretch.lacks_sources:
        return stretch.rows
    return Board(referee.state(), codes).completed(stretch.rows)


def judge(context: Context, candidate: Candidate, notes: tuple[str, ...] = ()) -> Verdict:
    """Replay a list, and word its verdict.

    The earliest fault wins: an illegal move outranks damage that stands after it.
    """
    stretches = iter(candidate.stretches)
    stretch = next(stretches, None)
    family = family_of(context, candidate, stretch)
    puzzle, referee = context.puzzles[family.number], context.new_referee(family.number)
    notes += candidate.notes
    has_chosen = stretch is not None or len(candidate.codes or context.codes) == 1
    if not context.pegs_given and not family.doubt and has_chosen:
        notes += (context.notes_on_pegs[family.number],)

    fault, shown = candidate.fault, _ShownStates()
    status: Status
    reason: Reason | None = None
    message = ""
    while stretch and not family.doubt:
        before = referee.valid_moves
        if fault and before >= fault.after:
            break
        rows = with_sources(stretch, referee, family.codes)
        reason = referee.play(rows, family.codes, not candidate.names_every_disk)
        legal = referee.valid_moves - before
        if context.spectator:
            context.spectator(rows, family.codes, before, legal)
        if reason:
            reason, message = fault_of(context, candidate, family, referee, reason, stretch, legal)
            break
        if stretch.shown_states:
            shown.compare(stretch, referee.state(), referee.valid_moves)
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
        message = solved_message(moves, puzzle, optimum, is_exact=remaining is not None)
    else:
        status, message = "unsolved", unsolved_message(moves, puzzle, state, remaining)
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
        first_false_state=shown.first_false(),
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


class _ShownStates:
    """Finds the first state that a text shows wrongly.

    A text may list its stacks bottom to top or top to bottom, but must keep to one order.
    """

    false_bottom_up: int | None = None  # the move after which that reading first fails
    false_top_down: int | None = None

    def compare(self, stretch: Stretch, state: State, moves: int) -> None:
        for written in stretch.shown_states:
            if self.false_bottom_up is None and written != state:
                self.false_bottom_up = moves
            if self.false_top_down is None and tuple(pile[::-1] for pile in written) != state:
                self.false_top_down = moves

    def first_false(self) -> int | None:
        if self.false_bottom_up is None or self.false_top_down is None:
            return None
        return max(self.false_bottom_up, self.false_top_down)


def fault_of(
    context: Context,
    candidate: Candidate,
    family: Family,
    referee: Referee,
    reason: Reason,
    stretch: Stretch,
    at: int,
) -> tuple[Reason, str]:
    """Why the stretch's move `at` is illegal: as a reason, and as a sentence."""
    puzzle, number = context.puzzles[family.number], referee.valid_moves + 1
    place = f" (line {stretch.line_of(at)})" if stretch.line_of else ""
    opening = f"Move {number}{place} is illegal"
    disk, source, target = stretch.rows[3 * at : 3 * at + 3]
    given = stretch.given if 3 * at + 3 == len(stretch.rows) else None
    stated = given.disk if given and disk <= 0 else disk
    name = _disk_name(context, disk) if disk > 0 else show(stated)
    lacks_source = stretch.lacks_sources and source == UNSTATED_PEG
    state = referee.state()

    if given and given.action is not None:
        last = len(puzzle.pegs) * (len(puzzle.pegs) - 1) - 1
        return reason, f"{opening}: there is no action {given.action}, only 0 to {last}."
    if lacks_source:
        source = Board(state, family.codes).homes.get(disk, UNKNOWN)
        if source == UNKNOWN:
            hint = _hint_at_disks(context, stated, number)
            return "wrong_disk", f"{opening}: there is no disk {name}{hint}."
    if reason == "unknown_peg":
        written_source, written_target = pegs_as_given(context, candidate, stretch, at)
        unknown = written_target if source in family.codes else written_source
        cause = f"there is no peg {show(unknown)}, only {listed(puzzle.pegs)}"
        if not context.pegs_given and isinstance(unknown, str) and len(unknown) > 1:
            cause += "; if the pegs have other names, give pegs"
        return reason, f"{opening}: {cause}."

    source, target = family.codes.index(source), family.codes.index(target)
    a, b = puzzle.pegs[source], puzzle.pegs[target]
    if reason == "same_peg" and lacks_source:
        cause = f"disk {name} is already on peg {b}"
    elif reason == "same_peg":
        cause = f"it goes from peg {a} to the same peg"
    elif reason == "forbidden_by_rule":
        rule = f"{puzzle.rule} rule" if isinstance(puzzle.rule, str) else "rule"
        cause = f"the {rule} allows no move from peg {a} to peg {b}"
    elif reason == "empty_peg":
        cause = f"peg {a} is empty"
    else:
        top = _disk_name(context, state[source][-1])
        if reason == "larger_on_smaller":
            covered = _disk_name(context, state[target][-1])
            cause = f"it puts disk {top} on the smaller disk {covered} on peg {b}"
        elif lacks_source:
            cause = f"disk {name} is covered by disk {top} on peg {a}"
        else:
            hint = _hint_at_disks(context, stated, number)
            cause = f"the top disk on peg {a} is {top}, not {name}{hint}"
    return reason, f"{opening}: {cause}."


def _hint_at_disks(context: Context, stated: object, number: int) -> str:
    """Advice to give `disks`, if the first move seems to name the disks in another way."""
    is_renamed = isinstance(stated, str) or (
        isinstance(stated, (int, float)) and stated in (0, context.n)
    )
    if number == 1 and is_renamed and not context.disks:
        return "; if the disks have other names, give disks"
    return ""


def _disk_name(context: Context, disk: int) -> str:
    return show(context.disks[disk - 1] if context.disks and disk <= context.n else disk)


def solved_message(moves: int, puzzle: Puzzle, optimum: int | None, is_exact: bool) -> str:
    opening = f"Solved in {counted(moves, 'move')}"
    if optimum is None:
        return f"{opening}; the fewest possible is not known for this puzzle."
    best = fewest(puzzle, is_exact)
    return f"{opening}, {best}." if moves <= optimum else f"{opening}; {best} is {optimum:,}."


def fewest(puzzle: Puzzle, is_exact: bool) -> str:
    return "the fewest known" if len(puzzle.pegs) > 4 and not is_exact else "the fewest possible"


def unsolved_message(moves: int, puzzle: Puzzle, state: State, remaining: int | None) -> str:
    opening = f"Not solved after {counted(moves, 'legal move')}"
    used = [peg for peg, stack in enumerate(state) if stack]
    if len(used) == 1 and is_tower(puzzle.goal):
        here, goal = puzzle.pegs[used[0]], puzzle.pegs[puzzle.goal[0]]
        return f"{opening}: the whole tower is on the wrong peg, {here} instead of {goal}."
    disk, peg = max(
        (disk, peg) for peg in used for disk in state[peg] if puzzle.goal[disk - 1] != peg
    )
    here, goal = puzzle.pegs[peg], puzzle.pegs[puzzle.goal[disk - 1]]
    rest = "" if remaining is None else f", and the goal is {counted(remaining, 'move')} away"
    return f"{opening}: disk {disk} is on peg {here} instead of {goal}{rest}."
