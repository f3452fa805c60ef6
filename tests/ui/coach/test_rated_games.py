import subprocess
import sys

import pytest

from ishiban.engine.scale import scale_of
from ishiban.records.model.players import levels_of
from ishiban.ui.core.effects import Download
from tests.ui.trainee import DAY, LOSS, WIN, Trainee
from tools.toolchain import ROOT

SCALE = scale_of("yavalath")
DOOMED = LOSS.rpartition(" ")[0]
AHEAD = "a1 b3 a2 c3"


def test_a_rating_is_provisional_until_its_range_is_narrow():
    tab = Trainee().game(WIN)
    (won,) = tab.steps
    assert won.after.mean > won.before.mean and won.after.deviation < won.before.deviation
    assert f'data-rating="{round(won.after.mean)}"' in tab.html and "provisional" in tab.html
    assert f"Rated {round(won.after.mean)}?<" in tab.html and "(−" not in tab.game(LOSS).html
    for _ in range(7):
        tab.game(WIN).game(LOSS)
    change = round(tab.steps[-1].before.mean) - round(tab.steps[-1].after.mean)
    assert 0 < change < 100 and f"(−{change})" in tab.html and "provisional" not in tab.html
    assert tab.reload().scores == [1, 0] * 8


@pytest.mark.parametrize(
    "link",
    [
        "seats=human,ai3",
        "rated=1&seats=human,human",
        "rated=1&seats=human,ai3&moves=i1,i5",
        "rated=1&seats=human,ai3&position=5/6/7/8/9/8/7/6/w4_w",
    ],
)
def test_only_a_game_against_the_computer_from_the_start_is_rated_and_only_if_asked(link):
    tab = Trainee(f"rules=yavalath&{link}").plays(WIN)
    assert tab.phase == "over" and tab.scores == [] and "data-rating" not in tab.html


def test_a_newcomer_practises_and_is_offered_a_rated_game_after_a_win():
    tab = Trainee().act("start", "yavalath")
    assert "White · Practice" in tab.html and "play-rated" not in tab.plays(LOSS).html
    assert "Play a rated game" in tab.act("start", "yavalath").plays(WIN).html
    assert "White · Rated" in tab.act("play-rated").html and tab.plays(WIN).scores == [1]
    assert tab.act("rematch").state.match.rated and " · Rated" in tab.reload().act("home").html
    tab.act("new", "yavalath").act("choose", "rated=").act("start")
    assert "play-rated" not in tab.plays(WIN).html and tab.scores == [1]


def test_a_rated_game_offers_no_help():
    tab = Trainee().act("toggle", "aids").game("e1 a1 e2 a2 i5 a4")
    assert "must block" not in tab.html + tab.spoken and not tab.state.scene.aids
    for name in ("undo", "hint", "toggle"):
        assert f'data-action="{name}"' not in tab.act("menu").html.replace(
            'toggle" data-value="so', ""
        )
    assert "no undo" in tab.act("undo").alert and not tab.act("hint").requests
    assert "no undo" in tab.plays("i1 a3").act("undo").alert and tab.scores == [0]


@pytest.mark.parametrize("route", ["review", "analyse"])
def test_analysing_a_rated_game_asks_to_resign_it_first(route):
    tab = Trainee().game(AHEAD).act(route)
    assert tab.state.screen.plays and "until it ends" in tab.html and not tab.requests
    assert tab.act("resign", "no").reload().state.match.at_stake and tab.scores == []
    assert tab.act(route).act("resign", "0").state.screen.studies and tab.scores == [0]


def test_a_game_counts_when_it_ends_and_in_that_order_whatever_the_date():
    tab = Trainee().game(AHEAD, 1)
    first = tab.state.match.id
    assert tab.reload().act("import", tab.backup).game(WIN, 6).scores == [1]
    tab = tab.reload()
    tab.skew, (earlier,) = -400 * DAY, tab.steps
    kept, later = tab.act("resume", first).plays("a4 a3").steps
    assert kept == earlier and later.result.game == first and later.after.mean > kept.after.mean
    assert tab.act("library").act("delete", first).reload().scores == [1, 1]


def test_a_player_who_is_out_of_a_game_of_three_has_lost_it():
    tab = Trainee("rules=yavalath-3p&seats=human,ai1,ai2&rated=1").plays("a1 e1 i1 a2 e2 i3 a3")
    assert '<th scope="row">1</th><td>0 – 0 – 1' in tab.act("library").html


def test_a_result_that_could_not_be_stored_is_made_good_from_its_game():
    tab = Trainee().game(WIN)
    for key in [key for key in tab.storage if "ledger" in key]:
        del tab.storage[key]
    assert tab.reload().scores == [1]


def test_the_library_the_ladder_and_the_rating_agree():
    tab = Trainee().game(WIN, 5, rated=0).game(WIN, 2).game("resign", 2).game(DOOMED, 2)
    html = tab.act("library").html
    assert '<th scope="row">2</th><td>1 – 0 – 1</td>' in html and 'scope="row">5' not in html
    assert (html.count("· Rated"), html.count("· Practice")) == (3, 1)
    assert tab.act("progress").html.count("data-beaten") == 2 and "1 won · 1 lost" in tab.html


