# Moves as Python objects: the nodes of a plan, and descents through them.

cimport cython
from libc.stdint cimport UINT64_MAX, uint8_t, uint32_t, uint64_t
from libc.string cimport memset


@cython.final
cdef class Node:
    """`size` moves in a row: one `move`, or `parts` that are worked out on demand."""

    cdef readonly object task, size, move
    cdef tuple _parts
    cdef uint64_t word_size  # `size`, or 0 if it overflows
    cdef bint is_classic  # a single move, or a tower that takes 2**height - 1 moves on three pegs
    cdef readonly uint32_t low, high  # its smallest disk and its largest
    cdef uint8_t pegs[3]  # the source, a spare and the target

    def __cinit__(self, task, size, move=None):
        self.task = task
        self.size = size
        self.move = move
        self.word_size = size if size <= UINT64_MAX else 0
        if task is None:
            return
        self.low, self.high, source, target, spares = task
        if not 1 <= self.low <= self.high or not (0 <= source < 32 and 0 <= target < 32):
            raise ValueError("task must carry some disks between pegs")
        self.pegs[:] = [source, (spares.bit_length() - 1) % 32, target]
        height = int(self.high - self.low + 1)
        self.is_classic = spares.bit_count() <= 1 and size == (1 << height) - 1

    cpdef tuple parts(self, expand):
        """The nodes that make up this one. `expand(task)` gives them the first time."""
        cdef tuple parts
        with cython.critical_section(self):
            parts = self._parts
        if parts is None:
            parts = tuple([<Node?>part for part in expand(self.task) if part is not None])
            with cython.critical_section(self):
                self._parts = parts
        return parts

    def locate(self, index, expand):
        """The move at `index`. Big integers serve only until the node fits a machine word."""
        cdef Node node = self, part
        cdef uint64_t offset
        while not node.word_size:
            for part in node.parts(expand):
                if index < part.size:
                    node = part
                    break
                index -= part.size
            else:
                raise IndexError("index is past the end of the node")
        offset = index
        while node.move is None:
            for part in node.parts(expand):
                if offset < part.word_size:
                    node = part
                    break
                offset -= part.word_size
            else:
                raise IndexError("index is past the end of the node")
        return node.move

    def around(self, first, stop, most, expand):
        """The largest node of at most `most` moves that holds those from `first` to `stop`, and
        the index at which it begins. None if they lie across two.
        """
        cdef Node node = self, part
        offset = first
        while node.size > most and node.move is None:
            for part in node.parts(expand):
                if offset < part.size:
                    node = part
                    break
                offset -= part.size
            else:
                return None
        return (node, first - offset) if offset + stop - first <= node.size else None

    def play(self, moves, bytearray positions not None, expand):
        """Make its first so many moves: each disk's position becomes the peg that it is then on."""
        cdef Node node = self, part
        while moves:
            for part in node.parts(expand):
                if moves < part.size:
                    node = part
                    break
                moves -= part.size
                part.finish(positions)
            else:
                return

    cpdef finish(self, bytearray positions):
        """Make all its moves."""
        if positions is None or not 1 <= self.low <= self.high <= len(positions):
            raise ValueError("positions must have a place for each disk")
        memset(<char*>positions + self.low - 1, self.pegs[2], self.high - self.low + 1)
