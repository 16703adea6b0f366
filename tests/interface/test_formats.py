"""The bytes that `write` makes."""

import csv
import io
import json
from contextvars import copy_context
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD_LABELS, FORMATS, listed_windows, refused, windows, written

from hanoi_fast import reference, solve
from hanoi_fast._fast import write
from hanoi_fast._solution import formats
from hanoi_fast._system import progress

TEMPLATES = [
    "{step}: {source} -> {target}",
    "{{{step}}} {disk:>4}{step}é{source!r:^12}{target}}}{step!s}",
    "{step:>8,} {disk:03x}",
    "{step:1^7}{step:=+04d} {step!s:03}{step!r:é>2}",
    "#{disk}: {source}->{target}",
]


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        (None, "move 1 from A to B\nmove 2 from A to C\n"),
        ("text", "move 1 from A to B\nmove 2 from A to C\n"),
        ("sentence", "Move disk 1 from A to B!\nMove disk 2 from A to C!\n"),
        ("pairs", "A B\nA C\n"),
        ("csv", "disk,source,target\n1,A,B\n2,A,C\n"),
        ("json", '[\n  [1, "A", "B"],\n  [2, "A", "C"]\n]\n'),
        (
            "jsonl",
            '{"disk": 1, "source": "A", "target": "B"}\n'
            '{"disk": 2, "source": "A", "target": "C"}\n',
        ),
        ("{step:02}. {{{disk}}} {source}>{target}", "01. {1} A>B\n02. {2} A>C\n"),
    ],
)
def test_exact_text(side, format, expected):
    assert written(side.solve(2)[:2], format).decode() == expected


@given(listed_windows())
def test_lines_are_what_f_strings_make(window):
    *slices, moves, _ = window
    expected = {
        "text": [f"move {disk} from {a} to {b}" for disk, a, b in moves],
        "csv": ["disk,source,target", *(f"{disk},{a},{b}" for disk, a, b in moves)],
        "{target:>7}<{source!r} {disk:02}": [f"{b:>7}<{a!r} {disk:02}" for disk, a, b in moves],
    }
    for s in slices:
        for format, lines in expected.items():
            assert written(s, format).decode() == "".join(f"{line}\n" for line in lines)


@given(
    pair=windows(),
    format=st.sampled_from(FORMATS + TEMPLATES),
    chunk_runs=st.sampled_from([1, 7, write.CHUNK_BUNDLES]),
    run_bytes=st.sampled_from([1, 500, write.BUNDLE_BYTES]),
)
def test_the_sides_write_the_same_bytes_and_foresee_their_number(
    pair, format, chunk_runs, run_bytes
):
    if format == "pairs" and any(" " in str(peg) for peg in pair[0].pegs):
        format = "text"
    foreseen = []

    class Watcher:
        def stream(self, chunks, total):
            foreseen.append(total)
            return chunks

    context = copy_context()
    context.run(progress.watcher.set, Watcher())
    files = io.BytesIO(), io.BytesIO()
    with patch.multiple(write, CHUNK_BUNDLES=chunk_runs, BUNDLE_BYTES=run_bytes):
        for solution, file in zip(pair, files, strict=True):
            context.run(solution.write, file, format)
    assert files[0].getvalue() == files[1].getvalue()
    assert foreseen == [len(files[0].getvalue())] * 2


@pytest.mark.parametrize("spec", [">8", "08", "<3", "1^4", "2=+5", " d", "10", "#x", "06,", ".1e"])
def test_a_step_is_padded_as_an_f_string_pads_it(side, spec):
    lines = written(side.solve(11)[5:1200], f"[{{step:{spec}}}]").decode().splitlines()
    assert lines == [f"[{step:{spec}}]" for step in range(6, 1201)]


def test_more_formats_than_are_kept_stay_apart():
    for width in [*range(1, 40), 1]:
        text = written(solve(4), f"{{disk:{width}}}").decode()
        assert text == "".join(f"{disk:{width}}\n" for disk, _, _ in reference.hanoi(4))


