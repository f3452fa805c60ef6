"""A position as an SVG file that needs nothing else."""

import re
from dataclasses import replace
from functools import cache

from ishiban.assets import STATIC
from ishiban.ui.board.descriptor import painter_of
from ishiban.ui.core.markup import h, to_html
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.words import Words

WIDTH = 1200


@cache
def _style() -> str:
    """Return the page's rules for diagrams in their daytime colours, as plain CSS."""
    css = (STATIC / "css" / "diagram.css").read_text("utf-8")
    colours = dict(re.findall(r"(--[\w-]+): (?:light-dark\()?(#\w+)", css))
    css = re.sub(r"/\*.*?\*/|--[\w-]+: [^;]+;", "", css, flags=re.DOTALL)
    return " ".join(re.sub(r"var\((--[\w-]+)\)", lambda use: colours[use[1]], css).split())


def standalone_svg(scene: Scene, settings: Settings, words: Words) -> str:
    painter = painter_of(scene.game.name, settings.turned)
    *_, wide, high = map(float, painter.view_box.split())
    return to_html(
        h(
            "svg.diagram",
            h("title", scene.game.name),
            h("style", _style()),
            painter.draw(replace(scene, playable=False), None, settings, words),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=painter.view_box,
            width=WIDTH,
            height=round(WIDTH * high / wide),
        )
    )
