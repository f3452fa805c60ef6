cimport cython

cdef packed struct Node:
    unsigned long long key, attacker, defender, listed
    float estimate, value, refuted
    int visits, first_edge
    unsigned char edges, complete, move, turn, defending, calm

cdef packed struct Edge:
    float prior, value
    int visits
    unsigned char move

@cython.final
cdef class Graph:
    cdef Node[::1] nodes
    cdef Edge[::1] edges
    cdef readonly int node_count, edge_count
    cdef int[::1] _slots

    cdef int _slot(self, unsigned long long key) noexcept
    cdef int find(self, unsigned long long key) noexcept
    cdef int add(self, unsigned long long key) noexcept
    cdef void reopen(self, int node) noexcept
    cpdef bint full(self) noexcept
