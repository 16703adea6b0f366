"""The referee and the reader."""

import json
import random
from collections.abc import Iterator
from functools import partial

import numpy as np

import hanoi_fast

from . import baselines
from .harness import Row, at_most, faster, race


def check() -> Iterator[Row]:
    """Checking n = 20 with a detour three quarters of the way"""
    moves: list[baselines.Triple] = list(hanoi_fast.hanoi(20, 0, 1, 2))
    at = 3 << 18
    disk, source, target = moves[at]  # the smallest disk goes round by the third peg
    moves[at : at + 1] = (disk, source, 3 - source - target), (disk, 3 - source - target, target)
    text = "".join(f"move {d} from {'ABC'[a]} to {'ABC'[b]}\n" for d, a, b in moves)
    assert baselines.simulate(moves, 20, range(3))

    for dtype in "uint8", "int64":
        array = np.array(moves, dtype)
        assert hanoi_fast.check(array, 20).first_detour == at + 1
        times = race(
            lambda a=array: hanoi_fast.check(a, 20), lambda: baselines.simulate(moves, 20, range(3))
        )
        yield faster(f"`check`, {dtype} array", "list simulation", times, 50)
    assert hanoi_fast.check(text, 20).status == "solved"
    times = race(
        lambda: hanoi_fast.check(text, 20),
        lambda: baselines.simulate(baselines.regex_moves(text), 20, "ABC"),
    )
    yield faster("`check`, text", "regex and list simulation", times, 10)


def reading() -> Iterator[Row]:
    """Reading text, and other inputs"""
    moves = hanoi_fast.hanoi(18)
    objects = [move._asdict() for move in moves]
    numbered = list(enumerate(moves, 1))
    texts = {
        "numbered lines": (
            "".join(f"{k}. Move disk {d} from {a} to {b}\n" for k, (d, a, b) in numbered),
            r"disk (\d+) from (\w) to (\w)",
        ),
        "numbered lines in Chinese": (
            "".join(f"第{k}步：将{d}号盘从{a}移到{b}\n" for k, (d, a, b) in numbered),
            r"将(\d+)号盘从(\w)移到(\w)",
        ),
        "indented JSON": (json.dumps(moves, indent=2), r'(\d+),\s*"(\w)",\s*"(\w)"'),
        "JSON objects on one line": (
            json.dumps(objects),
            r'"disk": (\d+), "source": "(\w)", "target": "(\w)"',
        ),
    }
    for name, (text, pattern) in texts.items():
        yield _against_a_regex(f"n = 18, {name}", [(text, 18)], pattern, 5)
    trace = hanoi_fast.solve(12)
    text = "".join(
        f"Move disk {d} from {a} to {b}: {list(map(list, trace.state(k)))}\n"
        for k, (d, a, b) in enumerate(trace, 1)
    )
    yield _against_a_regex("n = 12, a state beside each move", [(text, 12)], _SENTENCE, None)

    tuples = list(map(tuple, moves))
    times = race(
        lambda: hanoi_fast.check(tuples, 18), lambda: baselines.simulate(tuples, 18, "ABC")
    )
    yield faster("n = 18, a list of tuples", "list simulation", times, 5)
    solution = hanoi_fast.solve(24)
    array = solution.to_numpy()
    times = race(lambda: hanoi_fast.check(solution, 24), lambda: hanoi_fast.check(array, 24))
    yield at_most("n = 24, a `Solution`", "its array", times, 2)

    rng = random.Random(0)
    for sizes, goal in ((3, 4, 5, 6, 7, 8), 1), ((3,), None):
        answers = [_answer(rng, rng.choice(sizes)) for _ in range(300)]
        name = (
            f"300 answers, n = {' to '.join(map(str, sorted({sizes[0], sizes[-1]})))}, a call each"
        )
        yield _against_a_regex(name, answers, _SENTENCE, goal)
    essay = f"{prose(rng, 10_000)}\n\n{_sentences(hanoi_fast.hanoi(6))}"
    yield _against_a_regex("1 MB of prose, then a list", [(essay, 6)], _SENTENCE, None)
    working, named = prose(rng, 10_000), f"moves = {list(map(list, hanoi_fast.hanoi(6, 0, 1, 2)))}"
    marked = f"{working}\n\n{named}", f"{working}\n\n<answer>{named}</answer>"
    assert all(hanoi_fast.check(text, 6) for text in marked)
    times = race(*(partial(hanoi_fast.check, text, 6) for text in marked))
    yield at_most("1 MB of prose, then `moves = [ … ]`", "the same in `<answer>` tags", times, 3)

    tries = [f"{prose(rng, 5)}\nmoves = {hanoi_fast.hanoi(5)[: k % 31 + 1]}\n" for k in range(200)]
    long, usual = (f"<think>{''.join(tries[:count])}</think>" for count in (200, 20))
    times = race(lambda: hanoi_fast.attempts(long, 5), lambda: hanoi_fast.attempts(usual, 5))
    yield at_most("`attempts` on a trace with 200 lists", "a tenth of it", times, 12)


_SENTENCE = r"Move disk (\d+) from (\w) to (\w)"
_SENTENCE_TO_SHUFFLE = (
    "the smallest disk must always rest on a larger one so we first clear the way and then go on "
    "with recursion until every ring has reached its place which takes time I think"
)


def prose(rng: random.Random, count: int) -> str:
    """No two lines are alike, and every fifth speaks of a disk and a peg."""
    sentences = [rng.choices(_SENTENCE_TO_SHUFFLE.split(), k=20) for _ in range(count)]
    for words in sentences[::5]:
        words[5], words[15] = f"disk {rng.randint(1, 6)} waits", f"near peg {rng.choice('ABC')}"
    lines = (" ".join(words) for words in sentences)
    return "\n".join(f"{line[0].upper()}{line[1:]}." for line in lines)


def _answer(rng: random.Random, n: int) -> tuple[str, int]:
    """Every other answer lacks a move."""
    moves = hanoi_fast.hanoi(n)
    if rng.random() < 0.5:
        del moves[rng.randrange(len(moves))]
    return _sentences(moves), n


def _sentences(moves: list[hanoi_fast.Move]) -> str:
    return "\n".join(f"Move disk {d} from {a} to {b}" for d, a, b in moves)


def _against_a_regex(
    job: str, answers: list[tuple[str, int]], pattern: str, goal: float | None
) -> Row:
    def ours() -> list[bool]:
        return [bool(hanoi_fast.check(text, n, pegs="ABC")) for text, n in answers]

    def theirs() -> list[bool]:
        return [baselines.simulate(baselines.regex_moves(t, pattern), n, "ABC") for t, n in answers]

    assert ours() == theirs()
    assert any(theirs()), "a refusal would pass for a wrong answer"
    times = race(ours, theirs)
    if goal == 1 or times[0] > times[1]:
        return at_most(job, "regex and list simulation", times, goal and 1 / goal)
    return faster(job, "regex and list simulation", times, goal)
