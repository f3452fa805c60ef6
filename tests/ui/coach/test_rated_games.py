import json
import subprocess
import sys

import pytest

from ishiban.engine.messages import Answer
from ishiban.engine.scale import scale_of
from ishiban.records.model.players import levels_of
from tests.ui.trainee import DAY, LOSS, WIN, Trainee
from tools.toolchain import ROOT

SCALE = scale_of("yavalath")
DOOMED = LOSS.rpartition(" ")[0]
AHEAD = "a1 b3 a2 c3"


def test_a_win_raises_the_rating_and_a_loss_lowers_it():
    tab = Trainee().game(WIN)
    (won,) = tab.steps
    assert won.after.mean > won.before.mean and won.after.deviation < won.before.deviation
    assert f"rating {round(won.after.mean)} (+" in tab.html
    assert "(−" in tab.game(LOSS).html
    assert tab.reload().scores == [1, 0]


@pytest.mark.parametrize(
    "link",
    [
        "rules=yavalath&seats=human,human",
        "rules=yavalath&seats=human,ai3&moves=i1,i5",
        "rules=yavalath&seats=human,ai3&position=5/6/7/8/9/8/7/6/w4_w",
    ],
)
def test_only_a_game_against_the_computer_from_the_start_is_rated(link):
    tab = Trainee(link).plays(WIN)
    assert tab.phase == "over" and tab.scores == []


def test_a_game_is_not_rated_before_it_is_under_way_or_if_help_came_first():
    tab = Trainee().game("a1 b3 resign").game("a1 b3").act("undo").plays(WIN)
    assert tab.phase == "over" and "Not rated, as you took help" in tab.html
    assert tab.act("toggle", "aids").game(LOSS).scores == []


def test_undoing_or_deleting_a_finished_game_leaves_its_result():
    tab = Trainee().game(LOSS).act("undo").act("undo").plays("i1 i5 e7 i4 e6 i3")
    assert tab.state.match.position.winner == 0 and tab.scores == [0]
    assert tab.game(WIN).act("undo").plays("resign").scores == [0, 1]
    assert tab.act("library").act("delete", tab.state.match.id).reload().scores == [0, 1]


@pytest.mark.parametrize("escape", ["undo", "review", "leave", "delete"])
def test_nothing_dodges_a_lost_position(escape):
    tab = Trainee().game(WIN).game(DOOMED)
    assert tab.scores == [1] and " · rated" in tab.html
    if escape == "delete":
        tab.act("library").act("delete", tab.state.match.id)
    else:
        tab.act("start", "edgecut") if escape == "leave" else tab.act(escape)
    assert tab.scores == [1, 0], "before the engine has spoken"
    assert tab.searched().scores == [1, 0] and "as a loss" in tab.toast


def test_help_when_ahead_leaves_a_game_out_unless_it_is_then_lost():
    tab = Trainee().game(AHEAD).act("toggle", "aids").searched()
    assert tab.scores == [] and tab.plays("a4 a3").phase == "over" and tab.scores == []
    tab.act("toggle", "aids").game(AHEAD).act("undo").searched()
    assert tab.plays("resign").scores == [0]


def test_a_game_left_when_ahead_is_at_stake_again_once_it_goes_on():
    tab = Trainee().game(AHEAD)
    left = tab.state.match.id
    assert tab.game("").searched().scores == []
    tab.act("resume", left).plays("i1 e1").game("")
    assert tab.scores == [0] and "counts as a loss" in tab.act("progress").html
    assert tab.act("resume", left).plays("a4 a3").scores == [1]


def test_a_verdict_does_not_excuse_later_moves():
    tab = Trainee().game(AHEAD)
    left, appeal = tab.state.match.id, tab.game("").request
    tab.act("resume", left).plays("i1 e1").send(Answer(appeal.number, True, 0, (), (1.0, 0.0)))
    assert tab.game("").scores == [0]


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
    away = Trainee().act("import", home.backup).act("resume", home.state.match.id)
    assert (home.plays("resign").scores, away.plays("a4 a3").scores) == ([0], [1])
    assert away.act("import", home.backup).scores == [0]


def test_match_my_level_follows_the_rating_and_is_remembered():
    tab = Trainee().act("new", "yavalath").act("choose", "seat1=match").act("start")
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
    assert "Today" not in tab.html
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


def test_damaged_facts_are_passed_over():
    tab = Trainee().game(LOSS).idled()
    backup = json.loads(tab.backup)
    for key in list(backup["progress"]):
        for end in range(len(key)):
            for damaged in (
                key[:end],
                key[:end] + "9" + key[end + 1 :],
                key[:end] + key[end + 1 :],
            ):
                backup["progress"].setdefault(damaged, (1, -5, 10**30, "<i>")[end % 4])
    tab = Trainee().act("import", json.dumps(backup))
    for route in ("home", "progress", "cards"):
        assert "<i>" not in tab.act(route).html and not tab.alert
    for card in tab.deck.cards:
        assert tab.act("cards", card.id).html
