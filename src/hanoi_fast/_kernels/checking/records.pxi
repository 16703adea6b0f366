# Scans text for records of one shape, such as "\0. Move disk \0 from \4 to \4", and picks their
# values. What the values mean is decided elsewhere.

from itertools import accumulate

cimport cython
from cpython.array cimport array, clone, resize
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset


cdef extern from "Python.h":
    int PyUnicode_KIND(object text)
    void* PyUnicode_DATA(object text)


ctypedef fused character_t:
    uint8_t
    uint16_t
    uint32_t

cdef enum:
    NUMBER = 0  # the marks of a pattern; any other character stands for itself
    WORD = 1
    MORE_SPACES = 2  # or none
    LINE_END = 3  # after any spaces; it is not taken
    LABEL = 4  # a word that is a label, spelled exactly
    END = 5
    ASCII = 128
    MOST_DIGITS = 18
    MOST_RECORDS = 16384  # in one scan
    MOST_VALUES = 8  # of a layout
    MASK_WORDS = 64
    PLACE = 3  # a record's line, start and end come before its values

cdef array SHORTS = array("h"), LONGS = array("q")


cdef array code_points(str text):
    return array("I", [ord(character) for character in text])


@cython.final
cdef class Pattern:
    """A shape. Between records may stand any of the characters of `gap`.

    `values` is a Vocabulary. The first `labels` words may stand at a LABEL mark,
    and the others at a WORD mark. `pegs` and `disks` give a code for each word and then for each
    number from 0; a negative one means none. With `needs_follower`, the last record is left.
    """

    cdef array marks, letters, starts, pegs, disks
    cdef list words
    cdef Py_ssize_t width, newlines
    cdef Py_ssize_t first_word[2][ASCII]  # by the kind of mark and a letter: where to look from
    cdef Py_ssize_t last_word[2]
    cdef uint8_t is_letter[2][ASCII]  # that first word is this one character
    cdef uint8_t is_gap[ASCII]
    cdef bint needs_follower

    def __cinit__(self, str marks not None, str gap not None, bint needs_follower, values):
        cdef Py_ssize_t labels, index, letter
        words, labels, pegs, disks = values.words, values.labels, values.pegs, values.disks
        self.words, self.pegs, self.disks = list(words), array("h", pegs), array("h", disks)
        if not 0 <= labels <= len(self.words) <= len(self.pegs) == len(self.disks):
            raise ValueError("values must have a peg and a disk for each word")
        if "\0" in "".join(self.words) + gap or not all(self.words) or not gap.isascii():
            raise ValueError("words must have letters, and gap be ASCII, without NUL")
        self.marks, self.letters = code_points(marks + chr(END)), code_points("".join(self.words))
        self.starts = array("q", accumulate(map(len, self.words), initial=0))
        self.width = PLACE + sum([marks.count(chr(mark)) for mark in (NUMBER, WORD, LABEL)])
        self.newlines, self.needs_follower = marks.count("\n"), needs_follower
        self.last_word[True], self.last_word[False] = labels, len(self.words)
        for letter in range(ASCII):
            self.first_word[True][letter] = self.first_word[False][letter] = len(self.words)
        for index in reversed(range(len(self.words))):
            word = self.words[index]
            letter = ord(word[0]) % ASCII
            self.first_word[index < labels][letter] = index
            self.is_letter[index < labels][letter] = word == chr(letter)
        for character in gap:
            self.is_gap[ord(character)] = True

    def scan(self, str text not None, Py_ssize_t at, Py_ssize_t limit, int64_t line, offset):
        """The records that begin from `at` up to `limit`, or None."""
        cdef Records records = Records.__new__(Records)
        cdef Py_ssize_t count
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        if not 0 <= at <= len(text):
            raise ValueError("at must lie within the text")
        records.pattern, records.offset, limit = self, offset, min(limit, len(text))
        if kind == 1:
            count = scan(self, records, <const uint8_t*>data, len(text), at, limit, line)
        elif kind == 2:
            count = scan(self, records, <const uint16_t*>data, len(text), at, limit, line)
        else:
            count = scan(self, records, <const uint32_t*>data, len(text), at, limit, line)
        records.count = count - 1 if self.needs_follower else count
        if records.count <= 0:
            return None
        records.end = records.cells[(records.count - 1) * self.width + 2]
        records.last_line = records.cells[(records.count - 1) * self.width] + self.newlines
        return records


