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
    move = _back_at_the_start(case) or _after_a_smaller_puzzle(case) or _after_a_solution(case)
    if not move:
        return None
    return Doubt(move.first.start, "The list may begin anew on line {line}; give only one list.")


def _back_at_the_start(case: Case) -> Clause | None:
    """The first move after a break that takes its disk from where it began, not where it is."""
    moves, breaks = case.found.moves, case.found.breaks
    if not breaks or case.found.size > _MOST_FOLLOWED:
        return None
    start, board = (board_for(case.context, case.reading, case.found) for _ in range(2))
    for first, stop in pairwise([0, *breaks, len(moves)]):
        rows = [stretch.rows for stretch in stretches(case.reading, moves[first:stop])]
        disk, source = rows[0][:2]
        if stop - first > 1 and start.has(disk, source) and not board.has(disk, source):
            return moves[first]
        for each in rows:
            board.completed(each)
    return None


def _after_a_smaller_puzzle(case: Case) -> Clause | None:
    """The move after a heading with n, if the moves before it are for one disk less."""
    page, moves, n = case.reading.page, case.found.moves, case.context.n
    goals = {goal for _, goal in case.reading.scene.tasks}
    for first, stop in pairwise([0, *case.found.breaks]):
        size, last = sum(move.size for move in moves[first:stop]), moves[stop - 1]
        if page and size == 2 ** (n - 1) - 1 and last.target.peg in goals:
            heading = page.between(last.last, moves[stop].first)
            if any(token.text == str(n) for token in heading):
                return moves[stop]
    return None


def _after_a_solution(case: Case) -> Clause | None:
    """The move that follows a whole solution and a blank line.

    If blank lines stand between all moves, the reader has noted no break there.
    """
    found, solution = case.found, case.verdict.valid_moves
    is_solved = solution > 0 and case.verdict.state in case.context.goals
    if not is_solved or found.brackets or found.size < 2 * solution:
        return None
    has_a_gap = _line_of(case, solution) > _line_of(case, solution - 1) + 1
    return case.failed if has_a_gap else None


def _line_of(case: Case, index: int) -> int:
    for stretch in stretches(case.reading, case.found.moves):
        if stretch.line_of and index < len(stretch.rows) // 3:
            return stretch.line_of(index)
        index -= len(stretch.rows) // 3
    raise IndexError(index)
