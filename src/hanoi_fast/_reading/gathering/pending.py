"""The clauses since a list's last move, whose fate depends on what follows."""

from ..grammar.meanings import IS_HARMLESS, Kind, resemblance_to_a_move
from ..pieces import Statement, Words

_MOST = 64  # so that memory is bounded; no list has so much between two moves but prose
_EDGE = 8  # so many at each end stand near a move, and always stay


def hold(pending: list[Statement], statement: Statement, is_in_a_list: bool) -> Statement | None:
    """Add a statement. Of many, the least like a move is dropped, and returned."""
    dropped = None
    if len(pending) > _EDGE and all(s.kind is Kind.PROSE for s in (statement, *pending[-2:])):
        pending.pop()
    elif len(pending) == _MOST:
        dropped = min(pending[_EDGE:-_EDGE], key=lambda held: resemblance_to_a_move(held.kind))
        pending.remove(dropped)
        if dropped.kind not in IS_HARMLESS and is_in_a_list:  # it stays as damage
            pending[_EDGE] = Words(
                dropped.line, dropped.start, dropped.end, dropped.text, Kind.STRAY
            )
    pending.append(statement)
    return dropped
