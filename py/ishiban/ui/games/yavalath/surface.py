"""Yavalath's board as a surface: one choice of a cell makes a move."""

from collections.abc import Iterable
from math import dist, sqrt

from ishiban.games.position import EMPTY, Position
from ishiban.games.yavalath import Yavalath
from ishiban.study.descriptor import threats
from ishiban.study.games.yavalath.facts import prospects
from ishiban.ui.board.events import Point
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.scene import Targets

ROW_HEIGHT = sqrt(3) / 2
CORNER = 1 / sqrt(3)
"""From a cell's centre to its corners."""


class Hexes:
    zoomable = False
    sure_pixels = 33.0

    def __init__(self, game: Yavalath, turned: bool) -> None:
        self.game = game
        self.turned = turned
        self.extent = 2 * game.board.side - 0.1
        self.middle = game.board.by_axial[0, 0]
        self._centres = [self.placed(q + r / 2, r * ROW_HEIGHT) for q, r in game.board.axial]

    def placed(self, x: float, y: float) -> Point:
        """Return the place of a point given from the centre of the board before it is turned."""
        if self.turned:
            x, y = y, -x
        return self.extent / 2 + x, self.extent / 2 + y

    def centre(self, cell: int) -> Point:
        return self._centres[cell]

    def cell_at(self, place: Point) -> int | None:
        gap, cell = min((dist(place, centre), cell) for cell, centre in enumerate(self._centres))
        return cell if gap <= CORNER else None

    def step(self, cell: int, right: int, down: int) -> int:
        """Across the rows the cursor zigzags, so that each step undoes its opposite."""
        if self.turned:
            right, down = -down, right
        q, r = self.game.board.axial[cell]
        if not down:
            return self.game.board.by_axial.get((q + right, r), cell)
        leanings = (right,) if right else (-1, 1) if r % 2 else (1, -1)
        places = ((q + (leaning - down) // 2, r + down) for leaning in leanings)
        cells = self.game.board.by_axial
        return next((cells[place] for place in places if place in cells), cell)

    def targets(self, position: Position) -> Targets:
        moves = self.game.legal_moves(position)
        return Targets(sum(1 << move for move in moves if move != self.game.swap))

    def move_for(self, position: Position, selection: int | None, cell: int) -> int:
        return cell

    def objection(self, position: Position, cell: int) -> None:
        return None

    def landmarks(self, position: Position) -> list[int]:
        return [cell for cell, colour in enumerate(position.stones) if colour != EMPTY]

    def moves_at(self, position: Position, cell: int) -> Phrase:
        name = self.game.cell_name(cell)
        if cell in self.game.legal_moves(position):
            return phrase("board.say.free", cell=name)
        return phrase("board.say.no_move", cell=name)

    def effect(self, position: Position, move: int) -> Phrase | None:
        mover = position.colours[position.seat or 0]
        for side in prospects(self.game, position):
            if side.colour == mover and move in side.mines:
                return phrase("board.say.would_lose")
        return None

    def outlook(self, position: Position) -> list[Phrase]:
        said = []
        if blocks := threats(self.game, position):
            mover = Colour(position.colours[position.seat or 0])
            said.append(phrase("board.say.block", colour=mover, cells=self._names(blocks)))
        for side in prospects(self.game, position):
            for key, cells in (("board.say.wins", side.wins), ("board.say.mines", side.mines)):
                if cells:
                    said.append(phrase(key, colour=Colour(side.colour), cells=self._names(cells)))
        return said or [phrase("board.say.quiet")]

    def _names(self, cells: Iterable[int]) -> str:
        return ", ".join(map(self.game.cell_name, cells))
