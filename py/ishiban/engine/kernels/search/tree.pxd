cimport cython

cdef enum:
    SEATS = 7
    SETTLED = 8
    PARTIAL = 0
    DRY = 1
    COMPLETE = 2

cdef struct Pool:
    unsigned long long key[135000]
    int first[135000]
    int visits[135000]
    short count[135000]
    short tried[135000]
    short plies[135000]
    short omitted_plies[135000]
    unsigned char status[135000]
    unsigned char listing[135000]
    float estimate[405000]
    float value[405000]

    short move[750000]
    short edge_plies[750000]
    unsigned char edge_status[750000]
    float prior[750000]
    int edge_visits[750000]
    int child[750000]
    float edge_value[2250000]

@cython.final
cdef class Tree:
    cdef readonly int nodes, edges
    cdef int node_limit, edge_limit
    cdef int slots[262144]
    cdef Pool *pool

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
