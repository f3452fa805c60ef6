"""The dialog that begins a game with friends."""

from dataclasses import dataclass, replace

from ishiban.games.catalogue import FORMS
from ishiban.games.game import Game
from ishiban.records.model.clock import Clock
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind, Player
from ishiban.records.model.record import Record
from ishiban.ui.board import stone_icon
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.controls import button, choices, dialog, text_field
from ishiban.ui.core.keeping import Listed
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.matches import new_id
from ishiban.ui.core.routes import FRIEND
from ishiban.ui.core.state import Dialog, State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words
from ishiban.ui.friends.arriving import Planned, ShowLink, usual_name
from ishiban.ui.lineup.api import (
    CONTROLS,
    clock_field,
    rules_chosen,
    rules_fields,
    usual_lineup,
)

PLAN = Action("plan", Field())
INVITE = Action("invite", None)


@dataclass(frozen=True, slots=True)
class Invitation(Dialog):
    game: Game
    name: str
    live: bool
    seat: int = 0
    control: tuple[int, int] | None = None


@FRIEND.anywhere
def _friend(state: State, _: None) -> State:
    games = state[Listed].games
    game = state.match.record.game if state.match else usual_lineup(state, next(iter(FORMS))).game
    return replace(state, dialog=Invitation(game, usual_name(games), state.device.has_relays))


@PLAN.on(Invitation)
def _plan(state: State, plan: Invitation, field: Field) -> State:
    match field.name:
        case "name":
            plan = replace(plan, name=field.value)
        case "live":
            plan = replace(plan, live=bool(field.value))
        case "seat":
            plan = replace(plan, seat=int(field.value))
        case "clock":
            plan = replace(plan, control=CONTROLS[int(field.value)] if field.value else None)
        case _:
            game = rules_chosen(state, plan.game, field)
            plan = replace(plan, game=game, seat=min(plan.seat, len(game.start.colours) - 1))
    return replace(state, dialog=plan)


@INVITE.on(Invitation)
def _invite(state: State, plan: Invitation, _: None) -> State:
    seats = range(len(plan.game.start.colours))
    own, friend = Player(name=plan.name.strip()), Player(Kind.REMOTE)
    clock = Clock.wound(*plan.control, len(seats)) if plan.control and plan.live else None
    state, match_id = new_id(state)
    record, now = Record.new(plan.game), state.now
    players = tuple(own if seat == plan.seat else friend for seat in seats)
    match = Match(match_id, record, players, now, now, clock=clock, origin=Origin.PLAYED)
    # By link, the invitation may as well carry the first move.
    then = (ShowLink(),) if plan.live or plan.seat else ()
    return Planned(match, plan.live, False, then).applied(replace(state, dialog=None))


@view_of(Invitation)
def _view(state: State, plan: Invitation, words: Words) -> Element:
    seats = [
        (str(seat), (stone_icon(colour), words(f"new.seat.{seat}", colour=words.colour(colour))))
        for seat, colour in enumerate(plan.game.start.colours)
    ]
    ways = [("live", words("friends.live")), ("", words("friends.by_link"))]
    way = choices(words("friends.way"), PLAN, "live", ways, "live" * plan.live)
    return dialog(
        words("friends.play"),
        words("common.close"),
        h(
            "div.stack",
            text_field(words("friends.name"), PLAN, "name", plan.name, words("friends.optional")),
            way if state.device.has_relays else None,
            h("p.note", words("friends.live.note" if plan.live else "friends.by_link.note")),
            clock_field(plan.control, PLAN, words) if plan.live else None,
        ),
        h("div.stack", rules_fields(plan.game, PLAN, words)),
        h(
            "div.stack",
            choices(words("friends.seat"), PLAN, "seat", seats, str(plan.seat)),
        ),
        foot=button(words("new.start"), INVITE(), symbol="play", look="primary.wide"),
    )
