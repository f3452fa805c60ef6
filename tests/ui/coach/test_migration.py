"""The figures here are those that the release which wrote each sample showed."""

import json

import pytest

from ishiban.study.coach.form import Form, costs_of
from ishiban.ui.coach.api import dossier, standings
from tests.records.test_released import fixture
from tests.ui.harness import FakeStorage
from tests.ui.trainee import WIN, Trainee

THEN = 1_798_419_900.0
PROFILE = json.loads(fixture("coach-profile.json", "2.0"))
BACKUP = fixture("coach-backup.json", "2.0")


def upgraded():
    return Trainee(storage=FakeStorage(PROFILE), now=THEN)


@pytest.mark.parametrize(
    "opened",
    [
        upgraded,
        lambda: Trainee(now=THEN).act("import", BACKUP).act("import", BACKUP).reload(),
        lambda: upgraded().act("import", BACKUP).act("import", upgraded().backup),
        lambda: Trainee(now=THEN).act("import", upgraded().backup),
        lambda: Trainee(now=THEN).act("import", fixture("backup.json", "3.0")),
    ],
)
def test_every_game_card_schedule_streak_and_finished_result_is_there(opened):
    tab = opened().act("home")
    assert tab.storage.games() == FakeStorage(PROFILE).games() and not tab.alert
    assert tab.scores == [1, 0, 0, 1, 0, 1] and len(standings(tab.state).results) == 8
    assert [step.result.opponents[0].rating for step in tab.steps][-1] == 710
    due = {name: tab.deck.due_day(card, tab.state.today) for name, card in tab.deck.cards.items()}
    assert due == {"ea45e29b": 0, "de2b956c": 20816, "d2954407": 20815, "68cf08f0": 20816}
    assert "4 days in a row" in tab.html and 'data-cards="4"' in tab.html
    accuracies = [review.accuracy for review in dossier(tab.state)[Form].one_a_game()]
    assert accuracies == [38, 30, 19, 80, 64, 38, 38, 43]
    assert tab.state.progress["lesson:yavalath.three"] == tab.state.progress["puzzle:xfxh6ly"] == 1
    assert tab.state.settings.theme == "dark"
    assert (tab.act("library").html.count("· Rated"), tab.html.count("· Practice")) == (8, 2)


def test_a_profile_with_a_ledger_opens_whole():
    storage = FakeStorage(json.loads(fixture("profile.json", "3.0")))
    tab = Trainee(storage=storage, now=1_800_000_100.0).act("home")
    assert len(storage.games()) == 4 and tab.scores == [0] and not tab.state.settings.catch_up
    reviews = dossier(tab.state)[Form].one_a_game()
    assert [(it.seat, it.accuracy) for it in reviews] == [(0, 31), (1, 17), (1, 3)]
    assert costs_of(reviews) == {"allowed_win": 246, "drift": 130}
    due = [tab.deck.due_day(card, tab.state.today) for card in tab.deck.cards.values()]
    assert due == [20834, 0, 0, 0, 0]


def test_a_backup_holds_facts_and_none_of_the_old_keys():
    progress = json.loads(upgraded().backup)["progress"]
    assert {key.partition(":")[0] for key in progress} == {"lesson", "puzzle", "daily"}


def test_a_tab_of_the_old_release_keeps_its_keys_and_its_results_still_count():
    tab = upgraded().game(WIN).act("lesson", "yavalath.four")
    progress = json.loads(tab.storage["ishiban:progress"])
    assert progress.items() >= json.loads(PROFILE["ishiban:progress"]).items()
    progress[f"rated:yavalath:3:{int(tab.now) + 9}:later"] = 1004
    tab.storage["ishiban:progress"] = json.dumps(progress)
    assert tab.look_at_storage().scores[-2:] == [1, 0]


def test_damaged_keys_and_lines_are_passed_over():
    old, new = json.loads(BACKUP), json.loads(fixture("backup.json", "3.0"))

    def damaged(texts):
        for text in {text[:12]: text for text in texts}.values():
            for end in range(len(text)):
                yield from (text[:end] + new + text[end + 1 :] for new in ("", "9", "-"))

    for number, key in enumerate(damaged([*old["progress"]])):
        old["progress"].setdefault(key, (1000, 1, -5, 10**30, "<i>")[number % 5])
    new["ledger"] += damaged(new["ledger"])
    for backup in (old, new):
        tab = Trainee(now=THEN).act("import", json.dumps(backup))
        for route in ("home", "progress", "library", "cards"):
            assert "<i>" not in tab.act(route).html and not tab.alert
        for card in [*tab.deck.cards]:
            assert tab.act("cards", card).html
