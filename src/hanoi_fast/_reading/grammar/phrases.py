"""What English words, arrows and punctuation say about a shape: its kind, and its roles."""

import re

from . import english
from .forms import BEFORE_A_PEG
from .meanings import TRIES_A_MOVE, Kind, Phrase
from .sketch import Sketch
from .tokens import (
    BACK_ARROW,
    FROM,
    LABEL,
    MANY,
    NOT,
    NUMBER,
    ON,
    PEG,
    SET_UP,
    SOURCE,
    TARGET,
    UNKNOWN,
    VERB,
    pattern,
)

# Values, by what stands beside them.
_ANY_VALUE = pattern("(VALUE)")
_COUNTER = pattern("(?: ^(?=NUMBER [STOP CLOSE]) | STEP [COLON HASH]{0,2} ) (NUMBER)")  # "Step 3"
_ORDINAL_COUNTER = pattern("(NUMBER) ORDINAL [STEP VERB]")  # "3rd move"
_MAY_BE_A_COUNTER = pattern("( (?<=HASH) NUMBER | NUMBER (?=COLON) | (?<=OPEN) NUMBER (?=CLOSE) )")
_NUMBERED_DISK = pattern("DISK [COLON HASH]? (NUMBER)")
_NAMED_DISK = pattern("DISK [COLON HASH]? (VALUE)")
_ORDINAL_DISK = pattern("(NUMBER) ORDINAL DISK")  # "2nd disk"
_TRIPLE_IN_BRACKETS = pattern("OPEN NUMBER COMMA? VALUE COMMA? VALUE")

# "We took disk 2 off A, and ...": that disk has a peg of its own.
_EARLIER_MOVE = pattern(f"DISK VALUE [FROM TO ON] {BEFORE_A_PEG} VALUE COMMA")
# "... to C, on top of disk 3": a disk after one of these is not the one that moves.
_REMARK_BEGINS = pattern("[UNKNOWN ON MANY TO]")

# What stands before a pair.
_SENTENCE_ENDS = pattern("(?<!NUMBER) [COMMA STOP]")
_CLAUSE_ENDS = pattern("[COMMA STOP COLON] (?<![DISK STEP VERB] NUMBER .) (?<!^NUMBER .)")
_MANY_OR_SET_UP = pattern("[MANY SET_UP]")
_TWO_DISKS = pattern("DISK NUMBER COMMA? NUMBER $")  # "disk 1, 2"
_PLURAL_WITH_A_NUMBER = pattern("MANY NUMBER $")  # "disks 2"
_COUNTED_PLURAL_WITH_A_NUMBER = pattern("NUMBER .* MANY NUMBER $")
_PLURAL = pattern("MANY [^COLON]* $ | NUMBER MANY")  # "the stack", "2 disks"
_PLURAL_IN_BRACKETS = pattern("OPEN [^CLOSE]* NUMBER MANY [^CLOSE]* $")  # "Part 1 (2 disks, "
_ONE_DISK = pattern("DISK HASH? VALUE")
_ARROW_AFTER_A_VALUE = pattern("VALUE ARROW")
_NOT_PLAIN = pattern("[UNKNOWN MANY SET_UP]")
_PROMPT = pattern("[UNKNOWN MANY NOT]")

# What stands within a pair, and after it.
_INTERRUPTION = pattern("STOP | OPEN (?!VALUE)")
GOES_ON_TO_A_THIRD_PEG = pattern("[ARROW BACK_ARROW] | TO PEG? VALUE")  # "A -> B -> C"
_COMPARISON = "\0 > \0"

