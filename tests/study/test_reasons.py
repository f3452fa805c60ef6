import random
from dataclasses import replace

import pytest

from ishiban.engine.messages import Request
from ishiban.games.game import move_cells, play, read_move
from ishiban.study.review.findings import Finding
from ishiban.study.review.grades import Judgement
from ishiban.study.review.reasons import Motive, Way, crux_of, hint_of, hint_request, reason_for
from tests.study.reviewing import engine
from tests.support import after, random_game


def asked(rules, moves, **changes):
    game, position = after(rules, moves)
    codes = tuple(read_move(game, text) for text in moves.split())
    request = replace(hint_request(rules, "", codes), **{"seconds": None, "nodes": 400, **changes})
    return game, position, engine().solve(request)


def names(game, cells):
    return " ".join(map(game.cell_name, cells))


@pytest.mark.parametrize(
    ("rules", "moves", "motive"),
    [
        ("yavalath", "e1 a1 e2 a3 e4 a5", Motive.WINS),
        ("yavalath", "a1 b3 a2 c3", Motive.FORCES),
        ("yavalath", "", Motive.BOOK),
        ("yavalath-swap", "e5", Motive.SWAPS),
        ("yavalath-five", "a1 k1 a2 k3 a4 i5 a5", Motive.BLOCKS),
        ("yavalath", "a1 b3 a2 c3 a4", Motive.DELAYS),
        ("yavalath-3p", "", Motive.BEST),
        ("edgecut-8", "", Motive.ADVANCES),
    ],
)
def test_a_hint_gives_its_reason(rules, moves, motive):
    assert hint_of(*asked(rules, moves)).motive is motive


def test_a_trap_names_the_block_and_the_row_that_it_makes():
    game, position, answer = asked("yavalath", "a1 b3 a2 c3")
    hint = hint_of(game, position, answer)
    assert (game.format(hint.move), hint.count) == ("a4", 3)
    assert (hint.crux.way, hint.crux.victim) == (Way.TRAP, 1)
    assert names(game, hint.crux.cells) == "a3 b3 c3"


def test_a_line_lists_its_forced_blocks_up_to_the_point():
    game, position = after("yavalath", "e5 a1 e6 a5 g3 i5")
    line = [game.parse(text) for text in ["e8", "e7", "a3"]]
    assert crux_of(game, position, line, 0) is None
    game, position = after("yavalath", "a1 b3 i1 e9 i2 e7 a2 c3")
    line = [game.parse(text) for text in ["i4", "i3", "a4", "a3"]]
    crux = crux_of(game, position, line, 0)
    assert (names(game, crux.line), names(game, crux.blocks)) == ("i4 i3 a4", "i3")
    assert crux_of(game, position, line, 1) is None


def test_two_threats_at_once_are_a_fork():
    game, position = after("yavalath", "a1 i1 a2 i3 b5 i5 d7 g1 a4")
    crux = crux_of(game, position, [], 0)
    assert (crux.way, names(game, crux.cells)) == (Way.FORK, "a3 c6")


def test_a_line_is_forcing_only_if_every_reply_is_a_block():
    game, position = after("yavalath", "a1 b3 i1 e9 i2 e7 a2 c3")
    lines = ("i4 i3 a4 a3", "g4 e1 i4 i3 a4 a3")
    cruxes = [crux_of(game, position, list(map(game.parse, line.split())), 0) for line in lines]
    assert [crux.forcing for crux in cruxes] == [True, False]


@pytest.mark.parametrize(
    ("played", "answer", "better", "drop", "way", "corners"),
    [
        ("c3-d3", "m13-n13", "m13-m14", 0.3, Way.CROSSCUT, "m13 n14"),
        ("c3-d3", "m13-n13", "p14-p15", 0.3, Way.FIGHT_LEFT, "m13 p15"),
        ("k12-k13", "m13-n13", "n15-n16", 0.3, Way.FIGHT_LOST, "k12 n16"),
        ("c3-d3", "m13-n13", "w22-w23", 0.3, None, None),
        ("c3-d3", "m13-n13", "m13-m14", 0.07, None, None),
    ],
)
def test_a_fight_is_named_only_where_the_moves_meet(played, answer, better, drop, way, corners):
    game, position = after("edgecut-26", "")
    before = Finding((0.5, 0.5), None, (game.parse(better),))
    then = Finding((0.5 - drop, 0.5 + drop), None, (game.parse(answer),))
    crux = reason_for(game, position, Judgement(1, 0, game.parse(played), before, then))
    assert (crux and crux.way) is way
    assert (crux and names(game, (crux.cells[0], crux.cells[-1]))) == corners


@pytest.mark.parametrize("rules", ["yavalath-compact-swap", "yavalath-3p", "edgecut-6"])
def test_where_to_look_holds_the_move_among_others(rules):
    game = after(rules, "")[0]
    for seed in range(12):
        moves, positions = random_game(game, seed)
        ply = random.Random(seed).randrange(len(moves))
        request = Request(0, rules, moves=tuple(moves[:ply]), nodes=60, lines=2, brief=True)
        hint = hint_of(game, positions[ply], engine().solve(request))
        play(game, positions[ply], hint.move)
        assert set(move_cells(game, hint.move)) < set(hint.look)
        assert len(hint.look) <= 7


@pytest.mark.parametrize(
    ("hoped", "promised", "named"), [(0.8, 0.5, True), (0.8, 0.43, False), (0.9, 0.5, False)]
)
def test_no_fight_is_named_if_the_better_move_or_the_answer_falls_short(hoped, promised, named):
    game, position = after("edgecut-26", "")
    played, answer, better = map(game.parse, ("m13-n13", "k11-l11", "k11-k12"))
    before = Finding((0.79, 0.21), None, (better,), seen=(hoped, 1 - hoped))
    then = Finding((0.53, 0.47), None, (answer,), seen=(promised, 1 - promised))
    assert bool(reason_for(game, position, Judgement(1, 0, played, before, then))) == named
