"""The moves that games start with, so that no two rounds are alike."""

import json
import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from ishiban.games.game import Game, play, read_move
from ishiban.games.refusal import Refusal

Opening = tuple[int, ...]
_TRIES = 1000


class OpeningError(Exception):
    """No game can start from the openings asked for."""


def from_file(game: Game, path: Path) -> Iterator[Opening]:
    """Go round and round a file of the form `{"openings": [["b5", "d8"], ...]}`."""
    try:
        listed = json.loads(path.read_text(encoding="utf-8"))["openings"]
        texts = [[str(text) for text in opening] for opening in listed]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise OpeningError(f"cannot read openings from {path}: {error!r}") from error
    if not texts:
        raise OpeningError(f"{path} lists no openings")
    return cycle([_checked(game, opening) for opening in texts])


def _checked(game: Game, texts: list[str]) -> Opening:
    position = game.start
    try:
        moves = tuple(read_move(game, text) for text in texts)
        for move in moves:
            position = play(game, position, move)
    except Refusal as refusal:
        raise OpeningError(f"opening {' '.join(texts)}: {refusal}") from refusal
    if position.over:
        raise OpeningError(f"opening {' '.join(texts)} ends the game")
    return moves


def at_random(game: Game, plies: int, seed: int) -> Iterator[Opening]:
    """Yield random legal openings that put nobody out."""
    chance = random.Random(seed)
    while True:
        yield _draw(game, plies, chance)


def _draw(game: Game, plies: int, chance: random.Random) -> Opening:
    for _ in range(_TRIES):
        position, moves = game.start, list[int]()
        while len(moves) < plies and not position.verdict:
            moves.append(chance.choice(game.legal_moves(position)))
            position = play(game, position, moves[-1])
        if not position.verdict:
            return tuple(moves)
    raise OpeningError(f"random games of {game.name} do not last {plies} plies")
