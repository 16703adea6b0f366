# The referee, which replays moves by the rules of the game.

cimport cython
from libc.stdint cimport (
    UINT64_MAX,
    int8_t,
    int16_t,
    int32_t,
    int64_t,
    uint8_t,
    uint16_t,
    uint32_t,
    uint64_t,
    uintptr_t,
)
from libc.string cimport memset

cdef enum:
    FLOOR = 8191  # what an empty peg has on top: larger than any disk
    SMALL_CODES = 256

cdef enum Fault:
    LEGAL, UNKNOWN_PEG, SAME_PEG, FORBIDDEN_BY_RULE, EMPTY_PEG, WRONG_DISK, LARGER_ON_SMALLER

cdef tuple REASONS = (
    None,
    "unknown_peg",
    "same_peg",
    "forbidden_by_rule",
    "empty_peg",
    "wrong_disk",
    "larger_on_smaller",
)

ctypedef fused cell_t:
    int8_t
    uint8_t
    int16_t
    uint16_t
    int32_t
    uint32_t
    int64_t
    uint64_t


cdef struct Board:
    uint32_t top[NO_PEG + 1]
    uint32_t below[MAX_DISKS + 1]  # each stack is a linked list
    uint8_t route[NO_PEG + 1][NO_PEG + 1]  # the fault of each pair of pegs
    uint8_t peg_of[SMALL_CODES]
    uint64_t codes[MAX_PEGS]
    int peg_count
    bint disk_may_be_unstated
    Fault fault


