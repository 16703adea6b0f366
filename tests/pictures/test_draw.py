"""Text pictures and the animated SVG."""

import base64
import io
import pickle
import re
from itertools import cycle, pairwise
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len
from support import AWKWARD_LABELS, all_states, run_python, successors, tower

from hanoi_fast import check, draw, solve
from hanoi_fast.draw._board import picture

SVG = "{http://www.w3.org/2000/svg}"


def test_a_small_board():
    assert draw.board([[3], [2, 1], []]).split("\n") == [
        "   |       |       |",
        "   |       |       |",
        "   |      =1=      |",
        "===3===  ==2==     |",
        "------- ------- -------",
        "   A       B       C",
    ]


@pytest.mark.parametrize(("n", "pegs"), [(0, 3), (64, 3), (64, 4), (64, 26), (300, 26)])
def test_every_disk_is_legible_in_80_columns(n, pegs):
    s = solve(n, pegs=pegs)
    text = draw.board(s.state(s.size // 3))
    assert max(map(len, text.split("\n"))) <= 80
    assert sorted(map(int, re.findall(r"\d+", text))) == list(range(1, n + 1))
    assert len(re.findall("[A-Z]", text)) == pegs


def test_wide_labels_stay_beneath_their_pegs():
    *_, floor, labels = draw.board(tower(1, 0), ("左左", "中中", "右右")).split("\n")
    assert (floor, cell_len(labels)) == ("---- ---- ----", 14)


def test_a_tall_stack_loses_its_middle():
    rows = picture(tower(30, 0), ("A", "B", "C"), 80, most_lines=7).split("\n")
    assert [row.split()[0].strip("=") for row in rows[:5]] == ["1", "2", "3", ":", "30"]


@pytest.mark.parametrize(
    ("state", "pegs", "error", "match"),
    [
        ("ABC", None, TypeError, "sequence of stacks"),
        ([[1], []], None, ValueError, "from 3 to 26 stacks"),
        ([[1], [], []], 4, ValueError, "4 stacks"),
        ([[1, 2], [], []], None, ValueError, "top to bottom"),
        ([[1], [], []], ("a", "\x1b", "c"), ValueError, "control"),
    ],
)
def test_bad_boards(state, pegs, error, match):
    with pytest.raises(error, match=match):
        draw.board(state, pegs)


def test_the_animation_rests_on_each_state_in_turn(side):
    s = side.solve(5, pegs=4)[3:11]
    root = ElementTree.fromstring(draw.svg(s))
    middles = [float(text.get("x")) for text in root.find(f"{SVG}g").iter(f"{SVG}text")]

    def place(disk, time):
        animation = disk.find(f"{SVG}animateTransform")
        if animation is None:
            return tuple(map(float, re.findall(r"\d+", disk.get("transform"))))
        times = list(map(float, animation.get("keyTimes").split(";")))
        assert (times[0], times[-1], times) == (0, 1, sorted(times))
        places = animation.get("values").split(";")
        before = max(i for i, t in enumerate(times) if t <= time)
        assert places[before] == places[before + 1]
        return tuple(map(float, places[before].split()))

    for k in range(s.size + 1):
        time = (k + 1.95) / (s.size + 4)
        found = sorted(
            ((place(g, time), int(g.findtext(f"{SVG}text"))) for g in root.findall(f"{SVG}g")[1:]),
            reverse=True,
        )
        assert tuple(tuple(d for (x, _), d in found if x == m) for m in middles) == s.state(k)


@pytest.mark.parametrize("pegs", AWKWARD_LABELS, ids=ascii)
def test_labels_stay_text(pegs):
    root = ElementTree.fromstring(draw.svg(solve(2, pegs=pegs)))
    assert tuple(text.text for text in root.find(f"{SVG}g").iter(f"{SVG}text")) == pegs
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags == {"svg", "title", "g", "rect", "text", "animate", "animateTransform"}
    assert all(label in draw.board(tower(2, 0), pegs) for label in pegs)


def test_what_cannot_be_animated():
    with pytest.raises(ValueError, match=r"too long to animate.*slice it"):
        draw.svg(solve(64))
    with pytest.raises(TypeError, match="must be a Solution"):
        draw.svg([(1, "A", "C")])
    assert "animateTransform" not in draw.svg(solve(0))


def point(text):
    return complex(*map(float, text.split(",")))


def motions(svg):
    return re.findall(r'keyTimes="[^"]*" values="\d+ [^"]*"', svg)


def test_speed_is_a_multiple_of_the_pace(run):
    assert set(re.findall('dur="(.*?)"', draw.svg(solve(3)))) == {"6.6s"}
    assert set(re.findall('dur="(.*?)"', draw.svg(solve(3), speed=4))) == {"1.65s"}
    assert run("show 3 --speed 4 -o -")[1] == draw.svg(solve(3), speed=4)
    for speed in 0, -1, float("nan"), float("inf"), "2", True:
        with pytest.raises((TypeError, ValueError), match="speed must be"):
            draw.svg(solve(3), speed=speed)


def test_the_counter_shows_one_count_at_a_time():
    counts = ElementTree.fromstring(draw.svg(solve(3))).findall(f"{SVG}text")

    def is_shown(count, time):
        times, values = (count[0].get(name).split(";") for name in ("keyTimes", "values"))
        return values[sum(float(t) <= time for t in times) - 1] == "visible"

    for k in range(8):
        shown = [count.text for count in counts if is_shown(count, (k + 1.95) / 11)]
        assert shown == [f"move {k} of 7"]


@pytest.mark.parametrize(
    "form",
    [
        list,
        iter,
        lambda s: s,
        lambda s: s.to_numpy(),
        lambda s: "<think>A -> B, B -> C</think>\n" + "\n".join(f"{a} -> {b}" for _, a, b in s),
        lambda s: io.StringIO(str([list(move) for move in s])),
    ],
)
def test_anyones_moves(form):
    svg = draw.svg(form(solve(3)), n=3)
    assert motions(svg) == motions(draw.svg(solve(3))) != []
    assert "Solved in 7 moves" in svg


def test_it_stops_on_the_illegal_move():
    moves, puzzle = "x -> z, x -> z, z -> y", {"pegs": "xyz", "start": [[3, 2, 1], [], []]}
    svg = draw.svg(moves, n=3, **puzzle)
    root = ElementTree.fromstring(svg)
    words = [text.text for text in root.findall(f"{SVG}text")]
    assert words[:3] == ["move 0", "move 1", "move 2"]
    assert " ".join(words[3:]) == check(moves, 3, **puzzle).message
    assert "indefinite" not in svg
    ends = [motion[:-1].split(";")[-1] for motion in motions(svg)]
    assert ends == ["325 12", "325 84"]  # disk 2 hangs over disk 1


@pytest.mark.parametrize("moves", ["", "A -> D", [("B", "C")], [("A", "A")], [(2, "A", "C")], [5]])
def test_every_verdict_can_be_drawn(moves):
    title = ElementTree.fromstring(draw.svg(moves, 2)).findtext(f"{SVG}title")
    assert title.endswith(check(moves, 2).message)


def test_what_svg_refuses():
    with pytest.raises(ValueError, match="too long to animate"):
        draw.svg(cycle([("A", "B"), ("B", "A")]), n=2)
    with pytest.raises(TypeError, match="need n"):
        draw.svg(solve(2), rule="cyclic")


def test_drawing_needs_no_core():
    code = """
import sys
sys.modules["hanoi_fast._core"] = None
from hanoi_fast import draw
print(draw.svg("A -> C, A -> C", n=2))
"""
    assert run_python(code).strip().splitlines() == draw.svg("A -> C, A -> C", n=2).splitlines()


@pytest.mark.parametrize("n", [1, 2, 4])
@pytest.mark.parametrize("rule", ["classic", "adjacent"])
def test_the_graph_is_that_of_the_game(side, n, rule):
    s = side.solve(n, rule=rule)
    root = ElementTree.fromstring(draw.graph(s))
    edges = [edge.split() for edge in root.find(f"{SVG}path").get("d").split("M")[1:]]
    assert 2 * len(edges) == sum(len(list(successors(state, rule))) for state in all_states(n))
    assert len({end for edge in edges for end in edge}) == 3**n
    lengths = [abs(point(a) - point(b)) for a, b in edges]
    assert max(lengths) < 1.01 * min(lengths)  # so it is the triangle
    path = root.find(f"{SVG}polyline").get("points").split()
    assert len(path) == s.size + 1
    assert all([a, b] in edges or [b, a] in edges for a, b in pairwise(path))


def test_the_graphs_limits():
    assert [draw.graph(solve(n)).count("<circle") for n in (0, 7)] == [1 + 2, 3**7 + 2]
    for s in solve(8), solve(3, pegs=4):
        with pytest.raises(ValueError, match="three pegs and at most 7 disks"):
            draw.graph(s)


@pytest.mark.parametrize("pegs", [*AWKWARD_LABELS, ("<b>", "</div>", "&lt;")], ids=ascii)
def test_in_notebooks_labels_stay_text_and_nothing_is_shared(side, pegs):
    s = side.solve(2, pegs=pegs)
    verdict = side.check([pegs[::2]] * 2, 2, pegs=pegs)
    pictures = draw.svg(s), draw.graph(s), draw.board(s.start, pegs)
    for thing in s, verdict, *pictures:
        root = ElementTree.fromstring(thing._repr_html_())
        assert not any(
            element.tag.endswith("svg") for element in root.iter()
        )  # it would be stripped
        for image in root.iter("img"):
            kind, _, data = image.get("src").partition(",")
            assert kind == "data:image/svg+xml;base64"
            image.append(ElementTree.fromstring(base64.b64decode(data)))
        assert all(label in "".join(root.itertext()) for label in pegs)
        assert not any(e.get("id") or e.tag.endswith(("style", "script")) for e in root.iter())
    assert verdict.message in "".join(ElementTree.fromstring(verdict._repr_html_()).itertext())
    assert all(isinstance(p, str) and pickle.loads(pickle.dumps(p)) == p for p in pictures)


def test_a_long_solution_shows_its_opening(side):
    html = side.solve(64)._repr_html_()
    assert "64 disks, 18,446,744,073,709,551,615 moves; these are the first 127" in html
    assert len(html) < 100_000 * 4 / 3  # in base 64


def test_a_viewer_that_does_not_animate_shows_the_illegal_move():
    def still(svg):
        root = ElementTree.fromstring(svg)
        places = [group.get("transform") for group in root if group.get("transform")]
        return places, [text.text for text in root.iter() if text.get("visibility") == "visible"]

    (large, small), counter = still(draw.svg("A C\nA C", 2))
    assert counter == ["move 2"]
    assert large.split()[0] == small.split()[0] == "translate(270"  # both are at the third peg
    assert still(draw.svg("A B\nA C\nB C", 2))[1] == ["move 0 of 3"]
