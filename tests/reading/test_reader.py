"""Lists of moves as they are really written. Most texts here solve two disks."""

import io
import json
import re
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import AWKWARD_LABELS, FORMATS, checked, puzzles, written

from hanoi_fast import attempts, check, hanoi, reference, solve
from hanoi_fast._checking import text as text_input
from hanoi_fast._reading import folding
from hanoi_fast._system import spool
from hanoi_fast._system import text as source

GOOD = "[[1,0,1],[2,0,2],[1,1,2]]"
BAD = "[[1,0,2],[2,0,2]]"
LINES = "A -> B\nA -> C\nB -> C\n"
ROWS = "1,A,B\n2,A,C\n1,B,C\n"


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


@pytest.mark.parametrize(
    "text",
    [
        repr(hanoi(2)),
        repr(tuple(map(tuple, hanoi(2)))),
        repr(solve(2).to_numpy()),
        str(solve(2).to_numpy()),
        "[A->B, A->C, B->C]",
        "moves = [A->B, A->C, B->C]",
        "moves = [\n1,0,1\n2,0,2\n1,1,2\n]",
        f"moves = [\n{LINES}]",
        "moves = [  # one ] ... </answer> moves = [[9,9,9]]\n[1,0,1], # ...\n[2,0,2],\n[1,1,2],\n]",
        f"3\n{LINES}",
        f"{LINES}3",
        f"Tower of Hanoi: 2 disks from A to C\n2026-01-31\nn = 2\n\n{LINES}\nTotal moves: 3\n",
        f"We must move the tower from A to C.\nLet me think...\n{LINES}Done!",
        "The answer is A->B, A->C, B->C.",
        f"I think that {GOOD} will do.",
        f"disk,source,target\n{ROWS[:6]}disk,source,target\n{ROWS[6:]}Total,3,\n",
        f"{LINES}As a list:\n" + '[["A","B"],["A","C"],["B","C"]]',
    ],
)
def test_whole_texts(text):
    assert_optimal(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"<think>moves = {BAD}</think>{LINES}", "<think>"),
        (f"moves = {BAD}\n</think>\n{LINES}", "<think>"),
        (f"{LINES}<think>\nmoves = {BAD}", "unclosed <think>"),
        (f"<answer>{BAD}</answer> no: <ANSWER>{LINES}</ANSWER> moves = {BAD}", "last <answer>"),
        (f"<answer>{LINES}</answer> is in <answer> tags", "last <answer>"),
        (f"<answer>A->C</answer><answer>{LINES}", "last <answer>"),
        (f"moves = {BAD}\nNo.\nmoves = {GOOD}\n```\nA -> C\n```", "line 3, not the 1 other"),
        (f"moves = {BAD}\nmoves =\n{GOOD}", "line 3"),
        (f"moves = [[1,0,2],[2,\nAgain.\nmoves = {GOOD}", "line 3"),
        (f"moves = {GOOD}\nmoves = []\nmoves = [[disk, from, to], ...]", "line 1"),
        (f"moves = {GOOD}\nmoves = [[3, 2, 1], [], []]", "line 1"),
        (f"```\nA -> C\n```\n```text\n{LINES}```\n```py\nhanoi(2, 0, 1)\n```", "line 5"),
        (f"from,to\nA,C\n\n~~~\n{GOOD}\n~~~", "line 5"),
    ],
)
def test_which_list_wins(text, note):
    assert note in " ".join(assert_optimal(text).notes)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("moves = [[1,0,1], [2,0,2], ..., [1,1,2]]", "ellipsis on line 1"),
        ("A -> B\nA -> C\n[...and so on...]\nB -> C", "ellipsis on line 3"),
        ("A->B, A->C, ... B->C", "ellipsis on line 1"),
        ("from,to\nA,B\nA,C\n...\nB,C", "ellipsis on line 4"),
        ("moves = [[1,0,1], [2,0,2], [1,1", "cut off on line 1"),
        ("moves = [[1,0,1], [2,0,2], [1,1,2", "cut off on line 1"),
        ("```\n[[1,0,1], [2,0,2],\n```", "cut off on line 2"),
        ("1,A,B\n2,A,C\n1,B", "cut off on line 3"),
        ("1,0,1\n2,0,2\n1,1", "cut off on line 3"),
        ("disk,from,to\n1,0,1\n2,0,2\n1,", "cut off on line 4"),
        ("A->B, A->C, B-", "cut off on line 1"),
        (spelled("Move disk {d} from Peg {s} to Peg {t}")[:-3], "cut off on line 3"),
        (spelled("Move disk {d} from Peg {s} to Peg {t}")[:-11], "cut off on line 3"),
        (spelled('{{"disk": {d}, "from": "{s}", "to": "{t}"}}')[:-8], "cut off on line 3"),
    ],
)
def test_a_list_that_stops_early(text, note):
    verdict = checked(text, 2)
    assert (verdict.status, verdict.valid_moves) == ("unsolved", 2), verdict
    assert note in " ".join(verdict.notes)


