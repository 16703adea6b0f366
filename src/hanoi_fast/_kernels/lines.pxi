# Splits text into lines and looks them up, since a long list of moves has few distinct lines.

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memchr, memcmp, memcpy

cdef enum:
    SLOT_BITS = 14
    SLOTS = 1 << SLOT_BITS
    PROBES = 4  # then the line counts as unknown, so no text makes a look-up slow
    LONGEST_LINE = 256
    MOST_STEPS = 16384  # in one scan


cdef struct Slot:
    const uint8_t* line  # NULL while the slot is free
    uint16_t size
    int16_t step[3]


@cython.final
cdef class LineMemo:
    """Lines that are known to be one move each. It belongs to one reader, on one thread."""

    cdef Slot slots[SLOTS]
    cdef int16_t steps[3 * MOST_STEPS]
    cdef list lines  # keeps alive what the slots point to

    def __cinit__(self):
        self.lines = []

    def add(self, bytes line not None, step):
        cdef const uint8_t* text = line
        cdef Slot* slot = self.slot_for(text, len(line))
        if slot != NULL and slot.line == NULL:
            slot.step[0], slot.step[1], slot.step[2] = step
            self.lines.append(line)
            slot.line, slot.size = text, <uint16_t>len(line)

    def scan(self, bytes text not None, Py_ssize_t at):
        """The steps of the known, whole lines from `at` on, and where those lines end."""
        cdef const uint8_t* first = text
        cdef const uint8_t* end
        cdef Py_ssize_t size = len(text), count = 0
        cdef Slot* slot
        if not 0 <= at <= size:
            raise ValueError("at must lie within the text")
        while count < MOST_STEPS:
            end = <const uint8_t*>memchr(first + at, c"\n", min(size - at, LONGEST_LINE + 1))
            slot = NULL if end == NULL else self.slot_for(first + at, end - first - at)
            if slot == NULL or slot.line == NULL:
                break
            memcpy(&self.steps[3 * count], slot.step, sizeof(slot.step))
            count += 1
            at = end - first + 1
        return PyBytes_FromStringAndSize(<char*>self.steps, 3 * count * sizeof(int16_t)), at

    cdef inline Slot* slot_for(self, const uint8_t* line, Py_ssize_t size) noexcept:
        """The slot that holds the line, else a free one for it, else NULL."""
        cdef uint64_t mixed = size, word
        cdef Py_ssize_t i
        cdef Slot* slot
        if size > LONGEST_LINE:
            return NULL
        if size < 8:
            for i in range(size):
                mixed = mixed << 8 | line[i]
            mixed = mix(mixed)
        else:
            for i in range(0, size, 8):
                memcpy(&word, line + min(i, size - 8), 8)
                mixed = mix(mixed ^ word)
        for i in range(PROBES):
            slot = &self.slots[((mixed >> 64 - SLOT_BITS) + i) % SLOTS]
            if slot.line == NULL or (slot.size == size and memcmp(slot.line, line, size) == 0):
                return slot
        return NULL


cdef inline uint64_t mix(uint64_t value) noexcept:
    return (value ^ value >> 32) * 0x9E3779B97F4A7C15ULL
