"""A solution as a graph of nodes that repeat. Every question is a descent through it.

Nothing here recurses, as the graph may be 4096 nodes deep.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import Any, TypeVar

from .._core import Directory, Node, Rope, join_blocks
from .._engine import Record, Weight
from .._model.pegs import Label
from .._model.puzzle import Move, Puzzle
from .._model.rules import Allowed
from .._model.states import State, stacks
from .solvers import Task, solver_for

T = TypeVar("T")
Block = tuple[Any, ...]
Bundle = tuple[Node, ...]
# A rope, the indexes at which its moves start and stop, and the most moves that it could have had.
# A plain tuple unpacks faster than a named one.
RopeSpan = tuple[Rope, int, int, int]

BLOCK_MOVES = 1024
BLOCK_BYTES = 4096  # the few blocks in use at a time stay in the first-level cache
_ROPE_BYTES = 1 << 62  # its offsets have 64 bits
_REACH_GROWTH = 64
_MOST_ROPES_AHEAD = 8192  # thousands of disks on many pegs would take a second, and 100 MB
_KEPT_KINDS = 16
KEPT_PLANS = 8
KEPT_DISKS = 512  # larger plans live only as long as their Solution
_MOST_SHARING_PEGS = 4  # on more, puzzles have few nodes in common, and many that would be kept


class Stock:
    """The nodes that were made so far, and their values."""

    def __init__(self) -> None:
        self.nodes: dict[Task, Node] = {}
        # As moves, and as the plain tuples that a textbook's function gives.
        self.blocks: dict[object, dict[Node, Block]] = {None: {}, tuple: {}}
        self.ropes: dict[object, dict[Node, Rope]] = {}


@lru_cache(KEPT_PLANS)
def _stock_of_the_game(n: int, pegs: tuple[Label, ...], allowed: Allowed) -> Stock:
    """The nodes that all puzzles with these disks, pegs and rule share."""
    return Stock()


class Plan:
    """The nodes of one puzzle, made on demand.

    Threads share a plan without a lock: its stock only grows, and a race costs only time.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        if puzzle.n <= KEPT_DISKS and len(puzzle.pegs) <= _MOST_SHARING_PEGS:
            self._stock = _stock_of_the_game(puzzle.n, puzzle.pegs, puzzle.allowed)
        else:
            self._stock = Stock()
        self._solver = solver_for(puzzle)
        self._route = self._nodes_of(self._solver.route())
        self.size: int = sum([node.size for node in self._route])
        self.root = Node(None, self.size)
        self._spans: dict[object, RopeSpan] = {}  # the last, for each kind of rope
        self._directory: Directory | None = None

    def expand(self, task: Task | None) -> list[Node]:
        """The parts of a task, or of the root."""
        return self._route if task is None else self._nodes_of(self._solver.split(task))

    def directory(self) -> Directory:
        """A table that finds any move by its index. The plan must have fewer than 2**64 moves."""
        self._directory = self._directory or Directory(self._route, self.expand)
        return self._directory

    def cover(self, first: int, stop: int) -> list[Node]:
        """The fewest whole nodes that make up the moves from `first` to `stop`."""
        if stop - first == self.size:
            return self._route.copy()
        nodes = []
        pending = [(self.root, 0)] if first < stop else []
        while pending:
            node, at = pending.pop()
            end = at + node.size
            if first <= at and end <= stop and node is not self.root:
                nodes.append(node)
                continue
            for part in reversed(node.parts(self.expand)):
                at = end - part.size
                if at < stop and first < end:
                    pending.append((part, at))
                end = at
        return nodes

    def fold(
        self,
        node: Node,
        leaf: Callable[[Move], T],
        join: Callable[[list[T]], T],
        known: dict[Node, T],
        disk: int | None = None,
    ) -> T:
        """The value of `node`, joined up from its moves. `known` keeps each node's value.

        If `disk` is given, nodes that never move it count as empty.
        """
        pending = [node]
        while pending:
            top = pending[-1]
            if top in known:
                pass
            elif disk is not None and not top.low <= disk <= top.high:
                known[top] = join([])
            elif top.move is not None:
                known[top] = leaf(top.move)
            else:
                parts = top.parts(self.expand)
                if missing := [part for part in parts if part not in known]:
                    pending += reversed(missing)  # so that `leaf` meets the moves in order
                    continue
                known[top] = join([known[part] for part in parts])
            pending.pop()
        return known[node]

    def move(self, index: int) -> Move:
        return self.root.locate(index, self.expand)

    def state(self, index: int) -> State:
        return stacks(self.positions(index), len(self.puzzle.pegs))

    def walk(self, first: int, stop: int, backwards: bool = False) -> Iterator[Move]:
        blocks = self.blocks(first, stop, backwards)
        return chain.from_iterable(map(reversed, blocks) if backwards else blocks)

    def to_list(self, first: int, stop: int, convert: Callable[[Move], Any] | None) -> list[Any]:
        return join_blocks(self.blocks(first, stop, False, convert), stop - first)

    def positions(self, index: int) -> bytearray:
        """Where each disk is after `index` moves."""
        positions = bytearray(self.puzzle.start)
        self.root.play(index, positions, self.expand)
        return positions

    def total(self, first: int, stop: int, weigh: Weight, disk: int | None = None) -> int:
        totals: dict[Node, int] = {}
        return sum(self.fold(node, weigh, sum, totals, disk) for node in self.cover(first, stop))

    def find(
        self, first: int, stop: int, matches: Weight, disk: int | None, last: bool
    ) -> int | None:
        """The index of the first move that matches, or of the `last`."""
        searched: set[Node] = set()  # none of them held a match
        order, passed = 1 if last else -1, 0
        pending = self.cover(first, stop)[::order]
        while pending:
            node = pending.pop()
            if node in searched or (disk is not None and not node.low <= disk <= node.high):
                passed += node.size
            elif node.move is None:
                searched.add(node)
                pending += node.parts(self.expand)[::order]
            elif matches(node.move):
                return stop - 1 - passed if last else first + passed
            else:
                passed += 1
        return None

    def pieces(self, first: int, stop: int, most: int, backwards: bool = False) -> Iterator[Node]:
        """The moves as nodes of at most `most` moves. With `backwards` they come last to first."""
        order = 1 if backwards else -1
        pending = self.cover(first, stop)[::order]
        while pending:
            node = pending.pop()
            if node.size <= most:
                yield node
            else:
                pending += node.parts(self.expand)[::order]

    def bundles(self, first: int, stop: int, most: int) -> Iterator[tuple[Bundle, int]]:
        """The pieces in tuples of at most `most` moves, each with its size.

        Small pieces share a tuple. Bundles with equal moves are equal, so they serve as keys of a
        cache.
        """
        small: list[Node] = []
        size = 0
        for node in self.pieces(first, stop, most):
            is_large = 8 * node.size > most
            if small and (is_large or size + node.size > most):
                yield tuple(small), size
                small, size = [], 0
            if is_large:
                yield (node,), node.size
            else:
                small.append(node)
                size += node.size
        if small:
            yield tuple(small), size

    def blocks(
        self,
        first: int,
        stop: int,
        backwards: bool = False,
        convert: Callable[[Move], Any] | None = None,
    ) -> Iterator[Block]:
        """The moves as shared tuples. With `backwards` the tuples come last to first."""
        known = self._stock.blocks[convert] if convert is None or convert is tuple else {}

        def leaf(move: Move) -> Block:
            return (move if convert is None else convert(move),)

        for node in self.pieces(first, stop, BLOCK_MOVES, backwards):
            yield known.get(node) or self.fold(node, leaf, _concatenate, known)

    def rope_span(
        self,
        first: int,
        stop: int,
        record: Record,
        pack: Callable[[Puzzle, Record, Move], bytes],
        block_bytes: int = BLOCK_BYTES,
    ) -> RopeSpan:
        """A rope that holds these moves. Each distinct move is packed once for its `record`.

        The first holds no more than it must, as a whole plan may have many nodes. Each later one
        may reach further, so slice after slice soon needs no new rope.
        """
        key = record, block_bytes
        further = 0
        if last := self._spans.get(key):
            _, start, end, reach = last
            if start <= first and stop <= end:
                return last
            further = min(_REACH_GROWTH * reach, _ROPE_BYTES // record.size)
        known = self.known_ropes(key)
        reach = max(stop - first, further if len(known) < _MOST_ROPES_AHEAD else 0)
        rope = None
        if found := self.root.around(first, stop, reach, self.expand):
            node, first = found
            rope, stop = known.get(node), first + node.size
        if rope is None:
            render = partial(pack, self.puzzle, record)
            rope = self.rope_of(self.cover(first, stop), render, known, block_bytes)
        if len(self._spans) > _KEPT_KINDS:
            self._spans.clear()
        span = self._spans[key] = rope, first, stop, reach
        return span

    def known_ropes(self, kind: object) -> dict[Node, Rope]:
        """The ropes of one kind of record or line that were made so far."""
        ropes = self._stock.ropes
        if kind not in ropes and len(ropes) >= _KEPT_KINDS:
            ropes.clear()
        return ropes.setdefault(kind, {})

    def rope_of(
        self,
        nodes: Iterable[Node],
        render: Callable[[Move], bytes],
        known: dict[Node, Rope],
        block_bytes: int = BLOCK_BYTES,
    ) -> Rope:
        def leaf(move: Move) -> Rope:
            return Rope(render(move))

        splice = partial(Rope, block_size=block_bytes)
        return Rope([known.get(node) or self.fold(node, leaf, splice, known) for node in nodes])

    def _nodes_of(self, tasks: list[Task]) -> list[Node]:
        """The node of each task that has any moves."""
        known, nodes = self._stock.nodes, []
        for task in tasks:
            if node := known.get(task) or self._new_node(task):
                nodes.append(node)
        return nodes

    def _new_node(self, task: Task) -> Node | None:
        low, high, source, target, spares = task
        if high < low:
            return None
        move = None if spares else Move(low, self.puzzle.pegs[source], self.puzzle.pegs[target])
        return self._stock.nodes.setdefault(task, Node(task, self._solver.size(task), move))


def _concatenate(blocks: list[Block]) -> Block:
    return tuple(chain.from_iterable(blocks))
