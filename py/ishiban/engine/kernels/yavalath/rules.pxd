from ishiban.engine.kernels.search.kernel cimport Kernel
from .rows cimport NONE, Rows

cdef class YavalathRules(Kernel):
    cdef Rows rows
    cdef bint pie
    cdef int swapped, played
    cdef int history[96]

    cdef void play(self, int move) noexcept
    cdef void undo(self) noexcept
    cdef int legal(self) noexcept
    cdef bint can_swap(self) noexcept
    cdef int colour_of(self, int seat) noexcept
    cdef int seat_after(self, int seat) noexcept
    cdef int seat_before(self, int seat) noexcept
    cdef bint three_live(self) noexcept
    cdef void _rekey(self) noexcept
