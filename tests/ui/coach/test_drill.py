import pytest

from ishiban.games.game import move_name
from ishiban.study.coach.cards import Goal
from ishiban.ui.coach.api import today
from ishiban.ui.core.events import EngineChanged
from tests.ui.trainee import DAY, LOSS, Trainee

MISSED = "a1 e5 a2 d3 a4 f5 i1 a3 resign"
"""The first seat could have won at a3."""


def card_of(tab, goal):
    return next(card for card in tab.deck.cards if card.goal is goal)


def opened(moves, goal):
    tab = Trainee().game(moves).idled()
    return tab.act("cards", card_of(tab, goal).id)


def tries(tab, name):
    """Play a move that is named as it was in the game."""
    screen = tab.state.screen
    game = screen.card.game
    return tab.type(move_name(game, screen.turn.move(game.parse(name))))


def wait_of(tab):
    return tab.deck.due_day(tab.state.screen.card) - today(tab.state)


def test_a_missed_win_comes_back_turned_at_growing_intervals():
    tab = opened(MISSED, Goal.WIN)
    card, boards, waits = tab.state.screen.card, [], []
    for _ in range(4):
        assert card in tab.deck.due(today(tab.state)) and "to play and win" in tab.html
        boards.append(tab.state.scene.position.stones)
        assert "Right!" in tries(tab, "a3").html
        waits.append(wait_of(tab))
        assert card not in tab.deck.due(today(tab.state) + waits[-1] - 1)
        tab.now += waits[-1] * DAY
        tab = tab.reload().act("cards", card.id)
    assert len({card.position.stones, *boards}) == 5
    assert waits == sorted(set(waits)) and waits[0] >= 1


def test_only_the_days_first_answer_counts_and_a_wrong_one_returns_tomorrow():
    tab = tries(opened(LOSS, Goal.HOLD), "c3")
    assert "Not that one" in tab.html and len(tab.moves.split()) == 2
    assert "Try again" in tab.type("e5").alert
    tries(tab.act("retry"), tab.state.screen.card.better)
    assert "Right!" in tab.html and wait_of(tab) == 1


def test_seeing_the_answer_counts_as_forgetting():
    tab = opened(MISSED, Goal.WIN).act("reveal-card")
    assert tab.state.scene.position.winner == 0 and wait_of(tab) == 1


def test_another_move_goes_to_the_engine_which_may_be_down():
    tab = opened(MISSED, Goal.WIN).send(EngineChanged("failed"))
    assert tries(tab, "i5").phase == "error" and tab.deck.answers == {}
    assert "Not that one" in tab.send(EngineChanged("compiled")).searched().html


def test_cards_outlast_their_game_and_join_without_doubling():
    home = opened(LOSS, Goal.HOLD).act("reveal-card")
    away = Trainee().game(LOSS).idled()
    home.act("library").act("delete", home.state.match.id).act("import", away.backup)
    assert [card.id for card in home.deck.cards] == [card.id for card in away.deck.cards]
    assert away.act("import", home.backup).deck.answers == home.deck.answers != {}


def test_a_removed_card_stays_removed():
    tab = opened(LOSS, Goal.HOLD)
    card, backup = tab.state.screen.card, tab.backup
    assert card in tab.act("drop-card").deck.cards
    assert card not in tab.act("drop-card").act("import", backup).deck.cards


@pytest.mark.parametrize("language", ["en", "ja"])
def test_home_leads_through_the_cards_that_are_due(language):
    tab = Trainee(language=language).game(LOSS).game(MISSED).idled(3).act("home")
    count = len(tab.deck.cards)
    assert count >= 2 and tab.words("coach.cards.due", n=count) in tab.html
    for _ in range(count):
        assert tab.act("cards").act("reveal-card").html
    assert tab.act("cards").toast == tab.words("coach.cards.none_due")
    assert 'data-action="cards"' not in tab.act("home").html
