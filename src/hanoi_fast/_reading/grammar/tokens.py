"""The tokens of the grammar, and a notation for patterns of them.

Each token is one character, so that a clause is a short string and a pattern of tokens is a
regular expression. Patterns are written with the tokens' names:

    pattern("FROM PEG? VALUE TO PEG? VALUE")
"""

import re

NUMBER = "N"
LABEL = "W"  # a word that is a value: a peg's label, a disk's name, or any single letter
UNKNOWN = "u"  # any word that `english` does not list

# The kinds of English word. `english` has the words themselves.
DISK = "d"
PEG = "p"
STEP = "c"
VERB = "v"
MANY = "m"
NOT = "!"
SET_UP = "x"
FROM = "f"
TO = "t"
ON = "o"
SOURCE = "s"
TARGET = "g"
ORDINAL = "r"
MEASURE = "q"

# Marks. Each stands for several: COMMA for a semicolon or a bar too, OPEN for any bracket.
ARROW = ">"
BACK_ARROW = "<"
COMMA = ","
STOP = "."
COLON = ":"
OPEN = "("
CLOSE = ")"
HASH = "#"

_NAMES = {name: re.escape(token) for name, token in dict(globals()).items() if name.isupper()}
_NAMES["VALUE"] = f"[{NUMBER}{LABEL}]"


def pattern(notation: str) -> re.Pattern[str]:
    """A regular expression in which names in capitals are tokens, and spaces mean nothing."""
    expression = re.sub(r"\b[A-Z_]{2,}\b", lambda name: _NAMES[name[0]], notation)
    return re.compile("".join(expression.split()))
