"""One list of moves in a text."""

from dataclasses import dataclass

from .._model.puzzle import Move
from .verdict import Verdict


@dataclass(frozen=True)
class Attempt:
    """A list that `attempts` found."""

    __module__ = "hanoi_fast"  # pickles name the public path

    moves: list[Move]
    """All its moves, also past a fault. A disk that cannot be told is 0."""
    span: tuple[int, int]
    """Its offsets in the text, in characters."""
    in_thinking: bool
    """Whether it stands inside <think>."""
    is_final: bool
    """Whether it is the list that `check` judges."""
    verdict: Verdict
