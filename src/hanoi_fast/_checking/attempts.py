"""Every list of moves in a text, each with its verdict."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain

from .._model.candidate import UNKNOWN, Candidate, moves_in
from .._model.puzzle import Move
from .._reading.page import MoveList, clauses_before
from .._reading.reader import Reading
from .._reading.source import Part
from .._system.spool import Spool
from .answers import Answer, FoldedText, answer_of
from .context import Context
from .judge import pegs_as_given
from .replays import board_for, drafts_and_answer, part_of, stretches, tries_in
from .text import folded, judge_answer, judge_reading
from .verdict import Attempt

_REACH = 100  # tokens round a list that are accounted for, as a line may hold thousands of lists


def attempts_in(
    context: Context, blocks: Iterator[str], strict: bool, format: str | None
) -> list[Attempt]:
    attempts = []
    with closing(Spool()) as spool:
        [(text, _)] = folded(context, blocks, format, spool, in_stages=False)
        answer = answer_of(text)
        final_verdict = judge_answer(text, answer, strict)
        for reading, found, is_chosen in _tries(text, answer):
            alone = Reading(reading.scene, reading.source, reading.part, [])
            verdict = judge_reading(context, alone, found)
            # Where only the other lists cast doubt on it, the text is ambiguous.
            is_final = is_chosen and (strict or verdict.status == final_verdict.status)
            moves, span = _moves(context, reading, found), _span(reading, found)
            verdict = final_verdict if is_final else verdict
            attempts.append(Attempt(moves, span, reading.part.is_thinking, is_final, verdict))
    return sorted(attempts, key=lambda attempt: attempt.span)


def _tries(text: FoldedText, answer: Answer) -> Iterator[tuple[Reading, MoveList, bool]]:
    """Each list of the text, and whether `check` takes it. A marked one is read alone."""
    own = answer.reading.part
    others = (text.read(part) for part in text.parts if part != own)
    for first in chain([answer.reading], others):
        for reading in text.read_in_full(first):
            for found in reading.lists:
                reading.settle(found, _REACH)
                tries, taken = tries_in(text.context, reading, found), []
                if found is answer.reading.chosen:
                    taken = drafts_and_answer(text.context, reading, tries)[-1:]
                elif reading.part != own:
                    tries = [piece for each in tries for piece in _outside(each, own)]
                for each in tries:
                    yield reading, each, each in taken


def _outside(found: MoveList, part: Part) -> list[MoveList]:
    """The list, or what is left of it before and after this part of the text."""
    first, stop = (clauses_before(found.moves, at) for at in (part.start, part.end))
    if first == stop:
        return [found]
    pieces = (0, first), (stop, len(found.moves))
    return [part_of(found, *piece) for piece in pieces if piece[0] < piece[1]]


def _span(reading: Reading, found: MoveList) -> tuple[int, int]:
    """The list's offsets in the original text, with any moves that were folded away."""
    start, run = found.first.start, found.moves[0].run
    skipped = run.length if run and run.at <= start else 0
    return reading.source.original(start) - skipped, reading.source.original(found.last.end)


def _moves(context: Context, reading: Reading, found: MoveList) -> list[Move]:
    """All the list's moves, also past a fault, each with the disk or source that it omits."""
    candidate, board = Candidate((), None), board_for(context, reading, found)
    moves = []
    for stretch in stretches(reading, found.moves):
        stretch = stretch._replace(rows=board.completed(stretch.rows))
        for at, (disk, _, _) in enumerate(moves_in(stretch.rows)):
            if disk == UNKNOWN:
                stated = stretch.given.disk if stretch.given else None
                disk = stated if isinstance(stated, int) else 0
            moves.append(Move(disk, *pegs_as_given(context, candidate, stretch, at)))
    return moves
