"""A tab without a browser: `update`, the store and the views, over storage that a test controls."""

import itertools
from collections import deque

from ishiban.app.effects import Download, Speak, Think
from ishiban.app.events import Act, EngineChanged, LinkOpened
from ishiban.app.keeping import StoreEffect
from ishiban.app.lineup import Home
from ishiban.app.state import Device, State
from ishiban.app.store.games import PREFIX
from ishiban.app.store.shelf import Unavailable
from ishiban.app.store.store import Store
from ishiban.app.update import update
from ishiban.engine.messages import Answer
from ishiban.games.game import move_name, read_move
from ishiban.records.saves import read_save
from ishiban.views.markup import to_html
from ishiban.views.shell import page_view
from ishiban.views.words import words_for

_seeds = itertools.count(1)


class FakeStorage(dict):
    """`refusing` is None while writes work, "full" or "blocked" while they do not."""

    refusing = None

    def keys(self):
        return list(self)

    def read(self, key):
        return self.get(key)

    def write(self, key, text):
        if self.refusing == "blocked" or (self.refusing and text is not None):
            raise Unavailable(full=self.refusing == "full")
        if text is None:
            self.pop(key, None)
        else:
            self[key] = text

    def games(self):
        """Return the main line of each stored game, as text, sorted."""
        records = [read_save(text).record for key, text in self.items() if key.startswith(PREFIX)]
        return sorted(notation(record.game, record.moves_to(record.end())) for record in records)


def notation(game, moves):
    return " ".join(move_name(game, move) for move in moves)


class Tab:
    def __init__(self, link="", storage=None, **device):
        self.storage = FakeStorage() if storage is None else storage
        self.store = Store(self.storage)
        self.state = State(Home(), Device(**{"seed": next(_seeds), **device}))
        self.now = 1_700_000_000.0
        self.effects = []
        self.send(*self.store.opened(Act("home" if link else "resume"), ""))
        self.send(EngineChanged("compiled"), LinkOpened(link))

    def send(self, *events):
        queue = deque(events)
        while queue:
            self.now += 0.001
            self.state, effects = update(self.state, queue.popleft(), self.now)
            self.effects += effects
            for effect in effects:
                for result in self.store.perform(effect) if isinstance(effect, StoreEffect) else ():
                    (self.effects if isinstance(result, Download) else queue).append(result)
        return self

    def act(self, name, value=""):
        return self.send(Act(name, value))

    def type(self, text):
        return self.act("move", text)

    def look_at_storage(self):
        return self.send(*self.store.changed(None))

    def last(self, kind):
        return next(effect for effect in reversed(self.effects) if isinstance(effect, kind))

    @property
    def request(self):
        return self.last(Think).request

    def answer(self, move, request=None):
        """Give the engine's final answer to a request, by default the latest."""
        game = self.state.screen.scene(self.state).game
        return self.send(Answer((request or self.request).number, True, read_move(game, move)))

    @property
    def moves(self):
        scene = self.state.screen.scene(self.state)
        return notation(scene.game, scene.moves)

    @property
    def phase(self):
        return self.state.screen.phase(self.state)

    @property
    def words(self):
        return words_for(self.state.language)

    @property
    def alert(self):
        return self.words.of(self.state.alert or "")

    @property
    def spoken(self):
        return self.words.joined(*map(self.words.of, self.last(Speak).messages))

    @property
    def html(self):
        return to_html(page_view(self.state))
