"""Whole numbers as people, programs and spreadsheets write them."""

import re

_NUMERAL = re.compile(r"(\d{1,30})(?:\.(\d+))?(?:[eE]\+(\d\d?))?")


def whole_number(text: str) -> int | None:
    """12 for "12", "012", "12.0" and "1.2e+01". None for any other text, such as "1.5"."""
    numeral = _NUMERAL.fullmatch(text)
    if not numeral:
        return None
    whole, decimals, shift = numeral[1], numeral[2] or "", int(numeral[3] or 0)
    if decimals[shift:].strip("0"):
        return None
    return int(whole + decimals[:shift].ljust(shift, "0"))


def number_or_same(value: object) -> object:
    """The whole number that a text or a float stands for. Any other value stays as it is."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and (number := whole_number(value)) is not None:
        return number
    return value
