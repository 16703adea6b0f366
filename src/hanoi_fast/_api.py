"""The public functions, each written once. `hanoi_fast` offers them on the fast engine, and
`hanoi_fast.reference` on the plain one.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import TYPE_CHECKING, Any, SupportsIndex

from ._engine import Engine
from ._model.lazy import LazyModule, np, npt
from ._model.pegs import AnyLabel, L, Pegs
from ._model.puzzle import Move, textbook_puzzle
from ._model.rules import AnyRule
from ._model.states import Place
from ._system.machine import require_list_memory

if TYPE_CHECKING:
    from . import _checking as checking
    from . import _sampling as sampling
    from . import _state_arrays as state_arrays
    from ._solution import solution
else:  # a program loads only the parts that it uses
    checking = LazyModule("hanoi_fast._checking")
    sampling = LazyModule("hanoi_fast._sampling")
    solution = LazyModule("hanoi_fast._solution.solution")
    state_arrays = LazyModule("hanoi_fast._state_arrays")

# Small results are kept, as checking the arguments would take longer than the textbook's recursion.
_KEPT_LIST_DISKS = 8
_KEPT_DISKS = 64
_SIMPLE = frozenset({str, int, type(None)})  # as cache keys, these equal no other argument


class Api:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._kept_list: Callable[..., list[Move]] = lru_cache(64)(self._new_list)
        self._kept_solution: Callable[..., solution.Solution] = lru_cache(8)(self._new_solution)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle of one of the functions, as `multiprocessing` makes it, names a public path."""
        from pkgutil import resolve_name

        return resolve_name, (f"{self._engine.name}:hanoi.__self__",)

    @property
    def Solution(self) -> type[solution.Solution]:
        return solution.solution_type(self._engine)

    def hanoi(
        self,
        n: SupportsIndex,
        source: L = "A",  # type: ignore[assignment]
        spare: L = "B",  # type: ignore[assignment]
        target: L = "C",  # type: ignore[assignment]
    ) -> list[Move[L]]:
        """Return the list of moves that take `n` disks from `source` to `target`.

        Mind the order. Half of all textbooks put the target before the spare, and a call in that
        order solves onto the wrong peg without an error. Keywords are safe.

        Parameters
        ----------
        n : int
            The number of disks.
        source, spare, target : str or int
            The labels of the pegs: distinct, and all of one type.

        Returns
        -------
        list of Move

        Raises
        ------
        TypeError, ValueError
            If `n` or a label is of the wrong type, or has a wrong value.
        MemoryError
            At once, if the list would not fit in the machine. `solve` gives the moves lazily.

        Examples
        --------
        >>> for disk, source, target in hanoi(2):
        ...     print(disk, source, target)
        1 A B
        2 A C
        1 B C
        """
        is_small = type(n) is int and n <= _KEPT_LIST_DISKS
        if is_small and type(source) is type(spare) is type(target) in _SIMPLE:
            return self._kept_list(n, source, spare, target).copy()
        return self._new_list(n, source, spare, target)

    def solve(
        self,
        n: SupportsIndex,
        *,
        pegs: Collection[L] | int | np.integer[Any] = "ABC",  # type: ignore[assignment]
        start: Place = None,
        goal: Place = None,
        rule: AnyRule = "classic",
    ) -> solution.Solution[L]:
        """Return the moves that take `n` disks from `start` to `goal`, as a lazy sequence.

        Parameters
        ----------
        n : int
            The number of disks, from 0 to 4096.
        pegs : str, sequence or int
            The labels in order, or a count from 3 to 26. One string is one letter a peg.
        start, goal : label or state, optional
            The peg of a whole tower, or any state: a stack for each peg, bottom to top, or the
            number of each disk's peg. By default, the first peg and the last.
        rule : {"classic", "cyclic", "adjacent"} or pairs of labels
            The moves between pegs that are allowed.

        Returns
        -------
        Solution
            A shortest one. Between large towers on five pegs or more, the shortest that is known.

        Raises
        ------
        TypeError
            If an argument is of the wrong type.
        ValueError
            If it has a wrong value, or if the puzzle needs a search and has too many disks for one.
        MemoryError
            If that search outgrows the machine.

        Examples
        --------
        >>> solve(64).size
        18446744073709551615
        >>> solve(2, pegs=(1, 2, 3), start=[[2], [], [1]]).to_list(tuple)
        [(1, 3, 2), (2, 1, 3), (1, 2, 3)]
        """
        is_small = type(n) is int and n <= _KEPT_DISKS
        if is_small and type(start) in _SIMPLE and type(goal) in _SIMPLE and type(rule) is str:
            if type(pegs) in _SIMPLE or (type(pegs) is tuple and set(map(type, pegs)) <= _SIMPLE):
                return self._kept_solution(n, pegs, start, goal, rule)
        return self._new_solution(n, pegs, start, goal, rule)

    def check(
        self,
        moves: checking.Moves,
        n: SupportsIndex,
        *,
        pegs: Pegs | None = None,
        start: Place = None,
        goal: Place = None,
        rule: AnyRule = "classic",
        disks: Collection[AnyLabel] | None = None,
        strict: bool = False,
        format: str | None = None,
        layout: str = "triple",
    ) -> checking.Verdict:
        """Judge `moves` by the rules of the game. A wrong answer is a verdict, never an exception.

        Parameters
        ----------
        moves : iterable, array, table, str, bytes, Path or file
            Each move is (disk, source, target) or (source, target). A str is always the text
            itself, as a person, a program or a language model wrote it. Of a list of chat
            messages, the assistant's last is the text.
        n, start, goal, rule
            As for `solve`.
        pegs : str, sequence or int, optional
            As for `solve`. Without it, the labels are recognised among A/B/C, 0/1/2 and 1/2/3.
        disks : sequence, optional
            The names of the disks, smallest first. By default, 1 to n.
        strict : bool
            Whether a text must be one whole list, and hold no other move.
        format : str, optional
            The exact form of a text's lines, as for `Solution.write`. Nothing is then guessed.
        layout : {"triple", "pair", "action"}
            With "action", `moves` holds action ids.

        Returns
        -------
        Verdict
            It is true if the moves solve the puzzle.

        Raises
        ------
        TypeError, ValueError
            If the puzzle is bad, or `moves` is of no type that could hold moves.
        OSError
            If a file cannot be opened or read.
        ImportError
            If a Parquet file or a table needs pyarrow, or a newer version of its own library.

        Examples
        --------
        >>> check("A -> B, A -> C, B -> C", 2).status
        'optimal'
        >>> check([("A", "C"), ("A", "C")], 2).message
        'Move 2 is illegal: it puts disk 2 on the smaller disk 1 on peg C.'
        """
        context = checking.context_for(self._engine, n, pegs, start, goal, rule, disks)
        return checking.check_in(context, moves, strict, format, layout)

    def attempts(
        self,
        text: checking.Text | checking.Messages,
        n: SupportsIndex,
        *,
        pegs: Pegs | None = None,
        start: Place = None,
        goal: Place = None,
        rule: AnyRule = "classic",
        disks: Collection[AnyLabel] | None = None,
        strict: bool = False,
        format: str | None = None,
    ) -> list[checking.Attempt]:
        """Return every list of moves in `text`, in order, each with its verdict.

        Parameters
        ----------
        text : str, bytes, Path, file or list of chat messages
            Such as a model's whole response, with its thinking.
        n, pegs, start, goal, rule, disks, strict, format
            As for `check`.

        Returns
        -------
        list of Attempt

        Raises
        ------
        TypeError, ValueError
            If the puzzle is bad, if `text` is no text, or if its file is damaged.
        OSError
            If a file cannot be opened or read.

        Examples
        --------
        >>> trace = "<think>[[1,0,2], [2,0,2]]</think> moves = [[1,0,1], [2,0,2], [1,1,2]]"
        >>> [attempt.verdict.status for attempt in attempts(trace, 2)]
        ['illegal', 'optimal']
        """
        context = checking.context_for(self._engine, n, pegs, start, goal, rule, disks)
        return checking.attempts_of(context, text, strict, format)

    def distances(
        self,
        states: npt.ArrayLike,
        *,
        pegs: Pegs = "ABC",
        goal: Place = None,
        rule: AnyRule = "classic",
    ) -> npt.NDArray[np.int64]:
        """Return the fewest moves from each state to `goal`.

        Parameters
        ----------
        states : array_like
            Of shape (rows, n). Column i tells the peg that disk i + 1 is on, by its peg code: pegs
            count from 0, unless their labels are integers.
        pegs, rule
            As for `solve`.
        goal : label, state or array_like, optional
            By default, the tower on the last peg. On three pegs, it may have a row for each state.

        Returns
        -------
        ndarray of int64
            At 64 disks, or 40 by another rule than the classic one, an array of Python integers.

        Raises
        ------
        TypeError
            If `states` holds no integers.
        ValueError
            If a peg code is unknown, or there are too many disks for these pegs and this rule.
        MemoryError
            If the table that more than three pegs need would not fit in the machine.

        Examples
        --------
        >>> distances([[0, 0, 0], [1, 2, 2]]).tolist()
        [7, 1]
        """
        given = state_arrays.make_state_array(states, pegs, rule, self._engine.table_states)
        return self._engine.distances(given, state_arrays.make_goal(goal, given))

    def best_actions(
        self,
        states: npt.ArrayLike,
        *,
        pegs: Pegs = "ABC",
        goal: Place = None,
        rule: AnyRule = "classic",
    ) -> npt.NDArray[np.signedinteger[Any]]:
        """Return, for each state, the lowest id of an action that brings `goal` closer.

        Parameters
        ----------
        states, pegs, goal, rule
            As for `distances`.

        Returns
        -------
        ndarray of int8
            An id is the place of (source, target) among the ordered pairs of pegs, or -1 at the
            goal. From 12 pegs on, the type is int16.

        Raises
        ------
        TypeError, ValueError, MemoryError
            As for `distances`.

        Examples
        --------
        >>> best_actions([[0, 0], [2, 2]]).tolist()
        [0, -1]
        """
        given = state_arrays.make_state_array(states, pegs, rule, self._engine.table_states)
        return self._engine.best_actions(given, state_arrays.make_goal(goal, given))

    def legal_actions(
        self, states: npt.ArrayLike, *, pegs: Pegs = "ABC", rule: AnyRule = "classic"
    ) -> npt.NDArray[np.bool_]:
        """Return, for each state, which actions are legal.

        Parameters
        ----------
        states, pegs, rule
            As for `distances`.

        Returns
        -------
        ndarray of bool
            A row for each state, and a column for each action id.

        Raises
        ------
        TypeError, ValueError
            If `states` is no array of peg codes.

        Examples
        --------
        >>> legal_actions([[0, 0]]).tolist()
        [[True, True, False, False, False, False]]
        """
        return self._engine.legal_actions(state_arrays.make_state_array(states, pegs, rule))

    def step(
        self,
        states: npt.ArrayLike,
        actions: npt.ArrayLike,
        *,
        pegs: Pegs = "ABC",
        rule: AnyRule = "classic",
    ) -> tuple[npt.NDArray[Any], npt.NDArray[np.bool_]]:
        """Play one action in each state.

        Parameters
        ----------
        states, pegs, rule
            As for `distances`.
        actions : array_like
            An action id for each state. -1 is an action that is never legal.

        Returns
        -------
        after : ndarray
            The new states. Where an action is illegal, the state stays as it was.
        legal : ndarray of bool

        Raises
        ------
        TypeError, ValueError
            If `states` is no array of peg codes, or `actions` has no id for each.

        Examples
        --------
        >>> after, legal = step([[0, 0], [0, 0]], [1, 3])
        >>> after.tolist(), legal.tolist()
        ([[2, 0], [0, 0]], [True, False])
        """
        given = state_arrays.make_state_array(states, pegs, rule)
        return self._engine.step(given, state_arrays.make_actions(actions, given))

    def random_puzzles(
        self,
        count: SupportsIndex,
        n: SupportsIndex,
        *,
        pegs: Pegs = "ABC",
        rule: AnyRule = "classic",
        distance: SupportsIndex | None = None,
        seed: Any = None,
    ) -> tuple[npt.NDArray[Any], npt.NDArray[Any]]:
        """Draw starts and goals at random.

        Parameters
        ----------
        count : int
            The number of puzzles. Some may be equal.
        n, pegs, rule
            As for `solve`.
        distance : int, optional
            The fewest moves from each start to its goal. Without it, both are uniform.
        seed : optional
            Anything that `numpy.random.default_rng` takes.

        Returns
        -------
        starts, goals : ndarray
            Of shape (count, n), with a peg code for each disk.

        Raises
        ------
        TypeError, ValueError
            If an argument is bad, or no two states are known to be that far apart.

        Examples
        --------
        >>> starts, goals = random_puzzles(3, 8, distance=20, seed=1)
        >>> distances(starts, goal=goals).tolist()
        [20, 20, 20]
        """
        return sampling.sample(
            self._engine, count=count, n=n, pegs=pegs, rule=rule, distance=distance, seed=seed
        )

    def _new_list(self, n: object, source: object, spare: object, target: object) -> list[Move]:
        puzzle = textbook_puzzle(n, source, spare, target)
        require_list_memory(2**puzzle.n - 1)
        return self._engine.hanoi(puzzle)

    def _new_solution(
        self, n: SupportsIndex, pegs: Pegs, start: Place, goal: Place, rule: AnyRule
    ) -> solution.Solution:
        return self.Solution(n, pegs=pegs, start=start, goal=goal, rule=rule)


# Python's own errors, such as for a wrong keyword, then say `solve()` and not `Api.solve()`.
for _name, _method in vars(Api).items():
    if callable(_method) and not _name.startswith("_"):
        _method.__qualname__ = _name
