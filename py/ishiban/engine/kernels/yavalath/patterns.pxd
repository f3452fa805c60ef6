cimport cython

from .rows cimport Rows

cdef enum:
    CHANNELS = 32
    SHAPES = 820
    FLAGS = 64
    RINGS = 6
    STAGES = 48
    DANGERS = 16
    EMBEDDINGS = 890
    TRIO_EMBEDDINGS = 2546
    FEATURES = 12

@cython.final
cdef class Patterns:
    cdef Rows rows
    cdef readonly bint trio
    cdef short shape_of[16384]
    cdef short rings[96]
    cdef short embedding[81504]
    cdef float stage[1536]
    cdef float pooling[2048]
    cdef float context[1056]
    cdef float verdict[96]

    cdef short features[1152]
    cdef short active[3072]
    cdef float logits[96]
    cdef float standing[3]
    cdef unsigned char dangers[96]
    cdef int mine[33]
    cdef int theirs[33]
    cdef short sums[32]
    cdef short peaks[32]
    cdef short steering[32]
    cdef float hidden[32]
    cdef float mixed[32]

    cdef int describe(self, int mover, int other, unsigned char* flags) noexcept
    cdef void _view(self, int one, int other, int slot, int offset) noexcept
    cdef int _gather(self, int cell) noexcept
    cdef float judge(self, int mover, int other, unsigned char* flags) noexcept
