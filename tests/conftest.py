import _thread
import gc
import io
import shlex
import signal
import sys
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from support import PLATFORM

import hanoi_fast
from hanoi_fast import reference
from hanoi_fast._cli import main
from hanoi_fast._system import files, machine, permissions, waiting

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


@pytest.fixture(autouse=sys.platform != PLATFORM, scope="session")
def _forced_platform():
    """On Linux, HANOI_FORCE_PLATFORM=darwin or win32 has `_system` take those branches."""
    import fcntl

    with pytest.MonkeyPatch.context() as patches:
        for module in files, machine, permissions, waiting:
            patches.setattr(module, "sys", SimpleNamespace(**vars(sys) | {"platform": PLATFORM}))
        patches.setattr(fcntl, "F_FULLFSYNC", fcntl.F_GETFD, raising=False)  # so that it succeeds
        patches.setattr(machine, "_windows_memory", lambda: machine._Memory(8 << 30, 4 << 30))
        yield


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
