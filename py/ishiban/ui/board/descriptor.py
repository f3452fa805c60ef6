"""All that the page knows of a game. A new game is a descriptor and a line in `MODULES`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Protocol

from ishiban.games.catalogue import game_named
from ishiban.games.position import Position
from ishiban.ui.board.state import BoardState
from ishiban.ui.board.surface import Surface
from ishiban.ui.core.advice import Advice
from ishiban.ui.core.markup import Element
from ishiban.ui.core.phrase import Phrase
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.words import Words


class Painter(Protocol):
    view_box: str

    def __hash__(self) -> int: ...

    def draw(
        self, scene: Scene, board: BoardState | None, settings: Settings, words: Words
    ) -> list[Element | None]:
        """Return the content of the SVG. Without a board's state it is a still picture.

        A live board has its cells as rows of a grid, and a `.field` that pointers are measured by.
        """

    def motion(self, scene: Scene, board: BoardState) -> Element | None:
        """Return what moves, for a layer of its own above a drawing that is dear to paint."""

    def inset(self, scene: Scene, board: BoardState) -> Element | None:
        """Return the small second view of a board that zooms."""

    def thumbnail(self, stones: bytes) -> Element: ...

    def legend(self, scene: Scene, words: Words) -> list[tuple[Element | None, str]]:
        """Return each aid's sign, drawn in a unit square, and what it means."""


@dataclass(frozen=True, slots=True)
class Figure:
    """A position by its moves. A last move that is illegal is drawn as refused."""

    caption: str
    rules: str
    moves: str = ""
    aids: bool = False
    advice: str = ""
    spotlight: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    """Locale keys. A text has one paragraph a line, or one point a line if it is `listed`."""

    heading: str
    text: str
    figures: tuple[Figure, ...] = ()
    listed: bool = False


@dataclass(frozen=True, slots=True)
class Descriptor:
    surface: Callable[[Any, bool], Surface]
    """Takes the game, and whether the player has its board turned."""
    painter: Callable[[Any], Painter]
    """Takes the surface."""
    ladder: tuple[str, ...]
    """The rules names that a newcomer is led through."""
    cover: Figure
    rulebook: tuple[Section, ...]
    tips: Mapping[str, Callable[[Any, Position], Advice | None]]
    """What a newcomer on turn is shown once, the most urgent first. `goal` is only the rules."""
    race: Callable[[Any, Position, int], Phrase] | None = None
    """Say how far a colour has still to go."""
    turn: int = 90
    """The degrees by which its board turns at a time. At 30, every other step is `turned`."""


MODULES = {"yavalath": "ishiban.ui.games.yavalath", "edgecut": "ishiban.ui.games.edgecut"}
"""The module that holds each game's `DESCRIPTOR`."""


def descriptor_of(family: str) -> Descriptor:
    descriptor: Descriptor = import_module(MODULES[family]).DESCRIPTOR
    return descriptor


@cache
def surface_of(rules: str, turned: bool) -> Surface:
    game = game_named(rules)
    return descriptor_of(game.family).surface(game, turned)


@cache
def painter_of(rules: str, turned: bool) -> Painter:
    return descriptor_of(game_named(rules).family).painter(surface_of(rules, turned))
