cimport cython

from ishiban.engine.kernels.edgecut.board cimport Board

@cython.final
cdef class Circuit:
    cdef Board board
    cdef bint plain

    cdef int links
    cdef int first_link[2]
    cdef int tails[5000]
    cdef int heads[5000]
    cdef int patterns[5000]
    cdef float conductances[5000]

    cdef float totals[2]
    cdef int owners[1296]
    cdef float voltages[1296]
    cdef float heat[1296]
    cdef float diagonal_heat[1296]
    cdef float flow[1296]
    cdef int spots[1156]

    cdef unsigned long long _framed[38]
    cdef unsigned long long _movable[38]
    cdef int _nodes[1296]
    cdef int _node_spots[660]
    cdef int _row_starts[35]
    cdef int _row_links[36]
    cdef int _spans[35]
    cdef float _band[29664]
    cdef float _inverses[660]
    cdef float _currents[660]
    cdef float _solution[660]

    cdef void wire(self, int side) noexcept
    cdef void solve(self, int side) noexcept
    cdef int spot(self, int side, int row, int column) noexcept
    cdef void _number(self, int side) noexcept
    cdef void _frame(self, int side) noexcept
    cdef void _add_links(self, int side, int row, int kind, unsigned long long cells) noexcept
    cdef void _add_patterns(self, int side, int row, int kind, unsigned long long cells) noexcept
    cdef void _assemble(self, int side) noexcept
    cdef void _sweep(self) noexcept
    cdef void _eliminate(self, int node, int span) noexcept
    cdef void _substitute(self, int node, int span) noexcept
    cdef void _measure(self, int side) noexcept
