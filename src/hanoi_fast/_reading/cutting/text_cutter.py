"""Cuts a text into pieces: clauses, states, headers, fences, brackets, ellipses and tags."""

import re
from collections.abc import Iterator

from ..grammar import brackets, drawings, english, stacks, tables
from ..grammar.lexicon import MAX_CLAUSE, Lexicon
from ..grammar.meanings import Kind
from ..grammar.scanning import Place
from ..grammar.templates import NAMED_FORMATS, template_for
from ..pieces import (
    Dots,
    Fence,
    Header,
    Lead,
    LongProse,
    Manner,
    Opening,
    Piece,
    Refusal,
    Stacks,
    Tag,
)
from . import marks
from .clause_cutter import ClauseCutter
from .cursor import AHEAD
from .prose import prose_at

MAX_DEPTH = 64  # of brackets

_LONGEST_MARK = len("</thinking>") + 1  # a mark may reach this far past a part of a long line
_LONGEST_EXACT_LINE = 8 * MAX_CLAUSE  # labels have no limit of their own
_LONGEST_FIELD = 60  # a line such as "from: A"
_LONGEST_MOVE_IN_LINES = 400
_CONTEXT = 200  # characters before dots, in which "and so on" may stand

_MARK = re.compile(rf'{marks.TAG}|\[|\(|\{{|{marks.ELLIPSIS}|{marks.TRAILING_COMMENT}|":\s*"')
_THINKING_ENDS = re.compile("</(?i:think|thinking)>")
_TOO_DEEP = re.compile(rf"[\[({{]{{{MAX_DEPTH + 1}}}")
_OPENS_WITH_A_STRING = re.compile(r"""[\[(]\s{0,78}["']""")
_A_WORD = re.compile(r"[^\W\d]\w* ")


def pieces_of(
    blocks: Iterator[str], lexicon: Lexicon, format: str | None = None, reads_thinking: bool = False
) -> Iterator[Piece]:
    return _TextCutter(blocks, lexicon, format, reads_thinking).pieces()