# Clauses without a pair.
_MARKS = pattern("[COMMA STOP COLON OPEN CLOSE HASH]")
_HEADING = pattern("[STEP VERB] NUMBER")  # "Step 4"
_PLAN = pattern("VERB .* [MANY PEG] .* [FROM TO ARROW]")  # "Move the disks to the spare"
_THREE_PEGS = pattern("SOURCE PEG? NUMBER UNKNOWN{1,2} PEG? NUMBER TARGET PEG? NUMBER")
_DIRECTION = pattern("[FROM TO ARROW BACK_ARROW]")
_DIRECTION_WITH_A_PEG = pattern(f"[FROM TO ARROW] {BEFORE_A_PEG} VALUE")
_VERB_WITH_A_VALUE = pattern("VERB .* VALUE")
_SUM = re.compile(r"\0\}? ?(?:[=^+×]|\*\*?) ?\{?\0")  # "2^3 - 1 = 7"
_ENDS_AS_PROSE = re.compile(r"[.:!?*_。：]\s*$")


def phrase_of(sketch: Sketch) -> Phrase:
    pair = sketch.pair()
    return _with_pair(sketch, pair) if pair else _without_pair(sketch)


def _with_pair(sketch: Sketch, pair: re.Match[str]) -> Phrase:
    tokens, counter = sketch.tokens, _counter(sketch)
    source, target = sketch.value(pair.start("source")), sketch.value(pair.start("target"))

    # The move's own values stand between an earlier move and a remark.
    earlier = _EARLIER_MOVE.finditer(tokens, 0, pair.start())
    first = max((move.end() for move in earlier), default=0)
    remark = _REMARK_BEGINS.search(tokens, pair.end())
    last = remark.start() if remark else len(tokens)

    leading = [s for s in sketch.find(_NAMED_DISK, first, pair.end()) if s not in (source, target)]
    disks = [
        *leading[-1:],
        *sketch.find(_ORDINAL_DISK, 0, last),
        *sketch.find(_NAMED_DISK, pair.end(), last),
    ]
    disk = disks[0] if disks else None

    if tokens.count(UNKNOWN, pair.end()) < 2:  # one word may be "disk" in another language
        last = (tokens + ON).find(ON, pair.end())
    explained = source, target, disk, counter, *sketch.measures
    return Phrase(
        _kind_with_pair(sketch, pair, has_disk=disk is not None),
        source=source,
        target=target,
        disk=disk,
        counter=counter,
        spare=tuple(s for s in sketch.find(_ANY_VALUE, first, last) if s not in explained),
        numbering=tuple(sketch.find(_MAY_BE_A_COUNTER)),
        is_worded=UNKNOWN in tokens[: pair.end()],
        is_set_up=SET_UP in tokens[: pair.start()],
    )


def _without_pair(sketch: Sketch) -> Phrase:
    """Its values may still be a move, by their positions."""
    tokens = sketch.tokens
    kind = _kind_without_pair(sketch, spare=tokens.count(NUMBER) + tokens.count(LABEL))
    if kind not in TRIES_A_MOVE:
        return Phrase(kind)
    counter = _counter(sketch)
    disks = sketch.find(_NUMBERED_DISK) + sketch.find(_ORDINAL_DISK)
    disk = disks[0] if disks else None
    explained = counter, disk, *sketch.measures
    spare = tuple(slot for slot in sketch.find(_ANY_VALUE) if slot not in explained)
    return Phrase(
        _kind_without_pair(sketch, len(spare)),
        disk=disk,
        counter=counter,
        spare=spare,
        numbering=tuple(sketch.find(_MAY_BE_A_COUNTER)),
        is_worded=UNKNOWN in tokens,
        is_bracketed=bool(_TRIPLE_IN_BRACKETS.search(tokens)),
    )


def _counter(sketch: Sketch) -> int | None:
    counters = sketch.find(_COUNTER) + sketch.find(_ORDINAL_COUNTER)
    return counters[0] if counters else None


