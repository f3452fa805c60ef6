"""The play screen, its menu, and the dialog for names."""

from dataclasses import replace

from ishiban.records.model.match import Match
from ishiban.records.model.players import Kind
from ishiban.records.model.record import states_result
from ishiban.ui.board import stone_icon
from ishiban.ui.coach.api import RESULT_PANEL
from ishiban.ui.common.layout import move_box, share_panel, table
from ishiban.ui.common.moves import history
from ishiban.ui.core import routes
from ishiban.ui.core.controls import button, dialog, text_field
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.matches import in_hand, local_seats
from ishiban.ui.core.names import date_label, origin_name, rules_name, size_name, title_of
from ishiban.ui.core.playing import hides, may_be_helped, may_stop, people_left
from ishiban.ui.core.state import State
from ishiban.ui.core.views import view_of
from ishiban.ui.core.words import Words, isolated
from ishiban.ui.friends.api import ADDITIONS, Additions
from ishiban.ui.lineup.api import Lineup
from ishiban.ui.play import actions
from ishiban.ui.play.actions import Menu, Names, undo_target
from ishiban.ui.play.bars import bars
from ishiban.ui.play.state import (
    Play,
    Resigning,
    invites_review,
    is_stopped,
    kind_on_turn,
    resigners,
)
from ishiban.ui.play.status import play_status
from ishiban.ui.tutor.api import WARN


@view_of(Play)
def play_view(state: State, screen: Play, words: Words) -> Element:
    match = in_hand(state)
    record, node = match.record, screen.node(match)
    moves = record.main_line
    friends = ADDITIONS.call(state, match, words) if match.has(Kind.REMOTE) else None
    panel = (
        (friends and friends.sending) or share_panel(state, match, node, words),
        RESULT_PANEL.call(state, match, words) if match.position.over else None,
        None if hides(match) else history(record.game, moves, record[node].ply, words),
        move_box(record.game.family, words),
        friends and friends.about,
        _about(match, words),
    )
    tools = (friends and friends.answers) or _tools(state, match, friends, words)
    return table(
        state,
        words,
        title=title_of(match.name, record.game, words),
        status=play_status(state, screen, match, friends, words),
        tools=None if is_stopped(state) and screen.viewing is None else tools,
        panel=panel,
        bars=bars(state, match, record[node].position, friends.presence if friends else (), words),
    )


def _tools(state: State, match: Match, friends: Additions | None, words: Words) -> Child:
    """What the moment needs stands before Review. Redo takes the room of the status's mute."""
    kind, moment = kind_on_turn(match), None
    off = kind is not Kind.LOCAL
    if match.paused or (kind and not people_left(match)):
        moment = _pause(match, "tool.primary" if match.paused else "tool", words)
    elif kind and may_be_helped(match):
        moment = button(words("play.hint"), routes.HINT(), symbol="hint", look="tool", off=off)
    elif lineup := actions.step_up(state, match):
        moment = _step_up(match, lineup, words)
    redo = button(words("play.redo"), actions.REDO(), symbol="redo", look="tool")
    to_review = kind is None and invites_review(match)
    dim = ".dim" * (undo_target(match) is None)
    watching = kind and local_seats(match) and not people_left(match)
    undo = button(words("play.undo"), routes.UNDO(), symbol="undo", look=f"tool{dim}")
    share = button(words("share.title"), routes.SHARE(), symbol="share", look="tool")
    study = "tool" if may_be_helped(match) else "tool.dim"
    return (
        friends.undo if friends else None if match.rated else undo,
        redo if match.undone else None,
        moment,
        button(words("play.hurry"), actions.HURRY(), symbol="last", look="tool.narrow-only")
        if watching and not match.undone
        else None,
        button(
            words("play.review"),
            routes.REVIEW(),
            symbol="review",
            look=study + ".primary" * to_review,
        ),
        button(words("home.board"), routes.ANALYSE(), symbol="analyse", look=f"{study}.wide-only"),
        friends.share if friends else share,
        button(words("play.menu"), actions.MENU(), symbol="menu", look="tool.menu"),
    )


