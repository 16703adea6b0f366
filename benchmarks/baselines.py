"""What users would otherwise write, written as well as they plausibly would."""

import ctypes
import re
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

Triple = tuple[int, Any, Any]


def memset(out: NDArray[Any], threads: int = 1) -> Callable[[], object]:
    """To a non-zero value: some processors have a faster path for zero."""
    address, size = out.ctypes.data, out.nbytes
    if threads == 1:
        return lambda: ctypes.memset(address, 1, size)

    def in_two() -> None:
        other = threading.Thread(target=ctypes.memset, args=(address, 1, size // 2))
        other.start()
        ctypes.memset(address + size // 2, 1, size - size // 2)
        other.join()

    return in_two


def empty_and_fill(shape: tuple[int, ...]) -> NDArray[np.uint8]:
    out = np.empty(shape, np.uint8)
    out.fill(1)
    return out


def textbook_list(n: int) -> list[Triple]:
    moves: list[Triple] = []
    _append(n, "A", "B", "C", moves)
    return moves


def _append(n: int, source: str, spare: str, target: str, moves: list[Triple]) -> None:
    if n:
        _append(n - 1, source, target, spare, moves)
        moves.append((n, source, target))
        _append(n - 1, spare, source, target, moves)


def write_moves(n: int, source: str, spare: str, target: str, file: TextIO) -> None:
    if n:
        write_moves(n - 1, source, target, spare, file)
        file.write(f"move {n} from {source} to {target}\n")
        write_moves(n - 1, spare, source, target, file)


def textbook_pairs(n: int) -> list[tuple[str, str]]:
    moves: list[tuple[str, str]] = []

    def carry(n: int, source: str, spare: str, target: str) -> None:
        if n:
            carry(n - 1, source, target, spare)
            moves.append((source, target))
            carry(n - 1, spare, source, target)

    carry(n, "A", "B", "C")
    return moves


def from_any_state(pegs: list[int]) -> list[Triple]:
    """To the tower on C. `pegs` has the peg of each disk, smallest first."""
    moves: list[Triple] = []

    def gather(n: int, target: int) -> None:
        if n and pegs[n - 1] == target:
            gather(n - 1, target)
        elif n:
            source = pegs[n - 1]
            spare = 3 - source - target
            gather(n - 1, spare)
            moves.append((n, "ABC"[source], "ABC"[target]))
            _append(n - 1, "ABC"[spare], "ABC"[source], "ABC"[target], moves)

    gather(len(pegs), 2)
    return moves


def unpack(moves: Iterable[Triple]) -> None:
    for _disk, _source, _target in moves:
        pass


def generator(n: int, source: str = "A", spare: str = "B", target: str = "C") -> Iterator[Triple]:
    if n:
        yield from generator(n - 1, source, target, spare)
        yield n, source, target
        yield from generator(n - 1, spare, source, target)


def exhaust(moves: Iterable[object]) -> None:
    for _ in moves:
        pass


def bit_formula(n: int, index: int) -> Triple:
    step = index + 1
    pegs = "ABC" if n % 2 else "ACB"
    source, target = (step & step - 1) % 3, ((step | step - 1) + 1) % 3
    return (step & -step).bit_length(), pegs[source], pegs[target]


def state_formula(n: int, k: int) -> tuple[tuple[int, ...], ...]:
    """Each bit of k tells whether its disk has moved."""
    piles: tuple[list[int], ...] = [], [], []
    source, spare, target = piles
    for disk in range(n, 0, -1):
        if k >> (disk - 1) & 1:
            target.append(disk)
            source, spare = spare, source
        else:
            source.append(disk)
            spare, target = target, spare
    return tuple(map(tuple, piles))


def numpy_formula(out: NDArray[np.uint8]) -> None:
    """For odd n, in chunks that stay in the cache."""
    for first in range(0, len(out), 1 << 16):
        rows = out[first : first + (1 << 16)]
        step = np.arange(first + 1, first + 1 + len(rows), dtype=np.uint32)
        rows[:, 0] = np.frexp((step & -step).astype(np.float32))[1]
        rows[:, 1] = (step & step - 1) % 3
        rows[:, 2] = ((step | step - 1) + 1) % 3


def numpy_take(indexes: NDArray[np.int64]) -> NDArray[np.uint8]:
    """For even n."""
    step, out = indexes + 1, np.empty((len(indexes), 3), np.uint8)
    pegs = np.array([0, 2, 1], np.uint8)
    out[:, 0] = np.frexp((step & -step).astype(np.float32))[1]
    out[:, 1] = pegs[(step & indexes) % 3]
    out[:, 2] = pegs[((step | indexes) + 1) % 3]
    return out


def numpy_states(indexes: NDArray[np.int64], n: int) -> NDArray[np.uint8]:
    """Each disk goes round the pegs, one way or the other."""
    out = np.empty((len(indexes), n), np.uint8)
    for disk in range(n):
        moves_made = (indexes + (1 << disk)) >> (disk + 1)
        out[:, disk] = (moves_made << (n - disk) % 2) % 3
    return out


def compiled(name: str) -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name(name), f"{folder}/library.so"
        flags = ["-O3", "-shared", "-fPIC", "-fno-semantic-interposition"]
        subprocess.run(["cc", *flags, source, "-o", library], check=True)
        return ctypes.CDLL(library)


def numpy_step(states: NDArray[Any], actions: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    source = np.array([0, 0, 1, 1, 2, 2], states.dtype)[actions]
    target = np.array([1, 2, 0, 2, 0, 1], states.dtype)[actions]
    rows = np.arange(len(states))
    disk = ((states == source[:, None]) | (states == target[:, None])).argmax(axis=1)
    legal = states[rows, disk] == source
    after = states.copy()
    after[rows[legal], disk[legal]] = target[legal]
    return after, legal


def numpy_distances(states: NDArray[Any]) -> NDArray[np.uint64]:
    aim = np.full(len(states), 2, states.dtype)
    total = np.zeros(len(states), np.uint64)
    for disk in reversed(range(states.shape[1])):
        peg = states[:, disk]
        is_off = peg != aim
        total += is_off.astype(np.uint64) << np.uint64(disk)
        aim = np.where(is_off, 3 - aim - peg, aim)
    return total


def simulate(moves: Iterable[Triple], n: int, pegs: Iterable[Any]) -> bool:
    """Only legal and solved: no distance and no first detour."""
    stacks = {peg: [] if i else list(range(n, 0, -1)) for i, peg in enumerate(pegs)}
    for disk, source, target in moves:
        if source == target or source not in stacks or target not in stacks:
            return False
        here, there = stacks[source], stacks[target]
        if not here or here[-1] != disk or (there and there[-1] < disk):
            return False
        there.append(here.pop())
    return len(list(stacks.values())[-1]) == n


def regex_moves(text: str, pattern: str = r"move (\d+) from (\w+) to (\w+)") -> Iterator[Triple]:
    return ((int(d), a, b) for d, a, b in re.findall(pattern, text))
