# Moves that a caller holds as Python tuples or lists, as rows for the referee.

from cpython.array cimport array, clone, resize
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS


def code_items(items, tuple labels not None, long n):
    """The rows of a list or tuple, as far as each item is plainly a move of a disk up to `n`
    between `labels`. A peg's code is its place among those.
    """
    cdef Py_ssize_t count = 0, room = len(items), size
    cdef array rows = clone(SHORTS, 3 * room, False)
    cdef short* row = rows.data.as_shorts
    cdef long disk
    cdef int overflow
    if type(items) not in (list, tuple):
        raise ValueError("items must be a list or a tuple")
    while count < min(room, len(items)):
        item = items[count]
        if type(item) is list:
            item = tuple(<list>item)
        if not is_plain_tuple(item) or not 2 <= PySequence_Fast_GET_SIZE(item) <= 3:
            break
        size, disk = PySequence_Fast_GET_SIZE(item), 0
        if size == 3:
            if type(<object>PySequence_Fast_ITEMS(item)[0]) is not int:
                break
            disk = PyLong_AsLongAndOverflow(PySequence_Fast_ITEMS(item)[0], &overflow)
            if not 1 <= disk <= n:
                break
        elif PySequence_Fast_ITEMS(item)[0].ob_type != PySequence_Fast_ITEMS(item)[1].ob_type:
            break  # as in (1, "B"), where the first is a disk
        row[0] = <short>disk
        row[1] = code_of(PySequence_Fast_ITEMS(item)[size - 2], labels)
        row[2] = code_of(PySequence_Fast_ITEMS(item)[size - 1], labels)
        if row[1] < 0 or row[2] < 0:
            break
        row += 3
        count += 1
    resize(rows, 3 * count)
    return rows


cdef extern from "Python.h":
    long PyLong_AsLongAndOverflow(PyObject* number, int* overflow)
    ctypedef struct TypeObject "PyTypeObject":
        void* tp_iter


cdef inline bint is_plain_tuple(item) noexcept:
    """A named tuple is one too. A subclass that iterates in its own way is left to Python."""
    cdef TypeObject* kind = <TypeObject*>(<PyObject*>item).ob_type
    return isinstance(item, tuple) and kind.tp_iter == (<TypeObject*>tuple).tp_iter


cdef inline short code_of(PyObject* label, tuple labels) except -2:
    cdef Py_ssize_t code
    for code in range(len(labels)):  # most labels are the very same objects
        if PySequence_Fast_ITEMS(labels)[code] == label:
            return <short>code
    if type(<object>label) is str or type(<object>label) is int:
        for code in range(len(labels)):
            if labels[code] == <object>label:
                return <short>code
    return -1
