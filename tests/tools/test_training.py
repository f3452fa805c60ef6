import random
from itertools import islice

import numpy as np
import pytest

from ishiban.engine.family import load
from ishiban.engine.yavalath import FAMILY, make_kernel, weights_file
from ishiban.games.catalogue import game_named
from tests.support import after
from tools.training.network import Network, Pass
from tools.training.selfplay import Sample, SelfPlay


@pytest.mark.parametrize("rules", ["yavalath", "yavalath-compact", "yavalath-five"])
def test_the_trainer_and_the_kernel_hold_the_same_network(rules):
    game, position = after(rules, "b2 d4 f3")
    stored = weights_file(game.board.side).read_bytes()
    network = Network(stored, 0)
    assert network.stored() == stored
    kernel = make_kernel(game, {**FAMILY.options, "Sharpness": 1})
    load(kernel, position)
    priors, values, *_ = kernel.judge()
    stage, features = kernel.describe()
    sample = Sample(stage, np.array(list(features.values())), np.zeros(len(features)), 0)
    result = Pass(network.layers, [sample])
    assert result.value[0] == pytest.approx(values[1], abs=0.01)
    assert result.policy == pytest.approx([priors[cell] for cell in features], abs=0.02)


def test_learning_lowers_both_losses():
    game, network = game_named("yavalath-compact"), Network(None, 0)
    kernel = make_kernel(game, FAMILY.options, network.stored())
    batch = list(islice(SelfPlay(game, kernel, 100, random.Random(0)).samples(), 64))
    losses = [network.learn(batch, 0.01) for _ in range(60)]
    assert losses[-1][0] < 0.9 * losses[0][0]
    assert losses[-1][1] < 0.2 * losses[0][1]
