cimport cython

from ishiban.engine.kernels.edgecut.board cimport Board
from ishiban.engine.kernels.edgecut.gaps cimport Gaps
from ishiban.engine.kernels.edgecut.tactics cimport Tactics

@cython.final
cdef class Threats:
    cdef int move
    cdef Tactics _tactics
    cdef Board _board
    cdef Gaps _gaps
    cdef int _side, _limit
    cdef bint _stopped, _thorough
    cdef unsigned long long _era
    cdef int _listed[2400]
    cdef short _stack[24000]
    cdef int _killers[20]
    cdef unsigned long long _checks[131072]
    cdef short _moves[131072]
    cdef unsigned char _won_in[131072]
    cdef unsigned char _failed_at[131072]

    cdef int win(self, int side, int plies, bint broad, int floods) noexcept
    cdef int _attack(self, int plies, bint broad) noexcept
    cdef int _try_moves(self, int plies, bint broad) noexcept
    cdef bint _succeeds(self, int move, int plies) noexcept
    cdef bint _overcomes(self, int plies) noexcept
    cdef bint _beats(self, int defence, int plies) noexcept
    cdef void _near_first(self, int count, int move) noexcept
    cdef int _slot(self, int defending) noexcept
    cdef void _note(self, int defending, int won_in, int stage) noexcept
