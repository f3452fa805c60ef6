import math
import random
from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from ishiban.engine.book import book_moves
from ishiban.engine.messages import Proof, Request
from ishiban.engine.service import COMPILED, Engine
from ishiban.games.catalogue import game_named
from ishiban.games.game import LEVELS, play
from ishiban.games.refusal import Refusal
from tests.engine.beginner import beginner_move
from tests.engine.positions import crowded, replayed, request
from tests.support import after
from tools.playing import engine_player, play_round


def in_slices(engine, ask):
    engine.begin(ask)
    answers = [engine.advance(0)]
    while not answers[-1].final:
        answers.append(engine.advance(0))
    return answers


def test_the_kernels_are_compiled():
    assert COMPILED


@pytest.mark.parametrize(
    ("rules", "moves", "signature"),
    [
        ("yavalath", "b5 d8", [(22, 2994), (30, 6), (33, 0)]),
        ("yavalath-compact-swap", "a1", [(18, 2960), (37, 40), (11, 0)]),
        ("yavalath-five", "f6 c3", [(44, 378), (35, 395), (55, 368)]),
        ("yavalath-3p", "e5 b2", [(31, 598), (38, 602), (39, 447)]),
    ],
)
def test_signature(engine, rules, moves, signature):
    """A change that is not meant to alter the search leaves these visits as they are."""
    answer = engine.solve(request(rules, moves, nodes=3000, lines=3))
    assert [(line.moves[0], line.visits) for line in answer.lines] == signature


@pytest.mark.parametrize("rules", ["yavalath", "yavalath-3p", "edgecut-8"])
@pytest.mark.parametrize("level", [1, 4, 6])
def test_a_level_plays_alike_however_it_is_sliced_and_whatever_came_before(engine, rules, level):
    ask = Request(1, rules, moves=(game_named(rules).legal_moves(game_named(rules).start)[1],))
    first = engine.solve(replace(ask, level=level, seed=7))
    engine.begin(replace(ask, book=False))
    for _ in range(5):
        engine.advance(0)
    assert in_slices(engine, replace(ask, level=level, seed=7))[-1] == first


def test_a_search_reports_as_it_goes_and_repeats_its_last_answer(engine):
    answers = in_slices(engine, request("yavalath", "a1 i5", nodes=2000, lines=3))
    progress = [answer.progress for answer in answers]
    assert len(answers) > 3
    assert progress == sorted(progress)
    assert (answers[-1].nodes, progress[-1], len(answers[-1].lines)) == (2000, 1, 3)
    assert sum(answers[-1].chances) == pytest.approx(1)
    assert engine.advance(1) == engine.finish() == answers[-1]


def test_the_clock_ends_a_search():
    ticks = count()
    engine = Engine(clock=lambda: next(ticks) / 10, pool=8000)
    answers = in_slices(engine, request("yavalath", "a1 i5", level=8))
    assert 8 <= len(answers) <= 11
    assert 0.3 < answers[4].progress < 0.7


@pytest.mark.parametrize("within", [None, 9])
def test_a_search_stopped_before_it_starts_gives_a_legal_move(engine, within):
    engine.begin(request("yavalath-3p", "e1 a1 i1 e2 a3 i3 b4 a5 i5 c4 g1 g7 e4 c7", within=within))
    assert game_named("yavalath-3p").format(engine.finish().move) in ("d4", "e3")


def test_thinking_on_the_other_sides_time_is_kept(engine):
    engine.begin(request("yavalath", "a1 i5", lines=2))
    while (pondered := engine.advance(0)).nodes < 5000:
        pass
    ask = request("yavalath", "a1 i5", level=8)
    engine.begin(replace(ask, moves=(*ask.moves, pondered.move)))
    assert engine.finish().lines[0].visits > 100


@pytest.mark.parametrize("rules", ["yavalath-five", "yavalath-3p", "edgecut-10"])
def test_a_full_pool_does_not_end_a_search(rules):
    answer = Engine(pool=8000).solve(request(rules, nodes=25_000, lines=100))
    assert answer.nodes == 25_000 >= sum(line.visits for line in answer.lines) > 24_900
    replayed(game_named(rules), answer.lines[0].moves)
    assert len(answer.lines[0].moves) > 2


