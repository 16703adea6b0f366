"""The marks that give a text its structure, whatever the puzzle."""

import re

ELLIPSIS = r"\.\.\.+|\. \. \.|…+|⋮|⋯|\\[lcv]?dots"
TAG = r"</?(?i:think|thinking|answer)>"
# At the start of a line: not a heading, a number, or a spreadsheet's error cell such as #REF!.
COMMENT = re.compile(r"#(?![#\d]|[A-Z/0]{3,}[!?]?[,;\t])|//")
# Behind something else: not the # of "disk #1" or "peg #A".
TRAILING_COMMENT = r"#(?<=[ \t]#)(?![\d#]|[A-Za-z]\b)|//(?<=[ \t]//)"
FENCE = re.compile(r"(?:```+|~~~+)\s*[\w+-]*")
LINE_END = re.compile("\n")
