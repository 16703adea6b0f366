"""The result of `check`."""

from dataclasses import dataclass, field
from typing import Any

from .._model.pegs import Label
from .._model.states import State

STATUSES = ("optimal", "solved", "unsolved", "illegal", "unreadable")


@dataclass(frozen=True)
class Verdict:
    """What `check` found. It is true when the moves solve the puzzle."""

    __module__ = "hanoi_fast"  # pickles name the public path

    status: str
    """One of "optimal", "solved", "unsolved", "illegal" and "unreadable"."""
    valid_moves: int
    """How many legal moves come before the first illegal one, or the end."""
    reason: str | None
    """Which rule the first illegal move broke."""
    message: str
    """One sentence for a person."""
    state: State
    """The state after the valid moves."""
    optimum: int | None
    """The size of `solve`'s solution, where it has one."""
    remaining: int | None
    """The fewest moves from `state` to the goal, where that is known."""
    first_detour: int | None
    """The number of the first legal move that did not bring the goal closer, if known."""
    notes: tuple[str, ...]
    """What the reader decided."""
    # These take no part in ==, so that a verdict made with nine arguments still equals its like.
    pegs: tuple[Label, ...] | None = field(default=None, compare=False)
    """The labels that were used."""
    total_moves: int | None = field(default=None, compare=False)
    """How many moves the list has, also past a fault; None if its end was not reached."""
    ending: str = field(default="complete", compare=False)
    """One of "complete", "ellipsis" and "cut_off"."""
    first_false_state: int | None = field(default=None, compare=False)
    """The number of the first legal move after which the text claims a wrong state."""

    def __setstate__(self, stored: dict[str, Any]) -> None:
        """Version 0.1 stored nine fields, and told the ending only in its notes."""
        notes, ending = " ".join(stored["notes"]), "complete"
        if "ellipsis" in notes:
            ending = "ellipsis"
        elif "cut off" in notes:
            ending = "cut_off"
        newer = {"pegs": None, "total_moves": None, "ending": ending, "first_false_state": None}
        vars(self).update(stored)
        for name, value in newer.items():
            vars(self).setdefault(name, value)

    def _repr_html_(self) -> str:
        from .._pictures.notebook import verdict_html

        return verdict_html(self.status, self.message, self.state, self.pegs, self.notes)

    def __bool__(self) -> bool:
        return self.status in ("optimal", "solved")
