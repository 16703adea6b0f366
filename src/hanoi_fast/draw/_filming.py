"""Anyone's moves, recorded as `check` replays them. So a picture cannot differ from its verdict."""

from .._checking import Moves, check_in
from .._checking.context import Context
from .._engine import Engine
from .._model.candidate import Rows, moves_in
from .._model.states import stacks
from ._animation import MAX_MOVES, Film


def any_engine() -> Engine:
    try:
        from .._fast import ENGINE
    except ImportError:  # there is no core
        from ..reference import _ENGINE

        return _ENGINE
    return ENGINE


def checked_film(
    context: Context, moves: Moves, strict: bool, format: object, layout: object
) -> Film:
    camera = _Camera()
    context.spectator = camera.record
    verdict = check_in(context, moves, strict, format, layout)
    puzzle = next(puzzle for puzzle in context.puzzles if puzzle.pegs == verdict.pegs)
    return Film(
        start=stacks(puzzle.start, len(puzzle.pegs)),
        pegs=puzzle.pegs,
        moves=camera.moves[: verdict.valid_moves],
        illegal=camera.illegal if verdict.status == "illegal" else None,
        caption=verdict.message,
        disks=context.disks,
    )


class _Camera:
    def __init__(self) -> None:
        self.moves: list[tuple[int, int]] = []
        self.illegal: tuple[int, ...] = ()

    def record(self, rows: Rows, codes: tuple[int, ...], before: int, legal: int) -> None:
        if before + legal > MAX_MOVES:
            raise ValueError(f"moves are too long to animate: the most is {MAX_MOVES:,}")
        played = moves_in(rows[: 3 * legal])
        self.moves[before:] = [(codes.index(a), codes.index(b)) for _, a, b in played]
        pegs = rows[3 * legal + 1 : 3 * legal + 3]
        self.illegal = tuple(map(codes.index, pegs)) if set(pegs) <= set(codes) else ()
