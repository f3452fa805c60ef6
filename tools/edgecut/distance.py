"""Crosscut distance, which the scripted players measure thousands of times a move.

`sparring` compiles this module.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    Queue = list[int]
    Distances = list[int]
else:
    Queue = cython.typedef(cython.int[8192])
    Distances = cython.typedef(cython.int[1156])

_BLACK = cython.declare(cython.int, 2)


def crosscut_distance(stones: bytes, size: cython.int, colour: cython.int) -> int:
    """Count the fewest crosscuts on a way between a colour's edges over its own stones."""
    queue: Queue
    distances: Distances
    if not cython.compiled:
        queue, distances = [0] * 8192, [0] * 1156
    cell: cython.int
    way: cython.int
    cells: cython.int = size * size
    if not (0 < size <= 34 and len(stones) == cells):
        raise ValueError(f"{len(stones)} stones do not fill a board of size {size}")
    front: cython.int = 4096
    back: cython.int = 4096
    for cell in range(cells):
        distances[cell] = cells
        if stones[cell] == colour and (cell < size if colour == _BLACK else cell % size == 0):
            distances[cell], queue[back] = 0, cell
            back += 1
    while front < back:
        cell = queue[front]
        front += 1
        row: cython.int = cell // size
        column: cython.int = cell % size
        if (row if colour == _BLACK else column) == size - 1:
            return distances[cell]
        for way in range(9):
            up: cython.int = way // 3 - 1
            right: cython.int = way % 3 - 1
            other: cython.int = cell + up * size + right
            if not (0 <= row + up < size and 0 <= column + right < size) or stones[other] != colour:
                continue
            # A diagonal that is no crosscut has a free way round, so its cost never counts.
            cost: cython.int = up != 0 and right != 0
            if distances[cell] + cost < distances[other]:
                distances[other] = distances[cell] + cost
                front, back = front - 1 + cost, back + cost
                queue[back - 1 if cost else front] = other
    return cells
