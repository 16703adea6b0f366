# The copying kernel. It knows bytes and repetition, and nothing of Hanoi.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.time cimport monotonic
from libc.stdint cimport INT64_MAX, int64_t, uint8_t


cdef extern from "moves/stream.h" nogil:
    const bint HANOI_STREAMING
    ctypedef struct hanoi_writer:
        pass
    void hanoi_begin(hanoi_writer* writer, uint8_t* out, bint streaming)
    void hanoi_put(hanoi_writer* writer, const uint8_t* piece, size_t size)
    void hanoi_end(hanoi_writer* writer)

STREAMING = bool(HANOI_STREAMING)

cdef int64_t STRIDE = 1 << 20  # bytes between looks at the clock
cdef double TURN = 0.02  # seconds away from Python, which alone can see Ctrl-C


cdef struct Strand:
    int64_t size
    const uint8_t* block  # NULL where there are parts
    Strand** parts


@cython.final
@cython.no_gc
cdef class Rope:
    """An immutable string of bytes in which what repeats is stored once.

    `content` is bytes, or a list of ropes. Those are joined into one block if that takes
    at most `block_size` bytes, and else shared.
    """

    cdef Strand strand
    cdef object owner  # keeps alive what `strand` points to

    def __cinit__(self, content, int64_t block_size=0):
        cdef Rope part
        cdef bint flat = True
        if not isinstance(content, bytes):
            content = tuple(content)
            for part in content:
                if part is None:
                    raise TypeError("a part must be a rope")
                if part.strand.size > INT64_MAX - self.strand.size:
                    raise OverflowError("a rope must be shorter than 2**63 bytes")
                self.strand.size += part.strand.size
                flat = flat and part.strand.block != NULL
            if flat and self.strand.size <= block_size:
                content = b"".join([part.owner for part in content])
            else:
                content = tuple([piece for part in content for piece in part.pieces()])
        self.owner = content
        if isinstance(content, bytes):
            self.strand.size = len(<bytes>content)
            self.strand.block = <const uint8_t*>PyBytes_AS_STRING(content)
            return
        self.strand.parts = <Strand**>PyMem_Malloc(len(content) * sizeof(Strand*))
        if self.strand.parts == NULL:
            raise MemoryError
        for i, part in enumerate(content):
            self.strand.parts[i] = &part.strand

    def __dealloc__(self):
        PyMem_Free(self.strand.parts)

    cdef tuple pieces(self):
        """Its parts if they are few: a long loop over blocks is faster than a deep descent."""
        return self.owner if self.strand.block == NULL and len(self.owner) <= 32 else (self,)

    @property
    def size(self):
        return self.strand.size

    def copy(self, int64_t start, int64_t stop, out, Py_ssize_t at, bint streaming):
        """Copy bytes from `start` towards `stop` to `out[at:]`, and return how many.

        It stops early when its turn is over, and the caller then asks for the rest.
        """
        cdef Bytes target = writable(out)
        cdef hanoi_writer writer
        cdef int64_t position = start, count
        cdef double deadline
        if not 0 <= start <= stop <= self.strand.size:
            raise ValueError("start and stop must lie within the rope")
        if not 0 <= at <= target.size or stop - start > target.size - at:
            raise ValueError("out is too small")
        if start == stop:
            return 0
        with nogil:
            deadline = monotonic() + TURN if stop - start > STRIDE else 0
            hanoi_begin(&writer, target.data + at, streaming)
            while position < stop:
                count = min(STRIDE, stop - position)
                unroll(&self.strand, position, count, &writer)
                position += count
                if position < stop and monotonic() > deadline:
                    break
            hanoi_end(&writer)
        return position - start


cdef void unroll(
    const Strand* strand, int64_t skip, int64_t count, hanoi_writer* writer
) noexcept nogil:
    cdef Strand** part = strand.parts
    cdef int64_t taken
    if strand.block != NULL:
        hanoi_put(writer, strand.block + skip, <size_t>count)
        return
    while count:
        if skip < part[0].size:
            taken = min(count, part[0].size - skip)
            if part[0].block == NULL:
                unroll(part[0], skip, taken, writer)
            else:
                hanoi_put(writer, part[0].block + skip, <size_t>taken)
            count -= taken
            skip = 0
        else:
            skip -= part[0].size
        part += 1