@pytest.mark.parametrize(
    ("template", "damaged"),
    [
        *(
            ("Move disk {d} from {s} to {t}", damaged)
            for damaged in (
                "Move disk 2 from A to",
                "Move disk 2 from to C",
                "Move disk two from A to C",
                "Move disk 2.5 from A to C",
                "Move disks 2 from A to C",
                "Move disk 2 from A to C to B",
                "Do not ever move disk 2 from A to C",
            )
        ),
        *(("{s} -> {t}", damaged) for damaged in ("A ->", "-> C", "A <- C", "A -> B -> C", "A")),
        *(("{d},{s1},{t1}", damaged) for damaged in ("2,1", "2,1,,", "2,1,3,4", "x,1,3", "2")),
        ("{s1} {t1}", "1 3 2"),
        ('{{"disk": {d}, "from": "{s}", "to": "{t}"}}', '{"disk": 2, "from": "A"}'),
        ('{{"from": "{s}", "to": "{t}"}}', '{"from": "A", "to": "C", "target": "B"}'),
    ],
)
def test_a_damaged_line_between_good_ones(template, damaged):
    first, _, last = spelled(template).split("\n")
    verdict = checked(f"{first}\n{damaged}\n{last}\n", 2)
    assert (verdict.status, verdict.valid_moves) == ("unreadable", 1), verdict
    assert re.match("(Line|The list fails by a guess: on line) 2", verdict.message)


@pytest.mark.parametrize(
    ("text", "valid_moves"),
    [
        ("moves = [[1,0,1], [2,0], [1,1,2]]", 1),
        ("moves = [[1,0,1], [2,0,2, [1,1,2]]", 1),
        ("moves = [[1,0,1], 2,0,2], [1,1,2]]", 1),
        ("moves = [[1,0,1]], [2,0,2], [1,1,2]]", 1),
        ("moves = [[1,0,1]],\n[2,0,2],\n[1,1,2]]", 1),
        ("moves = [[1,0,1], null, [1,1,2]]", 1),
        ("moves = [[1,0,1], [2,0,2], [1,1]]", 2),
        ("moves = [[1,0,1, [2,0,2], [1,1,2]]", 0),
        ("moves = [[1], [2,0,2], [1,1,2]]", 0),
        ('["A->B", "A->", "B->C"]', 1),
        ("A->B, A->, B->C", 1),
        ("to,from,disk\nB,A,1\nC,A\nC,B,1", 1),
        ("1 2 1 3", 0),
        ("disk,from,to\n#REF!,A,B\n2,A,C", 0),
        (f"{BAD}\nor\n{GOOD}", 3),
        (json.dumps({"a": json.loads(BAD), "b": json.loads(GOOD)}), 0),
        ("[[3, 2, 1], [], []]", 0),
        ("moves = [__import__('os').abort()]", 0),
        ("", 0),
    ],
)
def test_no_silent_misread(text, valid_moves):
    verdict = checked(text, 2)
    assert (verdict.status, verdict.valid_moves) == ("unreadable", valid_moves), verdict


