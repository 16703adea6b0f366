"""Checks of single arguments, and the wording that error messages share."""

import math
import operator
import reprlib
from collections.abc import Iterable
from typing import Any

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 60


def show(value: object) -> str:
    """A short repr that is safe to print, whatever a caller passed."""
    if isinstance(value, int) and abs(value) >= 10**30:
        return f"about {'-' * (value < 0)}{scientific(abs(value))}"
    return _BRIEF.repr(value)


def scientific(number: int) -> str:
    """Three digits and an exponent, also past the range of a float."""
    surplus = max(0, int(math.log10(number)) - 20)
    digits, exponent = f"{number // 10**surplus:.2e}".split("e")
    return f"{digits}e{int(exponent) + surplus}"


def counted(number: int, noun: str) -> str:
    digits = f"{number:,}" if number < 10**30 else show(number)
    return f"{digits} {noun}{'s' * (number != 1)}"


def show_bytes(size: int) -> str:
    for power, unit in enumerate(("bytes", "kB", "MB", "GB", "TB", "PB", "EB")):
        if 2 * size < 1999 * 1000**power:
            return f"{size / 1000**power:.3g} {unit}"
    return f"{scientific(size)} bytes"


def listed(values: Iterable[object]) -> str:
    return ", ".join(map(show, values))


def integer(value: Any, name: str) -> int:
    """`value` as a plain int. NumPy integers pass; floats and booleans do not."""
    if type(value).__name__ in ("bool", "bool_"):
        raise TypeError(f"{name} must be an integer, got {show(value)}")
    return as_index(value, name)


def as_index(value: Any, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, got {show(value)}") from None


def choice(value: object, name: str, options: tuple[str, ...]) -> str:
    if isinstance(value, str) and value in options:
        return options[options.index(value)]
    error = ValueError if isinstance(value, str) else TypeError
    raise error(f"{name} must be one of {listed(options)}, got {show(value)}")
