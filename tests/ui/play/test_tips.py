import random

import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from ishiban.ui.board.descriptor import descriptor_of
from tests.ui.harness import Tab


def first_game(family, *choices):
    """Begin through Options, with no warnings to wait for."""
    tab = Tab().act("new", family)
    for choice in choices:
        tab.act("choose", choice)
    return tab.act("start").act("warn")


def shown(tab):
    scene = tab.state.scene
    name = scene.game.cell_name
    return [name(mark.move) for mark in scene.marks], [name(cell) for cell in scene.spotlight]


def test_a_losing_row_and_a_threat_are_each_pointed_out_once():
    tab = first_game("yavalath")
    assert "4 in a row wins, but 3 in a row loses" in tab.html
    assert "in a row" not in tab.type("a1").answer("e1").html
    tab.type("a2").answer("e2")
    assert "Keep off a3" in tab.spoken and shown(tab) == (["a3"], ["a1", "a2"])
    tab = tab.reload().act("home").act("resume")
    assert "Keep off a3" in tab.html
    assert shown(tab.type("i1").answer("g7")) == ([], [])
    tab.type("i5").answer("e4")
    assert "Black threatens to make 4 in a row, so you must block at e3." in tab.html
    assert shown(tab) == (["e3"], ["e1", "e2", "e4"])
    assert shown(tab.type("e3").answer("c7").act("undo")) == ([], [])


@pytest.mark.parametrize(
    ("family", "choice", "said"),
    [
        ("yavalath", "board=-five", "5 in a row wins, but 4 in a row loses"),
        ("yavalath", "rated=1", "4 in a row wins"),
        ("edgecut", "size=-26", "neighbours in a crosscut"),
        ("edgecut", "rated=1", "Join top and bottom in black"),
    ],
)
def test_a_first_game_begun_through_options_states_its_own_goal(family, choice, said):
    assert said in first_game(family, choice).html


def test_the_second_player_is_told_of_their_own_edges():
    tab = first_game("edgecut", "seat0=2", "seat1=0").answer("d4-e4")
    assert "Join left and right in white" in tab.html and len(tab.state.scene.spotlight) == 4


def test_a_rated_game_has_no_tip_but_the_goal_and_leaves_them_for_practice():
    tab = first_game("yavalath", "rated=1").type("a1").answer("e1").type("a2").answer("e2")
    assert shown(tab) == ([], []) and "Keep off" not in tab.html
    tab.act("new", "yavalath").act("choose", "rated=").act("start")
    assert "Keep off a3" in tab.type("a1").answer("e1").type("a2").answer("e2").html


def tips_in_random_games(rules):
    game, dice = game_named(rules), random.Random(1)
    for _ in range(30):
        position = game.start
        while not position.over:
            for kind, tip in descriptor_of(game.family).tips.items():
                if advice := tip(game, position):
                    yield game, position, kind, advice
            position = play(game, position, dice.choice(game.legal_moves(position)))


def test_each_tip_of_yavalath_is_true_of_the_board():
    seen = set()
    for game, position, kind, advice in tips_in_random_games("yavalath-compact"):
        seen.add(kind)
        for mark in advice.marks:
            after = play(game, position, mark.move)
            winner = {"win": position.seat, "threat": None}.get(kind, 1 - position.seat)
            assert after.winner == winner
            if kind in ("threat", "trap"):
                rival = position.colours[1 - position.seat]
                assert mark.move in game.winning_cells(position.stones, rival)
    assert seen == descriptor_of("yavalath").tips.keys()


def test_each_tip_of_edgecut_lights_a_crosscut_that_can_be_played():
    seen = set()
    for game, position, kind, advice in tips_in_random_games("edgecut-6"):
        seen.add(kind)
        assert game.is_crosscut(position.stones, advice.spotlight[0])
        swaps = [m for m in game.legal_moves(position) if {*game.cells_of(m)} < {*advice.spotlight}]
        winners = [play(game, position, move).winner for move in swaps]
        assert {"win": position.seat, "threat": 1 - position.seat}.get(kind, winners[0]) in winners
    assert seen == descriptor_of("edgecut").tips.keys()
