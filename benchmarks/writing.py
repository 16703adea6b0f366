"""Text and files, through the installed command."""

import inspect
import os
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from hanoi_fast import solve

from . import baselines
from .harness import Row, at_most, faster, race

COMMAND = str(Path(sysconfig.get_path("scripts"), "hanoi-fast"))
CONSTANT_BYTES = """
import sys
size, chunk = int(sys.argv[1]), memoryview(b"x" * int(sys.argv[2]))
with open(sys.argv[3] if sys.argv[3:] else 1, "wb", buffering=0) as out:
    while size:
        size -= out.write(chunk[:size])
"""
CHUNK_SIZES = 1 << 16, 1 << 18, 1 << 20  # the baseline is the best of these


def write() -> Iterator[Row]:
    """Text and files"""
    text_bytes = sum(len(f"move {disk} from A to C\n") << 27 - disk for disk in range(1, 28))
    baseline = "Python writing constant bytes"
    with tempfile.TemporaryDirectory() as folder:
        times = _against_constant_bytes(27, text_bytes, None)
        yield at_most("`hanoi-fast solve 27` into a pipe", baseline, times, 1.25)
        times = _against_constant_bytes(27, text_bytes, Path(folder, "moves.txt"))
        yield at_most("`hanoi-fast solve 27 -o moves.txt`", baseline, times, 1.1)
        times = _against_constant_bytes(30, 128 + 3 * (2**30 - 1), Path(folder, "moves.npy"))
        yield at_most("`hanoi-fast solve 30 -o moves.npy`", baseline, times, 1.25)

    def f_strings() -> None:
        with open(os.devnull, "w") as out:
            moves = enumerate(baselines.generator(20), 1)
            out.writelines(f"{step}: {source} -> {target}\n" for step, (_, source, target) in moves)

    times = race(lambda: solve(20).write(os.devnull, "{step}: {source} -> {target}"), f_strings)
    yield faster("a template with `{step}`, n = 20", "f-strings over the generator", times, 20)
    times = race(
        partial(_run, [COMMAND, "solve", "3"]),
        partial(_run, [sys.executable, "-c", "import argparse"]),
        rounds=30,
    )
    yield at_most("start-up: `hanoi-fast solve 3`", '`python -c "import argparse"`', times, 3)
    textbook = inspect.getsource(baselines._append)
    for n in 5, 16, 17:
        scripts = (
            f"from hanoi_fast import hanoi; hanoi({n})",
            f"Triple = tuple\n{textbook}\n_append({n}, 'A', 'B', 'C', [])",
        )
        times = race(*(partial(_run, [sys.executable, "-c", code]) for code in scripts), rounds=15)
        yield at_most(
            f"a script that calls `hanoi({n})` once", "the textbook's script", times, None
        )


def _against_constant_bytes(n: int, size: int, path: Path | None) -> list[float]:
    """Into a new file, or without a path into a pipe that `cat` drains."""
    commands = []
    for chunk in CHUNK_SIZES:  # ours runs beside each, so that both sides have as many tries
        commands.append([COMMAND, "solve", str(n), *(["-o", str(path)] if path else [])])
        arguments = [str(size), str(chunk), *([str(path)] if path else [])]
        commands.append([sys.executable, "-c", CONSTANT_BYTES, *arguments])

    def clear() -> None:
        if path and path.exists():
            assert path.stat().st_size == size
            path.unlink()
            os.sync()

    jobs = [partial(_run if path else _run_into_pipe, command) for command in commands]
    times = race(*jobs, before=clear)
    clear()
    return [min(times[::2]), min(times[1::2])]


def _run(command: list[str]) -> None:
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def _run_into_pipe(command: list[str]) -> None:
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as cat:
        subprocess.run(command, stdout=cat.stdin, stderr=subprocess.DEVNULL, check=True)