def _step_up(match: Match, lineup: Lineup, words: Words) -> Element:
    computer = max(lineup.players, key=lambda player: player.level)
    if lineup.game is not match.record.game:
        label = words("play.next_board", board=size_name(lineup.game, words))
    elif computer.follows:
        label = words("coach.easier")
    elif computer.rating:
        label = words("play.next_rating", n=computer.rating)
    else:
        label = words("play.next_level", n=computer.level)
    return button(label, actions.STEP_UP(), symbol="play", look="tool")


def _pause(match: Match, look: str, words: Words) -> Element:
    label, symbol = ("play.go_on", "play") if match.paused else ("play.pause", "pause")
    return button(words(label), actions.PAUSE(), symbol=symbol, look=look)


@view_of(Resigning)
def _resigning(state: State, asked: Resigning, words: Words) -> Element:
    match, seats = in_hand(state), asked.seats
    labels = [words("play.resigns", colour=words.colour(match.position.colours[s])) for s in seats]
    named = zip(seats, labels if len(seats) > 1 else [words("play.resign")], strict=True)
    answers = [button(label, actions.RESIGN(str(seat)), look="danger") for seat, label in named]
    why = "play.resign_first" if asked.onward else "play.resign_rated"
    return dialog(
        words("play.resign_sure"),
        words("common.close"),
        h("p", words(why)) if match.at_stake else None,
        h("div.row.even", button(words("common.cancel"), actions.RESIGN("no")), answers),
    )


def _about(match: Match, words: Words) -> Element:
    facts = [
        rules_name(match.record.game, words),
        date_label(match.created, words),
        origin_name(match.origin, words),
    ]
    told = [header for header in match.record.headers if not states_result(header)]
    headers = [h("p", f"{isolated(key)}: {isolated(text)}") for key, text in told]
    name = h("b", isolated(match.name)) if match.name else None
    return h("div.note.about-game", name, h("p", " · ".join(filter(None, facts))), headers)


@view_of(Menu)
def _menu(state: State, _: Menu, words: Words) -> Element:
    match = in_hand(state)
    family, going = match.record.game.family, not match.position.over
    timed = going and match.clock and not match.has(Kind.REMOTE)
    watching = going and not people_left(match)

    def switch(label: str, name: str, symbol: str) -> Element:
        on = getattr(state.settings, name)
        return button(label, routes.TOGGLE(name), symbol=symbol, pressed=on)

    warn = button(
        words("play.warn"), WARN("on" * (not match.warn)), symbol="hint", pressed=match.warn
    )
    items = (
        button(words("new.title"), routes.NEW(family), symbol="plus"),
        button(words("play.rematch"), routes.REMATCH(), symbol="rematch")
        if match.has(Kind.REMOTE) and not going
        else None,
        _pause(match, "", words) if timed else None,
        button(words("play.hurry"), actions.HURRY(), symbol="last") if watching else None,
        button(words("play.analyse"), routes.ANALYSE(), symbol="analyse", look="narrow-only")
        if may_be_helped(match)
        else None,
        switch(words("play.aids"), "aids", "eye") if may_be_helped(match) else None,
        warn if local_seats(match) and may_stop(replace(match, warn=True)) else None,
        button(words("play.names"), actions.NAMES(), symbol="edit"),
        button(words("common.rules"), routes.OPEN(family), symbol="rules"),
        button(words("play.resign"), actions.RESIGN(), symbol="flag") if resigners(match) else None,
    )
    return dialog(words("play.menu"), words("common.close"), items, look="menu")


@view_of(Names)
def _names(state: State, _: Names, words: Words) -> Element:
    match = in_hand(state)
    usual, colours = rules_name(match.record.game, words), match.position.colours
    people = [
        text_field((stone_icon(colour), words.colour(colour)), actions.NAME, str(seat), player.name)
        for seat, (player, colour) in enumerate(zip(match.players, colours, strict=True))
        if player.kind is not Kind.COMPUTER
    ]
    form = h(
        "form.stack",
        text_field(words("play.game_name"), actions.NAME, "game", match.name, usual),
        people,
        h("button.button.primary", words("common.done"), type="submit"),
        data_submit=routes.CLOSE.name,
    )
    return dialog(words("play.names"), words("common.close"), form)
