"""How much is drawn at a time from moves that come as a stream, and how they are counted."""

from collections.abc import Iterable, Iterator, Sized
from dataclasses import replace
from typing import Generic, TypeVar

from ..verdict import Verdict

CHUNK_MOVES = 1 << 16  # Ctrl-C is seen between chunks
MOVES_PAST_A_FAULT = 1000  # that are drawn to count them, as a stream may be endless

B = TypeVar("B", bound=Sized)


def total_moves(drawn: int, sizes_of_the_rest: Iterable[int]) -> int | None:
    rest = 0
    for size in sizes_of_the_rest:
        rest += size
        if rest > MOVES_PAST_A_FAULT:
            return None
    return drawn + rest


class Batches(Generic[B]):
    """Counts the moves of the batches that are drawn from it."""

    def __init__(self, batches: Iterable[B]) -> None:
        self._batches, self._drawn = iter(batches), 0

    def __iter__(self) -> Iterator[B]:
        for batch in self._batches:
            self._drawn += len(batch)
            yield batch

    def with_total(self, verdict: Verdict) -> Verdict:
        return replace(verdict, total_moves=total_moves(self._drawn, map(len, self._batches)))
