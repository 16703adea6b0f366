"""Every argument of every public function has an effect. Other tests say which."""

import inspect
import io
from collections.abc import Iterator
from functools import partial
from itertools import count
from unittest.mock import patch

import numpy as np
import pytest

import hanoi_fast
from hanoi_fast import draw, solve
from hanoi_fast._fast import FastPlan

TEXT = "disk 1 from A to B\ndisk 2 from A to C\ndisk 1 from B to C\n\nOr not, B says to A."
LABELS = {"source": "x", "spare": "y", "target": "z"}
PUZZLE = {"pegs": "BAC", "start": "B", "goal": "B", "rule": "cyclic"}
READING = {**PUZZLE, "n": 3, "disks": [2, 1], "strict": True, "format": "{source} {target}"}
STATES = {"states": [[1, 0]], "pegs": (2, 1, 0), "rule": "cyclic"}
BOARD = {"states": [[0, 0]]}
TO_GOAL = {**STATES, "goal": "B"}

# For each function: the arguments of one call, and another value for each of its parameters.
FUNCTIONS = {
    "hanoi": ({"n": 2}, {"n": 3, **LABELS}),
    "trace": ({"n": 2}, {"n": 3, **LABELS}),
    "solve": ({"n": 2}, {"n": 3, **PUZZLE}),
    "check": ({"moves": TEXT, "n": 2}, {"moves": "A B", **READING, "layout": ([0, 1], "pair")}),
    "attempts": ({"text": TEXT, "n": 2}, {"text": "A B", **READING}),
    "distances": ({"states": [[0, 1]]}, {**TO_GOAL, "states": [[2, 2]]}),
    "best_actions": (BOARD, {**TO_GOAL, "rule": [("A", "C"), ("C", "B"), ("B", "A")]}),
    "legal_actions": (BOARD, STATES),
    "step": ({**BOARD, "actions": [1]}, {**STATES, "actions": [0]}),
    "random_puzzles": (
        {"count": 20, "n": 3, "distance": 3, "seed": 1},
        {"count": 2, "n": 4, "pegs": 4, "rule": "cyclic", "distance": 4, "seed": 2},
    ),
}
PICTURES = {
    "board": ({"state": [[1], [], []]}, {"state": [[], [1], []], "pegs": "XYZ"}),
    "graph": ({"solution": solve(1)}, {"solution": solve(2)}),
    "svg": (
        {"solution": TEXT, "n": 2},
        {"solution": "A B", **READING, "layout": ([0, 1], "pair"), "speed": 2},
    ),
}
LAYOUT = {"layout": "pair"}
METHODS = {
    "batches": ({"size": 2}, {"size": 3, "dtype": "i8", **LAYOUT}),
    "count": ({"value": (1, "A", "C")}, {"value": (3, "A", "C")}),
    "fill": (
        {"out": partial(bytearray, 99)},
        {"out": partial(bytearray, 98), **LAYOUT, "threads": 0},
    ),
    "index": ({"value": (1, "A", "C")}, {"value": (1, "B", "A"), "start": 1, "stop": 0}),
    "take": ({"indexes": [0]}, {"indexes": [1], "dtype": "i8", **LAYOUT}),
    "to_list": (
        {"convert": lambda: partial(next, count())},
        {"convert": lambda: list, "shared": True},
    ),
    "to_numpy": ({}, {"dtype": "i8", **LAYOUT, "threads": 0}),
}
OF_A_WHOLE_SOLUTION = {
    "state": ({"k": 0}, {"k": 1}),
    "states": ({}, {"indexes": [1]}),
    "write": ({"file": io.StringIO}, {"file": io.BytesIO, "format": "csv"}),
}


def outcome(function, arguments):
    """All that a call gives, writes or raises, as text."""
    made = {name: arguments[name]() for name in ("convert", "out", "file") if name in arguments}
    try:
        result = function(**arguments | made)
    except ValueError as error:
        return f"raised {error}"
    result = list(result) if isinstance(result, Iterator) else result
    made.pop("convert", None)
    written = [each.getvalue() if hasattr(each, "getvalue") else each for each in made.values()]
    return repr([result, written, getattr(result, "_repr_svg_", str)()])


def assert_each_has_an_effect(function, usual, others):
    assert set(others) == set(inspect.signature(function).parameters)
    first = next(iter(others))
    for name, value in others.items():
        base = usual
        if name == "layout" and isinstance(value, tuple):  # it tells how a flat array is read
            base, value = usual | {first: np.array(value[0] * 3)}, value[1]
        before = outcome(function, base)
        assert not before.startswith("raised"), before
        assert outcome(function, base | {name: value}) != before, name


def test_no_function_is_left_out():
    assert set(FUNCTIONS) == {name for name in hanoi_fast.__all__ if name.islower()}
    assert set(PICTURES) == set(draw.__all__)
    s = solve(1)
    methods = {name for name in dir(s) if name[0] != "_" and callable(getattr(s, name))}
    assert methods == {*METHODS, *OF_A_WHOLE_SOLUTION, "to_arrow"}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions(side, name):
    assert_each_has_an_effect(getattr(side, name), *FUNCTIONS[name])


@pytest.mark.parametrize("name", PICTURES)
def test_pictures(name):
    assert_each_has_an_effect(getattr(draw, name), *PICTURES[name])


@pytest.mark.parametrize("name", METHODS | OF_A_WHOLE_SOLUTION)
def test_methods(side, name):
    assert_each_has_an_effect(getattr(side.solve(3), name), *(METHODS | OF_A_WHOLE_SOLUTION)[name])


@pytest.mark.parametrize("name", METHODS)
def test_methods_of_a_stepped_slice(side, name):
    assert_each_has_an_effect(getattr(side.solve(3)[::2], name), *METHODS[name])


def test_threads_reach_the_engine():
    with patch.object(FastPlan, "fill", autospec=True) as fill:
        solve(3).fill(bytearray(21), threads=5)
        solve(3).to_numpy(threads=6)
    assert [call.args[5] for call in fill.call_args_list] == [5, 6]
