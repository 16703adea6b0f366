"""From a source to its lists, and to the one that counts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from .._model.candidate import UNKNOWN
from .accounting import LOST, account, is_beyond_the_frame, unread_moves, zone_of
from .folding import MOST_TEXT
from .gathering import find_ending, gather
from .lexicon import Scene
from .page import Clause, Doubt, MoveList, Page, Rank, attach_runs, clauses_within
from .recognisers import recognise
from .source import Part, Source
from .states import add_claims, list_of_states
from .templates import Template, exact_moves


@dataclass
class Reading:
    """The lists in one part of a text."""

    scene: Scene
    source: Source
    lists: list[MoveList]
    page: Page | None = None  # unless there is a format
    doubts: list[Doubt] = field(default_factory=list)  # that belong to no list
    zones: dict[MoveList, tuple[int, int]] = field(default_factory=dict)

    @property
    def chosen(self) -> MoveList | None:
        return max(reversed(self.lists), key=lambda found: found.rank, default=None)

    def settle(self, found: MoveList, reach: int = MOST_TEXT) -> None:
        """Find its claims, its ending and its doubts. Nothing counts `reach` tokens away."""
        if not self.page or found in self.zones:
            return
        zone = zone_of(self.page, found, reach)
        start, end = self.zones[found] = zone[0][0].start, zone[-1][-1].end
        if found.rank != Rank.STATES:
            add_claims(self.page, found)
            find_ending(self.page, found, list(chain.from_iterable(zone)))
        found.doubts += account(self.page, found, zone)
        found.doubts += [doubt for doubt in self.doubts if start <= doubt.at < end]

    def neighbours(self, found: MoveList) -> Iterator[tuple[MoveList, Clause, bool]]:
        """Each other list with a move in its zone, that move, and if it is beyond the frame."""
        for other in self.lists:
            moves = clauses_within(other.moves, *self.zones.get(found, (0, 0)))
            if moves and other is not found:
                yield other, moves[0], is_beyond_the_frame(found, moves[0].source)

    def unread(self) -> list[int]:
        return list(unread_moves(self.page)) if self.page else []


def read(
    scenes: tuple[Scene, ...], source: Source, part: Part, template: Template | None
) -> Reading:
    """Without `pegs`, letters are tried first, and then digits."""
    if template:
        moves, doubts = exact_moves(template, source, part)
        lists = [MoveList(moves, moves[0].first, moves[-1].last, doubts=doubts)] if moves else []
        return Reading(template.scene, source, lists, None, doubts)
    readings = []
    for scene in scenes:
        page = recognise(scene, source.text, part.start, part.end)
        doubts = [Doubt(at, LOST) for at in attach_runs(source, part, page.clauses)]
        readings.append(Reading(scene, source, gather(page) or list_of_states(page), page, doubts))
        if _is_convincing(readings[-1].chosen, page):
            return readings[-1]
    return max(readings, key=lambda reading: _weight(reading.chosen))


def _is_convincing(found: MoveList | None, page: Page) -> bool:
    if not found or (found.rank < Rank.NAMED and any(frame.is_named for frame in page.brackets)):
        return False
    return found.size > 1 and len({token.peg for token in page.tokens} - {UNKNOWN}) > 1


def _weight(found: MoveList | None) -> tuple[bool, bool, int]:
    if not found:
        return False, False, 0
    return found.rank >= Rank.NAMED, found.rank != Rank.STATES, found.size
