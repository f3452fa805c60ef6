cimport cython

cdef extern from *:
    int lowest_bit "__builtin_ctz"(unsigned int) noexcept

cdef enum:
    NONE = -1
    MANY = -2
    MINE = 1
    THREAT = 2

@cython.final
cdef class Rows:
    cdef readonly int cells, empties, lines
    cdef readonly unsigned long long key
    cdef unsigned char stones[96]
    cdef unsigned short held[256]

    cdef unsigned char line_of[288]
    cdef unsigned char place_of[288]
    cdef unsigned char cell_at[1024]
    cdef unsigned long long stone_keys[384]
    cdef unsigned short wins[2048]
    cdef unsigned short long_rows[2048]
    cdef unsigned short threats[2048]

    cdef int budget, steps, cuts, length
    cdef int line[96]
    cdef int stack[8192]
    cdef unsigned int seen[96]
    cdef unsigned int stamp
    cdef unsigned long long era
    cdef unsigned long long failed[65536]
    cdef unsigned char failed_depth[65536]

    cdef void flip(self, int colour, int cell) noexcept
    cdef bint wins_at(self, int colour, int cell) noexcept
    cdef bint row_at(self, int colour, int cell) noexcept
    cdef int winning_cell(self, int colour) noexcept
    cdef int threat_at(self, int colour, int cell) noexcept
    cdef int survey(self, int colour, int shift, unsigned char* flags) noexcept
    cdef int forcing_win(self, int attacker, int defender, int depth, int budget) noexcept
    cdef int _force(self, int attacker, int defender, int depth, int forced, int start, int end, int ply) noexcept
    cdef int _add_threats(self, int colour, int line, int end) noexcept
    cdef int _either(self, int found, int line, int places) noexcept
