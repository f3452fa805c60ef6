"""The moves that games start with, so that no two rounds are alike."""

import json
import random
from pathlib import Path

from ishiban.cli.match.playing import Played, play_out
from ishiban.games.game import Game, read_move
from ishiban.games.refusal import Reason, Refusal, excerpt

Opening = tuple[int, ...]
_TRIES = 1000


class BadOpening(Reason):
    OPENINGS_UNREADABLE = "cannot read openings from {path}: {cause}"
    OPENINGS_SHAPE = '{path} is not of the form {{"openings": [["b5", "d8"], ...]}}'
    OPENING_ILLEGAL = "opening {moves}"
    OPENING_ENDS = "opening {moves} ends the game"
    OPENING_TOO_LONG = "random games of {rules} do not last {plies} plies"


def read_openings(game: Game, path: Path) -> list[Opening]:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise Refusal(BadOpening.OPENINGS_UNREADABLE, path=str(path), cause=str(error)) from error
    match content:
        case {"openings": [*listed]} if listed and all(type(each) is list for each in listed):
            return [_checked(game, [str(text) for text in each]) for each in listed]
    raise Refusal(BadOpening.OPENINGS_SHAPE, path=str(path))


def _checked(game: Game, texts: list[str]) -> Opening:
    shown = excerpt(" ".join(texts))
    try:
        played = play_out(game, (), (read_move(game, text) for text in texts))
    except Refusal as refusal:
        raise Refusal(BadOpening.OPENING_ILLEGAL, because=refusal, moves=shown) from refusal
    if played.position.over:
        raise Refusal(BadOpening.OPENING_ENDS, moves=shown)
    return played.moves


def random_opening(game: Game, plies: int, dice: random.Random) -> Opening:
    """Draw legal moves that put nobody out."""

    def choose(played: Played) -> int | None:
        done = len(played.moves) == plies or played.position.verdict
        return None if done else dice.choice(game.legal_moves(played.position))

    for _ in range(_TRIES):
        played = play_out(game, [choose])
        if not played.position.verdict:
            return played.moves
    raise Refusal(BadOpening.OPENING_TOO_LONG, rules=game.name, plies=plies)
