import heapq
from itertools import pairwise

import pytest

from ishiban.games.catalogue import game_named
from ishiban.games.position import BLACK, WHITE
from ishiban.study.descriptor import threats
from ishiban.study.games.edgecut.facts import best_route, crossed, partners
from ishiban.study.games.yavalath.facts import prospects
from tests.support import after, random_game


@pytest.mark.parametrize(
    ("rules", "moves", "cells"),
    [
        ("yavalath", "e1 a1 e2 a3 e4", ["e3"]),
        ("yavalath", "e1 a1 e2 a2 e4 a4", []),
        ("yavalath", "e1 a1 e2 a3 e4 i1 e3", []),
        ("yavalath-3p", "e1 a1 i1 e2 a3 i3 e4", []),
        ("yavalath-3p", "e1 a1 i1 e2 a3 i3 b4 a5 i5 c4 g1 g7 e4 c7", ["d4", "e3"]),
        ("edgecut-8", "", []),
    ],
)
def test_threats_are_what_the_seat_on_turn_must_block(rules, moves, cells):
    game, position = after(rules, moves)
    assert [game.cell_name(cell) for cell in threats(game, position)] == cells


def test_a_player_who_is_out_has_no_prospects():
    game, position = after("yavalath-3p", "a1 e1 i1 a2 e2 i3 a3")
    black, red = prospects(game, position)
    assert [game.cell_name(cell) for cell in black.mines + red.mines] == ["e3", "i2"]


def fewest_crosscuts(game, stones, colour):
    """Dijkstra's search, cell by cell."""
    near, far = game.board.edges[colour]
    queue, seen = [(0, cell) for cell in near if stones[cell] == colour], set()
    while queue:
        cost, cell = heapq.heappop(queue)
        if cell in far:
            return cost
        if cell not in seen:
            seen.add(cell)
            for other in {c for block in game.blocks_at(cell) for c in game.block_cells(block)}:
                if stones[other] == colour:
                    heapq.heappush(
                        queue, (cost + (other not in game.board.neighbours(cell)), other)
                    )
    return None


@pytest.mark.parametrize("size", [4, 6, 10])
@pytest.mark.parametrize("seed", range(8))
def test_routes_cross_the_fewest_crosscuts(size, seed):
    game = game_named(f"edgecut-{size}")
    for position in random_game(game, seed)[1]:
        for colour in (BLACK, WHITE):
            stones = position.stones
            route = best_route(game, stones, colour)
            assert (route and route.crosscuts) == fewest_crosscuts(game, stones, colour)
            if route:
                near, far = game.board.edges[colour]
                assert route.cells[0] in near and route.cells[-1] in far
                assert {stones[cell] for cell in route.cells} == {colour}
                assert all(game.blocks_at(a) & game.blocks_at(b) for a, b in pairwise(route.cells))
                blocks = crossed(game, route)
                assert [game.is_crosscut(stones, b) for b in blocks] == [True] * route.crosscuts


def test_no_route_wraps_round_a_corner_of_the_board():
    game = game_named("edgecut-4")
    for seed in range(150):
        for position in random_game(game, seed)[1]:
            route = best_route(game, position.stones, WHITE)
            assert (route and route.crosscuts) == fewest_crosscuts(game, position.stones, WHITE)


@pytest.mark.parametrize("rules", ["edgecut-8", "edgecut-8-ring"])
def test_partners_are_the_legal_moves(rules):
    game = game_named(rules)
    for position in random_game(game, 5)[1]:
        legal = {game.cells_of(move) for move in game.legal_moves(position)}
        found = {(a, b) for a in range(64) for b in partners(game, position, a)}
        assert found == legal | {(b, a) for a, b in legal}