class _TextCutter(ClauseCutter):
    def __init__(
        self, blocks: Iterator[str], lexicon: Lexicon, format: str | None, reads_thinking: bool
    ) -> None:
        super().__init__(blocks, lexicon, has_templates=bool(format) or lexicon.is_awkward)
        self.format = format
        self.reads_thinking, self.is_thinking = reads_thinking, False
        self.code_indent: int | None = None  # of the line that opened a block of code
        self.templates = []
        if format:
            self.templates = [lexicon.cached(template_for)(format, True)]
        elif lexicon.is_awkward:  # labels look like tags or keywords, so `write`'s lines come first
            self.templates = [lexicon.cached(template_for)(name, False) for name in NAMED_FORMATS]

    def pieces(self) -> Iterator[Piece]:
        starts_line = True
        while self.has_text():
            text, at = self.text, self.at
            if starts_line and self.templates and (exact := self._exact_line()):
                yield exact
                continue
            if text[at] == "\n":
                self.at, self.line, starts_line = at + 1, self.line + 1, True
                continue
            if starts_line and (prose := self._prose()):
                yield prose
                continue

            end = text.find("\n", at, at + MAX_CLAUSE)
            if end < 0:
                end = self._end_of_part()
            part = text[at:end].lstrip().lstrip("\ufeff")
            if not part:
                self.at = end
                continue
            if self.templates and self.offset + at == 0 and text[0] == "\ufeff":
                self.at = 1  # it was no label but a byte order mark, so try the templates again
                continue
            self.at = end - len(part)
            part = part.rstrip()

            if starts_line and (line := self._whole_line(part, indent=self.at - at)):
                yield line
                continue
            if starts_line and (fields := self._move_in_lines(part, end)):
                yield from self.clause(fields, Place.LINE)
                starts_line = False
                continue
            mark = self._first_mark(end)
            if mark:
                yield from self._up_to(mark, end)
            elif starts_line and marks.COMMENT.match(part):
                yield self.comment(part, Manner.COMMENT_LINE)
            else:
                yield from self.clause(part, Place.LINE)
            if self.at and self.text[self.at - 1] != "\n":  # a tag is as good as a line's end
                starts_line = bool(mark) and self.text[self.at - 1] == ">"

    def _end_of_part(self) -> int:
        """A long line is read a part at a time. It ends with a sentence, or else with a word."""
        text, end = self.text, self.at + MAX_CLAUSE
        if end >= len(text):
            return len(text)
        for separator in ". ", "。", " ":
            found = text.rfind(separator, self.at + MAX_CLAUSE // 2, end)
            if found >= 0:
                return found + 1
        return end

    # Whole lines.

    def _exact_line(self) -> Piece | None:
        for template in self.templates:
            found = template.greedy.match(self.text, self.at, self.at + _LONGEST_EXACT_LINE)
            if found and (parse := template.parse(found)):
                other = template.frugal.match(self.text, self.at, found.end() + _LONGEST_MARK)
                if other and template.parse(other) != parse:
                    cause = "is ambiguous: it names more than two pegs"
                    return Refusal(*self.take(found.end()), cause)
                scanner = template.scanner(self.lexicon, found)
                return self.run(parse, found[0], scanner, Manner.EXACT)
        return None

    def _prose(self) -> Piece | None:
        if self.format or self.text[self.at - 1 : self.at] == ">":
            return None  # after each of many tags, it would look to the end of their line
        lines = prose_at(self.lexicon, self.text, self.at, self.at + AHEAD)
        if not lines:
            return None
        self.assignment, self.code_indent = "", None
        ending = lines["last"][-_CONTEXT:].rstrip()
        return LongProse(*self.take(lines.end()), ending, Kind.PROSE, whole_text=lines[0])

    def _whole_line(self, line: str, indent: int) -> Piece | None:
        """A line that is no clause: a fence, code, a header or a drawing."""
        end = self.at + len(line)
        if line[0] in "`~" and marks.FENCE.fullmatch(line):
            self.columns = self.code_indent = None
            return Fence(*self.take(end), "")
        if self.templates and self._is_frame(line, end):
            return self.words(Kind.DECORATION, end)
        if self._is_code(line, indent):
            return self.words(Kind.PROSE, end, line)
        if columns := self._header(line):
            self.columns = columns
            return Header(*self.take(end), line, columns)
        return None if self.columns or self.format else self._drawing(line)

    def _is_frame(self, line: str, end: int) -> bool:
        """Whether `write` puts this line round its moves."""
        if self.format:
            return line in self.templates[0].frame
        following = self.text.find("\n", end) + 1
        bracketed = (template for template in self.templates if "[" in template.frame)
        return line == "[" and any(t.greedy.match(self.text, following) for t in bracketed)

    def _is_code(self, line: str, indent: int) -> bool:
        """What is indented under "def hanoi(n):" is code, but for a list or a tag in it."""
        if self.code_indent is not None and indent <= self.code_indent:
            self.code_indent = None
        if self.code_indent is None and english.opens_code(line):
            self.code_indent = indent
        return (
            self.code_indent is not None and "<" not in line and not brackets.NEW_LIST.search(line)
        )

    def _header(self, line: str) -> tables.Columns | None:
        comment = marks.COMMENT.match(line) if line[0] in "#/" else None  # as np.savetxt writes it
        columns = self.lexicon.cached(tables.header)(line[comment.end() :] if comment else line)
        if not columns or line[0] == "{" or brackets.opens_list(self.lexicon, self.text, self.at):
            return None
        return columns

    def _drawing(self, line: str) -> Piece | None:
        """None begins within a run of one shape, where the kernel would not stop for it."""
        if state := drawings.state_at(self.lexicon, self.text, self.at):
            parse = self.first_clause(line, None, Place.LINE).parse if self.last_key else None
            if not parse or parse.key != self.last_key:
                return Stacks(*self.take(state.end), "", state.piles)
        if "|" in line and (foot := drawings.foot_ends(self.lexicon, self.text, self.at)):
            return self.words(Kind.DECORATION, foot)
        return None

    def _move_in_lines(self, line: str, end: int) -> str | None:
        if len(line) >= _LONGEST_FIELD or self.columns:
            return None
        fields = english.move_in_lines().match(self.text, self.at, end + _LONGEST_MOVE_IN_LINES)
        return fields[0].rstrip() if fields else None

    # Marks within a line.

    def _first_mark(self, end: int) -> re.Match[str] | None:
        """The first mark before `end` that is more than punctuation."""
        text, at, has_hash_in_moves = self.text, self.at, False
        while (mark := _MARK.search(text, at, end + _LONGEST_MARK)) and mark.start() < end:
            at, sign = mark.start() + 1, mark[0][0]
            if sign == '"':  # nothing counts inside a string of JSON
                if string := brackets.STRING.match(text, mark.end() - 1, end):
                    at = string.end()
            elif sign == "{":
                if self._opens_a_long_object(mark.start()):
                    return mark
            elif sign in "#/":
                if has_hash_in_moves and text[mark.start() - 2].isdecimal():
                    continue
                lead = text[self.at : mark.start()]
                if len(self.lexicon.blank(lead, 3)[1]) != 1:
                    return mark
                has_hash_in_moves = True  # as in "1 # A-C, 2 # A-B"
            elif sign not in "[(":
                return mark
            elif state := stacks.nested_at(self.lexicon, text, mark.start()):
                if state.end > end:  # a state within the line belongs to its clause
                    return mark
                at = state.end
            elif self._opens_something(mark.start()):
                return mark
        return None

    def _opens_a_long_object(self, at: int) -> bool:
        item = brackets.item_at(self.text, at) if at == self.at else None
        return bool(item and "\n" in item[0] and not brackets.holds_list(self.lexicon, item[0]))

    def _opens_something(self, at: int) -> bool:
        return bool(
            self._is_named(at)
            or brackets.opens_list(self.lexicon, self.text, at)
            or self._columns_at(at)
            or _TOO_DEEP.match(self.text, at)
        )

    def _is_named(self, at: int) -> bool:
        """Whether `moves =` stands before the bracket at `at`."""
        name = brackets.name_before(self.text[self.at : at] or self.assignment)
        return bool(name and name[1].lower() == english.LIST_NAME and self.text[at] == "[")

    def _columns_at(self, at: int) -> tables.Columns | None:
        item = _OPENS_WITH_A_STRING.match(self.text, at) and brackets.item_at(self.text, at)
        return self.columns_in(item[0]) if item else None

    def _up_to(self, mark: re.Match[str], end: int) -> Iterator[Piece]:
        """What stands before the mark, or else what the mark opens."""
        at, sign = mark.start(), mark[0][0]
        lead = self.text[self.at : at]
        if sign in "[(":
            yield from self._bracket(lead, at)
        elif sign == "{":
            item = brackets.item_at(self.text, at)
            yield from self.clause(item[0] if item else "{", Place.ITEM)
        elif sign in ".…" and self._is_a_move_with_dots(lead, mark, end):
            yield from self.clause(lead + mark[0], Place.LINE)
        elif lead.strip():
            yield from self.clause(lead.rstrip(), Place.LINE, may_scan=False)
        elif sign == "<":
            yield from self._tag(mark)
        elif sign in "#/":
            yield self.comment(self.text[at:end].rstrip(), Manner.TRAILING_COMMENT)
        else:
            yield self._dots(mark, end)

    def _is_a_move_with_dots(self, lead: str, dots: re.Match[str], end: int) -> bool:
        """As "Moving A to C...". A program may end every line so."""
        starts_line = self.text[self.at - 1 : self.at] in ("", "\n")
        if not starts_line or self.text[dots.end() : end].strip() or lead.endswith(" "):
            return False
        return len(self.lexicon.blank(lead, 2)[1]) > 1

    def _dots(self, dots: re.Match[str], end: int) -> Dots:
        before = self.text[max(0, self.at - _CONTEXT) : self.at].rpartition("\n")[2]
        ends_a_word = before[-1:].isalpha()
        is_ellipsis = not ends_a_word or english.GOES_ON.search(before + self.text[self.at : end])
        return Dots(*self.take(dots.end()), "", bool(is_ellipsis))

    def _tag(self, mark: re.Match[str]) -> Iterator[Piece]:
        tag = mark[0].lower().replace("thinking", "think")
        self.columns = self.code_indent = None
        yield Tag(*self.take(mark.end()), tag)
        if tag != "<think>" or self.is_thinking:
            return
        if not self.reads_thinking:
            self.skip_to(_THINKING_ENDS)
            return
        thinking: list[str] = []  # read apart, so that nothing in it can hide its end
        inner = _TextCutter(iter(thinking), self.lexicon, self.format, reads_thinking=True)
        inner.offset, inner.line, inner.is_thinking = self.offset + self.at, self.line, True
        self.skip_to(_THINKING_ENDS, thinking)
        yield from inner.pieces()

    def _bracket(self, lead: str, at: int) -> Iterator[Piece]:
        is_named, name = self._is_named(at), brackets.name_before(lead)
        words = lead[: name.start()] if name else lead
        is_member = bool(name and name[2].strip().endswith(('"', "'")))  # "steps": [
        is_in_prose = not is_member and bool(_A_WORD.search(words))
        state = stacks.nested_at(self.lexicon, self.text, at)
        if state and len(self.lexicon.blank(words, 3)[1]) > 1:  # a move, whose state is folded
            words, is_in_prose = english.STATE_LEAD.sub("", lead, count=1), True
        if is_in_prose:
            words = words.rstrip()
            length = self.first_clause(words, self.columns, Place.LINE).length
            yield from self.clause(words, Place.LINE, may_scan=False)
            if length < len(words):  # more clauses stand before the bracket
                return
        self.advance(at)
        if state:
            if english.NO_CLAIM.search(lead):
                yield self.words(Kind.DECORATION, state.end)
            else:
                yield Stacks(*self.take(state.end), "", state.piles)
        elif _TOO_DEEP.match(self.text, at):
            yield Refusal(*self.take(at + 1), f"nests brackets more than {MAX_DEPTH} deep")
            self.skip_to(marks.LINE_END)
        elif (columns := self._columns_at(at)) and (item := brackets.item_at(self.text, at)):
            self.columns = columns
            yield self.words(Kind.DECORATION, item.end())
        else:
            led_by = Lead.PROSE if is_in_prose else Lead.NOTHING
            text = "" if is_in_prose else lead.strip()
            yield Opening(*self.take(at + 1), text, Lead.NAME if is_named else led_by, is_member)
            yield from self.items(is_member)
            self.columns, self.assignment = None, ""
