"""What the board's views need from each game. A new game is a painter and a line here."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

from ishiban.app.board import BoardState
from ishiban.app.board.surface import surface_of
from ishiban.app.scene import Scene
from ishiban.app.settings import Settings
from ishiban.games.catalogue import game_named
from ishiban.views.board.hexes import HexPainter
from ishiban.views.board.squares import SquarePainter
from ishiban.views.markup import Element
from ishiban.views.words import Words


class Painter(Protocol):
    view_box: str

    def draw(
        self, scene: Scene, board: BoardState | None, settings: Settings, words: Words
    ) -> list[Element | None]:
        """Return the content of the SVG. Without a board's state it is a still picture.

        A live board has its cells as rows of a grid, and a `.field` that pointers are measured by.
        """

    def inset(self, scene: Scene, board: BoardState) -> Element | None:
        """Return the small second view of a board that zooms."""

    def thumbnail(self, stones: bytes) -> Element: ...

    def legend(self, scene: Scene, words: Words) -> list[tuple[Element | None, str]]:
        """Return each aid's sign, drawn in a unit square, and what it means."""


_PAINTERS: dict[str, Callable[[Any], Painter]] = {"yavalath": HexPainter, "edgecut": SquarePainter}


@cache
def painter_of(rules: str, turned: bool) -> Painter:
    return _PAINTERS[game_named(rules).family](surface_of(rules, turned))
