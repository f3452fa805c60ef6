"""Home leads with one step, and Progress with the costliest kind of mistake."""

import re
from collections import Counter

import pytest

from ishiban.study.coach.facts import Reviewed
from ishiban.study.review.grades import Lapse
from ishiban.study.teaching.practice import Merit
from ishiban.ui.coach.api import noted
from ishiban.ui.core.keeping import PreferencesRead
from tests.ui.trainee import DAY, LOSS, WIN, Trainee

CONTROLS_IN_1_1 = {"newcomer": 21, "returning": 24}
"""The second is the least: with no cards, and no second game to go on with."""


def controls(tab):
    return re.findall(
        r'<button class="([^"]*)"[^>]*data-action="([^"]*)"(?: data-value="([^"]*)")?', tab.html
    )


def leading(tab):
    return [(action, value) for look, action, value in controls(tab) if "primary" in look]


def test_home_is_led_by_one_step_and_offers_nothing_twice():
    tab = Trainee().act("home")
    assert leading(tab) == [("start", "yavalath"), ("start", "edgecut")]
    assert len(controls(tab)) <= CONTROLS_IN_1_1["newcomer"]
    story = [
        (lambda: tab.act("start", "yavalath").plays(LOSS[:5]), ("resume", "")),
        (lambda: tab.act("resume").plays(LOSS[5:]), ("lesson", "yavalath.three")),
        (lambda: tab.idled(), ("cards", "")),
        (
            lambda: [tab.act("cards").act("solution") for _ in tab.deck.cards],
            ("lesson", "yavalath.three"),
        ),
        (lambda: tab.game(WIN, rated=0), ("play-rated", "")),
        (lambda: tab.game(WIN), ("start", "yavalath")),
    ]
    for happen, step in story:
        happen()
        assert leading(tab.act("home")) == [step]
        assert max(Counter(control[1:] for control in controls(tab)).values()) == 1
        assert len(controls(tab)) <= CONTROLS_IN_1_1["returning"]


@pytest.mark.parametrize("family", ["yavalath", "edgecut"])
def test_each_game_has_its_puzzle_of_the_day(family):
    tab = Trainee().act("daily", family)
    puzzle = tab.state.screen.puzzle
    assert puzzle.rules.startswith(family)
    solved = {f"daily:{puzzle.id}": tab.state.today, f"puzzle:{puzzle.id}": Merit.SOLVED}
    tab.send(PreferencesRead({}, solved)).act("home")
    assert (tab.html.count("Solved today"), tab.html.count("Today’s puzzle")) == (1, 1)
    tab.now += DAY
    assert tab.act("daily", family).state.screen.puzzle != puzzle


@pytest.mark.parametrize("rules", ["yavalath", "edgecut-26"])
@pytest.mark.parametrize("lapse", Lapse)
def test_progress_names_the_costliest_mistake_not_the_commonest_and_leads_to_practice(lapse, rules):
    tab, other = Trainee(), next(kind.value for kind in Lapse if kind is not lapse)
    review = Reviewed("g", rules, 9, 0, 50, (other, lapse.value, other), (10, 60, 10))
    tab.state = noted(tab.state, review)
    assert f'data-costliest="{lapse.value}"' in tab.act("progress").html and "75%" in tab.html
    action, value = leading(tab)[0]
    assert action in ("lesson", "practise", "strategy") and value.startswith(rules[:7])
    assert tab.act(action, value).html and not tab.alert
