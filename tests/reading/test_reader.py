"""The forms of a move: its words, marks, numbers and labels. Most texts solve two disks."""

import json

import pytest
from support import checked
from texts import GOOD, RIGHT, assert_optimal, entries, listed, spelled

from hanoi_fast import hanoi, solve

SPELLINGS = [
    "Move disk {d} from Peg {s1} to Peg {t1}.",
    "Move disk{d} from Peg{s1} to Peg{t1}",
    "Move disk {d} from Peg{s} to Peg{t}",
    "Disk {d} moved from {s} to {t}",
    "MOVE DISC {d} FROM ROD {s} TO ROD {t}!",
    "move top disk from pole {sl} to pole {tl}",
    "Move from tower {s} to tower {t}",
    "Move disk #{d} to {t} from {s}",
    "Then take disk {d} from {s} and put it on {t}.",
    "Disk {d}: {s} => {t}",
    "{s} -> {t}",
    "{s}→{t}",
    "{s1}-->{t1}",
    "{sl}->{d}->{tl}",
    "{s} to {t}",
    "{s1} {t1}",
    "{s}{t}",
    "[{s} {t}]",
    "({d}, '{s}', '{t}')",
    "[{d}, {s1}, {t1}]",
    '["{s}", "{t}"]',
    "Move(disk={d}, source='{s}', target='{t}')",
    '{{"to": "{t}", "from": "{s}", "disk": {d}}}',
    "{{'step': {k}, 'disk_id': {d}, 'fromPeg': {s1}, 'toPeg': {t1}, 'why': 'free [it] now'}}",
    "{k}. {s} -> {t}",
    "{k}) {s1} {t1}",
    "Move {k}: disk {d} from {s} to {t}",
    "**Step {k}:** Move disk **{d}** from `{s}` to `{t}`",
]


@pytest.mark.parametrize("joint", ["\n", "\r\n", "\r", "\n\n", "; ", ", ", ",\n"], ids=repr)
@pytest.mark.parametrize("template", SPELLINGS)
def test_spellings_and_separators(template, joint):
    assert_optimal(spelled(template, joint))


@pytest.mark.parametrize(
    "template",
    [
        "{d},{s},{t}",
        "{d};{s1};{t1};",
        "{d}\t{s}\t{t}",
        "{d}.0,{s1}.0,{t1}.0",
        '"{d}","{s}","{t}"',
        "{k},{d},{s},{t}",
        "{k} {s1} {t1}",
        "Move {k} from {s} to {t}",
        "I move the small disk from {s} to {t} (A: [2], B: [1], C: [])",
        "{d}.000e+00 {s1}.000e+00 {t1}.000e+00",
        "\x1b[1;32m{s}\x1b[0m -> {t}",
        "  - {s} -> {t}",
        "> * {s1}-{t1}",
        "• {s}\u00a0→\u00a0{t} ✓",
        "#{k}: {s}->{t}",
        "{k} - {s} -> {t}",
        "     {k}\tmove {d} from {s} to {t}",
        "### Step {k}: Move disk {d} from {s} to {t}",
        "{k}. ${s} \\to {t}$",
        "{s} -> {t} (disk {d})",
        "{s} -> {t}  # then B -> A...",
        "Move disk {d} from {s} to {t} (it is free now).",
        "Move disk {d} from {s} to {t}. That was easy.",
        "Move disk {d} from {s} to {t} -> state: [[2], [1], []]",
        "Move disk {d} from {s} to {t}\nA: [2]  B: [1]  C: []",
        "Step {k}\n{s} -> {t}\n[[3, 2, 1], [], []]",
        "Now the next disk must go:\n{s} -> {t}",
    ],
)
def test_lines_as_people_type_them(template):
    assert_optimal(spelled(template))


@pytest.mark.parametrize(
    "template",
    [
        "{s}->{t}",
        "{s} -> {t}",
        "{s1},{t1}",
        "({s},{t})",
        "{k}. {s}→{t}",
        "move {d} from {s} to {t}",
    ],
)
def test_moves_with_only_a_space_between(template):
    assert_optimal(spelled(template, " "))


@pytest.mark.parametrize(
    ("header", "template"),
    [
        ("disk_id,from_peg,to_peg", "{d},{s},{t}"),
        ("Target;Source;Disk", "{t};{s};{d}"),
        ("step,from,to", "{k},{s1},{t1}"),
        ("Move,From,To", "{k},{s1},{t1}"),
        (",to,from,comment", '{k},{t},{s},"well, then"'),
        ('"to", "from"', '"{t}", "{s}"'),
        ("┌────┬──────┐\n│ to │ from │\n├────┼──────┤", "│ {t}  │ {s}    │"),
        ("# to from", "{t} {s}"),
        ("Step  To Peg  From Peg", "{k}     {t}       {s}"),
        ("   disk target source", "{k}  {d}  {t}  {s}"),
        (
            "| Move # | Disk | To | From |\n|:--|--|--|--:|",
            "| {k} | Disk {d} | Peg {t} | **{s}** |",
        ),
        ("| Step | Move | State |\n|---|---|---|", "| {k} | {s} → {t} | [[2],[1],[]] |"),
        ("My moves\n\nsep=,\ndisk,source,target,,", "{d},{s},{t},,\n,,,,"),
        ("Each move is [disk, from, to]", "[{d}, {s}, {t}]"),
    ],
)
def test_tables(header, template):
    assert_optimal(f"{header}\n{spelled(template)}\n")


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize(
    "data",
    [
        hanoi(2),
        [move._asdict() for move in hanoi(2)],
        [f"{s} -> {t}" for _, s, t in hanoi(2)],
        {"pegs": [0, 1, 2], "start": [[2, 1], [], []], "result": {"solution": json.loads(GOOD)}},
        [{"move": [d, s, t], "state": [[2, 1], [], []]} for d, s, t in hanoi(2)],
        [{"step": 1, "move": move._asdict()} for move in hanoi(2)],
    ],
    ids=range(6),
)
def test_json_in_any_layout(data, indent):
    assert_optimal(json.dumps(data, indent=indent))


