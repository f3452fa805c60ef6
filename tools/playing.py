"""The engine as a player in this process, for `play_out`."""

import random
from collections.abc import Callable
from typing import Any

from ishiban.cli.match.openings import random_opening
from ishiban.cli.match.playing import Chooser, Played, play_out
from ishiban.engine.messages import Answer, Request
from ishiban.engine.service import Engine
from ishiban.games.game import Game


def engine_player(
    engine: Engine,
    game: Game,
    dice: random.Random,
    hear: Callable[[Answer], object] = bool,
    **fields: Any,
) -> Chooser:
    """Play without the book. `fields` are a request's, such as `level`, `rating` or `nodes`."""

    def choose(played: Played) -> int | None:
        seed = dice.getrandbits(31)
        answer = engine.solve(
            Request(0, game.name, moves=played.moves, seed=seed, book=False, **fields)
        )
        hear(answer)
        return answer.move

    return choose


def play_round(
    game: Game, first: Chooser, second: Chooser, dice: random.Random
) -> tuple[float, ...]:
    """Play one random opening with the first in each seat, and return its shares of the point."""
    opening, seats = random_opening(game, 2, dice), range(len(game.start.colours))
    return tuple(
        play_out(game, [first if seat == own else second for seat in seats], opening).scores[own]
        for own in seats
    )
