# Long Python lists, made from blocks that repeat.

from cpython.list cimport PyList_New
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_ITEMS


cdef extern from "Python.h":
    void Py_SET_SIZE(list items, Py_ssize_t size)


def join_blocks(blocks, Py_ssize_t size):
    """The items of the tuples in `blocks`, at most `size`, as a list that is allocated once."""
    cdef list joined = PyList_New(size)
    cdef PyObject** slots = PySequence_Fast_ITEMS(joined)
    cdef Py_ssize_t filled = 0
    cdef tuple block
    Py_SET_SIZE(joined, 0)  # so that it is a sound list whenever `blocks` runs or raises
    hanoi_prefer_huge_pages(slots, size * sizeof(PyObject*))
    for block in blocks:
        if len(block) > size - filled:
            raise ValueError("blocks hold more than size items")
        for item in block:
            Py_INCREF(item)
            slots[filled] = <PyObject*>item
            filled += 1
        Py_SET_SIZE(joined, filled)
    return joined