@pytest.mark.parametrize("text", ["[1,A,B]\n[2,A,C]\n[3,B,C]", "disk,from,to\n1,A,B\n2,A,C\n3,B,C"])
def test_a_named_or_bracketed_disk_is_never_a_counter(text):
    assert checked(text, 2).reason == "wrong_disk"


def test_letter_case_is_forgiven_only_where_no_label_matches():
    assert checked("LEFT -> Right", 1, pegs=("left", "mid", "right")).status == "optimal"
    assert checked("a -> A", 1, pegs=("a", "b", "A")).status == "optimal"
    assert checked("AB -> c", 1, pegs=("Ab", "aB", "c")).reason == "unknown_peg"
    assert checked("Move disk 1 from A to D", 1, pegs="ABC").reason == "unknown_peg"


def test_labels_that_are_keywords():
    pegs = ("source", "spare", "target")
    for text in "Move disk 1 from Source to Target.", "source -> target", str(hanoi(1, *pegs)):
        assert checked(text, 1, pegs=pegs).status == "optimal"


def test_a_disk_is_not_taken_for_the_source():
    assert checked("\n".join(entries("{d} -> {t}", 3, "ABC")), 3).status == "unreadable"


def test_a_disk_with_a_full_stop_is_checked():
    moves = list(entries("{d}. korong: {s} rúdról {t} rúdra", 3, "ABC"))
    assert checked("\n".join([*moves[:-1], "2" + moves[-1][1:]]), 3).reason == "wrong_disk"


@pytest.mark.parametrize(
    "text",
    ["List((A,B), (A,C), (B,C))", "d1 A B\nd2 A C\nd1 B C"],
)
def test_values_that_touch_a_word(text):
    assert checked(text, 2).status == "optimal"


def test_a_letter_before_a_number_is_no_peg():
    assert checked("T1 -> T2\nT1 -> T3\nT2 -> T3", 2).status == "optimal"


def test_full_width_letters():
    assert checked("円盤１：Ａ→Ｂ\n円盤２：Ａ→Ｃ\n円盤１：Ｂ→Ｃ", 2).status == "optimal"


@pytest.mark.parametrize("layout", ["disk:\xa0{d}\nfrom: {s} \nto: {t}\n ", "{d}E+00,{s},{t}"])
def test_spacing_and_numbers_as_editors_leave_them(layout):
    assert checked("\n".join(entries(layout, 3, "ABC")), 3).status == "optimal"


def test_one_move_in_a_sentence_is_a_list():
    assert checked("I take it from A to C, carefully.", 1).status == "optimal"


@pytest.mark.parametrize("pegs", ["ABC", "abc", (1, 2, 3)])
@pytest.mark.parametrize(
    "line",
    [
        "<li>Move disk {0} from <b>{1}</b> to <b>{2}</b></li>",
        '<p class="move">Scheibe <I>{0}</I> von {1} nach <a href="x">{2}</a></p>',
        "|{1}| -> |{2}|",
    ],
)
def test_markup_round_a_value_is_passed_over(line, pegs):
    text = "\n".join(line.format(*move) for move in solve(3, pegs=pegs))
    assert checked(text, 3).status == "optimal"


def test_a_number_after_the_word_disk_may_be_a_peg():
    lines = (
        f"{k}. {d}. disk {a} çubuğundan {b}" for k, (d, a, b) in enumerate(hanoi(3, 1, 2, 3), 1)
    )
    assert checked("\n".join(lines), 3).status in ("optimal", "unreadable")


def test_a_lone_move_may_have_a_number_and_a_disk():
    assert checked("5 1 A C", 1).status == "optimal"


def test_a_hash_before_a_label_opens_no_comment():
    assert checked(RIGHT.replace("from ", "from #").replace("to ", "to #"), 3).status == "optimal"


@pytest.mark.parametrize("n", [2, 4])
@pytest.mark.parametrize("pegs", ["ABC", (1, 2, 3)])
@pytest.mark.parametrize("counter", ["Step {} of {}:", "[{}/{}]", "Move {}/{}:"])
def test_the_total_beside_a_counter_is_no_disk(counter, pegs, n):
    s = solve(n, pegs=pegs)
    lines = [f"{counter.format(k, s.size)} {a} -> {b}" for k, (_, a, b) in enumerate(s, 1)]
    assert checked("\n".join(lines), n).status == "optimal"


@pytest.mark.parametrize("pegs", ["ABC", (1, 2, 3)])
@pytest.mark.parametrize(
    "line",
    [
        "[{ms} ms] {a} -> {b}",
        "{k}. {a} -> {b} (total: {k})",
        "{a} -> {b} (reward: -1)",
        "{a} -> {b} (via {c})",
        "{k}: Move 1 disk from {a} to {b}",
    ],
)
def test_a_number_apart_from_the_move_is_no_disk(line, pegs):
    assert checked(listed(line, pegs), 3).status == "optimal"


@pytest.mark.parametrize("line", ["Scheibe {d}: {a} -> {b}", "{a} -> {b} ({d})"])
def test_a_disk_apart_from_the_move_is_still_checked(line):
    assert checked(listed(line), 3).status == "optimal"
    assert checked(listed(line).replace("3", "2"), 3).reason == "wrong_disk"
