"""Games from elsewhere feed the coach, once it knows which player is the user."""

import re
from dataclasses import replace

import pytest

from ishiban.records.formats.saves import write_save
from ishiban.records.model.match import Origin
from ishiban.records.model.players import Kind, Player
from ishiban.store.games import PREFIX
from ishiban.study.coach.form import Form
from ishiban.ui.coach.api import dossier, standings
from ishiban.ui.coach.homework import Homework
from ishiban.ui.review.api import Reviews
from tests.records.trees import line, match_of
from tests.ui.trainee import LOSS, WIN, Trainee

ASKS = 'data-action="me"'


def record(white, black, moves=LOSS):
    return f'[Rules "yavalath"]\n[White "{white}"]\n[Black "{black}"]\n\n{moves}\n\n'


def season():
    """Ann plays five games, in turn with each colour, and two of her opponents meet."""
    games = [("Ann", name, LOSS.replace("e9", cell)) for name, cell in (("Bo", "e8"), ("Cy", "i1"))]
    games += [
        (name, "ａnn", LOSS.replace("e9", cell)) for name, cell in (("Di", "i5"), ("Ed", "h6"))
    ]
    return "".join(record(*game) for game in [*games, ("Ann", "Flo", WIN), ("Bo", "Cy")])


def answer(tab, name):
    return tab.act(
        "me", re.search(rf'{ASKS} data-value="([^"]*)"((?!<button).)*>{name}<', tab.html)[1]
    )


def seats(tab):
    return sorted(review.seat for review in dossier(tab.state)[Form].reviews.values())


@pytest.mark.parametrize("before_the_end", [False, True])
def test_an_import_asks_once_and_gives_accuracy_and_cards_but_no_rating(before_the_end):
    tab = Trainee().act("import", record("Ann", "Bo")).act("review")
    if not before_the_end:
        assert not seats(tab.searched().idled()) and not tab.deck.cards
    tab = answer(tab, "Ann").searched()
    lessons = tab.state[Reviews].of(tab.state.match.record).report.lessons(0)
    assert len(tab.deck.cards) == len(lessons) > 1 and "You are Ann." in tab.html
    assert ASKS not in tab.reload().act("review").html
    assert f'data-cards="{len(lessons)}"' in tab.act("home").html
    assert "in your last game" in tab.act("progress").html and not standings(tab.state).results

    elsewhere = Trainee().act("import", tab.backup).act("import", record("Cy", "ANN", WIN))
    assert ASKS not in elsewhere.act("review").searched().html and seats(elsewhere) == [0, 1]


@pytest.mark.parametrize("names", [("White", "Black"), ("?", "?"), ("Ann", "Ann")])
def test_a_name_that_could_be_anyones_is_asked_about_again(names):
    tab = Trainee().act("import", record(*names)).act("review")
    tab.act("me", f"0={tab.state.match.id}")
    assert ASKS in tab.act("import", record(*names, WIN)).act("review").html


def test_only_a_game_that_does_not_show_whose_it_is_asks():
    moves = LOSS.replace(" ", ",")
    assert ASKS not in Trainee().game(LOSS).act("review").html
    assert ASKS not in Trainee(f"rules=yavalath&seats=ai1,ai1&moves={moves}").act("review").html
    assert (
        Trainee(f"rules=yavalath&seats=human,ai1&moves={moves}").act("review").html.count(ASKS) == 1
    )
    assert Trainee("rules=yavalath").plays(LOSS).act("review").html.count(ASKS) == 2
    finished_here = Trainee(f"rules=yavalath&seats=human,ai1&moves={moves[:-3]}").plays("a3")
    assert ASKS not in finished_here.reload().act("review").html


def test_a_file_is_reviewed_in_the_background_until_it_is_stopped():
    tab = Trainee().act("library").act("import", season()).idled().act("close")
    assert not seats(tab) and 'data-backlog="5"' in answer(tab, "(Ann|ａnn)").html
    tab.idled(1).act("set", "catch_up=")
    done = len(seats(tab))
    tab = tab.reload().act("library").idled(3)
    assert 0 < done == len(seats(tab)) < 5 and f"{5 - done} of your games have no" in tab.html
    tab.act("set", "catch_up=on").act("puzzles").idled(6)
    assert seats(tab) == [0, 0, 0, 1, 1] and "card who" not in tab.act("library").html


def test_a_file_of_other_peoples_games_asks_once():
    tab = Trainee().act("library").act("import", season()).idled().act("close")
    tab.act("not-me", re.search(r'"not-me" data-value="([^"]*)"', tab.html)[1])
    assert ASKS not in tab.reload().act("library").idled().html and not seats(tab)


def test_a_wrong_answer_is_taken_back_with_all_that_it_brought():
    tab = Trainee().act("import", record("Ann", "Bo", WIN)).act("review").searched()
    game = tab.state.match.id
    answer(tab, "Ann").act("import", record("Ann", "Cy")).act("review").searched()
    anns = set(tab.deck.cards)
    assert seats(tab) == [0, 0] and anns
    answer(tab.act("resume", game).act("review").act("ask-who", game), "Bo")
    for each in (tab, tab.reload()):
        assert seats(each) == [1] and each.deck.cards and not anns & set(each.deck.cards)
    assert set(answer(tab.act("ask-who", game), "Ann").deck.cards) == anns


@pytest.mark.parametrize(("remote", "learned"), [({"sent": 7}, [0]), ({"rival": [1, 0]}, [])])
def test_a_game_with_a_friend_needs_no_question_but_waits_until_its_end_is_agreed(remote, learned):
    match = match_of(line("yavalath", LOSS)).seated([Player(), Player(Kind.REMOTE)])
    tab = Trainee()
    tab.storage[PREFIX + match.id] = write_save(replace(match, origin=Origin.LINK, remote=remote))
    assert seats(tab.act("library").act("home").idled(3)) == learned


def test_a_game_that_is_deleted_or_damaged_does_not_hold_up_the_rest():
    tab = Trainee().act("library").act("import", season()).idled().act("close")
    answer(tab, "(Ann|ａnn)").act("set", "catch_up=")
    _, gone, damaged, *_ = (PREFIX + name for name in tab.state[Homework].backlog)
    del tab.storage[gone]
    tab.storage[damaged] = tab.storage[damaged].replace("b3", "b4")
    assert len(seats(tab.act("set", "catch_up=on").idled(5))) == 3 and not tab.alert
