"""The command as a process: pipes, signals and terminals."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from support import linux_only, posix_only, run_python, windows_only

COMMAND = [sys.executable, "-m", "hanoi_fast"]
PIPE = subprocess.PIPE
# A number in the locale's form is written one line at a time, so it lasts without filling a disk.
SLOW = ["--format", "{step:>9n}"]
HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"


@contextmanager
def started(*args, **streams):
    streams = {"stdout": PIPE, "stderr": PIPE, "stdin": PIPE, **streams}
    if sys.platform != "win32":  # a shell starts background jobs with SIGINT ignored
        streams["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen([*COMMAND, *map(str, args)], env=environment, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


class Terminal:
    def __init__(self):
        self.screen, self.device = os.openpty()
        self.shown = b""

    def wait_for(self, text):
        deadline = time.monotonic() + 60
        while text not in self.shown:
            assert time.monotonic() < deadline, self.shown
            if select.select([self.screen], [], [], 0.1)[0]:
                self.shown += os.read(self.screen, 1 << 16)


@pytest.fixture
def terminal():
    terminal = Terminal()
    yield terminal
    os.close(terminal.screen)
    os.close(terminal.device)


def test_start_up_imports_nothing_heavy():
    code = """
import sys
from hanoi_fast._cli import main
main(["solve", "1"])
print({"numpy", "rich", "dataclasses", "json"} & set(sys.modules) - set(sys.argv))
"""
    already = run_python(
        "import sys, argparse; argparse.ArgumentParser().add_argument('x'); print(*sys.modules)"
    )
    assert (
        run_python(code, *set(already.split()) - {"numpy", "rich"}).split("\n")[1].strip()
        == "set()"
    )


@pytest.mark.parametrize("command", ["solve", "trace"])
def test_a_closed_pipe_ends_quietly(command):
    with started(command, 4096) as process:
        assert process.stdout.readline() in (b"move 1 from A to B\n", b"hanoi(4096, A, B, C)\n")
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_a_closed_pipe_does_not_change_the_verdict():
    with started("check", 1) as process:
        process.stdout.close()
        process.stdin.write(b"A B\n")
        process.stdin.close()
        assert process.wait(60) == 1


def test_the_null_device_is_no_terminal():
    with open(os.devnull, "wb") as null:
        for extra in [], ["-o", os.devnull]:
            with started("solve", 3, "--format", "npy", *extra, stdout=null) as process:
                assert (process.wait(60), process.stderr.read()) == (0, b"")


@windows_only
def test_wide_labels_on_a_console():
    code = """
import sys
from hanoi_fast._cli import main
sys.stdout = open("CONOUT$", "w", encoding="utf-8")
assert type(sys.stdout.buffer.raw).__name__ == "_WindowsConsoleIO"
sys.exit(main(["solve", "14", "--pegs", "\\u5de6,\\u4e2d,\\u53f3"]))
"""
    command = [sys.executable, "-c", code]
    subprocess.run(command, creationflags=subprocess.CREATE_NO_WINDOW, timeout=120, check=True)


def test_score_answers_each_row_as_it_comes():
    with started("score", "-") as process:
        for _ in range(2):
            process.stdin.write(b'{"n": 1, "answer": "A C"}\n')
            process.stdin.flush()
            assert b'"optimal"' in process.stdout.readline()


@linux_only
def test_a_full_disk_is_one_line():
    with open("/dev/full", "wb") as full, started("count", 3, stdout=full) as process:
        assert process.wait(60) == 2
        assert process.stderr.read() == b"hanoi-fast: error: No space left on device\n"


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_the_older_file(tmp_path, number):
    older = tmp_path / "moves"
    older.write_text("older")
    code = f"""
import os, signal, sys
from hanoi_fast._cli import main
from hanoi_fast._fast import FastPlan
signal.signal(signal.SIGINT, signal.default_int_handler)
vars(os).pop("O_TMPFILE", None)  # so that there is a file to clean up
def file(*_):
    yield b"some moves"
    signal.raise_signal({int(number)})
