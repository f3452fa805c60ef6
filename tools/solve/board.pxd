cdef extern from *:
    int lowest "__builtin_ctzll"(unsigned long long) noexcept
    int popcount "__builtin_popcountll"(unsigned long long) noexcept

cimport cython

@cython.final
cdef class Board:
    cdef unsigned long long stones[70]
    cdef unsigned long long wins[70]
    cdef unsigned long long mines[70]
    cdef unsigned long long pairs[70]
    cdef unsigned long long cells
    cdef bint lost

    cdef unsigned long long _ordered[70][3]
    cdef int _index[64][3]
    cdef unsigned long long _effects[64][3][128][3]

    cdef void load(self, unsigned long long mover, unsigned long long other) noexcept
    cdef void place(self, int ply, int cell) noexcept
    cdef void _add(self, int ply, int before, int cell) noexcept
    cdef unsigned long long empty(self, int ply) noexcept
    cdef int play(self, int ply, int cell) noexcept
