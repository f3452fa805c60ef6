"""A UGI engine for the tests of `ishiban match`. Its argument says how it plays or fails."""

import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "py"))

from ishiban.cli.match.playing import play_out
from ishiban.games.catalogue import game_named
from ishiban.games.game import read_move


def choose(game, moves, manner, chance):
    if manner == "dies":
        sys.exit(1)
    if manner != "random":
        return manner
    position = play_out(game, (), [read_move(game, text) for text in moves]).position
    return game.format(chance.choice(game.legal_moves(position)))


def serve(game, manner):
    chance, moves = random.Random(0), []
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print("option name Seed type spin\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["setoption", "name", "Seed", "value", seed] if seed.isdigit():
                chance.seed(seed)
            case ["setoption", *_]:
                print("info string error: a seed is a number", flush=True)
            case ["position", "startpos", *rest]:
                moves = rest[1:]
            case ["go", *_] if manner == "babbles":
                while True:
                    print("info nodes 1", flush=True)
            case ["go", *_] if manner != "silent":
                print("bestmove", choose(game, moves, manner, chance), flush=True)


if __name__ == "__main__":
    serve(game_named(sys.argv[1]), sys.argv[2])
