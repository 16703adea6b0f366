"""What this machine offers: processors and memory."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from .._model.wording import counted, show_bytes

_SURELY_FITS = 64 << 20
_OWN_CGROUPS, _CGROUP_ROOT = "/proc/self/cgroup", "/sys/fs/cgroup"
_MEMINFO = "/proc/meminfo"


def processor_count() -> int:
    """How many processors this process may use."""
    if sys.version_info >= (3, 13):
        return os.process_cpu_count() or 1
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def require_memory(count: int, noun: str, bytes_each: int, lazy_way: str) -> None:
    """Refuse at once what would otherwise end in swapping or the out-of-memory killer."""
    needed = count * bytes_each
    if needed > _SURELY_FITS and needed > (limit := memory_limit()):
        raise MemoryError(
            f"{counted(count, noun)} need {show_bytes(needed)}, and this machine has "
            f"{show_bytes(limit)} of memory; {lazy_way}"
        )


def require_list_memory(moves: int) -> None:
    pointer = 8  # both engines share one Move among all its occurrences
    require_memory(moves, "move", pointer, "solve() gives them lazily, to iterate or slice")


class Allowance:
    """The memory of a search, whose need is not known beforehand. It asks before each large piece.

    Linux promises more memory than it has, and kills the process that uses it. So this looks at
    what is free at that moment, which also takes other threads and processes into account.
    """

    def __init__(self) -> None:
        self.taken = 0

    def grant(self, size: int) -> None:
        needed = self.taken + size
        if needed > _SURELY_FITS // 2:
            margin = _SURELY_FITS + needed // 16  # for its lists, which grow without asking
            limit = memory_limit()
            if needed + margin > limit or size + margin > free_memory():
                raise MemoryError(
                    f"the search has taken {show_bytes(self.taken)} and needs more than is free; "
                    f"this machine has {show_bytes(limit)} of memory"
                )
        self.taken = needed


def memory_limit() -> int:
    """The physical memory, or the container's or the process's limit if that is lower.

    No library tells this: psutil knows nothing of cgroups.
    """
    limits = [sys.maxsize]
    if sys.platform == "win32":
        limits.append(_windows_memory().total)
    else:
        import resource

        limits.append(resource.getrlimit(resource.RLIMIT_AS)[0])
        with suppress(OSError, ValueError):
            limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
        for folder, names in _cgroups():
            with suppress(OSError, ValueError):
                limits.append(_number_in(folder, names.limit))
    return min(limit for limit in limits if limit > 0)


def free_memory() -> int:
    """What could be taken now without swapping, as far as the system tells. macOS does not."""
    free = [sys.maxsize]
    if sys.platform == "win32":
        free.append(_windows_memory().available)
    with suppress(OSError, ValueError):
        free.append(1024 * _field_in(_MEMINFO, "MemAvailable:"))
    for folder, names in _cgroups():
        with suppress(OSError, ValueError):
            # Cached files count as free, as the system drops them when memory is needed.
            cached = _field_in(os.path.join(folder, "memory.stat"), *names.cached)
            free.append(_number_in(folder, names.limit) - _number_in(folder, names.used) + cached)
    return min(free)


class _Memory(NamedTuple):
    total: int
    available: int


def _windows_memory() -> _Memory:
    if sys.platform == "win32":
        import ctypes

        status = (ctypes.c_uint64 * 8)(64)  # MEMORYSTATUSEX, which begins with its own size
        if ctypes.windll.kernel32.GlobalMemoryStatusEx(status):
            return _Memory(status[1], status[2])
    return _Memory(sys.maxsize, sys.maxsize)


class _Names(NamedTuple):
    limit: str  # files of a cgroup
    used: str
    cached: tuple[str, ...]  # fields of its memory.stat


_VERSION_2 = _Names("memory.max", "memory.current", ("active_file", "inactive_file"))
_VERSION_1 = _Names(
    "memory.limit_in_bytes", "memory.usage_in_bytes", ("total_active_file", "total_inactive_file")
)


def _cgroups() -> Iterator[tuple[str, _Names]]:
    """This process's cgroup and all those above it, as any of them may set a limit."""
    with suppress(OSError), open(_OWN_CGROUPS, errors="surrogateescape") as lines:
        for _, controllers, group in (line.rstrip("\n").split(":", 2) for line in lines):
            if not controllers or "memory" in controllers.split(","):
                names, folders = _VERSION_1 if controllers else _VERSION_2, group.split("/")
                for depth in range(len(folders), 0, -1):
                    yield os.path.join(_CGROUP_ROOT, controllers, *folders[1:depth]), names


def _number_in(folder: str, name: str) -> int:
    with open(os.path.join(folder, name), "rb") as file:
        return int(file.read())


def _field_in(path: str, *names: str) -> int:
    """The sum of some fields, in a file with a name and a number on each line."""
    with open(path) as lines:
        numbers = [int(number) for name, number, *_ in map(str.split, lines) if name in names]
    if not numbers:
        raise ValueError(f"{path} has none of {names}")
    return sum(numbers)
