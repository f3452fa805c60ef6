cimport cython

from tools.solve.board cimport lowest

cdef packed struct Node:
    unsigned long long mover, other, key
    float remaining, size
    int work, first_edge
    unsigned char edges, attacking

cdef packed struct Edge:
    int child
    float guess
    unsigned char move

@cython.final
cdef class Graph:
    cdef Node[::1] nodes
    cdef Edge[::1] edges
    cdef readonly int node_count, edge_count
    cdef int[::1] _slots
    cdef unsigned long long _codes[2][64][12]

    cdef unsigned long long _key(self, unsigned long long mover, unsigned long long other, bint attacking) noexcept
    cdef int _slot(self, unsigned long long key) noexcept
    cdef int find(self, unsigned long long mover, unsigned long long other, bint attacking) noexcept
    cdef int add(self, unsigned long long mover, unsigned long long other, bint attacking) noexcept
    cpdef bint full(self) noexcept
