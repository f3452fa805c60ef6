"""The home screen: the next step, and then both games, one tap from playing."""

from dataclasses import dataclass
from typing import ClassVar

from ishiban.games.catalogue import FORMS
from ishiban.records.model.match import Match, Origin
from ishiban.ui.board import thumbnail
from ishiban.ui.board.descriptor import descriptor_of
from ishiban.ui.board.stills import illustration
from ishiban.ui.coach.api import DAILY_SOLVED, HOMEWORK, TODAY_PANEL, is_coached
from ishiban.ui.core import routes
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.names import players_name, rules_name, title_of
from ishiban.ui.core.narration import standing
from ishiban.ui.core.playing import hides, in_play
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.state import Screen, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.home.friends import invitation_card, waiting, waiting_cards
from ishiban.ui.lineup.api import fitted, usual_lineup


@dataclass(frozen=True, slots=True)
class Home(Screen):
    lists: ClassVar[bool] = True

    def settled(self, before: State, state: State) -> State:
        return HOMEWORK.call(state, None) if is_coached(state) else state


@routes.HOME.anywhere
def _home(state: State, _: None) -> State:
    return state.showing(Home())


@view_of(Home)
def home_view(state: State, screen: Home, words: Words) -> Element:
    """What leads is a friend who waits, the game in play, the coach's step, or else a new game."""
    due, coached = waiting(state), is_coached(state)
    held = state.match if state.match and state.match.id not in due else None
    going = held and in_play(state) and held.origin is not Origin.IMPORT
    led = bool(due or going)
    plan, leads = TODAY_PANEL.call(state, led, words) if coached else (None, False)
    resume = _resume(held, bool(going and not due), words) if held else None
    usual = "".join(state.settings.lineups[:1])
    return h(
        "div.page.home",
        h("h1.unseen" if coached else "h1", words("home.title")),
        None if coached else h("p.lead", words("home.lead")),
        waiting_cards(due.values(), words),
        (resume, plan) if going else (plan, resume),
        h(
            "div.games",
            (
                _game(state, name, not (led or leads) and (not usual or name in usual), words)
                for name in FORMS
            ),
        ),
        h(
            "div.games",
            invitation_card(words),
            h(
                "section.card.invite",
                h("p.note", words("home.openings")),
                button(words("openings.title"), routes.OPENINGS(), symbol="analyse"),
            ),
        ),
        h("footer", button(words("about.title"), routes.OPEN("about"), look="quiet")),
    )


def _resume(match: Match, leads: bool, words: Words) -> Element:
    game, position = match.record.game, match.position
    stones = (game.start if hides(match) else position).stones
    note = f"{players_name(match.players, words)} · {words.of(standing(position))}"
    label = words("home.open" if position.over else "home.resume")
    return h(
        "section.card.resume",
        h("div.thumb", thumbnail(game, stones), aria_hidden=True),
        h("div", h("h2", title_of(match.name, game, words)), h("p.note", note)),
        button(label, routes.RESUME(), look="primary" * leads),
    )


def _game(state: State, family: str, leads: bool, words: Words) -> Element:
    lineup = usual_lineup(state, family)
    plain = Settings(coordinates=False, turned=state.settings.turned)
    players = fitted(state, lineup.game, lineup.players)
    summary = f"{rules_name(lineup.game, words)} · {players_name(players, words)}"
    summary += f" · {words('coach.rated')}" * lineup.is_rated
    solved = bool(state.progress) and DAILY_SOLVED.call(state, family)
    daily, symbol = ("home.daily.solved", "check") if solved else ("puzzles.today", "puzzle")
    play = words(f"home.{family}.play")
    return h(
        "section.card.game",
        h("div.cover", illustration(descriptor_of(family).cover, plain, words), aria_hidden=True),
        h("div.about", h("h2", words(f"home.{family}")), h("p", words(f"home.{family}.pitch"))),
        h(
            "div.start",
            button(play, routes.START(family), symbol="play", look="primary" * leads),
            button(words("home.options"), routes.NEW(family)),
            h("p.note", summary),
        ),
        h(
            "div.row.even",
            button(words("common.rules"), routes.OPEN(family), symbol="rules", look="quiet"),
            button(words(daily), routes.DAILY(family), symbol=symbol, look="quiet"),
            button(
                words("home.board"), routes.NEW_ANALYSIS(family), symbol="analyse", look="quiet"
            ),
        ),
    )
