"""The few things outside an answer that still count against it."""

from itertools import chain

from .._reading import marks
from .._reading.accounting import COMPUTED
from .._reading.page import SET_APART, Doubt
from .._reading.source import Part
from .answers import Answer, FoldedText, named_answers
from .replays import Replay, tries_in
from .verdict import Verdict

_OUTDONE = "The answer fails, but with the moves from line {line} on it would not; mark those."
_IN_PIECES = "The list may begin on line {line}; give it in one piece."
_PREVIEW = "Line {line} may begin only the last moves; write them all."
_BEFORE_A_TAG = f"The list may begin before the tag on line {{line}}; {SET_APART}."


def doubt_from_outside(text: FoldedText, answer: Answer, verdict: Verdict) -> Doubt | None:
    is_marked, found = answer.reading.part.is_answer, answer.reading.chosen
    if is_marked and (doubt := _change_by_code(text, answer)):
        return doubt
    if verdict:
        return None
    if found and verdict.status == "illegal" and not answer.mark:
        if marks.shows_the_end(text.frame, found.first.start):
            return Doubt(found.first.start, _PREVIEW)
    if is_marked:
        return _later_solution(text, answer) or _earlier_pieces(text, answer)
    earlier = (part for part in text.spoken() if part < answer.whole)
    return next((Doubt(part.end, _BEFORE_A_TAG) for part in earlier if text.read(part).lists), None)


def _change_by_code(text: FoldedText, answer: Answer) -> Doubt | None:
    """Code that changes a list in brackets, such as `+ more` or `moves.append(…)` after it."""
    found = answer.reading.chosen
    if not found or not found.brackets:
        return None
    end, whole = found.last.end, answer.whole
    if marks.OPERATOR.match(text.frame, end):
        return Doubt(end, COMPUTED)
    if not found.is_named:
        return None
    _, own_code = marks.fence_round(text.frame, whole, end) or (0, end)
    later = [(part.start, part.start, part.end) for part in text.spoken() if part > whole]
    for span in (end, own_code, whole.end), *later:
        if (at := marks.change_of_moves(text.frame, *span)) is not None:
            return Doubt(at, COMPUTED)
    return None


def _later_solution(text: FoldedText, answer: Answer) -> Doubt | None:
    """A later list that solves the puzzle, or later moves that complete an open-ended list."""
    found = answer.reading.chosen
    begun = found.moves if found and (answer.runs_on or found.ending == "cut_off") else []
    for part in _parts_after(text, answer):
        for reading in text.read_in_full(text.read(part)):
            for other in reading.lists:
                for each in tries_in(text.context, reading, other):
                    if Replay(text.context, reading, each.moves).is_solved:
                        return Doubt(each.first.start, _OUTDONE)
            later = reading.all_moves()
            if begun and later and Replay(text.context, reading, begun + later).is_solved:
                return Doubt(later[0].first.start, _OUTDONE)
    return None


def _parts_after(text: FoldedText, answer: Answer) -> list[Part]:
    own, whole = answer.reading.part, answer.whole
    # A part that began inside a fence would take its end for the start of another.
    _, fence_end = marks.fence_round(text.frame, whole, own.end) or (0, own.end)
    rest = [Part(own.end, fence_end), Part(fence_end, whole.end)]
    later = [part for part in text.spoken() if part > whole]
    return [part for part in rest if text.text_of(part).strip()] + later


def _earlier_pieces(text: FoldedText, answer: Answer) -> Doubt | None:
    """A doubt if earlier `moves = [ … ]` solve the puzzle together with the last."""
    if not answer.mark or answer.mark.words != marks.NAMED:
        return None
    before = named_answers(text, answer.whole._replace(end=answer.mark.at))
    pieces = [piece.reading.all_moves() for piece in before]
    moves = [*chain.from_iterable(reversed(pieces)), *answer.reading.all_moves()]
    if pieces and moves and Replay(text.context, answer.reading, moves).is_solved:
        return Doubt(moves[0].first.start, _IN_PIECES)
    return None
