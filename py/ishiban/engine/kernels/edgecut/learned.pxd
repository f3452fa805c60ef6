from ishiban.engine.kernels.edgecut.judge cimport Judge
from ishiban.engine.kernels.edgecut.layer cimport Layer
from ishiban.engine.kernels.edgecut.links cimport Links
from ishiban.engine.kernels.edgecut.swaps cimport Swaps
from ishiban.engine.kernels.edgecut.tactics cimport Tactics

cdef class Learned(Judge):
    cdef public float softness
    cdef readonly int shortlist
    cdef Tactics tactics
    cdef Links links
    cdef Swaps swaps
    cdef float interest[7]
    cdef float summary[111]

    cdef Layer _context, _first, _second, _third, _heads, _pooling, _verdict
    cdef float _features[74]
    cdef float _hidden[1536]
    cdef float _urgencies[48]
    cdef float _gains[48]
    cdef float _scales[2]
    cdef float _unit, _balance, _worth

    cdef float assess(self, int side, int *moves, float *priors, int count, int wanted) noexcept
    cdef void guess(self, int side, int *moves, int count) noexcept
    cdef void count_gaps(self, int side, int count) noexcept
    cdef void _describe_position(self, int side, int *moves, int listed) noexcept
    cdef void _describe_move(self, int side) noexcept
    cdef void _read_move(self, int side, int move, int index) noexcept
    cdef double _pool(self, float *scores, int listed, int at) noexcept
    cdef float _value(self, int listed) noexcept