cdef struct Layout:
    # Where the last record had its values. The next one most often has them there too, and
    # trying that first makes a scan 1.5 times as fast.
    Py_ssize_t start, length  # with the character that ends it; 0 if it cannot be reused
    Py_ssize_t offsets[MOST_VALUES]
    Py_ssize_t digits[MOST_VALUES]  # or 0 for a word of one letter
    bint is_label[MOST_VALUES]
    uint64_t mask[MASK_WORDS]  # of the bytes between the values


cdef Py_ssize_t scan(
    Pattern pattern,
    Records records,
    const character_t* text,
    Py_ssize_t size,
    Py_ssize_t at,
    Py_ssize_t limit,
    int64_t line,
) except -1:
    """Returns how many records it found."""
    cdef Py_ssize_t width = pattern.width, count = 0, room = 0, span = 0
    cdef int64_t* record = NULL
    cdef Layout layout
    layout.length = 0
    while at < limit and count < MOST_RECORDS:
        if count == room:
            room = 8 * room or 256
            record = <int64_t*>PyMem_Realloc(records.cells, room * width * sizeof(int64_t))
            if record == NULL:
                raise MemoryError
            records.cells, record = record, record + count * width
        if not (
            layout.length
            and at + layout.length + 8 <= size
            and match_layout(pattern, &layout, text, at, record + PLACE)
        ):
            span = match_marks(pattern, &layout, text, size, at, limit, record + PLACE)
            if span < 0:
                break
        record[0], record[1], record[2] = line, at, at + span
        record, count, line, at = record + width, count + 1, line + pattern.newlines, at + span
        while text[at] < ASCII and pattern.is_gap[text[at]]:
            if text[at] == c"\n":
                line += 1
            at += 1
    return count


cdef inline bint match_layout(
    Pattern pattern, const Layout* layout, const character_t* text, Py_ssize_t at, int64_t* cells
) noexcept:
    cdef const uint8_t* here = <const uint8_t*>(text + at)
    cdef const uint8_t* model = <const uint8_t*>(text + layout.start)
    cdef const character_t* value
    cdef uint64_t ours = 0, theirs = 0, misfit = 0, number
    cdef Py_ssize_t i, k
    for i in range((layout.length * <Py_ssize_t>sizeof(character_t) + 7) >> 3):
        memcpy(&ours, here + 8 * i, 8)
        memcpy(&theirs, model + 8 * i, 8)
        misfit |= (ours ^ theirs) & layout.mask[i]
    for i in range(pattern.width - PLACE):
        value, number = text + at + layout.offsets[i], 0
        if layout.digits[i]:
            for k in range(layout.digits[i]):
                misfit |= <uint32_t>value[k] - c"0" > 9
                number = 10 * number + value[k] - c"0"
            cells[i] = <int64_t>number
        else:
            misfit |= value[0] >= ASCII
            misfit |= not pattern.is_letter[layout.is_label[i]][value[0] % ASCII]
            cells[i] = ~pattern.first_word[layout.is_label[i]][value[0] % ASCII]
    return not misfit


cdef Py_ssize_t match_marks(
    Pattern pattern,
    Layout* layout,
    const character_t* text,
    Py_ssize_t size,
    Py_ssize_t first,
    Py_ssize_t limit,
    int64_t* cells,
) noexcept:
    """The record's length, or -1. A str ends in a NUL, which matches no mark."""
    cdef const unsigned int* mark = pattern.marks.data.as_uints
    cdef const long long* starts = pattern.starts.data.as_longlongs
    cdef Py_ssize_t at = first, start, last = first, values = 0, word
    cdef bint is_reusable = pattern.width - PLACE <= MOST_VALUES
    while mark[0] != END:
        start = at
        if mark[0] > END:
            if text[at] != mark[0]:
                return -1
            at += 1
        elif mark[0] == MORE_SPACES:
            while text[at] == c" ":
                at += 1
        elif mark[0] == LINE_END:
            last = at
            while text[last] == c" ":
                last += 1
            if text[last] != c"\n" and (last < size or limit < size):
                return -1
        else:
            if mark[0] == NUMBER:
                cells[values] = 0
                while c"0" <= text[at] <= c"9" and at - start < MOST_DIGITS:
                    cells[values] = 10 * cells[values] + text[at] - c"0"
                    at += 1
                if at == start or c"0" <= text[at] <= c"9":
                    return -1
            else:
                word = word_at(pattern, text + at, mark[0] == LABEL)
                if word < 0:
                    return -1
                at += starts[word + 1] - starts[word]
                cells[values], is_reusable = ~word, is_reusable and at == start + 1
            if is_reusable:
                layout.offsets[values], layout.is_label[values] = start - first, mark[0] == LABEL
                layout.digits[values] = at - start if mark[0] == NUMBER else 0
            values += 1
        mark += 1
    layout.start, layout.length = first, max(at, last) + 1 - first
    if is_reusable and layout.length * sizeof(character_t) <= sizeof(layout.mask):
        make_mask(layout, values, sizeof(character_t))
    else:
        layout.length = 0
    return at - first


