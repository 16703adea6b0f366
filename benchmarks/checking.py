"""The referee and the reader."""

from collections.abc import Iterator

import numpy as np

import hanoi_fast

from . import baselines
from .harness import Row, faster, race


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
