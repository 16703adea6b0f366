"""Lists in brackets, as JSON and Python write them, in any layout and at any depth."""

import re
from typing import Protocol

from . import tables
from .lists import Doubt, MoveList
from .phrases import ELLIPSIS, MAX_MOVE_CHARS, Phrasebook, Rest
from .roles import Said
from .source import PastLimit
from .states import is_state

MAX_DEPTH = 64

# A line with one of these may hold a list. Any other bracket is just punctuation.
OPENING = re.compile(
    r"""\[\s*(?:[\[({"'#]|Move\(|$)|\(\s*[\[(]|\{\s*["']|^\s*\{\s*$|(?i:\bmoves[*"'`\s]{0,9}[:=]\s*\[)"""
)
_OPENER = re.compile(r"[\[({]")
_TOKEN = re.compile(
    rf"""(?P<string>"(?:[^"\\]|\\.)*"?|(?<!\w)'[^']*')|(?P<comment>#|//)|(?P<ellipsis>{ELLIPSIS.pattern})"""
    r"""|(?P<open>[\[({])|(?P<close>[])}])|(?P<comma>[,;])|[^][(){},;"'#/.…⋮⋯\\]+|."""
)
# The next item of a list, where it is plain enough to need no second look.
_PLAIN_ITEM = re.compile(r"""[\s,]{0,80}([\[(](?:[\w\s,]|"\w*"|'\w*'){1,60}[])])""")
_NAME = re.compile(r"""(\w+)[*"'`\s]*([:=])[\s*`]*$""")
NOT_A_MOVE = "is not a move"


class Surroundings(Protocol):
    """The document that the brackets stand in."""

    line: int

    def new_list(self, name: str | None, in_prose: bool) -> MoveList: ...

    def offer(self, moves: MoveList) -> None: ...

    def plain(self, text: str) -> Rest:
        """Read text that is outside any list."""

    def lone_move(self, said: Said, text: str) -> None: ...

    def damaged(self, text: str, line: int) -> None: ...


class _Group:
    """An open bracket. It turns out to be a move, a list of moves, or neither."""

    def __init__(self, opener: str, name: str | None, line: int, is_item: bool) -> None:
        self.opener, self.name, self.line = opener, name, line
        self.is_item = is_item  # inside a list of moves, so no list itself
        self.whole = opener  # its text, until that is too long for a move
        self.pending = ""  # its text since the last item
        self.moves: MoveList | None = None
        self.has_groups = self.holds_list = False

    @property
    def is_list(self) -> bool:
        return bool(self.moves and self.moves.first_line)

    def append(self, text: str) -> None:
        self.whole += text if len(self.whole) <= MAX_MOVE_CHARS else ""
        self.pending += text if len(self.pending) <= MAX_MOVE_CHARS else ""


