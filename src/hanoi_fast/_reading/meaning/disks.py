"""Which slot is the disk, where no word says: the number that is left once counts are set aside."""

import re
from itertools import pairwise
from typing import NamedTuple

from ..grammar import english
from ..grammar.lexicon import NUMBER_SLOT, WORD_SLOT
from .pegs import Unclear
from .samples import MOST_SAMPLES, Samples

# The smallest disk makes half the moves on three pegs, and a third on more. Wrong lists stray.
_LEAST_SHARE, _MOST_SHARE = 0.3, 0.75
_PARTING = re.compile(r"[]):|]|\w,")

Peg = int | str | None  # a slot, or a word that is no label


class Numbers(NamedTuple):
    disk: int | None
    counter: int | None
    guess: str = ""


def unnamed_disk(
    samples: Samples, spare: list[int], counter: int | None, source: Peg, target: Peg
) -> Numbers:
    """`spare` are the slots that may be the disk, and `counter` is one of them that counts."""
    if len(spare) > 1:
        disk, counter = _disk_among(samples, spare, counter)
    elif _numbers_the_moves(samples, spare[0]):
        return Numbers(None, spare[0])
    else:
        disk, counter = spare[0], None

    numbers = samples.numbers(disk)
    if set(numbers) == {1} and english.COUNTED_DISK.match(samples.texts[disk + 1]):
        return Numbers(None, counter)  # "take 1 disk"
    if disk == 0 and samples.parse.key.startswith(f'[{NUMBER_SLOT}]"') and set(numbers) == {1}:
        return Numbers(None, counter)  # R prints [1] before each string
    is_unexplained = samples.phrase.is_worded or disk in samples.phrase.numbering
    is_doubtful = is_unexplained and samples.size > 1 and not samples.varies(disk)
    if isinstance(source, int) and isinstance(target, int):
        if _stands_apart(samples, disk, source, target):
            if _is_something_else(samples, disk, source, target):
                return Numbers(None, counter)
            is_doubtful = not _has_a_smallest_disk(samples, numbers)
    if is_doubtful:
        return Numbers(disk, counter, f"its {samples.columns[disk][0]} may be a disk or a count")
    return Numbers(disk, counter)


def _disk_among(samples: Samples, spare: list[int], counter: int | None) -> tuple[int, int | None]:
    """Of several numbers, the one that does not count, that varies, and that alternates."""
    if samples.size == 1:
        if samples.is_bare and WORD_SLOT not in samples.marks and not samples.phrase.numbering:
            raise Unclear  # four numbers may as well be two moves
        counter = spare[0]
    spare = [slot for slot in spare if slot != counter]
    if len(spare) > 1 and not samples.is_bare:
        spare = [slot for slot in spare if samples.varies(slot)] or spare[-1:]
    if len(spare) > 1:
        spare = [slot for slot in spare if samples.alternates(slot)]
    if len(spare) != 1:
        raise Unclear
    return spare[0], counter


def _numbers_the_moves(samples: Samples, slot: int) -> bool:
    """Whether the only number of "3 A C" is that of the move."""
    phrase, size, n = samples.phrase, samples.size, samples.lexicon.n
    if phrase.counter is not None or phrase.is_bracketed:
        return False
    if slot in phrase.numbering and (size == 1 or samples.counts(slot)):  # "#3", "3:" or "(3)"
        return True
    numbers = samples.numbers(slot)
    outruns_the_disks = size > n or size == MOST_SAMPLES or (size > 2 and max(numbers) > n + 1)
    never_leaps = all(b <= a + 2 for a, b in pairwise(numbers))  # one move may be missing
    return outruns_the_disks and never_leaps and samples.counts(slot)


def _stands_apart(samples: Samples, slot: int, source: int, target: int) -> bool:
    """Whether a number follows a move that repeats, or punctuation parts it from the move."""
    if samples.size < 3 or samples.is_bare or samples.phrase.is_row:
        return False
    if samples.lexicon.has_disk_names:
        return False
    between = "".join(samples.texts[slot + 1 : min(source, target) + 1])
    return slot > max(source, target) or bool(_PARTING.search(between))


def _is_something_else(samples: Samples, slot: int, source: int, target: int) -> bool:
    """The spare peg, a tag such as R's "[1]", a time or a total, or a reward."""
    numbers = samples.numbers(slot)
    if slot > target and samples.name_every_peg([slot, source, target]):
        return True
    if slot == 0 and samples.parse.key.startswith("[" + NUMBER_SLOT) and not samples.varies(slot):
        return True
    steps = list(pairwise(numbers))
    is_steady = all(a < b for a, b in steps) or all(a > b for a, b in steps)
    are_disks = min(numbers) >= 1 and max(numbers) <= samples.lexicon.n
    return (is_steady and not are_disks) or max(numbers) < 0


def _has_a_smallest_disk(samples: Samples, numbers: list[int]) -> bool:
    """Disks may be numbered from 0, from 1, or from the largest."""
    shares = [numbers.count(smallest) / samples.size for smallest in (0, 1, samples.lexicon.n)]
    return any(_LEAST_SHARE <= share <= _MOST_SHARE for share in shares)
