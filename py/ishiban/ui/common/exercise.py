"""Screens that teach: they coach above the board, and the page plays the other seats."""

from dataclasses import dataclass, replace

from ishiban.games.game import Game, move_cells
from ishiban.games.position import Position
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.board import BoardState
from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.core.actions import Action
from ishiban.ui.core.effects import Focus, Wake
from ishiban.ui.core.matches import begun
from ishiban.ui.core.narration import announced
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.routes import ANALYSE
from ishiban.ui.core.scene import Scene
from ishiban.ui.core.state import Screen, State

ANALYSE_EXERCISE = Action("analyse-puzzle", None)

PAUSE_SECONDS = 0.7
"""The page waits this long before each of its moves, so that the eye can follow."""
_RECHECK_SECONDS = 0.05

TO_BOARD = Focus(".board-surface")
_TO_NEXT_ACTION = Focus(".tools .primary")


@dataclass(frozen=True, slots=True)
class Coaching:
    """What stands above the board. `tone` is `good` or `bad` once an attempt has ended."""

    headline: Phrase
    sentences: tuple[Phrase | None, ...] = ()
    tone: str = ""

    @property
    def said(self) -> list[Phrase]:
        return [sentence for sentence in self.sentences if sentence]


@dataclass(frozen=True, slots=True, kw_only=True)
class Coached(Screen):
    due: float | None = None
    """When the page makes its move."""

    def coaching(self, state: State) -> Coaching:
        raise NotImplementedError

    def replied(self, state: State) -> State:
        """Make the page's move, now that the pause is over."""
        raise NotImplementedError

    def spoken(self, state: State) -> State:
        """A headline has no full stop, so it is spoken by itself."""
        coaching = self.coaching(state)
        state = state.saying(coaching.headline).saying(*coaching.said)
        return state.asking(_TO_NEXT_ACTION) if coaching.tone else state

    def paused(self, state: State) -> State:
        waiting = replace(self, due=state.elapsed + PAUSE_SECONDS)
        return state.showing(waiting).asking(Wake(PAUSE_SECONDS))

    def ticked(self, state: State) -> State:
        """A tick may be early, or have been asked for by something else."""
        if self.due is None:
            return state
        if state.elapsed < self.due:
            return state.asking(Wake(_RECHECK_SECONDS))
        return replace(self, due=None).replied(state)


@dataclass(frozen=True, slots=True, kw_only=True)
class Exercise(Coached):
    """The user plays one seat of a record."""

    record: Record
    start: int = ROOT
    """The node at which the user takes over."""
    node: int = ROOT
    plan: tuple[int, ...] = ()
    """The moves that are known to follow from the node."""
    helped: bool = False
    """A wrong move was played, or help was taken."""
    hinting: bool = False

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def position(self) -> Position:
        return self.record[self.node].position

    @property
    def seat(self) -> int:
        """The user's seat."""
        seat = self.record[self.start].position.seat
        assert seat is not None
        return seat

    @property
    def colour(self) -> int:
        return self.record[self.start].position.colours[self.seat]

    @property
    def rival_colour(self) -> int:
        """The opponent's colour, in a game of two."""
        return self.position.colours[1 - self.seat]

    @property
    def page_to_move(self) -> bool:
        return self.position.seat not in (None, self.seat)

    def merits(self, state: State) -> dict[str, int]:
        """Return the progress that the user has earned here."""
        return {}

    def credited(self, state: State) -> State:
        gains = {key: n for key, n in self.merits(state).items() if n > state.progress.get(key, 0)}
        return replace(state, progress={**state.progress, **gains}) if gains else state

    def played(self, state: State, move: int) -> State:
        """Make a move for whoever is on turn, or raise Refusal."""
        record, node = self.record.extended(self.node, [move])
        plan = self.plan[1:] if self.plan[:1] == (move,) else ()
        state = announced(state, self.game, self.position, move, record[node].position)
        return replace(self, record=record, node=node, plan=plan, hinting=False).shown(state)

    def replied(self, state: State) -> State:
        return self.played(state, self.plan[0])

    def opened(self, state: State) -> State:
        """The button that led here from another exercise may be gone, so the board is focused."""
        shown = self.shown(replace(state, dialog=None))
        return shown.asking(TO_BOARD) if isinstance(state.screen, Exercise) else shown

    def shown(self, state: State) -> State:
        """Put this screen up, and then either wait for the page's move or say how things stand."""
        state = self.credited(state)
        if self.plan and self.page_to_move:
            return self.paused(state)
        screen = replace(self, due=None)
        return screen.spoken(state.showing(screen))

    def settled(self, before: State, state: State) -> State:
        """A close-up gives way to the whole board when the page points at something outside it."""
        board = state[BoardState]
        if board.camera is None or self is before.screen:
            return state
        new = _pointed_at(self.scene(state)) - _pointed_at(before.scene)
        places = map(surface_of(self.game.name, False).centre, new)
        seen = all(map(board.camera.shows, places))
        return state if seen else state.keeping(replace(board, camera=None))


def _pointed_at(scene: Scene | None) -> set[int]:
    if scene is None:
        return set()
    moves = *scene.moves[-1:], *(mark.move for mark in scene.marks)
    return {*scene.spotlight, *(cell for move in moves for cell in move_cells(scene.game, move))}


def engine_wanted(state: State) -> Phrase | None:
    """Return what to say to a user who waits for the engine, if it is not running."""
    return None if state.engine == "compiled" else phrase(f"exercise.engine_{state.engine}")


@ANALYSE_EXERCISE.on(Exercise)
def _analyse(state: State, screen: Exercise, _: None) -> State:
    """Open the moves so far on the analysis board, as a game of their own."""
    state = replace(screen, helped=True).credited(state)
    return begun(state, screen.record.promoted(screen.node), study=True).then(ANALYSE())
