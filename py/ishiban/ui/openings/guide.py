"""The guide's screen: a line of moves, and what is known of each position on it."""

from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar, Self

from ishiban import assets
from ishiban.engine.messages import Answer, Request
from ishiban.games.game import Game, move_name, play
from ishiban.games.position import Position
from ishiban.games.refusal import BadMove, Reason, Refusal
from ishiban.study.openings import guide
from ishiban.study.openings.data import LOSS, OPEN, WIN, Entry, Value, files_of, stored_entry, twins
from ishiban.ui.core.actions import Act
from ishiban.ui.core.effects import Focus, Wake
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.matches import BadMoment
from ishiban.ui.core.narration import announced
from ishiban.ui.core.routes import OPENINGS
from ishiban.ui.core.scene import Mark, MarkKind, Scene, Tint
from ishiban.ui.core.state import Screen, State
from ishiban.ui.openings.wording import Told, told

PAUSE_SECONDS = 0.7
_RECHECK_SECONDS = 0.05
_MOST_MARKS = 5
"""In Edgecut, more values than this are drawn as a map."""


class BadOpening(Reason):
    NO_GUIDE = "the opening guide is for two players"
    DRILL_OVER = "this drill has ended"


@dataclass(frozen=True, slots=True)
class Stop:
    """A position on the line."""

    position: Position
    proven: Value
    """What the move that led here proves for the player on turn."""
    entry: Entry
    searched: bool = False

    @property
    def value(self) -> Value:
        return self.proven if self.proven.is_proven else self.entry.value


@dataclass(frozen=True, slots=True)
class Drill:
    seat: int
    start: int
    """The ply at which it began."""
    seed: int
    slip: int | None = None
    """A move of the user's that is not sound. It is pointed at, and not played."""
    checked: bool = False
    """The engine has been asked about that move."""
    hinted: bool = False
    due: float | None = None
    """When the page plays its move."""


