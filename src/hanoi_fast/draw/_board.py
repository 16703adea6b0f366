"""A state as text."""

from itertools import zip_longest

from rich.cells import cell_len, chop_cells

from .._model.pegs import Label
from .._model.states import State


def picture(
    state: State, labels: tuple[Label, ...], columns: int, most_lines: int | None = None
) -> str:
    """Pegs that do not fit in `columns` go on in another band. To fit in `most_lines`, stacks lose
    their middle.
    """
    n = sum(map(len, state))
    names = [_folded(str(label), columns) for label in labels]
    digits = len(str(n))
    room = (columns + 1) // len(state) - 1
    arms = max(0, min(n, (room - digits) // 2))  # the most '=' on each side of a number
    width = max(digits + 2 * arms, *(cell_len(line) for name in names for line in name))
    per_band = max(1, (columns + 1) // (width + 1))
    firsts = range(0, len(state), per_band)
    height = max(2, n + 1)
    if most_lines is not None:  # a band also has a floor, names and a gap
        height = min(height, max(3, (most_lines + 1) // len(firsts) - 2 - max(map(len, names))))

    def disk(number: int) -> str:
        arm = "=" * -(-number * arms // n)
        return arm + str(number).rjust(digits, "=" if arms else " ") + arm

    def column(pile: tuple[int, ...], name: list[str]) -> list[str]:
        cells = [disk(number) for number in pile]
        if len(cells) > height:
            cells[1 : len(cells) - height + 2] = [":"]
        cells += ["|"] * (height - len(cells))
        return [_centred(cell, width) for cell in [*reversed(cells), "-" * width, *name]]

    pegs = list(map(column, state, names))
    bands = [zip_longest(*pegs[i : i + per_band], fillvalue=" " * width) for i in firsts]
    return "\n\n".join("\n".join(" ".join(row).rstrip() for row in band) for band in bands)


def _folded(name: str, columns: int) -> list[str]:
    return [name] if cell_len(name) <= columns else chop_cells(name, max(2, columns))


def _centred(text: str, width: int) -> str:
    margin = width - cell_len(text)
    return " " * (margin - margin // 2) + text + " " * (margin // 2)
