"""Which slots are the pegs, where no word or arrow says: the last two that hold labels."""

from collections.abc import Callable

from ..grammar.lexicon import NUMBER_SLOT, WORD_SLOT, whole_number
from .samples import Samples


class Unclear(Exception):
    """The values do not make one move."""


def peg_slots(samples: Samples) -> list[int]:
    """The source, the target, and perhaps the spare peg."""
    return _all_three(samples) or _two(samples)


def _all_three(samples: Samples) -> list[int]:
    """As in "von A nach C über B": the last three slots with labels always name every peg."""
    slots = [slot for slot in samples.phrase.spare if samples.holds_labels(slot)]
    slots = [slot for slot in slots if samples.marks[slot] == samples.marks[slots[-1]]]
    varying = [slot for slot in slots if samples.varies(slot)]
    if len(varying) > 2:
        slots = varying
    if samples.is_bare or len(slots) < 3:
        return []
    # A disk and two numbered pegs differ by chance, now and then.
    least = 3 if samples.marks[slots[-1]] == NUMBER_SLOT else 2
    return slots[-3:] if samples.size >= least and samples.name_every_peg(slots[-3:]) else []


def _two(samples: Samples) -> list[int]:
    slots = [slot for slot in samples.phrase.spare if not samples.is_total(slot)]
    words = [
        slot
        for slot in slots
        if samples.marks[slot] == WORD_SLOT
        and (samples.holds_labels(slot) or not samples.may_be_disk(slot))
    ]
    labels = _narrowed(samples, [slot for slot in words if samples.holds_labels(slot)])
    if _is_a_pair(samples, labels):
        return labels
    if len(labels) == 1 and not samples.is_bare and samples.varies(labels[0]):
        raise Unclear  # "Turm A: 3 2 1" is a peg and its disks, and has no numbers for pegs
    if len(labels) > 2:
        raise Unclear
    if samples.is_bare and words:  # "A X": a move, to a peg that the puzzle does not have
        pair = words[-2:] if slots[-2:] == words[-2:] else []
    else:
        pair = _numbered_pegs(samples, slots)[-2:]
    if not _is_a_pair(samples, pair):
        raise Unclear
    return pair


def _is_a_pair(samples: Samples, slots: list[int]) -> bool:
    """A sentence that names one peg twice is no move, nor is "A para a" on every line."""
    if len(slots) != 2:
        return False
    if samples.is_bare:
        return True
    first, second = (samples.columns[slot] for slot in slots)
    is_a_word = (
        samples.size > 2 and len(set(second)) == 1 and second[0] not in samples.lexicon.exact
    )
    return first != second and not (is_a_word and first[0] in samples.lexicon.exact)


def _narrowed(samples: Samples, slots: list[int]) -> list[int]:
    """Of more than two, drop a word such as the Spanish "a", a constant, and a repetition."""

    def is_spelled_exactly(slot: int) -> bool:
        return samples.mostly(slot, lambda value: value in samples.lexicon.exact)

    def is_no_repetition(slot: int) -> bool:
        return all(samples.columns[slot] != samples.columns[s] for s in slots if s < slot)

    tests: list[Callable[[int], bool]] = [is_spelled_exactly, samples.varies, is_no_repetition]
    for test in tests:
        if len(slots) > 2 and len(fewer := list(filter(test, slots))) >= 2:
            slots = fewer
    return slots


def _numbered_pegs(samples: Samples, slots: list[int]) -> list[int]:
    """The numbers, less one that counts the moves and one that behaves as the disk does."""
    numbers = [slot for slot in slots if whole_number(samples.columns[slot][0]) is not None]
    if len(numbers) > 2 and samples.size > 3:
        numbers = [slot for slot in numbers if not samples.counts(slot)]
    if samples.is_bare:
        return numbers
    numbers = [slot for slot in numbers if samples.holds_labels(slot)]
    disks = [slot for slot in numbers if samples.alternates(slot)]
    if len(numbers) > 2 and len(disks) == 1:
        numbers.remove(disks[0])
    return numbers
