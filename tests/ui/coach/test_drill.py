import re

import pytest

from ishiban.games.game import move_name
from ishiban.study.coach.facts import Goal
from ishiban.ui.coach.api import OPENING_CARD
from ishiban.ui.core.events import EngineChanged
from tests.ui.trainee import DAY, LOSS, Trainee

MISSED = "a1 e5 a2 d3 a4 f5 i1 a3 resign"
"""The first seat could have won at a3."""


def card_of(tab, goal):
    return next(card for card in tab.deck.cards.values() if card.goal is goal)


def opened(moves, goal):
    tab = Trainee().game(moves).idled()
    return tab.act("cards", card_of(tab, goal).id)


def tries(tab, name):
    """Play a move that is named as it was in the game."""
    screen = tab.state.screen
    game = screen.card.game
    return tab.type(move_name(game, screen.turn.move(game.parse(name))))


def wait_of(tab):
    return tab.deck.due_day(tab.state.screen.card, tab.state.today) - tab.state.today


def test_a_missed_win_comes_back_turned_at_growing_intervals():
    tab = opened(MISSED, Goal.WIN)
    card, boards, waits = tab.state.screen.card, [], []
    for _ in range(4):
        assert card in tab.deck.due(tab.state.today) and "to play and win" in tab.html
        boards.append(tab.state.scene.position.stones)
        assert "Right!" in tries(tab, "a3").html
        waits.append(wait_of(tab))
        assert card not in tab.deck.due(tab.state.today + waits[-1] - 1)
        tab.now += waits[-1] * DAY
        tab = tab.reload().act("cards", card.id)
    assert len({card.position.stones, *boards}) == 5
    assert waits == sorted(set(waits)) and waits[0] >= 1


def test_only_the_days_first_answer_counts_and_a_wrong_one_returns_tomorrow():
    tab = tries(opened(LOSS, Goal.HOLD), "c3")
    assert "Not that one" in tab.html and len(tab.moves.split()) == 2
    assert "Try again" in tab.type("e5").alert
    tries(tab.act("retry"), tab.state.screen.card.better.split()[0])
    assert "Right!" in tab.html and wait_of(tab) == 1


def test_taking_help_counts_as_forgetting():
    tab = opened(MISSED, Goal.WIN).act("solution")
    assert tab.state.scene.position.winner == 0 and wait_of(tab) == 1
    tab = opened(MISSED, Goal.WIN).act("hint")
    assert tab.state.screen.answer[0] in tab.state.scene.spotlight and not tab.state.scene.marks
    assert "Right!" in tries(tab, "a3").html and wait_of(tab) == 1


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_review_leads_through_the_moments_that_became_cards(language):
    tab = Trainee(language=language).game(MISSED).act("review").searched()
    numbers = [int(n) for n in re.findall(r'data-key-move="(\d+)"', tab.html) if int(n) % 2]
    played, seen = MISSED.split(), []
    while found := re.findall(r'"find-better" data-value="([1-9]\d*)"', tab.html):
        seen.append(number := int(found[0]))
        tab.act("find-better", found[0])
        assert tab.moves.split() == played[: number - 1]
        tab.type(played[number - 1]).searched()
        assert tab.words("card.wrong") in tab.html and len(tab.moves.split()) == number + 1
        best = move_name(tab.state.scene.game, tab.state.screen.answer[0])
        assert tab.words("card.right") in tab.act("retry").type(best).html
    assert seen == [number for number in sorted(numbers) if played[number - 1] != "resign"]
    assert sorted(card.played.split()[0] for card in tab.deck.cards.values()) == sorted(
        played[number - 1] for number in seen
    )
    assert tab.deck.answers == {} and tab.state.match.position.over


def test_a_wrong_move_that_is_not_proven_to_lose_is_answered_too():
    tab = Trainee("rules=edgecut-10&moves=a1-b1,e5-e6,resign").act("review").searched()
    tab.act("find-better", "1").type("j10-j9").searched()
    assert tab.state.screen.failed and len(tab.moves.split()) == 2
    assert "where the AI’s move keeps" in tab.html and "White played" in tab.html


def test_the_swap_can_be_the_better_move_to_find():
    tab = Trainee("rules=yavalath-swap&moves=e5,a1").act("review").searched()
    assert "Right!" in tab.act("find-better", "2").type("swap").html


@pytest.mark.parametrize("number", ["0", "7", "99"])
def test_a_place_in_the_history_that_is_no_key_moment_opens_the_review(number):
    tab = Trainee().game(LOSS).act("review").searched().act("home").act("find-better", number)
    assert tab.state.screen.route().name == "review"


def test_another_move_goes_to_the_engine_which_may_be_down():
    tab = opened(MISSED, Goal.WIN).send(EngineChanged("failed"))
    assert "has stopped" in tries(tab, "i5").html and tab.deck.answers == {}
    assert "Not that one" in tab.send(EngineChanged("compiled")).searched().html


def test_cards_outlast_their_game_and_join_without_doubling():
    home = opened(LOSS, Goal.HOLD).act("solution")
    away = Trainee().game(LOSS).idled()
    home.act("library").act("delete", home.state.match.id).act("import", away.backup)
    assert home.deck.cards.keys() == away.deck.cards.keys()
    assert away.act("import", home.backup).deck.answers == home.deck.answers != {}


def test_a_removed_card_stays_removed():
    tab = opened(LOSS, Goal.HOLD)
    card, backup = tab.state.screen.card, tab.backup
    assert card.id in tab.act("drop-card").act("drop-card").deck.cards
    assert card.id not in tab.act("drop-card-for-good").act("import", backup).deck.cards


def test_an_answer_under_a_date_that_has_not_come_does_not_hide_its_card():
    tab = opened(MISSED, Goal.WIN)
    card, tab.skew = tab.state.screen.card, 365 * DAY
    assert card not in tries(tab, "a3").deck.due(tab.state.today)
    tab.skew = 0
    assert card in tab.act("cards", card.id).deck.due(tab.state.today)
    assert wait_of(tries(tab, "a3")) in range(1, 9)


@pytest.mark.parametrize(
    ("move", "said"),
    [("d4", "Right!"), ("c3", "one of the guide’s"), ("i1", "is not one of"), ("a5", "went wrong")],
)
def test_a_slip_in_an_opening_is_judged_by_the_guides_moves_alone(move, said):
    tab = Trainee("rules=yavalath&moves=b3")
    game, position = tab.state.scene.game, tab.state.scene.position
    slip, *right = map(game.parse, ("a5", "d4", "c3"))
    for _ in range(2):
        tab.state = OPENING_CARD.call(tab.state, game, position, [slip], right)
    assert 'data-cards="1"' in tab.act("home").html
    assert said in tries(tab.reload().act("cards"), move).html


@pytest.mark.parametrize("language", ["en", "ja"])
def test_home_leads_through_the_cards_that_are_due(language):
    tab = Trainee(language=language).game(LOSS).game(MISSED).idled(3).act("home")
    count = len(tab.deck.cards)
    assert count >= 2 and tab.words("coach.cards.due", n=count) in tab.html
    assert f'data-cards="{count}"' in tab.html
    for _ in range(count):
        assert tab.act("cards").act("solution").html
    assert tab.act("cards").toast == tab.words("coach.cards.none_due")
    assert 'data-action="cards"' not in tab.act("home").html and "data-cards" in tab.html
