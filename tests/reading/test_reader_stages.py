"""Each stage of the reader by itself, and the rules that decide between readings."""

import json

import pytest
from support import checked

from hanoi_fast import hanoi, solve
from hanoi_fast._reading import Lexicon, pieces
from hanoi_fast._reading.cutting.text_cutter import pieces_of
from hanoi_fast._reading.grammar import forms, tables
from hanoi_fast._reading.grammar.boundaries import first_move_ends
from hanoi_fast._reading.grammar.meanings import Kind
from hanoi_fast._reading.grammar.phrases import phrase_of
from hanoi_fast._reading.grammar.sketch import Sketch
from hanoi_fast._reading.meaning.stream import with_meaning

LETTERS = Lexicon((("A", "B", "C"),), 3, None)
NUMBERS = Lexicon(((1, 2, 3),), 3, None)
RIGHT = "\n".join(f"Move disk {d} from {a} to {b}" for d, a, b in hanoi(3))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Move disk12 from PegA to c", ["12", "A", "c"]),
        ("It's a cab, I'd say", ["a", "I"]),
        (
            "[09:15:01] 2026-01-31 2.00e+00 -1 3-2",
            ["09:15:01", "2026-01-31", "2.00e+00", "-1", "3", "2"],
        ),
        ("从A到C", ["A", "C"]),
        ("AC np.uint8(1)", ["A", "C", "1"]),
    ],
)
def test_values(text, values):
    assert list(LETTERS.blank(text)[1]) == values


@pytest.mark.parametrize(
    ("text", "sketch", "kind"),
    [
        ("Move disk 1 from A to C", "vdNfWtW", Kind.SURE),
        ("Oops: A -> C", "u:W>W", Kind.AFTER_PROMPT),
        ("Gently move disk 1 from A to C", "uvdNfWtW", Kind.IN_SENTENCE),
        ("Example: move disk 1 from A to C", "x:vdNfWtW", Kind.MENTION),
        ("Never move disk 1 from A to C", "!vdNfWtW", Kind.DAMAGED),
        ("Move 2 disks from A to C", "vNmfWtW", Kind.PLAN),
        ("Move the tower from A to C", "vpfWtW", Kind.PLAN),
        ("It takes 7 moves from A to C", "uNmfWtW", Kind.PLAN),
        ("Pegs A and C are full", "uWWu", Kind.PROSE),
        ("Step 4", "cN", Kind.DECORATION),
    ],
)
def test_phrases(text, sketch, kind):
    found = Sketch(LETTERS.blank(text)[0])
    assert (found.tokens, phrase_of(found).kind) == (sketch, kind)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("1,2 1,3", "1,2"),
        ("把1从A到C，把2从A到B", "把1从A到C，"),
        (
            "Move disk 1 from A to B (easy), then disk 2, from A to C",
            "Move disk 1 from A to B (easy),",
        ),
        ("A -> B -> C", None),
        ("1 2 1 3", None),
    ],
)
def test_where_the_first_move_ends(text, first):
    end = first_move_ends(Sketch(LETTERS.blank(text)[0]))
    assert (end and text[:end].strip()) == first


def test_headers():
    roles = tables.header(LETTERS, "Step,To,From,A,B,C").roles
    assert [role.name for role in roles] == ["COUNTER", "TARGET", "SOURCE", *["STACK"] * 3]
    for line in "Shift a disk from A to C", "I will move the small disk.", "1,from,to":
        assert tables.header(LETTERS, line) is None


def test_pieces():
    text = "to,from\n```\nmoves = [[1,2], ...]\n[[3], [2, 1], []]\n<think>A -> B</think>A -> C"
    assert [(type(piece), piece.line) for piece in pieces_of(iter(text), LETTERS)] == [
        (pieces.Header, 1),
        (pieces.Fence, 2),
        (pieces.Opening, 3),
        (pieces.Clause, 3),
        (pieces.Dots, 3),
        (pieces.Closing, 3),
        (pieces.Stacks, 4),
        (pieces.Tag, 5),
        (pieces.Tag, 5),
        (pieces.Clause, 5),
    ]


