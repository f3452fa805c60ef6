"""The guide's screen: a line of moves, and what is known of each position on it."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import Game, move_name, play
from ishiban.games.position import Position
from ishiban.games.refusal import BadMove, Refusal
from ishiban.study.openings import guide
from ishiban.study.openings.data import stored_entry, twins
from ishiban.study.openings.repertoire import repertoire_of
from ishiban.study.openings.values import OPEN, Entry, Value
from ishiban.ui.core.actions import Act
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.narration import announced
from ishiban.ui.core.routes import OPENINGS
from ishiban.ui.core.scene import Mark, MarkKind, Scene, Tint
from ishiban.ui.core.state import Screen, State
from ishiban.ui.openings.wording import Told, guidance

_MOST_MARKS = 5


@dataclass(frozen=True, slots=True)
class Stop:
    """A position on the line."""

    position: Position
    proven: Value
    """What the move that led here proves for the player on turn."""
    entry: Entry
    searched: bool = False
    tints: tuple[Tint, ...] = ()

    @staticmethod
    def of(game: Game, position: Position, proven: Value, found: Entry | None = None) -> "Stop":
        """Where moves are too many to be weighed, only the first ones have a map."""
        entry, repertoire = (
            guide.appraised(game, position, proven, found),
            repertoire_of(game.family),
        )
        values = {move: entry.values.get(move, OPEN) for move in game.legal_moves(position)}
        whole = position == game.start and OPEN not in values.values() and repertoire.maps(game)
        shown = values.items() if whole or repertoire.weighs_all else ()
        tints = (
            Tint(move, value.verdict.value, value.percent, value.label) for move, value in shown
        )
        return Stop(position, proven, entry, found is not None, tuple(tints))

    @property
    def value(self) -> Value:
        return self.proven if self.proven.is_proven else self.entry.value


@dataclass(frozen=True, slots=True)
class Guide(Screen):
    game: Game
    moves: tuple[int, ...]
    stops: tuple[Stop, ...]
    """The start, and the position after each move."""
    ply: int
    """How many of the moves are on the board."""
    lists: ClassVar[bool] = True

    @staticmethod
    def at(game: Game, moves: tuple[int, ...]) -> "Guide":
        screen = Guide(game, (), (Stop.of(game, game.start, OPEN),), 0)
        for move in moves:
            screen = screen.after(move)
        return screen

    @property
    def here(self) -> Stop:
        return self.stops[self.ply]

    @property
    def played(self) -> tuple[int, ...]:
        return self.moves[: self.ply]

    @property
    def weighs_all(self) -> bool:
        return repertoire_of(self.game.family).weighs_all

    @property
    def unmapped(self) -> bool:
        """Every first move has a stored value, but only the best is marked."""
        return not self.here.tints and stored_entry(self.game, self.here.position) is not None

    def after(self, move: int) -> Self:
        """Return the screen one move on. The rest of the line stays if the move is its next."""
        if self.moves[self.ply : self.ply + 1] == (move,):
            return replace(self, ply=self.ply + 1)
        proven = guide.proven_by(self.here.entry.values.get(move, OPEN))
        stop = Stop.of(self.game, followed(self.game, self.here.position, move), proven)
        stops = (*self.stops[: self.ply + 1], stop)
        return replace(self, moves=(*self.played, move), stops=stops, ply=self.ply + 1)

    def line_name(self, plies: int) -> str:
        names = ",".join(move_name(self.game, move) for move in self.moves[:plies])
        return f"{self.game.name}/{names}"

    def route(self) -> Act:
        return OPENINGS(self.line_name(self.ply).removesuffix("/"))

    def scene(self, state: State) -> Scene:
        here, values = self.here, self.here.entry.values
        scene = Scene(self.game, here.position, self.played, playable=not here.position.over)
        if here.tints:
            return replace(scene, tints=here.tints)
        if self.unmapped:
            best = sorted(twins(self.game, here.position, here.entry.main[0]))
            marks = (Mark(MarkKind.BEST, move, move_name(self.game, move)) for move in best)
            return replace(scene, marks=tuple(marks))
        kinds = [MarkKind.BEST, *[MarkKind.CANDIDATE] * (_MOST_MARKS - 1)]
        labelled = zip(kinds, sorted(values, key=lambda move: -values[move].worth), strict=False)
        return replace(scene, marks=tuple(Mark(k, m, values[m].label) for k, m in labelled))

    @property
    def request(self) -> Request | None:
        here = self.here
        if here.searched:
            return None
        return guide.question(self.game, self.played, here.position, here.proven, here.entry)

    def question(self, state: State) -> Request | None:
        return self.request

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        return self.knowing(answer).shown(state) if answer.final else state

    def knowing(self, answer: Answer) -> Self:
        game, here = self.game, self.here
        stop = Stop.of(
            game, here.position, here.proven, guide.searched(game, here.position, answer)
        )
        stops = (*self.stops[: self.ply], stop, *self.stops[self.ply + 1 :])
        return replace(self, stops=stops)

    def moved(self, state: State, move: int) -> State:
        after = self.after(move)
        return after.shown(
            announced(state, self.game, self.here.position, move, after.here.position)
        )

    def stepped(self, state: State, steps: int) -> State:
        """Past the end of the line, a step follows the best move. Stepping ends a drill."""
        screen = self.viewed(self.ply)
        if steps == 1 and self.ply == len(self.moves) and self.here.entry.main:
            return screen.moved(state, self.here.entry.main[0])
        return screen.viewed(self.ply + steps).shown(state)

    def viewed(self, ply: int) -> "Guide":
        return Guide(self.game, self.moves, self.stops, max(0, min(ply, len(self.moves))))

    def shown(self, state: State) -> State:
        """Put this screen up, and say how things stand unless the engine is about to."""
        state = state.showing(self)
        if self.request:
            return state
        said = self.told(state)
        return state.saying(said.headline).saying(*said.sentences)

    def told(self, state: State) -> Told:
        return guidance(self, state)


def followed(game: Game, position: Position, move: int) -> Position:
    """Play a move of a line, in which nobody resigns; or raise Refusal."""
    if move < 0:
        raise Refusal(BadMove.UNREADABLE_MOVE, text=move_name(game, move))
    return play(game, position, move)