@pytest.mark.parametrize("edge", [10, 1000, 2**32, 10**19, 2**64, 10**25])
def test_steps_count_in_the_whole_solution(side, edge):
    lines = written(side.solve(100)[edge - 3 : edge + 2], "{step}").split()
    assert list(map(int, lines)) == list(range(edge - 2, edge + 3))


@pytest.mark.parametrize("keywords", [{"n": 0}, {"n": 5}, {"n": 300, "pegs": 26}])
def test_npy_is_what_numpy_saves(side, keywords):
    saved = io.BytesIO()
    np.save(saved, side.solve(**keywords).to_numpy())
    assert written(side.solve(**keywords), "npy") == saved.getvalue()


def test_no_moves_make_valid_files(side):
    assert json.loads(written(side.solve(0), "json")) == []
    assert written(side.solve(0), "csv") == b"disk,source,target\n"
    assert written(side.solve(0), "{step}") == b""


@pytest.mark.parametrize("pegs", AWKWARD_LABELS, ids=ascii)
def test_labels_stay_text(side, pegs):
    s = side.solve(3, pegs=pegs)
    assert json.loads(written(s, "json")) == [list(move) for move in s]
    assert [json.loads(row) for row in written(s, "jsonl").splitlines()] == [m._asdict() for m in s]
    assert written(s, "{step} {source}").decode() == "".join(
        f"{step} {move.source}\n" for step, move in enumerate(s, 1)
    )
    _, *rows = csv.reader(io.StringIO(written(s, "csv").decode()))
    for (_, cell, _), move in zip(rows, s, strict=True):
        assert cell in (move.source, "'" + move.source)
        assert not cell.lstrip().startswith(tuple("=+-@"))


def test_csv_defuses_formulas_only(side):
    s = side.solve(2, pegs=("=1+1", "'=1+1", "'tis"))
    assert written(s[:2], "csv").decode().split()[1:] == ["1,'=1+1,''=1+1", "2,'=1+1,'tis"]


@pytest.mark.parametrize("label", ["a;=1+1", "a;=1+1;", "a; @x;+y", 'a;"=1"', "a,=1", "=1;'=1"])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_is_a_formula_however_it_is_split(side, label, delimiter):
    text = written(side.solve(2, pegs=(label, "b", "c")), "csv").decode()
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


@pytest.mark.parametrize(
    ("format", "match"),
    [
        ("yaml", "one of text, sentence, pairs, csv, tsv, json, jsonl, ndjson, npy, parquet, or a"),
        ("", "one of text"),
        ("{disk.__class__}", "not one of the fields"),
        ("{source[0]}", "not one of the fields"),
        ("{}", "not one of the fields"),
        ("{0}", "not one of the fields"),
        ("{disk:{step}}", "nests a field"),
        ("{step:c}", "control characters"),
        ("{disk:999999999}", "wider than 1000"),
        ("{disk:.99999f}", "wider than 1000"),
        ("{disk}" * 500, "longer than 1000"),
        ("{disk", "literal brace twice"),
        ("{source:d}", "Unknown format code"),
        ("{disk!x}", "conversion"),
        ("{step:f}", "too large"),
        ("{disk}\ud800", "surrogates"),
        ("pairs", "labels without spaces, got 'a b'"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_bad_formats(format, match):
    file = io.BytesIO()
    pegs = ("a b", "c", "d")
    refused(ValueError, match, lambda side: side.solve(2000, pegs=pegs).write(file, format))
    assert not file.getvalue()


def test_bad_arguments():
    refused(TypeError, "format must be a str", lambda side: side.solve(1).write(io.BytesIO(), 1))
    refused(TypeError, "path or a file object", lambda side: side.solve(1).write(1))
    refused(TypeError, "must be binary", lambda side: side.solve(1).write(io.StringIO(), "npy"))
    refused(OSError, "cannot hold", lambda side: side.solve(64).write(io.BytesIO(), "npy"))


def test_the_reference_raises_for_a_format_that_it_lacks(monkeypatch):
    monkeypatch.setattr(formats, "FORMATS", (*formats.FORMATS, "yaml"))
    with pytest.raises(NotImplementedError, match="no format 'yaml'"):
        written(reference.solve(2), "yaml")
