"""The stages, one after the other."""

from collections.abc import Iterator

from .cutting.text_cutter import pieces_of
from .findings import Finding
from .gathering.tags import findings_in
from .grammar.lexicon import Lexicon, Scene
from .grammar.meanings import Kind
from .grammar.templates import template_for
from .ledger import Ledger, recorded
from .meaning.stream import with_meaning
from .pieces import Moves, Words


def read(
    blocks: Iterator[str], scene: Scene, format: str | None, ledger: Ledger, reads_thinking: bool
) -> Iterator[Finding]:
    """`ledger` fills as the findings are drawn."""
    pieces = pieces_of(blocks, scene.lexicon, format, reads_thinking)
    statements = recorded(with_meaning(pieces, scene.lexicon), ledger)
    return findings_in(statements, scene, is_exact=bool(format))


def lone_move(lexicon: Lexicon, text: str) -> Moves | None:
    """The move of a text that is one move."""
    pieces = with_meaning(pieces_of(iter([text]), lexicon), lexicon)
    found = [p for p in pieces if not (isinstance(p, Words) and p.kind is Kind.DECORATION)]
    if len(found) != 1 or not isinstance(move := found[0], Moves) or len(move.lines) > 1:
        return None
    return move


def require_readable(lexicon: Lexicon, format: str) -> None:
    """Raises ValueError for a template that does not name both pegs."""
    lexicon.cached(template_for)(format, True)
