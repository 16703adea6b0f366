"""Lists whose moves take several lines, or stand among drawings, headings, calls and code."""

from operator import itemgetter

import pytest
from support import checked, play, tower

from hanoi_fast import solve

every_puzzle = pytest.mark.parametrize(
    ("n", "pegs"), [(3, "ABC"), (4, "abc"), (3, (1, 2, 3)), (4, (0, 1, 2))]
)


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


@every_puzzle
@pytest.mark.parametrize(
    "layout",
    [
        "- disk: {d}\n  from: {s}\n  to: {t}",
        "- from: {s}\n  to: {t}\n  disk: {d}",
        "- destination: {t}\n  source: {s}",
        "### Move {k}\n- **Disk:** {d}\n- **From:** {s}\n- **To:** {t}\n",
        "{s} -> {t}\n{piles[0]}\n{piles[1]}\n{piles[2]}",
        "{s} -> {t}\n{0}: {piles[0]}\n{1}: {piles[1]}\n{2}: {piles[2]}\n",
        "{s} -> {t}: {0}={piles[0]} {1}={piles[1]} {2}={piles[2]}",
        "Move disk {d} from {s} to {t}\n{board}",
    ],
)
def test_every_move_is_read_once(layout, n, pegs):
    moves = list(entries(layout, n, pegs))
    verdict = checked("\n".join(moves), n, pegs=pegs)
    assert (verdict.status, verdict.first_false_state) == ("optimal", None), verdict
    assert checked("\n".join(moves[:-1]), n, pegs=pegs).remaining == 1
    assert not checked("\n".join([*moves, moves[0]]), n, pegs=pegs)


@every_puzzle
@pytest.mark.parametrize(
    "layout",
    [
        "{0}| {bare[0]}\n{1}| {bare[1]}\n{2}| {bare[2]}\n",
        "{board}\n",
        "{piles[0]}\n{piles[1]}\n{piles[2]}",
    ],
)
def test_drawings_alone_are_the_moves_between_them(layout, n, pegs):
    states = list(entries(layout, n, pegs))
    assert checked("\n".join(states), n, pegs=pegs).status == "optimal"
    assert checked("\n".join(states[:2] + states[3:]), n, pegs=pegs).status == "unreadable"


def test_a_drawing_is_a_claim():
    moves = list(entries("{s} -> {t}\n{board}", 3, "ABC"))
    moves[3] = "A -> C\n|  |  |\n|  1  |\n3  2  |"
    assert checked("\n".join(moves), 3).first_false_state == 4


def test_a_table_of_states():
    rows = entries("| {k} | {bare[0]} | {bare[1]} | {bare[2]} |", 3, "ABC")
    table = "| Step | A | B | C |\n|-|-|-|-|\n| 0 | 3 2 1 | - | - |\n" + "\n".join(rows)
    assert checked(table, 3).status == "optimal"


def test_states_do_not_hide_a_move_that_does_not_read():
    moves = [*entries("Disk {d} to {t}\n{piles}", 3, "ABC"), "Disk 3 to A"]
    assert checked("\n".join(moves), 3).status == "unreadable"


@every_puzzle
@pytest.mark.parametrize(
    "layout",
    [
        "{s} -> {t}\n{bare[0]}\n{bare[1]}\n{bare[2]}\n",
        "{s} -> {t} | {bare[0]} | {bare[1]} | {bare[2]}",
        "Lleva el disco de {s} por {spare} hasta {t}",
        "Lleva el disco de {s} hasta {t} usando {spare}",
        "<move>\n  <from>{s}</from>\n  <to>{t}</to>\n</move>",
        "Lift disk {d} off {s}\nDrop disk {d} on {t}",
        "depth {depth}: {s} -> {t}",
        "Disk {d} to {t}\n{piles}",
        "{s} -> {t}\nStart: {piles[0]}\nEnd: {piles[2]}\nHelper: {piles[1]}",
        "{s} -> {t}\nStart: {piles[0]}, End: {piles[2]}, Helper: {piles[1]}",
        "Move disk {d} from {s} to {t}\n{board}\n-------\n{0}  {1}  {2}",
        "Move disk {d} from {s} to {t}\n{art}\n     {0}          {1}          {2}",
    ],
)
def test_what_is_not_understood_is_not_called_wrong(layout, n, pegs):
    moves = list(entries(layout, n, pegs))
    assert checked("\n".join(moves), n, pegs=pegs).status in ("optimal", "unreadable")
    assert not checked("\n".join([*moves, moves[0]]), n, pegs=pegs)


def test_a_disk_is_not_taken_for_the_source():
    assert checked("\n".join(entries("{d} -> {t}", 3, "ABC")), 3).status == "unreadable"


