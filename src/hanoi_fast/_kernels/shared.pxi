# What all kernels share: limits, bit tricks, memory of our own, and access to a caller's memory.

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, realloc


cdef extern from "compiler.h" nogil:
    int hanoi_lowest_bit(uint64_t bits)
    int hanoi_highest_bit(uint64_t bits)
    void hanoi_prefetch(const void* address)
    void hanoi_prefer_huge_pages(void* memory, size_t size)

cdef enum:
    MAX_DISKS = 4096
    MAX_PEGS = 26
    NO_PEG = 31  # also a mask, which keeps any byte within an array by peg
    WORD_DISKS = 64  # the moves of a classic tower of so many fit a word


@cython.final
@cython.internal
cdef class Bytes:
    """The bytes of a contiguous buffer, pinned for as long as this object lives."""

    cdef Py_buffer view
    cdef uint8_t* data
    cdef Py_ssize_t size

    def __cinit__(self, owner, int flags):
        PyObject_GetBuffer(owner, &self.view, flags)
        self.data = <uint8_t*>self.view.buf
        self.size = self.view.len

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


cdef inline Bytes readable(owner):
    return Bytes.__new__(Bytes, owner, PyBUF_SIMPLE)


cdef inline Bytes writable(owner):
    return Bytes.__new__(Bytes, owner, PyBUF_WRITABLE)


cdef void* zeroed(size_t size, bint will_be_filled) except NULL nogil:
    cdef void* memory = calloc(size, 1)
    if memory == NULL:
        with gil:
            raise MemoryError("this process has run out of memory")
    if will_be_filled:
        hanoi_prefer_huge_pages(memory, size)
    return memory


cdef void* resized(void* memory, size_t size) except NULL nogil:
    memory = realloc(memory, size)
    if memory == NULL:
        with gil:
            raise MemoryError("this process has run out of memory")
    return memory


cdef struct Numbers:
    # A list that grows. Its owner frees `at`.
    uint32_t* at
    size_t count, room


cdef inline int reserve(Numbers* numbers, size_t more) except -1 nogil:
    if numbers.count + more > numbers.room:
        numbers.at = <uint32_t*>resized(numbers.at, (2 * numbers.room + more + 256) * 4)
        numbers.room = 2 * numbers.room + more + 256
    return 0


cdef inline int push(Numbers* numbers, uint32_t number) except -1 nogil:
    reserve(numbers, 1)
    numbers.at[numbers.count] = number
    numbers.count += 1
    return 0


cdef inline uint32_t action_id(uint32_t source, uint32_t target, uint32_t pegs) noexcept nogil:
    """Pairs of pegs are numbered in order, and no peg is paired with itself."""
    return source * (pegs - 1) + (target - 1 if target > source else target)
