"""The screen on which a game is played."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from ishiban.games.game import LEVELS, mover, resignation
from ishiban.games.position import RESIGN, RESIGNATIONS, TIMEOUT
from ishiban.games.refusal import BadMove, Refusal
from ishiban.records.model.match import Match, Origin
from ishiban.records.model.players import Kind
from ishiban.ui.core.actions import Act
from ishiban.ui.core.advice import Advice
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.matches import BadMoment, in_hand, local_seats, own_seat
from ishiban.ui.core.narration import arrival
from ishiban.ui.core.playing import (
    TO_REST,
    advanced,
    awaits_verdict,
    flag_fell,
    hides,
    is_under_way,
    may_be_helped,
    may_stop,
    replied,
    request_for,
)
from ishiban.ui.core.routes import PLAY
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.state import Dialog, Screen, State
from ishiban.ui.play.tips import tip_for, without_tip
from ishiban.ui.tutor.api import WATCH, Advised

_PONDER_SECONDS = 60.0


@dataclass(frozen=True, slots=True)
class Resigning(Dialog):
    seats: tuple[int, ...]
    """Those that could resign when the question was put. It lapses if they change."""
    onward: Act | None = None
    """What the user wanted, and a rated game does not allow."""


@dataclass(frozen=True, slots=True)
class Play(Screen):
    plays: ClassVar[bool] = True
    viewing: int | None = None
    """The earlier node that is shown, or None to follow the game."""

    def route(self) -> Act:
        return PLAY()

    def node(self, match: Match) -> int:
        return match.record.end() if self.viewing is None else self.viewing

    def advice(self, state: State) -> Advice | None:
        """Return what is pointed out on the latest position: the tutor's word, or else a tip."""
        match = in_hand(state)
        if self.viewing is not None or hides(match):
            return None
        tip = tip_for(state, match) if kind_on_turn(match) is Kind.LOCAL else None
        return state[Advised].of(match) or (tip[1] if tip else None)

    def scene(self, state: State) -> Scene:
        match = in_hand(state)
        node, advice = self.node(match), self.advice(state) or Advice()
        return Scene(
            match.record.game,
            match.record[node].position,
            match.record.moves_to(node),
            playable=self.viewing is None
            and kind_on_turn(match) is Kind.LOCAL
            and not hides(match),
            aids=state.settings.aids and may_be_helped(match),
            marks=advice.marks,
            spotlight=advice.spotlight,
            covered=hides(match),
        )

    def phase(self, state: State) -> str:
        match = in_hand(state)
        kind = kind_on_turn(match)
        if kind is Kind.COMPUTER and not (match.paused or is_stopped(state)):
            return "error" if state.engine == "failed" else "thinking"
        return "over" if kind is None else "waiting" if kind is Kind.REMOTE else "human"

    def moved(self, state: State, move: int) -> State:
        match = in_hand(state)
        kind, position = kind_on_turn(match), match.position
        if kind is None:
            raise Refusal(BadMove.GAME_OVER)
        if flag_fell(match, state.elapsed):
            return advanced(state, TIMEOUT)
        if move == RESIGN or move in RESIGNATIONS:
            seat = own_seat(match) if move == RESIGN else None
            seat = mover(position, move) if seat is None else seat
            if seat is None or seat not in local_seats(match):
                raise Refusal(BadMoment.NOT_YOUR_SEAT)
            return advanced(state.showing(Play()), resignation(position, seat)).asking(TO_REST)
        for wrong, reason in (
            (kind is Kind.COMPUTER and is_stopped(state), BadMoment.GAME_STOPPED),
            (kind is Kind.COMPUTER, BadMoment.NOT_YOUR_TURN),
            (kind is Kind.REMOTE, BadMoment.FRIENDS_TURN),
            (hides(match), BadMoment.GAME_PAUSED),
            (self.viewing is not None, BadMoment.NOT_LATEST),
            (move == TIMEOUT and match.clock is None, BadMoment.NO_CLOCK),
        ):
            if wrong:
                raise Refusal(reason)
        if move in match.record.game.declarations(position):
            state = state.asking(TO_REST)
        return advanced(without_tip(state, match).showing(Play()), move)

    def stepped(self, state: State, steps: int) -> State:
        match = in_hand(state)
        record = match.record
        line = record.path_to(record.end())
        node = line[max(0, min(record[self.node(match)].ply + steps, len(line) - 1))]
        state = state.saying(*arrival(record, node))
        return state.showing(replace(self, viewing=None if node == line[-1] else node))

    def jobs(self, state: State) -> Iterator[Job]:
        """The top level thinks on its opponent's time."""
        match = in_hand(state)
        strongest = any(match.players[seat].level == LEVELS[-1] for seat in match.position.live)
        if strongest and state.visible and kind_on_turn(match) is Kind.LOCAL and not match.paused:
            request = replace(request_for(match), seconds=_PONDER_SECONDS, lines=2)
            yield Job(request, Priority.PONDER)

    def settled(self, before: State, state: State) -> State:
        """The tutor's code is not asked for until a move needs it, or the game is under way."""
        match = in_hand(state)
        watched = awaits_verdict(match) or (may_stop(match) and is_under_way(state, match))
        state = WATCH.call(before, state) if watched else replied(state)
        match, asked = in_hand(state), state.dialog
        if isinstance(asked, Resigning) and asked.seats != resigners(match):
            state = replace(state, dialog=None).asking(TO_REST)
        arrived = before.scene is None or before.scene.position != match.position
        if arrived and kind_on_turn(match) is Kind.LOCAL and (tip := tip_for(state, match)):
            state = state.saying(*tip[1].spoken)
        return state

    def caught_up(self, state: State) -> State:
        return state.showing(Play())


def is_stopped(state: State) -> bool:
    advice = state[Advised].of(in_hand(state))
    return advice is not None and advice.stops


def invites_review(match: Match) -> bool:
    """Of a finished game: the next step is its review, unless it was won here."""
    return match.origin is Origin.IMPORT or match.position.winner not in local_seats(match)


def resigners(match: Match) -> tuple[int, ...]:
    live = () if match.position.over else match.position.live
    return tuple(seat for seat in local_seats(match) if seat in live)


def kind_on_turn(match: Match) -> Kind | None:
    player = match.on_turn
    return player.kind if player else None
