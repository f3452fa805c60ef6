cimport cython

from ishiban.engine.kernels.edgecut.board cimport Board

@cython.final
cdef class Tactics:
    cdef Board board
    cdef unsigned long long _reached[120]
    cdef int _tries[2400]
    cdef int _replies[2400]
    cdef int work

    cdef bint connected(self, int side) noexcept
    cdef int stones_needed(self, int side, int limit) noexcept
    cdef int win_in_one(self, int side) noexcept
    cdef int win_in_three(self, int side) noexcept
    cdef int safe_moves(self, int side, int *moves, int wanted) noexcept
    cdef bint _is_safe(self, int side, int move) noexcept
    cdef bint _wins_by(self, int side, int move) noexcept
    cdef bint _may_stop(self, int attacker, int threat, int move) noexcept
    cdef void _flood(self, int side, int area, int edge) noexcept
    cdef void _spread(self, int side, int area, int edge) noexcept
