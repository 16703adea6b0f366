"""The moves of one list as they arrive, with its numbering, its echoes and its flaws.

An echo is a move that is said again in another form, as "A -> C" under "Move disk 1 from A to C".
"""

from collections.abc import Iterable
from itertools import chain

from ..._model.candidate import UNSTATED, Candidate, Ending, Flaw, Stretch
from ..._model.states import State
from ..._model.wording import show
from ..._system.spool import Spool
from ..findings import Doubts
from ..grammar.meanings import Kind, Order, Roles
from ..pieces import Moves, Piece
from .likeness import is_another_form, is_another_wording
from .repeats import Excerpt, is_same_move, times_stated

_MOST_CLAIMS = 4  # states after one move
_STRETCH_BYTES = 400  # what one takes in memory, apart from its rows


class MoveList:
    def __init__(self) -> None:
        self.size = self.line = self.last_line = self.start = self.end = 0
        self.next_number: int | None = None
        self.ending: Ending = "complete"
        self.fault: Flaw | None = None
        self.leftover: str | None = None
        self.notes: list[str] = []
        self.aside = 0  # the line of the first move that does not count
        self.last_move: Moves | None = None
        self._guess: Flaw | None = None
        self._has_breaks = False
        self._order = Order.TOLD  # of the first move
        self._spool: Spool[Stretch] = Spool()
        self._last: Stretch | None = None  # not yet spooled, as an echo or a state may add to it
        self._forms: list[Roles] = []  # those in which the last move was said
        self._echoes = 0
        self._reworded_echoes = 0  # those that differ in their words alone
        self._reworded_line = 0

    def take(self, moves: Moves, follows_break: bool) -> None:
        if self.is_echo(moves, follows_break):
            self._take_echo(moves)
            return
        if self._last:
            form = self._forms[0]
            starts_again = form.kind is not Kind.SURE or self._renumbers(moves, self._last)
            is_apart = moves.line > self.last_line + 1
            if starts_again or (is_apart and is_another_form(moves.roles, form)):
                follows_break = True
            self._has_breaks |= follows_break
            self._spool.append(self._last, 2 * len(self._last.rows) + _STRETCH_BYTES)
        elif not self.line:
            self.line, self.start, self._order = moves.line, moves.start, moves.roles.order
        if moves.roles.guess:
            self.doubt(moves, f"is unclear: {moves.roles.guess}")
        rows, lines = moves.rows, moves.lines
        self._last = Stretch(rows, lines, moves.start, moves.end, moves.given, follows_break)
        self.last_move, self._forms = moves, [moves.roles]
        self.size += len(lines)
        self.last_line, self.end = lines[-1], moves.end
        self.next_number = None if moves.number is None else moves.number + len(lines)

    def retract(self) -> None:
        """The last move was none. Another must be taken at once."""
        last, self._last = self._last, None
        assert last
        self.set_aside(last.lines[-1])
        self.size, self.next_number = self.size - 1, None
        if len(last.lines) > 1:
            rest = last._replace(rows=last.rows[:-3], lines=last.lines[:-1], given=None, claims=())
            self._spool.append(rest, 0)

    def is_echo(self, moves: Moves, follows_break: bool) -> bool:
        """Whether a move is the last one again, in a form in which it was not yet said."""
        if not self._last or self.fault or len(moves.lines) > 1:
            return False
        last = self._last.rows
        if moves.rows[2] != last[-1] or not is_same_move(moves.rows, last[-3:]):
            return False
        # A list may end as the next begins. So only where echoes are the habit may one stand apart.
        is_apart = follows_break or moves.line > self.last_line + 1 or moves.number == 1
        if is_apart and self.size > 1 and not self._echoes:
            return False
        return all(is_another_wording(moves.roles, form) for form in self._forms)

    def claim(self, state: State) -> None:
        if self._last and len(self._last.claims) < _MOST_CLAIMS and self.ending == "complete":
            self._last = self._last._replace(claims=(*self._last.claims, state))

    def set_aside(self, line: int) -> None:
        self.aside = self.aside or line

    def doubt(self, piece: Piece, why: str, after: int | None = None) -> None:
        """Record a guess. It matters if the list fails after so many moves."""
        if not self._guess:
            quoted = f", {show(piece.text)}," if piece.text else ""
            message = f"Line {piece.line}{quoted} {why}."
            self._guess = Flaw(self.size if after is None else after, message)

    def fail(self, message: str) -> None:
        if self.ending == "complete" and not self.fault:
            self.fault = Flaw(self.size, message)

    def end_early(self, ending: Ending, line: int) -> None:
        self.ending = ending
        if ending == "ellipsis":
            self.notes.append(f"An ellipsis on line {line} ends the list.")
        else:
            self.notes.append(f"The list is cut off on line {line}; took the moves before that.")

    def stretches(self) -> Iterable[Stretch]:
        return chain(self._spool, [self._last] if self._last else [])

    def so_far(self) -> Candidate:
        return Candidate(self.stretches(), self.size, self.fault, self.ending)

    def finish(self) -> tuple[Candidate, Doubts] | None:
        """The list, once no more moves will come."""
        if not self._last:
            return None
        self._spool.append(self._last, 0)
        self._last = None
        if 0 < self._reworded_echoes < self.size - 1:  # they are echoes only if every move has one
            line = self._reworded_line
            self.leftover = f"Line {line} may say the move before it again, or be another."
        stretches: Iterable[Stretch] = self._spool
        times = times_stated(stretches, self.size) if self._has_breaks and not self.fault else 1
        if times > 1:
            self.size //= times
            stretches = Excerpt(stretches, self.size)
            self.notes.append("The list is stated again; took it once.")
            self.set_aside(self.last_line)
        candidate = Candidate(stretches, self.size, self.fault, self.ending, tuple(self.notes))
        doubts = Doubts(
            guess=self._guess,
            leftover=self.leftover,
            has_breaks=self._has_breaks,
            is_stated_again=times > 1,
            order=self._order,
        )
        return candidate, doubts

    def _take_echo(self, echo: Moves) -> None:
        assert self._last
        if not all(is_another_form(echo.roles, form) for form in self._forms):
            self._reworded_echoes += 1
            self._reworded_line = echo.line
        if self._last.rows[-3] == UNSTATED:  # the echo may be the one to name the disk
            self._last.rows[-3] = echo.rows[0]
            self._last = self._last._replace(given=echo.given or self._last.given)
        self._forms.append(echo.roles)
        self._echoes += 1
        self.last_line = echo.line
        self.set_aside(echo.line)

    def _renumbers(self, moves: Moves, last: Stretch) -> bool:
        """Whether the numbering starts again. A number that comes twice may be a correction."""
        number, expected = moves.number, self.next_number
        if number is None or expected is None or number == expected:
            return False
        comes_again = number == expected - 1 and (moves.roles.is_row or number > 1)
        if comes_again and moves.first_row != last.rows[-3:]:
            self.doubt(moves, "has the number of the move before it, and may replace it")
        if moves.line == self.last_line and number > expected:
            self.doubt(moves, "may stand in a second column")
        return number <= 1
