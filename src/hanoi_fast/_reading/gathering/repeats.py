"""Whether lists of moves repeat each other, in bounded memory."""

from array import array
from collections.abc import Iterable, Iterator

from ..._model.candidate import UNSTATED, Stretch, moves_in

_MOST_TIMES = 4  # that one list is stated: in words, in a table, in short, and as the answer


def same_moves(first: Iterable[Stretch], second: Iterable[Stretch]) -> bool:
    """Whether one list is the other as far as both go, where a disk may go unstated."""
    others, held = iter(second), array("h")
    for stretch in first:
        while len(held) < len(stretch.rows) and (more := next(others, None)):
            held.extend(more.rows)
        size = min(len(held), len(stretch.rows))
        ours, theirs, held = stretch.rows[:size], held[:size], held[size:]
        if ours != theirs and not all(map(is_same_move, moves_in(ours), moves_in(theirs))):
            return False
    return True


def is_same_move(first: Iterable[int], second: Iterable[int]) -> bool:
    (disk, *pegs), (other_disk, *other_pegs) = first, second
    return pegs == other_pegs and (disk == other_disk or UNSTATED in (disk, other_disk))


def times_stated(stretches: Iterable[Stretch], size: int) -> int:
    """How often the same moves stand, each time after a break."""
    for times in range(_MOST_TIMES, 1, -1):
        part = size // times
        if size % times or _breaks_at_multiples(stretches, part) != times - 1:
            continue
        first = Excerpt(stretches, part)
        if all(same_moves(first, Excerpt(stretches, part, i * part)) for i in range(1, times)):
            return times
    return 1


def _breaks_at_multiples(stretches: Iterable[Stretch], part: int) -> int:
    breaks = before = 0
    for stretch in stretches:
        if stretch.follows_break and before > 0 and before % part == 0:
            breaks += 1
        before += len(stretch.lines)
    return breaks


class Excerpt:
    """The stretches of `size` moves, after `skip` others."""

    def __init__(self, stretches: Iterable[Stretch], size: int, skip: int = 0) -> None:
        self._stretches, self._size, self._skip = stretches, size, skip

    def __iter__(self) -> Iterator[Stretch]:
        before = 0
        for stretch in self._stretches:
            if before >= self._skip + self._size:
                return
            if before >= self._skip:
                yield stretch
            before += len(stretch.lines)


def distinct_moves(stretches: Iterable[Stretch]) -> set[tuple[int, int, int]]:
    return {move for stretch in stretches for move in moves_in(stretch.rows)}
