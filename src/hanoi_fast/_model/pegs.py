"""Pegs: their labels, and their codes in arrays."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, TypeVar

from .arguments import integer, is_sequence
from .wording import listed, show

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MAX_PEGS = len(LETTERS)

Label: TypeAlias = str | int
AnyLabel: TypeAlias = str | SupportsIndex  # as a caller may give it
Pegs: TypeAlias = Collection[AnyLabel] | SupportsIndex

if TYPE_CHECKING:
    import typing_extensions

    # The labels of a call, and those of its result. A bare `Move` stands for any.
    L = typing_extensions.TypeVar("L", bound=AnyLabel, default=str)
    L_co = typing_extensions.TypeVar("L_co", covariant=True, default=Any)
else:
    L, L_co = TypeVar("L"), TypeVar("L_co", covariant=True)

# Controls, line separators, bidirectional overrides, and what UTF-8 or XML cannot carry.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


@lru_cache(64)
def peg_codes(pegs: tuple[Label, ...]) -> tuple[int, ...]:
    """How arrays hold each peg: its label if that is an integer, else its index."""
    return tuple(label if isinstance(label, int) else i for i, label in enumerate(pegs))


def peg_labels(pegs: Any) -> tuple[Label, ...]:
    if type(pegs) in (str, int, range):  # checking them takes as long as a small solution
        return _kept_labels(pegs)
    return _checked_labels(pegs)


def _checked_labels(pegs: Any) -> tuple[Label, ...]:
    if isinstance(pegs, str):
        _require_letters(pegs)
    elif not is_sequence(pegs):
        if not hasattr(pegs, "__index__"):
            raise TypeError(f"pegs must be a sequence of labels or a count, got {show(pegs)}")
        count = integer(pegs, "a count of pegs")
        if not 3 <= count <= MAX_PEGS:
            raise ValueError(f"a count of pegs must be from 3 to {MAX_PEGS}, got {show(count)}")
        return tuple(LETTERS[:count])
    labels = tuple(checked_label(label, "each of pegs") for label in islice(pegs, MAX_PEGS + 1))
    if not 3 <= len(labels) <= MAX_PEGS:
        raise ValueError(f"pegs must have from 3 to {MAX_PEGS} labels, got {show(pegs)}")
    require_distinct(labels, "pegs")
    return labels


_kept_labels = lru_cache(64)(_checked_labels)


def peg_index(label: object, name: str, pegs: tuple[Label, ...]) -> int:
    known = checked_label(label, name)
    if known not in pegs:
        raise ValueError(f"{name} must be one of the pegs {listed(pegs)}, got {show(known)}")
    return pegs.index(known)


def checked_label(value: object, name: str) -> Label:
    if isinstance(value, str):
        text = "".join(value)  # a plain str, also from an enum or a NumPy string
        if not text:
            raise ValueError(f"{name} must be a non-empty label, got ''")
        if not text.isprintable() and re.search(_UNPRINTABLE, text):
            raise ValueError(f"{name} must have no control characters, got {show(text)}")
        return text
    try:
        number = integer(value, name)
    except TypeError:
        raise TypeError(f"{name} must be a str or an int label, got {show(value)}") from None
    if number < 0:
        raise ValueError(f"{name} must be 0 or more, got {show(number)}")
    return number


def require_distinct(labels: tuple[Label, ...], name: str) -> None:
    if len(set(map(type, labels))) > 1:
        raise ValueError(f"{name} must be all str or all int, got {listed(labels)}")
    if len(set(labels)) < len(labels):
        raise ValueError(f"{name} must be distinct, got {listed(labels)}")


def _require_letters(pegs: str) -> None:
    if not any(c.isdigit() or c.isspace() or (c.isascii() and not c.isalpha()) for c in pegs):
        return
    head = pegs[:200]
    words = re.findall(r"\w+", head)
    if len(words) < 3:
        words = [c for c in head if not c.isspace() and c != ","]
    numeric = all(word.isdecimal() for word in words)
    spelling = tuple(map(int, words)) if numeric else tuple(words)
    if len(spelling) < 3:
        advice = f"pegs={int(pegs)}" if head.isdecimal() else "a tuple of labels"
    else:
        advice = f"pegs={spelling!r}"
    raise ValueError(f"pegs as one string takes one letter a peg, got {show(pegs)}; write {advice}")
