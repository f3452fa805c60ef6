cimport cython

from ishiban.engine.kernels.edgecut.board cimport Board
from ishiban.engine.kernels.edgecut.circuit cimport Circuit
from ishiban.engine.kernels.edgecut.layer cimport Layer

@cython.final
cdef class Swaps:
    cdef int spots[12]
    cdef float features[76]
    cdef float readings[262144]
    cdef Circuit _circuit
    cdef Board _board
    cdef Layer _first, _last
    cdef unsigned long long _keys[4096]
    cdef int _side, _move, _row, _column, _ahead, _aside

    cdef void face(self, int side, int move) noexcept
    cdef int reading(self) noexcept
    cdef void describe(self) noexcept
    cdef int _legal_around(self) noexcept
