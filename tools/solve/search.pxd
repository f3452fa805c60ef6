cimport cython
from libc.math cimport sqrt

from ishiban.engine.kernels.yavalath.rules cimport YavalathRules
from tools.solve.graph cimport Graph
from tools.solve.line cimport Line

cdef extern from *:
    int popcount "__builtin_popcountll"(unsigned long long) noexcept

@cython.final
cdef class Search:
    cdef readonly Graph graph
    cdef readonly long long steps
    cdef readonly str method
    cdef object _game
    cdef int _calm
    cdef bint _holds
    cdef Line _line
    cdef YavalathRules _attack, _defence, _thorough

    cdef int _evaluate(self, YavalathRules judge, int wanted) noexcept
    cdef float _worth(self, int node) noexcept
    cdef float _visit(self, int known, long long stop) noexcept
    cdef float _expand(self, int turn, int known, long long stop) noexcept
    cdef void _list(self, int node, int turn, YavalathRules judge, int count) noexcept
    cdef void _deepen(self, int node, int turn, long long stop) noexcept
    cdef int _select(self, int node, int turn) noexcept
    cdef void _drop(self, int node, int edge) noexcept
    cdef void _average(self, int node) noexcept
