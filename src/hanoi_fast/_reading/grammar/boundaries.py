"""Where one move ends and the next begins, if a line has several."""

import re

from .forms import BEFORE_A_PEG
from .lexicon import split_at_slots
from .phrases import GOES_ON_TO_A_THIRD_PEG
from .sketch import Sketch
from .tokens import COLON, COMMA, OPEN, STOP, pattern

_MOST_VALUES = 6  # in a move that repeats: a time, two counts, the disk and its pegs
_SEPARATOR = re.compile(r"[,;|，；、。！]|(?<!\0)[.!]")

_NUMBERING = "(?: [STEP VERB]? NUMBER [STOP COLON CLOSE] )?"
_DISK = "(?: DISK? NUMBER [COLON COMMA]? | DISK )?"
_FIRST_PEG = (
    f"(?: [FROM TO] {BEFORE_A_PEG} VALUE | PEG? VALUE PEG? (?: ARROW | TO {BEFORE_A_PEG} VALUE ) )"
)
_CUT_OFF = "(?<=[COMMA STOP]) (?: [VERB DISK PEG]* LABEL | VERB [DISK NUMBER]* ) $"
_NEXT_MOVE = pattern(f"{_NUMBERING} VERB? UNKNOWN? {_DISK} {_FIRST_PEG} | {_CUT_OFF}")


def first_move_ends(sketch: Sketch) -> int | None:
    """Where in the shape the next move begins, if it holds more than one."""
    return _by_repetition(sketch.shape) or _by_wording(sketch)


def _by_repetition(shape: str) -> int | None:
    """Moves on one line repeat their shape, with something else between them: "1,2 1,3"."""
    parts = split_at_slots(shape)
    for values in range(2, min(_MOST_VALUES, len(parts) // 4) + 1):
        period = 2 * values
        move, joint = parts[1:period], parts[period]
        if joint and joint not in move and move == parts[period + 1 : 2 * period]:
            return len("".join(parts[:period])) + _cut_in_joint(joint, opening=parts[0])
    return None


def _cut_in_joint(joint: str, opening: str) -> int:
    """The joint ends as the first move begins. The cut is at the last separator before that."""
    shared = next(joint[i:] for i in range(len(joint) + 1) if opening.endswith(joint[i:]))
    separators = list(_SEPARATOR.finditer(joint, 0, len(joint) - len(shared.lstrip(",;|. "))))
    if separators:
        return separators[-1].end()
    last_word = re.search("[A-Za-z]*$", joint[: len(joint) - len(shared)])
    return last_word.start() if last_word else 0


def _by_wording(sketch: Sketch) -> int | None:
    """After a source and a target, something begins as a move does: "A to B, then from A"."""
    pair, tokens = sketch.pair(), sketch.tokens
    if not pair or GOES_ON_TO_A_THIRD_PEG.match(tokens, pair.end()):
        return None
    following = _NEXT_MOVE.search(tokens, pair.end())
    if not following:
        return None
    marks = COMMA, STOP, OPEN, COLON
    mark = max(tokens.rfind(mark, pair.end(), following.start()) for mark in marks)
    if mark < 0:
        return sketch.offsets[following.start()]
    if tokens[mark] == OPEN:  # it belongs to what follows
        return sketch.offsets[mark]
    return sketch.offsets[mark] + 1
