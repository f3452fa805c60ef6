"""A UGI engine for the match tool's tests. Its argument says how it plays or fails."""

import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "py"))

from ishiban.games.catalogue import game_named
from ishiban.games.game import play, read_move


def choose(game, moves, manner, chance):
    position = game.start
    for text in moves:
        position = play(game, position, read_move(game, text))
    if manner == "dies":
        sys.exit(1)
    if manner == "illegal":
        return "z9"
    return game.format(chance.choice(game.legal_moves(position)))


def serve(game, manner):
    chance, moves = random.Random(0), []
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print("option name Seed type spin\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["setoption", "name", "Seed", "value", seed]:
                chance.seed(seed)
            case ["position", "startpos", *rest]:
                moves = rest[1:]
            case ["go", *_] if manner != "silent":
                print("bestmove", choose(game, moves, manner, chance), flush=True)


if __name__ == "__main__":
    serve(game_named(sys.argv[1]), sys.argv[2])
