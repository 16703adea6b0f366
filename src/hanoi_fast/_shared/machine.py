"""What this machine offers: processors and memory."""

import os
import sys
from contextlib import suppress

from .arguments import counted, show_bytes

_SURELY_FITS = 64 << 20
_CGROUP_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"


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


def memory_limit() -> int:
    """The physical memory, or the container's or the process's limit if that is lower."""
    limits = [sys.maxsize]
    if sys.platform == "win32":
        import ctypes

        status = (ctypes.c_uint64 * 8)(64)  # MEMORYSTATUSEX: its own size, then the total
        if ctypes.windll.kernel32.GlobalMemoryStatusEx(status):
            limits.append(status[1])
    else:
        import resource

        limits.append(resource.getrlimit(resource.RLIMIT_AS)[0])
        with suppress(OSError, ValueError):
            limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
        for path in _CGROUP_LIMITS:
            with suppress(OSError, ValueError), open(path, "rb") as file:
                limits.append(int(file.read()))
    return min(limit for limit in limits if limit > 0)


def require_list_memory(moves: int) -> None:
    pointer = 8  # both sides share one Move among all its occurrences
    require_memory(moves, "move", pointer, "solve() gives them lazily, to iterate or slice")
