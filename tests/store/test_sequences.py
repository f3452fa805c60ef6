"""Two tabs play rated and timed games while the date, the zone and the storage misbehave."""

import random

import pytest

from ishiban.engine.scale import scale_of
from ishiban.games.game import move_name
from ishiban.records.formats.backup import read_backup
from ishiban.records.formats.saves import read_save, read_summary, score_of
from ishiban.store.games import PREFIX
from ishiban.store.shelf import Unavailable
from ishiban.ui.coach.api import standings
from ishiban.ui.core import routes
from ishiban.ui.core.effects import Download
from ishiban.ui.core.events import Tick, VisibilityChanged
from ishiban.ui.core.keeping import Ledger, Unsaved
from ishiban.ui.core.playing import is_running, readings
from ishiban.ui.core.timekeeper import Timekeeper
from tests.ui.harness import FakeStorage, Tab

START, INCREMENT, SLACK = 9000, 2, 0.6
RULES = "yavalath-compact"
GAMES = (
    f"rules={RULES}&seats=human,ai2&rated=1&clock={START},{INCREMENT}",
    f"rules={RULES}&seats=ai5,human&rated=1",
    f"rules={RULES}&seats=human,ai3&clock={START},{INCREMENT}",
    f"rules={RULES}&clock={START},{INCREMENT}",
)


class Device(FakeStorage):
    """Its storage fails at a chosen write, once or from then on. It also keeps the true time."""

    time, skew, failing_in, lasting, failures = 1.8e9, 0.0, None, False, 0

    def write(self, key, text):
        if self.failing_in == 0 and len(text or "") > len(self.get(key, "")):
            self.failing_in, self.failures = 0 if self.lasting else None, self.failures + 1
            raise Unavailable(full=True)
        self.failing_in = self.failing_in and self.failing_in - 1
        super().write(key, text)


class Page(Tab):
    hidden = False

    def __init__(self, device, seed):
        self.timekeeper, self.opened = Timekeeper(device), device.time
        super().__init__(storage=device, seed=seed)

    def times(self):
        device, running = self.storage, is_running(self.state.match)
        date, monotonic = device.time + device.skew, device.time - self.opened
        return date, self.timekeeper.elapsed(date, monotonic, self.hidden, running)


def used(tab):
    """Return the seconds that the players of the game in hand have used, by their clocks."""
    match = tab.state.match
    earned = sum(move >= 0 for move in match.record.moves_to(match.record.end())[1:])
    return 2 * START + INCREMENT * earned - sum(readings(match, tab.state.elapsed))


def line(match):
    return match.record.moves_to(match.record.end())


