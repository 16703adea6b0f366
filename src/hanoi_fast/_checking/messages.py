"""The sentence that explains a verdict."""

from .._model.candidate import Candidate, Stretch
from .._model.puzzle import Puzzle
from .._model.states import State, is_tower
from .._model.wording import counted, listed, show
from .context import Context, Referee
from .families import Family, pegs_as_given


def illegal(
    context: Context,
    candidate: Candidate,
    family: Family,
    referee: Referee,
    reason: str,
    stretch: Stretch,
    at: int,
) -> str:
    """Why the move `at` that place in the stretch is illegal."""
    puzzle, number = context.puzzles[family.number], referee.valid_moves + 1
    place = f" (line {stretch.line_of(at)})" if stretch.line_of else ""
    opening = f"Move {number}{place} is illegal"
    disk, source, target = stretch.rows[3 * at : 3 * at + 3]
    given = stretch.given if 3 * at + 3 == len(stretch.rows) else None

    if given and given.action is not None:
        last = len(puzzle.pegs) * (len(puzzle.pegs) - 1) - 1
        return f"{opening}: there is no action {given.action}, only 0 to {last}."
    if reason == "unknown_peg":
        written_source, written_target = pegs_as_given(context, candidate, stretch, at)
        unknown = written_target if source in family.codes else written_source
        cause = f"there is no peg {show(unknown)}, only {listed(puzzle.pegs)}"
        if not context.pegs_given and isinstance(unknown, str) and len(unknown) > 1:
            cause += "; if the pegs have other names, give pegs"
        return f"{opening}: {cause}."

    source, target = family.codes.index(source), family.codes.index(target)
    a, b = puzzle.pegs[source], puzzle.pegs[target]
    if reason == "same_peg":
        return f"{opening}: it goes from peg {a} to the same peg."
    if reason == "forbidden_by_rule":
        rule = f"{puzzle.rule} rule" if isinstance(puzzle.rule, str) else "rule"
        return f"{opening}: the {rule} allows no move from peg {a} to peg {b}."
    if reason == "empty_peg":
        return f"{opening}: peg {a} is empty."

    state = referee.state()
    top = _disk_name(context, state[source][-1])
    if reason == "larger_on_smaller":
        covered = _disk_name(context, state[target][-1])
        return f"{opening}: it puts disk {top} on the smaller disk {covered} on peg {b}."
    stated = given.disk if given and disk <= 0 else disk
    name = _disk_name(context, disk) if disk > 0 else show(stated)
    cause = f"the top disk on peg {a} is {top}, not {name}"
    is_renamed = isinstance(stated, str) or (
        isinstance(stated, (int, float)) and stated in (0, puzzle.n)
    )
    if number == 1 and is_renamed and not context.disks:
        cause += "; if the disks have other names, give disks"
    return f"{opening}: {cause}."


def _disk_name(context: Context, disk: int) -> str:
    return show(context.disks[disk - 1] if context.disks and disk <= context.n else disk)


def solved(moves: int, puzzle: Puzzle, optimum: int | None, is_exact: bool) -> str:
    opening = f"Solved in {counted(moves, 'move')}"
    if optimum is None:
        return f"{opening}; the fewest possible is not known for this puzzle."
    best = fewest(puzzle, is_exact)
    return f"{opening}, {best}." if moves <= optimum else f"{opening}; {best} is {optimum:,}."


def fewest(puzzle: Puzzle, is_exact: bool) -> str:
    return "the fewest known" if len(puzzle.pegs) > 4 and not is_exact else "the fewest possible"


def unsolved(moves: int, puzzle: Puzzle, state: State, remaining: int | None) -> str:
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
