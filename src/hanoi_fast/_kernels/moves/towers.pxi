# In a classic tower, the bits of an index tell its move and its state. Here are those formulas,
# and the rows in which the other files write what they find.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

ctypedef fused width_t:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef struct Tower:
    uint32_t smallest  # disk
    uint8_t circuit[3]  # the pegs, in the order in which that disk goes round them


cdef struct Step:
    uint16_t disk
    uint8_t source, target


cdef inline Tower tower_of(Node node) noexcept:
    """The smallest disk sets out for the target if the tower has an odd number of disks."""
    cdef Tower tower
    cdef bint is_odd = (node.high - node.low) % 2 == 0
    tower.smallest = node.low
    tower.circuit[0] = node.pegs[0]
    tower.circuit[1] = node.pegs[2] if is_odd else node.pegs[1]
    tower.circuit[2] = node.pegs[1] if is_odd else node.pegs[2]
    return tower


# Every other disk goes round the other way. Its direction and its moves so far give its place.
cdef uint8_t PLACE_IN_CIRCUIT[2][4]
PLACE_IN_CIRCUIT[:] = [[0, 1, 2, 0], [0, 2, 1, 0]]


cdef inline Step step_of(const Tower* tower, uint32_t level, uint32_t moves_made) noexcept nogil:
    """The next move of the disk so many levels under the top. `moves_made` is modulo 3."""
    cdef const uint8_t* places = &PLACE_IN_CIRCUIT[level % 2][moves_made]
    cdef Step step
    step.disk = <uint16_t>(tower.smallest + level)
    step.source, step.target = tower.circuit[places[0]], tower.circuit[places[1]]
    return step


cdef inline Step step_at(const Tower* tower, uint64_t index) noexcept nogil:
    cdef uint32_t level = hanoi_lowest_bit(index + 1)
    return step_of(tower, level, (index >> level >> 1) % 3)


cdef struct Form:
    # Of a row. A field is 0 for the disk, 1 and 2 for the codes of the pegs, or 3 for the action.
    Py_ssize_t rows, columns, width
    uint8_t fields[3]  # of the first column, the middle one and the last
    uint32_t pegs
    uint64_t codes[NO_PEG + 1]


cdef Form form_of(Bytes indexes, bytes fields, codes, out) except *:
    """The form of a row of `out`. It refuses an `out` that lacks a row for each index."""
    cdef Bytes cells = writable(out)
    cdef Form form
    memset(&form, 0, sizeof(form))
    form.rows, form.columns, form.width = indexes.size // 8, len(fields), memoryview(out).itemsize
    if not 1 <= form.columns <= 3 or cells.size != form.rows * form.columns * form.width:
        raise ValueError("indexes and out must have as many rows")
    if form.width not in (1, 2, 4, 8) or <size_t>cells.data % form.width or len(codes) > MAX_PEGS:
        raise ValueError("out must be aligned integers")
    form.fields[0] = fields[0] & 3
    form.fields[1] = fields[form.columns // 2] & 3
    form.fields[2] = fields[form.columns - 1] & 3
    form.pegs = <uint32_t>len(codes)
    for peg, code in enumerate(codes):
        form.codes[peg] = code
    return form


cdef inline void write_row(const Form* form, Step step, width_t* out) noexcept nogil:
    """Write one move. Of fewer than three columns some are written twice, to save a loop."""
    cdef uint64_t values[4]
    values[0] = step.disk
    values[1] = form.codes[step.source & NO_PEG]
    values[2] = form.codes[step.target & NO_PEG]
    values[3] = action_id(step.source, step.target, form.pegs)
    out[0] = <width_t>values[form.fields[0]]
    out[form.columns >> 1] = <width_t>values[form.fields[1]]
    out[form.columns - 1] = <width_t>values[form.fields[2]]


cdef struct EightDisks:
    # What eight bits of an index say. A peg is 0 for the source, 1 for the target, 2 for the spare.
    uint8_t pegs[8]  # of each disk
    uint8_t source, target, spare  # of the tower above them


cdef EightDisks EIGHT_DISKS[256]


cdef void tabulate_eight_disks() noexcept:
    cdef int bits, disk
    cdef uint8_t source, target, spare
    for bits in range(256):
        source, target, spare = 0, 1, 2
        for disk in range(7, -1, -1):
            if bits >> disk & 1:  # it has moved, and the smaller ones are following
                EIGHT_DISKS[bits].pegs[disk] = target
                source, spare = spare, source
            else:  # they are still clearing its way
                EIGHT_DISKS[bits].pegs[disk] = source
                target, spare = spare, target
        EIGHT_DISKS[bits].source = source
        EIGHT_DISKS[bits].target = target
        EIGHT_DISKS[bits].spare = spare


tabulate_eight_disks()


cdef inline void write_positions(Node tower, uint64_t index, uint8_t* positions) noexcept:
    """Write its disks' pegs after so many moves. One look-up serves eight, with no branch."""
    cdef uint32_t height = min(tower.high - tower.low + 1, <uint32_t>WORD_DISKS)
    cdef int groups = (height + 7) // 8, group
    cdef uint64_t ones = 0x0101010101010101ULL, roles, word
    cdef uint64_t pegs[3]  # the source, the target and the spare
    cdef uint8_t found[WORD_DISKS]
    cdef const EightDisks* eight
    pegs[0], pegs[1], pegs[2] = tower.pegs[0], tower.pegs[2], tower.pegs[1]
    if height % 2:  # the disks that fill up the last group have not moved, and each swaps these
        pegs[1], pegs[2] = pegs[2], pegs[1]
    for group in range(groups - 1, -1, -1):
        eight = &EIGHT_DISKS[index >> 8 * group & 255]
        memcpy(&roles, eight.pegs, 8)
        # Each byte becomes its peg. What a byte borrows on the way, the sum gives back.
        word = pegs[0] * ones
        word += (roles & ones) * (pegs[1] - pegs[0]) + (roles >> 1 & ones) * (pegs[2] - pegs[0])
        memcpy(found + 8 * group, &word, 8)
        pegs[0], pegs[1], pegs[2] = pegs[eight.source], pegs[eight.target], pegs[eight.spare]
    memcpy(positions + tower.low - 1, found, height)
