cimport cython

from ishiban.engine.kernels.yavalath.rules cimport YavalathRules

@cython.final
cdef class Line:
    cdef YavalathRules rules
    cdef int ply, turn
    cdef unsigned long long key
    cdef unsigned long long stones[2]
    cdef unsigned char images[12][64]
    cdef unsigned char sources[12][64]
    cdef unsigned long long _codes[2][64][12]
    cdef unsigned long long _hashes[64][12]

    cdef void play(self, int move) noexcept
    cdef void undo(self, int move) noexcept
    cdef void _orient(self) noexcept