@pytest.mark.parametrize("text", ["[1,A,B]\n[2,A,C]\n[3,B,C]", "disk,from,to\n1,A,B\n2,A,C\n3,B,C"])
def test_a_named_or_bracketed_disk_is_never_a_counter(text):
    assert checked(text, 2).reason == "wrong_disk"


def test_a_pair_cut_inside_its_label():
    verdict = checked("left mid\nleft ri", 2, pegs=("left", "mid", "right"))
    assert (verdict.status, verdict.valid_moves) == ("unsolved", 1)


def test_the_earliest_fault_wins():
    verdict = checked("title\n\nA -> C\nA -> C\nA ->\nB -> C", 2)
    assert verdict.message.startswith("Move 2 (line 4) is illegal")


def test_letter_case_is_forgiven_only_where_no_label_matches():
    assert checked("LEFT -> Right", 1, pegs=("left", "mid", "right")).status == "optimal"
    assert checked("a -> A", 1, pegs=("a", "b", "A")).status == "optimal"
    assert checked("AB -> c", 1, pegs=("Ab", "aB", "c")).reason == "unknown_peg"
    assert checked("Move disk 1 from A to D", 1, pegs="ABC").reason == "unknown_peg"


def test_labels_that_are_keywords():
    pegs = ("source", "spare", "target")
    for text in "Move disk 1 from Source to Target.", "source -> target", str(hanoi(1, *pegs)):
        assert checked(text, 1, pegs=pegs).status == "optimal"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "moves"
    path.write_bytes("Süd -> b\r\nSüd -> c\r\nb -> c".encode(encoding))
    assert_optimal(path, pegs=("Süd", "b", "c"))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be", "utf-32"])
def test_labels_in_another_encoding_are_refused(encoding):
    verdict = checked("Süd -> b\nSüd -> c\nb -> c".encode(encoding), 2, pegs=("Süd", "b", "c"))
    assert (verdict.status, verdict.message[-23:]) == ("unreadable", "save the file as UTF-8.")


@pytest.mark.parametrize("encoding", ["gbk", "shift_jis", "big5", "euc_kr"])
@pytest.mark.parametrize("template", ["第{k}步 {d}盤 {s}至{t}", "{s}到{t}", "移動: {s} -> {t}"])
def test_a_right_list_in_another_encoding_is_never_called_wrong(template, encoding):
    verdict = checked(spelled(template).encode(encoding, "ignore"), 2)
    assert verdict.status == "optimal" or "save the file as UTF-8" in verdict.message


def test_an_illegal_move_outranks_a_later_byte_that_is_not_utf_8():
    assert checked(b"A -> C\nA -> C\nB -> C\nVoil\xe0", 2).status == "illegal"


def test_file_objects(side):
    class Trickle(io.BytesIO):
        def read(self, size):
            return super().read(1)

    crlf = LINES.replace("\n", "\r\n").encode("utf-16")
    for file in io.StringIO(LINES), Trickle(crlf), Trickle(written(solve(2), "npy")):
        assert side.check(file, 2).status == "optimal"
    undecodable = io.TextIOWrapper(io.BytesIO(crlf), "utf-8")
    assert "open the file as 'rb'" in side.check(undecodable, 2).message


def test_a_str_is_always_text(tmp_path):
    path = tmp_path / "moves.txt"
    path.write_text(LINES)
    assert "pass a Path" in checked(str(path), 2).message
    with pytest.raises(FileNotFoundError):
        check(tmp_path / "missing", 2)


@given(
    puzzle=puzzles(max_disks=5), format=st.sampled_from(FORMATS), block=st.sampled_from([9, 999])
)
def test_everything_written_reads_back(puzzle, format, block):
    s = solve(**puzzle)
    data = written(s, "text" if format == "pairs" and " " in str(puzzle["pegs"][0]) else format)
    with patch.object(source, "BLOCK_SIZE", block):
        verdict = checked(data, **puzzle)
    assert (verdict.status, verdict.valid_moves) == ("optimal", s.size)


