cimport cython

from ishiban.engine.kernels.edgecut.board cimport Board

@cython.final
cdef class Tactics:
    cdef Board board
    cdef unsigned long long reached[640]
    cdef int _tries[2400]
    cdef int _replies[2400]
    cdef int work

    cdef bint connected(self, int side) noexcept
    cdef int stones_needed(self, int side, int limit) noexcept
    cdef int win_in_one(self, int side) noexcept
    cdef int win_in_three(self, int side) noexcept
    cdef bint has_spare_moves(self, int side) noexcept
    cdef int safe_moves(self, int side, int *moves, int wanted) noexcept
    cdef bint is_safe(self, int side, int move) noexcept
    cdef bint _wins_by(self, int side, int move) noexcept
    cdef bint _may_stop(self, int attacker, int threat, int move) noexcept
    cdef void flood(self, int side, int area, int edge) noexcept
    cdef void step_out(self, int area, int into) noexcept
    cdef void spread(self, int side, int area, int edge, int barred) noexcept
