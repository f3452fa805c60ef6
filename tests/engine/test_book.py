import pytest

from ishiban.engine.book import BOOK, book_moves
from ishiban.games.game import play
from ishiban.games.setup import read_setup
from tests.support import after


def names(rules, moves):
    game, position = after(rules, moves)
    return [game.format(move) for move in book_moves(game, position)]


def test_the_book_is_small():
    assert BOOK.stat().st_size < 300_000


def test_white_opens_with_a_proven_win_and_it_is_swapped():
    winning = names("yavalath", "")
    assert {"e5", "d4", "d5", "e4", "e6", "f4", "f5"} <= set(winning)
    assert all(names("yavalath-swap", move) == ["swap"] for move in winning)


@pytest.mark.parametrize("move", ["a1", "a2", "b3", "g4"])
def test_a_first_move_that_loses_is_answered_and_not_swapped(move):
    assert names("yavalath-compact-swap", move) == ["d4"]


@pytest.mark.parametrize("rules", ["yavalath-swap", "yavalath-compact-swap"])
def test_under_the_pie_rule_white_opens_with_an_undecided_move(rules):
    assert names(rules, "")
    assert all(names(rules, move) == [] for move in names(rules, ""))


def test_the_loser_gets_no_move():
    assert names("yavalath", "e5") == names("yavalath-swap", "e5 swap") == []


def test_the_book_follows_the_colour_after_a_swap():
    assert names("yavalath-swap", "e5 swap d4") == names("yavalath", "e5 d4") != []


def test_every_image_of_a_position_gets_the_same_moves():
    game, _ = after("yavalath", "")
    line = [game.parse("e5"), game.parse("b3")]
    moves = book_moves(*after("yavalath", "e5 b3"))
    assert moves
    for turn in game.board.symmetries():
        position = game.start
        for move in line:
            position = play(game, position, turn[move])
        assert set(book_moves(game, position)) == {turn[move] for move in moves}


def test_a_setup_is_looked_up_by_who_is_on_turn():
    game, position = after("yavalath", "e5 a1")
    exchanged = read_setup(game, "w4/6/7/8/4b4/8/7/6/5 b")
    assert book_moves(game, exchanged) == book_moves(game, position) != ()
    assert book_moves(game, read_setup(game, "5/6/7/8/4w4/8/7/6/5 w")) == ()


@pytest.mark.parametrize(
    ("rules", "moves"),
    [("yavalath-3p", ""), ("yavalath-five", ""), ("edgecut-6", ""), ("yavalath", "e5 a1 resign")],
)
def test_other_games_have_no_book(rules, moves):
    assert names(rules, moves) == []