@pytest.mark.parametrize("form", [*forms.FORMS, forms.WORDS_FOR_PEGS], ids=lambda form: form.name)
def test_each_form_reads_its_example(form):
    shape, values = LETTERS.blank(form.example)
    sketch = Sketch(shape)
    pair = sketch.pair()
    assert pair.re is form.pattern
    source, target = (sketch.value(pair.start(group)) for group in ("source", "target"))
    assert values[source] in ("A", "1")
    assert target == "middle" or values[target] in ("C", "3")


@pytest.mark.parametrize("kind", Kind, ids=lambda kind: kind.name)
def test_each_kind_has_its_example(kind):
    text = f"Done {kind.value}" if kind is Kind.IN_COMMENT else kind.value
    found = list(with_meaning(pieces_of(iter([text]), LETTERS), LETTERS))
    assert found[len(found) // 2].kind is kind


@pytest.mark.parametrize(
    ("style", "slots"),
    [
        ("{k}回目 円板{d}を{s}から{t}へ", (1, 2, 3, 0)),
        ("Von {s} nach {t}: Ring {d}", (2, 0, 1, None)),
        ("Von {s} nach {t}: Scheibe {d}", (2, 0, 1, None)),
        ("{s} {t} (no. {k})", (None, 0, 1, 2)),
        ("#{d}: {s}->{t}", (0, 1, 2, None)),
        ("#{k}: {s}->{t}", (None, 1, 2, 0)),
        ("Take 1 disk from {s} to {t}", (None, 1, 2, None)),
    ],
)
def test_roles(style, slots):
    moves = enumerate(hanoi(3, 1, 2, 3), 1)
    text = "\n".join(style.format(k=k, d=d, s=s, t=t) for k, (d, s, t) in moves)
    for piece in with_meaning(pieces_of(iter([text]), NUMBERS), NUMBERS):
        roles = piece.roles
        assert (roles.disk, roles.source, roles.target, roles.counter) == slots


def lines(style, moves=None, first=1):
    numbered = enumerate(moves or hanoi(3), first)
    return "\n".join(style.format(k=k, d=d, s=s, t=t) for k, (d, s, t) in numbered)


def fenced(text):
    return f"```\n{text}\n```\n"


NUMBERED = "{k}. Move disk {d} from {s} to {t}"
STATES = [list(map(list, solve(3).state(k))) for k in range(8)]


@pytest.mark.parametrize(
    "text",
    [
        lines("Move disk {d} from {s} to {t}\n[{d}, {s}, {t}]"),
        lines("> {s} {t}\nOK: disk {d} went from {s} to {t}."),
        lines("Move {s} to {t}\nDone, carried {s} to {t}"),
        lines("Now we can move disk {d} from {s} to {t}:\n{s} -> {t}"),
        f"{lines(NUMBERED)}\n\nIn short: {lines('{s}→{t}').replace(chr(10), ', ')}",
        f"{lines(NUMBERED)}\n{lines(NUMBERED)}",
        f"{RIGHT}\n\nThe crux is that disk 3 goes from A to C only once.",
        f"{fenced(lines(NUMBERED, hanoi(3)[:3]))}Then:\n{fenced(lines(NUMBERED, hanoi(3)[3:], 4))}",
        RIGHT.replace("Move disk 3", "**Phase 2: Move disk 3 to C**\nMove disk 3"),
        RIGHT.replace("Move disk 3", "Now for the large one...\nMove disk 3"),
        RIGHT.replace("Move disk 3", "Carefully move disk 3"),
        f"How many disks? 3 {RIGHT}",
        f"<answer>{RIGHT}</answer>I used <answer></answer> tags.",
        f"{RIGHT}\nPeg C now holds:\n{fenced('[3, 2, 1]')}",
        json.dumps({"n": 3, "steps": RIGHT.split("\n")}, indent=2),
        "step,from,to,A,B,C\n0,,,3 2 1,,\n" + lines("{k},{s},{t},,,1,2"),
        "| 步骤 | 盘 | 从 | 到 |\n|-|-|-|-|\n" + lines("| {k} | {d} | {s} | {t} |"),
        json.dumps(STATES, indent=1),
        json.dumps([dict(zip("ABC", state, strict=True)) for state in STATES], indent=1),
        "\n".join(" ".join(map(str, state)) for state in STATES[1:]),
        "\n".join(str([pile[::-1] for pile in state]) for state in STATES),
        "\n\n".join("\n".join(map("{}: {}".format, "ABC", state)) for state in STATES),
    ],
    ids=range(22),
)
def test_right_answers(text):
    verdict = checked(text, 3)
    assert (verdict.status, verdict.total_moves) == ("optimal", 7), verdict


@pytest.mark.parametrize(
    ("text", "valid_moves"),
    [
        (f"{RIGHT}\n{RIGHT}", 7),
        (RIGHT.replace("A to B\n", "A to B\nMove disk 2 from A to B, once more\n"), 2),
        (lines("{s} {t}\nOK: disk 1 went from {s} to {t}."), 1),
        (lines("Move disk 1 from {s} to {t}"), 1),
        (lines("#{d}: {s}->{t}", [(2, "A", "C"), *hanoi(3)[1:]]), 0),
        (f"{fenced(RIGHT)}No, rather:\n{fenced('A -> B' + chr(10) + 'A -> B')}", 1),
        ("\n".join(map(str, [*STATES[:3], [[], [2, 3], [1]]])), 2),
    ],
    ids=range(7),
)
def test_wrong_answers(text, valid_moves):
    verdict = checked(text, 3)
    assert (verdict.status, verdict.valid_moves) == ("illegal", valid_moves), verdict


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{RIGHT}\nDisk 2 jumps from C to A", "Line 8 has a move beside"),
        (f"{RIGHT}\n\nLater disk 2 jumps from C to A", "Line 9 has a move beside"),
        (f"Disk 2 jumps from A to C\n{RIGHT}", "Line 1 has a move beside"),
        (f"{RIGHT}\n...\nMove disk 2 from C to A", "Line 9 has a move after"),
        (f"moves = {hanoi(3)} + [(2, 'C', 'A')]", "Line 1 has a move after"),
        (f"moves = {hanoi(3)}\nMove disk 2 from C to A", "lines 1 and 2"),
        (f"{RIGHT}\nThe crux:\n{fenced('Move disk 3 from A to C')}", "lines 1 and 10"),
        (f"A -> C\nA -> C\nHmm.\n{RIGHT}", "lines 1 and 4"),
        (
            fenced(lines("{s} {t}", hanoi(3)[:3])) + fenced(lines("{s} {t}", hanoi(3)[3:])),
            "lines 2 and 7",
        ),
        ("[[1,0,1],[2,0,2]]\n[[2,0,1],[1,0,2]]", "lines 1 and 2"),
        (
            RIGHT.replace("A to B\n", "A to B\nShift disk 2 from A to B\n"),
            "may say the move before",
        ),
        ("step,from,to\n1,A,B\n1,A,C\n2,A,B\n3,A,B", "may replace it"),
        (lines("Lege Ring {d} von {t} auf {s}"), "the target before the source"),
        (lines("Bewege 1 Scheibe von {s} nach {t}"), "a disk or a count"),
        (lines("{s} {t} {d}", hanoi(3, 1, 2, 3)), "another place"),
        (
            "\n".join(f"Move the {' rgb'[d] * 3} disk from {s} to {t}" for d, s, t in hanoi(3)),
            "give disks",
        ),
        ("left -> right\nleft -> middle\nright -> middle", "give pegs"),
        ("Move disk 1 from left to right", "give pegs"),
        ("\n".join(map(str, STATES[:2] + STATES[3:])), "Line 3 is damaged"),
        ("\n".join(map(str, [*STATES[:3], [[3], [1, 2], []]])), "out of order"),
        ("We have to get from A to C somehow.", "may not be meant"),
        (json.dumps([{"move": "A -> C, A -> B"}, {"move": "C -> B"}]), "is not a move"),
    ],
    ids=range(22),
)
def test_doubt_is_unreadable(text, cause):
    verdict = checked(text, 3)
    assert verdict.status == "unreadable", verdict
    assert cause in verdict.message


