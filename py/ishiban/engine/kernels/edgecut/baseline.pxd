from ishiban.engine.kernels.edgecut.judge cimport Judge

cdef class Baseline(Judge):
    cdef float _pull[1296]
    cdef float _mean[1296]
    cdef float _square[1296]

    cdef float assess(self, int side, int *moves, float *priors, int count, int wanted) noexcept
    cdef void _survey(self) noexcept
    cdef float _change(self, int start, int end) noexcept
