"""A list with what stands before, between and after its moves.

Sure moves join at once. Any other clause is pending until it is clear where it stands. Then it
joins the list, damages it, or is passed over:

- Between two moves, a move in a sentence joins, what resembles a move is damage, and prose is a
  break.
- Beside the list, with no prose in between, a move in a sentence may or may not belong to it. That
  makes the list unreadable, as damage does.
- Beyond prose, all is passed over.

A sentence that only restates its neighbour, or sums up the task, is passed over anywhere.
"""

import re
from dataclasses import replace

from ..._model.candidate import UNSTATED, Candidate, Ending, Flaw
from ..._model.states import State
from ..._model.wording import show
from ..findings import Doubts
from ..grammar import english
from ..grammar.lexicon import Scene
from ..grammar.meanings import (
    COUNTS_ALONE,
    COUNTS_BETWEEN_MOVES,
    IS_A_BREAK,
    IS_HARMLESS,
    Kind,
    Roles,
)
from ..pieces import Moves, Statement
from . import likeness
from .likeness import CLOSELY, ROUGHLY, is_only_numbers, resembles, restates
from .move_lists import MoveList
from .pending import hold
from .repeats import distinct_moves, is_same_move
from .summaries import is_summary, names_n

DOTS = "..."  # the text of dots that end a sentence
_TRAILING_DOTS = "...", "…"
_MAY_BE_NONE = "may not be meant as a move"


