"""The illustrated rules and the keyboard help. Every figure is played out by the real rules."""

from dataclasses import replace

from ishiban.ui.board.descriptor import Section, descriptor_of
from ishiban.ui.board.stills import illustration
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.words import Words

_KEYS = (
    ("← ↑ → ↓", "keys.arrows"),
    ("Q W E A D Z X C", "keys.ring"),
    ("Home End", "keys.ends"),
    ("PgUp PgDn", "keys.pages"),
    ("Enter Space", "keys.choose"),
    ("Esc", "keys.cancel"),
    ("N Shift+N", "keys.next"),
    ("L", "keys.last"),
    ("M", "keys.moves"),
    ("R", "keys.row"),
    ("T", "keys.threats"),
    ("+ − 0", "keys.zoom"),
    ("[ ]", "keys.history"),
    ("/", "keys.type"),
    ("?", "keys.help"),
)


def rules_view(family: str, settings: Settings, words: Words) -> Element:
    plain = replace(settings, coordinates=True, numbers=False)
    return h(
        "div.rulebook",
        [_section(section, plain, words) for section in descriptor_of(family).rulebook],
    )


def _section(section: Section, settings: Settings, words: Words) -> Element:
    lines = words(section.text).splitlines()
    figures = [
        h(
            "figure",
            illustration(figure, settings, words),
            h("figcaption", words(figure.caption)),
        )
        for figure in section.figures
    ]
    return h(
        "section",
        h("h2", words(section.heading)),
        h("ul", [h("li", line) for line in lines])
        if section.listed
        else [h("p", line) for line in lines],
        h("div.figures", figures) if figures else None,
    )


def keys_view(words: Words) -> Element:
    rows = [
        h("div", h("dt", [(h("kbd", key), " ") for key in keys.split()]), h("dd", words(meaning)))
        for keys, meaning in _KEYS
    ]
    return h("div.key-help", h("p", words("keys.intro")), h("dl", rows))
