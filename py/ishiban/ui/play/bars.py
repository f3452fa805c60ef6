"""A bar for each player at the board's edge: name, colour, clock, and whose turn it is."""

from math import ceil

from ishiban.games.position import Position
from ishiban.records.model.match import Match
from ishiban.ui.board import stone_icon
from ishiban.ui.board.descriptor import descriptor_of
from ishiban.ui.coach.api import RATING_NOTE, counts, mode_name
from ishiban.ui.core.markup import Element, h
from ishiban.ui.core.matches import own_seat
from ishiban.ui.core.names import player_name, time_label
from ishiban.ui.core.playing import may_be_helped, readings
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words

_SHORT_SECONDS = 20


def bars(
    state: State, match: Match, shown: Position, presence: tuple[str, ...], words: Words
) -> tuple[list[Element], Element]:
    """Return those at the far edge, and the user's own or else the first seat's."""
    signs = presence or ("",) * len(match.players)
    every = [_bar(state, match, shown, seat, sign, words) for seat, sign in enumerate(signs)]
    near = every.pop(own_seat(match) or 0)
    return every, near


def _bar(
    state: State, match: Match, shown: Position, seat: int, sign: str, words: Words
) -> Element:
    game, colour = match.record.game, shown.colours[seat]
    counted = state.settings.race and may_be_helped(match)
    race = descriptor_of(game.family).race if counted else None
    notes = [words.colour(colour)]
    if seat == own_seat(match):
        note = RATING_NOTE.call if counts(state, match) else mode_name
        notes += filter(None, [note(state, match, words)])
    if seat in shown.out and len(shown.colours) > 2:
        notes.append(words("play.out"))
    elif race and not (state.scene and state.scene.covered):
        notes.append(words.of(race(game, shown, colour)))
    on_turn, won = seat == shown.seat, seat == shown.winner
    tag = words("play.won_tag" if won else "play.turn_tag") if on_turn or won else ""
    there = h(f"span.presence.{sign}", words(f"friends.presence.{sign}")) if sign else None
    return h(
        "div.bar" + ".on-turn" * on_turn + ".won" * won,
        stone_icon(colour),
        h(
            "div",
            h("b", player_name(match.players, seat, words)),
            h("span", " · ".join(notes), there),
        ),
        h("span.tag", tag) if tag else None,
        _clock(state, match, seat, words) if match.clock else None,
    )


def _clock(state: State, match: Match, seat: int, words: Words) -> Element:
    left = readings(match, state.elapsed)[seat]
    running = seat == match.position.seat and not match.paused
    return h(
        "span.clock" + ".running" * running + ".short" * (left < _SHORT_SECONDS),
        time_label(left),
        role="timer",
        aria_description=words("new.clock"),
        data_clock=seat,
        data_seconds=ceil(left),
    )
