"""A position as an SVG file that needs nothing else."""

import re
from dataclasses import replace
from functools import cache

from ishiban.assets import STATIC
from ishiban.ui.board.descriptor import painter_of
from ishiban.ui.board.sketch import marks_told
from ishiban.ui.core.markup import Element, h, to_html
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.words import Words

WIDTH = 1200
_NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"


def still(scene: Scene, settings: Settings, words: Words) -> Element:
    painter = painter_of(scene.game.name, settings.turned)
    content = painter.draw(replace(scene, playable=False), None, settings, words)
    return h("svg.diagram", content, viewBox=painter.view_box)


def standalone_svg(
    scene: Scene,
    settings: Settings,
    words: Words,
    title: str = "",
    width: int = WIDTH,
    news: str = "",
) -> str:
    """The picture has the colours of the night only if the settings ask for them.

    `news` is written across its foot, for what the board itself cannot show.
    """
    drawing = still(scene, settings, words)
    left, top, wide, high = map(float, drawing.attributes["viewBox"].split())
    marks = words.joined(*map(words.of, marks_told(scene.game, scene.sketch)))
    whole = h(
        "svg.diagram",
        h("title", title or scene.game.name),
        h("desc", marks) if marks else None,
        h("style", diagram_style(settings.theme == "dark")),
        drawing.children,
        _banner(news, left, top + high, wide) if news else None,
        xmlns="http://www.w3.org/2000/svg",
        role="img",
        viewBox=drawing.attributes["viewBox"],
        width=width,
        height=round(width * high / wide),
    )
    return legible(to_html(whole))


def _banner(text: str, left: float, foot: float, wide: float) -> Element:
    words = h("text", text, x=300, y=-8, fill="#fff")
    band = h("rect", y=-30, width=600, height=30, fill="#333")
    return h("g", band, words, transform=f"translate({left} {foot}) scale({wide / 600})")


def legible(markup: str) -> str:
    """Replace the characters that a user's text may hold, but neither XML nor UTF-8 can."""
    return re.sub(_NOT_IN_XML, "\ufffd", markup)


@cache
def diagram_style(dark: bool) -> str:
    return plain_css(dark, "css/diagram.css", "css/sketch.css")


def plain_css(dark: bool, *files: str) -> str:
    """Return style sheets on one line, with one theme's colours in place of their variables."""
    css = "".join((STATIC / file).read_text("utf-8") for file in files)
    pairs = re.findall(r"(--[\w-]+): (?:light-dark\()?(#\w+)(?:, (#\w+))?", css)
    colours = {name: night if dark and night else day for name, day, night in pairs}
    css = re.sub(r"/\*.*?\*/|--[\w-]+: [^;]+;", "", css, flags=re.DOTALL)
    css = re.sub(r"var\((--[\w-]+)\)", lambda use: colours[use[1]], css)
    return re.sub(r" ?([{};]) ?", r"\1", " ".join(css.split()))
