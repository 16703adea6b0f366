"""Long lines that are plainly prose. Taking them in blocks reads prose some 20 times as fast."""

import re
from string import ascii_uppercase, digits

from ..grammar import english
from ..grammar.lexicon import Lexicon

# Shorter lines may be headings, fences or parts of a drawing.
_LONG_LINES = re.compile(r"(?:\n*(?![ \t])(?P<last>[^\n]{40,})(?=\n)){1,16}")
_NEARBY = r"[^\n]{0,40}?"  # how far apart two values of one move may stand


def prose_at(lexicon: Lexicon, text: str, at: int, end: int) -> re.Match[str] | None:
    """Lines from `at` on with nothing in them that a move or a list needs."""
    lines = _LONG_LINES.match(text, at, end)
    if lines and (sign := lexicon.cached(_signs_of_moves)().search(text, at, lines.end() + 1)):
        return _LONG_LINES.match(text, at, sign.start())
    return lines


def _signs_of_moves(lexicon: Lexicon) -> re.Pattern[str]:
    """What a line must have to be more than prose: two values close by, or a telling sign.

    Each alternative begins with a plain character, which lets `re` skip the others quickly.
    """
    words = [*lexicon.exact_words, *lexicon.disk_words]
    names = [re.escape(word) for word in words if len(word) > 1 or not word.isascii()]
    any_name = [f"(?i:{'|'.join(names)})"] if names else []
    value = "|".join([r"\d", "(?<![A-Za-z'’])[A-Za-z](?![A-Za-z])", *any_name])

    capitals = [letter for letter in ascii_uppercase if letter != "I" or "I" in lexicon.names]
    firsts = [*digits, *(f"{letter}(?![a-z])" for letter in capitals), " [b-z](?![a-z])", *any_name]
    pairs = [f"{first}(?={_NEARBY}(?:{value}))" for first in firsts]
    article = f" a(?= {_NEARBY}(?<![A-Za-z'’])[b-z](?![A-Za-z]))"  # a label only beside another
    letters = [word for word in lexicon.exact_words if len(word) == 1 and word.isalpha()]
    any_letter = f"[{''.join(letters)}]"
    glued = [f"{letter}(?={any_letter}(?![a-z]))(?<![A-Za-z].)" for letter in letters]  # "AB"
    return re.compile("|".join([*pairs, article, *glued, *english.TELLING_SIGNS.split()]))
