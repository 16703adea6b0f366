"""A list of states alone, as the moves between them."""

from array import array
from typing import NamedTuple

from ..._model.states import State
from ..grammar.lexicon import Scene
from ..grammar.meanings import Kind, Roles
from ..pieces import Moves, Stacks
from .move_lists import MoveList

_ROLES = Roles(Kind.SURE)


class StateList(MoveList):
    """It sets out from the puzzle's start, whether or not the text shows that."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._state, self._codes = scene.start, scene.lexicon.families[0]
        self._may_be_bottom_up = self._may_be_top_down = True

    def add(self, state: State, piece: Stacks) -> None:
        gone, new = _only_in(self._state, state), _only_in(state, self._state)
        if len(gone) == len(new) == 1 and gone[0].disk == new[0].disk > 0:
            rows = array("h", (gone[0].disk, self._codes[gone[0].peg], self._codes[new[0].peg]))
            place = piece.line, piece.start, piece.end, piece.text
            self.take(Moves(*place, Kind.SURE, _ROLES, rows, (piece.line,)), follows_break=False)
        elif gone or new:
            self.fail(f"Line {piece.line} is damaged: its state is not one move from the last.")
        if any(list(pile) != sorted(set(pile), reverse=True) for pile in state):
            self._may_be_bottom_up = False
        if any(list(pile) != sorted(set(pile)) for pile in state):
            self._may_be_top_down = False
        if not self._may_be_bottom_up and not self._may_be_top_down:
            self.fail(f"Line {piece.line} is damaged: its state has disks out of order.")
        self._state = state

    def note_near_misses(self, count: int, first_line: int) -> None:
        """Beside the states stand clauses that may be their moves, in words that do not read."""
        if count > self.size:
            self.leftover = f"From line {first_line} on, more may be moves than the states show."
        self.set_aside(first_line)


class _Position(NamedTuple):
    disk: int
    peg: int


def _only_in(state: State, other: State) -> list[_Position]:
    piles = enumerate(zip(state, other, strict=True))
    return [_Position(disk, peg) for peg, (ours, theirs) in piles for disk in {*ours} - {*theirs}]
