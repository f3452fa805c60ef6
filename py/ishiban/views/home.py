"""The home screen: both games, one tap from playing."""

from functools import lru_cache

from ishiban.app.lineup import Home, usual_lineup
from ishiban.app.narration import standing
from ishiban.app.scene import Scene
from ishiban.app.settings import Settings
from ishiban.app.state import State
from ishiban.games.catalogue import OPTIONS, game_named
from ishiban.games.game import read_move
from ishiban.records.match import Match
from ishiban.records.record import ROOT, Record
from ishiban.views.board import picture, thumbnail
from ishiban.views.controls import button
from ishiban.views.markup import Element, h
from ishiban.views.names import players_name, rules_name
from ishiban.views.words import Words

_COVERS = {
    "yavalath": ("yavalath", "e5 d4 h5 g5 c3 f3 e3 b3 e6"),
    "edgecut": ("edgecut-8", "f7-f8 g5-g6 f1-g1 f5-f6 e3-e4 c1-d1"),
}


def home_view(state: State, screen: Home, words: Words) -> Element:
    return h(
        "div.page.home",
        h("h1", words("home.title")),
        h("p.lead", words("home.lead")),
        _resume(state.match, words) if state.match else None,
        h("div.games", (_game(state, family, words) for family in OPTIONS)),
        h(
            "footer",
            button(words("keys.title"), "open", "keys", look="quiet"),
            button(words("about.title"), "open", "about", look="quiet"),
        ),
    )


def _resume(match: Match, words: Words) -> Element:
    game = match.record.game
    return h(
        "section.card.resume",
        h("div.thumb", thumbnail(game, match.position.stones), aria_hidden=True),
        h(
            "div",
            h("h2", match.name or rules_name(game, words)),
            h(
                "p.note",
                f"{players_name(match.seats, words)} · {words.of(standing(match.position))}",
            ),
        ),
        button(words("home.open" if match.position.over else "home.resume"), "resume"),
    )


def _game(state: State, family: str, words: Words) -> Element:
    lineup = usual_lineup(state, family)
    summary = f"{rules_name(lineup.game, words)} · {players_name(lineup.seats, words)}"
    return h(
        "section.card.game",
        h("div.cover", _cover(family, state.settings.turned, words), aria_hidden=True),
        h(
            "div.about",
            h("h2", words(f"home.{family}")),
            h("p", words(f"home.{family}.pitch")),
        ),
        h(
            "div.start",
            button(words(f"home.{family}.play"), "start", family, symbol="play", look="primary"),
            button(words("home.options"), "new", family),
            h("p.note", summary),
        ),
        h(
            "div.row.even",
            button(words("nav.learn"), "lessons", family, symbol="learn", look="quiet"),
            button(words("nav.puzzles"), "puzzles", family, symbol="puzzle", look="quiet"),
            button(words("common.rules"), "open", family, symbol="rules", look="quiet"),
            button(words("home.board"), "new-analysis", family, symbol="analyse", look="quiet"),
        ),
    )


@lru_cache(maxsize=8)
def _cover(family: str, turned: bool, words: Words) -> Element:
    rules, moves = _COVERS[family]
    game = game_named(rules)
    record, end = Record.new(game).extended(ROOT, [read_move(game, m) for m in moves.split()])
    settings = Settings(coordinates=False, turned=turned)
    return picture(Scene(game, record[end].position), settings, words)
