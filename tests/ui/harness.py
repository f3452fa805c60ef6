"""A tab without a browser: `update`, the store and the views, over storage that a test controls."""

import itertools
from collections import deque

import pytest

from ishiban.engine.messages import Answer
from ishiban.games.game import move_name, read_move
from ishiban.records.formats.saves import read_save
from ishiban.store.games import PREFIX
from ishiban.store.shelf import Unavailable
from ishiban.store.store import Store
from ishiban.ui.core import routes
from ishiban.ui.core.actions import Act
from ishiban.ui.core.effects import CARRIERS, Effect, Speak, Work
from ishiban.ui.core.events import EngineChanged
from ishiban.ui.core.jobs import Priority
from ishiban.ui.core.markup import to_html
from ishiban.ui.core.state import Device
from ishiban.ui.core.words import words_for
from ishiban.ui.shell.keeper import Keeper
from ishiban.ui.shell.update import first_state, update
from ishiban.ui.shell.view import page_view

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
    def __init__(self, link="", storage=None, session=None, now=1_700_000_000.0, skew=0, **device):
        self.storage = FakeStorage() if storage is None else storage
        self.session = FakeStorage() if session is None else session
        self.keeper = Keeper(Store(self.storage, self.session), self.send, pytest.fail)
        self.state = first_state(Device(**{"seed": next(_seeds), **device}))
        self.now, self.skew = now, skew
        """The time that has elapsed, and how far the device's date is ahead of it."""
        self.effects = []
        self.send(*self.keeper.opened(routes.HOME() if link else routes.RESUME(), ""))
        self.send(EngineChanged("compiled"), routes.LINK(link))

    def reload(self):
        return Tab(storage=self.storage, session=self.session, now=self.now, skew=self.skew)

    def send(self, *events):
        queue = deque(events)
        while queue:
            item = queue.popleft()
            if isinstance(item, Effect):
                self.effects.append(item)
                queue.extend(self.keeper.perform(item) if type(item) in CARRIERS else ())
            else:
                self.now += 0.001
                self.state, effects = update(self.state, item, *self.times())
                queue.extendleft(reversed(effects))
        return self

    def times(self):
        return self.now + self.skew, self.now

    def act(self, name, value=""):
        """Do what a control with this action and value does."""
        return self.send(Act.read(name, value))

    def open(self, link):
        return self.send(routes.LINK(link))

    def drop(self, *contents):
        files = ((f"file{n}.txt", content) for n, content in enumerate(contents, 1))
        return self.send(routes.FILES(tuple(files)))

    def type(self, text):
        return self.act("move", text)

    def look_at_storage(self):
        return self.send(*self.keeper.changed(None))

    def last(self, kind):
        return next(effect for effect in reversed(self.effects) if isinstance(effect, kind))

    @property
    def requests(self):
        """What the engine is to work on, the most urgent first, but for the unseen review."""
        work = next((e for e in reversed(self.effects) if isinstance(e, Work)), Work(()))
        return [job.request for job in work.jobs if job.priority is not Priority.AHEAD]

    @property
    def request(self):
        return self.requests[0]

    def answer(self, move, request=None):
        """Give the engine's final answer to a request, by default the most urgent."""
        game = self.state.scene.game
        return self.send(Answer((request or self.request).number, True, read_move(game, move)))

    @property
    def moves(self):
        scene = self.state.scene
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
