"""Values as they stand in messages."""

import math
import reprlib
from collections.abc import Iterable

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60


def show(value: object) -> str:
    """A short repr that is safe to print, whatever a caller passed."""
    if isinstance(value, int) and abs(value) >= 10**30:
        sign = "-" if value < 0 else ""
        return f"about {sign}{scientific(abs(value))}"
    return _BRIEF.repr(value)


def scientific(number: int) -> str:
    """Three digits and an exponent, also past the range of a float."""
    surplus = max(0, int(math.log10(number)) - 20)
    digits, exponent = f"{number // 10**surplus:.2e}".split("e")
    return f"{digits}e{int(exponent) + surplus}"


def counted(number: int, noun: str) -> str:
    digits = f"{number:,}" if number < 10**30 else show(number)
    if number == 1:
        return f"{digits} {noun}"
    return f"{digits} {noun}es" if noun.endswith("ch") else f"{digits} {noun}s"


def show_bytes(size: int) -> str:
    for power, unit in enumerate(("bytes", "kB", "MB", "GB", "TB", "PB", "EB")):
        if 2 * size < 1999 * 1000**power:
            return f"{size / 1000**power:.3g} {unit}"
    return f"{scientific(size)} bytes"


def listed(values: Iterable[object]) -> str:
    return ", ".join(map(show, values))
