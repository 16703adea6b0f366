"""A passage that must fit a format: it has one list, and nothing else may read as a move."""

from ..._model.wording import show
from ..grammar.meanings import COUNTS_ALONE, TRIES_A_MOVE, Kind
from ..pieces import Dots, Moves, Piece, Refusal, Words
from .passages import Passage


class ExactPassage(Passage):
    gap: Piece | None = None  # what has followed the last move

    def take(self, piece: Piece) -> None:
        self.pieces += 1
        if isinstance(piece, Moves) and piece.kind is Kind.SURE and not piece.text:
            self._exact_move(piece)
        elif isinstance(piece, Refusal):
            super().take(piece)
        elif isinstance(piece, Dots) and piece.is_ellipsis and not self.gap:
            super().take(piece)
        elif self._tries_a_move(piece):
            self._misfit(piece)
        else:
            self.gap = self.gap or piece

    def _exact_move(self, moves: Moves) -> None:
        draft = self.lines
        if draft.size and self.gap:
            self._misfit(self.gap)
        if draft.size and moves.number != draft.next_number:
            draft.fail(f"Line {moves.line} has step {moves.number} instead of {draft.next_number}.")
        self._move(moves)
        self.gap = None

    def _tries_a_move(self, piece: Piece) -> bool:
        if isinstance(piece, Moves) and piece.kind not in COUNTS_ALONE:
            return piece.kind in TRIES_A_MOVE and not self.lines.is_summary(piece)
        return isinstance(piece, (Moves, Words)) and piece.kind in TRIES_A_MOVE

    def _misfit(self, piece: Piece) -> None:
        quoted = f": {show(piece.text)}" if piece.text else ""
        self.refuse(f"Line {piece.line} does not fit the format{quoted}.")
