"""Long texts: a uniform file is folded whatever its form, and other text has a limit."""

import io
from unittest.mock import patch

import numpy as np
import pytest
from support import checked

from hanoi_fast import check, hanoi
from hanoi_fast._reading import folding, templates, tokens
from hanoi_fast._reading.lexicon import Lexicon


def written(template, n, pegs="ABC"):
    moves = enumerate(hanoi(n, *pegs), 1)
    return [template.format(step=k, disk=d, source=s, target=t) + "\n" for k, (d, s, t) in moves]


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
    assert checked("".join(written(template, 11)), 11, format=template).status == "optimal"


@pytest.mark.parametrize("format", [None, "text"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_blank_lines_do_not_end_a_run(little_room, format, newline):
    lines = written("move {disk} from {source} to {target}", 11)
    lines[1500] = "move 11 from C to C\n"
    text = "\n".join("".join(lines[at : at + 10]) for at in range(0, len(lines), 10))
    verdict = checked(text.replace("\n", newline), 11, format=format)
    assert verdict.message.startswith("Move 1501 (line 1651) is illegal")


@pytest.mark.parametrize("pegs", [("T1", "T2", "T3"), ("source", "spare", "target")], ids=str)
def test_awkward_labels_are_scanned_by_the_kernel(little_room, pegs):
    lines = written("move {disk} from {source} to {target}", 11, pegs)
    assert checked("".join(lines), 11, pegs=pegs).status == "optimal"
    del lines[1023]
    assert checked("".join(lines), 11, pegs=pegs).valid_moves == 2046


def test_too_many_tokens_are_refused_before_any_is_made():
    with patch.object(tokens, "MOST_TOKENS", 40), patch.object(tokens, "Token", None):
        assert "over 40 words, marks and lines" in check("Some prose, at length. " * 7, 3).message


def test_a_comment_after_a_tuple_is_one_token():
    moves = "".join(f"[{d}, {s}, {t}],  # {'so on, ' * 50}\n" for d, s, t in hanoi(3, 0, 1, 2))
    with patch.object(tokens, "MOST_TOKENS", 80):
        assert check(f"moves = [\n{moves}]", 3).status == "optimal"


def test_no_long_word_is_kept():
    lexicon = Lexicon(("A", "B", "C"), str, 3, ())
    text = f"short {'long' * 1000}"
    assert len(tokens.lines_of(lexicon, text, 0, len(text))[0]) == 2
    assert lexicon.kept_meanings.cache_info().currsize == 1
