"""All the English that the reader knows. Lists in other languages are read by their shape."""

import re
from functools import cache

from . import tokens

_WORDS = {
    tokens.DISK: "disk disc ring plate piece",
    tokens.PEG: "peg rod pole tower post pin needle spindle",
    tokens.STEP: "step turn",
    tokens.VERB: "move moves moved moving take put place shift transfer",
    tokens.FROM: "from off",
    tokens.TO: "to onto into",
    tokens.ON: "on",
    tokens.SOURCE: "source src origin start",
    tokens.TARGET: "target destination dest dst end",
    tokens.ORDINAL: "st nd rd th",
    tokens.MEASURE: "depth level time count total score reward cost thread",
    tokens.MANY: "disks discs rings plates pieces stack substack subtower pile all everything",
    tokens.NOT: "not never cannot can't don't illegal invalid",
    tokens.SET_UP: "hanoi goal task problem objective initial initially example format note key "
    "phase subgoal subproblem",
}
_FILLERS = (
    "the top topmost smallest largest small big large we then next now first second third "
    "finally lastly and it is are of id no number size index final answer solution output action"
)
_GRAMMAR = "has have holds contains with that which this was were while but pegs rods towers"

# The token of each known word. A filler has none.
TOKENS = {
    **{word: token for token, words in _WORDS.items() for word in words.split()},
    **dict.fromkeys(_FILLERS.split(), ""),
    **dict.fromkeys(_GRAMMAR.split(), tokens.UNKNOWN),
}
NOUNS_FOR_PEG = _WORDS[tokens.PEG].split()
A_PEG = "|".join([*NOUNS_FOR_PEG, "stack"])
PLURAL_AFTER_A_NUMBER = ("moves", "steps")
VARIABLES = ("n", "N", "k")
LIST_NAME = "moves"

# Prose, told from moves. In a shape, \0 and \x01 are slots.
ONLY_IN_SENTENCES = ("the", "and", "are", "now", *_GRAMMAR.split())
SENTENCE = re.compile(f" (?:{'|'.join(ONLY_IN_SENTENCES)}) ")
DIRECTION_NEAR_A_VALUE = re.compile(
    r"(?i)\b(?:from|off|to|on|onto|into|source|target)\b[^\0\x01]{0,30}[\0\x01]|from|[<>←-⇿⟵-⟿➔-➾►▶]"
)
TELLING_SIGNS = r"< > → \[ \(\( \{ \| \.\. … \): from From FROM source Source src"

# Disks.
ORDINAL_ENDING = re.compile(r"(?<=\0)(?:st|nd|rd)\b")
COUNTED_DISK = re.compile(r"(?:dis[ck]|ring|plate)\b")  # "take 1 disk"
LARGEST = re.compile(r"(?i)largest|biggest|bottom")

# Tables.
HEADER_HINT = re.compile("(?i)from|so?u?rc|origin|start|move|action|dis[ck]|step")
COLUMNS = ("disk", "from", "source", "target")
ACTION_COLUMNS = ("move", "action")

# The words before a state. A claim says what the last move has led to.
STATE_LEAD = re.compile(r"(?i)[-=>→:,;(\s]{0,9}(?:\w{0,9}state\W{0,4})?$")
STATE_AFTER = re.compile(r"(?i)next|after|new|result")
CLAIM = re.compile(r"(?i)state|final|result|now|after|position|config")
NO_CLAIM = re.compile(r"(?i)goal|target|initial|start|example|want|need")

# The words before a list, and at its end.
FINAL = re.compile(r"(?i)\bfinal answer\W*(?:is\W*)?$")
STARTS_OVER = re.compile(
    r"(?i)\b(?:(?:final|correct|corrected|revised) (?:answer|solution|list|sequence|version)"
    r"|start over|try again|redo|retry)\b[^.]{0,40}$"
)
ALTERNATIVE = re.compile(rf"(?i)\bor (?:to )?(?:(?:{A_PEG}) ?)?(\w+)")  # "to peg 1 or peg 2"
EXTENDS_THE_LIST = re.compile(rf"(?i)\b{LIST_NAME}(?:\.(?:append|extend|insert)\(| ?[+*]=)")
TRAILS_ON = re.compile(r"(?: [a-z]{2,}){3}\.$")  # "... to peg 2 once it is free."
REMARK = re.compile(r"(?i)\W*note that\b")  # it speaks of a move, and makes none
GOES_ON = re.compile(r"(?i)so on|continu|\betc\b|repeat|remaining|pattern|\bmore\b|omit|truncat")

# Programs.
_KEYWORD = (
    r"(?:def|class|if|elif|else|for|while|return|import|int|void|char|public|static|func\w*|fn"
    r"|let|var|const|echo|cout|yield)\b.*[(){};=:]"
)
_PROLOG_RULE = r"\w+\(.*\) :-"
_CALL = r"(?!(?i:move_?(?:dis[ck])?)\()[A-Za-z_][\w.:!]*\(.*\) ?[;{]?$"  # but not move(A, C)
_ASSIGNMENT = r"(?!(?i:moves?|action|step)\b)[\w.]+\s=\s"
CODE = re.compile(f"{_KEYWORD}|#include|>>> |\\?- |{_PROLOG_RULE}|{_CALL}|{_ASSIGNMENT}")
QUERY = re.compile(r"\|? ?\?- ")  # in Prolog
_ROUTINE = re.compile(rf"(?i)(?:procedure|function|algorithm|sub|\(def\w+) .*\(|{_PROLOG_RULE}")


def opens_code(line: str) -> bool:
    """Whether the lines that are indented under this one are code."""
    return bool((line[-1] in ":{" and CODE.match(line)) or _ROUTINE.match(line))


@cache  # compiled only when a text needs it, as that takes milliseconds
def move_in_lines() -> re.Pattern[str]:
    """As YAML has it, or "Take disk 1 from A" above "Put it on C"."""
    sources = tokens.FROM, tokens.SOURCE
    disk = _field(tokens.DISK)
    taken = _field(*sources, disk=r"(?:(?P<disk>\d+) )?")
    put = _field(tokens.TO, tokens.ON, tokens.TARGET, disk="(?:(?P=disk) )?")
    gap = r"\n(?:[ \t]*\n)?"
    target_first = f"{_field(tokens.TO, tokens.TARGET)}{gap}{_field(*sources)}"
    pegs = f"{taken}{gap}{put}|{target_first}"
    return re.compile(rf"(?i)(?P<first>{disk}{gap})?(?:{pegs})(?(first)|(?:\n{disk})?)")


def _field(*kinds: str, disk: str = "") -> str:
    """A short line that ends in a word of these kinds and its value."""
    name = "|".join(word for kind in kinds for word in _WORDS[kind].split())
    opening = r"""[-*_<"' \t]*(?:[a-z]{2,}[ _]){0,3}"""
    colon = r"""[*"'>]*[:= ]?[*"' \xa0]*"""
    value = rf"""(?<![a-z])(?:(?:{A_PEG}) )?\w{{1,12}}[*"']*(?:</\w+>)?"""
    return rf"{opening}{disk}(?:{name})(?:[ _]?(?:{A_PEG}))?{colon}{value}[,.]?[ \t]*(?=\n|\Z)"
