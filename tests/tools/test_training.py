import random
from itertools import islice

import pytest

from ishiban.engine.family import load
from ishiban.engine.yavalath import FAMILY, make_kernel
from tests.support import after
from tools.training.selfplay import sample_of
from tools.training.subject import Plan
from tools.training.yavalath import SUBJECTS

pytest.importorskip("torch")

from tools.training.fit import fit, measure

each_network = pytest.mark.parametrize("subject", SUBJECTS, ids=lambda subject: subject.name)


@each_network
def test_the_trainer_and_the_kernel_hold_the_same_network(subject):
    game, position = after(subject.name, "b2 d4 f3 b3")
    stored, seat = subject.shipped.read_bytes(), position.seat
    model = subject.learner(stored, 0)
    assert model.export() == stored
    kernel = make_kernel(game, FAMILY.options)
    load(kernel, position)
    priors, values, *_ = kernel.judge()
    sample = sample_of(kernel, position.stones, seat, {}, values)
    policy, _, judged = (part[0].detach().exp() for part in model.judge([sample]))
    assert judged.tolist() == pytest.approx(sample.values, abs=0.01)
    empty = [cell for cell, stone in enumerate(position.stones) if not stone]
    assert policy.tolist() == pytest.approx([priors.get(cell, 0) for cell in empty], abs=0.02)


@pytest.mark.parametrize("subject", [SUBJECTS[1], SUBJECTS[4]], ids=["two", "three"])
def test_learning_lowers_both_losses(subject):
    model, dice, plan = subject.learner(None, 0), random.Random(0), Plan(rate=0.02, batch=32)
    records = islice(subject.self_play(model.export(), 100, dice), 8)
    batch = [sample for record in records for sample in model.samples(record)][:64]
    before = measure(model, batch, plan)
    fit(model, batch, 80, plan, dice)
    fitted = measure(model, batch, plan)
    assert fitted["policy"] < 0.9 * before["policy"]
    assert fitted["value"] < 0.9 * before["value"]
