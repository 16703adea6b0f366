"""Words among the moves that are none: remarks, headings of phases, calls, and the task."""

import pytest
from support import checked
from texts import IN_WORDS, OPTIMAL, UNREADABLE, entries, every_puzzle, listed, outcome_of


def in_phases(headings, layout, n, pegs):
    moves, half = list(entries(layout, n, pegs)), 2 ** (n - 1)
    first, second, third = (heading.format(*pegs, n=n, m=n - 1) for heading in headings)
    return [first, *moves[: half - 1], second, moves[half - 1], third, *moves[half:]]


@every_puzzle
@pytest.mark.parametrize("layout", ["{k}. Move disk {d} from {s} to {t}", "- {s} → {t}"])
@pytest.mark.parametrize("joint", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "headings",
    [
        (
            "**Stage 1: Move the top {m} disks from {0} to {1}**",
            "**Stage 2: Move the largest disk from {0} to {2}**",
            "**Stage 3: Move those {m} disks from {1} to {2}**",
        ),
        (
            "First, move {m} disks from {0} to {1}.",
            "Now move disk {n} from {0} to {2}.",
            "Then move {m} disks from {1} to {2}.",
        ),
        (
            "Part 1 ({m} disks, {0} → {1}):",
            "Part 2 (disk {n}, {0} → {2}):",
            "Part 3 ({m} disks, {1} → {2}):",
        ),
        ("Phase 1: {0} → {1}", "Phase 2: {0} → {2}", "Phase 3: {1} → {2}"),
    ],
    ids=range(4),
)
def test_the_heading_of_the_largest_disk_is_no_second_move(headings, joint, layout, n, pegs):
    lines = in_phases(headings, layout, n, pegs)
    # In the list's own block, a line that is no heading cannot be told from a move.
    is_a_move = headings[1].startswith("Now") and (joint == "\n")
    status = checked(joint.join(lines), n, pegs=pegs).status
    assert status == ("unreadable" if is_a_move else "optimal")
    middle = 2 ** (n - 1) + 1
    assert not checked(joint.join(lines[: middle + 1] + lines[middle:]), n, pegs=pegs)


def test_headings_in_another_language():
    headings = "Fase 1: {m} discos de A a B", "Fase 2: el disco {n}", "Fase 3: {m} discos de B a C"
    lines = in_phases(headings, "{k}. Lleva el disco {d} de {s} a {t}", 3, "ABC")
    assert checked("\n".join(lines), 3).status == "optimal"


def calls(call, n, source, target, spare):
    yield call.format(n, source, target, spare)
    yield from calls(call, n - 1, source, spare, target) if n > 1 else ()
    yield f"Move disk {n} from {source} to {target}"
    yield from calls(call, n - 1, spare, target, source) if n > 1 else ()


@every_puzzle
@pytest.mark.parametrize(
    "call", ["enter n={} from={} to={} via={}", "shiftTower({}, {}, {})", "Turm {} von {} nach {}"]
)
def test_calls_that_look_like_moves_are_refused(call, n, pegs):
    text = "\n".join(calls(call, n, pegs[0], pegs[2], pegs[1]))
    assert checked(text, n, pegs=pegs).status == "unreadable"


def test_a_call_that_names_every_peg_is_no_move():
    assert (
        checked("\n".join(calls("hanoi({}, {}, {}, {})", 3, "A", "C", "B")), 3).status == "optimal"
    )


@every_puzzle
@pytest.mark.parametrize(
    "frame",
    [
        "n = {n}, {0} -> {2}\n\n{moves}",
        "Moving {n} from {0} to {2}:\n{moves}",
        "A move is written X -> Y.\n{moves}",
        "1. 将n-1个盘子从{0}移到{1}\n2. 将第n个盘子从{0}移到{2}\n\n{moves}",
        "go() {{\n  go $(($1-1)) $2 $4 $3\n  echo $2 $3\n}}\n{moves}",
        "procedure Go(n, A, C, B)\n  move a disk from A to C\nend\n\nOutput:\n{moves}",
        "{moves}\nSe llevaron {n} discos de {0} a {2} en 7 pasos.",
    ],
)
def test_a_line_that_may_be_a_move_or_the_task_earns_no_wrong_verdict(frame, n, pegs):
    text = frame.format(*pegs, moves="\n".join(entries("{s} -> {t}", n, pegs)), n=n)
    assert checked(text, n, pegs=pegs).status in ("optimal", "unreadable")


