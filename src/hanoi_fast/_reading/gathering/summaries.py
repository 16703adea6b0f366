"""Sentences that read as a move and only name the whole task: "Solving from A to C"."""

from ..._model.candidate import UNSTATED
from ..grammar.lexicon import Scene
from ..pieces import Moves


def is_summary(scene: Scene, move: Moves, is_before_the_list: bool) -> bool:
    disk, *pegs = move.rows
    if tuple(pegs) not in scene.overall:
        return False
    if disk == UNSTATED:
        return True
    if is_before_the_list and disk == scene.lexicon.n and move.text.endswith(":"):
        return True
    return move.roles.is_positional and not move.roles.family and names_n(scene, move)  # a count


def names_n(scene: Scene, move: Moves) -> bool:
    """Whether n stands in a move, and not only as a peg."""
    lexicon = scene.lexicon
    n = str(lexicon.n)
    _, values = lexicon.blank(move.text)
    return values.count(n) > move.rows[1:].count(lexicon.peg(n))
