# The referee: replays moves by the rules of the game.

from libc.stdint cimport (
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
    MAX_DISKS = 4096
    MAX_PEGS = 26
    FLOOR = 8191  # what an empty peg has on top: larger than any disk
    NO_PEG = 31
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


def replay(positions, view, codes, allowed, bint disk_may_be_unstated):
    """Play flat rows of (disk, source code, target code), up to the first illegal one.

    `positions` holds the peg index of each disk, and is updated. `allowed[a * pegs + b]` says
    whether the rule has a move from a to b. Returns the count of legal moves and a reason.
    """
    cdef Bytes homes = writable(positions), cells = readable(view)
    cdef Py_ssize_t width = view.itemsize, rows = cells.size // (3 * width), played
    cdef bint signed = view.format.islower()
    cdef Board board
    cdef uint32_t disk
    cdef int peg
    if width not in (1, 2, 4, 8) or (rows and <uintptr_t>cells.data % width):
        raise ValueError("rows must be aligned integers")
    set_up(&board, homes, codes, allowed)
    board.disk_may_be_unstated = disk_may_be_unstated
    with nogil:
        if width == 1 and signed:
            played = play(&board, <const int8_t*>cells.data, rows)
        elif width == 1:
            played = play(&board, <const uint8_t*>cells.data, rows)
        elif width == 2 and signed:
            played = play(&board, <const int16_t*>cells.data, rows)
        elif width == 2:
            played = play(&board, <const uint16_t*>cells.data, rows)
        elif width == 4 and signed:
            played = play(&board, <const int32_t*>cells.data, rows)
        elif width == 4:
            played = play(&board, <const uint32_t*>cells.data, rows)
        elif signed:
            played = play(&board, <const int64_t*>cells.data, rows)
        else:
            played = play(&board, <const uint64_t*>cells.data, rows)
    for peg in range(board.peg_count):
        disk = board.top[peg]
        while disk != FLOOR:
            homes.data[disk - 1] = <uint8_t>peg
            disk = board.below[disk]
    return played, REASONS[board.fault]


cdef int set_up(Board* board, Bytes homes, codes, allowed) except -1:
    cdef int count = len(codes), a, b
    cdef Py_ssize_t disk
    if count > MAX_PEGS or homes.size > MAX_DISKS:
        raise ValueError("too many pegs or disks")
    board.peg_count, board.fault = count, LEGAL
    memset(board.route, UNKNOWN_PEG, sizeof(board.route))
    memset(board.peg_of, NO_PEG, sizeof(board.peg_of))
    for a in range(NO_PEG + 1):
        board.top[a] = FLOOR
    for a in range(count):
        board.codes[a] = codes[a] if codes[a] < 2**64 else 0  # then no cell names this peg
        if codes[a] < SMALL_CODES:
            board.peg_of[board.codes[a]] = <uint8_t>a
        for b in range(count):
            board.route[a][b] = LEGAL if allowed[a * count + b] else FORBIDDEN_BY_RULE
        board.route[a][a] = SAME_PEG
    for disk in range(homes.size, 0, -1):
        a = homes.data[disk - 1]
        if a >= count:
            raise ValueError("a position is not a peg")
        board.below[disk] = board.top[a]
        board.top[a] = <uint32_t>disk
    return 0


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
    cdef uint32_t disk, covered
    while row < end:
        if (<uint64_t>row[1] | <uint64_t>row[2]) < SMALL_CODES:
            source, target = board.peg_of[row[1]], board.peg_of[row[2]]
        else:
            source, target = peg_with(board, row[1]), peg_with(board, row[2])
        disk, covered = board.top[source], board.top[target]
        if board.route[source][target] != LEGAL or disk >= covered or <uint64_t>row[0] != disk:
            board.fault = fault_of(board, row[0], source, target)
            if board.fault != LEGAL:
                break
        board.top[source] = board.below[disk]
        board.below[disk] = covered
        board.top[target] = disk
        row += 3
    return (row - cells) // 3


cdef inline Fault fault_of(
    const Board* board, cell_t named, size_t source, size_t target
) noexcept nogil:
    """The first rule that a move breaks."""
    cdef uint32_t disk = board.top[source]
    if board.route[source][target] != LEGAL:
        return <Fault>board.route[source][target]
    if disk == FLOOR:
        return EMPTY_PEG
    if <uint64_t>named != disk and (named or not board.disk_may_be_unstated):
        return WRONG_DISK
    return LARGER_ON_SMALLER if disk > board.top[target] else LEGAL
