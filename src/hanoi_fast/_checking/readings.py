"""The verdict on a list that was read from a text: the judge's, unless a doubt overturns it."""

from dataclasses import replace

from .._model.candidate import Candidate, Flaw
from .._model.wording import counted
from .._reading.page import USE_TAGS, Doubt, MoveList
from .._reading.reader import Reading
from .context import Context
from .judge import judge, refused, without_moves
from .replays import are_same, stretches, tries_in
from .rivals import Case, overturning_guess, touching_moves
from .verdict import Verdict


def judge_reading(
    context: Context,
    reading: Reading,
    found: MoveList | None,
    notes: tuple[str, ...] = (),
) -> Verdict:
    if not found:
        return without_moves(context, _why_no_moves(context, reading), notes)
    reading.settle(found)
    notes += _notes(reading, found)
    doubts = [*found.doubts, *touching_moves(reading, found)]
    *earlier, last = tries_in(context, reading, found)
    if earlier and all(are_same(reading, last, other) for other in earlier):
        notes += ("Counted a list that is repeated once.",)
        reading = replace(reading, lists=[each for each in reading.lists if each is not found])
        found = last

    candidate = Candidate(stretches(reading, found.moves), found.size, None, found.ending, notes)
    verdict = judge(context, candidate)
    case = Case(context, reading, found, verdict)
    if doubt := min((doubt for doubt in doubts if _overturns(doubt, case)), default=None):
        before = [move for move in found.moves if move.end <= doubt.at]
        fault = Flaw(
            sum(move.size for move in before), reading.source.message(doubt.at, doubt.cause)
        )
        return judge(context, candidate._replace(stretches=stretches(reading, before), fault=fault))
    if verdict.status != "unreadable" and (doubt := overturning_guess(case)):
        return refused(verdict, reading.source.message(doubt.at, doubt.cause))
    return verdict


def _overturns(doubt: Doubt, case: Case) -> bool:
    """An illegal move outranks damage that comes after it, and so does an ellipsis."""
    verdict, found = case.verdict, case.found
    if verdict or doubt.only_if_solved:
        return bool(verdict)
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
    """None where no move is the right answer."""
    if reading.doubts:
        doubt = min(reading.doubts)
        return reading.source.message(doubt.at, doubt.cause)
    ways_out = "give format" if context.pegs_given else "give pegs, or format"
    if unread := reading.unread():
        cause = (
            f"No moves were found: line {{line}}, {{text}}, is in no form that reads; {ways_out}."
        )
        return reading.source.message(unread[0], cause)
    if all(puzzle.start == puzzle.goal for puzzle in context.puzzles):
        return None
    return f"No moves were found; if there are some, {ways_out}."


def laxity_of(reading: Reading, elsewhere: list[MoveList]) -> str | None:
    """Why the text is not exactly one unbroken list, with nothing else that reads as a move."""
    line, found = reading.source.line_at, reading.chosen
    starts = sorted(line(each.first.start) for each in [*reading.lists, *elsewhere])
    if len(starts) > 1:
        return f"lists begin on lines {starts[0]} and {starts[1]}; {USE_TAGS}"
    if not found:
        return None
    if found.seams:
        return f"prose parts it before line {line(found.moves[found.seams[0]].first.start)}"
    if found.repeats_moves:
        return f"line {line(found.moves[0].last.start)} has a move that is said twice"
    for comment in reading.page.comments if reading.page else ():
        if sum(token.is_label for token in comment) > 1:
            return f"line {line(comment[0].start)} has a move in a comment"
    return None
