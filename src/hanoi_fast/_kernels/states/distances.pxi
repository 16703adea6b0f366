# The fewest moves between many states, and the first of those moves, whatever finds them.

from itertools import permutations

cimport cython
from libc.stdint cimport UINT64_MAX, int16_t, uint8_t, uint64_t
from libc.string cimport memcpy


cdef class Distances(Rules):
    """Rules that also know the fewest moves between two states of `n` disks."""

    cdef int n

    def __cinit__(self, pegs, allowed, int n, *more):
        if not 0 <= n <= WORD_DISKS:
            raise ValueError("distances take up to 64 disks")
        self.n = n

    def distance(self, bytes goal not None, bytes start not None):
        if not len(start) == len(goal) == self.n:
            raise ValueError("start and goal must have a position for each disk")
        return self.between(start, goal)

    def distances(self, states, goals, out):
        """`goals` is one row, or one for each row of `states`."""
        cdef Bytes given = readable(states), aims = readable(goals), target = writable(out)
        cdef Py_ssize_t rows = count_rows(given, self.n, target, 8), row
        cdef Py_ssize_t stride = self.stride_of(aims, given)
        cdef uint64_t distance
        with nogil:
            for row in range(rows):
                distance = self.between(given.data + row * self.n, aims.data + row * stride)
                memcpy(target.data + 8 * row, &distance, 8)

    def best_actions(self, states, goals, out):
        """The lowest 16-bit id of an action that brings the goal closer, or -1."""
        cdef Bytes given = readable(states), aims = readable(goals), target = writable(out)
        cdef Py_ssize_t rows = count_rows(given, self.n, target, 2), row
        cdef Py_ssize_t stride = self.stride_of(aims, given)
        cdef int16_t action
        with nogil:
            for row in range(rows):
                action = self.best(given.data + row * self.n, aims.data + row * stride)
                memcpy(target.data + 2 * row, &action, 2)

    cdef int16_t best(self, const uint8_t* start, const uint8_t* goal) noexcept nogil:
        cdef uint8_t state[WORD_DISKS]
        cdef uint64_t to_go = self.between(start, goal)
        cdef int16_t action
        for action in range(self.actions if to_go else 0):
            memcpy(state, start, self.n)
            if (
                self.is_allowed[action]
                and move_top(start, state, self.n, self.source[action], self.target[action], self.n)
                and self.between(state, goal) < to_go
            ):
                return action
        return -1

    cdef Py_ssize_t stride_of(self, Bytes goals, Bytes given) except -1:
        if goals.size != self.n and goals.size != given.size:
            raise ValueError("goals must be one row, or as many rows as states")
        return 0 if goals.size == self.n else self.n

    cdef uint64_t between(self, const uint8_t* start, const uint8_t* goal) noexcept nogil:
        return UINT64_MAX


# Distances on three pegs, under any rule and between any two states. _fast/solvers.py has
# the reasoning; this is its arithmetic in machine words.


cdef struct Costs:
    uint64_t at[4]  # by peg; a fourth place keeps a bad index in bounds


cdef inline uint64_t plus(uint64_t a, uint64_t b) noexcept nogil:
    """A way that is too long for a word is never the shortest, so sums may saturate."""
    return a + b if a + b >= a else UINT64_MAX


@cython.final
cdef class ThreePegDistances(Distances):
    cdef uint64_t tower[WORD_DISKS][4][4]  # by height, source and target
    cdef uint64_t onto[WORD_DISKS][4][4]  # by height, target and source
    cdef bint straight[4][4]
    cdef bint round_about[4][4]

    def __cinit__(self, pegs, bytes allowed, n):
        cdef int a, b, c, height
        if self.pegs != 3:
            raise ValueError("pegs must be three")
        for a, b, c in permutations(range(3)):
            self.straight[a][b] = allowed[3 * a + b]
            self.round_about[a][b] = allowed[3 * a + c] and allowed[3 * c + b]
        for height in range(1, self.n):
            for a, b in permutations(range(3), 2):
                self.tower[height][a][b] = self.onto[height][b][a] = self.cross(
                    height - 1, a, b, self.tower[height - 1][a], self.onto[height - 1][b]
                )

    cdef inline uint64_t cross(
        self, int smaller, int a, int b, const uint64_t* clear, const uint64_t* then
    ) noexcept nogil:
        """The fewest moves with a disk going from a to b, by where the smaller ones wait."""
        cdef uint64_t best = UINT64_MAX
        if self.straight[a][b]:
            best = plus(plus(clear[3 - a - b], 1), then[3 - a - b])
        if self.round_about[a][b]:
            best = min(best, plus(plus(clear[b], 2), plus(self.tower[smaller][b][a], then[a])))
        return best

    cdef uint64_t between(self, const uint8_t* start, const uint8_t* goal) noexcept nogil:
        cdef Costs gather, spread, gathered, spreading
        cdef int n = self.n, disk, peg, a, b
        while n and start[n - 1] == goal[n - 1]:
            n -= 1
        if not n:
            return 0
        for peg in range(4):
            gather.at[peg] = spread.at[peg] = 0
        for disk in range(n - 1):
            gathered, spreading, a, b = gather, spread, start[disk] & 3, goal[disk] & 3
            for peg in range(3):
                if peg != a:
                    gather.at[peg] = self.cross(disk, a, peg, gathered.at, self.onto[disk][peg])
                if peg != b:
                    spread.at[peg] = self.cross(disk, peg, b, self.tower[disk][peg], spreading.at)
        return self.cross(n - 1, start[n - 1] & 3, goal[n - 1] & 3, gather.at, spread.at)