FastPlan.file = file
sys.exit(main(["solve", "3", "-o", sys.argv[1]]))
"""
    done = subprocess.run([sys.executable, "-c", code, older], capture_output=True)
    assert (done.returncode, done.stderr) == (128 + number, b"")
    assert (os.listdir(tmp_path), older.read_text()) == (["moves"], "older")


@posix_only
def test_npy_is_not_put_on_a_terminal(terminal):
    for extra in [], ["-o", os.ttyname(terminal.device)]:
        with started("solve", 3, "--format", "npy", *extra, stdout=terminal.device) as process:
            assert process.wait(60) == 2
            assert b"not for a terminal" in process.stderr.read()


@posix_only
@pytest.mark.timing
def test_a_long_job_shows_progress(terminal):
    with started("solve", 29, *SLOW, "-o", os.devnull, stderr=terminal.device) as process:
        terminal.wait_for(b"B/s")
        process.send_signal(signal.SIGINT)
        terminal.wait_for(SHOW_CURSOR)
        assert process.wait(60) == 130
    assert b"5.4 GB" in terminal.shown


@posix_only
@pytest.mark.timing
def test_a_long_search_shows_progress(terminal):
    start = str([[*range(20, 1, -1)], [1], [], []])
    with started("count", 20, "--pegs", 4, "--start", start, stderr=terminal.device) as process:
        terminal.wait_for(b"Searching: the path has more than")
        process.send_signal(signal.SIGINT)
        terminal.wait_for(SHOW_CURSOR)
        assert process.wait(60) == 130


@posix_only
@pytest.mark.timing
def test_no_progress_where_the_moves_go(terminal):
    with started("solve", 29, *SLOW, stdout=terminal.device, stderr=terminal.device):
        terminal.wait_for(b" 1\r\n")
        time.sleep(0.6)
        terminal.wait_for(b" 30000\r\n")
    assert b"\x1b" not in terminal.shown


@posix_only
@pytest.mark.timing
def test_play_leaves_the_terminal_clean(terminal):
    with started("show", 64, "--play", "--pegs", "[red],b,c", stdout=terminal.device) as process:
        terminal.wait_for(b": disk 1 from [red] to b")
        process.send_signal(signal.SIGINT)
        terminal.wait_for(SHOW_CURSOR)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
    assert terminal.shown.rindex(SHOW_CURSOR) > terminal.shown.rindex(HIDE_CURSOR)


@posix_only
@pytest.mark.timing
def test_the_game_in_a_terminal(terminal):
    with started("play", 1, stdin=terminal.device, stdout=terminal.device) as process:
        terminal.wait_for(b"Move 1: ")
        os.write(terminal.screen, b"ac\n")
        terminal.wait_for(b"Solved in 1 move")
        assert process.wait(60) == 0


@posix_only
@pytest.mark.parametrize(("arguments", "status"), [("count x", 2), ("score -", 0), ("check 2", 1)])
def test_the_status_does_not_depend_on_standard_error(arguments, status):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "hanoi_fast", *arguments.split()]
    row = b'{"n": 1, "answer": "A C"}\n' if "score" in arguments else b"A C\n"
    done = subprocess.run(command, input=row, stdout=subprocess.DEVNULL, stderr=writer)
    os.close(writer)
    assert done.returncode == status


@posix_only
@pytest.mark.timing
def test_no_line_is_lost_where_standard_error_does_not_block():
    rows = "".join(f'{{"n": 1, "answer": "A C", "model": {k}}}\n' for k in range(3000))
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    command = [sys.executable, "-m", "hanoi_fast", "score", "-", "--by", "model"]
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": writer}
    with subprocess.Popen(command, **streams) as process, open(reader, "rb") as told:
        os.close(writer)
        process.stdin.write(rows.encode())
        process.stdin.close()
        time.sleep(1)
        assert len(told.readlines()) == 3002
