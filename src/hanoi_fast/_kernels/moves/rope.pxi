# The copying kernel. It knows bytes and repetition, and nothing of Hanoi.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.time cimport monotonic
from libc.stdint cimport INT64_MAX, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset


cdef extern from "pythread.h" nogil:
    ctypedef void* PyThread_type_lock
    const int PY_LOCK_ACQUIRED
    PyThread_type_lock PyThread_allocate_lock()
    void PyThread_free_lock(PyThread_type_lock lock)
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int signals)
    void PyThread_release_lock(PyThread_type_lock lock)


cdef extern from "moves/threads.h" nogil:
    ctypedef struct hanoi_thread:
        void (*work)(void*) noexcept nogil
        void* argument
    bint hanoi_start(hanoi_thread* thread)
    void hanoi_join(hanoi_thread* thread)


cdef extern from "moves/stream.h" nogil:
    const bint HANOI_STREAMING
    ctypedef struct hanoi_writer:
        pass
    void hanoi_begin(hanoi_writer* writer, uint8_t* out, bint streaming)
    void hanoi_put(hanoi_writer* writer, const uint8_t* piece, size_t size)
    void hanoi_end(hanoi_writer* writer)


cdef extern from "moves/wide.h" nogil:
    ctypedef struct Strand "hanoi_strand":
        int64_t size
        const uint8_t* block  # NULL where there are parts
        Strand** parts
    ctypedef struct hanoi_shelf:
        pass
    void hanoi_clear(hanoi_shelf* shelf, bint is_open)
    Strand** hanoi_put_blocks(
        hanoi_writer* writer, hanoi_shelf* shelf, Strand** part, int64_t* count
    )

STREAMING = bool(HANOI_STREAMING)

cdef int64_t STRIDE = 1 << 20  # bytes between looks at the clock
cdef int64_t SHELF_BYTES = 128 << 10  # from here on, aligned copies of the blocks pay
cdef double TURN = 0.02  # seconds away from Python, which alone can see Ctrl-C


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

    def copy(
        self,
        int64_t start,
        int64_t stop,
        out,
        bint streaming=False,
        Py_ssize_t threads=1,
        bint is_wide=False,
    ):
        """Copy the bytes from `start` to `stop` to the front of `out`, in a share for each thread.

        It copies by memcpy, unless streaming stores or the wide loop are asked for and exist.

        The threads start and end here, where Ctrl-C cannot strike between two steps, and where it
        is no matter that Python is shutting down. However this ends, none writes afterwards.
        """
        cdef Bytes target = writable(out)
        cdef Py_ssize_t i
        if not 0 <= start <= stop <= self.strand.size:
            raise ValueError("start and stop must lie within the rope")
        if stop - start > target.size or threads < 1:
            raise ValueError("out is too small, or there is no thread")
        cdef int64_t length = (stop - start) // threads
        cdef Share only  # one thread needs no allocation
        cdef Share* shares = &only
        memset(&only, 0, sizeof(only))
        if threads > 1:
            shares = <Share*>zeroed(threads * sizeof(Share), False)
        for i in range(threads):
            shares[i].strand, shares[i].position = &self.strand, start + i * length
            shares[i].stop = stop if i == threads - 1 else start + (i + 1) * length
            shares[i].is_wide = is_wide
            hanoi_begin(&shares[i].writer, target.data + i * length, streaming)
            if i:
                hand_over(&shares[i])
        try:
            for i in range(threads):
                while not take_a_turn(&shares[i]):
                    PyErr_CheckSignals()
        finally:
            if threads > 1:
                with nogil:
                    call_off(shares, threads)
                free(shares)


cdef struct Share:
    const Strand* strand
    int64_t position, stop
    bint is_wide
    hanoi_writer writer
    hanoi_thread thread
    PyThread_type_lock running  # held while a thread of its own copies it; or else NULL
    volatile int is_called_off
    uint8_t apart[64]  # so that no two threads write to one cache line


cdef void hand_over(Share* share) noexcept:
    """Give the share to a new thread. If none can start, it is left to the caller."""
    share.running = PyThread_allocate_lock()
    if share.running != NULL:
        PyThread_acquire_lock_timed(share.running, 0, 0)
        share.thread.work, share.thread.argument = work, share
        if not hanoi_start(&share.thread):
            PyThread_release_lock(share.running)
            PyThread_free_lock(share.running)
            share.running = NULL


cdef void work(void* argument) noexcept nogil:
    cdef Share* share = <Share*>argument
    while share.position < share.stop and not share.is_called_off:
        copy_a_stride(share)
    hanoi_end(&share.writer)
    PyThread_release_lock(share.running)


cdef bint take_a_turn(Share* share) noexcept:
    """Copy the share, or wait for its thread, for a while. Whether it is done."""
    cdef double deadline = 0
    with nogil:
        if share.running != NULL:
            return has_ended(share, <int64_t>(TURN * 1e6))
        while share.position < share.stop:
            copy_a_stride(share)
            if share.position < share.stop:  # so a short copy never looks at the clock
                deadline = deadline or monotonic() + TURN
                if monotonic() > deadline:
                    return False
        hanoi_end(&share.writer)
        return True


cdef void call_off(Share* shares, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count):
        shares[i].is_called_off = True
    for i in range(count):
        if shares[i].running != NULL:
            has_ended(&shares[i], -1)


cdef bint has_ended(Share* share, int64_t microseconds) noexcept nogil:
    if PyThread_acquire_lock_timed(share.running, microseconds, 0) != PY_LOCK_ACQUIRED:
        return False
    hanoi_join(&share.thread)
    PyThread_release_lock(share.running)
    PyThread_free_lock(share.running)
    share.running = NULL
    return True


cdef inline void copy_a_stride(Share* share) noexcept nogil:
    cdef int64_t count = min(STRIDE, share.stop - share.position)
    cdef hanoi_shelf shelf
    hanoi_clear(&shelf, count >= SHELF_BYTES)
    unroll(share.strand, share.position, count, &share.writer, &shelf if share.is_wide else NULL)
    share.position += count


cdef void unroll(
    const Strand* strand, int64_t skip, int64_t count, hanoi_writer* writer, hanoi_shelf* shelf
) noexcept nogil:
    """Only the wide loop has a `shelf`."""
    cdef Strand** part = strand.parts
    cdef int64_t taken
    if strand.block != NULL:
        hanoi_put(writer, strand.block + skip, <size_t>count)
        return
    while count:
        if shelf != NULL and not skip:
            part = hanoi_put_blocks(writer, shelf, part, &count)
            if not count:
                break
        if skip < part[0].size:
            taken = min(count, part[0].size - skip)
            if part[0].block == NULL:
                unroll(part[0], skip, taken, writer, shelf)
            else:
                hanoi_put(writer, part[0].block + skip, <size_t>taken)
            count -= taken
            skip = 0
        else:
            skip -= part[0].size
        part += 1
