"""Guesses at which lines are moves. If a list may have failed by one, it has not failed."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import islice

from ..._model.wording import show
from ..._reading import Account, Rank
from ..context import Context
from ..trials import stretch_of, tried
from ..verdict import Verdict
from .surroundings import OPENING, Surroundings
from .wordings import VALUE, is_near, lacks_one

_ALIKE = 0.75  # of two wordings, by difflib's ratio: a few slips, or another verb
_HABIT = 3  # what stands so often is no accident
_SHORTEST_MOVE = 3  # characters of a skeleton
_SEPARATORS = re.compile("[.,;!]")


def said_twice(context: Context, around: Surroundings, verdict: Verdict) -> str | None:
    """Where every move is first tried and then made, the second move fails."""
    if verdict.status != "illegal" or verdict.valid_moves != 1:
        return None
    pegs = [pegs for _, *pegs in around.opening(context)[:4]]
    if len(pegs) < 4 or pegs[0] != pegs[1] or pegs[1] == pegs[2] or pegs[2] != pegs[3]:
        return None
    moves = list(islice((each for each in around.entries if each.account is Account.MOVE), 2))
    if len({around.wording(move.text).skeleton for move in moves if move.times == 1}) < 2:
        return None
    return f"Line {moves[1].line} may say the move before it again, or be another."


def passed_over(context: Context, around: Surroundings, verdict: Verdict) -> str | None:
    """A line like the moves, with which the list would get further."""
    if not around.usual or around.found.candidate.ending != "complete":
        return None
    for entry in around.entries:
        wording = around.wording(entry.text)
        if entry.account in (Account.MOVE, Account.PLAN) or len(wording.labels) < 2:
            continue
        if SequenceMatcher(None, wording.skeleton, around.usual[0].skeleton).ratio() < _ALIKE:
            continue
        if around.moves_before(entry) > verdict.valid_moves:
            return None
        if around.gave_a_move(entry):
            continue
        *_, source, target = wording.labels
        stretches = list(around.found.candidate.stretches)
        place = sum(1 for stretch in stretches if stretch.end <= entry.start)
        stretches.insert(place, stretch_of(context, [(source, target)]))
        trial = tried(context, stretches)
        if trial.is_solved or trial.valid_moves > verdict.valid_moves + 1:
            return f"Line {entry.line}, {show(entry.text)}, may be one of the moves."
    return None


def slip_in_the_illegal_move(around: Surroundings, verdict: Verdict) -> str | None:
    """As "C - A" among "C <- A", which is read the other way round."""
    if verdict.status != "illegal":
        return None
    for entry in filter(around.is_inside, around.entries):
        wording = around.wording(entry.text)
        if entry.account in (Account.PLAN, Account.ATTEMPT) or around.is_usual(wording):
            continue
        if any(_may_mislead(wording.skeleton, each.skeleton, verdict) for each in around.usual):
            before = around.moves_before(entry)
            if before == verdict.valid_moves:
                return f"Line {entry.line}, {show(entry.text)}, is worded unlike the other moves."
            if before > verdict.valid_moves:
                return None
    return None


def folded_inside_moves(around: Surroundings) -> str | None:
    """A paragraph of moves whose lines end anywhere: its text repeats, and its clauses do not."""
    clauses: list[str] = []
    for entry in filter(around.is_inside, around.entries):
        clause = _SEPARATORS.sub("", around.wording(entry.text).skeleton)
        clauses += [clause] * min(entry.times, OPENING - len(clauses))
        if len(clauses) == OPENING:
            break
    text, distinct = "".join(clauses), set(clauses[:-1])  # the last may be cut off
    if len(distinct) < 2:
        return None
    # If each repetition were cut at the same places, all distinct clauses would fit into one.
    longest_period = min(sum(map(len, distinct)) - 1, len(text) // 2)
    for period in range(_SHORTEST_MOVE, longest_period + 1):
        if text[period:] == text[:-period] and len(set(text)) > 1:
            return f"From line {around.found.line} on, moves may be folded over several lines."
    return None


def more_passed_over_than_taken(around: Surroundings) -> str | None:
    """As where lines are folded, and only the short moves are whole."""
    if around.found.rank > Rank.BLOCK:  # the text itself says which list is the answer
        return None
    size, section = around.found.candidate.size or 0, around.section()
    attempts = [entry.line for entry in section if entry.account is Account.ATTEMPT]
    are_as_many = len(attempts) == size >= _HABIT and around.found.rank is not Rank.STATES
    if len(attempts) > size or are_as_many:
        return _more_from(attempts[0])

    habits = defaultdict(list)
    for entry in section:
        wording = around.wording(entry.text)
        is_telling = wording.has_words or isinstance(around.pegs[0], str)
        if wording.labels and is_telling and not around.is_inside(entry):
            habits[wording.skeleton].append(entry.line)
    for lines in habits.values():
        if len(lines) > size + 1:  # a state may stand before the first move, and after each
            return _more_from(lines[0])
    return None


def _more_from(line: int) -> str:
    return f"From line {line} on, more may be moves than the list has."


def _may_mislead(skeleton: str, usual: str, verdict: Verdict) -> bool:
    """A comma only parts values, but any other character may tell their roles."""
    if lacks_one(skeleton, usual):
        return skeleton.count(",") == usual.count(",")
    rest = skeleton.removeprefix(usual)
    if rest != skeleton and rest.startswith(("," + VALUE, ";" + VALUE)):  # the next move's number
        return verdict.reason == "wrong_disk"
    has_joined_two = len(skeleton) + 2 == len(usual) and is_near(skeleton, usual)  # 1:1 as 11
    return has_joined_two and verdict.reason in ("unknown_peg", "wrong_disk")
