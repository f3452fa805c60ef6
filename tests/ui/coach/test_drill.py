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
    [("d4", "Right!"), ("c3", "one of the guide’s"), ("i1", "is not one of"), ("a5", "is not one")],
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
        assert tab.act("cards").act("reveal-card").html
    assert tab.act("cards").toast == tab.words("coach.cards.none_due")
    assert 'data-action="cards"' not in tab.act("home").html and "data-cards" in tab.html
