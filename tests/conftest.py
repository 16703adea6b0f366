import _thread
import gc
import io
import shlex
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

import hanoi_fast
from hanoi_fast import reference
from hanoi_fast._cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(params=[hanoi_fast, reference], ids=["fast", "reference"], scope="session")
def side(request):
    """Each behavioural test runs on both implementations."""
    return request.param


@pytest.fixture
def ctrl_c():
    """A process that was started in the background ignores SIGINT. And Python drops a
    KeyboardInterrupt that lands in a callback of the garbage collector, such as Hypothesis has.
    """
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.disable()
    yield _thread.interrupt_main
    gc.enable()
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """The command, called in this process."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.chdir(tmp_path)

    def run(line, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main(shlex.split(line))
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run
