"""Scenes to test the board with, and a player who uses it."""

from dataclasses import replace

from ishiban.games.game import read_move
from ishiban.ui.board import BoardState, interact, staged
from ishiban.ui.board.camera import whole
from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.board.events import Command, Pointer, Tap
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.settings import Settings
from tests.support import after

PHONE_PIXELS = 341


def scene_of(rules, moves="", **options):
    game, position = after(rules, moves)
    played = tuple(read_move(game, text) for text in moves.split())
    scene = replace(Scene(game, position, played, playable=not position.over), **options)
    return staged(scene)


def cell_named(game, name):
    return next(cell for row in game.rows for cell in row if game.cell_name(cell) == name)


class Player:
    """Each action returns its outcome and keeps the board's state."""

    def __init__(self, scene, **settings):
        self.scene, self.settings, self.board = scene, Settings(**settings), BoardState()
        self.surface = surface_of(scene.game.name, self.settings.turned)

    def do(self, event):
        self.board, outcome = interact(self.board, self.scene, self.settings, event)
        return outcome

    def at(self, name):
        camera = self.board.camera or whole(self.surface.extent)
        return camera.window(self.surface.centre(cell_named(self.scene.game, name)))

    def click(self, name):
        return self.do(Tap(self.at(name), Pointer.MOUSE, 700))

    def touch(self, name):
        return self.do(Tap(self.at(name), Pointer.TOUCH, PHONE_PIXELS))

    def press(self, *names):
        return [self.do(Command(name)) for name in names][-1]

    @property
    def cursor(self):
        return self.scene.game.cell_name(self.board.cursor)
