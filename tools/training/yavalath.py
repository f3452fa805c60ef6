"""Yavalath's side of the loop: one network a board."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import islice

from ishiban.engine.yavalath import FAMILY, make_kernel, weights_file
from ishiban.games.catalogue import game_named
from ishiban.games.yavalath import Yavalath
from tools.training.selfplay import SelfPlay
from tools.training.subject import Learner, Plan, Record, Subject

_EXPLORING = {**FAMILY.options, "Sharpness": 0.8, "Exploration": 1.0}


def _self_play(game: Yavalath, weights: bytes, nodes: int, dice: random.Random) -> Iterator[Record]:
    samples = SelfPlay(game, make_kernel(game, _EXPLORING, weights), nodes, dice).samples()
    while True:
        found = [
            [sample.stage, sample.features.tolist(), sample.policy.tolist(), sample.value]
            for sample in islice(samples, 20)
        ]
        yield {"positions": len(found), "samples": found}


def _learner(weights: bytes | None, seed: int) -> Learner:
    from tools.training.yavalath_model import Model

    return Model(weights, seed)


def _subject(name: str) -> Subject:
    game = game_named(name)
    assert isinstance(game, Yavalath)
    return Subject(
        name=name,
        shipped=weights_file(game.board.side),
        self_play=partial(_self_play, game),
        learner=_learner,
        kernel=lambda game, weights: make_kernel(game, FAMILY.options, weights),
        arena=[game],
        plan=Plan(),
    )


SUBJECTS = [_subject(name) for name in ("yavalath", "yavalath-compact", "yavalath-five")]
