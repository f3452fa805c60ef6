"""The illustrated rules and the keyboard help. Every figure is played out by the real rules."""

from dataclasses import dataclass, replace
from functools import lru_cache

from ishiban.app.scene import Mark, MarkKind, Scene
from ishiban.app.settings import Settings
from ishiban.games.catalogue import game_named
from ishiban.games.game import play, read_move
from ishiban.games.refusal import Refusal
from ishiban.views.board import picture
from ishiban.views.markup import Element, h
from ishiban.views.words import Words


@dataclass(frozen=True, slots=True)
class Figure:
    """A position by its moves. A last move that is illegal is drawn as refused."""

    caption: str
    rules: str
    moves: str = ""
    aids: bool = False
    advice: str = ""
    spotlight: str = ""

    def scene(self) -> Scene:
        game = game_named(self.rules)
        lit = self.spotlight.split()
        scene = Scene(
            game,
            game.start,
            aids=self.aids,
            marks=tuple(Mark(MarkKind.BEST, game.parse(text)) for text in self.advice.split()),
            spotlight=tuple(c for row in game.rows for c in row if game.cell_name(c) in lit),
        )
        for move in (read_move(game, text) for text in self.moves.split()):
            try:
                position = play(game, scene.position, move)
            except Refusal as refusal:
                return replace(scene, moves=(), refusal=refusal)
            scene = replace(scene, position=position, moves=(*scene.moves, move))
        return replace(scene, moves=()) if lit else scene


@dataclass(frozen=True, slots=True)
class Section:
    """Locale keys. A text has one paragraph a line, or one point a line if it is `listed`."""

    heading: str
    text: str
    figures: tuple[Figure, ...] = ()
    listed: bool = False


_COMPACT = "yavalath-compact"
CHAPTERS = {
    "yavalath": (
        Section(
            "rules.yavalath.aim",
            "rules.yavalath.aim.text",
            (
                Figure("rules.yavalath.four", _COMPACT, "d2 b2 d3 f4 d5 b4 d4"),
                Figure("rules.yavalath.three", _COMPACT, "d3 b2 d4 f4 d5"),
            ),
        ),
        Section(
            "rules.yavalath.force",
            "rules.yavalath.force.text",
            (
                Figure("rules.yavalath.threat", _COMPACT, "d2 b2 d3 f4 d5", advice="d4"),
                Figure("rules.yavalath.trapped", _COMPACT, "d2 b2 d3 c3 d5", advice="d4"),
            ),
        ),
        Section("rules.yavalath.boards", "rules.yavalath.boards.text", listed=True),
        Section("rules.yavalath.pie", "rules.yavalath.pie.text"),
        Section(
            "rules.yavalath.trio",
            "rules.yavalath.trio.text",
            (
                Figure(
                    "rules.yavalath.duty", f"{_COMPACT}-3p", "d2 b2 f2 d3 b4 f4 d5 g1", advice="d4"
                ),
            ),
        ),
        Section("rules.notation", "rules.yavalath.notation.text"),
        Section("rules.readings", "rules.yavalath.readings.text", listed=True),
        Section("rules.credit", "rules.yavalath.credit.text"),
    ),
    "edgecut": (
        Section(
            "rules.edgecut.aim",
            "rules.edgecut.aim.text",
            (
                Figure("rules.edgecut.start", "edgecut-6"),
                Figure("rules.edgecut.path", "edgecut-6", "d5-e5 b4-b5 c1-c2 c3-d3 e2-f2"),
            ),
        ),
        Section(
            "rules.edgecut.turn",
            "rules.edgecut.turn.text",
            (
                Figure("rules.edgecut.crosscut", "edgecut-6", spotlight="c3 d3 c4 d4"),
                Figure("rules.edgecut.swapped", "edgecut-6", "c4-d4"),
            ),
        ),
        Section(
            "rules.edgecut.outward",
            "rules.edgecut.outward.text",
            (
                Figure(
                    "rules.edgecut.allowed", "edgecut-8", "c6-d6 c5-d5", spotlight="c5 d5 c6 d6"
                ),
                Figure("rules.edgecut.refused", "edgecut-8", "c6-d6 c7-d7"),
            ),
        ),
        Section(
            "rules.edgecut.plan",
            "rules.edgecut.plan.text",
            (Figure("rules.edgecut.routes", "edgecut-8", "d4-e4 b5-b6 d6-e6 f2-f3", aids=True),),
        ),
        Section("rules.notation", "rules.edgecut.notation.text"),
        Section("rules.readings", "rules.edgecut.readings.text", listed=True),
        Section("rules.credit", "rules.edgecut.credit.text"),
    ),
}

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


@lru_cache(maxsize=4)
def rules_view(family: str, settings: Settings, words: Words) -> Element:
    plain = replace(settings, coordinates=True, numbers=False)
    return h("div.rulebook", [_section(section, plain, words) for section in CHAPTERS[family]])


def _section(section: Section, settings: Settings, words: Words) -> Element:
    lines = words(section.text).splitlines()
    figures = [
        h(
            "figure",
            picture(figure.scene(), settings, words),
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


@lru_cache(maxsize=2)
def keys_view(words: Words) -> Element:
    rows = [
        h("div", h("dt", [(h("kbd", key), " ") for key in keys.split()]), h("dd", words(meaning)))
        for keys, meaning in _KEYS
    ]
    return h("div.key-help", h("p", words("keys.intro")), h("dl", rows))
