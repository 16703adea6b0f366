"""The hanoi-fast command, called in this process."""

import json
import re
import sys
from itertools import permutations
from unittest.mock import patch

import numpy as np
import pytest

import hanoi_fast
from hanoi_fast import draw, solve
from hanoi_fast._cli import rows as rows_of_json

WORDS = "--pegs starting,temporary,destination"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("solve 3 --limit 2", "move 1 from A to C\nmove 2 from A to B\n"),
        (
            f"solve 3 {WORDS} --format sentence --limit 1",
            "Move disk 1 from starting to destination!\n",
        ),
        ("solve 64 --skip 9223372036854775807 --limit 1", "move 64 from A to C\n"),
        ("solve 3 --skip 6 --format {step} -o -", "7\n"),
        ("solve 3 --skip 99", ""),
        ("solve 1 --pegs '1, 2, 3' --start 2 --format json", "[\n  [1, 2, 3]\n]\n"),
        ("solve 1 --pegs 5 --format pairs", "A E\n"),
        ("solve 1 --pegs LMR --rule adjacent --format pairs", "L M\nM R\n"),
        ("solve 1 --pegs [a],[b],é --start [b] --format pairs", "[b] é\n"),
        ("solve 1 --pegs 1,2,3 --rule 1:2,2:3,3:1,2:1 --format pairs", "1 2\n2 3\n"),
        ("count 2 --pegs 4 --start [3,0]", "3\n"),
        ("count 64", "18446744073709551615\n"),
        ("count 3 --start '[[3], [], [2, 1]]' --goal [[2,1],[],[3]]", "5\n"),
        (
            "trace 1",
            "hanoi(1, A, B, C)\n  hanoi(0, A, C, B)\n  move 1 from A to C\n  hanoi(0, B, A, C)\n",
        ),
        ("show 3 --at 3", draw.board([[3], [2, 1], []]) + "\n"),
        ("--version", f"hanoi-fast {hanoi_fast.__version__}\n"),
    ],
)
def test_exact_output(run, line, expected):
    assert run(line) == (0, expected, "")


@pytest.mark.parametrize(
    ("n", "time"),
    [
        (0, "0 seconds"),
        (1, "1 second"),
        (10, "about 17.1 minutes"),
        (15, "about 9.1 hours"),
        (20, "about 12.1 days"),
        (40, "about 34,800 years"),
        (64, "about 585 billion years"),
        (4096, "about 3.31e1225 years"),
    ],
)
def test_time(run, n, time):
    assert run(f"count {n} --time")[1] == f"{2**n - 1}\nThat takes {time} at one move a second.\n"


def test_trace(run):
    lines = run(f"trace 3 {WORDS}")[1].splitlines()
    assert lines[:2] == [
        "hanoi(3, starting, temporary, destination)",
        "  hanoi(2, starting, destination, temporary)",
    ]
    assert sum("hanoi(" in line for line in lines) == 15
    moves = [line.strip() for line in lines if "move" in line]
    assert moves == run(f"solve 3 {WORDS}")[1].splitlines()


