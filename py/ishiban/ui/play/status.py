"""What the play screen says: whose turn it is and what just happened, or the result and why."""

from ishiban.games.position import Position
from ishiban.records.formats.text.results import stated_result
from ishiban.records.model.match import Match
from ishiban.records.model.players import Kind
from ishiban.records.model.record import ROOT
from ishiban.ui.common.layout import declarations, status
from ishiban.ui.core.advice import Advice
from ishiban.ui.core.controls import button
from ishiban.ui.core.markup import Element
from ishiban.ui.core.matches import own_seat
from ishiban.ui.core.names import player_name, rules_name
from ishiban.ui.core.narration import move_told, must_block, standing, verdict
from ishiban.ui.core.playing import hides, is_told_to_block
from ishiban.ui.core.routes import GOTO, REMATCH, TOGGLE
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words, isolated
from ishiban.ui.friends.api import Additions
from ishiban.ui.play.state import Play, invites_review, kind_on_turn
from ishiban.ui.tutor.api import WARNING_CARD


def play_status(
    state: State, screen: Play, match: Match, friends: Additions | None, words: Words
) -> Element:
    record, position, advice = match.record, match.position, screen.advice(state)
    if advice and advice.stops:
        return WARNING_CARD.call(advice, words)
    if screen.viewing is not None:
        total = record[record.end()].ply
        return status(
            words("play.viewing", n=record[screen.viewing].ply, total=total),
            _last_move(match, screen.viewing, words),
            aside=button(words("play.to_latest"), GOTO(total), look="primary"),
        )
    if friends and friends.status:
        return friends.status
    if position.seat is None:
        return _result(match, friends, words)
    headline, colour = words.of(standing(position)), words.colour(position.colours[position.seat])
    if match.paused:
        headline = words("play.paused")
    elif advice and advice.title:
        headline = words.of(advice.title)
    elif own_seat(match) == position.seat:
        headline = words("play.your_turn", colour=colour)
    busy = screen.phase(state) == "thinking" or bool(advice and not advice.said)
    progress = next((search.progress for search in state.searches.values()), 0.0)
    sound = button(
        words("settings.sound"),
        TOGGLE("sound"),
        symbol="sound" if state.settings.sound else "mute",
        look="bare.sound",
        pressed=state.settings.sound,
    )
    return status(
        headline,
        _detail(state, match, advice, busy, words),
        aside=declarations(state.scene, words) or (None if advice or match.undone else sound),
        progress=(progress, words("play.thinking")) if busy else None,
    )


def _detail(state: State, match: Match, advice: Advice | None, busy: bool, words: Words) -> str:
    game, seat = match.record.game, own_seat(match)
    if seat is not None and seat in match.position.out:
        return words.of(verdict(_went_out(match, seat)) or "")
    told = kind_on_turn(match) is Kind.LOCAL and is_told_to_block(match) and not hides(match)
    block = must_block(game, match.position) if told else None
    news = words.joined(_last_move(match, match.record.end(), words), words.of(block or ""))
    if match.position.verdict and not (advice or match.paused):
        return news
    if busy and state.engine != "failed":
        return words("play.engine_loading" if state.engine == "loading" else "play.thinking")
    if advice:
        return words.joined(*map(words.of, advice.said))
    if match.paused:
        return ""
    if stated := stated_result(match.record):
        return words("play.stated_result", result=isolated(stated))
    return news


def _result(match: Match, friends: Additions | None, words: Words) -> Element:
    """The card stands where the status did, so the final position stays in view."""
    position, seat = match.position, own_seat(match)
    headline, tone, reasons = words.of(standing(position)), "", [position]
    colour = None if position.winner is None else position.colours[position.winner]
    if position.winner is not None and colour is not None:
        winner, name = match.players[position.winner], words.colour(colour)
        if seat is not None:
            won = seat == position.winner
            headline = words("play.you_won" if won else "play.you_lost", colour=name)
            tone = "good" if won else "bad"
        elif winner.name:
            player = player_name(match.players, position.winner, words)
            headline = words("play.named_won", player=player, colour=name)
    if seat is not None and seat in position.out and _went_out(match, seat) is not position:
        reasons.insert(0, _went_out(match, seat))
    onward = button(
        words("play.rematch"), REMATCH(), look="" if invites_review(match) else "primary"
    )
    why = words.joined(*(words.of(verdict(reason) or "") for reason in reasons))
    return status(
        headline,
        why,
        colour=colour,
        tone=f"ended.{tone}",
        aside=friends.onward if friends else onward,
    )


def _went_out(match: Match, seat: int) -> Position:
    line = (match.record[node].position for node in match.record.path_to(match.record.end()))
    return next(position for position in line if seat in position.out)


def _last_move(match: Match, node: int, words: Words) -> str:
    record = match.record
    if node == ROOT:
        return rules_name(record.game, words)
    before = record[record[node].parent].position
    told = verdict(record[node].position) or move_told(record.game, before, record[node].move)
    return words.of(told or "")
