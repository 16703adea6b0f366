"""Which moves between pegs are allowed."""

from collections.abc import Collection
from functools import cache, lru_cache
from itertools import islice, permutations
from typing import Any, TypeAlias

from .arguments import choice, is_sequence
from .pegs import AnyLabel, Label, peg_index
from .wording import listed, show

RULES = ("classic", "cyclic", "adjacent")

Allowed: TypeAlias = frozenset[tuple[int, int]]  # between peg indexes
Rule: TypeAlias = str | tuple[tuple[Label, Label], ...]
AnyRule: TypeAlias = str | Collection[Collection[AnyLabel]]  # as a caller may give it


def checked_rule(rule: Any, pegs: tuple[Label, ...]) -> tuple[Rule, Allowed]:
    """Pairs come back in the order of the pegs, or as the name of the rule that they make."""
    if isinstance(rule, str):
        name = choice(rule, "rule", RULES)
        return name, allowed_by(name, len(pegs))
    if not is_sequence(rule) and not isinstance(rule, (set, frozenset)):
        raise TypeError(f"rule must be one of {listed(RULES)}, or pairs of pegs, got {show(rule)}")
    allowed = frozenset(_move(pair, pegs) for pair in rule)
    _require_connected(allowed, pegs)
    names = (name for name in RULES if allowed == allowed_by(name, len(pegs)))
    return next(names, tuple((pegs[a], pegs[b]) for a, b in sorted(allowed))), allowed


@cache
def allowed_by(rule: str, pegs: int) -> Allowed:
    pairs = permutations(range(pegs), 2)
    if rule == "cyclic":
        return frozenset((a, b) for a, b in pairs if b == (a + 1) % pegs)
    return frozenset((a, b) for a, b in pairs if rule == "classic" or abs(a - b) == 1)


@lru_cache(64)
def reversed_rule(allowed: Allowed) -> Allowed:
    return frozenset((target, source) for source, target in allowed)


def _move(pair: Any, pegs: tuple[Label, ...]) -> tuple[int, int]:
    labels = list(islice(pair, 3)) if is_sequence(pair) or isinstance(pair, str) else []
    if len(labels) != 2:
        raise TypeError(f"each move of rule must be a pair of pegs, got {show(pair)}")
    source, target = (peg_index(label, "each peg of rule", pegs) for label in labels)
    if source == target:
        raise ValueError(f"rule has a move from peg {show(pegs[source])} to the same peg")
    return source, target


def _require_connected(allowed: Allowed, pegs: tuple[Label, ...]) -> None:
    names = [show(label) for label in pegs]
    for peg, name in enumerate(names):
        if not any(target == peg for _, target in allowed):
            raise ValueError(f"by the moves of rule, peg {name} cannot be reached")
    for peg, name in enumerate(names):
        if not any(source == peg for source, _ in allowed):
            raise ValueError(f"by the moves of rule, peg {name} cannot be left")

    cause = "by the moves of rule, peg {} cannot be reached from peg {}"
    if (peg := _first_out_of_reach(allowed, len(pegs))) > 0:
        raise ValueError(cause.format(names[peg], names[0]))
    if (peg := _first_out_of_reach(reversed_rule(allowed), len(pegs))) > 0:
        raise ValueError(cause.format(names[0], names[peg]))


def _first_out_of_reach(allowed: Allowed, pegs: int) -> int:
    """The first peg to which no moves lead from peg 0, or else 0."""
    reached = {0}
    for _ in range(pegs):
        reached |= {target for source, target in allowed if source in reached}
    return min(set(range(pegs)) - reached, default=0)
