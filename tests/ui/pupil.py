"""A tab on a lesson or a puzzle, whose pauses pass at once and whose engine is the real one."""

from functools import cache

from ishiban.engine.service import Engine
from ishiban.games.game import move_name
from ishiban.ui.common.exercise import PAUSE_SECONDS
from ishiban.ui.core.actions import Act
from ishiban.ui.core.events import Tick
from ishiban.ui.core.keeping import Arrived
from tests.ui.harness import Tab

engine = cache(Engine)


class Pupil(Tab):
    @property
    def screen(self):
        return self.state.screen

    @property
    def coaching(self):
        told = self.screen.coaching(self.state)
        return " | ".join(map(self.words.of, (told.headline, *told.said)))

    @property
    def tone(self):
        return self.screen.coaching(self.state).tone

    def wait(self):
        """Let the page make its moves, and the engine answer, until the user is needed."""
        while True:
            if self.screen.due is not None:
                self.now += PAUSE_SECONDS
                self.send(Tick())
            elif self.requests:
                self.send(engine().solve(self.request))
            else:
                return self

    def play(self, move):
        return self.type(
            move if isinstance(move, str) else move_name(self.screen.game, move)
        ).wait()

    def reloaded(self):
        route = self.screen.route()
        return Pupil(storage=self.storage).send(
            Arrived(Act.read(route.name, route.text), self.state.match)
        )