@cython.final
cdef class Referee:
    """A board that moves are played on, by one thread.

    `start` holds the peg index of each disk. `allowed[a * pegs + b]` says whether the rule has a
    move from a to b. `distance(positions)` is the fewest moves to the goal, if it is not None.
    """

    cdef Board board
    cdef Py_ssize_t n
    cdef object distance, codes, start_distance
    cdef readonly object valid_moves, first_detour, remaining

    def __cinit__(self, bytes start not None, int pegs, bytes allowed not None, distance):
        cdef Board* board = &self.board
        cdef int a, b
        cdef Py_ssize_t disk
        if not 0 <= pegs <= MAX_PEGS or len(start) > MAX_DISKS or len(allowed) != pegs * pegs:
            raise ValueError("too many pegs or disks")
        board.peg_count, self.n, self.distance, self.valid_moves = pegs, len(start), distance, 0
        memset(board.route, UNKNOWN_PEG, sizeof(board.route))
        for a in range(NO_PEG + 1):
            board.top[a] = FLOOR
        for a in range(pegs):
            for b in range(pegs):
                board.route[a][b] = LEGAL if allowed[a * pegs + b] else FORBIDDEN_BY_RULE
            board.route[a][a] = SAME_PEG
        for disk in range(self.n, 0, -1):
            a = start[disk - 1]
            if a >= pegs:
                raise ValueError("a position is not a peg")
            board.below[disk] = board.top[a]
            board.top[a] = <uint32_t>disk
        if distance is not None:
            self.remaining = self.start_distance = distance(start)

    def play(self, rows, tuple codes not None, bint disk_may_be_unstated):
        """Play flat rows of (disk, source code, target code). Why one is illegal, if one is."""
        view = memoryview(rows)
        cdef Bytes cells = readable(view)
        cdef Py_ssize_t width = view.itemsize, played, sound = 0, lost, middle, here
        cdef bint signed = view.format.islower()
        cdef Fault fault
        if width not in (1, 2, 4, 8) or (cells.size and <uintptr_t>cells.data % width):
            raise ValueError("rows must be aligned integers")
        self.set_codes(codes)
        self.board.disk_may_be_unstated, self.board.fault = disk_may_be_unstated, LEGAL
        played = seek(&self.board, cells.data, width, signed, 0, cells.size // (3 * width))
        fault = self.board.fault
        if self.distance is not None:
            self.remaining = self.distance(self.positions())
            if self.first_detour is None and self.has_lost_ground(played, self.remaining):
                # No move gains more than one, so lost ground stays lost, and bisection finds where.
                here = lost = played
                while lost - sound > 1:
                    middle = (sound + lost) // 2
                    here = seek(&self.board, cells.data, width, signed, here, middle)
                    if self.has_lost_ground(middle, self.distance(self.positions())):
                        lost = middle
                    else:
                        sound = middle
                seek(&self.board, cells.data, width, signed, here, played)
                self.first_detour = self.valid_moves + lost
        self.valid_moves += played
        return REASONS[fault]

    def state(self):
        cdef uint32_t disk
        piles = []
        for peg in range(self.board.peg_count):
            pile, disk = [], self.board.top[peg]
            while disk != FLOOR:
                pile.append(disk)
                disk = self.board.below[disk]
            pile.reverse()
            piles.append(tuple(pile))
        return tuple(piles)

    cdef bint has_lost_ground(self, Py_ssize_t played, to_go) except -1:
        return self.valid_moves + played + to_go != self.start_distance

    cdef bytes positions(self):
        cdef uint8_t homes[MAX_DISKS]
        cdef uint32_t disk
        for peg in range(self.board.peg_count):
            disk = self.board.top[peg]
            while disk != FLOOR:
                homes[disk - 1] = <uint8_t>peg
                disk = self.board.below[disk]
        return (<char*>homes)[:self.n]

    cdef int set_codes(self, tuple codes) except -1:
        if codes is self.codes:
            return 0
        if len(codes) != self.board.peg_count:
            raise ValueError("codes must have one for each peg")
        memset(self.board.peg_of, NO_PEG, sizeof(self.board.peg_of))
        for peg, code in enumerate(codes):
            self.board.codes[peg] = code if code <= UINT64_MAX else 0  # then no cell names this peg
            if code < SMALL_CODES:
                self.board.peg_of[self.board.codes[peg]] = peg
        self.codes = codes
        return 0


cdef Py_ssize_t seek(
    Board* board, const uint8_t* cells, int width, bint signed, Py_ssize_t here, Py_ssize_t there
) noexcept:
    """Play on to row `there`, or take moves back to it. Returns the row that it reached."""
    with nogil:
        if width == 1 and signed:
            return walk(board, <const int8_t*>cells, here, there)
        if width == 1:
            return walk(board, <const uint8_t*>cells, here, there)
        if width == 2 and signed:
            return walk(board, <const int16_t*>cells, here, there)
        if width == 2:
            return walk(board, <const uint16_t*>cells, here, there)
        if width == 4 and signed:
            return walk(board, <const int32_t*>cells, here, there)
        if width == 4:
            return walk(board, <const uint32_t*>cells, here, there)
        if signed:
            return walk(board, <const int64_t*>cells, here, there)
        return walk(board, <const uint64_t*>cells, here, there)


cdef inline Py_ssize_t walk(
    Board* board, const cell_t* cells, Py_ssize_t here, Py_ssize_t there
) noexcept nogil:
    cdef size_t source, target
    cdef uint32_t disk
    while here > there:
        here -= 1
        source, target = peg_with(board, cells[3 * here + 1]), peg_with(board, cells[3 * here + 2])
        disk = board.top[target]
        if disk != FLOOR and source != NO_PEG:  # as it is, unless the caller has changed the rows
            board.top[target] = board.below[disk]
            board.below[disk] = board.top[source]
            board.top[source] = disk
    return here + play(board, cells + 3 * here, there - here)


cdef inline size_t peg_with(const Board* board, cell_t code) noexcept nogil:
    cdef int peg
    if <uint64_t>code < SMALL_CODES:
        return board.peg_of[code]
    for peg in range(board.peg_count):
        if code > 0 and board.codes[peg] == <uint64_t>code:
            return peg
    return NO_PEG


cdef Py_ssize_t play(Board* board, const cell_t* cells, Py_ssize_t rows) noexcept nogil:
    cdef const cell_t* row = cells
    cdef const cell_t* end = cells + 3 * rows
    cdef size_t source, target
    cdef uint32_t disk, top, covered
    cdef uint64_t stated
    while row < end:
        if (<uint64_t>row[1] | <uint64_t>row[2]) < SMALL_CODES:
            source, target = board.peg_of[row[1]], board.peg_of[row[2]]
        else:
            source, target = peg_with(board, row[1]), peg_with(board, row[2])
        # The stated disk is known at once, while the top one waits for the move before.
        stated, top, covered = <uint64_t>row[0], board.top[source], board.top[target]
        if stated == 0 and board.disk_may_be_unstated:
            stated = top
        if board.route[source][target] | (stated ^ top) | (top >= covered):
            board.fault = fault_of(board, stated, source, target)
            break
        disk = <uint32_t>stated
        board.top[source] = board.below[disk]
        board.below[disk] = covered
        board.top[target] = disk
        row += 3
    return (row - cells) // 3


cdef inline Fault fault_of(
    const Board* board, uint64_t stated, size_t source, size_t target
) noexcept nogil:
    """The first rule that an illegal move breaks."""
    cdef uint32_t disk = board.top[source]
    if board.route[source][target] != LEGAL:
        return <Fault>board.route[source][target]
    if disk == FLOOR:
        return EMPTY_PEG
    return WRONG_DISK if stated != disk else LARGER_ON_SMALLER
