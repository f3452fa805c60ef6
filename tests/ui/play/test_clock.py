import re

import pytest

from ishiban.ui.core.effects import Download
from ishiban.ui.core.events import Tick
from ishiban.ui.core.timekeeper import Timekeeper
from tests.ui.harness import FakeStorage, Tab


def seconds(tab):
    faces = re.findall(r'data-clock="(\d)" data-seconds="(\d+)"', tab.send(Tick()).html)
    return tuple(int(left) for _, left in sorted(faces))


@pytest.fixture
def timed():
    tab = Tab().act("new", "yavalath").act("choose", "seat1=0").act("choose", "clock=0")
    return tab.act("start").type("e5")


def test_a_clock_charges_the_mover_and_adds_the_increment(timed):
    timed.now += 30
    assert timed.type("d4").state.match.clock.left == pytest.approx((180, 152), abs=0.1)


@pytest.mark.parametrize("notice", [lambda tab: tab.send(Tick()), lambda tab: tab.type("d4")])
def test_a_fallen_flag_loses(timed, notice):
    timed.now += 181
    assert (notice(timed).moves, timed.state.match.position.winner) == ("e5 timeout", 0)


def test_only_a_move_that_is_taken_back_takes_its_time_along(timed):
    for _ in range(10):
        timed.now += 7
        timed.type("d4").now += 5
        timed.act("undo")
    assert seconds(timed) == (130, 180)
    timed.now += 60
    assert seconds(timed.reload().act("redo")) == (130, 115)


def test_an_older_backup_gives_no_time_back(timed):
    backup = timed.type("d4").act("back-up").last(Download).text
    timed.now, timed.skew = timed.now + 60, -3600
    assert seconds(timed.act("undo").act("import", backup)) == (120, 180) and timed.moves == "e5"
    assert seconds(timed.act("redo").act("import", backup)) == (120, 182)
    elsewhere = Tab(now=timed.now + 10**6).act("import", backup).reload()
    assert seconds(elsewhere) == (180, 182)


def test_a_clock_stands_while_its_game_is_put_down_or_deleted(timed):
    first = timed.state.match.id
    timed.now += 10
    timed.open("rules=yavalath&moves=a1").now += 1000
    assert seconds(timed.act("resume", first)) == (180, 170)
    timed.act("library").act("delete", first).now += 1000
    assert seconds(timed.act("undelete").act("resume", first)) == (180, 170)


def test_the_library_tells_when_time_has_run_out(timed):
    other = Tab("rules=yavalath&moves=a1")
    other.storage.update(timed.storage)
    other.now += 200
    assert "Out of time" in other.act("library").html
    timed.act("library").now += 200
    assert "Won by Player 1" in timed.send(Tick()).html and "In progress" not in timed.html


def test_undo_after_a_timeout_says_what_it_grants(timed):
    timed.now += 30
    timed.type("d4 a1").now += 200
    assert seconds(timed) == (182, 0)
    assert "Black gets back the 2:32" in timed.act("undo").html and seconds(timed) == (182, 152)


@pytest.mark.parametrize("screen", ["library", "home", "analyse", "review"])
def test_a_clock_runs_on_other_screens_and_in_other_tabs(timed, screen):
    timed.act(screen).now += 10
    assert seconds(timed) == seconds(timed.reload()) == (180, 170)
    timed.now += 1000
    assert "Black ran out of time" in timed.send(Tick()).html
    assert timed.storage.games() == ["e5 timeout"]


def test_a_pause_hides_the_position_and_lasts_until_it_is_ended(timed):
    timed.now += 10
    timed.act("pause").now += 1000
    tab = timed.reload()
    assert seconds(tab) == (180, 170) and "data-cell" not in tab.html and "e5<" not in tab.html
    assert "paused" in tab.type("d4").alert
    tab.act("analyse").now += 5
    assert seconds(tab.act("play")) == (180, 170) and "No moves yet" not in tab.html


def test_the_clocks_are_always_on_show_and_the_choice_is_remembered(timed):
    assert seconds(timed.act("step", "-1")) == seconds(timed.act("resign")) == (180, 180)
    assert seconds(timed.act("resign", "1")) == (180, 180)
    assert seconds(timed.reload().act("start", "yavalath")) == (180, 180)


def test_timeout_cannot_be_typed_without_a_clock():
    tab = Tab("rules=yavalath").type("timeout")
    assert "no clock" in tab.alert and tab.moves == ""


def test_the_computer_fits_its_time_and_never_loses_by_a_closed_page():
    tab = Tab("rules=yavalath&seats=human,ai8&clock=10,0").type("e5")
    assert tab.request.seconds == 0.5
    tab.now += 5000
    assert seconds(tab.answer("d4")) == (10, 10) and tab.phase == "human"


START = 1_700_000_000


@pytest.mark.parametrize(
    ("readings", "elapsed"),
    [
        ([(-3595, 5, False), (10, 10, False)], 10),  # set back, and right again
        ([(1, 1, True), (-3595, 5, False), (-3594, 6, True), (10, 10, False)], 10),  # unseen
        ([(3605, 5, False)], 5),  # set forward in sight
        ([(1, 1, True), (601, 2, False)], 601),  # asleep
        ([(60, 60, False), (-3540, 60, True)], 60),  # set back before a reload
    ],
)
def test_only_elapsed_time_counts(readings, elapsed):
    storage = FakeStorage()
    keeper = Timekeeper(storage)
    assert keeper.elapsed(START, 0, False, False) == START and not storage
    for date, monotonic, hidden in readings:
        told = keeper.elapsed(START + date, monotonic, hidden, True)
    assert told == Timekeeper(storage).elapsed(START + date, 0, False, False) == START + elapsed


def test_a_tab_that_was_idle_while_the_date_changed_takes_the_time_of_the_one_that_plays():
    storage = FakeStorage()
    idle, playing = Timekeeper(storage), Timekeeper(storage)
    idle.elapsed(START, 0, False, False)
    playing.elapsed(START - 9000, 0, False, False)
    told = playing.elapsed(START - 8990, 10, False, True)
    assert idle.elapsed(START - 8990, 10, False, False) == told
