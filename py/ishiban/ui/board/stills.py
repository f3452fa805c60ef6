"""Drawings that take no input."""

from dataclasses import replace
from functools import lru_cache

from ishiban.games.catalogue import game_named
from ishiban.games.game import Game, play, read_move
from ishiban.games.position import COLOUR_NAMES, RED
from ishiban.games.refusal import Refusal
from ishiban.ui.board.descriptor import Figure, descriptor_of, painter_of, surface_of
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.words import Words


def picture(scene: Scene, settings: Settings, words: Words) -> Element:
    """Screen readers skip a picture, so the text beside it has to say what it shows."""
    painter = painter_of(scene.game.name, settings.turned)
    content = painter.draw(scene, None, settings, words)
    return h("svg.diagram.picture", content, viewBox=painter.view_box, aria_hidden=True)


@lru_cache(maxsize=32)
def illustration(figure: Figure, settings: Settings, words: Words) -> Element:
    return picture(scene_of(figure), settings, words)


def scene_of(figure: Figure) -> Scene:
    """Play a figure out by the real rules."""
    game, lit = game_named(figure.rules), figure.spotlight.split()
    scene = Scene(
        game,
        game.start,
        aids=figure.aids,
        marks=tuple(Mark(MarkKind.BEST, game.parse(text)) for text in figure.advice.split()),
        spotlight=tuple(c for row in game.rows for c in row if game.cell_name(c) in lit),
    )
    for move in (read_move(game, text) for text in figure.moves.split()):
        try:
            position = play(game, scene.position, move)
        except Refusal as refusal:
            return replace(scene, moves=(), refusal=refusal)
        scene = replace(scene, position=position, moves=(*scene.moves, move))
    return replace(scene, moves=()) if lit or not figure.caption else scene


@lru_cache(maxsize=128)
def thumbnail(game: Game, stones: bytes) -> Element:
    return painter_of(game.name, False).thumbnail(stones)


def stone_icon(colour: int) -> Element:
    return h(
        f"svg.diagram.stone-icon.{COLOUR_NAMES[colour]}",
        h("circle.body", r=0.45),
        h("circle.inlay", r=0.24) if colour == RED else None,
        viewBox="-.5 -.5 1 1",
        aria_hidden=True,
    )


def aids_legend(scene: Scene, words: Words) -> Element | None:
    if not scene.aids or scene.covered or scene.position.over:
        return None
    # How far each side has to go would be read as who is ahead, which it often is not.
    racing = descriptor_of(scene.game.family).race
    outlook = () if racing else surface_of(scene.game.name, False).outlook(scene.position)
    told = words.joined(*map(words.of, outlook))
    signs = [
        h("li", h("svg.diagram.swatch", sign, viewBox="0 0 1 1", aria_hidden=True), meaning)
        for sign, meaning in painter_of(scene.game.name, False).legend(scene, words)
    ]
    return h("div.aids-legend", h("p", told) if told else None, h("ul", signs))
