"""Bad input gets the same clear error from both sides."""

from unittest.mock import patch

import numpy as np
import pytest
from support import linux_only, refused

from hanoi_fast._system import machine


@pytest.mark.parametrize("function", ["hanoi", "solve"])
@pytest.mark.parametrize("n", [3.0, "3", True, np.True_, None, [3]], ids=repr)
def test_n_must_be_an_integer(side, function, n):
    for cached in 1, 3:  # equal to True and 3.0 as keys
        getattr(side, function)(cached)
    refused(TypeError, "n must be an integer, got", lambda side: getattr(side, function)(n))


@pytest.mark.parametrize("function", ["hanoi", "solve"])
@pytest.mark.parametrize("n", [-1, 4097, 10**5000], ids=["negative", "4097", "huge"])
def test_n_must_be_in_range(function, n):
    refused(ValueError, "n must be from 0 to 4096", lambda side: getattr(side, function)(n))


@pytest.mark.parametrize(
    ("keywords", "error", "match"),
    [
        ({"pegs": "123"}, ValueError, r"write pegs=\(1, 2, 3\)"),
        ({"pegs": "A,B,C"}, ValueError, r"write pegs=\('A', 'B', 'C'\)"),
        ({"pegs": "left mid right"}, ValueError, r"write pegs=\('left', 'mid', 'right'\)"),
        ({"pegs": "4"}, ValueError, "write pegs=4"),
        ({"pegs": "AB"}, ValueError, "from 3 to 26 labels"),
        ({"pegs": range(10**30)}, ValueError, "from 3 to 26 labels"),
        ({"pegs": 2}, ValueError, "from 3 to 26"),
        ({"pegs": 27}, ValueError, "from 3 to 26"),
        ({"pegs": "ABA"}, ValueError, "distinct"),
        ({"pegs": ("A", 1, 2)}, ValueError, "all str or all int"),
        ({"pegs": ("A", "", "C")}, ValueError, "non-empty"),
        ({"pegs": (-1, 0, 1)}, ValueError, "0 or more"),
        ({"pegs": ("A", "B\n", "C")}, ValueError, "control characters"),
        ({"pegs": ("A", "\x1b[2J", "C")}, ValueError, "control characters"),
        ({"pegs": ("A", "\u202eB", "C")}, ValueError, "control characters"),
        ({"pegs": ("A", "\ud800", "C")}, ValueError, "control characters"),
        ({"pegs": (False, True, 2)}, TypeError, "str or an int"),
        ({"pegs": (0.0, 1.0, 2.0)}, TypeError, "str or an int"),
        ({"pegs": {"A", "B", "C"}}, TypeError, "sequence of labels"),
        ({"pegs": None}, TypeError, "sequence of labels"),
        ({"pegs": True}, TypeError, "integer"),
        ({"start": "D"}, ValueError, "start must be one of the pegs 'A', 'B', 'C', got 'D'"),
        ({"goal": 2}, ValueError, "goal must be one of the pegs"),
        ({"goal": 2.0}, TypeError, "label or a state"),
        ({"start": [[3, 2, 1], []]}, ValueError, "3 stacks"),
        ({"start": [[3, 2, 1], 0, 0]}, TypeError, "sequence of disks on peg 'B'"),
        ({"start": [0, 0]}, ValueError, "a peg code for each of 3 disks"),
        ({"start": [0, 3, 0]}, ValueError, "has 3 for disk 2; peg codes are 0, 1, 2"),
        ({"start": [[3, 1], [], []]}, ValueError, "missing disk 2"),
        ({"start": [[3, 2, 1], [], [2]]}, ValueError, "disk 2 twice: on peg 'A' and on peg 'C'"),
        ({"start": [[3, 2, 1], [4], []]}, ValueError, "disk 4 on peg 'B'"),
        ({"start": [[3, 2, 1.0], [], []]}, TypeError, "disk of start on peg 'A'"),
        (
            {"goal": [[], [3, 1, 2], []]},
            ValueError,
            "disk 2 on the smaller disk 1 on peg 'B'; list",
        ),
        ({"start": [[1, 2, 3], [], []]}, ValueError, "given top to bottom"),
        ({"rule": "Cyclic"}, ValueError, "'classic', 'cyclic', 'adjacent'"),
        ({"rule": None}, TypeError, "rule must be one of"),
    ],
)
def test_bad_puzzles(keywords, error, match):
    refused(error, match, lambda side: side.solve(3, **keywords))


