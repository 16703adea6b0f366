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
    "{}...",
    "{}  # not sure",
    "{}. It must be so!",
    "{}（很重要）",
    "{} ✓",
    "- {}",
    "Oops: {}",
    "Hmm, {}",
    "To clear the stack, {}",
    "Lastly we tidy up: {}",
    "然后，{}",
]
HEADINGS = ["{}:", "**{}**", "## {}"]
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
ABOUT = [
    "We call the pegs {0} (first), {1} (second) and {2} (third).",
    "The trick is that disk 3 travels from {0} to {2} exactly once, when {1} has the rest.",
    "Why does this work? The two small disks wait on {1} while the big one crosses to {2}.",
    "**Why it works**\n- Park the top two disks on {1}.\n- Move disk 3 from {0} to {2}.\n"
    "- Bring the two disks from {1} to {2}.",
    "The idea:\n\n1. Get the smaller disks from {0} to {1}.\n\n2. Move disk 3 from {0} to {2}."
    "\n\n3. Get the smaller disks from {1} to {2}.",
    "First, take two disks to {1}.\n\nThen move disk 3 from {0} to {2}.\n\n"
    "Finally, take those two disks to {2}.",
    "Rules:\n1. Only one disk moves at a time.\n2. A disk never lies on a smaller one.",
    "Peg {2} ends up with the tower, and {0} and {1} with nothing.",
    "So the tower has moved from {0} to {2}.",
    "## From {0} to {2}",
    "The key step: move disk 3 from {0} to {2}.",
    "> Move the stack from {0} to {2}, and never put a large disk on a small one.",
]
BETWEEN = [
    [
        "Now the two small ones wait on {1}.",
        "Peg {2} is empty, so the largest disk is free to go from {0} to {2}.",
        "That leaves only disk 3 on {0}.",
        "---",
    ],
    [
        "Disk 3 now rests on {2}.",
        "Half done! What remains is to bring two disks from {1} to {2}, with {0} as the spare.",
        "From here on, {0} serves as the spare and {1} as the source.",
    ],
]
TITLES = [
    ("### Phase 1", "### Phase 2", "### Phase 3"),
    ("**Clear the way ({0} → {1})**", "**The big one ({0} → {2})**", "**Rebuild ({1} → {2})**"),
    ("Two disks to {1}:", "Then the largest disk to {2}:", "And the two disks to {2}:"),
    ("#### Part 1: {0} to {1}", "#### Part 2: disk 3, {0} to {2}", "#### Part 3: {1} to {2}"),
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
        lines[at] = rng.choice(REMARKS + HEADINGS).format(lines[at])
        verdict = checked(joint.join(lines), 3, pegs=pegs)
        is_found = (verdict.status, verdict.valid_moves) == ("illegal", at)
        assert is_found or verdict.status == "unreadable", (joint.join(lines), verdict)


def in_blocks(rng, lines, pegs):
    """A list in three phases, with paragraphs and headings round them."""

    def prose(choices):
        return [text.format(*pegs) for text in rng.sample(choices, rng.randint(0, 2))]

    def section(phase, moves):
        heading = rng.choice([*(titles[phase] for titles in TITLES), "", ""]).format(*pegs)
        return rng.choice(["\n", "\n\n"]).join([heading, "\n".join(moves)]).strip("\n")

    body = ["\n".join(lines)]
    if rng.random() < 0.5:
        body = [section(0, lines[:3]), *prose(BETWEEN[0]), section(1, lines[3:4])]
        body += [*prose(BETWEEN[1]), section(2, lines[4:])]
    programs = rng.sample(PROGRAMS, rng.randint(0, 1))
    return "\n\n".join([*programs, *prose(PROSE + ABOUT), *body, *prose(PROSE + ABOUT)])


@pytest.mark.parametrize("style", [s for s in STYLES if not s.startswith("Source")], ids=ascii)
def test_paragraphs_and_headings_leave_a_right_list_optimal(style):
    for rng, pegs, _ in cases(style, 6):
        pegs = "ABC" if "--{d}" in style else pegs  # nothing tells the disk of 1 --2--> 3
        text = in_blocks(rng, right_lines(style, 3, pegs), pegs)
        verdict = checked(text, 3, pegs=pegs)
        assert (verdict.status, verdict.total_moves) == ("optimal", 7), (text, verdict)


@pytest.mark.parametrize("style", [s for s in STYLES if not s.startswith("Source")], ids=ascii)
def test_prose_in_the_block_of_a_right_list_earns_no_wrong_verdict(style):
    for rng, pegs, joint in cases(style, 3):
        before, after = (rng.choice([*PROSE, *PROGRAMS]) for _ in range(2))
        before, after = (text.format(*pegs) if text in PROSE else text for text in (before, after))
        text = "\n".join([before, joint.join(right_lines(style, 3, pegs)), after])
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

    kind = rng.randrange(3)
    if kind == 0:
        line = [*words(), source, *words(1), target, *words()]
    elif kind == 1:
        verb = rng.choice(["Put", "Drop", "Then lay", "Lege", "Pon"])
        thing = rng.choice(
            ["the big one", "the widest", "it", "the last of the disks", "die große"]
        )
        line = [verb, thing, rng.choice(["on", "over", "at", "auf", "en"]), spare]
    else:
        disk = rng.choice([f"disk {answer.n}", f"Disc #{answer.n}", "the largest disk"])
        line = [rng.choice(["Move", "Put", "Now", ""]), disk, rng.choice(["to", "goes to"]), target]
    return rng.choice(REMARKS).format(" ".join(map(str, line)).strip())


def planted(rng, answer):
    """Before the list, in it or after it."""
    text, body = answer.text, answer.body
    places = [body.start, *(at + 1 for at in body if text[at] == "\n")]
    at = rng.choice([rng.choice(places), places[0], body.stop])
    if text.startswith("moves = ", body.start):  # its brackets bound it
        at = rng.choice(places[1:] or [text.index("[", body.start) + 1])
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


def test_a_paragraph_that_is_one_move_never_passes():
    rng = random.Random(25)
    for answer in right_answers(rng, 400):
        text, end = answer.text, answer.body.stop
        if text.startswith("moves = ", answer.body.start) and "<answer>" not in text:
            continue  # its brackets mark it, so the paragraph is no part of the answer
        end += 4 * text[end:].startswith("\n```")
        _, spare, last = answer.pegs
        moves = f"Move disk {answer.n} to {spare}", f"Now disk {answer.n} from {last} to {spare}"
        line = rng.choice(["{}", "{}.", "Oops: {}", "- {}"]).format(rng.choice(moves))
        text = f"{text[:end]}\n\n{line}\n\n{text[end:]}"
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
