cimport cython

from tools.solve.board cimport Board, lowest

@cython.final
cdef class Estimator:
    cdef Board _board
    cdef unsigned long long _planes[8]
    cdef float _first[2][513][128]
    cdef float _second[2][129][32]
    cdef float _third[2][33][1]

    cdef void _describe(self, int ply) noexcept
    cdef float log_size(self, int ply, bint attacking) noexcept
