# Access to a caller's memory.

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t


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
