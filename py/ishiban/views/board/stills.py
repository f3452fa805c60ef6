"""Drawings that take no input."""

from functools import cache, lru_cache

from ishiban.app.board.surface import surface_of
from ishiban.app.scene import Scene
from ishiban.app.settings import Settings
from ishiban.games.game import Game
from ishiban.games.position import COLOUR_NAMES, RED
from ishiban.views.board.painter import painter_of
from ishiban.views.markup import Element, h
from ishiban.views.words import Words


@lru_cache(maxsize=32)
def picture(scene: Scene, settings: Settings, words: Words) -> Element:
    """Screen readers skip a picture, so the text beside it has to say what it shows."""
    painter = painter_of(scene.game.name, settings.turned)
    content = painter.draw(scene, None, settings, words)
    return h("svg.diagram.picture", content, viewBox=painter.view_box, aria_hidden=True)


def thumbnail(game: Game, stones: bytes) -> Element:
    return _thumbnail(game.name, stones)


@lru_cache(maxsize=128)
def _thumbnail(rules: str, stones: bytes) -> Element:
    return painter_of(rules, False).thumbnail(stones)


@cache
def stone_icon(colour: int) -> Element:
    return h(
        f"svg.diagram.stone-icon.{COLOUR_NAMES[colour]}",
        h("circle.body", r=0.45),
        h("circle.inlay", r=0.24) if colour == RED else None,
        viewBox="-.5 -.5 1 1",
        aria_hidden=True,
    )


@lru_cache(maxsize=2)
def aids_legend(scene: Scene, words: Words) -> Element | None:
    if not scene.aids or scene.position.over:
        return None
    outlook = surface_of(scene.game.name, False).outlook(scene.position)
    signs = [
        h("li", h("svg.diagram.swatch", sign, viewBox="0 0 1 1", aria_hidden=True), meaning)
        for sign, meaning in painter_of(scene.game.name, False).legend(scene, words)
    ]
    return h("div.aids-legend", h("p", words.joined(*map(words.of, outlook))), h("ul", signs))