class Draft(MoveList):
    def __init__(self, scene: Scene, in_brackets: bool = False) -> None:
        super().__init__()
        self.scene, self.in_brackets = scene, in_brackets
        self.break_line = 0  # of the first prose between moves that are not numbered on
        self._model: Roles | None = None  # whose family the moves must share
        self._pending: list[Statement] = []
        self._mentions: list[Moves] = []  # near the list; they must be moves of it
        self._plan_opening = ""  # how the last plan began
        self._trails_off = False  # the last move ends in dots, and the one before did not

    def add(self, statement: Statement) -> None:
        if self.ending != "complete":
            if statement.kind in COUNTS_ALONE and not self.leftover:
                self.leftover = f"Line {statement.line} has a move after the end of its list."
        elif not isinstance(statement, Moves):
            self._hold(statement)
        elif statement.kind is Kind.SURE and self.suits(statement):
            self._join(statement)
        elif statement.kind is Kind.SURE and not self._may_be_cut_short(statement):
            harmful = [held for held in self._pending if held.kind not in IS_HARMLESS]
            self._damage(harmful[0] if harmful else statement)
            self._join(statement)
        elif statement.kind is Kind.AFTER_PROMPT and self._follows_a_move():
            self._join(statement)
        else:
            self._hold(statement)

    def suits(self, moves: Moves) -> bool:
        """Whether moves of this wording can be read alongside those before."""
        ours, theirs = self._model, moves.roles
        if not ours or self.fault:
            return True
        if self.in_brackets:
            return ours.family == theirs.family and _is_bracketed(ours) == _is_bracketed(theirs)
        if ours.family == theirs.family:
            return True
        is_bare_and_english = (ours.is_bare or theirs.is_bare) and "" in (
            ours.family,
            theirs.family,
        )
        return is_bare_and_english or self.is_echo(moves, self.is_after_prose)

    def is_echo(self, moves: Moves, follows_break: bool) -> bool:
        return not self.in_brackets and super().is_echo(moves, follows_break)

    @property
    def is_after_prose(self) -> bool:
        return any(held.kind in IS_A_BREAK for held in self._pending)

    def is_summary(self, move: Moves) -> bool:
        return is_summary(self.scene, move, is_before_the_list=not self.size)

    def add_state(self, state: State, lead: str) -> None:
        """A state claims the outcome of the last move, unless the text has led away from it."""
        prose = [held.text for held in self._pending if held.kind in IS_A_BREAK and held.text]
        if any(english.NO_CLAIM.search(text) or not english.CLAIM.search(text) for text in prose):
            return
        numbers = re.findall(r"\d+", " ".join([*prose, lead]))
        if all(number == str(self.size) for number in numbers):  # "After move 2"
            self.claim(state)

    def stop(self, ending: Ending, line: int) -> None:
        """An ellipsis, or the end of the text inside brackets."""
        if self.ending != "complete" or not (self.size or self.in_brackets):
            return
        if ending == "cut_off" and self._pending and self._pending[-1].text[-1:] not in "])}":
            self._pending.pop()  # the item in which the text ends
        self.settle_after(may_be_cut=False)
        self.end_early(ending, line)

    def close(self, is_alone: bool) -> tuple[Candidate, Doubts] | None:
        """`is_alone` says that the text holds no other list."""
        if self._pending and not self.size:
            if is_alone and self._is_a_heading_and_a_call():
                del self._pending[0]
            self._make_do_with_sentences(takes_any=is_alone and not self.is_after_prose)
        if self.size or self.in_brackets:
            self.settle_after(may_be_cut=True)
        for held in self._pending:
            self._pass_over(held)
        if self._mentions and not self.fault:
            self._require_mentions_in_list()
        return self.finish()

    # A move arrives.

    def _follows_a_move(self) -> bool:
        if self._pending:
            return self._pending[-1].kind is Kind.AFTER_PROMPT
        return self.size > 0

    def _may_be_cut_short(self, moves: Moves) -> bool:
        """ "1 A" under "1 A C" reads as a move, but may be the start of one."""
        if len(moves.lines) > 1 or any(held.kind is Kind.SURE for held in self._pending):
            return False
        return self.last_move is not None and self._begins(moves, self.last_move)

    def _hold(self, statement: Statement) -> None:
        if statement.kind is Kind.PLAN:
            self._plan_opening = likeness.opening(statement)
        if dropped := hold(self._pending, statement, is_in_a_list=self.size > 0):
            self._pass_over(dropped)
            if dropped.kind is Kind.AFTER_PROMPT:
                self.fail(f"Line {dropped.line} and many more may be moves, in ever new words.")

    def _join(self, moves: Moves) -> None:
        follows_break, before = moves.kind is not Kind.SURE, self.last_move
        if self._pending:
            pending, self._pending = self._pending, []
            self._refuse_parts(pending, moves)
            if before:
                follows_break |= self._settle_between(pending, moves)
            else:
                self._settle_before(pending, moves)
                follows_break |= self.size > 0
        if before:
            if likeness.is_heading_of(before, moves, self._plan_opening, self.scene.lexicon.n):
                self.retract()
            elif before.roles.key != moves.roles.key and not self.is_echo(moves, follows_break):
                self._doubt_change_of_shape(before, moves)
        self.take(moves, follows_break)

        says_more = not self._model or (moves.roles.family and not self._model.family)
        if says_more and moves.kind is Kind.SURE and self.last_move is moves:
            self._model = moves.roles
        if self._offers_another_peg(moves):
            self.set_aside(moves.line)
        has_dots = moves.text.endswith(_TRAILING_DOTS)
        self._trails_off = has_dots and not (before and before.text.endswith(_TRAILING_DOTS))

    def _offers_another_peg(self, moves: Moves) -> bool:
        other = " or " in moves.text and english.ALTERNATIVE.search(moves.text)
        return bool(other and self.scene.lexicon.peg(other[1]) >= 0)

    def _refuse_parts(self, pending: list[Statement], move: Moves) -> None:
        """Where a line of a move is left over, those before it may have been joined amiss."""
        if self.in_brackets or self.fault:
            return
        for held in pending:
            if likeness.is_part_of(held, move):
                cause = f"{show(held.text)} is only part of a move"
                self.fault = Flaw(0, f"Line {held.line} is damaged: {cause}.")
                return

    def _doubt_change_of_shape(self, before: Moves, moves: Moves) -> None:
        """Numbers alone may be part of a picture, and a line with other numbering a heading."""
        before = replace(before, line=before.lines[-1])  # its text is that of its last move
        if before.number is not None and moves.number == self.size:
            self.doubt(before, _MAY_BE_NONE, after=self.size - 1)
        if is_only_numbers(moves.roles) and not before.roles.is_bare:
            self.doubt(moves, _MAY_BE_NONE)
        elif is_only_numbers(before.roles):
            is_title = self.size == 1 and likeness.is_another_form(before.roles, moves.roles)
            is_drawing = self.size <= self.scene.lexicon.n + 2 and not moves.roles.is_bare
            if is_title or is_drawing:
                self.doubt(before, _MAY_BE_NONE, after=0)

    # What was pending is settled.

    def _settle_before(self, pending: list[Statement], first: Moves) -> None:
        beside: list[Statement] = []
        while pending and (self.in_brackets or self._matters(pending[-1], first)):
            beside.insert(0, pending.pop())
        for held in pending:
            self._pass_over(held)
            if isinstance(held, Moves) and self._may_be_first(held):
                self.doubt(held, "may be its first move")
        for i, held in enumerate(beside):
            if restates(held, first):
                self.set_aside(held.line)
            elif isinstance(held, Moves) and held.kind is Kind.AFTER_PROMPT:
                self._take_prompted(held, first)
            else:
                touches = first.line - held.line <= _line_count(beside[i:])
                self._settle_beside(held, first, touches, "before")

    def _may_be_first(self, move: Moves) -> bool:
        if move.kind is Kind.OUTLINE:
            return move.rows[0] in (UNSTATED, 1) and not self.is_summary(move)
        return move.kind is Kind.AFTER_PROMPT

    def _take_prompted(self, move: Moves, first: Moves) -> None:
        """ "Disks? 3 A -> C" is the first move, but "For n = 3: A -> C" may be a heading."""
        if self.is_summary(move) and names_n(self.scene, move):
            if move.line + 1 != first.line or move.text[-1] in ":：":
                return
            self.doubt(move, "may be a heading or the first move")
        self.take(move, follows_break=True)

    def _settle_between(self, pending: list[Statement], following: Moves) -> bool:
        """True if what stands between two moves parts them."""
        prose_line = 0
        allows_prose = not self.in_brackets and not following.roles.is_row
        for held in pending:
            if restates(held, following) or restates(held, self.last_move):
                self.set_aside(held.line)
            elif isinstance(held, Moves) and self._counts_between_moves(held):
                if held.kind is Kind.IN_SENTENCE:
                    self.doubt(held, _MAY_BE_NONE)
                self.take(held, follows_break=True)
            elif not allows_prose or self._is_damage(held, following):
                self._damage(held)
            else:
                prose_line = prose_line or held.line
                if held.text == DOTS:
                    self.doubt(held, "may stand for moves that are left out")
        if not prose_line:
            return False
        if not any(note.startswith("Passed over text") for note in self.notes):
            self.notes.append(f"Passed over text between moves, first on line {prose_line}.")
        if self.next_number and following.number == self.next_number:
            return False
        self.break_line = self.break_line or prose_line
        return True

    def _counts_between_moves(self, move: Moves) -> bool:
        return move.kind in COUNTS_BETWEEN_MOVES and not self.in_brackets and self.suits(move)

    def _is_damage(self, held: Statement, following: Moves) -> bool:
        if held.kind in IS_HARMLESS:
            return resembles(held, following, CLOSELY)
        if isinstance(held, Moves) or ":" not in held.text:
            return True
        # A heading such as "Phase 2: move disk 3 to C" names the next move's disk and target.
        lexicon = self.scene.lexicon
        values = lexicon.blank(held.text)[1]
        disk, _, target = following.first_row
        return len(values) < 2 or (lexicon.disk(values[-2]), lexicon.peg(values[-1])) != (
            disk,
            target,
        )

    def settle_after(self, may_be_cut: bool) -> None:
        """`may_be_cut` says that the text itself may end here, in the middle of a move."""
        pending, self._pending, last = self._pending, [], self.last_move
        if self.in_brackets or not last:
            if pending:
                self._damage(pending[0])
            return
        self._refuse_parts(pending, last)
        beside = 0
        while beside < len(pending) and self._matters(pending[beside], last):
            beside += 1
        for i, held in enumerate(pending):
            if i >= beside and held.kind is not Kind.SURE:
                self._pass_over(held)
                if isinstance(held, Moves) and held.kind is Kind.AFTER_PROMPT:
                    self._mentions.append(held)
            elif may_be_cut and i == beside - 1 and self._begins(held, last):
                self.end_early("cut_off", held.line)
            elif not restates(held, last) and held.text != str(self.size):
                touches = held.line - self.last_line <= _line_count(pending[: i + 1])
                self._settle_beside(held, last, touches, "after")
        if may_be_cut and self._trails_off and self.ending == "complete":
            self.end_early("ellipsis", self.last_line)

    def _settle_beside(self, held: Statement, move: Moves, touches: bool, where: str) -> None:
        """`touches` says that no blank line parts it from the list."""
        if held.kind is Kind.SURE or self.in_brackets:
            self._damage(held)
        elif isinstance(held, Moves):
            self._settle_mention(held, touches)
        elif held.roles and held.roles.is_row:
            self._damage(held)
        elif held.kind is not Kind.STRAY and resembles(held, move, ROUGHLY):
            self._damage(held)
        elif not held.text.isdecimal():
            text = show(held.text)
            self.notes.append(f"Passed over {text} on line {held.line}, {where} the moves.")

    def _settle_mention(self, move: Moves, touches: bool) -> None:
        self._pass_over(move)
        pegs = set(move.rows[1:])
        has_our_pegs = any(pegs.issubset(family) for family in self.scene.lexicon.families)
        is_foreign = move.kind is Kind.MENTION and not has_our_pegs  # "ranked from 1 to 10"
        if move.kind is Kind.OUTLINE or is_foreign or self.is_summary(move):
            return
        if english.REMARK.match(move.text):
            return
        if touches:
            self.fail(_beside_the_list(move))
        elif not english.NO_CLAIM.search(move.text):
            self._mentions.append(move)

    def _require_mentions_in_list(self) -> None:
        moves = distinct_moves(self.stretches())
        for mention in self._mentions:
            if not any(is_same_move(mention.rows, move) for move in moves):
                after = self.size if mention.start > self.start else 0
                self.fault = Flaw(after, _beside_the_list(mention))
                return

    def _is_a_heading_and_a_call(self) -> bool:
        """As "Solution:" above "moveDisk(1, A, C);", which cannot repeat where n is 1."""
        heading, *rest = self._pending
        if self.scene.lexicon.n != 1 or len(rest) != 1 or not heading.text.endswith(":"):
            return False
        return isinstance(rest[0], Moves) and rest[0].roles.is_positional

    def _make_do_with_sentences(self, takes_any: bool) -> None:
        """Without a sure move, those after a prompt are the list; or any, if there is no prose."""
        named = [held for held in self._pending if isinstance(held, Moves)]
        moves = [move for move in named if takes_any or move.kind is Kind.AFTER_PROMPT]
        if not moves or (moves[0].kind is not Kind.AFTER_PROMPT and moves != self._pending):
            return
        del self._pending[: self._pending.index(moves[-1]) + 1]
        for move in moves:
            is_a_sentence = move.kind not in COUNTS_ALONE and not move.roles.family
            if is_a_sentence and (len(moves) > 1 or self.is_summary(move)):
                self.doubt(move, _MAY_BE_NONE)
            elif is_only_numbers(move.roles) and move.given:  # "| 3 2 1" may draw a stack
                self.doubt(move, _MAY_BE_NONE)
            self.take(move, follows_break=False)

    def _matters(self, held: Statement, move: Moves) -> bool:
        """Prose parts a list from what lies beyond it."""
        if held.kind not in IS_HARMLESS:
            return True
        return resembles(held, move, CLOSELY) or self._begins(held, move)

    def _begins(self, statement: Statement, move: Moves) -> bool:
        return likeness.is_beginning(statement, move, self.scene.lexicon.names)

    def _pass_over(self, held: Statement) -> None:
        if isinstance(held, Moves) and not self.is_summary(held):
            self.set_aside(held.line)

    def _damage(self, statement: Statement) -> None:
        cause = "is not a move"
        if isinstance(statement, Moves) and statement.kind is Kind.SURE:
            cause = _misfit(statement.roles, self._model)
        self.fail(f"Line {statement.line} is damaged: {show(statement.text)} {cause}.")


def _is_bracketed(roles: Roles) -> bool:
    return roles.key[0] in "[({"


def _line_count(statements: list[Statement]) -> int:
    return len({statement.line for statement in statements})


def _beside_the_list(move: Moves) -> str:
    return f"Line {move.line} has a move beside the list: {show(move.text)}."


def _misfit(roles: Roles, model: Roles | None) -> str:
    if model and model.is_bare and roles.is_bare and model.family != roles.family:
        count = 2 if model.disk is None else 3
        return f"has {roles.family}, and the moves before it have {count}"
    if roles.disk is None:
        return "is worded unlike the moves before it; if words name the disks, give disks"
    return "is worded unlike the moves before it"
