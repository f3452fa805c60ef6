cimport cython

@cython.final
cdef class Layer:
    cdef float results[64]
    cdef int _inputs, _width
    cdef float _least
    cdef float _weights[5120]
    cdef int _rows[129]
    cdef float _values[129]

    cdef void run(self, float *features) noexcept