class Brackets:
    def __init__(self, book: Phrasebook, surroundings: Surroundings) -> None:
        self.groups: list[_Group] = []
        self._book, self._around = book, surroundings
        self._in_prose = False
        self._columns: tables.Columns | None = None

    def steady_list(self) -> MoveList | None:
        """The list that is waiting for its next item, if one is."""
        top = self.groups[-1]
        return top.moves if top.is_list and not top.pending.strip() else None

    def add(self, said: Said, text: str) -> None:
        self._list_of(self.groups[-1]).add(said, self._around.line, text)

    def feed(self, text: str, name: str | None = None) -> bool:
        """Read part of a line. True if a comment inside a list takes the rest of the line."""
        at = 0
        while at < len(text):
            item = self.groups and self.steady_list() and _PLAIN_ITEM.match(text, at)
            if item and not self._columns and (said := self._book.move(item[1])):
                self.add(said, item[1])
                self.groups[-1].append(item[0])
                self.groups[-1].pending, at = "", item.end()
                continue
            if self.groups:
                token = _TOKEN.match(text, at)
                assert token  # the last alternative takes any character
                if token.lastgroup == "comment":
                    return True
                self._take(token.lastgroup, token[0])
            elif token := _OPENER.search(text, at):
                self._begin(text[at : token.start()], token[0], name)
                name = None
            else:
                self._around.plain(text[at:])
                break
            at = token.end()
        return False

    def end_line(self) -> None:
        if self.groups:
            self._separate(at_line_end=True)
            self.groups[-1].append("\n")
        if not self.groups:
            self._in_prose = False

    def abandon(self) -> None:
        """The text, or its block, ends with brackets still open."""
        while self.groups:
            group = self.groups.pop()
            if group.moves and group.is_list:
                said = self._book.move(group.pending)
                if said and not said.width:
                    group.moves.add(said, self._around.line, group.pending)
                group.moves.cut_off(self._around.line)
                self._around.offer(group.moves)
                for outer in self.groups:
                    outer.holds_list = True
            elif not self.groups and not group.holds_list:
                self._lone(group, None)
        self._in_prose = False

    def _begin(self, lead: str, opener: str, name: str | None) -> None:
        named = _NAME.search(lead[-80:])
        label, lead = (named[1], lead[: len(lead) - len(named[0])]) if named else (name, lead)
        self._in_prose |= self._around.plain(lead) is not Rest.NOTHING
        self._columns = None
        self.groups.append(_Group(opener, label, self._around.line, is_item=False))

    def _take(self, kind: str | None, text: str) -> None:
        top = self.groups[-1]
        if kind == "open":
            self._open(text)
        elif kind == "close":
            self._separate(at_close=True)
            self._close(text)
        elif kind == "ellipsis":
            group = next((group for group in self.groups if group.is_list), top)
            self._list_of(group).close(False, ellipsis_line=self._around.line)
            top.append(text)
        elif kind == "comma":
            self._separate()
            top.whole += "," * (len(top.whole) <= MAX_MOVE_CHARS)
            top.pending += "," * (0 < len(top.pending.strip()) <= MAX_MOVE_CHARS)
        else:
            top.append('""' if len(text) > 300 and kind == "string" else re.sub(r"^\s+", " ", text))

    def _open(self, opener: str) -> None:
        parent = self.groups[-1]
        named = _NAME.search(parent.pending[-80:])
        if named and named[1].lower() == "moves" and named[2] == "=":  # a fresh start
            self.abandon()
            self._begin(named[0], opener, None)
            return
        if opener == parent.opener == "{" and not named:  # the object before it was not closed
            self._close("")
            if not self.groups:
                self._begin("", opener, None)
                return
            parent = self.groups[-1]
        if len(self.groups) == MAX_DEPTH:
            raise PastLimit(f"nests brackets more than {MAX_DEPTH} deep")
        parent.has_groups = True
        self._separate()
        name = named[1] if named else None if parent.opener == "{" else parent.name
        self.groups.append(
            _Group(opener, name, self._around.line, parent.is_item or parent.is_list)
        )

    def _separate(self, at_line_end: bool = False, at_close: bool = False) -> None:
        """Take the text since the last item of a list as an item itself, where it can be one."""
        top = self.groups[-1]
        text = top.pending.strip()
        if top.opener == "{" or top.is_item or not text:
            return
        said = self._book.move(text)
        is_outermost = len(self.groups) == 1 or self.groups[-2].opener == "{"
        is_own_row = at_line_end and "\n" not in text and not text.endswith(",")
        if said and (top.is_list or (is_outermost and (not said.width or is_own_row))):
            if said.width and not (at_line_end or at_close):
                return  # more values may follow
            self._list_of(top).add(said, self._around.line, text)
        elif not (top.has_groups or at_close or (at_line_end and top.is_list)):
            return
        elif self._book.read(text).rest is not Rest.NOTHING or said:
            self._list_of(top).doubt(Doubt(self._around.line, text, NOT_A_MOVE, is_certain=True))
        top.pending = ""

    def _close(self, closer: str) -> None:
        group = self.groups.pop()
        text = group.whole + closer
        parent = self.groups[-1] if self.groups else None
        if is_state(text):
            if parent:
                parent.append(text)
            return
        if group.moves and group.is_list:
            group.moves.close(may_be_cut=False)
            self._around.offer(group.moves)
            group.holds_list = True
        said = None if group.holds_list or not closer else self._move_in(group, text)
        if not parent:
            if not group.holds_list:
                group.whole = text
                self._lone(group, said)
            return
        parent.holds_list |= group.holds_list
        parent.append("null" if group.holds_list or len(text) > MAX_MOVE_CHARS else text)
        if parent.opener == "{":
            self._columns = self._columns or tables.header(text.strip("[]"))
        elif not parent.is_item:
            parent.pending = ""
            self._add_item(parent, said, group.line, text)
        elif said and self.groups[-2].moves and self.groups[-2].is_list:
            cause = "is not closed before the next move"
            self.groups[-2].moves.doubt(Doubt(parent.line, parent.whole, cause, is_certain=True))
            self.groups[-2].moves.close(may_be_cut=False)

    def _add_item(self, parent: _Group, said: Said | None, line: int, text: str) -> None:
        if said:
            self._list_of(parent).add(said, line, text)
        elif not parent.is_list and (columns := tables.header(text.strip("[]()"))):
            self._columns = columns
        else:
            self._list_of(parent).doubt(Doubt(line, text, NOT_A_MOVE, is_certain=True))

    def _move_in(self, group: _Group, text: str) -> Said | None:
        if len(text) > MAX_MOVE_CHARS:
            return None
        if group.opener == "{" and re.search("[:=]", text):
            return tables.json_object(text, self._book)
        if self._columns:
            return tables.row(text[1:-1], self._columns, self._book)
        return self._book.move(text)

    def _lone(self, group: _Group, said: Said | None) -> None:
        """A group that stands in no list: a line of JSON Lines, say."""
        if self._in_prose:
            return
        if said:
            self._around.lone_move(said, group.whole)
        elif self._book.move(group.whole):  # but for its closing bracket
            self._around.damaged(group.whole, group.line)
        else:
            self._around.plain(group.whole)

    def _list_of(self, group: _Group) -> MoveList:
        group.moves = group.moves or self._around.new_list(group.name, self._in_prose)
        return group.moves
