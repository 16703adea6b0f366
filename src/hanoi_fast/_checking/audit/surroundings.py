"""What stands in and beside a list, as the ledger has it."""

from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice

from ..._model.candidate import UNKNOWN, moves_in
from ..._model.pegs import Label
from ..._reading import Account, Entry, Found, Ledger
from ..context import Context
from ..families import pegs_as_given
from .wordings import Wording, wording_of

OPENING = 32  # moves, on which other readings are tried

_BESIDE = 3  # lines on each side of the list: a folded move takes up to so many
_LONG_LINE = 80  # characters: a line that is folded inside a move is shorter
_MOST_BESIDE = 16  # entries in those lines
# So that memory is bounded:
_MOST_WORDINGS = 256
_MOST_OF_A_SECTION = 1024


class Surroundings:
    def __init__(self, found: Found, ledger: Ledger, pegs: tuple[Label, ...]) -> None:
        self.found, self.ledger, self.pegs = found, ledger, pegs
        self.last_move_ends = found.end  # in brackets that is later, which matters if it is cut off
        if found.candidate.ending != "complete":
            self.last_move_ends = max(stretch.end for stretch in found.candidate.stretches)
        self.entries = Ledger()  # those of the list, and those near it
        counts: Counter[Wording] = Counter()
        for entry in self._nearby():
            self.entries.add(entry)
            if entry.account is Account.MOVE and entry.text and self.is_inside(entry):
                wording = self.wording(entry.text)._replace(labels=())
                if wording in counts or len(counts) < _MOST_WORDINGS:
                    counts[wording] += entry.times
        most = max(counts.values(), default=0)
        # The commonest wording of the list's moves, and any that is nearly as common.
        self.usual = [wording for wording, count in counts.most_common() if 2 * count > most]
        self.tokens = {token for wording in self.usual for token in wording.tokens}

    def _nearby(self) -> Iterator[Entry]:
        """As far as a tag or a fence."""
        before: deque[Entry] = deque(maxlen=_MOST_BESIDE)
        lines_after: set[int] = set()
        for entry in self.ledger:
            if entry.start < self.found.start:
                if entry.account in (Account.BORDER, Account.MOVE):
                    before.clear()
                else:
                    before.append(entry)
                continue
            if before:
                lines = sorted({each.line for each in before})[-_BESIDE:]
                yield from (each for each in before if each.line in lines)
                before.clear()
            if entry.start >= self.found.end:
                lines_after.add(entry.line)
                if entry.account is Account.BORDER or len(lines_after) > _BESIDE:
                    return
            yield entry

    def section(self) -> list[Entry]:
        """Short lines that gave no move, between the tags or fences round the list."""
        entries: deque[Entry] = deque(maxlen=_MOST_OF_A_SECTION)
        for entry in self.ledger:
            if entry.account is Account.BORDER:
                if entry.start > self.found.start:
                    break
                entries.clear()
            elif entry.account in (Account.ATTEMPT, Account.NONE) and len(entry.text) < _LONG_LINE:
                entries.append(entry)
        return list(entries)

    def opening(self, context: Context) -> list[tuple[object, object, object]]:
        """The list's first moves as they were written: the disk, the source and the target."""
        candidate, moves = self.found.candidate, []
        for stretch in islice(candidate.stretches, OPENING):
            for at, (size, _, _) in enumerate(moves_in(stretch.rows[: 3 * OPENING])):
                disk = stretch.given.disk if stretch.given and size == UNKNOWN else size or None
                moves.append((disk, *pegs_as_given(context, candidate, stretch, at)))
        return moves[:OPENING]

    def is_usual(self, wording: Wording) -> bool:
        return any(wording.skeleton == usual.skeleton for usual in self.usual)

    def wording(self, text: str) -> Wording:
        return wording_of(text, self.pegs)

    def is_inside(self, entry: Entry) -> bool:
        return self.found.start <= entry.start < self.found.end

    def moves_before(self, entry: Entry) -> int:
        stretches = self.found.candidate.stretches
        return sum(len(stretch.lines) for stretch in stretches if stretch.end <= entry.start)

    def gave_a_move(self, entry: Entry) -> bool:
        return any(s.start <= entry.start < s.end for s in self.found.candidate.stretches)