def test_files(run, tmp_path):
    assert run("solve 9 -o moves.npy") == run("show 4 --at 2 --limit 5 -o a.svg") == (0, "", "")
    assert np.array_equal(np.load("moves.npy"), solve(9).to_numpy())
    assert (tmp_path / "a.svg").read_text() == draw.svg(solve(4)[2:7])
    assert run("check 9 --pegs A,B,C moves.npy")[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required: COMMAND"),
        ("dance", "invalid choice"),
        ("solve", "required: N"),
        ("solve three", "whole number"),
        ("solve -1", "whole number"),
        ("solve 5000", "from 0 to 4096"),
        ("solve 3 --skip -1", "whole number"),
        ("solve 3 --lim 1", "unrecognized"),
        ("solve 3 \x1b[2J", r"\x1b[2J"),
        ("solve 3 --pegs A,B", "from 3 to 26"),
        ("solve 3 --pegs A,,C", "non-empty"),
        ("solve 3 --start [[1,2,3],[],[]]", "top to bottom"),
        ("solve 3 --start [[3,2,1]", "JSON such as"),
        ("solve 15 --pegs 4 --rule cyclic", "the limit is 14 disks"),
        ("solve 3 --rule A:B,B:A", "peg 'C' cannot be reached"),
        ("solve 3 --rule Cyclic", "moves such as A:B"),
        ("solve 3 --format yaml", "text, sentence"),
        ("solve 3 -o missing/moves", "missing/moves: "),
        ("solve 60 -o moves", "needs at least 21.9 EB"),
        ("trace 3 --pegs 4", "must be three"),
        ("show 3 --at 8", "--at must be from 0 to 7"),
        ("solve 3 -o a.xlsx", "cannot write .xlsx files, only .csv"),
        ("show 3 -o a.gif", "cannot write .gif files, only .svg"),
        ("show 3 --play", "needs a terminal"),
        ("show 30 -o a.svg", "slice them with --at K and --limit M"),
        ("check 3 missing", "missing: No such file"),
        ("score missing", "missing: No such file"),
    ],
)
def test_a_mistake_is_one_line(run, tmp_path, line, cause):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert re.fullmatch(r"hanoi-fast: error: [ -~]+\n", err)
    assert cause in err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["", "solve", "count", "trace", "show", "check", "score"])
def test_help_has_examples(run, command):
    status, out, _ = run(f"{command} --help")
    assert status == 0
    assert f"examples:\n  hanoi-fast {command}" in out


def test_check(run):
    assert run("check 1 --pegs 3", b"A C") == (
        0,
        "optimal: Solved in 1 move, the fewest possible.\n",
        "",
    )
    assert run("check 1 -", b"A B")[0] == 1
    assert run("check 1", b"hello") == (
        2,
        "",
        "unreadable: No moves were found; if there are some, give pegs, or write each move on a "
        'line, as in "disk 1 from A to C".\n',
    )


def test_check_shows_the_board_at_the_illegal_move(run):
    status, out, err = run("check 2", b"1 3\n1 3\n")
    assert status == 1
    assert out.startswith("illegal: Move 2 (line 2) is illegal")
    assert out.endswith(draw.board([[2], [], [1]], (1, 2, 3)) + "\n")
    assert err == "note: Took the pegs to be 1, 2, 3.\n"


