"""How a long job tells the command how far it has come, without an argument in every call."""

from collections.abc import Iterator
from contextvars import ContextVar
from typing import Protocol

from .._engine import Chunk

UNKNOWN_SIZE = 2**63


class Watcher(Protocol):
    def stream(self, chunks: Iterator[Chunk], total: int) -> Iterator[Chunk]:
        """Pass on the chunks, which have so many bytes in all."""

    def search(self, moves: int, size: int) -> None:
        """Report that no path has so few `moves`, and how many bytes the search has taken."""


watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
