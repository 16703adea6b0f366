"""Moves as an animated SVG. SMIL needs no script or style sheet, so it plays in <img>."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from colorsys import hls_to_rgb
from typing import NamedTuple

from rich.cells import cell_len

from .._model.pegs import Label
from .._model.puzzle import Move
from .._model.states import State
from .._model.wording import counted, show
from ._markup import ALARM, INK, LINE, MARGIN, Svg, caption_lines, document, text

MAX_MOVES = 2048
SECONDS_A_MOVE = 0.6
ROW = 18  # the height of a disk
_REST = 2  # how long the first and the last state stay, in moves
_LANDING = 0.85  # when in its beat a disk comes down

Frames = list[tuple[float, int, float]]  # beat, x, y


class Film(NamedTuple):
    start: State
    pegs: tuple[Label, ...]
    moves: Sequence[tuple[int, int]] = ()  # legal ones, by the indexes of their pegs
    illegal: tuple[int, ...] | None = None  # the pegs of the move that ends it; empty if unknown
    caption: str = ""
    disks: tuple[Label, ...] | None = None  # their names


def film_of(start: State, pegs: tuple[Label, ...], moves: Iterable[Move]) -> Film:
    return Film(start, pegs, [(pegs.index(a), pegs.index(b)) for _, a, b in moves])


def checked_speed(speed: object, name: str = "speed") -> float:
    if isinstance(speed, bool) or not hasattr(speed, "__float__"):
        raise TypeError(f"{name} must be a number, got {show(speed)}")
    if not 0.001 <= speed <= 1_000_000:  # type: ignore[operator]
        raise ValueError(f"{name} must be from 0.001 to 1,000,000, got {show(speed)}")
    return float(speed)


def animation(film: Film, speed: float = 1, row: float = ROW, has_counter: bool = True) -> Svg:
    """An SVG that plays over and over, or only once if it ends in an illegal move."""
    n, size = sum(map(len, film.start)), len(film.moves)
    widest = min(40 + 22 * n, 220)
    pitch = max(widest, *(10 * cell_len(str(label)) for label in film.pegs)) + 2 * MARGIN
    middles = [pitch * i + pitch // 2 for i in range(len(film.pegs))]
    floor, width = MARGIN + 2 * ROW + round(row * n), pitch * len(film.pegs)
    clock = _Clock(size + 2 * _REST, speed, film.illegal is None)

    parts = [f'<g fill="{INK}"><rect x="4" y="{floor}" width="{width - 8}" height="6" rx="3"/>']
    for label, x in zip(film.pegs, middles, strict=True):
        top = MARGIN + ROW + ROW // 2
        parts.append(f'<rect x="{x - 3}" y="{top}" width="6" height="{floor - top + 3}" rx="3"/>')
        parts.append(text(x, floor + 27, label, 16))
    parts.append("</g>")

    paths, culprit = _key_frames(film, middles, floor, row)
    for disk, frames in paths.items():
        length = round(40 + (widest - 40) * (disk - 1) / max(n - 1, 1))
        shape = (
            f'x="{-length / 2:g}" width="{length}" height="{row * 17 / 18:.3g}" '
            f'rx="{row * 4 / 9:.3g}" fill="{_colour(disk, n)}"'
        )
        inside = f"<rect {shape}/>"
        if disk == culprit:
            alarm = clock.switch("stroke-width", "0", "3", _REST + size)
            inside = f'<rect {shape} stroke="{ALARM}" stroke-width="3">{alarm}</rect>'
        if row == ROW:
            inside += text(0, 13, film.disks[disk - 1] if film.disks else disk, 12, 'fill="#111"')
        if len(frames) > 1:
            inside += clock.motion(frames)
        # A viewer that does not animate shows this place: the start, or else the illegal move.
        _, x, y = frames[0] if clock.loops else frames[-1]
        parts.append(f'<g transform="translate({x} {y:g})">{inside}</g>')

    bottom = floor + 36
    if has_counter:
        parts += _counter(film, clock, width / 2, bottom + 14)
        bottom += LINE + 4
    for line in caption_lines(film.caption, width):
        parts.append(
            text(width / 2, bottom + 14, line, 13, f'fill="{INK if clock.loops else ALARM}"')
        )
        bottom += LINE
    title = f"Tower of Hanoi: {counted(n, 'disk')}"
    if has_counter:
        title += f", {counted(size, 'move')}"
    return document(width, bottom, f"{title}. {film.caption}" if film.caption else title, parts)


class _Clock(NamedTuple):
    beats: int
    speed: float
    loops: bool

    def motion(self, frames: Frames) -> str:
        frames = [*frames, (self.beats, *frames[-1][1:])]
        places = ";".join(f"{x} {y:g}" for _, x, y in frames)
        timing = self._timing([beat for beat, _, _ in frames])
        return (
            f'<animateTransform attributeName="transform" type="translate" {timing} '
            f'values="{places}"/>'
        )

    def switch(self, attribute: str, off: str, on: str, *beats: float) -> str:
        """An SVG animation that turns an attribute on at the first beat, and off at any second."""
        values = ";".join([off, on, off][: len(beats) + 1])
        timing = self._timing([0, *beats])
        return (
            f'<animate attributeName="{attribute}" calcMode="discrete" {timing} values="{values}"/>'
        )

    def _timing(self, beats: list[float]) -> str:
        ending = 'repeatCount="indefinite"' if self.loops else 'fill="freeze"'
        seconds = _decimal(self.beats * SECONDS_A_MOVE / self.speed)
        times = ";".join(_decimal(beat / self.beats) for beat in beats)
        return f'{ending} dur="{seconds}s" keyTimes="{times}"'


def _key_frames(
    film: Film, middles: list[int], floor: int, row: float
) -> tuple[dict[int, Frames], int | None]:
    """For each disk, where it starts and the corners of its moves; and the disk at fault."""
    frames: dict[int, Frames] = defaultdict(list)
    piles = [list(pile) for pile in film.start]
    for x, pile in zip(middles, piles, strict=True):
        for level, disk in enumerate(pile, 1):
            frames[disk].append((0, x, floor - row * level))

    def lift(beat: int, a: int, b: int) -> int:
        frames[piles[a][-1]] += [
            (beat, middles[a], floor - row * len(piles[a])),
            (beat + 0.25, middles[a], MARGIN),
            (beat + 0.6, middles[b], MARGIN),
        ]
        return piles[a].pop()

    for beat, (a, b) in enumerate(film.moves, _REST):
        piles[b].append(disk := lift(beat, a, b))
        frames[disk].append((beat + _LANDING, middles[b], floor - row * len(piles[b])))
    if film.illegal and piles[film.illegal[0]]:  # it is left hanging over its target
        return frames, lift(_REST + len(film.moves), *film.illegal)
    return frames, None


def _counter(film: Film, clock: _Clock, x: float, y: float) -> list[str]:
    """The count of moves. Each number is a text of its own, shown while its move is the latest."""
    size, is_legal = len(film.moves), film.illegal is None
    if is_legal:
        counts, still = [f"move {k:,} of {size:,}" for k in range(size + 1)], 0
    else:
        counts, still = [f"move {k:,}" for k in range(size + 2)], size + 1
    parts = []
    for k, count in enumerate(counts):
        beats = [_REST + i - 1 for i in (k, k + 1) if 0 < i < len(counts)]
        before, after = ("hidden", "visible") if k else ("visible", "hidden")
        switch = clock.switch("visibility", before, after, *beats) if beats else ""
        visibility = "visible" if k == still else "hidden"  # in a viewer that does not animate
        parts.append(text(x, y, count, 13, f'fill="{INK}" visibility="{visibility}"', switch))
    return parts


def _decimal(number: float) -> str:
    return f"{number:.6f}".rstrip("0").rstrip(".")


def _colour(disk: int, n: int) -> str:
    hue = (disk - 1) / min(max(n, 3), 12) * 0.9 % 1
    return "#" + bytes(round(255 * c) for c in hls_to_rgb(hue, 0.7, 0.75)).hex()