def test_check_as_json(run):
    status, out, _ = run("check 2 --json --pegs A,B,C", b"A B")
    assert status == 1
    assert json.loads(out) == {
        "status": "unsolved",
        "valid_moves": 1,
        "reason": None,
        "message": "Not solved after 1 legal move: disk 2 is on peg A instead of C, "
        "and the goal is 2 moves away.",
        "state": [[2], [1], []],
        "optimum": 3,
        "remaining": 2,
        "first_detour": None,
        "notes": [],
        "pegs": ["A", "B", "C"],
        "total_moves": 1,
        "ending": "complete",
        "first_false_state": None,
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_score_goes_on_after_broken_rows(run, encoding):
    rows = [
        ('{"id": "é", "n": 1, "answer": "A -> C", "pegs": null}', "é", "optimal"),
        ('{"id": 2, "n": 1, "answer": [[1, 0, 1]], "pegs": [0, 1, 2], "goal": 1}', 2, "optimal"),
        ('{"n": 1, "answer": "A -> C", "rule": "cyclic"}', None, "illegal"),
        ('{"id": 4, "n": 1, "answer": []}', 4, "unsolved"),
        ('{"id": 5, "n": 1', None, "unreadable"),
        ('{"id": 6, "n": "one", "answer": ""}', 6, "unreadable"),
        ('{"id": 7, "n": 1}', 7, "unreadable"),
        ('{"id": 8, "n": 1, "answer": null}', 8, "unreadable"),
        ('{"id": NaN, "n": 1, "answer": "A C"}', None, "unreadable"),
        ("[]", None, "unreadable"),
        ("[" * 5000, None, "unreadable"),
        ('{"n": 1, "answer": "A C"}' + " " * 20_000, None, "unreadable"),
    ]
    with patch.object(rows_of_json, "MAX_ROW_CHARACTERS", 10_000):
        status, out, err = run("score -", "\r\n\r\n".join(row[0] for row in rows).encode(encoding))
    verdicts = list(map(json.loads, out.splitlines()))
    assert [(v["id"], v["status"]) for v in verdicts] == [row[1:] for row in rows]
    assert len({tuple(verdict) for verdict in verdicts}) == 1
    for k, verdict in enumerate(verdicts[4:], 4):
        assert f"on line {2 * k + 1} is broken" in verdict["message"]
    assert (status, err) == (
        0,
        "12 rows: 2 optimal, 0 solved, 1 unsolved, 1 illegal, 8 unreadable\n",
    )


def test_check_takes_many_files(run, tmp_path):
    for name, text in {"ann": "A C", "bob": "A B", "cy": "hello"}.items():
        (tmp_path / name).write_text(text)
    status, out, err = run("check 1 ann missing --pegs ABC bob cy")
    assert [line.split(": ")[:2] for line in out.splitlines()] == [
        ["ann", "optimal"],
        ["missing", "unreadable"],
        ["bob", "unsolved"],
        ["cy", "unreadable"],
    ]
    assert (status, err) == (2, "")
    status, out, _ = run("check 1 ann bob --json")
    assert (status, [json.loads(line)["file"] for line in out.splitlines()]) == (1, ["ann", "bob"])
    assert run("check 1 ann ann")[0] == 0


def test_a_file_that_needs_an_extra_does_not_stop_the_rest(run, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    (tmp_path / "ann").write_text("PAR1")
    (tmp_path / "bob").write_text("A C")
    first, second = run("check 1 ann bob")[1].splitlines()
    assert first.startswith("ann: unreadable: Arrow and Parquet need pyarrow")
    assert second.startswith("bob: optimal")


def test_options_of_check(run):
    assert run("check 1 --disks 0", b"move disk 0 from A to C")[0] == 0
    assert "give disks" in run("check 1", b"move disk 0 from A to C")[1]
    assert run("check 1 --format '{target}<{source}'", b"C<A")[0] == 0
    assert [run(f"check 1 {flag}", b"A C\n...")[0] for flag in ("", "--strict")] == [0, 2]


def scored(run, rows, options=""):
    status, out, err = run(f"score - {options}", "\n".join(map(json.dumps, rows)).encode())
    assert status == 0
    return list(map(json.loads, out.splitlines())), err


def test_score_takes_a_harnesss_rows(run):
    rows = [
        {"model": "big", "n": 10.0, "out": {"text": "A C"}, "cost": float("nan")},
        {"model": "big", "n": "2", "out": {"text": "1 2\n1 3\n2 3"}, "start": "1", "goal": 3.0},
        {"model": "\x1b[2J", "n": 2, "out": {"text": [["1", "0", "1"]]}, "pegs": "4.0"},
        {"model": "big", "n": 2, "out": {"text": "A B\nA C\nB C\n..."}},
    ]
    verdicts, err = scored(
        run, rows, "--answer-field out.text --keep model,cost --by model,n --strict"
    )
    assert [v["status"] for v in verdicts] == ["unsolved", "optimal", "illegal", "unreadable"]
    assert list(verdicts[0].items())[:3] == [("id", None), ("model", "big"), ("cost", None)]
    assert err.splitlines()[:4] == [
        "model    n   rows  optimal  solved  unsolved  illegal  unreadable",
        "\\x1b[2J  2      1        0       0         0        1           0",
        "big      2      2        1       0         0        0           1",
        "big      10     1        0       0         1        0           0",
    ]


def test_score_says_once_that_a_file_is_an_array(run):
    for indent in None, 2:
        status, out, err = run("score -", json.dumps([{"n": 1}] * 3, indent=indent).encode())
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert "one JSON array" in err
    assert "cannot copy 'status'" in run("score - --keep status")[2]


def test_score_bounds_what_a_row_may_hold(run):
    rows = [{"n": 1, "answer": [[]] * 60}, {"n": 1, "answer": 'A C\n\\"' + "[," * 200}]
    with patch.object(rows_of_json, "MAX_ROW_VALUES", 100):
        verdicts, _ = scored(run, rows)
    assert "more than 100 brackets" in verdicts[0]["message"]
    assert verdicts[1]["valid_moves"] == 1


def test_a_bad_byte_leaves_the_id_alone(run):
    out = run("score -", '{"id": "é", "n": 1, "answer": "A C (%s)"}'.encode() % b"\xff")[1]
    assert json.loads(out)["id"] == "é"


def test_score_fails_where_no_row_has_an_answer(run):
    row = b'{"n": 1, "choices": [{"text": "A C"}]}\n'
    status, _, told = run("score -", row)
    assert (status, "'n', 'choices'; give --answer-field" in told) == (2, True)
    status, printed, _ = run("score - --answer-field choices.0.text", row)
    assert (status, json.loads(printed)["status"]) == (0, "optimal")
    assert run("score - --answer-field choices.1.text", row)[0] == 2


@pytest.mark.parametrize("names", list(permutations(["right", "wrong", "unreadable"], 2)))
def test_the_status_of_several_files_is_the_worst(run, tmp_path, names):
    files = {"right": ("A C", 0), "wrong": ("A B", 1), "unreadable": ("Hello.", 2)}
    for name in names:
        (tmp_path / name).write_text(files[name][0])
    assert run(f"check 1 {' '.join(names)}")[0] == max(files[name][1] for name in names)


def test_the_options_of_score_are_defaults_for_its_rows(run):
    rows = [
        {"answer": "a: 3 <= 2"},
        {"answer": "a: y <= x", "pegs": ["x", "y", "z"], "start": "x", "goal": "y"},
        {"answer": "b: 3 <= 2", "disks": ["b"], "n": None},
        {"answer": "2>3", "format": "{source}>{target}"},
        {"answer": [["a", 2, 3]]},
        {"answer": [{"role": "assistant", "content": "a: 3 <= 2"}]},
        {"answer": "a: 3 <= 2", "n": 2, "disks": ["a", "b"]},
        {"answer": "a: 3 <= 2", "rule": [[3, 2], [2, 1], [1, 3]]},
    ]
    options = "--n 1 --pegs 1,2,3 --start 2 --goal 3 --disks a --rule adjacent --keep n"
    verdicts, _ = scored(run, rows, options + " --format '{disk}: {target} <= {source}'")
    assert [v["status"] for v in verdicts] == [*["optimal"] * 6, "unsolved", "illegal"]
    assert [v["n"] for v in verdicts] == [1, 1, 1, 1, 1, 1, 2, 1]


def test_a_rows_format_counts_by_itself_only_if_it_is_a_template(run):
    rows = [{"n": 1, "answer": "C A", "format": name} for name in ("{target} {source}", "json")]
    assert [v["status"] for v in scored(run, rows)[0]] == ["optimal", "illegal"]


def test_score_takes_n_from_another_field(run):
    rows = [{"task": {"size": 1}, "n": 9, "answer": "A C"}, {"answer": "A C"}]
    verdicts, _ = scored(run, rows, "--n-field task.size --n 2")
    assert [v["status"] for v in verdicts] == ["optimal", "unsolved"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "no row has the field 'n': the fields are 'size', 'answer', 'model'; give --n"),
        ("--n-field disks", "no row has the field 'disks'"),
        ("--n 1 --by model,modle", "no row has the field 'modle'"),
        ("--n-field size --keep cost", "no row has the field 'cost'"),
        ("--pegs A,A,B", "pegs must be distinct"),
        ("--format '{x}'", "not a usable template"),
        ("--n 2 --disks a", "must have n = 2 names"),
    ],
)
def test_score_names_an_option_that_fits_no_row(run, options, cause):
    rows = b'{"size": 1, "answer": "A C"}\n{"size": 1, "answer": "A C", "model": null}\n'
    status, _, told = run(f"score - {options}", rows)
    assert (status, cause in told) == (2, True), told


@pytest.mark.parametrize("header", ["n,answer", '\ufeff"id";"n";"answer"', "n\tanswer"])
def test_score_says_that_it_takes_no_csv(run, header):
    status, out, told = run("score -", f"{header}\n1,A C\n".encode())
    assert (status, out, "takes JSON Lines" in told) == (2, "", True)
