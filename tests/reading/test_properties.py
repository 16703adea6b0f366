"""What holds for any wording: right lists are optimal, and no illegal move gets lost."""

import random
from collections import Counter
from unittest.mock import patch

import layouts
import pytest
from styles import STYLES, right_lines, worded
from support import checked, play, successors, tower

from hanoi_fast import check, solve
from hanoi_fast._reading import folding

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
def test_what_stands_round_a_list_changes_no_verdict(style):
    for rng, pegs, joint in cases(style, 3):
        before, after = (rng.choice([*PROSE, *PROGRAMS]) for _ in range(2))
        before, after = (text.format(*pegs) if text in PROSE else text for text in (before, after))
        text = rng.choice(["\n", "\n\n"]).join(
            [before, joint.join(right_lines(style, 3, pegs)), after]
        )
        verdict = checked(text, 3, pegs=pegs)
        assert verdict.status == "unreadable" or verdict.valid_moves == 7, (text, verdict)
        assert verdict.status in ("optimal", "unreadable"), (text, verdict)


@pytest.mark.parametrize("prose", [text for text in PROSE if not text.startswith("1.")], ids=ascii)
@pytest.mark.parametrize("pegs", PEGS[1:], ids=str)
def test_ordinary_prose_may_stand_above_a_list(prose, pegs):
    for style in "Move disk {d} from {s} to {t}", "{s} -> {t}", "第{k}步：{d}号盘从{s}移到{t}":
        text = "\n".join([prose.format(*pegs), *right_lines(style, 3, pegs)])
        assert checked(text, 3, pegs=pegs).status == "optimal", text


_WORDS = """now then the a of and with over under please quickly put goes lands takes leaves gives
stack tower top disk disks peg all from to on using spare move step is done total not so dann legen
luego poner ensuite vers 然后 放 затем 다음 zork blip"""
WORDS = _WORDS.split()


def right_answers(rng, count):
    """Right answers that read, in any layout."""
    while count:
        answer = layouts.answer(rng)
        if answer.status == "optimal" and check(answer.text, answer.n, pegs=answer.pegs):
            count -= 1
            yield answer


def line_with_an_illegal_move(rng, answer):
    """No state allows it, as its disk is the largest and would go to the spare peg or from it."""
    first, spare, last = answer.pegs
    source, target = rng.choice([(spare, first), (spare, last), (last, first), (last, spare)])

    def words(least=0):
        return rng.choices(WORDS, k=rng.randint(least, 3))

    if rng.random() < 0.5:
        line = [*words(), source, *words(1), target, *words()]
    else:
        disk = rng.choice([f"disk {answer.n}", f"Disc #{answer.n}", "the largest disk"])
        line = [rng.choice(["Move", "Put", "Now", ""]), disk, rng.choice(["to", "goes to"]), target]
    return rng.choice(REMARKS).format(" ".join(map(str, line)).strip())


def planted(rng, answer):
    """Before the list, in it or after it; and if a fence frames it, also beyond that."""
    text, body = answer.text, answer.body
    places = [body.start, *(at + 1 for at in body if text[at] == "\n")]
    is_fenced = text[: body.start].endswith("```\n")
    places += [body.start - 4] if is_fenced else []
    at = rng.choice([rng.choice(places), places[0], body.stop, body.stop + 4 * is_fenced])
    line = line_with_an_illegal_move(rng, answer)
    if at < body.stop:
        return f"{text[:at]}{line}\n{text[at:]}"
    return f"{text[:at]}\n{line}{text[at:]}"


def test_a_planted_move_never_passes():
    rng = random.Random(24)
    for answer in right_answers(rng, 400):
        for _ in range(5):
            text = planted(rng, answer)
            assert not check(text, answer.n, pegs=answer.pegs), text


def outcome(text, answer):
    verdict = check(text, answer.n, pegs=answer.pegs)
    return verdict.status, verdict.valid_moves


def test_a_layout_gets_its_deserved_verdict_or_is_refused():
    rng, refusals = random.Random(6), 0
    for _ in range(1000):
        answer = layouts.answer(rng)
        status, valid_moves = outcome(answer.text, answer)
        refusals += status == "unreadable"
        if status != "unreadable":
            assert (status, valid_moves) == (answer.status, answer.valid_moves), answer.text
    assert refusals < 250


@pytest.mark.parametrize("gives_pegs", [True, False])
def test_folding_a_long_run_changes_no_verdict(gives_pegs):
    rng, refusals = random.Random(7), 0
    for _ in range(100):
        answer = layouts.answer(rng, sizes=[6])
        pegs = answer.pegs if gives_pegs or len(str(answer.pegs[0])) > 1 else None
        verdict = check(answer.text, 6, pegs=pegs)
        with patch.object(folding, "_period", lambda gaps: None):
            unfolded = check(answer.text, 6, pegs=pegs)
        if "unreadable" in (verdict.status, unfolded.status):
            refusals += verdict.status != unfolded.status
        else:
            assert vars(verdict) == vars(unfolded), answer.text
    assert refusals < 3


def after_changes(change, count):
    """What a change does to answers that are judged rightly without it."""
    rng, outcomes = random.Random(18), Counter()
    while outcomes.total() < count:
        answer = layouts.answer(rng)
        deserved = answer.status, answer.valid_moves
        if outcome(answer.text, answer) != deserved:
            continue
        status, valid_moves = outcome(change(rng, answer), answer)
        if status == "unreadable" or (status, valid_moves) == deserved:
            outcomes["sound"] += 1
        else:
            outcomes["passed" if status in ("optimal", "solved") else "changed"] += 1
    return outcomes


def test_a_slip_lets_no_wrong_list_pass_and_seldom_changes_a_verdict():
    outcomes = after_changes(layouts.slipped, 1500)
    assert not outcomes["passed"]
    assert outcomes["changed"] < 1500 / 200


def test_wrapping_lets_no_wrong_list_pass_and_seldom_changes_a_verdict():
    outcomes = after_changes(lambda rng, it: layouts.wrapped(it.text, rng.randint(20, 90)), 1000)
    assert not outcomes["passed"]
    assert outcomes["changed"] < 1000 / 200


@pytest.mark.parametrize("style", STYLES[:: len(STYLES) // 12])
def test_any_slip_or_width_gives_the_same_verdict_or_unreadable(style):
    text, paragraph = "\n".join(right_lines(style)), ", ".join(right_lines(style))
    places = [at for at, sign in enumerate(text) if sign not in "ABC0123456789 \n"]
    # Without its decimal point, a number is simply another.
    slipped = [text[:at] + text[at + 1 :] for at in places if text[at : at + 2] != ".0"]
    wrapped = [layouts.wrapped(paragraph, width) for width in range(8, 100)]
    for changed in slipped + wrapped:
        assert check(changed, 3, pegs="ABC").status in ("optimal", "unreadable"), changed
