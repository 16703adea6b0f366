"""What the values of a shape show, slot by slot, where the shape stands several times."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from ..grammar.lexicon import NUMBER_SLOT, SLOT, Lexicon, whole_number
from ..grammar.meanings import Parse

MOST_SAMPLES = 32  # enough to tell a count from a disk: by then, disk 1 has moved 16 times
# A list with a mistake or two still has its smallest disk at this share of every other place.
USUAL_ALTERNATION = 0.7

Values = tuple[str, ...]  # of one clause


class Samples:
    """The values of successive clauses of one shape. A column has those of one slot."""

    def __init__(self, lexicon: Lexicon, parse: Parse, rows: Sequence[Values]) -> None:
        self.lexicon, self.parse, self.phrase = lexicon, parse, parse.phrase
        self.size = len(rows)
        self.repeats = has_repeated(parse, self.size)
        self.columns: list[Values] = list(zip(*rows, strict=True))
        self.marks = SLOT.findall(parse.key)
        self.texts = SLOT.split(parse.key)  # before each slot, and after the last
        self.is_positional = self.phrase.source is None  # no word or arrow points out the pegs
        self.is_bare = self.is_positional and not self.phrase.is_worded  # "1 A C"

    def numbers(self, slot: int) -> list[int]:
        return [whole_number(value) or 0 for value in self.columns[slot]]

    def varies(self, slot: int) -> bool:
        return len(set(self.columns[slot])) > 1

    def mostly(self, slot: int, test: Callable[[str], bool]) -> bool:
        return 2 * sum(map(test, self.columns[slot])) > self.size

    def holds_labels(self, slot: int) -> bool:
        return self.mostly(slot, lambda value: self.lexicon.peg(value) >= 0)

    def may_be_disk(self, slot: int) -> bool:
        value = self.columns[slot][0]
        return whole_number(value) is not None or self.lexicon.disk(value) > 0

    def counts(self, slot: int) -> bool:
        """Whether it counts down, or rises three times in four: numbering may start again."""
        changes = [b - a for a, b in pairwise(self.numbers(slot))]
        is_countdown = len(changes) > 1 and set(changes) == {-1}
        return is_countdown or 4 * sum(change > 0 for change in changes) >= 3 * len(changes) > 0

    def is_total(self, slot: int) -> bool:
        """As in "step 3 of 15" or "3/15": it follows the counter, never changes, and is no disk."""
        if not slot or self.marks[slot - 1 : slot + 1] != [NUMBER_SLOT] * 2 or self.varies(slot):
            return False
        value = self.columns[slot][0]
        is_foreign = self.lexicon.disk(value) < 0 and self.lexicon.peg(value) < 0
        if self.size > 2 and is_foreign and self.counts(slot - 1):
            return True
        is_fraction = self.texts[slot].strip() in ("of", "/")
        return is_fraction and (slot - 1 == self.phrase.counter or self.counts(slot - 1))

    def name_every_peg(self, slots: Sequence[int]) -> bool:
        """Whether these slots name each peg once, in every clause."""
        rows = zip(*(self.columns[slot] for slot in slots), strict=True)
        return all(map(self.is_family, rows))

    def is_family(self, values: Sequence[str]) -> bool:
        """Whether values name each peg once, and none is a word such as the Spanish "a"."""
        is_spelled_alike = len({value in self.lexicon.exact for value in values}) == 1
        codes = sorted(map(self.lexicon.peg, values))
        return is_spelled_alike and codes in map(sorted, self.lexicon.families)

    def alternation(self, slot: int) -> float:
        """How nearly the smallest disk stands at every other place, as it does on three pegs."""
        is_smallest = [self.lexicon.disk(value) == 1 for value in self.columns[slot]]
        return sum(a != b for a, b in pairwise([False, *is_smallest])) / self.size

    def alternates(self, slot: int) -> bool:
        return self.size > 2 and self.alternation(slot) == 1

    def leaps_like_disks(self, slot: int) -> bool:
        """Numbering goes up by one or starts again. The disk after 1 may be any."""
        disks = map(self.lexicon.disk, self.columns[slot])
        leaps = any(disk == 1 and following > 2 for disk, following in pairwise(disks))
        return leaps and self.alternation(slot) > USUAL_ALTERNATION


def has_repeated(parse: Parse, times: int) -> bool:
    """A recursive function has two calls of one shape, so code must stand three times."""
    return times >= (3 if parse.is_code else 2)
