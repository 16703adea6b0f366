# Many states at once. A state is a row with one cell a disk, the smallest first.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

cdef enum:
    STRIP = 32  # the bytes of a row that stay in registers
    STENCIL = STRIP + 8 + STRIP


def unfold_states(changes, flips, out, Py_ssize_t row_size):
    """Write one row for each change, after the row at the front of `out`.

    `flips` is a list of cells, as bytes. A change is two 16-bit integers: the offset of a cell
    in the row, and the index of the flip to exclusive-or it with.
    """
    # A flip between zeros: the right slice of it is the mask for a whole strip.
    cdef bytes stencils = b"".join([(bytes(STRIP) + flip).ljust(STENCIL, b"\0") for flip in flips])
    cdef Bytes source = readable(changes), target = writable(out)
    cdef const uint8_t* masks = stencils
    cdef Py_ssize_t rows = source.size // 4, strip
    cdef size_t count = len(flips)
    if row_size <= 0 or target.size % row_size or target.size // row_size != rows + 1:
        raise ValueError("out must hold one row more than there are changes")
    with nogil:
        # The last strip may spill into the next row, so it goes first.
        for strip in range((row_size - 1) // STRIP, -1, -1):
            unfold_strip(source.data, masks, count, target.data, rows, row_size, STRIP * strip)


cdef void unfold_strip(
    const uint8_t* changes,
    const uint8_t* stencils,
    size_t stencil_count,
    uint8_t* cells,
    Py_ssize_t rows,
    Py_ssize_t row_size,
    Py_ssize_t offset,
) noexcept nogil:
    cdef uint8_t* at = cells + offset
    cdef uint8_t* end = cells + (rows + 1) * row_size
    cdef uint8_t edge[STRIP]  # stands in where a whole strip would pass the end
    cdef uint8_t* strip
    cdef const uint8_t* mask
    cdef uint16_t cell, flip
    cdef uint64_t a, b, c, d
    cdef Py_ssize_t row
    memset(edge, 0, STRIP)
    memcpy(edge, at, min(<Py_ssize_t>STRIP, row_size - offset))
    a, b, c, d = word(edge), word(edge + 8), word(edge + 16), word(edge + 24)
    for row in range(rows):
        memcpy(&cell, changes + 4 * row, 2)
        memcpy(&flip, changes + 4 * row + 2, 2)
        if <size_t>(cell - offset) < STRIP and flip < stencil_count:
            mask = stencils + STENCIL * <size_t>flip + STRIP - (cell - offset)
            a ^= word(mask)
            b ^= word(mask + 8)
            c ^= word(mask + 16)
            d ^= word(mask + 24)
        at += row_size
        strip = at if end - at >= STRIP else edge
        memcpy(strip, &a, 8)
        memcpy(strip + 8, &b, 8)
        memcpy(strip + 16, &c, 8)
        memcpy(strip + 24, &d, 8)
        if strip != at:
            memcpy(at, edge, end - at)


cdef inline uint64_t word(const uint8_t* unaligned) noexcept nogil:
    cdef uint64_t value
    memcpy(&value, unaligned, 8)
    return value


# The rest is for three pegs, with a peg index in each byte. Going down from the largest disk,
# each disk has a peg that it must reach. If it is elsewhere, it moves once, and the smaller
# ones must first reach the third peg.

cdef uint8_t AIM_BELOW[4][4]  # by a disk's aim and its peg
cdef uint8_t FOUR_DISKS[4][256]  # by the aim and four pegs: which disks move, and the aim below


cdef void tabulate_aims() noexcept:
    cdef int aim, peg, pegs, shift, below, moved
    for aim in range(3):
        for peg in range(3):
            AIM_BELOW[aim][peg] = <uint8_t>(aim if peg == aim else 3 - aim - peg)
    for aim in range(3):
        for pegs in range(256):
            below, moved = aim, 0
            for shift in range(6, -1, -2):
                peg = pegs >> shift & 3
                moved = 2 * moved + (peg != below)
                below = AIM_BELOW[below][peg]
            FOUR_DISKS[aim][pegs] = <uint8_t>(moved << 2 | below)


tabulate_aims()


cdef inline int action_id(int source, int target) noexcept nogil:
    return 2 * source + target - (target > source)


cdef Py_ssize_t count_rows(Bytes states, Py_ssize_t n, Bytes out, Py_ssize_t width) except -1:
    if not 0 <= n <= 64 or out.size % width or states.size != out.size // width * n:
        raise ValueError("states and out must have as many rows")
    return out.size // width


def distances(states, Py_ssize_t n, int goal, out):
    cdef Bytes source = readable(states), target = writable(out)
    cdef Py_ssize_t rows = count_rows(source, n, target, 8), row, disk
    cdef const uint8_t* pegs
    cdef uint64_t distance
    cdef unsigned int aim, four
    with nogil:
        for row in range(rows):
            pegs, aim, distance, disk = source.data + row * n, goal & 3, 0, n
            while disk % 4:
                disk -= 1
                distance = 2 * distance + (pegs[disk] != aim)
                aim = AIM_BELOW[aim][pegs[disk] & 3]
            while disk:
                disk -= 4
                four = (
                    pegs[disk] | pegs[disk + 1] << 8 | pegs[disk + 2] << 16
                    | <unsigned int>pegs[disk + 3] << 24
                )
                four = FOUR_DISKS[aim][four * 0x01041040U >> 24 & 255]  # two bits of each byte
                distance, aim = distance << 4 | four >> 2, four & 3
            memcpy(target.data + 8 * row, &distance, 8)


def best_actions(states, Py_ssize_t n, int goal, out):
    """The smallest disk that is off its aim can move now."""
    cdef Bytes source = readable(states), target = writable(out)
    cdef Py_ssize_t rows = count_rows(source, n, target, 1), row, disk
    cdef const uint8_t* pegs
    cdef uint8_t aims[64]
    cdef uint8_t aim
    cdef int8_t action
    with nogil:
        for row in range(rows):
            pegs, aim, action = source.data + row * n, goal & 3, -1
            for disk in range(n - 1, -1, -1):
                aims[disk] = aim
                aim = AIM_BELOW[aim][pegs[disk] & 3]
            for disk in range(n):
                if pegs[disk] != aims[disk]:
                    action = <int8_t>action_id(pegs[disk], aims[disk])
                    break
            target.data[row] = <uint8_t>action


def legal_actions(states, Py_ssize_t n, out):
    cdef Bytes source = readable(states), target = writable(out)
    cdef Py_ssize_t rows = count_rows(source, n, target, 6), row, disk
    cdef Py_ssize_t top[4]
    cdef int a, b
    with nogil:
        for row in range(rows):
            top[0] = top[1] = top[2] = n  # an empty peg takes any disk, and gives none
            for disk in range(n - 1, -1, -1):
                top[source.data[row * n + disk] & 3] = disk
            for a in range(3):
                for b in range(3):
                    if a != b:
                        target.data[6 * row + action_id(a, b)] = top[a] < top[b]
