"""Lines among the moves that are none: headings of phases, calls, and the task."""

import pytest
from support import checked
from texts import entries, every_puzzle, listed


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
