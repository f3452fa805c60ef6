"""The play screen."""

from math import ceil

from ishiban.app.matches import in_hand
from ishiban.app.narration import move_told, standing, verdict
from ishiban.app.play import Asking, Play, level_on_turn
from ishiban.app.play_actions import undo_target
from ishiban.app.state import State
from ishiban.records.match import HUMAN, Match
from ishiban.records.record import ROOT
from ishiban.views.board import stone_icon
from ishiban.views.controls import button
from ishiban.views.markup import Child, Element, h
from ishiban.views.names import move_label, player_name, rules_name
from ishiban.views.table import (
    aids_tool,
    declarations,
    history,
    move_box,
    share_panel,
    status,
    table,
)
from ishiban.views.words import Words


def play_view(state: State, screen: Play, words: Words) -> Element:
    match = in_hand(state)
    game, node = match.record.game, screen.node(match)
    panel = (
        share_panel(state, match, node, words),
        _seats(screen, match, words),
        history(game, match.record.moves_to(match.record.end()), match.record[node].ply, words),
        move_box(game.family, words),
        _more(screen, match, words),
    )
    return table(
        state,
        words,
        title=match.name or rules_name(game, words),
        status=_status(state, screen, match, words),
        tools=_tools(state, screen, match, words),
        panel=panel,
    )


def _status(state: State, screen: Play, match: Match, words: Words) -> Element:
    if screen.viewing is not None:
        record = match.record
        ply, total = record[screen.viewing].ply, record[record.end()].ply
        return status(
            words("play.viewing", n=ply, total=total),
            _last_move(match, screen.viewing, words),
            aside=button(words("play.to_latest"), "goto", str(total), look="primary"),
        )
    position = match.position
    if position.seat is None:
        return _result(match, words)
    colour, level = position.colours[position.seat], match.seats[position.seat]
    if screen.asking is Asking.RESIGN:
        answers = (
            button(words("play.resign"), "resign", "yes", look="danger"),
            button(words("common.cancel"), "resign", "no"),
        )
        return status(words("play.resign_sure"), colour=colour, aside=answers)
    headline, detail = words.of(standing(position)), _last_move(match, match.record.end(), words)
    busy = screen.asking is Asking.HINT or (level != HUMAN and not screen.paused)
    if busy and state.engine != "failed":
        detail = words("play.engine_loading" if state.engine == "loading" else "play.thinking")
    elif screen.hint is not None:
        detail = words("told.hint", move=move_label(match.record.game, screen.hint, words))
    if level == HUMAN and match.seats.count(HUMAN) == 1:
        headline = words("play.your_turn", colour=words.colour(colour))
    return status(
        headline,
        detail,
        colour=colour,
        aside=(declarations(screen.scene(state), words), _clocks(state, screen, match, words)),
        progress=(screen.thought, words("play.thinking")) if busy else None,
    )


def _result(match: Match, words: Words) -> Element:
    position = match.position
    headline, tone = words.of(standing(position)), ""
    colour = None if position.winner is None else position.colours[position.winner]
    if position.winner is not None and colour is not None and match.seats.count(HUMAN) == 1:
        won = match.seats[position.winner] == HUMAN
        headline = words("play.you_won" if won else "play.you_lost", colour=words.colour(colour))
        tone = "good" if won else "bad"
    return status(headline, words.of(verdict(position) or ""), colour=colour, tone=tone)


def _last_move(match: Match, node: int, words: Words) -> str:
    record = match.record
    if node == ROOT:
        return rules_name(record.game, words)
    before = record[record[node].parent].position
    told = verdict(record[node].position) or move_told(record.game, before, record[node].move)
    return words.of(told or "")


def _clocks(state: State, screen: Play, match: Match, words: Words) -> Element | None:
    clock, position = screen.clock(state), match.position
    if clock is None:
        return None
    faces = [
        h(
            "span.running" if seat == position.seat else "span",
            stone_icon(colour),
            h("span.unseen", words.colour(colour)),
            "{}:{:02}".format(*divmod(ceil(clock.left[seat]), 60)),
        )
        for seat, colour in enumerate(position.colours)
    ]
    return h("div.clocks", faces, role="timer", aria_label=words("new.clock"))


def _tools(state: State, screen: Play, match: Match, words: Words) -> Child:
    level = level_on_turn(match)
    if level is None:
        second = button(words("play.rematch"), "rematch", symbol="rematch", look="tool")
    elif HUMAN not in match.seats:
        label, symbol = ("play.go_on", "play") if screen.paused else ("play.pause", "pause")
        second = button(words(label), "pause", symbol=symbol, look="tool")
    else:
        second = button(words("play.hint"), "hint", symbol="hint", look="tool", off=level != HUMAN)
    return (
        button(
            words("play.undo"),
            "undo",
            symbol="undo",
            look="tool.dim" if undo_target(match) is None else "tool",
        ),
        second,
        aids_tool("aids", state.settings.aids, words),
        button(
            words("play.review"),
            "review",
            symbol="review",
            look="tool" + ".primary" * (level is None),
        ),
        button(words("share.title"), "share", symbol="share", look="tool"),
    )


def _more(screen: Play, match: Match, words: Words) -> Element:
    game = match.record.game
    return h(
        "div.row.even",
        button(words("new.title"), "new", game.family, symbol="plus"),
        button(words("play.resign"), "resign", symbol="flag", off=level_on_turn(match) != HUMAN),
        button(words("play.redo"), "redo", symbol="redo", off=not screen.redo),
        button(words("play.analyse"), "analyse", symbol="analyse"),
        button(words("common.rules"), "open", game.family, symbol="rules"),
    )


def _seats(screen: Play, match: Match, words: Words) -> Element:
    position = match.record[screen.node(match)].position
    return h(
        "ul.seats",
        (
            h(
                "li.on-turn" if seat == position.seat else "li",
                stone_icon(colour),
                h("b", player_name(match.seats, seat, words)),
                h("span", words("play.out") if seat in position.out else words.colour(colour)),
            )
            for seat, colour in enumerate(position.colours)
        ),
    )