def test_a_disk_with_a_full_stop_is_checked():
    moves = list(entries("{d}. korong: {s} rúdról {t} rúdra", 3, "ABC"))
    assert checked("\n".join([*moves[:-1], "2" + moves[-1][1:]]), 3).reason == "wrong_disk"


def test_two_lines_that_name_two_disks_are_no_move():
    assert checked("Lift disk 1 off A\nDrop disk 2 on C", 1).status == "unreadable"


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


@pytest.mark.parametrize(
    "text",
    ["List((A,B), (A,C), (B,C))", "d1 A B\nd2 A C\nd1 B C"],
)
def test_values_that_touch_a_word(text):
    assert checked(text, 2).status == "optimal"


def test_a_letter_before_a_number_is_no_peg():
    assert checked("T1 -> T2\nT1 -> T3\nT2 -> T3", 2).status == "optimal"


@pytest.mark.parametrize(
    "text",
    [
        "A -> C  (1/7)\nA -> B  (2/7)\nC -> B (3/7)\nA -> C  (4/7)\nA -> C  (5/7)",
        "1 3\n1 2\n3 2\n1 3\nMove disk 1 from 3 to 3",
        "A| 3 2\nB| 2 1\nA| 3 2\nB| -\nC| 1\nA| 3\nB| 2\nC| 1",
        "Lift disk 1 off A\nDrop disk 1 on C\nLift disk 2 off A\nDrop disk 1 on B",
        "from: A\nto: C\nfrom: A\nto: B\ndisk: 3\nfrom: C\nto: B",
        "1. Move 2 disks from A to B\n1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n"
        "3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n- A -> C\n\n* disk 3: A to C",
    ],
)
def test_the_kernel_scans_past_nothing_that_the_reference_sees(text):
    assert not checked(text, 3)


@pytest.mark.parametrize(
    "layout", ["{s} -> {t}", "第{k}步：{d}号盘从{s}移到{t}", "Move disk {d} from {s} to {t}"]
)
@pytest.mark.parametrize("extra", ["将3号盘从C移到A", "C A", "Move 3 from C to A using B"])
def test_a_last_move_in_other_words_is_neither_cut_off_nor_a_call(layout, extra):
    assert not checked("\n".join([*entries(layout, 3, "ABC"), extra]), 3)


def test_a_move_among_the_rows_of_a_table_is_not_another_list():
    rows = ["| step | from | to |", *entries("| {k} | {s} | {t} |", 3, "ABC")]
    assert checked("\n".join(rows), 3).status == "optimal"
    rows.insert(4, "Move disk 3 from C to A")
    assert checked("\n".join(rows), 3).status == "unreadable"


def test_states_with_line_breaks_of_html():
    layout = "{0}: {piles[0]}<br>\n{1}: {piles[1]}<br>\n{2}: {piles[2]}<br>\n<br>"
    assert checked("\n".join(entries(layout, 3, "ABC")), 3).status == "optimal"


def test_a_stack_with_a_remark_is_no_move():
    layout = "{0}: {piles[0]} oben\n{1}: {piles[1]} oben\n{2}: {piles[2]} oben"
    assert checked("\n".join(entries(layout, 3, "ABC")), 3).status == "optimal"


def test_moves_in_two_columns_are_not_called_wrong():
    assert checked("1. A -> B    3. B -> C\n2. A -> C", 2).status == "unreadable"


def test_full_width_letters():
    assert checked("円盤１：Ａ→Ｂ\n円盤２：Ａ→Ｃ\n円盤１：Ｂ→Ｃ", 2).status == "optimal"


@pytest.mark.parametrize(
    "layout",
    [
        "- disk: {d}\n  from: {s}\n  to: {t}",
        "from: {s}\nto: {t}\ndisk: {d}",
        "From: {s}\nTo: {t}\n",
    ],
)
@pytest.mark.parametrize("damage", ["", "{}  # checked", "{}?", "{}\n \n"])
def test_a_damaged_line_of_a_move_earns_no_wrong_verdict(layout, damage):
    lines = "\n".join(entries(layout, 3, "ABC")).split("\n")
    for at, line in filter(itemgetter(1), enumerate(lines)):
        verdict = checked("\n".join([*lines[:at], damage.format(line), *lines[at + 1 :]]), 3)
        assert verdict.status in ("optimal", "unreadable"), (at, verdict)


@pytest.mark.parametrize("layout", ["disk:\xa0{d}\nfrom: {s} \nto: {t}\n ", "{d}E+00,{s},{t}"])
def test_spacing_and_numbers_as_editors_leave_them(layout):
    assert checked("\n".join(entries(layout, 3, "ABC")), 3).status == "optimal"
