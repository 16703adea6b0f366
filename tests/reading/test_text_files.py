"""Text from files: encodings, kinds of file, and all that `write` makes."""

import io
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD_LABELS, FORMATS, checked, puzzles, written
from texts import LINES, assert_optimal, spelled

from hanoi_fast import check, solve
from hanoi_fast._system import text as source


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
