"""Where a text marks its answer, and what in it does not count. No token is made here.

So the cost of a marked answer does not depend on how much was written round it.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from .source import Part

Span = tuple[int, int]

NAMED = "moves ="

# Each pattern that searches a whole text begins with a letter, which makes it ten times as fast.
_NAME = r"""[mM](?<!\w.)(?i:oves)["'*`]*[ \t]*(?P<sign>[=:])\s*(?=\[)"""
_NAMED_BRACKETS = re.compile(_NAME)
_ANSWER = re.compile(r"[aA](?i:nswer)\b")
_FINAL = re.compile(r"(?i)(?<![a-z])final[\s*_-]{1,9}\Z")
_HEAD_OF_A_LINE = re.compile(r"(?:\W|_|(?<=\\)text(?:bf)?)*")
_COLON = re.compile(r"""[*_"' ]{0,9}[:：]""")
_FEW_WORDS = re.compile(  # "is:", "(7 moves):", or "is" before the list
    r"(?:[^\w\n:\[]+\w+){1,3}?[^\w\n:\[]*[:：]|[*_ ]+is\b|[*_ ]*\([\w ]+\)"
)
_LEAD_IN = re.compile(r"\s*[^\n:]{1,100}:[*_ \t\r]*\n")  # a line such as "The moves are:"
_DECORATION = re.compile(  # of Markdown and LaTeX
    r"(?:[\s*_$]|`(?!``)|\\[\[(]|\\begin(?:\{\w+\})+|\\[a-z]+\{?)*"
)
_FENCE = re.compile(r"```|~~~")
_PREVIEW = re.compile(
    r"(?i)\b(?:first|(?P<last>last))(?:[\W_]+[^\W_]+)?[\W_]+moves\b[^.\n]{0,30}"
    r"\W*(?:(?<=```)\w+\W*)?(?:moves\W*)?\Z"
)
_LONGEST_LEAD = 100  # characters before a mark that are looked at

_IN_BRACKETS = re.compile(
    r"""(?P<comment>(?<![\w \t:>-])[ \t]*(?:(?:\#|//).*|/\*[^*\n]*\*/) | (?<=\w)[ \t]+\#[ \t].*)
    | \[[^][\n\#"'/]*\] | "[^"\n]*" | (?<!\w)'[^'\n]*'   # these change no depth
    | (?P<opening>\[) | (?P<closing>\]) | (?P<stop>```|~~~|NAME)""".replace("NAME", _NAME),
    re.X,
)
_ONE_ITEM = re.compile(r"""\[\s*(?:["']?\w+["']?[\s,]*){1,3}\]|\[[^,\[(\n]+\]""")
_MORE_ITEMS = re.compile(r"[ \t]*,\s*[\[(\d]")
_PARAGRAPH_END = re.compile(r"\n[ \t\r]*\n|```|~~~")
_MARK_OR_TAG = re.compile(r"(?i)answer|think>")
_LATEX_TEXT = re.compile(r"\\(?:text|math)[a-z]*(\{)[^{}\n]*(\})")
_STRUCK = re.compile(
    r"~(?<!~~)~(?![~>\s])(?:(?!\n\s*\n)[^~])+(?<!\s)~~(?![~>])|<(?:del|s|strike)>[^<]*</\w+>"
)

OPERATOR = re.compile(r"[ \t]*(?:\+[ \t]*[\w\[(]|\*[ \t]?\d)|\[[^][]*:|\.\w+\(")
_CHANGE = re.compile(
    r"\bmoves(?:\.(?:append|extend|insert|pop|remove|reverse|sort|clear|push|splice)\("
    r"|[ \t]*[+*]=|(?:\[[^]\n]{0,99}\])+[ \t]*[-+*]?=(?!=))"
    r"|\bdel moves\[|^[ \t]*moves[ \t]*=[ \t]*[A-Za-z_]",
    re.M,
)
_ANOTHER_PROGRAM = re.compile(r"^[ \t]*(?:def |function |moves[ \t]*=[ \t]*\[)", re.M)


class Extent(Enum):
    BRACKETS = auto()
    FENCE = auto()
    BLOCKS = auto()  # the list runs on, and only its reading can tell how far


class Mark(NamedTuple):
    """Words that may mark the answer. They do if a list follows."""

    words: str
    at: int  # where they begin
    start: int  # where the list does
    end: int  # and the furthest that it may reach
    extent: Extent


def hidden_spans(text: str) -> Iterator[Span]:
    """What is struck out, LaTeX's braces round text, and the comments inside `moves = [ … ]`."""
    for command in _LATEX_TEXT.finditer(text):
        yield from (command.span(1), command.span(2))
    if "~~" in text or "</" in text:
        yield from (struck.span() for struck in _STRUCK.finditer(text))
    at = 0
    while name := _NAMED_BRACKETS.search(text, at):
        at, is_closed, comments = _brackets(text, name.end(), len(text))
        for comment in comments:  # past brackets that are never closed, one may be a heading
            if is_closed or not _MARK_OR_TAG.search(text, *comment):
                yield comment


def blanked(text: str, spans: Iterable[Span]) -> str:
    """The text with spaces in place of these spans, so that offsets and lines stay as they are."""
    pieces, at = [], 0
    for start, end in sorted(spans):
        if end > at:
            start = max(start, at)
            lines = text[start:end].split("\n")
            pieces += [text[at:start], "\n".join(" " * len(line) for line in lines)]
            at = end
    return "".join([*pieces, text[at:]])


def _brackets(text: str, opening: int, stop: int) -> tuple[int, bool, list[Span]]:
    """Where they end, whether they are closed, and their comments."""
    depth, comments = 1, []
    for found in _IN_BRACKETS.finditer(text, opening + 1, stop):
        if found.lastgroup == "comment":
            comments.append(found.span())
        elif found.lastgroup == "opening":
            depth += 1
        elif found.lastgroup == "closing":
            depth -= 1
            if not depth:
                return found.end(), True, comments
        elif found.lastgroup == "stop":
            return found.start(), False, comments
    return stop, False, comments


def _end_of_brackets(text: str, opening: int, stop: int) -> int:
    end, is_closed, _ = _brackets(text, opening, stop)
    if is_closed and _MORE_ITEMS.match(text, end, stop):  # a bracket was lost, so they close early
        return end_of_paragraph(text, end, stop)
    return end


def end_of_paragraph(text: str, at: int, stop: int) -> int:
    found = _PARAGRAPH_END.search(text, at, stop)
    return found.start() if found else stop


def named_marks(text: str, part: Part) -> Iterator[Mark]:
    """Each `moves = [ … ]`, the last first. `moves: [ … ]` may also head one phase of several."""
    names = list(_NAMED_BRACKETS.finditer(text, part.start, part.end))
    for name in reversed(names):
        lead = text[max(part.start, name.start() - _LONGEST_LEAD) : name.start()]
        is_a_key = lead.endswith(('"', "'")) or _HEAD_OF_A_LINE.fullmatch(lead.rpartition("\n")[2])
        if name["sign"] == ":" and (len(names) > 1 or not is_a_key):
            continue
        if not _PREVIEW.search(f"{lead}moves"):
            end = _end_of_brackets(text, name.end(), part.end)
            yield Mark(NAMED, name.start(), name.start(), end, Extent.BRACKETS)


def shows_the_end(text: str, at: int) -> bool:
    """Whether words such as "the last 5 moves" lead up to this offset."""
    preview = _PREVIEW.search(text[max(0, at - _LONGEST_LEAD) : at])
    return preview is not None and preview["last"] is not None


def answer_marks(frame: str, text: str, part: Part) -> Iterator[Mark]:
    """Each "Final answer", and each "Answer:" at the head of a line, the last first.

    They are sought in `frame`, which is the text less any moves that could look like them.
    """
    stop = part.end
    for word in reversed(list(_ANSWER.finditer(frame, part.start, part.end))):
        at = max(part.start, word.start() - _LONGEST_LEAD)
        final = _FINAL.search(text, at, word.start())
        lead = text[at : final.start() if final else word.start()].rpartition("\n")[2]
        is_head = _HEAD_OF_A_LINE.fullmatch(lead) is not None
        starts = _starts(text, word.end(), stop, bool(final), is_head)
        at = final.start() if final else word.start()
        found = [_mark(text, "Final answer" if final else "Answer:", at, s, stop) for s in starts]
        yield from sorted(found, key=lambda mark: mark.extent == Extent.BLOCKS)  # the surer first
        if starts:  # which bounds an earlier list, and keeps the time linear
            stop = at


def _starts(text: str, at: int, stop: int, is_final: bool, is_head: bool) -> list[int]:
    """Where a list may begin after the word "answer". "Final answer" may have a few words more."""
    colon = _COLON.match(text, at, stop)
    if not is_final:
        return [colon.end()] if colon and is_head else []
    starts = [colon.end() if colon else at]
    if words := _FEW_WORDS.match(text, starts[0], stop):
        starts.append(words.end())
    elif is_head and (line := _LEAD_IN.match(text, _past_decoration(text, starts[0], stop), stop)):
        if not _PREVIEW.search(line[0]):
            starts.append(line.end())
    return starts


def _past_decoration(text: str, at: int, stop: int) -> int:
    decoration = _DECORATION.match(text, at, stop)
    assert decoration  # it may be empty
    return decoration.end()


def _mark(text: str, words: str, at: int, start: int, stop: int) -> Mark:
    opening = _past_decoration(text, start, stop)
    if _FENCE.match(text, opening, stop):
        closing = _FENCE.search(text, _past_fence(text, opening), stop)
        end = _past_fence(text, closing.start()) if closing else stop
        return Mark(words, at, opening, end, Extent.FENCE)
    if name := _NAMED_BRACKETS.match(text, opening, stop):
        return Mark(words, at, opening, _end_of_brackets(text, name.end(), stop), Extent.BRACKETS)
    if text.startswith("[", opening, stop) and not _ONE_ITEM.match(text, opening, stop):
        return Mark(words, at, opening, _end_of_brackets(text, opening, stop), Extent.BRACKETS)
    while text.startswith((" ", "*"), start, opening):
        start += 1
    return Mark(words, at, start, stop, Extent.BLOCKS)


def _past_fence(text: str, at: int) -> int:
    while text.startswith(("`", "~"), at):
        at += 1
    return at


def fence_round(text: str, part: Part, at: int) -> Span | None:
    """The fenced block that holds this offset, with its fences."""
    fences = list(re.compile("`{3,}|~{3,}").finditer(text, part.start, at))
    if len(fences) % 2 == 0:
        return None
    closing = _FENCE.search(text, at, part.end)
    return fences[-1].start(), _past_fence(text, closing.start()) if closing else part.end


def change_of_moves(text: str, end: int, own_code: int, stop: int) -> int | None:
    """Where code goes on to change a list that ends at `end`.

    Past `own_code`, a program that defines a function or starts afresh has a list of its own.
    """
    another = _ANOTHER_PROGRAM.search(text, own_code, stop)
    change = _CHANGE.search(text, end, another.start() if another else stop)
    return change.start() if change else None
