"""Pictures of states and solutions."""

from ._board import board
from ._svg import svg

__all__ = ["board", "svg"]
