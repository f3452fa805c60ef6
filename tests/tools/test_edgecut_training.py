import random

import numpy as np
import pytest

from ishiban.engine.edgecut import OPTIONS, new_kernel, shipped_weights
from ishiban.engine.family import load
from ishiban.engine.kernels.search.tree import Tree
from ishiban.games.catalogue import game_named
from ishiban.games.game import play
from ishiban.games.position import BLACK, WHITE, Position
from tests.support import after, random_game
from tools.edgecut.distance import crosscut_distance
from tools.edgecut.model import VALUE_WEIGHT, Model, fresh_weights, layers
from tools.edgecut.plans import PLANS, choose
from tools.edgecut.samples import read_games
from tools.edgecut.selfplay import play_game
from tools.edgecut.train import fit

GAME = game_named("edgecut-10")


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    path = tmp_path_factory.mktemp("selfplay") / "games.jsonl"
    kernel, tree, chance = new_kernel(GAME, OPTIONS), Tree(8000), random.Random(1)
    path.write_text("".join(play_game(GAME, kernel, tree, 30, chance) for _ in range(4)))
    return [sample for game in read_games(path) for sample in game]


def position_of(sample):
    return Position(sample.stones, sample.side, (BLACK, WHITE))


def test_mirrored_samples_keep_their_moves_legal(samples):
    for sample in samples:
        for image in (sample.mirrored(1, 0), sample.mirrored(0, 1), sample.mirrored(1, 1)):
            assert image.stones != sample.stones or sample.stones == GAME.start.stones
            assert set(dict(image.visits)) <= set(GAME.legal_moves(position_of(image)))


def test_the_trainer_sees_the_value_that_the_kernel_gives(samples):
    model = Model(np.array(shipped_weights(), np.float32))
    kernel = new_kernel(GAME, OPTIONS)
    for sample in samples[:4]:
        load(kernel, position_of(sample))
        value = kernel.judge()[1][sample.side]
        loss = -sample.chance * np.log(value) - (1 - sample.chance) * np.log(1 - value)
        assert model.gradient(model.read([sample]))[1] == pytest.approx(loss, abs=1e-3)


def test_the_gradient_through_the_circuits_matches_a_finite_difference(samples):
    model = Model(fresh_weights(np.random.default_rng(1)))
    gradient = model.gradient(model.read(samples))[0]
    step = np.zeros_like(gradient)
    for (_, into), (_, slope) in zip(layers(step)[:4], layers(gradient)[:4], strict=True):
        into[:] = 0.002 * np.sign(slope)
    losses = []
    for change in (step, -2 * step):
        model.weights += change
        losses.append(VALUE_WEIGHT * model.gradient(model.read(samples))[1])
    assert (losses[0] - losses[1]) / 2 == pytest.approx(gradient @ step, rel=0.05)


def test_training_lowers_both_losses(samples):
    chance = np.random.default_rng(1)
    model = Model(fresh_weights(chance))
    before = model.gradient(model.read(samples))[1:]
    fit(model, samples, 12, 0.02, chance)
    assert np.less(model.gradient(model.read(samples))[1:], before).all()


def test_crosscut_distance_is_zero_for_a_path_alone():
    assert crosscut_distance(GAME.start.stones, 10, BLACK) == 9
    stones = after("edgecut-10", "e5-f5")[1].stones
    assert [crosscut_distance(stones, 10, colour) for colour in (BLACK, WHITE)] == [7, 8]
    end = random_game(GAME, 1)[1][-1]
    assert [not crosscut_distance(end.stones, 10, c) for c in end.colours] == [*end.scores()]


@pytest.mark.parametrize("plan", ["beginner", "edge", "centre"])
def test_a_plan_beats_random_play(plan):
    position, moves, chance = GAME.start, [], random.Random(1)
    while not position.over:
        scripted = choose(GAME, position, moves, PLANS[plan], chance)
        moves.append(chance.choice(GAME.legal_moves(position)) if position.seat else scripted)
        position = play(GAME, position, moves[-1])
    assert position.winner == 0


@pytest.mark.parametrize(
    ("plan", "reply"), [("mirror-centre", "d9-e9"), ("mirror-diagonal", "b6-b7")]
)
def test_a_mirror_copies_the_last_move(plan, reply):
    position, moves = after(GAME.name, "f2-g2")[1], [GAME.parse("f2-g2")]
    assert GAME.format(choose(GAME, position, moves, PLANS[plan], random.Random(1))) == reply
