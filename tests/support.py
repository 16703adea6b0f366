"""What the tests share. The rules of the game and the breadth-first search here use no product
code. The helpers that compare the two engines import them.
"""

import io
import itertools
import os
import subprocess
import sys
from collections import deque

import numpy as np
import pytest
from hypothesis import strategies as st

import hanoi_fast
from hanoi_fast import reference

INTEGER_TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8"]
FORMATS = ["text", "sentence", "pairs", "csv", "tsv", "json", "jsonl", "npy"]
AWKWARD_LABELS = [
    ("左", "बीच", "يمين"),
    ("a,b", 'say "hi"', "back\\slash"),
    ("{disk}", "{", "}}"),
    ("=1+1", " @x", "'=1+1"),
    ("source", "spare", "target"),
    ("to", "from", "move"),
    ("1", "01", "one"),
    ("a", "A", "peg A"),
    ("#", "...", "->"),
    ("<think>", "```", "moves=["),
    ("]", "[", "|"),
    ("<b>", "&amp;", "[red]"),
    ("a;b", ";", "c; d"),
    ("\ufeff", "\ufeffb", "\u200b"),
]
PLATFORM = os.environ.get("HANOI_FORCE_PLATFORM", sys.platform)  # see conftest.py
posix_only = pytest.mark.skipif(PLATFORM == "win32", reason="needs POSIX")
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
linux_only = pytest.mark.skipif(PLATFORM != "linux", reason="needs Linux")


def tower(n, peg, peg_count=3):
    return tuple(tuple(range(n, 0, -1)) if i == peg else () for i in range(peg_count))


def state_of(homes, peg_count=3):
    """The state in which disk i + 1 is on peg homes[i]."""
    disks = range(len(homes), 0, -1)
    return tuple(tuple(d for d in disks if homes[d - 1] == peg) for peg in range(peg_count))


def all_states(n):
    return [state_of(homes) for homes in itertools.product(range(3), repeat=n)]


def allowed(rule, peg_count):
    """A rule is a name, or pairs of peg indexes."""
    pairs = list(itertools.permutations(range(peg_count), 2))
    if rule == "cyclic":
        return [(a, b) for a, b in pairs if b == (a + 1) % peg_count]
    if rule == "adjacent":
        return [(a, b) for a, b in pairs if abs(a - b) == 1]
    return pairs if rule == "classic" else rule


def successors(state, rule="classic"):
    """{(disk, source index, target index): next state} for every legal move."""
    found = {}
    for a, b in allowed(rule, len(state)):
        if state[a] and (not state[b] or state[b][-1] > state[a][-1]):
            after = list(state)
            after[a], after[b] = state[a][:-1], (*state[b], state[a][-1])
            found[state[a][-1], a, b] = tuple(after)
    return found


def play(state, moves, pegs="ABC", rule="classic"):
    """The state after `moves`. An illegal move fails the test."""
    for disk, source, target in moves:
        state = successors(state, rule)[disk, pegs.index(source), pegs.index(target)]
    return state


def search(start, rule="classic", backwards=False):
    """The distance from `start` to every state, or with `backwards` from every state to it."""
    if backwards:
        rule = [(b, a) for a, b in allowed(rule, len(start))]
    distances, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        for after in successors(state, rule).values():
            if after not in distances:
                distances[after] = distances[state] + 1
                queue.append(after)
    return distances


def bit_formula(n, index):
    """The move at `index` of the classic solution from A to C."""
    step = index + 1
    pegs = "ABC" if n % 2 else "ACB"
    source, target = (step & step - 1) % 3, ((step | step - 1) + 1) % 3
    return (step & -step).bit_length(), pegs[source], pegs[target]


# Before 1.24, NumPy warns of items that differ in length, and makes an array of objects of them.
uneven_items = pytest.mark.filterwarnings("ignore:Creating an ndarray from ragged")


def refused(error, match, call):
    """`call(side)` must raise the same error, with the same words, on both sides."""
    raised = []
    for side in hanoi_fast, reference:
        with pytest.raises(error, match=match) as caught:
            call(side)
        raised.append((caught.type, str(caught.value)))
    assert raised[0] == raised[1]


def written(solution, format=None):
    file = io.BytesIO()
    solution.write(file, format)
    return file.getvalue()


def checked(moves, n, **puzzle):
    """The verdict, on which both sides must agree to the letter."""
    verdict = hanoi_fast.check(moves, n, **puzzle)
    assert vars(verdict) == vars(reference.check(moves, n, **puzzle))
    return verdict


def run_python(code, *args, timeout=120):
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, args)], capture_output=True, timeout=timeout
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@st.composite
def puzzles(draw, max_disks=70):
    """Keywords for `solve`, over every kind of puzzle."""
    n = draw(st.integers(0, max_disks))
    kind = draw(st.sampled_from(["classic", "states", "pegs", "cyclic", "adjacent"]))
    count = draw(st.sampled_from([4, 5, 7, 26])) if kind == "pegs" else 3
    words = [f"peg {i}" for i in range(count)]
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:count]
    pegs = draw(st.sampled_from([letters, range(count), range(100, 100 - count, -1), words]))
    if kind == "states":
        place = st.lists(st.integers(0, 2), min_size=n, max_size=n).map(state_of)
    else:
        place = st.sampled_from(pegs)
    rule = kind if kind in ("cyclic", "adjacent") else "classic"
    return {"n": n, "pegs": pegs, "start": draw(place), "goal": draw(place), "rule": rule}


@st.composite
def windows(draw, longest=300, max_disks=70):
    """The same short slice of some solution on both sides."""
    puzzle = draw(puzzles(max_disks))
    fast, plain = hanoi_fast.solve(**puzzle), reference.solve(**puzzle)
    assert fast.size == plain.size
    first = draw(st.randoms(use_true_random=False)).randint(0, fast.size // 2) * draw(
        st.integers(0, 2)
    )
    stop = first + longest - draw(st.integers(0, longest))
    return fast[first:stop], plain[first:stop]


@st.composite
def listed_windows(draw, longest=300, steps=(1,)):
    """A slice on both engines, and its moves in a plain list, which no slicing of ours has cut."""
    puzzle = draw(puzzles(draw(st.sampled_from([6, 70]))))
    fast, plain = hanoi_fast.solve(**puzzle), reference.solve(**puzzle)
    first = draw(st.randoms(use_true_random=False)).randint(0, plain.size) * draw(st.booleans())
    stop = first + longest - draw(st.integers(0, longest))
    step = draw(st.sampled_from(steps))
    part = slice(first, stop, step) if step > 0 else slice(stop, first, step)
    if plain.size < 1000:
        moves = list(plain)[part]
    else:  # too long to list
        moves = [plain[index] for index in range(plain.size)[part]]
    return fast[part], plain[part], moves, plain.pegs


def array_of(moves, pegs, layout="triple", dtype=int):
    """What `to_numpy` must give for a list of moves."""
    code = {peg: peg if isinstance(peg, int) else place for place, peg in enumerate(pegs)}
    actions = list(itertools.permutations(pegs, 2))
    rows = [(disk, code[a], code[b], actions.index((a, b))) for disk, a, b in moves]
    columns = {"triple": [0, 1, 2], "pair": [1, 2], "disk": 0, "source": 1, "target": 2}
    return np.array(rows, int).reshape(-1, 4)[:, columns.get(layout, 3)].astype(dtype)
