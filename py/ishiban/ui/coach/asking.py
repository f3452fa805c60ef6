"""Asking which player of a game is the user, and telling what the coach does with the answer."""

from dataclasses import dataclass

from ishiban.records.formats.saves import Summary
from ishiban.records.model.match import Match
from ishiban.study.coach.claims import Claims, is_claimable
from ishiban.study.coach.deck import Deck
from ishiban.ui.board import stone_icon
from ishiban.ui.coach.api import BACKLOG_PANEL, ME_PANEL, dossier, noted
from ishiban.ui.coach.homework import Homework, learned
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.controls import button, sends
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.keeping import Listed, ListGames
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.routes import SET
from ishiban.ui.core.state import Part, State
from ishiban.ui.core.words import Words, isolated

ME = Action("me", Field())
"""A seat, and the id of its game."""
NOT_ME = Action("not-me", "")
ASK_AGAIN = Action("ask-who", "")

_LATEST = 50
"""Among so many of the library's games, the user's name is looked for."""


@dataclass(frozen=True, slots=True)
class AskingAgain(Part):
    match_id: str = ""


@ME.anywhere
def _me(state: State, answer: Field) -> State:
    return _answered(state, answer.value, int(answer.name))


@NOT_ME.anywhere
def _not_me(state: State, match_id: str) -> State:
    return _answered(state, match_id, None)


@ASK_AGAIN.anywhere
def _ask_again(state: State, match_id: str) -> State:
    return state.keeping(AskingAgain(match_id)).asking(Focus(".who button"))


def _answered(state: State, match_id: str, seat: int | None) -> State:
    games: list[Match | Summary | None] = [state.match, *state[Listed].games]
    game = next((game for game in games if game and game.id == match_id), None)
    if game is None:
        return state
    state = noted(state, dossier(state)[Claims].answer(game, seat))
    state = learned(state.keeping(AskingAgain()).keeping(Homework(state[Homework].games)))
    return state.asking(ListGames(), Focus(".board-surface" if state.scene else ".who"))


@ME_PANEL.provide
def _me_panel(state: State, match: Match, words: Words) -> Element | None:
    if not is_claimable(match) or match.record.end() == 0:
        return None
    claims = dossier(state)[Claims]
    if claims.is_open(match) or state[AskingAgain].match_id == match.id:
        return _question(match, words("who.why"), words)
    seat = claims.seat_in(match)
    said = words("who.nobody") if seat is None else words("who.is", name=_name(match, seat, words))
    cards = sum(card.source == match.identity for card in dossier(state)[Deck].cards.values())
    said = words.joined(said, words("who.cards", n=cards) if cards else "")
    return _line(said, button(words("who.change"), ASK_AGAIN(match.id), look="quiet"))


@BACKLOG_PANEL.provide
def _backlog_panel(state: State, words: Words) -> Element | None:
    if game := dossier(state)[Claims].most_telling([*state[Listed].games[:_LATEST]]):
        return _question(game, words("who.why.many"), words)
    left, going = len(state[Homework].backlog), state.settings.catch_up
    if not left:
        return None
    said, label = ("backlog.going", "backlog.stop") if going else ("backlog.stopped", "backlog.go")
    switch = button(words(label), SET(Field("catch_up", "" if going else "on")))
    return _line(words(said, n=left), switch, data_backlog=left)


def _line(said: str, control: Element, **hooks: int) -> Element:
    return h("section.card.who", h("div.card-head", h("p", said), control), tabindex=-1, **hooks)


def _question(game: Match | Summary, why: str, words: Words) -> Element:
    seats = [
        h(
            "button.button",
            stone_icon(game.position.colours[seat]),
            h("span", _name(game, seat, words)),
            type="button",
            **sends(ME(Field(str(seat), game.id))),
            data_seat=str(seat),
        )
        for seat, player in enumerate(game.players)
        if not player.level
    ]
    return h(
        "section.card.who.asking",
        h("h2", words("who.question")),
        h("div.row.even", seats, button(words("who.none"), NOT_ME(game.id), look="quiet")),
        h("p.note", why),
        tabindex=-1,
    )


def _name(game: Match | Summary, seat: int, words: Words) -> str:
    return isolated(game.players[seat].name) or words.colour(game.position.colours[seat])
