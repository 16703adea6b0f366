"""Text to lists of moves, for both sides: one pass, in bounded memory. Nothing is replayed.

    text → cutting → meaning → gathering → findings

`cutting` cuts the text into `pieces`: clauses, states and structure. A clause's shape is its text
with the values blanked, and `grammar` says what a shape means by itself. `meaning` adds what its
repetitions show. `gathering` puts the moves into lists, and chooses one. On the way, each
piece is entered in a `ledger`.

Other packages import only what is named here.
"""

from .findings import Choice, Doubts, End, Finding, Found, LongList, Part, Rank
from .gathering.choice import Chooser, ambiguity
from .grammar.lexicon import Lexicon, Scene
from .grammar.meanings import Order
from .grammar.tables import values_in_order
from .grammar.templates import NAMED_FORMATS
from .ledger import Account, Entry, Ledger
from .reader import lone_move, read, require_readable
from .shortcut import plain_list

__all__ = [
    "NAMED_FORMATS",
    "Account",
    "Choice",
    "Chooser",
    "Doubts",
    "End",
    "Entry",
    "Finding",
    "Found",
    "Ledger",
    "Lexicon",
    "LongList",
    "Order",
    "Part",
    "Rank",
    "Scene",
    "ambiguity",
    "lone_move",
    "plain_list",
    "read",
    "require_readable",
    "values_in_order",
]
