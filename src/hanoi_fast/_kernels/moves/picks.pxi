# The moves or the states at many indexes. Each is a descent through the plan, which ends early in
# a classic tower.

from itertools import accumulate

cimport cython
from cpython.array cimport array
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

cdef enum:
    TABLE_PAYS = 3 * WORD_DISKS  # from so many indexes on: it has that many rows


@cython.final
cdef class Picker:
    """`nodes` follow each other, and hold fewer than 2**64 moves in all."""

    cdef tuple nodes
    cdef object expand
    cdef array ends
    cdef Py_ssize_t count

    def __cinit__(self, nodes, expand):
        self.nodes, self.expand = tuple([<Node?>node for node in nodes if node]), expand
        self.ends = array("Q", accumulate([node.size for node in self.nodes]))
        self.count = len(self.nodes)

    @property
    def is_one_tower(self):
        return self.count == 1 and (<Node>self.nodes[0]).is_classic

    def moves(self, indexes, bytes fields not None, codes, out):
        """Write a row for each index. `fields` and `codes` are as in a Form."""
        cdef Bytes chosen = readable(indexes), cells = writable(out)
        cdef Form form = form_of(chosen, fields, codes, out)
        if form.width == 1:
            pick(self, chosen.data, &form, <uint8_t*>cells.data)
        elif form.width == 2:
            pick(self, chosen.data, &form, <uint16_t*>cells.data)
        elif form.width == 4:
            pick(self, chosen.data, &form, <uint32_t*>cells.data)
        else:
            pick(self, chosen.data, &form, <uint64_t*>cells.data)

    def states(self, indexes, bytes before not None, out):
        """Write the positions after so many moves. `before` has them for each node, and the end."""
        cdef Bytes chosen = readable(indexes), cells = writable(out)
        cdef Py_ssize_t n = len(before) // (self.count + 1), row, at
        cdef uint8_t* positions
        cdef uint64_t index
        cdef Node node, part
        if cells.size != chosen.size // 8 * n:
            raise ValueError("indexes and out must have as many rows")
        for row in range(chosen.size // 8):
            memcpy(&index, chosen.data + 8 * row, 8)
            at, positions = self.find(&index), cells.data + row * n
            memcpy(positions, <const char*>before + at * n, n)
            if at == self.count:
                continue
            node = self.nodes[at]
            while index and not node.is_classic:
                for part in node.parts(self.expand):
                    node = part
                    if index < part.word_size:
                        break
                    index -= part.word_size
                    if part.high <= n:
                        memset(positions + part.low - 1, part.pegs[2], part.high - part.low + 1)
            if index and node.high <= n:
                write_positions(node, index, positions)

    cdef inline Py_ssize_t find(self, uint64_t* index) noexcept:
        """The node that an index is in, or their count. The index then counts from its start."""
        cdef const unsigned long long* ends = self.ends.data.as_ulonglongs
        cdef Py_ssize_t low = 0, length = self.count, half
        while length > 1:
            half = length // 2
            low = low + half if ends[low + half - 1] <= index[0] else low
            length -= half
        if length and ends[low] <= index[0]:
            low += 1
        if low:
            index[0] -= ends[low - 1]
        return low

    cdef Step descend(self, uint64_t index) except *:
        cdef Py_ssize_t at = self.find(&index)
        cdef Node node, part
        cdef Tower tower
        if at == self.count:
            raise IndexError("index is past the last node")
        node = self.nodes[at]
        while not node.is_classic:
            for part in node.parts(self.expand):
                if index < part.word_size:
                    break
                index -= part.word_size
            else:
                raise IndexError("index is past the end of the node")
            node = part
        tower = tower_of(node)
        return step_at(&tower, index)


cdef int pick(Picker picker, const uint8_t* indexes, const Form* form, width_t* out) except -1:
    cdef Py_ssize_t row
    cdef uint64_t index
    if picker.is_one_tower and form.rows > TABLE_PAYS:
        return pick_from_tower(<Node>picker.nodes[0], indexes, form, out)
    for row in range(form.rows):
        memcpy(&index, indexes + 8 * row, 8)
        write_row(form, picker.descend(index), out + row * form.columns)
    return 0


cdef int pick_from_tower(
    Node node, const uint8_t* indexes, const Form* form, width_t* out
) except -1:
    """A table of finished rows makes this 4 to 6 times as fast."""
    cdef Py_ssize_t rows = form.rows, columns = form.columns, row
    cdef Py_ssize_t middle = columns // 2, last = columns - 1
    cdef Tower tower = tower_of(node)
    cdef uint64_t index, size = node.word_size
    cdef uint32_t level, moves_made
    cdef width_t table[WORD_DISKS][4][4]
    cdef const width_t* cells
    for level in range(<uint32_t>WORD_DISKS):
        for moves_made in range(3):
            write_row(form, step_of(&tower, level, moves_made), &table[level][moves_made][0])
    for row in range(rows):
        memcpy(&index, indexes + 8 * row, 8)
        if index >= size:
            raise IndexError("index is past the last node")
        level = hanoi_lowest_bit(index + 1)
        cells = table[level][(index >> level >> 1) % 3]
        out[0], out[middle], out[last] = cells[0], cells[middle], cells[last]
        out += columns
    return 0
