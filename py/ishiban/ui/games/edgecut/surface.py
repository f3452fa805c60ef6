"""Edgecut's board as a surface: a stone, then its partner, make a move."""

from math import floor, inf

from ishiban.games.edgecut import Edgecut
from ishiban.games.position import Position
from ishiban.games.refusal import Reason, Refusal
from ishiban.study.games.edgecut.facts import best_route, partners
from ishiban.ui.board.events import Point
from ishiban.ui.core.phrase import Colour, Phrase, phrase
from ishiban.ui.core.scene import Targets


class BadChoice(Reason):
    SETTLED_STONE = "{cell} is in no crosscut, so it cannot be swapped"


class Squares:
    sure_pixels = inf

    def __init__(self, game: Edgecut) -> None:
        self.game = game
        self.size = game.size
        self.extent: float = game.size
        self.middle = (game.size // 2 - 1) * (game.size + 1)
        self.zoomable = game.size > 8

    def centre(self, cell: int) -> Point:
        row, column = divmod(cell, self.size)
        return column + 0.5, self.size - row - 0.5

    def cell_at(self, place: Point) -> int | None:
        return self._cell(self.size - 1 - floor(place[1]), floor(place[0]))

    def _cell(self, row: int, column: int) -> int | None:
        inside = 0 <= row < self.size and 0 <= column < self.size
        return row * self.size + column if inside else None

    def step(self, cell: int, right: int, down: int) -> int:
        row, column = divmod(cell, self.size)
        beside = self._cell(row - down, column + right)
        return cell if beside is None else beside

    def targets(self, position: Position) -> Targets:
        rightward, upward = self.game.legal_bits(position)
        return Targets(pairs=((1, rightward), (self.size, upward)))

    def move_for(self, position: Position, selection: int | None, cell: int) -> int | None:
        if selection is None or cell not in self.game.board.neighbours(selection):
            return None
        if position.stones[cell] == position.stones[selection]:
            return None
        return self.game.move_between(selection, cell)

    def objection(self, position: Position, cell: int) -> Refusal | None:
        """A stone whose swaps all lead inward may be chosen, so that the player can see why."""
        if any(self.game.is_crosscut(position.stones, b) for b in self.game.blocks_at(cell)):
            return None
        return Refusal(BadChoice.SETTLED_STONE, [cell], cell=self.game.cell_name(cell))

    def landmarks(self, position: Position) -> list[int]:
        return self.game.crosscuts(position.stones)

    def moves_at(self, position: Position, cell: int) -> Phrase:
        name = self.game.cell_name(cell)
        if others := partners(self.game, position, cell):
            names = ", ".join(map(self.game.cell_name, others))
            return phrase("board.say.partners", cell=name, cells=names)
        return phrase("board.say.no_move", cell=name)

    def effect(self, position: Position, move: int) -> Phrase:
        broken, created = self.game.changes(position.stones, move)
        return phrase("board.say.changes", broken=len(broken), created=len(created))

    def outlook(self, position: Position) -> list[Phrase]:
        return [self._progress(position.stones, colour) for colour in position.colours]

    def _progress(self, stones: bytes, colour: int) -> Phrase:
        route = best_route(self.game, stones, colour)
        if route is None:
            return phrase("board.say.no_route", colour=Colour(colour))
        if not route.crosscuts:
            return phrase("board.say.joined", colour=Colour(colour))
        return phrase("board.say.route", colour=Colour(colour), n=route.crosscuts)
