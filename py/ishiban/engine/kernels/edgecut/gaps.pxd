cimport cython

from ishiban.engine.kernels.edgecut.board cimport Board
from ishiban.engine.kernels.edgecut.tactics cimport Tactics

@cython.final
cdef class Gaps:
    cdef Tactics _tactics
    cdef Board _board
    cdef unsigned long long _zones[120]

    cdef int list_tries(self, int side, int swaps, bint broad, int *moves) noexcept
    cdef void _reach(self, int side, int swaps) noexcept
    cdef void _mark(self, int side, int gaps, int zone) noexcept
    cdef void _widen(self, int zone) noexcept
    cdef int _list(self, int side, int zone, int *moves, int count) noexcept
