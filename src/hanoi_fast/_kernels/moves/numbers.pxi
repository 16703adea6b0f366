# Line numbers, which are the one part of a text that never repeats.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

# Marks in the text. UTF-8 has neither byte.
cdef enum:
    NEXT = 0xFE  # count on, then write the number
    SAME = 0xFF  # write the number again

NEXT_NUMBER = bytes([NEXT])
SAME_NUMBER = bytes([SAME])


def number_lines(text, counter, out):
    """Copy `text` to `out` with the marks replaced by `counter`, until either is used up.

    `counter` holds decimal digits with leading zeros to grow into, and is updated in place.
    Returns the bytes read and the bytes written.
    """
    cdef Bytes source = readable(text), count = writable(counter), target = writable(out)
    cdef const uint8_t* marked = source.data
    cdef uint8_t* digits = count.data
    cdef uint8_t* numbered = target.data
    cdef Py_ssize_t size = source.size, width = count.size, room = target.size - width
    cdef Py_ssize_t read = 0, written = 0, first = 0, place
    cdef uint8_t byte
    if width == 0 or room < 0:
        raise ValueError("counter must have digits, and out room for them")
    with nogil:
        while first < width - 1 and digits[first] == c"0":
            first += 1
        while read < size and written <= room:
            byte = marked[read]
            read += 1
            if byte < NEXT:
                numbered[written] = byte
                written += 1
                continue
            if byte == NEXT:
                place = width - 1
                while place and digits[place] == c"9":
                    digits[place] = c"0"
                    place -= 1
                digits[place] += 1
                first = min(first, place)
            memcpy(numbered + written, digits + first, width - first)
            written += width - first
    return read, written
