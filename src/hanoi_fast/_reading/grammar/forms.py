"""The forms in which English words or arrows point out a move's source and target.

Where several fit a clause, the one that begins first wins, and then the one that is listed first.
The tests run each example: its source is A or 1, and its target C or 3.
"""

import re
from typing import NamedTuple

from .tokens import pattern


class Form(NamedTuple):
    name: str
    example: str
    pattern: re.Pattern[str]  # with the groups "source" and "target"


# What may stand between "from" or "to" and the peg's label, as in "from: source tower #A".
BEFORE_A_PEG = """
    [COLON OPEN]{0,2} [SOURCE TARGET]? UNKNOWN{0,2} (?:[PEG MANY] | DISK (?=LABEL))?
    [COLON OPEN HASH]{0,2}
"""
_SOURCE, _TARGET = "(?P<source> VALUE)", "(?P<target> VALUE)"
_FROM_SOURCE = f"[FROM SOURCE] {BEFORE_A_PEG} {_SOURCE}"
_TO_TARGET = f"[TO ON ARROW TARGET] TO? {BEFORE_A_PEG} {_TARGET}"
_A_DISK = "DISK [COLON HASH]? NUMBER"
_AIMS_NOWHERE = "[^NUMBER LABEL FROM TO SOURCE ARROW TARGET]"
_STARTS_NO_MOVE = "(?! PEG? [TO ARROW])"

FORMS = (
    Form(
        "the disk rides on the arrow",
        "A --2--> C",
        pattern(f"{_SOURCE} ARROW OPEN? NUMBER CLOSE? ARROW {_TARGET} (?!ARROW)"),
    ),
    Form(
        "the disk follows a lettered source",
        "A(2) -> C",
        pattern(
            "(?P<source> LABEL) CLOSE? COLON? OPEN? NUMBER CLOSE? "
            f"ARROW {BEFORE_A_PEG} (?P<target> LABEL)"
        ),
    ),
    Form(
        "the disk follows a numbered source",
        "1(2) -> 3",
        pattern(
            "(?<![STEP DISK VERB]) (?P<source> NUMBER) OPEN NUMBER CLOSE ARROW (?P<target> NUMBER)"
        ),
    ),
    Form(
        "on the source, then a verb",
        "The disk on A moves to C",
        pattern(f"(?<!VERB DISK NUMBER) ON PEG? {_SOURCE} PEG? [VERB UNKNOWN] TO PEG? {_TARGET}"),
    ),
    Form(
        "a noun after each peg",
        "A柱 -> C柱",
        pattern(f"{_SOURCE} UNKNOWN ARROW {_TARGET} (?=UNKNOWN)"),
    ),
    Form(
        "from the source to the target",
        "From peg A take disk 2 and drop it onto peg C",
        pattern(f"{_FROM_SOURCE} (?:{_A_DISK} | {_AIMS_NOWHERE}){{0,8}} {_TO_TARGET}"),
    ),
    Form(
        "to the target from the source",
        "Put disk 2 on C from A",
        pattern(
            f"(?<!LABEL) {_TO_TARGET} [^NUMBER LABEL STOP]{{0,4}} {_FROM_SOURCE} {_STARTS_NO_MOVE}"
        ),
    ),
    Form(
        "the source to the target",
        "A -> C",
        pattern(
            f"(?<!DISK) (?<!DISK HASH) {_SOURCE} PEG? CLOSE? [TO ARROW] {BEFORE_A_PEG} {_TARGET} "
            f"(?! FROM {BEFORE_A_PEG} VALUE {_STARTS_NO_MOVE})"
        ),
    ),
    Form(
        "an arrow that points back",
        "C <- A",
        pattern(f"(?<!DISK) {_TARGET} PEG? BACK_ARROW PEG? {_SOURCE}"),
    ),
)

# Tried only where no other fits. It lets a message say that there is no peg "middle".
WORDS_FOR_PEGS = Form(
    "a word where a label should be",
    "from A to middle",
    pattern(
        "FROM PEG? (?P<source> [NUMBER LABEL UNKNOWN]) PEG? "
        "TO PEG? (?P<target> [NUMBER LABEL UNKNOWN]) PEG? (?=[STOP OPEN COMMA] | $)"
    ),
)

_DIRECTION = pattern("[TO ON ARROW TARGET BACK_ARROW]")


def first_pair(tokens: str) -> re.Match[str] | None:
    """The first source and target that words or an arrow point out."""
    if not _DIRECTION.search(tokens):  # every form has one, so most prose ends here
        return None
    fits = [fit for form in FORMS if (fit := form.pattern.search(tokens))]
    if not fits:
        return WORDS_FOR_PEGS.pattern.search(tokens)
    return min(fits, key=lambda fit: fit.start())
