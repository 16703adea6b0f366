"""The recursion's events, and the two lessons that the command prints."""

import re
from itertools import islice

import pytest

from hanoi_fast import hanoi, solve


def told(n, source, spare, target, depth=0):
    call = (depth, n, source, spare, target)
    yield ("call", *call, None)
    if n:
        yield from told(n - 1, source, target, spare, depth + 1)
        yield ("move", *call, (n, source, target))
        yield from told(n - 1, spare, source, target, depth + 1)
    yield ("return", *call, None)


@pytest.mark.parametrize("n", range(6))
def test_events_are_those_of_the_recursion(side, n):
    events = list(side.trace(n, 7, spare=8, target=9))
    assert events == list(told(n, 7, 8, 9))
    assert [event.move for event in events if event.kind == "move"] == hanoi(n, 7, 8, 9)


def test_any_depth(side):
    *_, deepest, back, move = islice(side.trace(4096), 4099)
    assert (deepest.kind, deepest.depth, deepest.n, back.kind) == ("call", 4096, 0, "return")
    assert (move.depth, move.move) == (4095, solve(4096)[0])


def test_bad_arguments_fail_at_the_call(side):
    with pytest.raises(ValueError, match="distinct"):
        side.trace(3, "A", "A")


@pytest.mark.parametrize("flag", ["", "--stack"])
def test_moves_take_a_format(run, flag):
    status, out, _ = run(f"trace 4 {flag} --format '<{{step}} {{disk}}{{source}}{{target}}>'")
    assert status == 0
    assert re.findall("<(.*?)>", out) == [
        f"{k} {d}{a}{b}" for k, (d, a, b) in enumerate(hanoi(4), 1)
    ]
    assert run(f"trace 4 {flag} --format npy")[:2] == (2, "")


def test_each_line_shows_the_stack_as_it_then_stands(run):
    stack = []
    for line in run("trace 5 --stack")[1].splitlines():
        verb, task, shown = re.fullmatch(r"(\w+) +(.*?) +stack: \[(.*)\]", line).groups()
        if verb == "push":
            stack.append(task)
        elif verb == "pop":
            popped = stack.pop()
            assert popped == task
        else:
            assert task == re.sub(" (.)->", r" from \1 to ", popped)
        assert shown == ", ".join(stack)
    assert (verb, stack) == ("move", [])
