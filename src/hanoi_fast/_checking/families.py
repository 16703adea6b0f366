"""Which family of labels a list of moves uses."""

from typing import NamedTuple

from .._model.candidate import UNKNOWN, Candidate, Stretch
from .._model.wording import show
from .context import Context


class Family(NamedTuple):
    number: int  # of the context's puzzle
    codes: tuple[int, ...]  # that stand for its pegs in the rows
    doubt: str | None = None  # if another would do as well


def family_of(context: Context, candidate: Candidate, first: Stretch | None) -> Family:
    """The first move is taken to leave a peg that has a disk."""
    codes = candidate.codes or context.codes
    families = list(codes)
    if first and len(families) > 1:
        source, target = first.rows[1], first.rows[2]
        fits = [
            (
                source in pegs and pegs.index(source) in context.puzzles[family].start,
                (source in pegs) + (target in pegs),
            )
            for family, pegs in codes.items()
        ]
        best = max(fits)
        families = [family for family, fit in zip(families, fits, strict=True) if fit == best]
    chosen = families[0]
    if len(families) == 1:
        return Family(chosen, codes[chosen])

    puzzles = [context.puzzles[family] for family in families]
    if first:
        a, b = map(show, pegs_as_given(context, candidate, first, 0))
        evidence = f"From the first move, {a} to {b}"
    elif len({(puzzle.start, puzzle.goal) for puzzle in puzzles}) > 1:
        evidence = "Without a move"
    else:
        return Family(chosen, codes[chosen])
    options = " or ".join("/".join(map(str, puzzle.pegs)) for puzzle in puzzles)
    doubt = f"{evidence}, it is not clear whether the pegs are {options}; give pegs."
    return Family(chosen, codes[chosen], doubt)


def pegs_as_given(
    context: Context, candidate: Candidate, stretch: Stretch, at: int
) -> tuple[object, object]:
    """The source and the target of the move `at` that place in the stretch."""

    def label(code: int) -> object:
        if candidate.codes:
            return (candidate.labels or {}).get(code, code)
        return context.labels[code]

    source, target, given = stretch.rows[3 * at + 1], stretch.rows[3 * at + 2], stretch.given
    return (
        given.source if given and source == UNKNOWN else label(source),
        given.target if given and target == UNKNOWN else label(target),
    )
