"""Ordinary user code passes mypy --strict, and its mistakes do not."""

import subprocess
import sys

import pytest

PROGRAM = """
import gzip, io, sys
from pathlib import Path

import numpy as np
from typing_extensions import assert_type

import hanoi_fast
from hanoi_fast import Move, Solution, check, draw, hanoi, reference, solve

arrows: list[str] = [a + "->" + b for _, a, b in hanoi(3)]
piles: list[list[int]] = [[3, 2, 1], [], []]
for move in solve(3, pegs=(0, 1, 2)):
    piles[move.target].append(piles[move.source].pop())
assert_type(solve(3).to_list(tuple), list[tuple[int, str, str]])
assert_type(hanoi(3, 0, 1, 2), list[Move[int]])
assert_type(reference.hanoi(3)[0].source, str)
assert_type(solve(3, pegs=4).pegs, tuple[str, ...])
assert_type(solve(3, pegs=range(3))[1:][::2][0].target, int)
assert_type(next(reversed(reference.solve(3, pegs=["x", "y", "z"]))).source, str)
s = solve(np.int64(3), start=np.array([[3], [2], [1]]))
s[np.int64(1)], s.state(np.uint8(1)), hanoi(np.int64(3)), check(s, np.int64(3), start=s.start)
with gzip.open("moves.gz", "wb") as binary, gzip.open("moves.gz", "wt") as text:
    s.write(binary)
    s.write(text)
s.write(sys.stdout)
s.write(io.BytesIO())
s.write(Path("moves"))
check(gzip.open("moves.gz"), 3), draw.board(s.goal, s.pegs), draw.svg(reference.solve(3))


def fast(moves: Solution) -> list[Move]:
    return list(moves)


def plain(moves: reference.Solution[str]) -> str:
    return moves[0].source


for either in solve(3), reference.solve(3), Solution(3):
    fast(either), plain(either)

assert_type(hanoi_fast.draw.board([0]) + hanoi_fast.reference.__version__, str)

# Under --strict, an ignore that is not needed is an error.
solve(3.0)  # type: ignore[arg-type]
hanoi(3)[0].source + 1  # type: ignore[operator]
verdict = check("A C", 1)
print(verdict.status == "optimum")  # type: ignore[comparison-overlap]
print(verdict.reason == "empty")  # type: ignore[comparison-overlap]
print(verdict.ending == "cut")  # type: ignore[comparison-overlap]
"""


def test_user_code(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", "program.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_annotations_can_be_evaluated(side):
    assert side.Solution[str](1)[0] == side.Move[str](1, "A", "C")