@every_puzzle
@pytest.mark.parametrize(
    "frame",
    [
        "Disks: {n}\nFrom: {0}\nTo: {2}\n\n{moves}",
        "?- move({n},{0},{2},{1}).\n{moves}\ntrue.",
        "Input: n = {n}, from = {0}, to = {2}, aux = {1}\nOutput:\n{moves}",
        "{0}: {stack}\n{1}: []\n{2}: []\n{moves}",
        "{moves}\n2^{n} - 1 = {size}",
    ],
)
def test_what_sets_or_sums_up_the_task_is_no_move(frame, n, pegs):
    moves = list(entries("{s} -> {t}", n, pegs))
    facts = {"n": n, "size": len(moves), "stack": [*range(n, 0, -1)]}
    for count, status in (len(moves), "optimal"), (len(moves) - 1, "unsolved"):
        verdict = checked(
            frame.format(*pegs, moves="\n".join(moves[:count]), **facts), n, pegs=pegs
        )
        assert (verdict.status, verdict.valid_moves) == (status, count), verdict


def test_a_set_up_with_numbered_pegs_is_no_move():
    text = "Source: 1, Auxiliary: 2, Destination: 3\n" + listed("{a} -> {b}", (1, 2, 3))
    assert checked(text, 3).status == "optimal"


def after_the_first_move(rest):
    return IN_WORDS.replace("\n", f"{rest}\n", 1)


@pytest.mark.parametrize(
    "remark",
    [
        ", because C must stay free",
        ", freeing peg A.",
        ", leaving disk 2 on A",
        ", so disk 2 can go to C",
        ", allowing disk 2 to move to C",
        ", as disk 2 must go to C next",
        " to free A",
        " to keep C free for disk 2",
        " since we want disk 2 to end on C",
        " - this frees A for the next move",
        ": B is the spare peg",
        ". Now A holds disk 2 and B holds disk 1.",
        ". Disk 2 is now alone on A.",
        " (A has disk 2, B has disk 1, C is empty)",
        " (temporary, on B)",
    ],
)
def test_the_rest_of_a_moves_line_is_a_remark(remark):
    text = after_the_first_move(remark)
    assert outcome_of(text) == OPTIMAL
    assert outcome_of(text.replace("from B", "from A")) == ("illegal", 2)
    assert outcome_of(text, strict=True) == UNREADABLE


@pytest.mark.parametrize(
    "rest",
    [
        " or C",
        ", and disk 2 to B",
        " and the large disk onto B",
        ", and the big one to B",
        ", then on to C",
        ", then we carefully lay the big one over B",
        ". Next, lay it on C",
        ". Disk 2 is moved to B.",
        ", no wait, to C",
        " (disk 2 to A)",
        "; Move disk 2 from A t B",
    ],
)
def test_unless_it_holds_another_move(rest):
    assert outcome_of(after_the_first_move(rest)) == UNREADABLE


@pytest.mark.parametrize("remark", ["on top of {}", "above disk {}", "it frees disk {}", "onto {}"])
def test_a_disk_that_a_remark_names_is_not_the_moved_one(remark):
    moves = zip(["A -> B", "A -> C", "B -> C"], [2, 1, 2], strict=True)
    assert outcome_of("\n".join(f"{m} ({remark.format(disk)})" for m, disk in moves)) == OPTIMAL
    assert outcome_of("A -> B (disk 2)\nA -> C (disk 1)\nB -> C (disk 2)") == ("illegal", 0)


def test_a_size_in_brackets_makes_no_other_wording():
    text = "Move disk 1 (small) from A to C\nMove disk 2 (big) from A to C\n"
    assert outcome_of(text + "Move disk 1 (small) from C to B") == ("illegal", 1)


@pytest.mark.parametrize(
    ("line", "deserved"),
    [
        ("The tower is complete on B", OPTIMAL),
        ("The puzzle is solved on peg C", OPTIMAL),
        ("All disks are stacked on C", OPTIMAL),
        ("The big one is put on B", UNREADABLE),
        ("The widest is laid on B", UNREADABLE),
        ("The widest is shifted back atop B", UNREADABLE),
        ("B is given the big one", UNREADABLE),
        ("\nDisk 2 is moved to B.", UNREADABLE),
        ("\nSo disk 2 is on C.", OPTIMAL),
        ("\nThe task is to move disk 2 from A to C.", OPTIMAL),
    ],
)
def test_a_line_with_is_may_tell_a_state_or_move_a_disk(line, deserved):
    assert outcome_of(f"{IN_WORDS}\n{line}") == deserved