def test_what_loses_is_told():
    text = f"Perhaps disk 2 could go from C to A.\nOr not.\n{fenced(RIGHT)}So.\nB -> A"
    assert "not the 1 other list" in " ".join(checked(text, 3).notes)
    assert "move on line 1" in " ".join(checked(text[:-7].replace("```", ""), 3).notes)


def test_of_several_losing_lists_the_longest_is_the_other_reading():
    blocks = "A -> C", "A -> B\nA -> C\nB -> C", "A -> B"
    text = "\nOr:\n".join(f"```\n{block}\n```" for block in blocks)
    assert checked(text, 2).status == "unreadable"


def test_one_move_in_a_sentence_is_a_list():
    assert checked("I take it from A to C, carefully.", 1).status == "optimal"


def test_no_labels_are_said_to_be_chosen_without_a_move():
    assert checked([], 0).notes == ()


def test_more_words_in_front_do_not_make_a_move_an_echo():
    assert checked("Move A to C\nThen move A to C\nMove B to C", 2).total_moves == 3


@pytest.mark.parametrize("pegs", ["ABC", "abc", (1, 2, 3)])
@pytest.mark.parametrize(
    "line",
    [
        "<li>Move disk {0} from <b>{1}</b> to <b>{2}</b></li>",
        '<p class="move">Scheibe <I>{0}</I> von {1} nach <a href="x">{2}</a></p>',
        "Move disk {0} from <{1}> to <{2}>",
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


@pytest.mark.parametrize("n", [2, 3, 4])
def test_a_move_that_could_be_a_state_is_not_dropped(n):
    text = "\n".join("[{}] [{}] [{}]".format(*move) for move in hanoi(n, 1, 2, 3))
    assert checked(text, n).status == "optimal"
    assert checked(text + "\n[2] [1] [3]", n).reason == "empty_peg"


@pytest.mark.parametrize("n", [2, 4])
@pytest.mark.parametrize("pegs", ["ABC", (1, 2, 3)])
@pytest.mark.parametrize("counter", ["Step {} of {}:", "[{}/{}]", "Move {}/{}:"])
def test_the_total_beside_a_counter_is_no_disk(counter, pegs, n):
    s = solve(n, pegs=pegs)
    lines = [f"{counter.format(k, s.size)} {a} -> {b}" for k, (_, a, b) in enumerate(s, 1)]
    assert checked("\n".join(lines), n).status == "optimal"


def listed(line, pegs="ABC"):
    moves = enumerate(solve(3, pegs=pegs), 1)
    return "\n".join(
        line.format(k=k, d=d, a=a, b=b, c=min({*pegs} - {a, b}), left=7 - k, ms=13 * k)
        for k, (d, a, b) in moves
    )


@pytest.mark.parametrize("pegs", ["ABC", (1, 2, 3)])
@pytest.mark.parametrize(
    "line",
    [
        "[{ms} ms] {a} -> {b}",
        "{k}. {a} -> {b} (total: {k})",
        "Move {k} ({left} left): {a} -> {b}",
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
    assert checked(listed(line.replace("{d}", "7")), 3).status == "unreadable"


def test_a_set_up_with_numbered_pegs_is_no_move():
    text = "Source: 1, Auxiliary: 2, Destination: 3\n" + listed("{a} -> {b}", (1, 2, 3))
    assert checked(text, 3).status == "optimal"
