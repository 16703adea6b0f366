"""How a solution and a verdict look in a notebook."""

from html import escape

from .._model.pegs import Label, peg_labels
from .._model.puzzle import Move
from .._model.states import State
from .._model.wording import counted
from ._animation import ROW, Film, animation, film_of
from ._markup import ALARM, block

OPENING = 127  # the moves that are shown of a longer solution
_TALLEST = 20 * ROW  # higher stacks get thinner disks
_LONGEST_CALL = 200  # characters


def solution_html(
    call: str, size: int, start: State, pegs: tuple[Label, ...], opening: list[Move]
) -> str:
    call = call if len(call) <= _LONGEST_CALL else call[:_LONGEST_CALL] + "…"
    facts = f"{counted(sum(map(len, start)), 'disk')}, {counted(size, 'move')}"
    if len(opening) < size:
        facts += f"; these are the first {len(opening)}"
    picture = _picture(film_of(start, pegs, opening), has_counter=True)
    return block(f"<p><code>{escape(call)}</code>: {facts}</p>{picture}")


def verdict_html(
    status: str, message: str, state: State, pegs: tuple[Label, ...] | None, notes: tuple[str, ...]
) -> str:
    style = "" if status in ("optimal", "solved") else f' style="color:{ALARM}"'
    parts = [f"<p><b{style}>{escape(status)}</b>: {escape(message)}</p>"]
    if status != "unreadable":
        if status == "illegal":
            parts.append("<p>Before that move:</p>")
        parts.append(_picture(Film(state, pegs or peg_labels(len(state))), has_counter=False))
    parts += [f"<div><small>{escape(note)}</small></div>" for note in notes]
    return block("".join(parts))


def _picture(film: Film, has_counter: bool) -> str:
    row = min(ROW, _TALLEST / max(1, sum(map(len, film.start))))
    return animation(film, row=row, has_counter=has_counter)._repr_html_()
