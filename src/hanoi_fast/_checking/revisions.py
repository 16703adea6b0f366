"""Signs that a text goes on past the list that was judged: one more move, or a fresh start."""

from itertools import pairwise

from .._model.candidate import UNSTATED_PEG, moves_in
from .._reading.page import SET_APART, Clause, Doubt, clauses_before
from .._reading.rows import row_of
from .replays import Case, board_for, stretches

_MOST_FOLLOWED = 100_000  # moves that are followed in Python, past a fault


def sign_of_more(case: Case) -> Doubt | None:
    return _move_in_prose(case) if case.verdict else _fresh_start(case)


def _move_in_prose(case: Case) -> Doubt | None:
    """A whole move in a paragraph among or after the list, which the list nowhere has."""
    page, found, lexicon = case.reading.page, case.found, case.reading.scene.lexicon
    if not page:
        return None
    prose = page.passed_over[clauses_before(page.passed_over, found.first.start) :]
    strangers = {
        row_of(lexicon, move): move
        for move in reversed(prose)
        if move.disk and move.source.line not in page.planned
    }
    if not strangers:
        return None
    board = board_for(case.context, case.reading, found)
    for stretch in stretches(case.reading, found.moves):
        for disk, source, target in set(moves_in(board.completed(stretch.rows))):
            strangers.pop((disk, source, target), None)
            strangers.pop((disk, UNSTATED_PEG, target), None)
        if not strangers:
            return None
    cause = f"Line {{line}} has a move that the list lacks; {SET_APART}."
    return Doubt(min(move.first.start for move in strangers.values()), cause)


def _fresh_start(case: Case) -> Doubt | None:
    """Where a list that fails may begin anew, so that its fault would be that of a draft."""
    if move := _back_at_the_start(case) or _after_a_smaller_puzzle(case):
        return Doubt(move.first.start, f"The list may begin anew on line {{line}}; {SET_APART}.")
    if _follows_a_solution_and_a_gap(case):
        return Doubt(
            case.failed.first.start, "The list may begin again on line {line}; give it once."
        )
    return None


def _back_at_the_start(case: Case) -> Clause | None:
    """After a break, a move takes its disk from where it began, and not from where it was left."""
    moves, breaks = case.found.moves, case.found.breaks
    if not breaks or case.found.size > _MOST_FOLLOWED:
        return None
    start, board = (board_for(case.context, case.reading, case.found) for _ in range(2))
    for first, stop in pairwise([0, *breaks, len(moves)]):
        for at, stretch in enumerate(stretches(case.reading, moves[first:stop])):
            disk, source, _ = stretch.rows[:3]
            if not at and stop - first > 1 and start.has(disk, source):
                if not board.has(disk, source):
                    return moves[first]
            board.completed(stretch.rows)
    return None


def _after_a_smaller_puzzle(case: Case) -> Clause | None:
    """A program may print the moves for one disk less, and then a heading with n."""
    page, moves, n = case.reading.page, case.found.moves, case.context.n
    goals = {goal for _, goal in case.reading.scene.tasks}
    for first, stop in pairwise([0, *case.found.breaks]):
        size = sum(move.size for move in moves[first:stop])
        if page and size == 2 ** (n - 1) - 1 and moves[stop - 1].target.peg in goals:
            if any(
                token.text == str(n)
                for token in page.between(moves[stop - 1].last, moves[stop].first)
            ):
                return moves[stop]
    return None


def _follows_a_solution_and_a_gap(case: Case) -> bool:
    """Where blank lines are usual, or folded away, they make no break."""
    solution = case.verdict.valid_moves
    if not solution or case.verdict.state not in case.context.goals or case.found.brackets:
        return False
    if case.found.size < 2 * solution:
        return False
    lines, passed = [], 0
    for stretch in stretches(case.reading, case.found.moves):
        size = len(stretch.rows) // 3
        assert stretch.line_of
        lines += [
            stretch.line_of(k - passed) for k in (solution - 1, solution) if 0 <= k - passed < size
        ]
        passed += size
    return lines[1] > lines[0] + 1
