cimport cython

from tools.solve.board cimport Board, lowest

@cython.final
cdef class Forcing:
    cdef Board _board
    cdef int first
    cdef long long _budget
    cdef bint _cut
    cdef int _line[32]
    cdef int _killers[4][32]
    cdef int _newest
    cdef unsigned long long _failed[32768]
    cdef unsigned char _failed_depth[32768]

    cdef bint wins(self, int ply, long long budget) noexcept
    cdef bint _replay(self, int ply, int killer) noexcept
    cdef bint _search(self, int ply, int step, int depth) noexcept
