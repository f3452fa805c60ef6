import pytest

from ishiban.engine.family import load
from ishiban.engine.yavalath import FAMILY, make_kernel
from tests.support import after
from tools.training.yavalath.selfplay import sample_of
from tools.training.yavalath.subject import SUBJECTS

pytestmark = pytest.mark.torch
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
