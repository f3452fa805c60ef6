cdef extern from *:
    int lowest_bit "__builtin_ctzll"(unsigned long long) noexcept

cimport cython

@cython.final
cdef class Board:
    cdef readonly int size
    cdef bint rings
    cdef unsigned long long full, key
    cdef unsigned long long keys[1157]
    cdef unsigned long long rows[80]
    cdef unsigned long long across[80]
    cdef unsigned long long upward[80]
    cdef unsigned char row_of[1156]
    cdef unsigned char column_of[1156]
    cdef unsigned long long _no_further[360]

    cdef int view(self, int side) noexcept
    cdef void swap(self, int move) noexcept
    cdef int move_at(self, int side, int row, int column, int upward) noexcept
    cdef void find_swaps(self, int side) noexcept
    cdef void find_swaps_near(self, int side, int middle) noexcept
    cdef bint is_legal(self, int move) noexcept
    cdef int list_moves(self, int *moves) noexcept
    cdef void _add_swaps(self, int side, int row) noexcept