def test_setups_and_concessions(engine):
    game = game_named("yavalath-compact-3p")
    ask = Request(1, game.name, "ww1w/5/6/7/6/5/rrr1 w -r", nodes=50)
    assert engine.solve(ask).proof == Proof(0, (1, 2), 1)
    answer = engine.solve(request(game.name, "d4 resign a1", nodes=200))
    assert (answer.chances[1], answer.proof) == (0, None)
    assert 0 < answer.chances[0] == pytest.approx(1 - answer.chances[2])
    # With Black gone, White's a2 makes Red block at a3, which is Red's third in a row.
    won = engine.solve(request(game.name, "a1 g1 b3 a4 resign c3", nodes=200))
    assert (game.format(won.move), won.proof) == ("a2", Proof(0, (1, 2), 2))


def test_a_finished_game_has_no_move(engine):
    answer = engine.solve(request("yavalath", "e1 a1 e2 a3 e3", level=3))
    assert (answer.move, answer.chances, answer.proof) == (None, (0, 1), Proof(1, (0,), 0))


@pytest.mark.parametrize(
    "fields",
    [
        {"rules": "go"},
        {"moves": (0, 0)},
        {"moves": (999,)},
        {"setup": "5/6"},
        {"level": 0},
        {"level": 9},
        {"rating": -1},
        {"nodes": 0},
        {"seconds": -1},
        {"seconds": float("nan")},
        {"lines": 0},
        {"within": 101},
        {"within": 3, "attacker": 2},
    ],
    ids=str,
)
def test_a_bad_request_is_refused_and_the_search_goes_on(engine, fields):
    engine.begin(request("yavalath", "a1", nodes=100))
    with pytest.raises(Refusal):
        engine.begin(replace(Request(2, "yavalath"), **fields))
    answer = engine.advance(math.inf)
    assert (answer.number, answer.nodes) == (1, 100)


def test_a_misspelt_option_is_an_error(engine, monkeypatch):
    monkeypatch.setattr(engine, "options", {"sihgt": 1})
    with pytest.raises(TypeError, match="sihgt"):
        engine.solve(request("yavalath", nodes=1))


def test_only_the_top_level_uses_the_book_and_it_varies(engine):
    game, position = after("yavalath", "")
    known = book_moves(game, position)
    ask = request("yavalath", book=True, nodes=10)

    def played(level):
        return {engine.solve(replace(ask, level=level, seed=seed)).move for seed in range(20)}

    assert played(8) <= set(known)
    assert len(played(8)) >= min(len(known), 2)
    assert not played(1) <= set(known)
    assert engine.solve(replace(ask, lines=2)).book == known


@pytest.mark.parametrize(("opening", "swaps"), [("e5", True), ("d4", True), ("a1", False)])
def test_the_swap_takes_a_strong_opening_and_leaves_a_weak_one(engine, opening, swaps):
    answer = engine.solve(request("yavalath-swap", opening, nodes=5000))
    assert (answer.move == game_named("yavalath-swap").swap) == swaps


@pytest.mark.parametrize("level", LEVELS[:3])
@pytest.mark.parametrize("rules", ["yavalath-compact", "yavalath-compact-3p"])
def test_no_level_makes_a_losing_row_if_it_has_another_move(engine, rules, level):
    game = game_named(rules)
    for seed in range(25):
        moves, position = crowded(game, 12, seed)
        out = {m: position.seat in play(game, position, m).out for m in game.legal_moves(position)}
        move = engine.solve(Request(1, rules, moves=moves, level=level, seed=seed)).move
        assert not out[move] or all(out.values())


def test_a_beginner_beats_level_one_at_least_half_the_time(engine):
    game, dice = game_named("yavalath"), random.Random(0)
    players = partial(beginner_move, game, dice), engine_player(engine, game, dice, level=1)
    assert 30 <= sum(sum(play_round(game, *players, dice)) for _ in range(30)) <= 54


@pytest.mark.parametrize("level", [1, 5, 8])
def test_games_vary(engine, level):
    games = set()
    for seed in range(6):
        ask = request("yavalath", "b2", level=level, nodes=300, seed=seed)
        for _ in range(6):
            if (move := engine.solve(ask).move) is not None:
                ask = replace(ask, moves=(*ask.moves, move))
        games.add(ask.moves)
    assert len(games) >= 3
