"""The screen on which a game is played."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from ishiban.engine.messages import Answer
from ishiban.games.game import LEVELS, mover, resignation
from ishiban.games.position import RESIGN, RESIGNATIONS, TIMEOUT
from ishiban.games.refusal import BadMove, Refusal
from ishiban.records.model.match import Match
from ishiban.records.model.players import Kind
from ishiban.records.model.record import ROOT
from ishiban.study.review.reasons import hint_of, hint_request
from ishiban.ui.board.descriptor import descriptor_of
from ishiban.ui.core.actions import Act
from ishiban.ui.core.effects import Focus
from ishiban.ui.core.jobs import Job, Priority
from ishiban.ui.core.matches import BadMoment, in_hand, local_seats, own_seat
from ishiban.ui.core.narration import arrival
from ishiban.ui.core.playing import advanced, flag_fell, may_be_helped, request_for
from ishiban.ui.core.routes import PLAY
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.state import Dialog, Screen, State
from ishiban.ui.play.hints import Hinting

_PONDER_SECONDS = 60.0
TO_REST = Focus("main")
"""For when the button that was pressed has gone: here another Enter does nothing."""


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
    hinting: Hinting | None = None
    guided: bool = False
    """This is the user's first game of its kind."""

    def route(self) -> Act:
        return PLAY()

    def node(self, match: Match) -> int:
        return match.record.end() if self.viewing is None else self.viewing

    def hint(self, match: Match) -> Hinting | None:
        return self.hinting if self.hinting and self.hinting.node == self.node(match) else None

    def first_move(self, match: Match) -> int | None:
        game = match.record.game
        name = descriptor_of(game.family).first_move
        return game.parse(name) if name and self.guided and match.record.end() == ROOT else None

    def scene(self, state: State) -> Scene:
        match = in_hand(state)
        node, hint = self.node(match), self.hint(match)
        first = self.first_move(match)
        marks = () if first is None else (Mark(MarkKind.BEST, first),)
        return Scene(
            match.record.game,
            match.record[node].position,
            match.record.moves_to(node),
            playable=self.viewing is None
            and kind_on_turn(match) is Kind.LOCAL
            and not hides(match),
            aids=state.settings.aids and may_be_helped(match),
            marks=hint.marks if hint else marks,
            spotlight=hint.spotlight if hint else (),
            covered=hides(match),
        )

    def phase(self, state: State) -> str:
        match = in_hand(state)
        kind = kind_on_turn(match)
        if kind is Kind.COMPUTER and not match.paused:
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
        return advanced(state.showing(Play(guided=self.guided)), move)

    def stepped(self, state: State, steps: int) -> State:
        match = in_hand(state)
        record = match.record
        line = record.path_to(record.end())
        node = line[max(0, min(record[self.node(match)].ply + steps, len(line) - 1))]
        state = state.saying(*arrival(record, node))
        return state.showing(replace(self, viewing=None if node == line[-1] else node))

    def jobs(self, state: State) -> Iterator[Job]:
        """A hint; or else the top level thinks on its opponent's time."""
        match = in_hand(state)
        hint = self.hint(match)
        if kind_on_turn(match) is not Kind.LOCAL or match.paused:
            return
        if hint and hint.hint is None:
            asked = request_for(match)
            yield Job(hint_request(asked.rules, asked.setup, asked.moves), Priority.ASKED)
        elif state.visible and any(
            match.players[s].level == LEVELS[-1] for s in match.position.live
        ):
            request = replace(request_for(match), seconds=_PONDER_SECONDS, lines=2)
            yield Job(request, Priority.PONDER)

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if job.priority is Priority.PONDER or not answer.final or answer.move is None:
            return state
        match = in_hand(state)
        game = match.record.game
        hinting = Hinting(match.record.end(), hint_of(game, match.position, answer))
        state = state.saying(*hinting.spoken(game))
        return state.showing(replace(self, hinting=hinting))

    def settled(self, before: State, state: State) -> State:
        asked = state.dialog
        if isinstance(asked, Resigning) and asked.seats != resigners(in_hand(state)):
            return replace(state, dialog=None).asking(TO_REST)
        return state

    def caught_up(self, state: State) -> State:
        return state.showing(Play())


def resigners(match: Match) -> tuple[int, ...]:
    live = () if match.position.over else match.position.live
    return tuple(seat for seat in local_seats(match) if seat in live)


def kind_on_turn(match: Match) -> Kind | None:
    player = match.on_turn
    return player.kind if player else None


def hides(match: Match) -> bool:
    """A pause that stops a clock hides the position."""
    return match.paused and match.clock is not None
