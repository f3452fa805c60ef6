"""A teaching game, against the real engine."""

import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest

from ishiban.engine.service import Engine
from ishiban.study.review.grades import HOPELESS
from ishiban.study.review.inquiry import Inquiry, usual_search
from ishiban.ui.core.effects import Focus
from tests.ui.harness import Tab
from tools.toolchain import ROOT

THREAT = "rules=yavalath&seats=human,ai1&moves=d4,e1,f5,e2,c6,e4"
"""White must block at e3, and has a fair game after it."""
OPEN = "rules=yavalath&seats=human,ai1&moves=e5,a1,e6,a5"
solve = cache(Engine().solve)


def settled(tab):
    while tab.requests:
        tab.send(replace(solve(replace(tab.request, number=0)), number=tab.request.number))
    return tab


def stopped():
    return settled(settled(Tab(f"{THREAT}&warn=1")).type("i1"))


def is_warned(tab):
    return "data-warning" in tab.html


def test_play_stops_before_the_reply_and_shows_it():
    tab = stopped()
    assert is_warned(tab) and tab.phase == "human" and tab.moves.endswith("e4 i1")
    assert tab.spoken == "Wait: i1 loses the game. Black would win at once with e3."
    assert [tab.state.scene.game.format(m.move) for m in tab.state.scene.marks] == ["i1", "e3"]
    assert "take the move back" in tab.type("e3").alert


def test_a_trap_is_shown_to_its_end():
    tab = settled(Tab("rules=yavalath&seats=human,ai1&warn=1&moves=c3,e1,d3,e2").type("i5"))
    assert tab.spoken.endswith("After e4 you must block at e3, and that makes 3 in a row.")
    assert {*map(tab.state.scene.game.cell_name, tab.state.scene.spotlight)} == {"c3", "d3", "e3"}


def test_the_move_is_taken_back_once_however_often_that_is_asked():
    tab = settled(stopped().act("take-back").act("take-back").act("play-on"))
    assert not is_warned(tab) and tab.moves.endswith("c6 e4") and tab.last(Focus).selector == "main"
    assert 'data-action="redo"' in tab.html and 'data-action="hint"' in tab.html
    assert len(settled(tab.type("e3")).moves.split()) == 8 and not is_warned(tab)


def test_playing_on_brings_the_reply_at_once():
    tab = stopped().act("play-on").act("take-back")
    assert len(tab.moves.split()) == 8 and not is_warned(tab)


@pytest.mark.parametrize(
    "leave",
    [
        Tab.reload,
        lambda tab: settled(tab.act("home")).act("resume"),
        lambda tab: tab.act("step", "-1").act("step", "1"),
        lambda tab: tab.act("take-back").act("redo"),
    ],
)
def test_the_warning_is_there_on_coming_back(leave):
    tab = settled(leave(stopped()))
    assert is_warned(tab) and tab.moves.endswith("e4 i1")


def test_a_good_move_waits_for_one_short_search_beside_the_reply():
    tab = settled(Tab(f"{THREAT}&warn=1"))
    reply, look = tab.type("e3").requests
    assert reply.level == 1 and look.nodes <= Inquiry.of(tab.state.match.record).nodes / 4
    for request in reply, look:
        tab.send(replace(solve(replace(request, number=0)), number=request.number))
    assert len(tab.moves.split()) == 8


def test_a_losing_row_can_be_taken_back_and_is_left_in_peace_once_accepted():
    tab = settled(Tab(f"{OPEN}&warn=1")).type("e7")
    assert is_warned(tab) and tab.phase == "over" and "made 3 in a row" in tab.spoken
    assert "you lost" in tab.act("play-on").html and not is_warned(settled(tab.reload()))


def test_a_win_that_is_let_go_stops_play_and_one_that_is_only_put_off_does_not():
    link = "rules=yavalath&seats=human,ai1&warn=1&moves=e1,%s,e2,%s,e4,%s"
    assert "i5 misses a win" in settled(Tab(link % ("b3", "g5", "h2")).type("i5")).spoken
    assert not is_warned(settled(Tab(link % ("a1", "a5", "i1")).type("i5")))


@pytest.mark.parametrize(
    "link", [THREAT, f"{THREAT}&warn=0", f"{THREAT.replace('ai1', 'friend')}&warn=1"]
)
def test_a_link_stops_only_if_it_asks_and_never_with_a_friend(link):
    assert not is_warned(settled(Tab(link).type("i1")))


def test_it_is_on_for_a_newcomer_until_the_switch_and_never_in_a_rated_game():
    tab = Tab().act("start", "yavalath")
    assert tab.state.match.warn and tab.act("start", "edgecut").state.match.warn
    tab.act("new", "edgecut").act("choose", "rated=1").act("start")
    assert not tab.state.match.warn and 'data-action="warn"' not in tab.act("menu").html
    tab = settled(tab.open(f"{THREAT}&warn=1").type("i1")).act("warn")
    assert len(tab.moves.split()) == 8
    assert not tab.reload().act("start", "yavalath").state.match.warn


def test_a_player_of_an_earlier_release_is_not_stopped():
    tab = Tab()
    tab.storage["ishiban:settings"] = '{"lineups": ["yavalath 0 5"]}'
    assert not tab.reload().act("start", "edgecut").state.match.warn


def test_every_stop_of_a_careless_game_is_a_fault_in_its_review():
    tab, stops = Tab("rules=edgecut-6&seats=human,ai1&warn=1"), []
    while settled(tab).phase != "over" or is_warned(tab):
        game, position = tab.state.scene.game, tab.state.scene.position
        if is_warned(tab):
            stops.append(len(tab.moves.split()))
            tab.act("play-on")
        else:
            tab.type(game.format(game.legal_moves(position)[0]))
    *_, inquiry = Inquiry.of(tab.state.match.record).steps(solve)
    assert stops and {*stops} <= {fault.ply for fault in inquiry.report.faults}


def test_a_first_move_loads_none_of_the_tutor():
    script = """if True:
        import sys
        sys.path[:0] = ['py', '.']
        from tests.ui.harness import Tab
        assert Tab().act("start", "yavalath").type("e5").html
        print(*(name for name in sys.modules if ".tutor." in name or ".review" in name))"""
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert loaded.split() == ["ishiban.ui.tutor.api"]


def test_between_two_people_a_link_warns_the_one_who_moved_and_not_after_an_undo():
    tab = settled(Tab(f"{THREAT.replace('ai1', 'human')}&warn=1").type("i1"))
    assert is_warned(tab)
    assert not is_warned(settled(tab.act("play-on").type("e3").act("undo")))


def test_a_win_in_one_is_not_allowed_unwarned_however_poor_the_chances():
    tab = settled(Tab("rules=yavalath&seats=human,ai1&moves=a1,e1,a3,e2,i5,e4&warn=1"))
    assert solve(usual_search(tab.state.match.record, 6)).chances[0] < HOPELESS
    assert is_warned(settled(tab.type("i3")))
    assert not is_warned(settled(tab.act("take-back").type("e3")))
