"""The graph of all states on three pegs, which is Sierpiński's triangle, with a path on it."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from math import sqrt

from rich.cells import cell_len

from .._model.puzzle import Puzzle
from .._model.wording import counted
from ._markup import INK, LINE, Svg, caption_lines, document, text

MOST_DRAWN_DISKS = 7
_PATH = "#e8590c"
_CORNERS = (0, sqrt(3) / 2), (0.5, 0), (1, sqrt(3) / 2)  # of the towers, in a triangle of side 1
_TOP = 44
_MOST_NAMED = 3  # disks, for each state to have its name beside it

Positions = tuple[int, ...]  # each disk's peg, smallest first
Edge = tuple[Positions, Positions]
Places = dict[Positions, tuple[float, float]]


def graph(puzzle: Puzzle, path: list[Positions]) -> Svg:
    n, names = puzzle.n, [str(label) for label in puzzle.pegs]
    side = min(120 * n + 120, 760)
    left = max(56, *(4.5 * cell_len(f"all on {name}") + 8 for name in names))
    width, base = side + 2 * left, _TOP + side * _CORNERS[0][1]
    unit = side / max(1, 2**n - 1)
    places = {
        state: (round(left + unit * x, 1), round(_TOP + unit * y, 1))
        for state in product(range(3), repeat=n)
        for x, y in [_place(state) if n else (0.5, 0.5)]
    }
    radius, line = min(5, unit / 5), min(1.5, unit / 10)

    def points(states: Iterable[Positions]) -> str:
        return " ".join("{:g},{:g}".format(*places[state]) for state in states)

    def dot(state: Positions, size: float, extra: str = "") -> str:
        x, y = places[state]
        return f'<circle cx="{x:g}" cy="{y:g}" r="{size:.3g}"{extra}/>'

    edges = list(_edges(puzzle, places))
    strokes = "".join(f"M{points(edge)}" for edge in edges)
    parts = [f'<path d="{strokes}" fill="none" stroke="{INK}" stroke-width="{line:.3g}"/>']
    parts += [f'<g fill="{INK}">', *(dot(state, radius) for state in places)]
    if n <= _MOST_NAMED and all(cell_len(name) == 1 for name in names):
        for state, (x, y) in places.items():
            dx, dy = ((-24, 4), (24, 4), (0, 20))[_side_of(state, places, edges)]
            parts.append(text(x + dx, y + dy, "".join(names[peg] for peg in state[::-1]), 11))
        key = " A name gives each disk's peg, largest first." if n else ""
    else:
        key = ""
    for name, (x, y) in zip(names if n else (), _CORNERS, strict=False):
        parts.append(text(left + side * x, base + 40 if y else _TOP - 20, f"all on {name}", 14))
    summary = f"{counted(len(places), 'state')}, and a path of {counted(len(path) - 1, 'move')}"
    lines = caption_lines(f"{summary} from the ring to the dot.{key}", width)
    parts += [text(width / 2, base + 68 + LINE * i, words, 13) for i, words in enumerate(lines)]
    parts += [
        f'</g><polyline points="{points(path)}" fill="none" stroke="{_PATH}" '
        f'stroke-width="{max(1.5, 2.5 * line):.3g}" stroke-linejoin="round"/>',
        dot(path[0], radius + 4, f' fill="none" stroke="{_PATH}" stroke-width="2"'),
        dot(path[-1], radius + 3, f' fill="{_PATH}"'),
    ]
    height = round(base + 60 + LINE * len(lines))
    return document(width, height, f"Tower of Hanoi, {counted(n, 'disk')}: {summary}", parts)


def _place(state: Positions) -> tuple[float, float]:
    """The largest disk picks a third of the triangle. In it, the other two corners swap, so that
    the thirds touch where that disk can move.
    """
    x, y, corners = 0.0, 0.0, list(_CORNERS)
    for disk, peg in reversed(list(enumerate(state))):
        x, y = x + 2**disk * corners[peg][0], y + 2**disk * corners[peg][1]
        corners[peg - 1], corners[peg - 2] = corners[peg - 2], corners[peg - 1]
    return x, y


def _side_of(state: Positions, places: Places, edges: list[Edge]) -> int:
    """On which side of a state its name has room: 0 to the left, 1 to the right, 2 beneath."""
    x, y = places[state]
    below = [
        places[b][0] for e in edges for a, b in (e, e[::-1]) if a == state and places[b][1] > y
    ]
    if len(below) == 2:
        return int(x >= places[(1,) * len(state)][0])
    return int(below[0] > x) if below else 2


def _edges(puzzle: Puzzle, states: Iterable[Positions]) -> Iterator[Edge]:
    """The pairs of states that the rule joins in either direction, each once."""
    for state, (a, b) in product(states, combinations(range(3), 2)):
        disk = next((disk for disk, peg in enumerate(state) if peg in (a, b)), None)
        if disk is not None and state[disk] == a and puzzle.allowed & {(a, b), (b, a)}:
            yield state, (*state[:disk], b, *state[disk + 1 :])
