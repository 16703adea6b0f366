"""Long texts: a uniform file is folded whatever its form, and other text has a limit."""

import io
import json
import tracemalloc
import unicodedata
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import AWKWARD_LABELS, FORMATS, checked, written
from texts import ARROWS, LINES, lines_by

from hanoi_fast import attempts, check, hanoi, reference, solve
from hanoi_fast._checking import answers
from hanoi_fast._reading import folding, reader, templates, tokens
from hanoi_fast._reading.lexicon import Lexicon
from hanoi_fast._system import spool


@pytest.fixture
def little_room():
    """Only a text that is folded fits, and only the kernel may scan it."""
    with patch.object(folding, "MOST_TEXT", 5000), patch.object(templates.Template, "_scan", None):
        yield


def test_numbers_as_savetxt_writes_them():
    moves, file = np.array(hanoi(12, 0, 1, 2)), io.StringIO()
    np.savetxt(file, moves)
    assert checked(file.getvalue(), 12).status == "optimal"
    wrong = checked(file.getvalue().replace("1.200000000000000000e+01", "1.2e+00"), 12)
    assert (wrong.status, wrong.valid_moves) == ("unreadable", 2047)
    wrong = checked(file.getvalue().replace("1.200000000000000000e+01", "1.1e+01"), 12)
    assert (wrong.reason, wrong.valid_moves) == ("wrong_disk", 2047)


@pytest.mark.parametrize(
    "template", ["answer {step}: {source} -> {target}", "[[{disk}, {source}, {target}]]"]
)
def test_a_template_may_look_like_the_start_of_a_list(little_room, template):
    assert checked("".join(lines_by(template, 11)), 11, format=template).status == "optimal"


def test_letters_that_touch_in_a_template_are_scanned_by_the_kernel(little_room):
    template = "{source}{target}"
    assert checked("".join(lines_by(template, 11)), 11, format=template).status == "optimal"


@pytest.mark.parametrize("format", [None, "text"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_blank_lines_do_not_end_a_run(little_room, format, newline):
    lines = lines_by("move {disk} from {source} to {target}", 11)
    lines[1500] = "move 11 from C to C\n"
    text = "\n".join("".join(lines[at : at + 10]) for at in range(0, len(lines), 10))
    verdict = checked(text.replace("\n", newline), 11, format=format)
    assert verdict.message.startswith("Move 1501 (line 1651) is illegal")


@pytest.mark.parametrize("pegs", [("T1", "T2", "T3"), ("source", "spare", "target")], ids=str)
def test_awkward_labels_are_scanned_by_the_kernel(little_room, pegs):
    lines = lines_by("move {disk} from {source} to {target}", 11, pegs)
    assert checked("".join(lines), 11, pegs=pegs).status == "optimal"
    del lines[1023]
    assert checked("".join(lines), 11, pegs=pegs).valid_moves == 2046


@pytest.mark.parametrize(
    "names", [(10**5, 10**6, 10**7), (1, 2, 12345), ("1", "2", "01"), ("07", "08", "09")], ids=str
)
def test_names_of_digits_are_told_apart_in_a_long_list(names):
    there_and_back = "".join(lines_by("{source} -> {target}", 1, names))
    there_and_back += "".join(lines_by("{target} -> {source}", 1, names))
    by_pegs = there_and_back * 50 + "".join(lines_by("{source} -> {target}", 3, names))
    assert checked(by_pegs, 3, pegs=names).status == "solved"
    assert checked(by_pegs.encode(), 3, pegs=names).status == "solved"

    moves = [*hanoi(3, "A", "B", "C"), *hanoi(3, "C", "B", "A")] * 10 + hanoi(3)
    by_disks = "".join(f"disk {names[d - 1]}: {s} -> {t}\n" for d, s, t in moves)
    assert checked(by_disks, 3, disks=names).status == "solved"
    assert checked(by_disks.encode(), 3, disks=names).status == "solved"


def test_too_many_tokens_are_refused_before_any_is_made():
    with patch.object(tokens, "MOST_TOKENS", 40), patch.object(tokens, "Token", None):
        assert "over 40 words, marks and lines" in check(b"Some prose, to no end. " * 7, 3).message


def test_a_comment_after_a_tuple_is_one_token():
    moves = "".join(f"[{d}, {s}, {t}],  # {'so on, ' * 50}\n" for d, s, t in hanoi(3, 0, 1, 2))
    with patch.object(tokens, "MOST_TOKENS", 80):
        assert check(f"moves = [\n{moves}]", 3).status == "optimal"


def test_no_long_word_is_kept():
    lexicon = Lexicon(("A", "B", "C"), str, 3, ())
    text = f"short {'long' * 1000}"
    assert len(tokens.lines_of(lexicon, text, 0, len(text))[0]) == 2
    assert lexicon.kept_meanings.cache_info().currsize == 1


@pytest.mark.parametrize("format", ["text", "csv", "json", "jsonl"])
def test_lines_are_counted_through_long_lists(format):
    lines = written(solve(17), format).split(b"\n")
    del lines[99_999]
    verdict = check(b"\n".join(lines), 17)
    assert verdict.status == "illegal"
    assert f"Move {verdict.valid_moves + 1} (line 100" in verdict.message
    header_lines = format in ("csv", "json")
    assert f"(line {verdict.valid_moves + 1 + header_lines})" in verdict.message


def test_a_printed_array_of_many_rows():
    assert checked(str(solve(6).to_numpy()), 6).status == "optimal"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 200_000, "No moves"),
        ("x" * 3_000_000, "No moves"),
        ("A -> B\nmove " + "9" * 100_000 + " from A to C\nB -> C", "line 2"),
        ('["' + '\\"' * 200_000, "No moves"),
        ("<think>" * 50_000, "No moves"),
        (" " * 500_000 + "x", "No moves"),
        ("[" + "[1]    " * 25 + "x", "No moves"),
        ('"' + '\\"' * 200_000 + "[[", "No moves"),
        ("[[1,0,1]" + " " * 500_000 + "x]", "Line 1 is damaged"),
    ],
    ids=["brackets", "line", "number", "quotes", "tags", "spaces", "state", "lead", "gap"],
)
def test_hostile_text(text, cause):
    verdict = check(text, 2)
    assert verdict.status == "unreadable"
    assert cause in verdict.message
    assert len(verdict.message) < 200


