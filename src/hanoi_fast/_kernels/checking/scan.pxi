# Scans text for entries of one shape, such as "\1. Move disk \0 from \2 to \2\n", and notes their
# values as cells. What the values mean is decided elsewhere.

from itertools import accumulate

cimport cython
from cpython.array cimport array, clone, resize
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
    COUNTER = 1  # a number that is one more than in the entry before
    KNOWN_WORD = 2
    SPACES = 3  # or none
    WHITESPACE = 4  # spaces and line ends, or none
    END = 5
    ASCII = 128
    MOST_DIGITS = 18
    MOST_ENTRIES = 16384  # in one scan
    MOST_SLOTS = 16
    LARGE = 32767  # the cell of any number that does not fit one
    MASK_WORDS = 64

cdef array SHORTS = array("h")


cdef array code_points(str text):
    return array("I", [ord(character) for character in text])


@cython.final
cdef class Pattern:
    """A shape, which spans so many `lines` apart from its WHITESPACE.

    An entry's first cell is how many lines it spans. Each slot then has one: the index of a word,
    or a number plus the count of words.
    """

    cdef array marks, letters, starts
    cdef Py_ssize_t words, slots, lines, least_length
    cdef bint ends_in_blanks
    cdef uint8_t kinds[MOST_SLOTS]
    cdef Py_ssize_t first_word[ASCII]  # by a letter: where to look from
    cdef uint8_t is_word[ASCII]  # that first word is this one letter

    def __cinit__(self, str marks not None, tuple words not None, Py_ssize_t lines):
        kinds = [ord(mark) for mark in marks if ord(mark) <= KNOWN_WORD]
        if not 0 < len(kinds) <= MOST_SLOTS or chr(END) in marks:
            raise ValueError(f"marks must have 1 to {MOST_SLOTS} slots, and no END")
        last = ord(marks[len(marks) - 1])
        if last <= KNOWN_WORD:
            raise ValueError("marks must not end in a slot")
        self.ends_in_blanks = last < END
        if "\0" in "".join(words) or not all(words) or len(words) >= LARGE:
            raise ValueError("words must be few, and have letters other than NUL")
        self.marks, self.letters = code_points(marks + chr(END)), code_points("".join(words))
        self.starts = array("q", accumulate(map(len, words), initial=0))
        self.words, self.slots, self.lines = len(words), len(kinds), lines
        self.least_length = len(marks) - marks.count(chr(SPACES)) - marks.count(chr(WHITESPACE))
        for slot, kind in enumerate(kinds):
            self.kinds[slot] = kind
        for letter in range(ASCII):
            self.first_word[letter] = self.words
        for index in reversed(range(self.words)):
            letter = ord(words[index][0]) % ASCII
            self.first_word[letter] = index
            self.is_word[letter] = words[index] == chr(letter)

    def scan(self, str text not None, Py_ssize_t at):
        """The cells of the entries from `at` on, and where the last of them starts and ends."""
        cdef Progress progress
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        cdef Py_ssize_t size = len(text), width = 1 + self.slots
        if not 0 <= at <= size:
            raise ValueError("at must lie within the text")
        progress.room = min(MOST_ENTRIES, (size - at) // self.least_length)
        progress.count, progress.start, progress.end = 0, at, at
        cdef array cells = clone(SHORTS, progress.room * width, False)
        if kind == 1:
            scan(self, <const uint8_t*>data, size, &progress, cells.data.as_shorts)
        elif kind == 2:
            scan(self, <const uint16_t*>data, size, &progress, cells.data.as_shorts)
        else:
            scan(self, <const uint32_t*>data, size, &progress, cells.data.as_shorts)
        resize(cells, progress.count * width)
        return cells, progress.start, progress.end

    def rows(self, array cells not None, tuple slots not None, tuple tables not None):
        """For each entry, three of its cells, each looked up in its table. Beyond a table is -1.

        The rows end with the first that has a negative value.
        """
        cdef array disks = tables[0], sources = tables[1], targets = tables[2]
        cdef Py_ssize_t disk = slots[0], source = slots[1], target = slots[2]
        cdef Py_ssize_t width = 1 + self.slots, count = len(cells) // width, done = 0
        for each in cells, disks, sources, targets:
            if (<array>each).ob_descr.typecode != c"h":
                raise TypeError("cells and tables must be arrays of shorts")
        if min(disk, source, target) < 0 or max(disk, source, target) >= width:
            raise IndexError("no such slot")
        cdef array rows = clone(SHORTS, 3 * count, False)
        cdef Table by_disk = table(disks), by_source = table(sources), by_target = table(targets)
        cdef const short* entry = cells.data.as_shorts
        cdef short* row = rows.data.as_shorts
        while done < count:
            row[0] = looked_up(by_disk, entry[disk])
            row[1] = looked_up(by_source, entry[source])
            row[2] = looked_up(by_target, entry[target])
            done += 1
            if row[0] | row[1] | row[2] < 0:
                break
            entry, row = entry + width, row + 3
        resize(rows, 3 * done)
        return rows

    def lines_in(self, array cells not None):
        """How many lines these entries span."""
        cdef Py_ssize_t width = 1 + self.slots, lines = 0, entry
        if cells.ob_descr.typecode != c"h":
            raise TypeError("cells must be an array of shorts")
        for entry in range(len(cells) // width):
            lines += cells.data.as_shorts[entry * width]
        return lines


cdef struct Table:
    const short* values
    size_t size


cdef inline Table table(array values):
    return Table(values.data.as_shorts, len(values))


cdef inline short looked_up(Table table, short cell) noexcept:
    return table.values[cell] if <size_t>cell < table.size else -1


cdef struct Progress:
    Py_ssize_t room, count  # of entries
    Py_ssize_t start, end  # of the last one


cdef struct Layout:
    # Where the last entry had its values. The next one most often has them there too, and
    # trying that first makes a scan 1.5 times as fast.
    Py_ssize_t start, length  # 0 if it cannot be reused
    Py_ssize_t lines
    Py_ssize_t offsets[MOST_SLOTS]
    Py_ssize_t digits[MOST_SLOTS]  # or 0 for a word of one letter
    uint64_t mask[MASK_WORDS]  # of the bytes between the values


cdef void scan(
    Pattern pattern, const character_t* text, Py_ssize_t size, Progress* progress, short* cells
) noexcept:
    """A column may not turn LARGE on the way, so that a caller has seen its first such number."""
    cdef int64_t values[MOST_SLOTS]
    cdef int64_t before[MOST_SLOTS]
    cdef Py_ssize_t at = progress.end, span = 0, slot
    cdef Layout layout
    layout.length = 0
    while progress.count < progress.room:
        if not (
            layout.length
            and at + layout.length + 8 <= size
            and match_layout(pattern, &layout, text, at, values)
        ):
            span = match_marks(pattern, &layout, text, at, values)
            if span < 0:
                return
        cells[0] = <short>layout.lines
        for slot in range(pattern.slots):
            if progress.count:
                if pattern.kinds[slot] == COUNTER:
                    if values[slot] != before[slot] + 1:
                        return
                elif before[slot] < LARGE <= values[slot]:
                    return
            before[slot] = values[slot]
            cells[1 + slot] = <short>min(values[slot], LARGE)
        progress.count, progress.start, progress.end = progress.count + 1, at, at + span
        cells, at = cells + 1 + pattern.slots, at + span


cdef inline bint match_layout(
    Pattern pattern, const Layout* layout, const character_t* text, Py_ssize_t at, int64_t* values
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
    for i in range(pattern.slots):
        value, number = text + at + layout.offsets[i], 0
        if layout.digits[i]:
            for k in range(layout.digits[i]):
                misfit |= <uint32_t>value[k] - c"0" > 9
                number = 10 * number + value[k] - c"0"
            values[i] = <int64_t>(number + pattern.words)
        else:
            misfit |= value[0] >= ASCII
            misfit |= not pattern.is_word[value[0] % ASCII]
            values[i] = pattern.first_word[value[0] % ASCII]
    return not misfit and not (pattern.ends_in_blanks and is_blank(text[at + layout.length]))


cdef inline bint is_blank(uint32_t character) noexcept:
    return character == c" " or character == c"\t" or character == c"\r" or character == c"\n"


cdef Py_ssize_t match_marks(
    Pattern pattern, Layout* layout, const character_t* text, Py_ssize_t first, int64_t* values
) noexcept:
    """The entry's length, or -1. A str ends in a NUL, which matches no mark."""
    cdef const unsigned int* mark = pattern.marks.data.as_uints
    cdef const long long* starts = pattern.starts.data.as_longlongs
    cdef Py_ssize_t at = first, start, slot = 0, word
    cdef bint is_reusable = True
    layout.lines = pattern.lines
    while mark[0] != END:
        start = at
        if mark[0] > END:
            if text[at] != mark[0]:
                return -1
            at += 1
        elif mark[0] == SPACES:
            while text[at] == c" ":
                at += 1
        elif mark[0] == WHITESPACE:
            while is_blank(text[at]):
                layout.lines += text[at] == c"\n"
                at += 1
        elif mark[0] == KNOWN_WORD:
            word = word_at(pattern, text + at)
            if word < 0:
                return -1
            at += starts[word + 1] - starts[word]
            is_reusable = is_reusable and at == start + 1
            values[slot], layout.offsets[slot], layout.digits[slot] = word, start - first, 0
            slot += 1
        else:
            values[slot] = 0
            while c"0" <= text[at] <= c"9" and at - start < MOST_DIGITS:
                values[slot] = 10 * values[slot] + text[at] - c"0"
                at += 1
            if at == start or c"0" <= text[at] <= c"9":
                return -1
            values[slot] += pattern.words
            layout.offsets[slot], layout.digits[slot] = start - first, at - start
            slot += 1
        mark += 1
    if layout.lines > LARGE:
        return -1
    layout.start, layout.length = first, at - first
    if is_reusable and layout.length * sizeof(character_t) <= sizeof(layout.mask):
        make_mask(layout, slot, sizeof(character_t))
    else:
        layout.length = 0
    return at - first


cdef inline void make_mask(Layout* layout, Py_ssize_t slots, Py_ssize_t width) noexcept:
    cdef uint8_t* mask = <uint8_t*>layout.mask
    layout.mask[(layout.length * width - 1) // 8] = 0
    memset(mask, 0xFF, layout.length * width)
    for i in range(slots):
        memset(mask + layout.offsets[i] * width, 0, (layout.digits[i] or 1) * width)


cdef inline Py_ssize_t word_at(Pattern pattern, const character_t* text) noexcept:
    cdef const long long* starts = pattern.starts.data.as_longlongs
    cdef const unsigned int* letters = pattern.letters.data.as_uints
    cdef Py_ssize_t word, i
    for word in range(pattern.first_word[text[0] % ASCII], pattern.words):
        for i in range(starts[word + 1] - starts[word]):
            if text[i] != letters[starts[word] + i]:
                break
        else:
            return word
    return -1
