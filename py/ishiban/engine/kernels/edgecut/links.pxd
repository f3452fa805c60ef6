cimport cython

from ishiban.engine.kernels.edgecut.circuit cimport Circuit
from ishiban.engine.kernels.edgecut.layer cimport Layer

@cython.final
cdef class Links:
    cdef Circuit _circuit
    cdef list _readers
    cdef Layer _middle, _last
    cdef short _regions[10368]
    cdef int _keys[32768]
    cdef float _conductances[65536]
    cdef float _features[27]

    cdef void conduct(self, int colour, int waits) noexcept
    cdef int key(self, int colour, int link) noexcept
    cdef int mirrored(self, int key) noexcept
    cdef void _learn(self, int key, int slot) noexcept
