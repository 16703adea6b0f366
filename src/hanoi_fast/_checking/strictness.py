"""What `strict` asks: outside <think>, one unbroken list, and nothing else that reads as a move."""

from itertools import chain

from .._reading.page import When
from .._reading.reader import Reading
from .._reading.source import Part
from .._reading.tokens import lines_of
from .answers import Answer, FoldedText
from .replays import tries_in


def laxity_of(text: FoldedText, answer: Answer) -> str | None:
    """Why the text is not one whole list alone, if it is not. Text outside a mark counts too."""
    if sum(part.is_answer for part in text.parts) > 1:
        return "there is a second <answer>"
    reading, whole, own = answer.reading, answer.whole, answer.reading.part
    if (text.frame[whole.start : own.start] + text.frame[own.end : whole.end]).strip():
        reading = text.read(whole)
    others = (text.read(part) for part in text.spoken() if part != whole)
    lists = [found for each in chain(text.read_in_full(reading), others) for found in each.lists]

    # The marked list counts, also if it does not read as a list without its mark.
    marked = answer.reading.chosen
    if marked and not any(
        each.first.start < own.end and own.start <= each.last.end for each in lists
    ):
        lists.append(marked)
    starts = sorted(text.source.line_at(found.first.start) for found in lists)
    if len(starts) > 1:
        return f"lists begin on lines {starts[0]} and {starts[1]}; keep one of them"
    return _laxity_round_the_list(text, reading, own) or _move_in_an_aside(text, reading)


def _laxity_round_the_list(text: FoldedText, reading: Reading, judged: Part) -> str | None:
    line, found = reading.source.line_at, reading.chosen
    if reading.page and reading.page.passed_over:
        return f"line {line(reading.page.passed_over[0].first.start)} has a move in prose"
    if not found:
        return None
    reading.settle(found)
    if breaks := [index for index in found.breaks if index not in found.pauses]:
        return f"prose parts it before line {line(found.moves[breaks[0]].first.start)}"
    for again in tries_in(text.context, reading, found)[1:]:
        return f"it begins anew on line {line(again.first.start)}"
    if found.repeats_moves:
        return f"line {line(found.moves[0].last.start)} has a move that is said twice"
    for doubt in found.doubts:
        is_outside = not judged.start <= doubt.at < judged.end  # not among the judged moves
        if doubt.when == When.STRICT or (is_outside and doubt.when != When.FAILED):
            return f"line {line(doubt.at)} names a peg outside a move"
    return None


def _move_in_an_aside(text: FoldedText, reading: Reading) -> str | None:
    hidden = [span for span in text.hidden if reading.part.start <= span[0] < reading.part.end]
    for start, end in sorted(hidden + (reading.page.asides if reading.page else [])):
        aside = text.written[start:end].lstrip(" \t#/")
        lines = lines_of(reading.scene.lexicon, aside, 0, len(aside))
        if sum(token.is_label for line in lines for token in line) > 1:
            return f"line {text.source.line_at(start)} has a move in a comment or a remark"
    return None
