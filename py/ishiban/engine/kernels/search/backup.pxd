from .kernel cimport Kernel
from .tree cimport COMPLETE, SEATS, SETTLED, Tree

cdef class Backup:
    cdef Tree tree
    cdef Kernel kernel
    cdef int everyone

    cdef void update(self, int node) noexcept
    cdef void prove(self, int node, int status, int plies) noexcept
    cdef void prove_edge(self, int node, int edge, int status, int plies) noexcept
    cdef bint decided(self, int losers) noexcept
    cdef float _share(self, int losers, int seat) noexcept
