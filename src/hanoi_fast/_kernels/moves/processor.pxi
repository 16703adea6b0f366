# What the processor says of itself, for the choice of a way to copy.

from libc.stdint cimport uint32_t


cdef extern from "moves/processor.h" nogil:
    void hanoi_cpuid(uint32_t leaf, uint32_t part, uint32_t* registers)
    bint hanoi_has_wide_copy()

WIDE_COPY = bool(hanoi_has_wide_copy())


def cpuid(uint32_t leaf, uint32_t part=0):
    """EAX, EBX, ECX and EDX. All are 0 where the processor has no such instruction."""
    cdef uint32_t registers[4]
    hanoi_cpuid(leaf, part, registers)
    return registers[0], registers[1], registers[2], registers[3]
