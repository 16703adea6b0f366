"""A solution as a graph of rules that repeat. Every question is a descent through it.

Nothing here recurses, as the graph may be 4096 rules deep.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain
from typing import TypeVar

from .._core import Rope, Rule
from .._shared.puzzle import Move, Puzzle
from .recurrences import Task, recurrence_for, route

T = TypeVar("T")
Block = tuple[Move, ...]

BLOCK_MOVES = 1024
BLOCK_BYTES = 4096  # the few blocks in use at a time stay in the first-level cache
_KEPT_PLANS = 8
_KEPT_DISKS = 512  # larger plans live only as long as their Solution


def plan_for(puzzle: Puzzle) -> "Plan":
    return _kept_plan(puzzle) if puzzle.n <= _KEPT_DISKS else Plan(puzzle)


class Plan:
    """The rules of one puzzle, made on demand.

    Threads share a plan without a lock: its tables only grow, and a race costs only time.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.ropes: dict[object, dict[Rule, Rope]] = {}  # one table for each array encoding
        self._recurrence = recurrence_for(puzzle)
        self._rules: dict[Task, Rule] = {}
        self._blocks: dict[Rule, Block] = {}
        self._route = route(puzzle)
        self.size = sum(map(self._recurrence.size, self._route))
        self.root = Rule(None, self.size)

    def expand(self, task: Task | None) -> list[Rule]:
        """The parts of a task, or of the root."""
        tasks = self._route if task is None else self._recurrence.split(task)
        return [self._rules.get(t) or self._add_rule(t) for t in tasks if t[0] <= t[1]]

    def cover(self, first: int, stop: int) -> list[Rule]:
        """The fewest whole rules that make up the moves from `first` to `stop`."""
        rules = []
        pending = [(self.root, 0)] if first < stop else []
        while pending:
            rule, at = pending.pop()
            end = at + rule.size
            if first <= at and end <= stop and rule is not self.root:
                rules.append(rule)
                continue
            for part in reversed(rule.parts(self.expand)):
                at = end - part.size
                if at < stop and first < end:
                    pending.append((part, at))
                end = at
        return rules

    def fold(
        self,
        rule: Rule,
        leaf: Callable[[Move], T],
        join: Callable[[list[T]], T],
        known: dict[Rule, T],
        disk: int | None = None,
    ) -> T:
        """The value of `rule`, joined up from its moves. `known` keeps each rule's value.

        If `disk` is given, rules that never move it count as empty.
        """
        pending = [rule]
        while pending:
            top = pending[-1]
            if top in known:
                pass
            elif disk is not None and not top.task[0] <= disk <= top.task[1]:
                known[top] = join([])
            elif top.move is not None:
                known[top] = leaf(top.move)
            else:
                parts = top.parts(self.expand)
                if missing := [part for part in parts if part not in known]:
                    pending += missing
                    continue
                known[top] = join([known[part] for part in parts])
            pending.pop()
        return known[rule]

    def positions(self, index: int) -> bytearray:
        """Where each disk is after `index` moves."""
        positions = bytearray(self.puzzle.start)
        for rule in self.cover(0, index):
            low, high, _, target, _ = rule.task
            positions[low - 1 : high] = bytes([target]) * (high - low + 1)
        return positions

    def total(self, first: int, stop: int, weigh: Callable[[Move], int], disk: int | None) -> int:
        totals: dict[Rule, int] = {}
        return sum(self.fold(rule, weigh, sum, totals, disk) for rule in self.cover(first, stop))

    def find(
        self, first: int, stop: int, matches: Callable[[Move], int], disk: int | None
    ) -> int | None:
        """The index of the first move that matches."""
        counts: dict[Rule, int] = {}
        pending = self.cover(first, stop)[::-1]
        while pending:
            rule = pending.pop()
            if not self.fold(rule, matches, sum, counts, disk):
                first += rule.size
            elif rule.move is not None:
                return first
            else:
                pending = list(reversed(rule.parts(self.expand)))
        return None

    def blocks(self, first: int, stop: int, backwards: bool = False) -> Iterator[Block]:
        """The moves as shared tuples. With `backwards` the tuples come last to first."""
        order = 1 if backwards else -1
        pending = self.cover(first, stop)[::order]
        while pending:
            rule = pending.pop()
            if block := self._blocks.get(rule):
                yield block
            elif rule.size <= BLOCK_MOVES:
                yield self.fold(rule, lambda move: (move,), _concatenate, self._blocks)
            else:
                pending += rule.parts(self.expand)[::order]

    def rope(
        self, first: int, stop: int, encode: Callable[[Move], bytes], known: dict[Rule, Rope]
    ) -> Rope:
        """The moves as bytes. Each distinct move is encoded once for all who share `known`."""
        is_whole = stop - first == self.size
        if is_whole and (rope := known.get(self.root)):
            return rope
        rules = self.cover(first, stop)
        rope = Rope([self.fold(rule, lambda m: Rope(encode(m)), _splice, known) for rule in rules])
        return known.setdefault(self.root, rope) if is_whole else rope

    def _add_rule(self, task: Task) -> Rule:
        low, _, source, target, spares = task
        move = None if spares else Move(low, self.puzzle.pegs[source], self.puzzle.pegs[target])
        return self._rules.setdefault(task, Rule(task, self._recurrence.size(task), move))


_kept_plan = lru_cache(_KEPT_PLANS)(Plan)


def _concatenate(blocks: list[Block]) -> Block:
    return tuple(chain.from_iterable(blocks))


def _splice(ropes: list[Rope]) -> Rope:
    return Rope(ropes, BLOCK_BYTES)
