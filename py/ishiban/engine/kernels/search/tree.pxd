cimport cython

cdef enum:
    SEATS = 7
    SETTLED = 8
    PARTIAL = 0
    DRY = 1
    COMPLETE = 2

@cython.final
cdef class Tree:
    cdef readonly int nodes, edges
    cdef int node_limit, edge_limit
    cdef int slots[524288]

    cdef unsigned long long key[270000]
    cdef int first[270000]
    cdef int visits[270000]
    cdef short count[270000]
    cdef short tried[270000]
    cdef short plies[270000]
    cdef short omitted_plies[270000]
    cdef unsigned char status[270000]
    cdef unsigned char listing[270000]
    cdef float estimate[810000]
    cdef float value[810000]

    cdef short move[1500000]
    cdef short edge_plies[1500000]
    cdef unsigned char edge_status[1500000]
    cdef float prior[1500000]
    cdef int edge_visits[1500000]
    cdef int child[1500000]
    cdef float edge_value[4500000]

    cdef void clear(self) noexcept
    cdef bint is_full(self) noexcept
    cdef int find(self, unsigned long long key) noexcept
    cdef int add_node(self, unsigned long long key) noexcept
    cdef void reopen(self, int node) noexcept
    cdef void add_edge(self, int node, int move, float prior) noexcept
    cdef int prune(self, int root) noexcept
    cdef void _index(self, int node) noexcept
    cdef void _copy_node(self, int source, int target) noexcept
    cdef void _copy_edge(self, int source, int target) noexcept
