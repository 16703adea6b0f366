"""The lists of one passage: what is outside the tags, an <answer>, or a <think>."""

from array import array
from dataclasses import replace

from ..._model.candidate import Candidate
from ..._model.states import State
from ..._model.wording import show
from ..findings import Doubts, End, Finding, Found, LongList, Part, Rank
from ..grammar import english, stacks
from ..grammar.lexicon import MAX_CLAUSE, Scene
from ..grammar.meanings import COUNTS_ALONE, TRIES_A_MOVE, Kind
from ..grammar.tables import Columns, misspelt_name
from ..pieces import (
    Closing,
    Dots,
    Fence,
    Header,
    Lead,
    Moves,
    Opening,
    Piece,
    Refusal,
    Stacks,
    Statement,
    Words,
)
from .drafts import DOTS, Draft
from .move_lists import MoveList
from .state_lists import StateList

LONG_LIST = 1 << 20  # moves; from here on, a list is shown while it is read

_UNFENCED, _STATES = -1, -2  # regions; those of other lists are the offsets where they open
_LONGEST_CUE = 40  # characters before a move on its line, such as "Corrected answer:"


class _Entry(Draft):
    """A draft, with its standing in the contest."""

    def __init__(
        self, scene: Scene, rank: Rank, description: str, region: int, in_brackets: bool = False
    ) -> None:
        super().__init__(scene, in_brackets)
        self.rank, self.description, self.region = rank, description, region
        self.is_member = False  # of a JSON object, so that it touches nothing
        self.offered = 0  # moves, also those after its end
        self.shown_at = LONG_LIST


