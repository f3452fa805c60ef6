"""The geometry of a hexagonal board of hexagonal cells."""

from functools import cache
from string import ascii_lowercase

_AXES = ((1, 0), (0, 1), (-1, 1))


class Hexagon:
    """Cells are numbered along the rows from the top left.

    >>> board = hexagon(5)
    >>> board.names[30], board.axial[30]
    ('e5', (0, 0))
    """

    def __init__(self, side: int) -> None:
        self.side = side
        reach = side - 1
        axial: list[tuple[int, int]] = []
        names: list[str] = []
        rows: list[range] = []
        for r in range(-reach, side):
            columns = range(max(-reach, -reach - r), min(reach, reach - r) + 1)
            rows.append(range(len(axial), len(axial) + len(columns)))
            axial += [(q, r) for q in columns]
            names += [f"{ascii_lowercase[r + reach]}{n + 1}" for n in range(len(columns))]
        self.rows = tuple(rows)
        self.names = tuple(names)
        self.axial = tuple(axial)
        """Each cell's (q, r) from the centre: q grows to the right, r down and to the right."""
        self.by_name = {name: cell for cell, name in enumerate(names)}
        self.by_axial = {place: cell for cell, place in enumerate(axial)}
        self.rays = tuple(
            tuple((self._ray(q, r, -dq, -dr), self._ray(q, r, dq, dr)) for dq, dr in _AXES)
            for q, r in axial
        )
        """For each cell and each of its three lines, the cells behind it and ahead of it."""

    def _ray(self, q: int, r: int, dq: int, dr: int) -> tuple[int, ...]:
        cells = []
        while (q := q + dq, r := r + dr) in self.by_axial:
            cells.append(self.by_axial[q, r])
        return tuple(cells)

    def symmetries(self) -> list[tuple[int, ...]]:
        """Return the twelve rotations and reflections as cell maps, the identity first."""
        maps = []
        places = list(self.axial)
        for _ in range(6):
            maps.append(tuple(self.by_axial[q, r] for q, r in places))
            maps.append(tuple(self.by_axial[r, q] for q, r in places))
            places = [(-r, q + r) for q, r in places]
        return maps


@cache
def hexagon(side: int) -> Hexagon:
    return Hexagon(side)