@pytest.mark.parametrize("pegs", AWKWARD_LABELS, ids=ascii)
def test_awkward_labels_read_back(pegs):
    for format in FORMATS:
        if format != "pairs" or " " not in "".join(pegs):
            verdict = checked(written(solve(7, pegs=pegs), format), 7, pegs=pegs)
            assert verdict.status == "optimal", (format, verdict)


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


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def test_npy_files():
    moves = solve(2).to_numpy("i4")
    assert_optimal(saved(moves.byteswap().view(moves.dtype.newbyteorder())))
    assert_optimal(saved(np.asfortranarray(moves)))
    cut = checked(saved(moves)[:-1], 2)
    assert (cut.valid_moves, cut.notes[0]) == (2, "The npy file is cut off after 2 of 3 moves.")
    for data in saved(moves) * 2, saved(moves)[:40], saved(moves.astype(object)), saved(moves[0]):
        assert checked(data, 2).status == "unreadable"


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


@pytest.mark.parametrize("line", [b"A C\n", b"1. A C\n\n", b"A C\n...\n"])
def test_an_endless_file_ends(side, line):
    class Endless:
        def read(self, size):
            return line * 100

    with patch.object(text_input, "LONG_LIST", 100):
        verdict = side.check(Endless(), 2)
    assert (verdict.status, verdict.valid_moves) == ("unsolved" if b"..." in line else "illegal", 1)
    assert verdict.total_moves is None


def test_a_long_list_waits_in_a_file():
    text = written(solve(8), "{step}. {source} -> {target}").decode().replace("0.", "0)")
    with patch.object(spool, "MEMORY_BYTES", 1000):
        assert checked(f"{text}Again:\n{text}", 8).status == "optimal"


def test_too_much_text_that_is_not_uniform_is_refused_before_it_is_read():
    with patch.object(folding, "MOST_TEXT", 10_000), patch.object(text_input, "read", None):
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


FRAGMENTS = [
    *"[](){},;:\"'#|.-\n\n\n 012AC",
    *("move ", "disk ", " from ", " to ", "->", "...", "moves = [", "```\n", "from,to\n"),
    *("<think>", "</think>", "<answer>", "</answer>", "[1,0,2]", "A -> C\n", "\x1b", "\0"),
]


@given(st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join), max_size=8))
def test_any_text_gets_a_printable_verdict(texts):
    for text in texts:
        verdict = checked(text, 2)
        assert " ".join([verdict.message, *verdict.notes]).isprintable()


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


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_no_verdict_depends_on_where_a_block_ends(side, size):
    lines = "".join(f"\x1b[1m{k}\x1b[0m: {a} → {b}\r\n" for k, (_, a, b) in enumerate(solve(9), 1))
    data = f"<think>{'A -> C, ' * 900}</think>{lines}512: A → C".encode()
    expected = side.check(data, 9)
    assert expected.message.startswith("Move 512 (line 512) is illegal")
    with patch.object(source, "BLOCK_SIZE", size):
        assert vars(side.check(data, 9)) == vars(expected)


@pytest.mark.parametrize("damage", [b"\xff", b"\xe2\x86", b"\x81"])
def test_a_bad_byte_spoils_only_itself(damage):
    lines = ["Süd → b (fine %s)", "Süd → c", "b → c"]
    assert_optimal("\n".join(lines).encode().replace(b"%s", damage), pegs=("Süd", "b", "c"))
    assert_optimal("A → B\nA → C\nB → C".encode() + b"\xe2\x86")


def test_a_str_is_never_sniffed():
    assert_optimal("\0" * 40 + "\n\n" + LINES)
    assert_optimal("\x93NUMPY is a format.\n" + LINES)


@given(format=st.sampled_from(FORMATS), share=st.floats(0.3, 1))
def test_a_file_cut_anywhere_is_never_illegal(format, share):
    pegs = ("left", "mid", "right")
    data = written(solve(5, pegs=pegs), format)
    verdict = checked(data[: max(140, int(share * len(data)))], 5, pegs=pegs)
    assert verdict.status in ("unsolved", "optimal"), verdict
    assert verdict.first_detour is None
