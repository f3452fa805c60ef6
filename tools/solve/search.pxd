cimport cython
from libc.math cimport exp, pow

from tools.solve.board cimport Board, lowest, popcount
from tools.solve.estimate cimport Estimator
from tools.solve.forcing cimport Forcing
from tools.solve.graph cimport Graph

@cython.final
cdef class Search:
    cdef readonly Graph graph
    cdef readonly Estimator estimator
    cdef Board _board
    cdef Forcing _forcing
    cdef long long _expansions
    cdef int calm

    cdef void _deepen(self, int node, long long stop) noexcept
    cdef int _choose(self, int node) noexcept
    cdef int _easiest_attack(self, int node) noexcept
    cdef int _hardest_defence(self, int node) noexcept
    cdef int _child(self, int node, int edge) noexcept
    cdef void _expand(self, int node) noexcept
    cdef bint _is_idle(self, unsigned long long attacker, unsigned long long defender) noexcept
    cdef void _decide(self, int node, bint proven) noexcept
    cdef void _insert(self, int node, int move, double guess, int width) noexcept
