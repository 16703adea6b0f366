# The distance from every state to one goal, as a whole search has found it.

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free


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
