"""Small lists of moves as text, for the tests of the reader."""

import pytest
from styles import right_lines
from support import checked, play, tower

from hanoi_fast import hanoi, solve

every_puzzle = pytest.mark.parametrize(
    ("n", "pegs"), [(3, "ABC"), (4, "abc"), (3, (1, 2, 3)), (4, (0, 1, 2))]
)
LINES = "A -> B\nA -> C\nB -> C\n"
GOOD = "[[1,0,1],[2,0,2],[1,1,2]]"
RIGHT = "\n".join(right_lines("Move disk {d} from {s} to {t}"))


def entries(layout, n, pegs):
    """One text a move. {piles} and {bare} are the stacks after it, and {board} is a drawing."""
    state = tower(n, 0)
    for k, move in enumerate(solve(n, pegs=pegs), 1):
        state, (d, s, t) = play(state, [move], pegs), move
        rows = [[pile[i] if i < len(pile) else 0 for pile in state] for i in reversed(range(n))]
        yield layout.format(
            *pegs,
            **{"k": k, "d": d, "s": s, "t": t, "depth": n - d, "spare": min({*pegs} - {s, t})},
            piles=[list(pile) for pile in state],
            bare=[" ".join(map(str, pile)) or "-" for pile in state],
            board="\n".join("  ".join(str(disk or "|") for disk in row) for row in rows),
            art="\n".join("".join(f"{'=' * d}|{'=' * d}".center(11) for d in row) for row in rows),
        )


def listing_of(style, n=3, pegs="ABC"):
    return "\n".join(right_lines(style, n, pegs))


def spelled(template, joint="\n"):
    return joint.join(
        template.format(
            k=k, d=d, s=s, t=t, sl=s.lower(), tl=t.lower(), s1=" ABC".index(s), t1=" ABC".index(t)
        )
        for k, (d, s, t) in enumerate(hanoi(2), 1)
    )


def assert_optimal(text, **puzzle):
    verdict = checked(text, 2, **puzzle)
    assert (verdict.status, verdict.valid_moves) == ("optimal", 3), verdict
    return verdict


def lines(style, moves=None, first=1):
    numbered = enumerate(moves or hanoi(3), first)
    return "\n".join(style.format(k=k, d=d, s=s, t=t) for k, (d, s, t) in numbered)


def lines_by(template, n, pegs="ABC"):
    moves = enumerate(hanoi(n, *pegs), 1)
    return [template.format(step=k, disk=d, source=s, target=t) + "\n" for k, (d, s, t) in moves]


def listed(line, pegs="ABC"):
    moves = enumerate(solve(3, pegs=pegs), 1)
    return "\n".join(
        line.format(k=k, d=d, a=a, b=b, c=min({*pegs} - {a, b}), ms=13 * k)
        for k, (d, a, b) in moves
    )


ARROWS, IN_DIGITS = listing_of("{s} -> {t}"), listing_of("{s} -> {t}", pegs=(1, 2, 3))

# Right and wrong lists for two disks.
IN_WORDS = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C"
WRONG = "A -> C\nA -> C\n"
OPTIMAL, UNREADABLE = ("optimal", 3), ("unreadable", None)


def outcome_of(text, n=2, **arguments):
    """The status, and the valid moves of a list that reads."""
    verdict = checked(text, n, **arguments)
    return verdict.status, None if verdict.status == "unreadable" else verdict.valid_moves
