# The moves at very many indexes. A descent through the plan takes a step for each disk, and cannot
# guess its way. A directory takes a few steps, of some ten bits each, and is 20 times as fast.
#
# Each node is cut into about a thousand parts. Its buckets split its indexes evenly, and each names
# the first part that reaches into it. A part is a node that is cut likewise, a classic tower, or a
# short row of moves that are in a pool. Nodes repeat, so each is cut or pooled only once.

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

cdef enum:
    PARTS_OF_A_NODE = 1024
    BUCKETS_OF_A_PART = 4  # at least, so that most indexes find their part at once
    POOLED_MOVES = 4096  # in one row, at most
    GROUP_OF_INDEXES = 128  # that go down together, so that their cache misses overlap

cdef enum PartKind:
    CUT, CLASSIC, POOLED


cdef struct Part:
    uint64_t start  # within its node
    Tower tower
    uint32_t first  # of its buckets if it is CUT, or of its moves if it is POOLED
    uint8_t shift  # from an index to its bucket
    uint8_t kind


@cython.final
cdef class Directory:
    """`nodes` follow each other, and hold fewer than 2**64 moves in all. It never changes."""

    cdef Part whole
    cdef uint64_t size
    cdef Part* parts
    cdef size_t part_count
    cdef Numbers buckets, pool  # of parts' numbers, and of Steps

    def __cinit__(self, nodes, expand):
        cdef tuple checked = tuple([<Node?>node for node in nodes if node])
        self.size = sum([node.size for node in checked])
        if not self.size:
            raise ValueError("nodes must hold a move")
        self.whole = self.cut(checked, self.size, expand, {})

    def __dealloc__(self):
        free(self.parts)
        free(self.buckets.at)
        free(self.pool.at)

    def moves(self, indexes, bytes fields not None, codes, out):
        """Write a row for each index, as `Picker.moves` does."""
        cdef Bytes chosen = readable(indexes), cells = writable(out)
        cdef Form form = form_of(chosen, fields, codes, out)
        with nogil:
            if form.width == 1:
                look_up(self, chosen.data, &form, <uint8_t*>cells.data)
            elif form.width == 2:
                look_up(self, chosen.data, &form, <uint16_t*>cells.data)
            elif form.width == 4:
                look_up(self, chosen.data, &form, <uint32_t*>cells.data)
            else:
                look_up(self, chosen.data, &form, <uint64_t*>cells.data)

    cdef inline const Part* part_at(self, const Part* node, uint64_t index) noexcept nogil:
        cdef const Part* part = self.parts + self.buckets.at[node.first + (index >> node.shift)]
        while part[1].start <= index:
            part += 1
        return part

    cdef Part cut(self, tuple nodes, uint64_t size, expand, dict known) except *:
        cdef uint64_t longest = max(size // PARTS_OF_A_NODE, <uint64_t>POOLED_MOVES)
        cdef list pieces = pieces_of(nodes, longest, expand)
        cdef size_t first = self.part_count, number = first
        cdef uint64_t start = 0, bucket
        cdef Node piece
        cdef Part part
        self.part_count += len(pieces) + 1
        self.parts = <Part*>resized(self.parts, self.part_count * sizeof(Part))
        for piece in pieces:
            if piece in known:
                part = self.parts[<size_t>known[piece]]
            else:
                part = self.part_of(piece, expand, known)
            part.start, known[piece] = start, number
            self.parts[number] = part
            start, number = start + piece.word_size, number + 1
        self.parts[number].start = size  # it ends the last part

        part.kind, part.first, part.shift = CUT, <uint32_t>self.buckets.count, 0
        while size >> part.shift > 2 * BUCKETS_OF_A_PART * <uint64_t>len(pieces):
            part.shift += 1
        number = first
        for bucket in range(((size - 1) >> part.shift) + 1):
            while self.parts[number + 1].start <= bucket << part.shift:
                number += 1
            push(&self.buckets, <uint32_t>number)
        return part

    cdef Part part_of(self, Node node, expand, dict known) except *:
        cdef Part part
        if not node.is_classic and node.word_size > POOLED_MOVES:
            return self.cut(node.parts(expand), node.word_size, expand, known)
        part.start, part.shift = 0, 0
        part.kind = CLASSIC if node.is_classic else POOLED
        part.tower, part.first = tower_of(node), <uint32_t>self.pool.count
        if part.kind == POOLED:
            self.add_to_pool(node, expand)
        return part

    cdef int add_to_pool(self, Node node, expand) except -1:
        cdef Node piece
        cdef Tower tower
        cdef Step step
        cdef uint64_t index
        for piece in pieces_of((node,), 0, expand):
            tower = tower_of(piece)
            reserve(&self.pool, piece.word_size)
            for index in range(piece.word_size):
                step = step_at(&tower, index)
                memcpy(self.pool.at + self.pool.count, &step, sizeof(Step))
                self.pool.count += 1
        return 0


cdef list pieces_of(tuple nodes, uint64_t most, expand):
    """The same moves, as classic towers and nodes of at most so many."""
    cdef list pieces = [], pending = list(reversed(nodes))
    cdef Node node
    while pending:
        node = pending.pop()
        if node.is_classic or node.word_size <= most:
            pieces.append(node)
        else:
            pending.extend(reversed(node.parts(expand)))
    return pieces


cdef int look_up(
    Directory directory, const uint8_t* indexes, const Form* shared, width_t* out
) except -1 nogil:
    cdef Form form = shared[0]  # a copy, which the compiler knows that `out` cannot change
    cdef const Part* parts[GROUP_OF_INDEXES]
    cdef uint64_t within[GROUP_OF_INDEXES]
    cdef Py_ssize_t first = 0, count, i
    cdef bint goes_deeper
    cdef Step step
    while first < form.rows:
        count = min(form.rows - first, <Py_ssize_t>GROUP_OF_INDEXES)
        memcpy(within, indexes + 8 * first, 8 * count)
        for i in range(count):
            parts[i] = &directory.whole
            if within[i] >= directory.size:
                with gil:
                    raise IndexError("index is past the last node")

        goes_deeper = True
        while goes_deeper:
            goes_deeper = False
            for i in range(count):
                if parts[i].kind == CUT:
                    parts[i] = directory.part_at(parts[i], within[i])
                    within[i] -= parts[i].start
                    goes_deeper |= parts[i].kind == CUT

        for i in range(count):
            if parts[i].kind == CLASSIC:
                step = step_at(&parts[i].tower, within[i])
            else:
                memcpy(&step, directory.pool.at + parts[i].first + within[i], sizeof(Step))
            write_row(&form, step, out + (first + i) * form.columns)
        first += count
    return 0
