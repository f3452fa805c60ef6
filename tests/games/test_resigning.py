import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.game import move_name, mover, play, read_move, resignation
from ishiban.games.position import RESIGN, Cause, Verdict
from ishiban.games.refusal import BadMove, Refusal


def after(rules, moves):
    game = game_named(rules)
    position = game.start
    for name in moves.split():
        position = play(game, position, read_move(game, name))
    return position


@pytest.mark.parametrize(
    ("rules", "moves", "winner"),
    [
        ("yavalath", "e5 resign-white", 1),
        ("yavalath", "e5 resign-black", 0),
        ("yavalath-swap", "e5 swap resign-white", 0),
        ("edgecut-6", "resign-white", 0),
        ("yavalath-3p", "resign-red resign-black", 0),
    ],
)
def test_a_colour_resigns_at_any_time(rules, moves, winner):
    assert after(rules, moves).winner == winner


def test_with_three_players_the_turn_stays():
    position = after("yavalath-3p", "e5 resign-white")
    assert (position.seat, position.out) == (1, (0,))
    assert position.verdict == Verdict(Cause.RESIGN, 0)


@pytest.mark.parametrize(
    ("rules", "moves"), [("yavalath", "resign-red"), ("yavalath-3p", "resign resign-white")]
)
def test_only_a_playing_colour_resigns(rules, moves):
    with pytest.raises(Refusal) as refused:
        after(rules, moves)
    assert refused.value.reason is BadMove.NOT_PLAYING


def test_the_seat_on_turn_resigns_plainly():
    position = after("yavalath-swap", "e5 swap")
    assert resignation(position, 0) == RESIGN
    move = resignation(position, 1)
    assert (move_name(game_named("yavalath-swap"), move), mover(position, move)) == (
        "resign-white",
        1,
    )
