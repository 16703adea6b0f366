"""One list of moves in a text."""

from dataclasses import dataclass

from .._model.puzzle import Move
from .verdict import Verdict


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