@pytest.mark.parametrize("joint", [" ", ", ", "; "])
def test_a_line_may_be_of_any_length(joint):
    text = joint.join(f"{k}. Move {d} from {a} to {b}" for k, (d, a, b) in enumerate(solve(16), 1))
    assert len(text) > 1 << 20
    assert check(text, 16).status == check(json.dumps(hanoi(17)), 17).status == "optimal"


@pytest.mark.parametrize("n", [2, 16, 17])
def test_a_list_twice_counts_once_at_any_size(n):
    lines, listed = written(solve(n)).decode(), json.dumps(hanoi(n))
    for text in f"{lines}Once more:\n{lines}", f"{listed}\n{listed}":
        verdict = check(text, n)
        assert (verdict.status, verdict.total_moves) == ("optimal", 2**n - 1)


def test_a_long_list_waits_in_a_file():
    text = written(solve(8), "{step}. {source} -> {target}").decode().replace("0.", "0)")
    with patch.object(spool, "MEMORY_BYTES", 1000):
        assert checked(f"{text}Again:\n{text}", 8).status == "optimal"


def test_too_much_text_that_is_not_uniform_is_refused_before_it_is_read():
    with patch.object(folding, "MOST_TEXT", 10_000), patch.object(answers, "read", None):
        verdict = check("Some words.\n" * 1000 + LINES, 2)
    assert (verdict.status, "pass the moves alone" in verdict.message) == ("unreadable", True)


@pytest.mark.parametrize("pegs", ["ABC", (0, 1, 2), ("left", "mid", "right"), *AWKWARD_LABELS[:5]])
@pytest.mark.parametrize(
    "format",
    [
        *FORMATS[:2],
        "csv",
        "json",
        "{step:>8} {disk:02}: {source} {target}",
        "{step:x}\n{target},{source}",
    ],
)
def test_a_uniform_file_is_folded_to_a_few_lines(format, pegs):
    data = written(solve(10, pegs=pegs), format)
    with patch.object(folding, "MOST_TEXT", 3000):
        assert checked(data, 10, pegs=pegs, format=format).status == "optimal"
        if "{" not in format:
            assert checked(data, 10, pegs=pegs).status == "optimal"


LINES_OF_ALL_KINDS = [
    *("A -> B", "B -> A", "A -> B, B -> A", "", "# B", "A ->", "...", "```", "[1, A, B]", "A,B"),
    *(
        "1. A -> B",
        "2. B -> A",
        "  3. A -> B ",
        "Move disk 1 from A to B",
        "Move disk 1 from B to D",
    ),
    *(
        "盘1从A到B",
        "盘1从B到A",
        "Then we go on.",
        "to,from",
        "[[2], [1], []]",
        "a -> b",
        "Oops: A -> B",
    ),
]