cdef inline void make_mask(Layout* layout, Py_ssize_t values, Py_ssize_t width) noexcept:
    cdef uint8_t* mask = <uint8_t*>layout.mask
    layout.mask[(layout.length * width - 1) // 8] = 0
    memset(mask, 0xFF, layout.length * width)
    for i in range(values):
        memset(mask + layout.offsets[i] * width, 0, (layout.digits[i] or 1) * width)


cdef inline Py_ssize_t word_at(Pattern pattern, const character_t* text, bint is_label) noexcept:
    cdef const long long* starts = pattern.starts.data.as_longlongs
    cdef const unsigned int* letters = pattern.letters.data.as_uints
    cdef Py_ssize_t word, i
    for word in range(pattern.first_word[is_label][text[0] % ASCII], pattern.last_word[is_label]):
        for i in range(starts[word + 1] - starts[word]):
            if text[i] != letters[starts[word] + i]:
                break
        else:
            return word
    return -1


@cython.final
cdef class Records:
    """What a scan found. A cell is a number, or the complement of a word's index."""

    cdef readonly Py_ssize_t count, end
    cdef readonly int64_t last_line
    cdef int64_t offset
    cdef int64_t* cells
    cdef readonly Pattern pattern

    def __init__(self):
        raise TypeError("records come from a scan")

    def __dealloc__(self):
        PyMem_Free(self.cells)

    cpdef tuple record(self, Py_ssize_t index):
        """Its values as text, its line, its start and its end."""
        cdef const int64_t* cell = self.at(index)
        values = [
            str(cell[i]) if cell[i] >= 0 else self.pattern.words[~cell[i]]
            for i in range(PLACE, self.pattern.width)
        ]
        return tuple(values), cell[0], cell[1] + self.offset, cell[2] + self.offset

    def values(self, Py_ssize_t most):
        return [self.record(index)[0] for index in range(min(most, self.count))]

    def rows(self, Py_ssize_t first, disk, source, target, counter):
        """Moves from record `first` on, while their values are known and the counter counts.

        Returns their rows, their lines, their start and end, and the first number; or None.
        """
        cdef const int64_t* head = self.at(first)
        cdef const int64_t* cell = head
        cdef Py_ssize_t d = self.slot(disk), s = self.slot(source), t = self.slot(target)
        cdef Py_ssize_t c = self.slot(counter), width = self.pattern.width, count = 0, i
        cdef int64_t stride = head[width] - head[0] if first + 1 < self.count else 1
        cdef array rows = clone(SHORTS, 3 * (self.count - first), False), lines
        cdef short* row = rows.data.as_shorts
        cdef Py_ssize_t words = len(self.pattern.words), known = len(self.pattern.pegs)
        cdef const short* pegs = self.pattern.pegs.data.as_shorts
        cdef const short* disks = self.pattern.disks.data.as_shorts
        while first + count < self.count and (not c or 0 <= cell[c] == head[c] + count):
            row[0] = code_for(cell[d], disks, words, known) if d else 0
            row[1] = code_for(cell[s], pegs, words, known)
            row[2] = code_for(cell[t], pegs, words, known)
            if row[0] | row[1] | row[2] < 0:
                break
            stride = stride if cell[0] == head[0] + count * stride else 0
            count += 1
            cell += width
            row += 3
        if not count:
            return None
        resize(rows, 3 * count)
        if stride:
            places = range(head[0], head[0] + count * stride, stride)
        else:
            places = lines = clone(LONGS, count, False)
            for i in range(count):
                lines.data.as_longlongs[i] = head[i * width]
        end = head[(count - 1) * width + 2] + self.offset
        return rows, places, head[1] + self.offset, end, head[c] if c else None

    cdef const int64_t* at(self, Py_ssize_t index) except NULL:
        if not 0 <= index < self.count:
            raise IndexError("no such record")
        return self.cells + index * self.pattern.width

    cdef Py_ssize_t slot(self, slot) except -1:
        """Where a slot is in a record, or 0 for None."""
        if slot is not None and not 0 <= slot < self.pattern.width - PLACE:
            raise IndexError("no such slot")
        return 0 if slot is None else PLACE + slot


cdef inline short code_for(
    int64_t cell, const short* codes, Py_ssize_t words, Py_ssize_t known
) noexcept:
    cdef int64_t index = ~cell if cell < 0 else words + cell
    return codes[index] if index < known else -1
