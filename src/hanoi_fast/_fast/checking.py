"""`check` on the compiled referee."""

from itertools import product

from .._checking.inputs import Moves, check_with
from .._checking.judge.side import Side
from .._core import LineMemo, replay
from .._shared.puzzle import Pegs, Place, Puzzle, State, stacks
from .._shared.verdict import Verdict
from .plan import plan_for
from .recurrences import distance, is_allowed


def check(
    moves: Moves,
    n: int,
    *,
    pegs: Pegs | None = None,
    start: Place = None,
    goal: Place = None,
    rule: str = "classic",
) -> Verdict:
    """Judge `moves` by the rules of the game. A wrong answer is a verdict, never an exception.

    `moves` is an iterable of (disk, source, target) or (source, target), an integer array of
    peg codes, text, a Path or a file. Without `pegs`, three labels are recognised among A/B/C,
    0/1/2 and 1/2/3. The other arguments are those of `solve`.
    """
    return check_with(Side(Referee, LineMemo), moves, n, pegs, start, goal, rule)


class Referee:
    def __init__(self, puzzle: Puzzle) -> None:
        self.valid_moves = 0
        self.first_detour: int | None = None
        self._puzzle = puzzle
        self._positions = bytearray(puzzle.start)
        pairs = product(range(len(puzzle.pegs)), repeat=2)
        self._allowed = bytes(is_allowed(puzzle, *pair) for pair in pairs)
        self._start_distance = self.remaining() if puzzle.is_classic_three else None

    def play(self, rows: memoryview, codes: tuple[int, ...], are_steps: bool) -> str | None:
        before = self._positions.copy()
        played, reason = replay(self._positions, rows, codes, self._allowed, are_steps)
        if self.first_detour is None and self._has_lost_ground(self._positions, played):
            # No move gains more than one, so lost ground stays lost, and bisection finds where.
            sound, lost = 0, played
            while lost - sound > 1:
                middle, trial = (sound + lost) // 2, before.copy()
                replay(trial, rows[3 * sound : 3 * middle], codes, self._allowed, are_steps)
                if self._has_lost_ground(trial, middle):
                    lost = middle
                else:
                    sound, before = middle, trial
            self.first_detour = self.valid_moves + lost
        self.valid_moves += played
        return reason

    def state(self) -> State:
        return stacks(self._positions, len(self._puzzle.pegs))

    def remaining(self) -> int:
        return distance(bytes(self._positions), self._puzzle.goal)

    def optimum(self) -> int:
        return plan_for(self._puzzle).size

    def _has_lost_ground(self, positions: bytearray, played: int) -> bool:
        if self._start_distance is None:
            return False
        to_go = distance(bytes(positions), self._puzzle.goal)
        return self.valid_moves + played + to_go > self._start_distance
