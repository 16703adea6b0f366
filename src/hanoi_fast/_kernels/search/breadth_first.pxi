# Breadth-first search, a level at a time. A state is a number, with the peg of disk i + 1 as its
# digit i. This file has what all searches share, and the one for any count of pegs.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free

cdef enum:
    MOST_SEARCHED_DISKS = 20
    MOST_STATES = 1 << 28
    BETWEEN_SIGNALS = 1 << 15  # states or blocks


cdef inline int heed_ctrl_c(size_t done) except -1 nogil:
    if done % BETWEEN_SIGNALS == BETWEEN_SIGNALS - 1:
        with gil:
            PyErr_CheckSignals()
    return 0


cdef class BreadthFirstSearch:
    """The states at `level` moves from a root. One thread uses it, and none after an error."""

    cdef readonly uint32_t level
    cdef int n, pegs
    cdef uint64_t size
    cdef bytes allowed
    cdef Numbers front, coming

    def __cinit__(self, int n, int pegs, bytes allowed not None, uint64_t root, *more):
        if not 0 <= n <= MOST_SEARCHED_DISKS or not 3 <= pegs <= MAX_PEGS:
            raise ValueError("too many pegs or disks")
        if len(allowed) != pegs * pegs:
            raise ValueError("allowed must have a byte for each pair of pegs")
        self.n, self.pegs, self.allowed, self.size = n, pegs, allowed, int(pegs) ** int(n)
        if root >= self.size:
            raise ValueError("root is not a state")

    def __dealloc__(self):
        free(self.front.at)
        free(self.coming.at)

    def advance(self):
        """Go one move further."""
        self.step(NULL, 0)

    cdef int step(self, uint8_t* table, int width) except -1:
        """The level that is left behind is entered in `table`, with `width` bytes a state."""
        with nogil:
            self.spread(table, width)
        self.front, self.coming = self.coming, self.front
        self.coming.count = 0
        self.level += 1
        return PyErr_CheckSignals()

    cdef int spread(self, uint8_t* table, int width) except -1 nogil:
        return 0

    cdef int require_like(self, BreadthFirstSearch other) except -1:
        if (other.n, other.pegs) != (self.n, self.pegs):
            raise ValueError("the searches must have the same disks and pegs")
        return 0


@cython.final
cdef class QueueSearch(BreadthFirstSearch):
    """One state at a time, with a bit for each that was seen."""

    cdef uint64_t* seen

    def __cinit__(self, n, pegs, allowed, root):
        if self.size > MOST_STATES:
            raise ValueError("too many states")
        self.seen = <uint64_t*>zeroed(self.size // 64 * 8 + 8, False)
        self.reach(root, &self.front)

    def __dealloc__(self):
        free(self.seen)

    def meet(self, QueueSearch other not None):
        """The lowest state in both fronts, or None. The searches must not have met before."""
        cdef uint32_t state, lowest = MOST_STATES
        self.require_like(other)
        for state in self.front.at[:self.front.count]:
            if other.seen[state // 64] >> state % 64 & 1:
                lowest = min(lowest, state)
        return lowest if lowest < MOST_STATES else None

    cdef inline int reach(self, uint32_t state, Numbers* front) except -1 nogil:
        if not self.seen[state // 64] >> state % 64 & 1:
            self.seen[state // 64] |= <uint64_t>1 << state % 64
            push(front, state)
        return 0

    cdef int spread(self, uint8_t* table, int width) except -1 nogil:
        cdef const uint8_t* allowed
        cdef uint32_t top[MAX_PEGS]  # the place value of each peg's top disk
        cdef uint32_t state, rest, value, pegs = self.pegs, a, b
        cdef size_t i
        cdef int byte
        with gil:
            allowed = self.allowed
        for i in range(self.front.count):
            state = rest = self.front.at[i]
            for byte in range(width):
                table[<size_t>state * width + byte] = <uint8_t>(self.level >> 8 * byte)
            for a in range(pegs):
                top[a] = MOST_STATES
            value = 1
            for _ in range(self.n):
                top[rest % pegs] = min(top[rest % pegs], value)
                rest, value = rest // pegs, value * pegs
            for a in range(pegs):
                for b in range(pegs if top[a] < MOST_STATES else 0):
                    if top[a] < top[b] and allowed[a * pegs + b]:
                        self.reach(state + (b - a) * top[a], &self.coming)
            heed_ctrl_c(i)
        return 0


# The distance from every state to one goal, as a whole search has found it.


@cython.final
cdef class DistanceTable(Distances):
    """The distance of every state to the root of a new, backward search, in `width` bytes each.

    It ignores any other goal. If a distance needs more bytes, it raises OverflowError.
    """

    cdef uint8_t* table
    cdef int width
    cdef bint is_folded
    cdef readonly size_t nbytes

    def __cinit__(self, pegs, allowed, n, BreadthFirstSearch search not None, int width):
        if (search.pegs, search.n, search.level) != (pegs, n, 0) or not 1 <= width <= 4:
            raise ValueError("search must be new, and of these pegs and disks")
        self.width, self.is_folded = width, isinstance(search, BlockSearch)
        self.nbytes = search.size * width
        self.table = <uint8_t*>zeroed(self.nbytes, True)
        while search.front.count:
            if <uint64_t>search.level >> 8 * width:
                raise OverflowError("a distance needs more bytes")
            search.step(self.table, width)

    def __dealloc__(self):
        free(self.table)

    cdef uint64_t between(self, const uint8_t* start, const uint8_t* goal) noexcept nogil:
        cdef uint64_t state = 0, distance = 0
        cdef int i
        for i in range(self.n - 1, -1, -1):
            state = state * self.pegs + min(start[i], self.pegs - 1)
        if self.is_folded:
            return hanoi_look_up(<const uint64_t*>self.table, self.width, state)
        for i in range(self.width):
            distance |= <uint64_t>self.table[state * self.width + i] << 8 * i
        return distance
