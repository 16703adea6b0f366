# Many states on three pegs under the classic rule, some 25 times as fast as under any rule.
#
# To gather disks into a tower, go down from the largest. Each has a peg that it must reach, its
# aim. If it is elsewhere it moves once, and the smaller ones must first reach the third peg. So bit
# i of the distance says whether disk i + 1 is off its aim.

cimport cython
from libc.stdint cimport int8_t, int16_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove, memset

cdef enum:
    PACKED_DISKS = 32  # fit a word, at two bits each

CLASSIC_DISKS = PACKED_DISKS

cdef uint8_t AIM_ABOVE[4][4]  # by a disk's aim and its peg: that of the next smaller disk
cdef uint8_t FOUR_DISKS[4][256]  # by the aim and four pegs: which disks move, and the aim above


cdef void tabulate_aims() noexcept:
    cdef int aim, peg, pegs, shift, above, moved
    for aim in range(3):
        for peg in range(3):
            AIM_ABOVE[aim][peg] = <uint8_t>(aim if peg == aim else 3 - aim - peg)
    for aim in range(3):
        for pegs in range(256):
            above, moved = aim, 0
            for shift in range(6, -1, -2):
                peg = pegs >> shift & 3
                moved = moved << 1 | (peg != above)
                above = AIM_ABOVE[above][peg]
            FOUR_DISKS[aim][pegs] = <uint8_t>(moved << 2 | above)


tabulate_aims()


cdef struct Gathering:
    uint64_t moves
    uint32_t aim  # of the disk above those that were looked at


cdef inline uint32_t four_pegs(const uint8_t* pegs) noexcept nogil:
    """Two bits of each of four bytes. The product moves them all at once."""
    cdef uint32_t word = pegs[0] | pegs[1] << 8 | pegs[2] << 16 | <uint32_t>pegs[3] << 24
    return word * 0x01041040U >> 24 & 255


cdef inline void add_four(Gathering* gathering, uint32_t pegs) noexcept nogil:
    cdef uint32_t entry = FOUR_DISKS[gathering.aim][pegs]
    gathering.moves = gathering.moves << 4 | entry >> 2
    gathering.aim = entry & 3


cdef inline Gathering gather(const uint8_t* pegs, Py_ssize_t n, uint32_t aim) noexcept nogil:
    cdef Gathering gathering = Gathering(0, aim & 3)
    while n % 4:
        n -= 1
        gathering.moves = gathering.moves << 1 | (pegs[n] != gathering.aim)
        gathering.aim = AIM_ABOVE[gathering.aim][pegs[n] & 3]
    while n:
        n -= 4
        add_four(&gathering, four_pegs(pegs + n))
    return gathering


cdef inline uint32_t first_action(const uint8_t* pegs, Gathering gathering) noexcept nogil:
    """The smallest disk that is off its aim moves. Those above it wait on the third peg."""
    cdef uint32_t source = pegs[hanoi_lowest_bit(gathering.moves)]
    return action_id(source, 3 - source - gathering.aim, 3)


def classic_distances(states, Py_ssize_t n, int goal, out):
    """Write each row's distance to the tower on peg `goal`."""
    cdef Bytes source = readable(states), target = writable(out)
    cdef Py_ssize_t rows = count_rows(source, n, target, 8), row
    cdef uint64_t distance
    with nogil:
        for row in range(rows):
            distance = gather(source.data + row * n, n, goal).moves
            memcpy(target.data + 8 * row, &distance, 8)


def classic_best_actions(states, Py_ssize_t n, int goal, out):
    cdef Bytes source = readable(states), target = writable(out)
    cdef Py_ssize_t rows = count_rows(source, n, target, 1), row
    cdef int8_t* actions = <int8_t*>target.data
    cdef Gathering gathering
    with nogil:
        for row in range(rows):
            gathering = gather(source.data + row * n, n, goal)
            actions[row] = -1
            if gathering.moves:
                actions[row] = <int8_t>first_action(source.data + row * n, gathering)


cdef struct Ways:
    # Between two states, the largest disk that differs goes from a to b straight, or round by c.
    int disk  # its place, or -1 if none differs
    uint32_t a, b, c
    Gathering onto_c, onto_b  # the smaller disks of the start, before each way
    uint64_t straight, round_about  # the moves of each way


cdef inline uint64_t packed(const uint8_t* pegs, size_t n) noexcept nogil:
    cdef uint64_t word = 0
    while n % 4:
        n -= 1
        word = word << 2 | pegs[n] & 3
    while n:
        n -= 4
        word = word << 8 | four_pegs(pegs + n)
    return word


cdef inline uint64_t on_aim_from(uint64_t pegs, int height, uint32_t aim) noexcept nogil:
    """The disks from that place on are put on the aim. So they do not count, and no loop's length
    depends on the state.
    """
    cdef uint64_t smaller = (<uint64_t>1 << 2 * height) - 1
    return pegs & smaller | aim * 0x5555555555555555ULL & ~smaller


