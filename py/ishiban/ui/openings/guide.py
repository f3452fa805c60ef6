"""The guide's screen: a line with the map of its position on show."""

from dataclasses import dataclass, replace
from typing import ClassVar

from ishiban.engine.messages import Answer, Request
from ishiban.games.game import move_name
from ishiban.study.openings.data import twins
from ishiban.ui.common.exercise import Coaching
from ishiban.ui.core.actions import Act
from ishiban.ui.core.jobs import Job
from ishiban.ui.core.narration import announced
from ishiban.ui.core.routes import OPENINGS
from ishiban.ui.core.scene import Mark, MarkKind, Scene
from ishiban.ui.core.state import State
from ishiban.ui.openings.line import Line
from ishiban.ui.openings.wording import guidance

_MOST_MARKS = 5


@dataclass(frozen=True, slots=True)
class Guide(Line):
    lists: ClassVar[bool] = True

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

    def question(self, state: State) -> Request | None:
        return self.request

    def answered(self, state: State, job: Job, answer: Answer) -> State:
        return self.knowing(answer).shown(state) if answer.final else state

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
        return state if self.request else self.spoken(state)

    def coaching(self, state: State) -> Coaching:
        return guidance(self, state)
