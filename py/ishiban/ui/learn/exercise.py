"""What lessons and puzzles share: the user plays one seat, and the page plays the others."""

from dataclasses import dataclass, replace

from ishiban.games.game import Game
from ishiban.games.position import Position
from ishiban.records.model.record import ROOT, Record
from ishiban.ui.core.actions import Action
from ishiban.ui.core.effects import Focus, Wake
from ishiban.ui.core.matches import begun
from ishiban.ui.core.narration import announced
from ishiban.ui.core.phrase import Phrase, phrase
from ishiban.ui.core.routes import ANALYSE
from ishiban.ui.core.state import Screen, State

SOLUTION = Action("solution", None)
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
    sentences: tuple[Phrase, ...]
    tone: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Exercise(Screen):
    record: Record
    start: int = ROOT
    """The node at which the user takes over."""
    node: int = ROOT
    plan: tuple[int, ...] = ()
    """The moves that are known to follow from the node."""
    due: float | None = None
    """When the page plays the first of them."""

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

    def coaching(self, state: State) -> Coaching:
        raise NotImplementedError

    def merits(self) -> dict[str, int]:
        """Return the progress that the user has earned here."""
        raise NotImplementedError

    def credited(self, state: State) -> State:
        gains = {key: n for key, n in self.merits().items() if n > state.progress.get(key, 0)}
        return replace(state, progress={**state.progress, **gains}) if gains else state

    def played(self, state: State, move: int) -> State:
        """Make a move for whoever is on turn, or raise Refusal."""
        record, node = self.record.extended(self.node, [move])
        plan = self.plan[1:] if self.plan[:1] == (move,) else ()
        state = announced(state, self.game, self.position, move, record[node].position)
        return replace(self, record=record, node=node, plan=plan).shown(state)

    def shown(self, state: State) -> State:
        """Put this screen up, and then either wait for the page's move or say how things stand."""
        state = self.credited(state)
        if self.plan and self.page_to_move:
            waiting = replace(self, due=state.elapsed + PAUSE_SECONDS)
            return state.showing(waiting).asking(Wake(PAUSE_SECONDS))
        screen = replace(self, due=None)
        return screen.spoken(state.showing(screen))

    def spoken(self, state: State) -> State:
        """A headline has no full stop, so it is spoken by itself."""
        coaching = self.coaching(state)
        state = state.saying(coaching.headline).saying(*coaching.sentences)
        return state.asking(_TO_NEXT_ACTION) if coaching.tone else state

    def ticked(self, state: State) -> State:
        """A tick may be early, or have been asked for by something else."""
        if self.due is None:
            return state
        if state.elapsed < self.due:
            return state.asking(Wake(_RECHECK_SECONDS))
        return self.played(state, self.plan[0])


def engine_wanted(state: State) -> tuple[Phrase, ...]:
    """Return what to say to a user who waits for the engine, if it is not running."""
    return () if state.engine == "compiled" else (phrase(f"puzzle.engine_{state.engine}"),)


def analysed(state: State, screen: Exercise) -> State:
    """Open the moves so far on the analysis board, as a game of their own."""
    return begun(state, screen.record.promoted(screen.node), study=True).then(ANALYSE())
