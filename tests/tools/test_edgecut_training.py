import random
from itertools import islice, pairwise

import numpy as np
import pytest

from ishiban.engine.edgecut import EdgecutOptions, new_kernel
from ishiban.games.catalogue import game_named
from ishiban.games.position import BLACK, WHITE, Position
from tests.support import random_game
from tools.training.edgecut.samples import Sample, samples_of
from tools.training.edgecut.subject import SUBJECT

GAME = game_named("edgecut-10")
SHIPPED = SUBJECT.shipped.read_bytes()


@pytest.fixture(scope="module")
def records():
    return list(islice(SUBJECT.self_play(SHIPPED, 24, random.Random(1)), 8))


@pytest.fixture(scope="module")
def samples(records):
    return [sample for record in records for sample in samples_of(record)]


@pytest.fixture
def model():
    return SUBJECT.learner(SHIPPED, 0)


def test_samples_teach_legal_moves_and_a_surprise_is_played_again(records, samples):
    for game, stones, side, chance, policy in samples:
        assert set(dict(policy)) <= set(game.legal_moves(Position(stones, side, (BLACK, WHITE))))
        assert 0 <= chance <= 1
    moves = [[turn["move"] for turn in record["turns"]] for record in records]
    assert any(again[:-6] == first[: len(again) - 6] != [] for first, again in pairwise(moves))


def test_games_stored_without_the_moves_values_still_teach():
    turns = [{"move": GAME.parse("e5-f5"), "black_chance": 0.5, "visits": [[88, 3], [2, 3]]}]
    (sample,) = samples_of({"rules": GAME.name, "turns": turns, "winner": 0})
    assert (sample.chance, sample.policy) == (pytest.approx(0.9), [(88, 0.5), (2, 0.5)])


@pytest.mark.torch
def test_the_trainer_sees_what_the_kernel_sees(model, samples):
    """Priors differ under a threat, and both a little where rounding decides the shortlist."""
    batch, errors = [sample for sample in samples if len(sample.policy) > 2][::5], []
    judged = model.judge(batch)
    best = (judged.scores - 1e4 * (judged.stands_for == 0)).topk(2).values
    for sample, odds, ratio in zip(batch, judged.odds, best.diff().exp(), strict=True):
        kernel = new_kernel(sample.game, EdgecutOptions(sight=1))
        kernel.load(sample.stones, sample.side, (BLACK, WHITE), 0)
        priors, values, *_ = kernel.judge()
        *_, second, first = sorted(priors.values())
        errors.append((values[sample.side] - odds.sigmoid().item(), second / first - ratio.item()))
    in_value, in_prior = np.abs(errors).T
    assert len(batch) > 10
    assert np.quantile(in_value, 0.9) < 0.01
    assert max(np.quantile(in_value, 0.6), np.quantile(in_prior, 0.6)) < 1e-3


@pytest.mark.torch
def test_the_gradient_through_the_circuits_matches_a_finite_difference(model):
    """On this board every move is shortlisted, and the policy feels the links only by voltages."""
    game = game_named("edgecut-4")
    batch = [
        Sample(game, position.stones, position.seat, 0.5, [(moves[ply], 1.0)])
        for moves, positions in (random_game(game, seed) for seed in range(30))
        for ply, position in enumerate(positions[:-1])
        if len(game.legal_moves(position)) <= 17
    ]
    links = model.parameters[5]
    model.losses(batch)["policy"].backward()
    step, losses = 0.001 * links.grad.sign(), []
    for change in (step, -2 * step):
        links.data += change
        losses.append(model.losses(batch)["policy"].item())
    assert (losses[0] - losses[1]) / 2 == pytest.approx((links.grad * step).sum().item(), rel=0.05)
