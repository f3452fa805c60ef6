from ishiban.engine.kernels.edgecut.judge cimport Judge
from ishiban.engine.kernels.edgecut.layer cimport Layer
from ishiban.engine.kernels.edgecut.tactics cimport Tactics

cdef class Novice(Judge):
    cdef public float softness

    cdef Tactics _tactics
    cdef list _layers
    cdef int _shortlist
    cdef int _known_patterns[16384]
    cdef float _known_conductances[16384]
    cdef float _link_features[21]
    cdef float _features[56]
    cdef float _verdicts[160]
    cdef float _scales[2]
    cdef float _unit, _balance

    cdef float assess(self, int side, int *moves, float *priors, int count, int wanted) noexcept
    cdef void _solve(self, int side) noexcept
    cdef void _score_heat(self, int side, int *moves, int count) noexcept
    cdef float _conductance(self, int pattern) noexcept
    cdef void _describe_position(self, int side, double peak) noexcept
    cdef void _describe_move(self, int side, int move) noexcept
    cdef void _describe_stone(self, int start, int end, int aside, int at) noexcept
