"""A stretch of text in which lists compete: lines of moves, tables, fenced blocks, brackets."""

import re
from collections.abc import Callable

from ..judge.replay import Replay
from . import tables
from .brackets import NOT_A_MOVE, OPENING, Brackets
from .lists import Contest, Doubt, MoveList, Rank
from .phrases import ELLIPSIS, MAX_MOVE_CHARS, Phrasebook, Rest
from .roles import Said
from .states import without_states
from .words import KEYWORDS, PEG

_FENCE = re.compile(r"\s*(?:```+|~~~+)\s*[\w+-]*\s*")
# Not a heading, a number, or a spreadsheet's error cell such as #REF!.
_COMMENT = re.compile(r"\s*(?:#(?![#\d]|[A-Z/0]{3,}[!?]?[,;\t])|//)")
_DANGLING_NAME = re.compile(r"\bmoves\s?=\s*$", re.IGNORECASE)
_PEG_WORDS = [word for word, kind in KEYWORDS.items() if kind == PEG]


class Passage:
    def __init__(self, book: Phrasebook, new_replay: Callable[[], Replay]) -> None:
        self.line = 1
        self.contest = Contest()
        self.first_doubt: Doubt | None = None
        self._book, self._new_replay = book, new_replay
        self._brackets = Brackets(book, self)
        self._unfenced = self._lines = MoveList(new_replay, Rank.LINES, "the lines of moves")
        self._table: tuple[tables.Columns, MoveList] | None = None
        self._just_closed: MoveList | None = None  # a list in brackets, with nothing after it yet
        self._dangling_name: str | None = None  # "moves =" at the end of the line before
        self._may_be_cut = False  # no line end follows the text being read

    def steady_list(self) -> MoveList | None:
        """The list that the next line would go to, if reading it needs no other context."""
        if self._brackets.groups:
            moves = self._brackets.steady_list()
        else:
            moves = self._table[1] if self._table else self._lines
        is_plain = not self._just_closed and not self._dangling_name
        return moves if moves and moves.is_steady and is_plain else None

    def read_as_written(self, text: str) -> bool:
        """Labels may look like tags, comments or keywords, so what `write` makes comes first."""
        if not self._book.is_awkward:
            return False
        if self._table:
            said = tables.row(text, self._table[0], self._book)
            readings = [said] if said and {said.source, said.target} <= {*self._book.labels} else []
        else:
            readings = self._book.as_written(text)
        if readings and self._brackets.groups:
            self._brackets.add(readings[0], text)
        elif readings:
            moves = self._table[1] if self._table else self._lines
            if len(readings) > 1:
                moves.replay.fail(f"Line {self.line} is ambiguous: it names more than two pegs.")
            self._add(moves, readings[0], text)
        return bool(readings)

    def read(self, text: str, may_be_cut: bool) -> bool:
        """Read a line, or the part between two tags. True if a comment takes the rest of it."""
        self._may_be_cut = may_be_cut
        if not text.strip():
            return False
        name, self._dangling_name = self._dangling_name, None
        if len(text) < 80 and _FENCE.fullmatch(text):
            self._cross_fence()
        elif self._brackets.groups:
            return self._brackets.feed(text)
        elif comment := _COMMENT.match(text):
            if not self._table and not self._lines.first_line:
                self._begin_table(text[comment.end() :])  # np.savetxt puts its header here
        elif self._table and self._add_row(text):
            pass
        elif OPENING.search(without_states(text) if len(text) <= MAX_MOVE_CHARS else text):
            return self._brackets.feed(text, name)
        else:
            self.plain(text)
            self._dangling_name = "moves" if _DANGLING_NAME.search(text[-80:]) else None
        return False

    def end_line(self) -> None:
        self._brackets.end_line()

    def leave_brackets(self) -> None:
        self._brackets.abandon()

    def fail_open_lists(self, message: str) -> None:
        for group in self._brackets.groups:
            if group.moves:
                group.moves.replay.fail(message)

    def finish(self) -> None:
        self._brackets.abandon()
        self._end_table()
        self._lines.close()
        self._unfenced.close()

    # What Brackets needs of its surroundings.

    def new_list(self, name: str | None, in_prose: bool) -> MoveList:
        if name and name.lower() == "moves":
            return MoveList(self._new_replay, Rank.NAMED, "the moves = [...]")
        if in_prose:
            return MoveList(self._new_replay, Rank.IN_PROSE, "the moves in brackets")
        return MoveList(self._new_replay, self._lines.rank, "the moves in brackets", self._lines)

    def offer(self, moves: MoveList) -> None:
        self.contest.offer(moves)
        self._just_closed = moves

    def lone_move(self, said: Said, text: str) -> None:
        if self._just_closed and text.lstrip(" ,").startswith(("[", "(", "{")):
            self._just_closed.replay.fail(f"Line {self.line} has a move after the end of its list.")
        self._add(self._lines, said, text)

    def damaged(self, text: str, line: int) -> None:
        doubt = Doubt(line, text.strip(), NOT_A_MOVE)
        self.first_doubt = self.first_doubt or doubt
        self._lines.doubt(doubt)

    def plain(self, text: str) -> Rest:
        ellipsis = ELLIPSIS.search(text.partition(" # ")[0])
        moves, rest, tail = self._book.read(text[: ellipsis.start()] if ellipsis else text)
        if not moves and rest is not Rest.NOTHING and self._begin_table(text):
            return Rest.PROSE
        for said in moves:
            if not self._table or not self._claim_for_table(said, text):
                self.lone_move(said, text)
        is_broken = rest in (Rest.STRAY, Rest.SUSPECT)
        if is_broken and self._lines.is_steady and self._stops_inside_a_word(text):
            self._lines.cut_off(self.line)
        elif rest is not Rest.NOTHING:
            self._pass_over(rest, tail, text, follows_move=bool(moves))
        for open_list in self._open_lists() if ellipsis else ():
            if open_list.first_line:
                open_list.close(ellipsis_line=self.line)
        return rest

    def _open_lists(self) -> list[MoveList]:
        return [self._lines, *([self._table[1]] if self._table else [])]

    def _pass_over(self, rest: Rest, tail: str, text: str, follows_move: bool) -> None:
        self._just_closed = None
        doubt = Doubt(self.line, tail, NOT_A_MOVE, is_stray=rest is not Rest.SUSPECT)
        if rest is Rest.SUSPECT:
            self.first_doubt = self.first_doubt or doubt._replace(text=tail.strip())
        if self._table:  # a table has no prose between its rows
            is_row = tables.names_pegs(text, self._table[0], self._book)
            self._table[1].doubt(doubt._replace(text=text, is_certain=is_row))
            rest = Rest.SUSPECT if is_row else rest
        if rest is Rest.PROSE:
            for moves in self._open_lists():
                moves.prose(self.line)
            if self._table and not self._table[1].first_line:
                self._table = None
        else:
            self._lines.doubt(doubt._replace(is_certain=follows_move))

    def _add(self, moves: MoveList, said: Said, text: str) -> None:
        self._just_closed = None
        if moves.first_line and self._stops_inside_a_word(text, moves.last_text):
            moves.close(may_be_cut=False)
            moves.cut_off(self.line)
            return
        is_new = not moves.first_line
        moves.add(said, self.line, text)
        if is_new and moves.first_line:
            self.contest.offer(moves)

    def _stops_inside_a_word(self, text: str, move_before: str = "") -> bool:
        """Whether the text ends partway through a label, or a word such as "peg"."""
        last = re.search(r"\w+$", text[-100:]) if self._may_be_cut else None
        if not last or self._book.is_label(last[0]):
            return False
        words = [*self._book.labels, *(w for w in _PEG_WORDS if w in move_before[-100:].lower())]
        return any(word.lower().startswith(last[0].lower()) for word in words)

    def _cross_fence(self) -> None:
        self._brackets.abandon()
        self._end_table()
        self._just_closed = None
        if self._lines is self._unfenced:
            self._lines.prose(self.line)
            self._lines = MoveList(self._new_replay, Rank.BLOCK, "the moves in the fenced block")
        else:
            self._lines.close()
            self._lines = self._unfenced

    def _begin_table(self, text: str) -> bool:
        columns = tables.header(text)
        if columns and not (self._table and self._table[0] == columns and self._follows_row()):
            self._end_table()
            self._lines.prose(self.line)
            self._table = columns, MoveList(self._new_replay, Rank.BLOCK, "the rows of the table")
        return bool(columns)

    def _follows_row(self) -> bool:
        """A header repeated straight after a row goes on with the table, as joined shards do."""
        return bool(
            self._table
            and self._table[1].is_steady
            and self._table[1].replay.last_line + 1 == self.line
        )

    def _add_row(self, text: str) -> bool:
        assert self._table
        columns, rows = self._table
        said = tables.row(text, columns, self._book) if len(text) <= MAX_MOVE_CHARS else None
        if said and not (said.disk is None and tables.header(text)):
            self._add(rows, said, text)
            return True
        return False

    def _claim_for_table(self, said: Said, text: str) -> bool:
        """Bare values under a header are the table's, even if they are laid out differently."""
        assert self._table
        columns, rows = self._table
        if said.width == columns.usual_width:
            self._add(rows, said._replace(width=0, may_count=False), text)
        elif said.width or rows.first_line:
            doubt = Doubt(self.line, text, "does not fit the header", bool(said.width), True)
            self.first_doubt = self.first_doubt or doubt
            rows.doubt(doubt)
        else:
            self._table = None
        return bool(said.width)

    def _end_table(self) -> None:
        if self._table:
            self._table[1].close()
        self._table = None
