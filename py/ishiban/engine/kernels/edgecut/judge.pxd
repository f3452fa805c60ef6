from ishiban.engine.kernels.edgecut.circuit cimport Circuit

cdef class Judge:
    cdef Circuit circuit
    cdef float scores[2400]

    cdef float assess(self, int side, int *moves, float *priors, int count, int wanted) noexcept
    cdef void pick_best(self, int *moves, int count, int wanted) noexcept
    cdef void sort_best(self, int *moves, int count, int wanted) noexcept