def _kind_with_pair(sketch: Sketch, pair: re.Match[str], has_disk: bool) -> Kind:
    head, middle, tail = sketch.tokens[: pair.start()], pair[0], sketch.tokens[pair.end() :]
    clause = _CLAUSE_ENDS.split(head)[-1]
    begins_with_from = middle[0] == FROM

    if begins_with_from and _TWO_DISKS.search(head):
        return Kind.PLAN
    if _PLURAL_WITH_A_NUMBER.search(head) and not _COUNTED_PLURAL_WITH_A_NUMBER.search(clause):
        return Kind.DAMAGED  # "Move disks 2 from A to C": one disk, or several?
    if _is_about_several_disks(head, begins_with_from):
        return Kind.PLAN
    if NOT in clause or _ARROW_AFTER_A_VALUE.search(head) or GOES_ON_TO_A_THIRD_PEG.match(tail):
        return Kind.DAMAGED
    if UNKNOWN in pair["source"] + pair["target"]:  # "Move disk 1 from left to right"
        has_a_value = has_disk or pair["source"] != pair["target"] or NUMBER in head
        return Kind.SURE if has_a_value and not _NOT_PLAIN.search(head) else Kind.PROSE

    names_the_task = middle[0] in (SOURCE, TARGET) and not has_disk and VERB not in head
    if SET_UP in head or names_the_task or BACK_ARROW in middle or _COMPARISON in sketch.shape:
        return Kind.MENTION
    if UNKNOWN in clause + middle or _INTERRUPTION.search(middle):
        is_an_order = has_disk and VERB in clause and begins_with_from and UNKNOWN not in middle
        return Kind.IN_SENTENCE if is_an_order else Kind.MENTION
    return Kind.AFTER_PROMPT if _PROMPT.search(head) else Kind.SURE


def _is_about_several_disks(head: str, is_before_from: bool) -> bool:
    """As "Move 2 disks", "Move the tower" and "Goal:" are, unless they go on to name one disk."""
    sentence = _SENTENCE_ENDS.split(head)[-1]
    moves_a_tower = is_before_from and sentence.endswith(PEG)
    is_plural = moves_a_tower or _PLURAL.search(sentence) or _PLURAL_IN_BRACKETS.search(head)
    if not is_plural and SET_UP not in head:
        return False
    return not _ONE_DISK.search(_MANY_OR_SET_UP.split(head)[-1])


def _kind_without_pair(sketch: Sketch, spare: int) -> Kind:
    """`spare` is how many of its values no word explains."""
    tokens, words = _MARKS.sub("", sketch.tokens), sketch.words
    values, unknown = tokens.count(NUMBER) + tokens.count(LABEL), tokens.count(UNKNOWN)

    is_numbering = tokens == NUMBER and sketch.tokens != NUMBER  # "4."
    if is_numbering or _HEADING.fullmatch(tokens) or not (tokens or words):
        return Kind.DECORATION
    if not words and LABEL not in tokens and _SUM.search(sketch.shape):
        return Kind.PROSE
    if MANY in tokens or SET_UP in tokens:
        return Kind.PLAN if _PLAN.search(tokens) else Kind.PROSE
    if _THREE_PEGS.fullmatch(tokens):  # "Source: 1, Spare: 2, Target: 3"
        return Kind.PROSE

    has_direction = _DIRECTION.search(tokens)
    is_mostly_known = 2 * unknown <= len(words) + values
    is_half_a_move = _DIRECTION_WITH_A_PEG.search(tokens) or (has_direction and unknown <= 1)
    if values and is_mostly_known and is_half_a_move:  # "Move disk 2 from A"
        return Kind.DAMAGED
    if spare >= 2 and not any(word in english.ONLY_IN_SENTENCES for word in words):
        return Kind.DAMAGED if NOT in tokens else Kind.SURE  # if its values turn out to be pegs
    is_aimed = has_direction or _VERB_WITH_A_VALUE.match(tokens)
    if values and not unknown and (is_aimed or (values > 1 and not words)):  # "Move disk 2"
        return Kind.DAMAGED

    is_short = 0 < len(tokens) <= 2 and not _ENDS_AS_PROSE.search(sketch.shape.lstrip("?"))
    is_title = words and not (sketch.shape.isascii() and sketch.shape.islower())
    return Kind.STRAY if is_short and not is_title else Kind.PROSE