cdef inline Ways ways_between(const uint8_t* start, const uint8_t* goal, int n) noexcept nogil:
    """The four gatherings share one loop, so that their look-ups overlap."""
    cdef uint64_t first = packed(start, n), last = packed(goal, n)
    cdef int height = hanoi_highest_bit(first ^ last | 1) // 2, shift
    cdef uint32_t a = first >> 2 * height & 3, b = last >> 2 * height & 3, c = a ^ b ^ 3
    cdef uint64_t first_c = on_aim_from(first, height, c), first_b = on_aim_from(first, height, b)
    cdef uint64_t last_c = on_aim_from(last, height, c), last_a = on_aim_from(last, height, a)
    cdef Gathering onto_c = Gathering(0, c), onto_b = Gathering(0, b)
    cdef Gathering off_c = Gathering(0, c), off_a = Gathering(0, a)
    for shift in range((n + 3) // 4 * 8 - 8, -1, -8):
        add_four(&onto_c, first_c >> shift & 255)
        add_four(&onto_b, first_b >> shift & 255)
        add_four(&off_c, last_c >> shift & 255)
        add_four(&off_a, last_a >> shift & 255)
    cdef Ways ways
    ways.disk = height if first != last else -1
    ways.a, ways.b, ways.c = a, b, c
    ways.onto_c, ways.onto_b = onto_c, onto_b
    ways.straight = onto_c.moves + 1 + off_c.moves
    ways.round_about = onto_b.moves + (<uint64_t>1 << height) + 1 + off_a.moves
    return ways


@cython.final
cdef class ClassicDistances(Distances):
    """Distances between any two states of up to CLASSIC_DISKS disks."""

    def __cinit__(self, pegs, allowed, n):
        if self.pegs != 3 or self.n > PACKED_DISKS:
            raise ValueError("too many pegs or disks")

    cdef uint64_t between(self, const uint8_t* start, const uint8_t* goal) noexcept nogil:
        cdef Ways ways = ways_between(start, goal, self.n)
        return min(ways.straight, ways.round_about) if ways.disk >= 0 else 0

    cdef int16_t best(self, const uint8_t* start, const uint8_t* goal) noexcept nogil:
        cdef Ways ways = ways_between(start, goal, self.n)
        cdef uint32_t straight, round_about
        if ways.disk < 0:
            return -1
        # With the largest disk counted in, its own move is the first where no smaller one moves.
        ways.onto_c.moves |= <uint64_t>1 << ways.disk
        ways.onto_b.moves |= <uint64_t>1 << ways.disk
        straight, round_about = first_action(start, ways.onto_c), first_action(start, ways.onto_b)
        if ways.straight == ways.round_about:
            return <int16_t>min(straight, round_about)
        return <int16_t>(straight if ways.straight < ways.round_about else round_about)

    def states_after(self, states, goals, moves, out):
        """For each row, the state after so many (64-bit) moves of the path that `solve` takes."""
        cdef Bytes starts = readable(states), aims = readable(goals), counts = readable(moves)
        cdef Bytes target = writable(out)
        cdef Py_ssize_t rows = count_rows(starts, self.n, counts, 8), row, at
        cdef uint64_t count
        if aims.size != starts.size or target.size != starts.size:
            raise ValueError("states, goals and out must have as many rows")
        for row in range(rows):
            at = row * self.n
            memcpy(&count, counts.data + 8 * row, 8)
            follow(starts.data + at, aims.data + at, self.n, count, target.data + at)


cdef void follow(
    const uint8_t* start, const uint8_t* goal, int n, uint64_t moves, uint8_t* out
) noexcept nogil:
    """The smaller disks gather, the largest crosses, and they spread: a gathering in reverse."""
    cdef Ways ways = ways_between(start, goal, n)
    cdef bint is_straight = ways.straight <= ways.round_about
    cdef uint64_t gathered = ways.onto_c.moves if is_straight else ways.onto_b.moves
    cdef uint64_t crossed = gathered + 1
    memmove(out, start, n)
    if ways.disk < 0:
        return
    if not is_straight:
        crossed += <uint64_t>1 << ways.disk
    if moves <= gathered:
        wind_back(start, ways.disk, ways.c if is_straight else ways.b, gathered - moves, out)
    elif moves >= crossed:
        out[ways.disk] = <uint8_t>ways.b
        wind_back(goal, ways.disk, ways.c if is_straight else ways.a, moves - crossed, out)
    else:  # the largest waits on c, while the others go back from b to a
        out[ways.disk] = <uint8_t>ways.c
        memset(out, ways.b, ways.disk)
        wind_back(out, ways.disk, ways.a, crossed - 1 - moves, out)


cdef void wind_back(
    const uint8_t* pegs, int n, uint32_t aim, uint64_t to_go, uint8_t* out
) noexcept nogil:
    """The state so many moves before the disks have gathered."""
    cdef int disk, waiting = -1  # once a disk has moved, the smaller ones set out from this peg
    cdef uint32_t peg
    for disk in range(n - 1, -1, -1):
        peg = pegs[disk] & 3 if waiting < 0 else waiting
        if peg != aim and to_go >> disk:  # it has yet to move
            to_go -= <uint64_t>1 << disk
            out[disk], aim = <uint8_t>peg, AIM_ABOVE[aim][peg]
        else:
            if peg != aim:
                waiting = AIM_ABOVE[aim][peg]
            out[disk] = <uint8_t>aim