@settings(max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(LINES_OF_ALL_KINDS), st.integers(1, 3)), max_size=8))
def test_scanning_changes_no_verdict(runs):
    text = "\n".join(line for line, times in runs for _ in range(times))
    checked(text, 2)
    assert attempts(text, 2) == reference.attempts(text, 2)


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


def test_a_move_after_very_many_values_is_seen():
    assert not checked(f"{ARROWS}\n{'x ' * 45}. C -> A", 3)


@pytest.mark.parametrize(
    ("template", "pegs"),
    [
        ("{step}: {source} {target}", "ABC"),
        ("{step:>4}: {source} {target}", "ABC"),
        ("{step}: {source}{target}", ("ab", "cd", "e")),
        ("{step}: {source} {target} {source}", "ABC"),
        ("{step}: {source!r} {target!r}", ("a\\b", "c", "d")),
        ("{step}: {source} {target}", ("7", "x", "y")),
        ("{step}: {source}0{target}", (1, 2, 3)),
        ("{step}:\2 {source} {target}", "ABC"),
        ("  {step}: {source} {target}", "ABC"),
        ("{step}: {source}{target}", (1, 2, 3)),
        ("{step:*>4}: {source} {target}", "ABC"),
    ],
    ids=ascii,
)
@pytest.mark.parametrize("newline", ["\n", "\r"], ids=ascii)
def test_any_template_is_read_exactly_in_a_long_run(template, pegs, newline):
    def verdict(lines):
        return checked("".join(lines).replace("\n", newline), 8, pegs=pegs, format=template)

    lines = lines_by(template, 8, pegs)
    with patch.object(folding, "MOST_TEXT", 200):
        assert verdict(lines).status == "optimal"
    misnumbered = [*lines[:99], lines[99].replace("100", "500"), *lines[100:]]
    assert verdict(misnumbered).message == "Line 100 has step 500 instead of 100."


@pytest.mark.parametrize("newline", ["\n", "\r"], ids=ascii)
def test_rows_that_read_only_under_their_header_are_folded(little_room, newline):
    lines = lines_by("{target};this and that;{source}", 11)
    lines[100] = lines[100].replace("and", "or")  # so the next run has no header above it
    text = "to;x;from\n" + "".join(lines)
    assert checked(text.replace("\n", newline), 11).status == "optimal"


def test_many_lists_of_one_shape_are_not_folded_into_one(side):
    assert len(side.attempts("moves = [[1, 0, 2]]\n" * 200, 1)) == 200


def test_too_many_lines_are_refused():
    with patch.object(tokens, "MOST_TOKENS", 40):
        assert "over 40 words, marks and lines" in check("\n" * 50 + "Hm.", 3).message


def test_a_long_text_is_read_again_in_its_first_labels():
    with patch.object(reader, "_LONGEST_KEPT", 0):
        assert checked("Only 1 move:\nA -> C", 1).status == "optimal"


def test_a_long_word_is_not_normalised():
    """That would take quadratic time for combining marks."""
    word = "z" + "\u0315\u0301" * 40_000
    with patch("unicodedata.normalize", wraps=unicodedata.normalize) as normalize:
        assert check(f"{word}\n\n{LINES}", 2).status == "optimal"
    assert all(len(call.args[1]) < 1000 for call in normalize.call_args_list)


def test_the_limit_is_for_all_that_is_read_of_a_text(side):
    part = "So on, and so forth. " * 4  # 24 tokens
    with patch.object(tokens, "MOST_TOKENS", 40):
        assert "No moves" in side.check(part, 3).message
        assert "over 40 words" in side.check(f"{part}<think></think>{part}", 3).message
        with pytest.raises(ValueError, match="over 40 words"):
            side.attempts(f"<think>{part}</think>{part}", 3)
        assert side.check(f"{part}\nAnswer: A -> C{' ' * 40}", 1, strict=True)  # it is read twice


@pytest.mark.parametrize(("more", "is_taken"), [(0, True), (1, False)])
def test_each_limit_of_a_text_on_both_its_sides(more, is_taken):
    with patch.object(tokens, "MOST_TOKENS", 40):
        assert bool(check(b"A -> C\n\n" + b"so " * (35 + more), 1)) == is_taken
    with patch.object(folding, "MOST_TEXT", 100):
        assert bool(check(b"A -> C\n\n".ljust(100 + more, b"x"), 1)) == is_taken


def test_blank_lines_take_little_memory():
    tracemalloc.start()
    try:
        check("\n" * 20_000 + "A -> C", 1)
        assert tracemalloc.get_traced_memory()[1] < 20_000 * 150
    finally:
        tracemalloc.stop()