def test_the_next_opponent_above_level_7_is_a_step_and_not_a_cliff():
    tab = Trainee("rules=edgecut-26&seats=human,ai7&rated=1").type("m13-n13").answer("resign")
    scale = scale_of("edgecut-26")
    computer = tab.act("step-up").state.match.players[1]
    assert 0 < computer.rating - scale.rating_of(7) <= 300
    assert tab.act("rematch").state.match.players[0].rating == computer.rating
    assert tab.reload().act("start", "edgecut").state.match.players[1] == computer
    assert f'data-action="challenge" data-value="{computer.rating}"' in tab.act("progress").html
    assert tab.act("challenge", str(computer.rating)).state.match.players[1] == computer


def test_days_follow_the_zone_of_each_instant(zone):
    zone("CET-1CEST,M3.5.0,M10.5.0/3")
    tab = Trainee(now=1_792_793_400.0)  # ten past midnight on the last day of summer time
    tab.game(WIN).now += 2 * DAY  # eleven past eleven at night, on the next day
    assert "2 days in a row" in tab.game(WIN).act("home").html
    assert "2026-10-24 00:11" in tab.act("library").html and "2026-10-25 23:12" in tab.html
    zone("JST-9")
    assert tab.act("back-up").last(Download).name == "ishiban-backup-2026-10-26.json"


def test_backups_and_tabs_count_nothing_twice():
    home, away = Trainee().game(WIN), Trainee(now=1_700_000_500.0).game(LOSS, level=4)
    second = Trainee(storage=home.storage, now=home.now + 900).game(WIN, level=5)
    for _ in range(2):
        away.act("import", home.look_at_storage().backup)
        home.act("import", away.backup)
    assert home.scores == [1, 0, 1]
    assert home.steps == away.steps == second.look_at_storage().steps


def test_a_game_lost_on_one_device_cannot_be_won_on_another():
    home = Trainee().game(AHEAD)
    away = Trainee(now=home.now + 60).act("import", home.backup).act("resume", home.state.match.id)
    assert (home.plays("resign").scores, away.plays("a4 a3").scores) == ([0], [1])
    assert away.act("import", home.backup).scores == [0] and "ended first" in away.act("play").html


def test_match_my_level_follows_the_rating_and_is_remembered():
    tab = Trainee().act("new", "yavalath").act("choose", "seat1=match")
    tab.act("choose", "rated=1").act("start")
    first = tab.state.match.players[1].rating
    assert tab.type("a1").request.rating == first >= SCALE.lowest
    raised = tab.plays(WIN[3:]).act("rematch").state.match.players[0].rating
    assert raised == pytest.approx(tab.steps[-1].after.mean, abs=5) and raised > first
    tab = tab.reload().act("home")
    assert f"AI {raised}" in tab.html
    assert tab.act("start", "yavalath").state.match.players[1].rating == raised


def test_the_result_card_offers_a_fitting_opponent_after_a_run_of_defeats():
    tab = Trainee().game(LOSS, 7).game(LOSS, 7)
    assert "step-up" not in tab.html and "Easier AI" in tab.game(LOSS, 7).html
    assert 0 < tab.act("step-up").state.match.players[1].rating < SCALE.rating_of(7)


def test_the_ladder_shows_the_levels_beaten_and_starts_a_game():
    tab = Trainee().game(WIN, 2).game(LOSS, 4).act("progress")
    assert tab.html.count("data-beaten") == 2 and "1 won · 1 lost" in tab.html
    assert "data-beaten" not in tab.act("show-progress", "family=edgecut").html
    match = tab.act("show-progress", "family=yavalath").act("challenge", "3").state.match
    assert (match.record.game.name, levels_of(match.players)) == ("yavalath", (0, 3))


def test_home_has_a_plan_and_a_streak_only_for_someone_who_has_played():
    tab = Trainee()
    assert "card plan" not in tab.html
    for _ in range(3):
        tab.now += DAY
        tab.game(WIN)
    assert (
        "3 days in a row" in tab.reload().act("home").html
        and "Today’s puzzle" in tab.act("home").html
    )
    tab.now += 2 * DAY
    assert "days in a row" not in tab.act("home").html


def test_home_offers_an_unfinished_game_for_a_week():
    tab = Trainee().game(AHEAD)
    offer = f'data-value="{tab.state.match.id}"'
    assert offer in tab.game(WIN).act("home").html
    tab.now += 8 * DAY
    assert offer not in tab.act("home").html


def test_a_first_visit_loads_neither_the_coach_nor_its_libraries():
    visit = """
import sys
from tests.ui.harness import Tab
tab = Tab()
tab.html
tab.act("start", "yavalath").type("a1").answer("b3").type("a2").html
print([name for name in sys.modules if name.startswith(("ishiban.ui.coach", "fsrs", "openskill"))])
"""
    code = f"import sys; sys.path[:0] = ['py', '.']{visit}"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == (
        "['ishiban.ui.coach', 'ishiban.ui.coach.api']\n"
    )