class Run:
    def __init__(self, seed, zone):
        self.chance, self.zone, self.device = random.Random(seed), zone, Device()
        self.tabs = [Page(self.device, 1), Page(self.device, 2)]
        self.backups, self.loads, self.endings, self.checked = [], 2, set(), set()

    def step(self):
        chance, device = self.chance, self.device
        self.at = chance.choice((0, 0, 0, 1))
        tab, stale = self.tab, chance.random() < 0.1
        tab if stale else tab.look_at_storage()
        before, failures = tab.send(Tick()).state, device.failures
        spent, time = used(tab) if before.match and before.match.clock else None, device.time
        steps = [*standings(before).steps(scale_of(RULES))]
        doings = (self.move,) * 8 + (self.press,) * 5 + (self.wait,) * 3 + (self.reload,) * 2
        doings += (self.begin, self.resume, self.jump, self.jump, self.spoil, self.back_up)
        doing = chance.choice((*doings, self.restore))
        doing()
        tab, match = self.tab, self.tab.state.match
        lost = doing == self.reload and (before[Unsaved].problem or device.failures > failures)
        if spent is not None and match.id == before.match.id and not (stale or lost):
            self.check_clock(before.match, match, used(tab) - spent, device.time - time)
        if doing in (self.move, self.press) and not stale:
            self.check_rating(steps)
        if match and match.rated and score_of(match) is not None:
            self.endings.add(match.identity)
        assert standings(tab.state).results.keys() <= self.endings
        if not tab.state[Unsaved].problem:
            self.check_stored(before.match)

    @property
    def tab(self):
        return self.tabs[self.at]

    def check_clock(self, old, new, change, passed):
        """Only a move that is taken back takes its time along, and only one put back brings it."""
        shared = min(len(line(old)), len(line(new)))
        undone = sum(old.clock.spent[shared:])
        redone = sum(new.clock.spent[shared:])
        assert -undone - SLACK <= change <= passed + redone + SLACK
        if passed and is_running(old) and not old.on_turn.level:
            assert change >= passed - SLACK
        self.checked.add("undone" if undone else "clock")

    def check_rating(self, earlier):
        steps = standings(self.tab.state).steps(scale_of(RULES))
        assert steps[: len(earlier)] == earlier and len(steps) <= len(earlier) + 1
        assert len({step.result.game for step in steps}) == len(steps)
        for step in steps[len(earlier) :]:
            assert (step.after.mean >= step.before.mean) or step.result.score < 1
            self.checked.add(step.result.score)

    def check_stored(self, old):
        match, stored = self.tab.state.match, set("\n".join(self.device.values()).split("\n"))
        assert stored >= set(self.tab.state[Ledger].lines)
        if match and old and match.id == old.id and line(match) != line(old):
            assert line(read_save(self.device[PREFIX + match.id])) == line(match)

    def move(self):
        tab, scene = self.tab, self.tab.state.scene
        if scene is None or scene.position.over:
            return self.begin()
        name = move_name(scene.game, self.chance.choice(scene.game.legal_moves(scene.position)))
        name = "resign" if self.chance.random() < 0.08 else name
        tab.answer(name) if tab.phase == "thinking" and tab.requests else tab.type(name)
        return None

    def press(self):
        if self.tab.state.screen.plays and not self.tab.state.match.position.over:
            self.tab.act(self.chance.choice(("undo", "undo", "redo", "redo", "pause")))
            if self.tab.state.match.paused:
                self.tab.act("pause") if self.chance.random() < 0.7 else None

    def begin(self):
        match = self.tab.state.match
        if match is None or match.position.over or self.chance.random() < 0.3:
            self.tab.open(self.chance.choice(GAMES))

    def resume(self):
        names = [key.removeprefix(PREFIX) for key in self.device if key.startswith(PREFIX)]
        self.tab.act("resume", self.chance.choice(names[-3:] or [""]))

    def wait(self):
        self.device.time += self.chance.choice((3, 60))
        for tab in self.tabs:
            tab.send(Tick())

    def jump(self):
        self.device.skew = self.chance.choice((0, 0, -3600, 3600, -4e7, 4e7))
        self.zone(self.chance.choice(("UTC0", "JST-9", "PST8PDT")))
        for tab in self.tabs:
            tab.send(Tick())

    def reload(self):
        old = self.tab
        old.hidden, self.loads = True, self.loads + 1
        held = old.send(VisibilityChanged(False)).state.match
        new = self.tabs[self.at] = Page(self.device, self.loads)
        new.send(*new.keeper.arrived(routes.RESUME(), held.id if held else ""))

    def spoil(self):
        self.device.failing_in = self.chance.choice((None, None, 0, 1, 2, 3))
        self.device.lasting = self.chance.random() < 0.3

    def back_up(self):
        self.backups.append(self.tab.act("back-up").last(Download).text)

    def restore(self):
        """Here, or on a new device whose storage fails part of the way through."""
        if not self.backups:
            return
        text, device = self.chance.choice(self.backups), Device()
        self.tab.act("restore", text)
        device.failing_in = self.chance.randrange(12)
        other, backup = Tab(storage=device).act("restore", text), read_backup(text)
        if other.alert:
            assert "Nothing was stored" in other.alert and not device
        else:
            held = {read_summary(device[key]).identity for key in device if key.startswith(PREFIX)}
            assert held == {read_summary(entry).identity for entry in backup.games}
            assert set(other.reload().state[Ledger].lines) == set(backup.ledger)
        self.checked.add("refused" if other.alert else "restored")


@pytest.mark.parametrize("seed", range(4))
def test_no_time_comes_back_nothing_counts_twice_and_nothing_stored_is_missing(seed, zone):
    run = Run(seed, zone)
    for _ in range(700):
        run.step()
    assert run.checked >= {"clock", "undone", "refused", "restored", 0, 1}
