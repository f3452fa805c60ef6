"""Yavalath has one network for each board and number of seats."""

import random
from collections.abc import Iterator
from functools import partial

from ishiban.engine.yavalath import FAMILY, YavalathOptions, make_kernel, weights_file
from ishiban.games.catalogue import game_named
from ishiban.games.yavalath import Yavalath
from tools.training.subject import Learner, Plan, Record, Subject
from tools.training.yavalath.selfplay import SelfPlay

_EXPLORING = YavalathOptions(sharpness=0.8, exploration=1.0)


def _self_play(game: Yavalath, weights: bytes, nodes: int, dice: random.Random) -> Iterator[Record]:
    for lessons in SelfPlay(game, make_kernel(game, _EXPLORING, weights), nodes, dice).games():
        yield {"positions": len(lessons), "lessons": lessons}


def _learner(game: Yavalath, weights: bytes | None, seed: int) -> Learner:
    from tools.training.yavalath.model import Model

    return Model(game, weights, seed)


def _subject(name: str) -> Subject:
    game = game_named(name)
    assert isinstance(game, Yavalath)
    return Subject(
        name=name,
        shipped=weights_file(game.board.side, game.players),
        self_play=partial(_self_play, game),
        learner=partial(_learner, game),
        kernel=lambda game, weights: make_kernel(game, FAMILY.options, weights),
        arena=[game],
        plan=Plan(positions=30_000, nodes=200, window=4, reuse=4, batch=256),
    )


SUBJECTS = [
    _subject(f"yavalath{board}{seats}")
    for seats in ("", "-3p")
    for board in ("", "-compact", "-five")
]
