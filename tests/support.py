"""Helpers shared by the tests."""

import json
import random
from pathlib import Path

from ishiban.games.catalogue import game_named
from ishiban.games.game import play, read_move


def vectors(name):
    return json.loads((Path(__file__).parent / "vectors" / f"{name}.json").read_text())


def after(rules, moves):
    """Return a game and its position after moves in notation, as a list or one string."""
    game = game_named(rules)
    position = game.start
    for text in moves.split() if isinstance(moves, str) else moves:
        position = play(game, position, read_move(game, text))
    return game, position


def random_game(game, seed):
    """Return the moves of a seeded random game, and its positions from start to end."""
    chance = random.Random(seed)
    moves, positions = [], [game.start]
    while not positions[-1].over:
        moves.append(chance.choice(game.legal_moves(positions[-1])))
        positions.append(play(game, positions[-1], moves[-1]))
    return moves, positions


def perft(game, position, depth):
    moves = game.legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(perft(game, play(game, position, move), depth - 1) for move in moves)