class Passage:
    """Sends each piece to the list that it may belong to. Finished lists gather in `findings`.

    Several lists are open at once, since lines of moves may go on after a table or a fence.
    """

    def __init__(self, scene: Scene, part: Part, start: int) -> None:
        self.scene, self.part, self.start = scene, part, start
        self.findings: list[Finding] = []
        self.unfenced = _Entry(scene, Rank.LINES, "the lines of moves", _UNFENCED)
        self.lines = self.unfenced  # or those of the fenced block that we are in
        self.table: _Entry | None = None
        self.brackets: _Entry | None = None
        self.latest: _Entry | None = None  # the last to take a move; numbering may go on with it
        self.states: StateList | None = None
        self.columns: Columns | None = None  # of the table
        self.piles: stacks.Piles = {}  # of a state that takes several lines
        self.cue: Statement | None = None  # prose that nothing has followed yet
        self.in_fence = False
        self.opening = Piece(0, 0, 0, "")  # of the brackets
        self.pieces = self.lists = 0
        self.aside = 0
        self.refusal: str | None = None
        self.near_miss: str | None = None  # what came nearest to a move
        self.near_misses = self.first_near_miss = 0  # how many did, and the line of the first

    def take(self, piece: Piece) -> None:
        self.pieces += 1
        match piece:
            case Moves() if piece.kind in COUNTS_ALONE:
                self._move(piece)
            case Stacks():
                self._stacks(piece)
            case Moves() | Words():
                self._other(piece)
            case Dots():
                self._dots(piece)
            case Refusal():
                self.refuse(f"Line {piece.line} {piece.text}.")
            case Opening():
                self._open_brackets(piece)
            case Closing():
                self._close_brackets(piece)
            case Header():
                self._header(piece)
            case Fence():
                self._fence(piece)

    def refuse(self, message: str) -> None:
        self.refusal = self.refusal or message
        (self.brackets or self.lines).fail(self.refusal)

    def finish(self, end: int, is_closed: bool = True) -> list[Finding]:
        latest, self.latest = self.latest, None
        for draft in dict.fromkeys((latest, self.table, self.lines, self.unfenced)):
            if draft:
                self._close(draft)
        if self.states and not self.lists:
            self.states.note_near_misses(self.near_misses, self.first_near_miss)
            self._offer(self.states, self.states.finish(), Rank.STATES, "the states", _STATES)
        ending = End(
            part=self.part,
            start=self.start,
            end=end,
            pieces=self.pieces,
            near_miss=self.near_miss,
            aside=self.aside,
            refusal=self.refusal,
            is_closed=is_closed,
        )
        return [*self.findings, ending]

    # Statements and states.

    def _move(self, moves: Moves) -> None:
        latest = self.latest
        draft = self._draft_for(moves)
        if not draft.size and self.cue and english.FINAL.search(self.cue.text):
            draft.rank = Rank.FINAL
        self.cue, self.piles = None, {}
        draft.add(moves)
        if draft is not latest and draft.size:
            self.latest = draft
            self._retire(latest)
        draft.offered += len(moves.lines)
        if draft.offered > draft.shown_at:
            draft.shown_at *= 2
            self.findings.append(LongList(draft.so_far()))

    def _draft_for(self, moves: Moves) -> _Entry:
        """Numbering may go on from another block. After a break, a list may start over."""
        latest = self.latest
        draft = self.brackets or (self.table if moves.roles.is_row else None) or self.lines
        if latest and latest is not draft and latest.ending == "complete":
            if moves.number and moves.number == latest.next_number:
                latest.rank = max(latest.rank, draft.rank)
                return self._replace(draft, latest)
        if not draft.size or draft.in_brackets:
            return draft
        if self._starts_over(moves):
            region = moves.start
        elif self._is_another_list(draft, moves):
            region = draft.region
        else:
            return draft
        rank = min(draft.rank, Rank.BLOCK)
        return self._replace(draft, _Entry(self.scene, rank, draft.description, region))

    def _starts_over(self, moves: Moves) -> bool:
        """As after "Let me try again", on the line above or before the move."""
        if self.cue and english.STARTS_OVER.search(self.cue.text):
            return True
        may_have_a_cue = self.cue or moves.kind is Kind.AFTER_PROMPT or ":" in moves.text
        if not may_have_a_cue:
            return False
        return bool(english.STARTS_OVER.search(moves.text[:_LONGEST_CUE].partition(":")[0]))

    def _is_another_list(self, draft: _Entry, moves: Moves) -> bool:
        """Whether it is worded otherwise and stands apart. Bare values need prose for that."""
        if moves.kind is not Kind.SURE or draft.suits(moves):
            return False
        stands_apart = self.cue is not None or moves.line > draft.last_line + 1
        return stands_apart and (draft.is_after_prose or not moves.roles.is_bare)

    def _other(self, statement: Statement) -> None:
        if statement.kind is Kind.DECORATION:
            return
        if statement.kind is Kind.IN_COMMENT:
            self.aside = self.aside or statement.line
            return
        if self.latest and english.EXTENDS_THE_LIST.search(statement.text):
            self.aside = self.aside or statement.line
        self._note_near_miss(statement)
        self.cue = statement
        if self.brackets:
            is_doubtful = statement.kind is Kind.IN_SENTENCE
            if is_doubtful and isinstance(statement, Moves) and statement.roles.is_bare:
                self._move(replace(statement, kind=Kind.SURE))  # in a list, [3, 2, 1] is no stack
            else:
                self.brackets.add(statement)
            return
        if self.table:
            self.table.add(statement)
        is_broken_row = isinstance(statement, Words) and statement.roles and statement.roles.is_row
        if not (self.table and is_broken_row):
            self.lines.add(statement)

    def _note_near_miss(self, statement: Statement) -> None:
        is_long = len(statement.text) >= MAX_CLAUSE
        if statement.kind in TRIES_A_MOVE:
            self.near_misses += 1
            self.first_near_miss = self.first_near_miss or statement.line
        elif not is_long:
            return
        if not self.near_miss:
            cause = f"is longer than {MAX_CLAUSE:,} characters" if is_long else "is not a move"
            self.near_miss = f"{show(statement.text)} on line {statement.line} {cause}"

    def _stacks(self, piece: Stacks) -> None:
        self.piles = {**self.piles, **piece.piles}
        state = stacks.joined(self.scene.lexicon, self.piles)
        if not state:
            return
        cue, self.cue, self.piles = self.cue, None, {}
        if self.latest:
            move = self.latest.last_move
            if move and not piece.text and stacks.is_written_like(state, move.text):
                self._state_as_move(self.latest, state, piece, move)
            else:
                self.latest.add_state(state, piece.text)
            return
        is_the_task = cue and cue.line + 1 >= piece.line and english.NO_CLAIM.search(cue.text)
        if not is_the_task:
            self.states = self.states or StateList(self.scene)
            self.states.add(state, piece)

    def _state_as_move(self, draft: _Entry, state: State, piece: Stacks, model: Moves) -> None:
        lexicon = self.scene.lexicon
        [disk], [source], [target] = state
        rows = array("h", (disk, lexicon.peg(str(source)), lexicon.peg(str(target))))
        if min(rows) < 0 or lexicon.has_disk_names:
            draft.fail(f"Line {piece.line} is ambiguous: it may be a move or a state.")
            return
        place = piece.line, piece.start, piece.end, model.text
        self._move(Moves(*place, Kind.SURE, model.roles, rows, (piece.line,)))

    # The text's structure.

    def _dots(self, dots: Dots) -> None:
        drafts = [self.brackets] if self.brackets else [self.lines, self.table]
        for draft in filter(None, drafts):
            if dots.is_ellipsis:
                draft.stop("ellipsis", dots.line)
            else:
                draft.add(Words(dots.line, dots.start, dots.end, DOTS, Kind.PROSE))

    def _open_brackets(self, opening: Opening) -> None:
        description, region = "the moves in brackets", opening.start
        if opening.lead is Lead.NAME:
            rank, description = Rank.NAMED, "the moves = [...]"
        elif opening.lead is Lead.PROSE:
            rank = Rank.IN_PROSE
        else:
            rank, region = min(self.lines.rank, Rank.BLOCK), self.lines.region
        self.brackets = _Entry(self.scene, rank, description, region, in_brackets=True)
        self.brackets.is_member, self.opening = opening.is_member, opening

    def _close_brackets(self, closing: Closing) -> None:
        draft, self.brackets = self.brackets, None
        assert draft
        if closing.is_cut_off:
            draft.stop("cut_off", closing.line)
            if self.lines.size and self.opening.line - 1 <= self.lines.last_line < closing.line:
                self.lines.doubt(self.opening, "opens a bracket that may hide the rest of the list")
        elif closing.goes_on:
            draft.settle_after(may_be_cut=False)
            draft.fail(f"Line {closing.line} has a move after the end of its list.")
        draft.start, draft.end = min(self.opening.start, draft.start), closing.end
        draft.last_line = 0 if draft.is_member else closing.line
        self._retire(draft)
        if draft.size:
            self._part_lines(closing)

    def _header(self, header: Header) -> None:
        """A header straight after a row goes on with its table, as joined shards do."""
        table = self.table
        if table and self.columns == header.columns and table.last_line + 1 == header.line:
            return
        self._part_lines(header)
        self.columns = header.columns
        self.table = _Entry(self.scene, Rank.BLOCK, "the rows of the table", header.start)
        if word := misspelt_name(header.text):
            self.table.doubt(header, f"has a column {show(word)} that may be misspelt")
        self._retire(table)

    def _fence(self, fence: Fence) -> None:
        table, lines = self.table, self.lines
        self.table, self.lines, self.in_fence = None, self.unfenced, not self.in_fence
        if self.in_fence:
            self._part_lines(fence)
            self.lines = _Entry(
                self.scene, Rank.BLOCK, "the moves in the fenced block", fence.start
            )
        for draft in dict.fromkeys((table, lines)):
            self._retire(draft)

    def _part_lines(self, piece: Piece) -> None:
        """For the lines of moves, another list is a break as prose is."""
        self.lines.add(Words(piece.line, piece.start, piece.end, "", Kind.PROSE))

    # The open lists.

    def _replace(self, old: _Entry, new: _Entry) -> _Entry:
        if self.lines is old:
            self.lines = new
        if self.unfenced is old:
            self.unfenced = new
        if self.table is old:
            self.table = new
        if self.brackets is old:
            self.brackets = new
        self._retire(old)
        return new

    def _retire(self, draft: _Entry | None) -> None:
        """Close a draft if no more moves can reach it."""
        if draft and draft not in (
            self.lines,
            self.unfenced,
            self.table,
            self.brackets,
            self.latest,
        ):
            self._close(draft)

    def _close(self, draft: _Entry) -> None:
        closed = draft.close(is_alone=not (self.lists or self.states or self.latest))
        self._offer(draft, closed, draft.rank, draft.description, draft.region, draft.break_line)

    def _offer(
        self,
        moves: MoveList,
        closed: tuple[Candidate, Doubts] | None,
        rank: Rank,
        description: str,
        region: int,
        break_line: int = 0,
    ) -> None:
        self.aside = self.aside or moves.aside
        if not closed:
            if moves.fault and not self.near_miss:
                self.near_miss = moves.fault.message.partition(": ")[2].rstrip(".")
            return
        self.lists += 1
        found = Found(
            *closed,
            part=self.part,
            rank=rank,
            description=description,
            region=region,
            line=moves.line,
            last_line=moves.last_line,
            start=moves.start,
            end=moves.end,
            break_line=break_line,
            is_a_sentence=bool(moves.last_move and english.TRAILS_ON.search(moves.last_move.text)),
        )
        self.findings.append(found)
