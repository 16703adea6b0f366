"""What holds for any wording: right lists are optimal, and no illegal move gets lost."""

import random

import pytest
from styles import STYLES, right_lines, worded
from support import checked, play, successors, tower

from hanoi_fast import solve

PEGS = ["ABC", "ABC", (1, 2, 3), ("left", "middle", "right")]
JOINTS = ["\n", "\n", "\n\n", "\r\n"]
REMARKS = [
    "{}",
    "{}, clearing the stack",
    "{} (above disk 2)",
    "{} (on top of disk 3)",
    "{} and that is all",
    "{} - all 3 disks are fine",
    "{}:",
    "{}...",
    "{}  # not sure",
    "{}. It must be so!",
    "{}（很重要）",
    "{} ✓",
    "**{}**",
    "- {}",
    "## {}",
    "Oops: {}",
    "Hmm, {}",
    "To clear the stack, {}",
    "Lastly we tidy up: {}",
    "然后，{}",
]
PROGRAMS = [
    """```python
def hanoi(n, A, B, C):
    if n == 1:
        print("Move disk 1 from", A, "to", C)
        return
    hanoi(n - 1, A, C, B)
    print(f"Move disk {n} from {A} to {C}")
    hanoi(n - 1, B, A, C)

hanoi(3, 'A', 'B', 'C')
```""",
    """void hanoi(int n, char a, char b, char c) {
    if (n == 1) printf("%c -> %c\\n", a, c);
    else { hanoi(n - 1, a, c, b); move(a, c); hanoi(n - 1, b, a, c); }
}
int main() { hanoi(3, 1, 2, 3); }""",
    "```\n>>> hanoi(3, 1, 3, 2)\n```",
]
PROSE = [
    "# Tower of Hanoi",
    "Enter the number of disks: 3",
    "Here is a way to move 3 disks from {0} to {2}, using {1}:",
    "Source: {0}, Target: {2}",
    "Start: {0}, Goal: {2}, Spare: {1}",
    "The pegs are {0}, {1} and {2}. A larger disk may not lie on a smaller one.",
    "1. Move 2 disks from {0} to {1}.\n2. Move disk 3 from {0} to {2}.\n"
    "3. Move 2 disks from {1} to {2}.",
    "It takes 2^3 - 1 = 7 moves, which is the least.",
    "Total: 7 moves in 0.02 s, at 09:15:07",
    "[[3, 2, 1], [], []]",
    "Peg {0}: []\nPeg {1}: []\nPeg {2}: [3, 2, 1]",
    "共移动了7次。",
    "Anzahl der Züge: 7",
    "I hope that helps... Ask me for more!",
    "-----",
]


def cases(style, count):
    rng = random.Random(style)
    return [(rng, rng.choice(PEGS), rng.choice(JOINTS)) for _ in range(count)]


@pytest.mark.parametrize("style", STYLES, ids=ascii)
def test_a_right_list_is_optimal(style):
    for rng, pegs, joint in cases(style, 3):
        n = rng.randint(2, 6)
        text = joint.join(right_lines(style, n, pegs))
        verdict = checked(text, n, pegs=pegs)
        assert (verdict.status, verdict.total_moves) == ("optimal", 2**n - 1), (text, verdict)


def with_illegal_move(rng, pegs):
    moves = list(solve(3, pegs=pegs))
    at = rng.randint(0, len(moves))
    legal = {move[1:] for move in successors(play(tower(3, 0), moves[:at], pegs))}
    a, b = rng.choice(
        [(a, b) for a in range(3) for b in range(3) if a != b and (a, b) not in legal]
    )
    moves.insert(at, (rng.randint(1, 3), pegs[a], pegs[b]))
    return moves, at


@pytest.mark.parametrize("style", STYLES, ids=ascii)
def test_an_illegal_move_is_found_or_its_text_refused(style):
    for rng, pegs, joint in cases(style, 6):
        moves, at = with_illegal_move(rng, pegs)
        lines = worded(style, moves)
        lines[at] = rng.choice(REMARKS).format(lines[at])
        verdict = checked(joint.join(lines), 3, pegs=pegs)
        is_found = (verdict.status, verdict.valid_moves) == ("illegal", at)
        assert is_found or verdict.status == "unreadable", (joint.join(lines), verdict)


@pytest.mark.parametrize("style", [s for s in STYLES if not s.startswith("Source")], ids=ascii)
def test_what_stands_round_a_list_changes_nothing(style):
    for rng, pegs, joint in cases(style, 3):
        before, after = (rng.choice([*PROSE, *PROGRAMS]) for _ in range(2))
        before, after = (text.format(*pegs) if text in PROSE else text for text in (before, after))
        text = rng.choice(["\n", "\n\n"]).join(
            [before, joint.join(right_lines(style, 3, pegs)), after]
        )
        verdict = checked(text, 3, pegs=pegs)
        assert (verdict.status, verdict.valid_moves) == ("optimal", 7), (text, verdict)
