"""The results of `check` and `attempts`."""

from dataclasses import dataclass
from typing import Any, get_args

from .._model.candidate import Ending, Reason, Status
from .._model.pegs import Label
from .._model.puzzle import Move
from .._model.states import State

STATUSES: tuple[Status, ...] = get_args(Status)


@dataclass(frozen=True)
class Verdict:
    """What `check` found. It is true if the moves solve the puzzle.

    Attributes
    ----------
    status : str
        "optimal" if the moves solve the puzzle in the fewest that are known, and "solved" if they
        solve it otherwise. "unsolved" if they are all legal, and do not. "illegal" if one breaks a
        rule. "unreadable" if the input is damaged or ambiguous, and so cannot be judged.
    valid_moves : int
        How many legal moves come before the first fault, or the end.
    reason : str or None
        Why a move is illegal: "unknown_peg", "same_peg", "forbidden_by_rule", "empty_peg",
        "wrong_disk" or "larger_on_smaller".
    message : str
        One sentence for a person.
    state : tuple
        The state after the valid moves: a stack for each peg, bottom to top.
    optimum : int or None
        The fewest moves known from the start to the goal. It is None where finding them would
        take a long search, which `check` does not make and `solve` does.
    remaining : int or None
        The fewest moves from `state` to the goal, where that is known.
    first_detour : int or None
        The number of the first legal move that did not bring the goal closer, where that is known.
    notes : tuple of str
        What the reader decided, such as which of several lists it took.
    pegs : tuple or None
        The labels that were used.
    total_moves : int or None
        How many moves the list has, also past a fault. It is None if its end was not reached.
    ending : {"complete", "ellipsis", "cut_off"}
        How the list ends.
    first_false_state : int or None
        The number of the first legal move after which the text shows a wrong state.

    Examples
    --------
    >>> verdict = check("A to B, A to C", 2)
    >>> bool(verdict), verdict.status, verdict.valid_moves, verdict.remaining
    (False, 'unsolved', 2, 1)
    """

    __module__ = "hanoi_fast"  # pickles name the public path

    status: Status
    valid_moves: int
    reason: Reason | None
    message: str
    state: State
    optimum: int | None
    remaining: int | None
    first_detour: int | None
    notes: tuple[str, ...]
    pegs: tuple[Label, ...] | None = None
    total_moves: int | None = None
    ending: Ending = "complete"
    first_false_state: int | None = None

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
        from ..draw._notebook import verdict_html

        return verdict_html(self.status, self.message, self.state, self.pegs, self.notes)

    def __bool__(self) -> bool:
        return self.status in ("optimal", "solved")


@dataclass(frozen=True)
class Attempt:
    """A list of moves that `attempts` found in a text.

    Attributes
    ----------
    moves : list of Move
        All its moves, also past a fault. A disk that cannot be told is 0.
    span : tuple of int
        Where it begins and ends in the text, in characters.
    in_thinking : bool
        Whether it stands inside <think>.
    is_final : bool
        Whether it is the list that `check` judges.
    verdict : Verdict

    Examples
    --------
    >>> [attempt] = attempts("Easy: [[1, 0, 2]]", 1)
    >>> attempt.span, attempt.is_final, attempt.verdict.status
    ((6, 17), True, 'optimal')
    """

    __module__ = "hanoi_fast"  # pickles name the public path

    moves: list[Move]
    span: tuple[int, int]
    in_thinking: bool
    is_final: bool
    verdict: Verdict
