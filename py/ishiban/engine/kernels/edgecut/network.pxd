cimport cython

@cython.final
cdef class Network:
    cdef readonly int inputs, outputs, size
    cdef float results[3]
    cdef float _weights[2400]

    cdef void run(self, float *features, int first) noexcept
