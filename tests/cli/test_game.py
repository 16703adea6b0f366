"""hanoi-fast play, on piped input."""

import pytest
from rich.cells import cell_len
from support import written

from hanoi_fast import solve


@pytest.mark.parametrize(
    ("puzzle", "typed"),
    [
        ("1", "A C"),
        ("1", "ac"),
        ("1", "\ufeff\r\n a -> c \r\n"),
        ("1", "Move disk 1 from A to C"),
        ("1 --pegs 1,2,3", "13"),
        ("1 --pegs left,mid,right", "Left to RIGHT"),
        ("1 --pegs a,b,A", "aA"),
        ("1 --pegs [red],b,[/]", "[red] [/]"),
        ("1", "ab\nUndo\nundo\nca\naa\nA D\nnonsense\nhint\nac\nca"),
    ],
)
def test_moves_as_people_type_them(run, puzzle, typed):
    status, out, err = run(f"play {puzzle}", typed.encode())
    assert (status, err) == (0, "")
    assert out.endswith("Solved in 1 move; the fewest possible is 1.\n")


def test_an_illegal_move_is_explained_and_not_counted(run):
    status, out, _ = run("play 2", b"ac\nac\ncb\nac\nbc\n")
    assert "Move 2 is illegal: it puts disk 2 on the smaller disk 1 on peg C." in out
    assert (status, out.splitlines()[-1]) == (0, "Solved in 4 moves; the fewest possible is 3.")


@pytest.mark.parametrize("ending", [b"", b"quit\nac\nbc\n", b"\xff\x1b[2J"])
def test_giving_up(run, ending):
    status, out, _ = run("play 2", b"ab\n" + ending)
    assert (status, out.splitlines()[-1]) == (
        1,
        "Not solved after 1 move; the fewest possible is 3.",
    )
    assert "\x1b" not in out


def test_an_ambiguous_move_is_not_guessed(run):
    assert "is not one move" in run("play 1 --pegs 1,2,11", b"111")[1]


@pytest.mark.parametrize(
    ("options", "keywords"),
    [
        ("", {}),
        ("--pegs 4", {"pegs": 4}),
        ("--rule cyclic", {"rule": "cyclic"}),
        ("--goal [[3],[1],[2]]", {"goal": [[3], [1], [2]]}),
    ],
)
def test_hints_follow_a_shortest_way(run, options, keywords):
    s = solve(3, **keywords)
    status, out, _ = run(f"play 3 {options}", written(s, "hint\n{source} {target}"))
    hints = [line for line in out.splitlines() if line.startswith("Hint")]
    assert status == 0
    assert [int(hint.split()[-4]) for hint in hints] == list(range(s.size, 0, -1))


def test_hints_where_no_search_can_go(run):
    s = solve(40, pegs=6)
    out = run("play 40 --pegs 6", written(s[:5], "pairs") + b"hint")[1]
    assert "Hint: move disk {} from {} to {}".format(*s[5]) in out


@pytest.mark.parametrize("columns", [12, 50, 200])
@pytest.mark.parametrize("line", ["play 40", "show 40", "show 3 --pegs a,b," + "c" * 60])
def test_boards_fit_the_terminal(run, monkeypatch, line, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    out = run(line)[1]
    board = out.split("\n\n")[1] if line.startswith("play") else out
    assert min(columns // 2, 100) < max(map(cell_len, board.splitlines())) <= columns
    assert board.count("C") == 1 or board.count("c") == 60


def test_the_optimum_is_searched_for_where_check_does_not_know_it(run):
    size = solve(11, pegs=4, rule="adjacent").size
    assert run("play 11 --pegs 4 --rule adjacent")[1].endswith(f"possible is {size:,}.\n")
