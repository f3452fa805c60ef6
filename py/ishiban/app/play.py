"""The screen on which a game is played."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from zlib import crc32

from ishiban.app.clocks import charged
from ishiban.app.effects import Wake
from ishiban.app.events import Act
from ishiban.app.matches import in_hand, revised
from ishiban.app.narration import announced, arrival
from ishiban.app.phrase import phrase
from ishiban.app.scene import Mark, MarkKind, Scene
from ishiban.app.state import Screen, State
from ishiban.engine.messages import LEVELS, Answer, Request
from ishiban.games.game import move_name
from ishiban.games.position import TIMEOUT
from ishiban.games.refusal import BadMove, Reason, Refusal
from ishiban.records.match import HUMAN, Clock, Match
from ishiban.records.record import ROOT

_HINT_SECONDS = 1.0
_PONDER_SECONDS = 60.0
_DEFER_SECONDS = 5.0


class BadMoment(Reason):
    NOT_YOUR_TURN = "it is the computer's turn"
    NOT_LATEST = "an earlier position is shown"


class Asking(Enum):
    HINT = auto()
    RESIGN = auto()
    """The user has pressed Resign once, and has yet to confirm."""


@dataclass(frozen=True, slots=True)
class Play(Screen):
    viewing: int | None = None
    """The earlier node that is shown, or None to follow the game."""
    redo: tuple[tuple[int, ...], ...] = ()
    """The moves that each undo took back, the latest last."""
    asking: Asking | None = None
    hint: int | None = None
    thought: float = 0.0
    """How much of its budget the engine has spent on this turn."""
    paused: bool = False
    """The computer waits."""
    since: float | None = None
    """When the running clock was last charged."""
    deferring: float | None = None
    """Until when this tab leaves the thinking to another."""

    def route(self) -> Act:
        return Act("play")

    def node(self, match: Match) -> int:
        return match.record.end() if self.viewing is None else self.viewing

    def scene(self, state: State) -> Scene:
        match = in_hand(state)
        node, live = self.node(match), self.viewing is None
        return Scene(
            match.record.game,
            match.record[node].position,
            match.record.moves_to(node),
            playable=live and level_on_turn(match) == HUMAN,
            aids=state.settings.aids,
            marks=(Mark(MarkKind.BEST, self.hint),) if live and self.hint is not None else (),
        )

    def phase(self, state: State) -> str:
        level = level_on_turn(in_hand(state))
        if level is None:
            return "over"
        if level == HUMAN or self.paused:
            return "human"
        return "error" if state.engine == "failed" else "thinking"

    def moved(self, state: State, move: int) -> State:
        level = level_on_turn(in_hand(state))
        if level is None:
            raise Refusal(BadMove.GAME_OVER)
        if level != HUMAN:
            raise Refusal(BadMoment.NOT_YOUR_TURN)
        if self.viewing is not None:
            raise Refusal(BadMoment.NOT_LATEST)
        return self.advanced(state, TIMEOUT if self._flag_fell(state) else move)

    def advanced(self, state: State, move: int) -> State:
        """Make a move for the seat on turn, whoever holds it."""
        match = in_hand(state)
        before = match.position
        record, node = match.record.extended(match.record.end(), [move])
        after, clock = record[node].position, self.clock(state)
        if clock and before.seat is not None and self.since is not None and move != TIMEOUT:
            clock = charged(clock, before.seat, -clock.increment)
        state = revised(state, replace(match, record=record, clock=clock))
        state = announced(state, record.game, before, move, after)
        return resumed(state, Play(self.viewing, paused=self.paused))

    def stepped(self, state: State, steps: int) -> State:
        match = in_hand(state)
        record = match.record
        line = record.path_to(record.end())
        node = line[max(0, min(record[self.node(match)].ply + steps, len(line) - 1))]
        state = state.saying(*arrival(record, node))
        return state.showing(replace(self, viewing=None if node == line[-1] else node))

    def question(self, state: State) -> Request | None:
        match = in_hand(state)
        level = level_on_turn(match)
        if level is None or (level != HUMAN and (self.paused or self.deferring)):
            return None
        if level != HUMAN:
            return replace(_request(match), level=level)
        if self.asking is Asking.HINT:
            return replace(_request(match), seconds=_HINT_SECONDS)
        if state.visible and any(match.seats[seat] == LEVELS[-1] for seat in match.position.live):
            return replace(_request(match), seconds=_PONDER_SECONDS, lines=2)
        return None

    def pace(self, state: State) -> float:
        match = in_hand(state)
        return 0.25 if any(match.seats[seat] == HUMAN for seat in match.position.live) else 0.4

    def answered(self, state: State, answer: Answer) -> State:
        match = in_hand(state)
        computer = level_on_turn(match) != HUMAN
        if not computer and self.asking is not Asking.HINT:
            return state
        if not answer.final or answer.move is None:
            return state.showing(replace(self, thought=answer.progress))
        if computer:
            return self.advanced(state, answer.move)
        state = state.saying(phrase("told.hint", move=move_name(match.record.game, answer.move)))
        return state.showing(replace(self, asking=None, hint=answer.move, thought=0.0))

    def clock(self, state: State) -> Clock | None:
        """Return the clock as it reads now."""
        match = in_hand(state)
        seat = match.position.seat
        if match.clock is None or self.since is None or seat is None:
            return match.clock
        return charged(match.clock, seat, max(0.0, state.now - self.since))

    def _flag_fell(self, state: State) -> bool:
        clock, seat = self.clock(state), in_hand(state).position.seat
        return clock is not None and seat is not None and clock.left[seat] == 0

    def ticked(self, state: State) -> State:
        if self.deferring and state.now >= self.deferring:
            return state.showing(replace(self, deferring=None)).asking(Wake(0))
        if self.since is None:
            return state
        return self.advanced(state, TIMEOUT) if self._flag_fell(state) else state.asking(Wake(0.25))

    def suspended(self, state: State) -> State:
        if self.since is None:
            return state
        state = revised(state, replace(in_hand(state), clock=self.clock(state)))
        return state.showing(replace(self, since=state.now))

    def caught_up(self, state: State) -> State:
        """The other tab is presumably playing the computer's moves, so leave it time to."""
        match = in_hand(state)
        screen = Play(paused=HUMAN not in match.seats, deferring=state.now + _DEFER_SECONDS)
        return resumed(state, screen, match.updated).asking(Wake(_DEFER_SECONDS + 0.1))


def resumed(state: State, screen: Play, since: float | None = None) -> State:
    """Show the game in hand, and run its clock once the first move is made."""
    match = in_hand(state)
    if match.clock is None or match.position.over or match.record.end() == ROOT:
        return state.showing(replace(screen, since=None))
    return state.showing(replace(screen, since=since or state.now)).asking(Wake(0.25))


def level_on_turn(match: Match) -> int | None:
    """Return who is on turn: HUMAN, a level, or None once the game is over."""
    seat = match.position.seat
    return None if seat is None else match.seats[seat]


def _request(match: Match) -> Request:
    record = match.record
    moves = record.moves_to(record.end())
    seed = crc32(f"{match.id} {len(moves)}".encode()) >> 1
    return Request(0, record.game.name, record.setup, moves, seed=seed)