def test_bad_labels_for_hanoi():
    refused(ValueError, "distinct", lambda side: side.hanoi(3, "A", "A", "C"))
    refused(TypeError, "spare must be a str or an int", lambda side: side.hanoi(3, "A", [], "C"))
    refused(TypeError, "source must be", lambda side: side.hanoi(3, None, None, None))


def test_solve_is_keyword_only():
    refused(TypeError, "positional", lambda side: side.solve(3, "ABC"))


@pytest.mark.parametrize("index", [7, -8, 10**5000], ids=["7", "-8", "huge"])
def test_index_out_of_range(index):
    refused(IndexError, "out of range for 7 moves", lambda side: side.solve(3)[index])
    refused(IndexError, "out of range", lambda side: side.solve(3)[::2][index])


def test_bad_indexes():
    refused(TypeError, "integer", lambda side: side.solve(3)[1.0])
    refused(IndexError, "k must be from 0 to 7, got 8", lambda side: side.solve(3).state(8))
    refused(IndexError, "k must be from 0 to 7, got -1", lambda side: side.solve(3).state(-1))
    refused(ValueError, "zero", lambda side: side.solve(3)[::0])


@pytest.mark.parametrize(("n", "size"), [(50, "9.01 PB"), (4096, "8.36e1233 bytes")])
def test_a_list_that_cannot_fit(n, size):
    refused(MemoryError, f"need {size}.*solve", lambda side: side.hanoi(n))


def test_an_array_that_cannot_fit():
    refused(MemoryError, "need 3.38 PB.*slices", lambda side: side.solve(50).to_numpy())
    refused(MemoryError, "slices", lambda side: np.asarray(side.solve(64)))


@linux_only
@pytest.mark.parametrize(
    ("own", "file"),
    [
        ("0::/slurm/job/task", "slurm/job/task/memory.max"),
        ("0::/slurm/job/task", "slurm/job/memory.max"),
        ("0::/outside/the/container", "memory.max"),
        ("5:cpu:/other\n4:memory:/slurm/job\n0::/", "memory/slurm/memory.limit_in_bytes"),
    ],
)
def test_the_limit_of_any_enclosing_cgroup_holds(tmp_path, own, file):
    (tmp_path / "own").write_text(own + "\n")
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / "memory.max").write_text("max\n")
    (tmp_path / file).write_text("100000000\n")
    with patch.multiple(machine, _OWN_CGROUPS=tmp_path / "own", _CGROUP_ROOT=tmp_path):
        refused(MemoryError, "has 100 MB", lambda side: side.solve(26).to_numpy())


@linux_only
def test_the_limit_of_the_process_holds():
    with patch("resource.getrlimit", return_value=(10**8, -1)):
        refused(MemoryError, "has 100 MB", lambda side: side.solve(26).to_numpy())


@pytest.mark.parametrize(
    ("own", "files"),
    [
        (
            "0::/job",
            {
                "job/memory.max": "900",
                "job/memory.current": "800",
                "job/memory.stat": "anon 9\nactive_file 20\ninactive_file 30",
            },
        ),
        (
            "3:memory:/",
            {
                "memory/memory.limit_in_bytes": "900",
                "memory/memory.usage_in_bytes": "800",
                "memory/memory.stat": "total_inactive_file 50",
            },
        ),
    ],
)
def test_what_is_free_in_a_cgroup_counts_its_cache(tmp_path, own, files):
    for name, text in {**files, "own": own}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    with patch.multiple(machine, _OWN_CGROUPS=tmp_path / "own", _CGROUP_ROOT=tmp_path):
        assert machine.free_memory() == 150
