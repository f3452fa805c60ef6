cdef class Kernel:
    cdef readonly int seats, move_codes

    cdef readonly int seat, out
    cdef readonly unsigned long long key

    cdef public float exploration, caution, regret, widening
    cdef public int width, curiosity

    cdef int moves[2400]
    cdef float priors[2400]
    cdef float values[3]
    cdef int losers, plies, work
    cdef bint complete

    cdef unsigned long long _random

    cdef void play(self, int move) noexcept
    cdef void undo(self) noexcept
    cdef int legal(self) noexcept
    cdef int evaluate(self, int wanted) noexcept
    cdef bint probe(self, int visits) noexcept
    cdef int contenders(self, int attacker, int plies) noexcept
    cdef int below(self, int bound) noexcept
