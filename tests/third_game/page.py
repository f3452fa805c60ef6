from ishiban.games.position import COLOUR_NAMES
from ishiban.ui.board.descriptor import Descriptor, Figure, Section
from ishiban.ui.board.grid import grid_cell, grid_row
from ishiban.ui.core.advice import Advice
from ishiban.ui.core.markup import h
from ishiban.ui.core.phrase import phrase
from ishiban.ui.core.scene import Targets


class Grid:
    """Both the surface and the painter."""

    extent, middle, zoomable, sure_pixels, view_box = 3.0, 4, False, 0.0, "0 0 3 3"

    def __init__(self, game, turned):
        self.game = game

    def centre(self, cell):
        return cell % 3 + 0.5, cell // 3 + 0.5

    def cell_at(self, place):
        return int(place[1]) * 3 + int(place[0]) if 0 <= min(place) <= max(place) < 3 else None

    def step(self, cell, right, down):
        x, y = self.centre(cell)
        beside = self.cell_at((x + right, y + down))
        return cell if beside is None else beside

    def targets(self, position):
        return Targets(sum(1 << move for move in self.game.legal_moves(position)))

    def move_for(self, position, selection, cell):
        return cell

    def objection(self, position, cell):
        return None

    def landmarks(self, position):
        return [cell for cell in range(9) if position.stones[cell]]

    def moves_at(self, position, cell):
        return phrase("board.say.free", cell=self.game.cell_name(cell))

    def effect(self, position, move):
        return None

    def outlook(self, position):
        return [phrase("board.say.quiet")]

    def draw(self, scene, board, settings, words):
        stones = scene.position.stones
        rows = [
            grid_row(n, [h("g", **grid_cell(self.game, c, stones[c], (), words)) for c in row])
            for n, row in enumerate(self.game.rows, 1)
        ]
        return [
            h("rect.field", width=3, height=3),
            self.thumbnail(stones),
            *(rows if board else ()),
        ]

    def motion(self, scene, board):
        return None

    def inset(self, scene, board):
        return None

    def thumbnail(self, stones):
        discs = [
            h(f"circle.{COLOUR_NAMES[stones[cell]]}", cx=x, cy=y, r=0.4)
            for cell, (x, y) in enumerate(map(self.centre, range(9)))
        ]
        return h("svg", discs, viewBox=self.view_box)

    def legend(self, scene, words):
        return []


DESCRIPTOR = Descriptor(
    Grid,
    lambda surface: surface,
    ladder=("noughts",),
    cover=Figure("", "noughts", "b2 a1"),
    rulebook=(Section("game.noughts", "home.noughts.pitch"),),
    tips={"goal": lambda _game, _position: Advice((phrase("guide.noughts.goal"),))},
)
