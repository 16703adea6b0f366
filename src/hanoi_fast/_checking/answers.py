"""Which part of a text is its answer. A marked one is read alone.

The marks are, by rank: <answer> tags; "Final answer" or "Answer:"; and `moves = [ … ]`. The last of
the highest rank counts.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from .._reading import marks
from .._reading.lexicon import VALUES, Kind
from .._reading.marks import Extent, Mark
from .._reading.page import Clause, Form, MoveList, Page, Use
from .._reading.reader import Reading, read
from .._reading.source import Part, Source, parts_of
from .._reading.templates import Template
from .._reading.tokens import TokenLimit, is_worded, wording
from .context import Context
from .replays import Replay, tries_in

_OPENING = 1000  # characters after a mark, that show whether a list follows it
_MOST_OTHER_WORDS = 1  # in the first move after a mark; "First we move …" begins prose
_OF_PROSE = Kind.WORD, Kind.COUNT, Kind.MOVES, Kind.DISKS
_HAS_ITEMS = re.compile(r"""[^[]*\[\s*[\[({"'\]]""")
_QUOTED = re.compile(r"""["']\w+["']""")


class FoldedText:
    """A text, less what is struck out and the comments of `moves = [ … ]`."""

    def __init__(self, context: Context, source: Source, template: Template | None) -> None:
        self.context, self.template, self.written = context, template, source.text
        self.hidden = [] if template else list(marks.hidden_spans(source.text))
        if self.hidden:
            source = Source(marks.blanked(source.text, self.hidden), source.runs)
        self.source = source
        # Tags and marks are sought in this, so that no label of a format is taken for one.
        self.frame = template.without_moves(source.text) if template else source.text
        self.parts = parts_of(self.frame)
        self._limit = TokenLimit(context.scenes()[0].lexicon, source.text)

    def read(self, part: Part) -> Reading:
        self._limit.admit(part.start, part.end)
        return read(self.context.scenes(), self.source, part, self.template)

    def read_in_full(self, reading: Reading) -> list[Reading]:
        """The reading, and a second one for any lists with digits for letters, or the reverse."""
        readings = [reading]
        for scene in () if self.template else set(self.context.scenes()) - {reading.scene}:
            other = read((scene,), self.source, reading.part, None)
            lines = {move.source.line for found in reading.lists for move in found.moves}
            other.lists = [
                found
                for found in other.lists
                if found.size > 1
                and lines.isdisjoint(move.source.line for move in found.moves)
                and found.moves[0].form not in (Form.STATES, Form.LOOK_ALIKE)
            ]
            readings.append(other)
        return readings

    def text_of(self, part: Part) -> str:
        return self.source.text[part.start : part.end]

    def spoken(self) -> list[Part]:
        """The parts that are neither thinking nor blank."""
        return [part for part in self.parts if not part.is_thinking and self.text_of(part).strip()]


class Answer(NamedTuple):
    reading: Reading
    whole: Part  # the text between two tags in which it stands
    mark: Mark | None = None

    @property
    def runs_on(self) -> bool:
        """Whether a mark opens it, and no bracket or fence closes it."""
        return self.mark is not None and self.mark.extent == Extent.BLOCKS


def answer_of(text: FoldedText) -> Answer:
    spoken = text.spoken()
    tagged = [part for part in spoken if part.is_answer]
    if not tagged and (answer := _marked_among(text, spoken)):
        return answer
    # From the last part back, until one is about moves, as a text may end by naming its tags.
    for part in reversed(tagged or spoken or [Part(0, 0)]):
        if tagged and (answer := _marked_among(text, [part])):
            return answer
        reading = text.read(part)
        is_closed = text.source.text[part.end : part.end + 9].lower() == "</answer>"
        if reading.lists or reading.doubts or is_closed or reading.unread():
            break
    return Answer(reading, part)


def _marked_among(text: FoldedText, parts: list[Part]) -> Answer | None:
    for find in _after_the_word_answer, named_answers:
        for part in reversed(parts):
            answers = find(text, part)
            if not (answer := next(answers, None)):
                continue
            if _marks_every_move(text.context, answer, answers):
                break
            return _to_the_closing_tag(text, answer) if part.is_answer else answer
    return None


def _marks_every_move(context: Context, last: Answer, earlier: Iterator[Answer]) -> bool:
    """Whether "Answer:" stands before each move, so that the last such line is no list."""
    if not _is_one_move(last) or Replay(context, last.reading, last.reading.all_moves()).is_solved:
        return False
    others = (each for each in earlier if each.reading.part.end <= last.reading.part.start)
    return any(map(_is_one_move, islice(others, 1)))


def _is_one_move(answer: Answer) -> bool:
    return answer.runs_on and [found.size for found in answer.reading.lists] == [1]


def _to_the_closing_tag(text: FoldedText, answer: Answer) -> Answer:
    """Extend a marked list to the end of its <answer> tags.

    Inside tags, a mark such as "Final answer" sets aside only the text before it.
    """
    marked, whole = answer.reading.part, answer.whole
    if not text.source.text[marked.end : whole.end].strip():
        return answer
    start, _ = marks.fence_round(text.frame, whole, marked.start) or marked[:2]
    return answer._replace(reading=text.read(whole._replace(start=start)))


def named_answers(text: FoldedText, part: Part) -> Iterator[Answer]:
    """Each `moves = [ … ]` with values. One without is a program's, or only shows the form."""
    for mark in () if text.template else marks.named_marks(text.frame, part):
        reading = text.read(Part(mark.start, mark.end, is_answer=True))
        assert reading.page
        values = [token for token in reading.page.tokens if token.is_free and token.kind in VALUES]
        if reading.lists or len(values) > 1 or _QUOTED.search(text.text_of(reading.part)):
            yield Answer(reading, part, mark)


def _after_the_word_answer(text: FoldedText, part: Part) -> Iterator[Answer]:
    # Words such as "final answer" that no list follows may be a remark inside an earlier list.
    next_answer = part.end
    for mark in marks.answer_marks(text.frame, text.source.text, part):
        marked = Part(mark.start, mark.end, is_answer=True)
        if mark.extent == Extent.BLOCKS:
            if _opens_a_list(text.read(marked._replace(end=min(mark.end, mark.start + _OPENING)))):
                rest = marked._replace(end=max(mark.end, next_answer))
                yield Answer(_run_on(text, rest), part, mark)
                next_answer = mark.at
        elif mark.extent == Extent.FENCE and (named := next(named_answers(text, marked), None)):
            yield Answer(named.reading, part, mark)
        else:
            reading = text.read(marked)
            is_a_list = mark.extent == Extent.BRACKETS and _HAS_ITEMS.match(text.text_of(marked))
            if is_a_list or reading.lists or reading.doubts or reading.unread():
                yield Answer(reading, part, mark)


def _opens_a_list(reading: Reading) -> bool:
    """Whether its first line is a move, a header, or an item that does not read."""
    page, first = reading.page, reading.lists[0] if reading.lists else None
    if not page:  # with a format, only lines that fit
        return bool(
            first and not reading.source.text[reading.part.start : first.first.start].strip()
        )
    lines = [line for line in page.lines if not all(token.is_mark for token in line)]
    if not lines:
        return False
    if first and (first.moves[0].header or first.first).line <= lines[0][0].line:
        return _other_words(page, first) <= _MOST_OTHER_WORDS or first.moves[0].form == Form.STATES
    if not any(at < lines[0][-1].end for at in reading.unread()[:1]):
        return False
    opens_as_the_next = len(lines) > 1 and lines[0][0].word == lines[1][0].word
    return opens_as_the_next or not is_worded(lines[0])


def _other_words(page: Page, found: MoveList) -> int:
    """How many words its first move has that are not the reader's own, nor the second move's."""
    first, *rest = found.moves
    if first.header:
        return 0
    usual = {"the", *wording(page.span(rest[0].first, rest[0].last))} if rest else {"the"}
    tokens = page.span(first.first, first.source if rest else first.last)
    return sum(token.kind in _OF_PROSE and token.word not in usual for token in tokens)


def _run_on(text: FoldedText, rest: Part) -> Reading:
    """Read the list with which this part opens, and nothing after its end."""
    reading = text.read(rest)
    end = _end_of_the_first_list(text.context, reading)
    if not text.source.text[end : rest.end].strip():
        return reading
    del reading  # two pages may take too much memory
    return text.read(rest._replace(end=end))


def _end_of_the_first_list(context: Context, reading: Reading) -> int:
    page, text, part = reading.page, reading.source.text, reading.part
    if not page:
        return marks.end_of_paragraph(text, reading.lists[0].last.start, part.end)
    last = next(line for line in page.lines if not all(t.is_mark for t in line))[0].line
    following = reading.lists
    if following and following[0].first.line < page.blocks[last].lines.stop:
        own, *following = _parted(context, reading, following[0]) + following[1:]
        moves = own.moves.copy()
        while len(moves) > 1 and _is_an_afterthought(page, moves[-1]):
            moves.pop()
        last = own.last.line if own.brackets else moves[-1].last.line

    stop = following[0].first.line if following else len(page.lines)
    for number in range(last + 1, stop):
        block, line = page.blocks[number], page.lines[number]
        goes_on = block.use != Use.PROSE and not block.moves
        if line and (block is page.blocks[last] or goes_on or not is_worded(line)):
            if line[0].kind == Kind.FENCE:
                break
            last = number
        elif line:
            break
    return text.find("\n", page.lines[last][-1].end, part.end) + 1 or part.end


def _is_an_afterthought(page: Page, move: Clause) -> bool:
    """Whether a move is a paragraph in other words than the list's, with more said after it."""
    is_alone = page.blocks[move.source.line].use == Use.ONE_MOVE
    return is_alone and is_worded(page.span(move.last_part, move.last))


def _parted(context: Context, reading: Reading, found: MoveList) -> list[MoveList]:
    """The list, cut in two if its first try has ended and prose or a new numbering follows."""
    assert reading.page
    for first, second in pairwise(tries_in(context, reading, found)[:2]):
        game = Replay(context, reading, first.moves)
        has_ended = game.is_solved or not game.is_legal
        has_prose = is_worded(reading.page.between(first.last, second.first))
        if has_ended and second.size > 1 and (has_prose or second.moves[0].number == 1):
            return [first, second]
    return [found]
