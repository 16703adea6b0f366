# The fewest moves between many states, and the first of those moves, whatever finds them.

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
