"""The home screen: both games, one tap from playing."""

from dataclasses import dataclass
from typing import ClassVar

from ishiban.games.catalogue import FORMS
from ishiban.records.model.match import Match
from ishiban.ui.board import thumbnail
from ishiban.ui.board.descriptor import descriptor_of
from ishiban.ui.board.stills import illustration
from ishiban.ui.coach.api import HOMEWORK, TODAY_PANEL, has_history
from ishiban.ui.core import routes
from ishiban.ui.core.controls import button
from ishiban.ui.core.keeping import Listed
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import players_name, rules_name, title_of
from ishiban.ui.core.narration import standing
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.state import Screen, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.home.friends import invitation_card, waiting, waiting_card
from ishiban.ui.lineup.api import fitted, usual_lineup


@dataclass(frozen=True, slots=True)
class Home(Screen):
    lists: ClassVar[bool] = True

    def settled(self, before: State, state: State) -> State:
        return HOMEWORK.call(state, None) if _returning(state) else state


def _returning(state: State) -> bool:
    """Until the user has finished something, the coach is neither shown nor loaded."""
    games = (game for game in state[Listed].games if not game.study)
    return has_history(state) or any(game.position.over for game in games)


@routes.HOME.anywhere
def _home(state: State, _: None) -> State:
    return state.showing(Home())


@view_of(Home)
def home_view(state: State, screen: Home, words: Words) -> Element:
    due, returning = waiting(state), _returning(state)
    return h(
        "div.page.home",
        h("h1.unseen" if returning else "h1", words("home.title")),
        None if returning else h("p.lead", words("home.lead")),
        [waiting_card(game, duty, words) for game, duty in due.values()],
        _resume(state.match, words) if state.match and state.match.id not in due else None,
        TODAY_PANEL.call(state, words) if returning else None,
        h("div.games", (_game(state, family, words) for family in FORMS)),
        invitation_card(words),
        h(
            "footer",
            button(words("keys.title"), routes.OPEN("keys"), look="quiet"),
            button(words("about.title"), routes.OPEN("about"), look="quiet"),
        ),
    )


def _resume(match: Match, words: Words) -> Element:
    game = match.record.game
    return h(
        "section.card.resume",
        h(
            "div.thumb",
            thumbnail(
                game, (game.start if match.paused and match.clock else match.position).stones
            ),
            aria_hidden=True,
        ),
        h(
            "div",
            h("h2", title_of(match.name, game, words)),
            h(
                "p.note",
                f"{players_name(match.players, words)} · {words.of(standing(match.position))}",
            ),
        ),
        button(words("home.open" if match.position.over else "home.resume"), routes.RESUME()),
    )


def _game(state: State, family: str, words: Words) -> Element:
    lineup = usual_lineup(state, family)
    plain = Settings(coordinates=False, turned=state.settings.turned)
    players = fitted(state, lineup.game, lineup.players)
    summary = f"{rules_name(lineup.game, words)} · {players_name(players, words)}"
    summary += f" · {words('coach.rated')}" * lineup.is_rated
    return h(
        "section.card.game",
        h("div.cover", illustration(descriptor_of(family).cover, plain, words), aria_hidden=True),
        h(
            "div.about",
            h("h2", words(f"home.{family}")),
            h("p", words(f"home.{family}.pitch")),
        ),
        h(
            "div.start",
            button(
                words(f"home.{family}.play"), routes.START(family), symbol="play", look="primary"
            ),
            button(words("home.options"), routes.NEW(family)),
            h("p.note", summary),
        ),
        h(
            "div.row.even",
            button(words("nav.learn"), routes.LESSONS(family), symbol="learn", look="quiet"),
            button(words("nav.puzzles"), routes.PUZZLES(family), symbol="puzzle", look="quiet"),
            button(words("common.rules"), routes.OPEN(family), symbol="rules", look="quiet"),
            button(
                words("home.board"), routes.NEW_ANALYSIS(family), symbol="analyse", look="quiet"
            ),
        ),
    )
