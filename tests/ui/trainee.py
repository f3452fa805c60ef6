"""A tab with a database of reviews and the real engine, whose computer plays what it is told."""

from dataclasses import replace

from ishiban.engine.scale import scale_of
from ishiban.study.coach.deck import Deck
from ishiban.ui.coach.api import dossier, standings
from ishiban.ui.core.effects import Download
from ishiban.ui.core.events import Tick
from ishiban.ui.review.api import FetchReview, KeepReview, ReviewFetched
from tests.study.reviewing import engine
from tests.ui.harness import Tab

WIN = "a1 b3 a2 c3 a4 a3"
"""The first seat drives the second onto a3."""
LOSS = "b3 a1 e9 a2 c3 a4 a3"
"""The first seat's c3 lets a4 drive it onto a3."""
DAY = 86_400


class Trainee(Tab):
    def __init__(self, *arguments, database=None, **options):
        self.database = {} if database is None else database
        super().__init__(*arguments, **options)

    def reload(self):
        return Trainee(storage=self.storage, now=self.now, skew=self.skew, database=self.database)

    def send(self, *events):
        start = len(self.effects)
        super().send(*events)
        for effect in self.effects[start:]:
            if isinstance(effect, KeepReview):
                self.database[effect.key] = effect.text
            elif isinstance(effect, FetchReview) and effect.key in self.database:
                self.send(ReviewFetched(effect.key, self.database[effect.key]))
        return self

    def plays(self, moves):
        """Both sides follow a script, so nothing is searched and no warning is wanted."""
        if self.state.match.warn:
            self.act("warn")
        for move in moves.split():
            self.answer(move) if self.phase == "thinking" else self.type(move)
        return self

    def game(self, moves, level=3, rules="yavalath", rated=1):
        self.now += 60
        return self.open(f"rules={rules}&seats=human,ai{level}&rated={rated}").plays(moves)

    def searched(self):
        while self.requests:
            request = self.request
            self.send(engine().solve(replace(request, nodes=request.nodes and 600)))
        return self

    def idled(self, rounds=2):
        for _ in range(rounds):
            self.now += 2
            self.send(Tick()).searched()
        return self

    @property
    def backup(self):
        return self.act("back-up").last(Download).text

    @property
    def steps(self):
        return [*standings(self.state).steps(scale_of("yavalath"))]

    @property
    def scores(self):
        return [step.result.score for step in self.steps]

    @property
    def deck(self):
        return dossier(self.state)[Deck]

    @property
    def toast(self):
        return self.words.of(self.state.toast or "")