@dataclass(frozen=True, slots=True)
class Guide(Screen):
    game: Game
    moves: tuple[int, ...]
    stops: tuple[Stop, ...]
    """The start, and the position after each move."""
    ply: int
    """How many of the moves are on the board."""
    loaded: bool
    drill: Drill | None = None
    lists: ClassVar[bool] = True

    @staticmethod
    def at(game: Game, moves: tuple[int, ...]) -> "Guide":
        """Raise Refusal if the moves cannot be played."""
        loaded = all(map(assets.is_on_hand, files_of(game)))
        entry = guide.appraised(game, game.start, OPEN) if loaded else Entry({})
        screen = Guide(game, (), (Stop(game.start, OPEN, entry),), 0, loaded)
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
    def drill_ended(self) -> bool:
        """A proven line is played to the end of the game, and any other to the end of the data."""
        here = self.here
        if self.drill is None or here.position.over:
            return self.drill is not None
        if here.searched and here.value == WIN != here.entry.value:
            return True
        return here.value not in (WIN, LOSS) and not stored_entry(self.game, here.position)

    @property
    def page_to_move(self) -> bool:
        return bool(self.drill and self.here.position.seat != self.drill.seat) and (
            not self.drill_ended
        )

    def after(self, move: int) -> Self:
        """Return the screen one move on. The rest of the line stays if the move is its next."""
        if self.moves[self.ply : self.ply + 1] == (move,) and not self.drill:
            return replace(self, ply=self.ply + 1)
        if move < 0:
            raise Refusal(BadMove.UNREADABLE_MOVE, text=move_name(self.game, move))
        position = play(self.game, self.here.position, move)
        value = self.here.entry.values.get(move, OPEN)
        proven = value.opposite if value in (WIN, LOSS) else OPEN
        entry = guide.appraised(self.game, position, proven) if self.loaded else Entry({})
        stops = (*self.stops[: self.ply + 1], Stop(position, proven, entry))
        return replace(self, moves=(*self.played, move), stops=stops, ply=self.ply + 1)

    def route(self) -> Act:
        names = ",".join(move_name(self.game, move) for move in self.played)
        return OPENINGS(f"{self.game.name}/{names}" if names else self.game.name)

    def scene(self, state: State) -> Scene:
        here, drill = self.here, self.drill
        playable = not (here.position.over or self.page_to_move or self.drill_ended)
        scene = Scene(self.game, here.position, self.played, playable=playable)
        if drill:
            kind = MarkKind.MISTAKE if self.doubted is None else MarkKind.CANDIDATE
            marks = [] if drill.slip is None else [Mark(kind, drill.slip)]
            marks += [Mark(MarkKind.BEST, move) for move in here.entry.main[: drill.hinted]]
            return replace(scene, marks=tuple(marks))
        values = here.entry.values
        if self.game.family == "edgecut" and (self.ply or len(values) <= 2 * _MOST_MARKS):
            kinds = [MarkKind.BEST, *[MarkKind.CANDIDATE] * (_MOST_MARKS - 1)]
            ranked = sorted(values, key=lambda move: -values[move].worth)
            labelled = zip(kinds, ranked, strict=False)
            return replace(scene, marks=tuple(Mark(k, m, values[m].label) for k, m in labelled))
        legal = self.game.legal_moves(here.position) if self.loaded else ()
        known = ((move, values.get(move, OPEN)) for move in legal)
        tints = (Tint(move, v.verdict.value, v.percent, v.label) for move, v in known)
        return replace(scene, tints=tuple(tints))

    def phase(self, state: State) -> str:
        if self.here.position.over or self.drill_ended:
            return "over"
        return "thinking" if self.page_to_move or not self.loaded else "human"

    @property
    def doubted(self) -> int | None:
        """A move in a drill that the guide knows too little about to judge without a search."""
        drill = self.drill
        if drill is None or drill.slip is None or drill.checked:
            return None
        value = self.here.entry.values.get(drill.slip, OPEN)
        return drill.slip if value == OPEN or (self.here.value == WIN and value != LOSS) else None

    @property
    def request(self) -> Request | None:
        here = self.here
        if self.doubted is not None:
            return guide.second_opinion(self.game, (*self.played, self.doubted))
        if here.searched or not self.loaded or self.drill_ended:
            return None
        return guide.question(self.game, self.played, here.position, here.proven, here.entry)

    def question(self, state: State) -> Request | None:
        return self.request

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        if not answer.final:
            return state
        here, move = self.here, self.doubted
        if move is None:
            found = guide.searched(self.game, here.position, answer)
            entry = guide.appraised(self.game, here.position, here.proven, found)
            return self._knowing(replace(here, entry=entry, searched=True)).shown(state)
        after = play(self.game, here.position, move)
        value = guide.searched(self.game, after, answer).value.opposite
        entry = replace(here.entry, values={**here.entry.values, move: value})
        return self._knowing(replace(here, entry=entry))._judged(state, move, checked=True)

    def _knowing(self, here: Stop) -> Self:
        return replace(self, stops=(*self.stops[: self.ply], here, *self.stops[self.ply + 1 :]))

    def moved(self, state: State, move: int) -> State:
        if self.drill_ended:
            raise Refusal(BadOpening.DRILL_OVER)
        if self.page_to_move:
            raise Refusal(BadMoment.NOT_YOUR_TURN)
        return self._judged(state, move, checked=False)

    def _judged(self, state: State, move: int, checked: bool) -> State:
        after, here = self.after(move), self.here
        if self.drill is None or guide.is_sound(here.entry.values.get(move, OPEN), here.value):
            return self._played(state, after)
        return replace(self, drill=replace(self.drill, slip=move, checked=checked)).shown(state)

    def _played(self, state: State, after: "Guide") -> State:
        drill = after.drill and replace(after.drill, slip=None, hinted=False, due=None)
        move, position = after.played[-1], after.here.position
        state = announced(state, self.game, self.here.position, move, position)
        return replace(after, drill=drill).shown(state)

    def stepped(self, state: State, steps: int) -> State:
        """Past the end of the line, a step follows the best move. Stepping ends a drill."""
        screen = replace(self, drill=None)
        if steps == 1 and self.ply == len(self.moves) and self.here.entry.main:
            return screen._played(state, screen.after(self.here.entry.main[0]))
        return replace(screen, ply=max(0, min(self.ply + steps, len(self.moves)))).shown(state)

    def shown(self, state: State) -> State:
        """Put this screen up, and then either wait for the page's move or say how things stand."""
        if self.drill and self.page_to_move and self.request is None:
            waiting = replace(self, drill=replace(self.drill, due=state.now + PAUSE_SECONDS))
            return state.showing(waiting).asking(Wake(PAUSE_SECONDS))
        state = state.showing(self)
        if self.request is not None or not self.loaded:
            return state
        said = self.told(state)
        state = state.saying(said.headline).saying(*said.sentences)
        return state.asking(Focus(".tools .primary")) if self.drill_ended else state

    def told(self, state: State) -> Told:
        return told(self, state)

    def ticked(self, state: State) -> State:
        if self.drill is None or self.drill.due is None:
            return state
        if state.now < self.drill.due:
            return state.asking(Wake(_RECHECK_SECONDS))
        return self._played(state, self.after(self._reply(Random(self.drill.seed + self.ply))))

    def _reply(self, chance: Random) -> int:
        """Draw a main move, turned any way. A first move is one that leaves the user a game."""
        position, entry = self.here.position, self.here.entry
        moves = list(entry.main or self.game.legal_moves(position)[:1])
        if not self.ply and self.game.family == "yavalath":
            every = guide.distinct(self.game, position, entry.values)
            moves = [move for move in every if entry.values[move] != WIN]
        return chance.choice(sorted(twins(self.game, position, chance.choice(moves))))
