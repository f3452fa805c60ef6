"""Gradient descent, for any learner."""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from pytorch_optimizer import SOAP
from tqdm import trange

from tools.training.subject import Learner, Plan

_DECAY = 0.02
_WARMING_STEPS = 30


def fit(
    learner: Learner, samples: Sequence[Any], steps: int, plan: Plan, dice: random.Random
) -> None:
    """Run SOAP, which is Adam along the gradients' own axes, at a rate that rises and falls."""
    torch.set_num_threads(1)
    optimiser = SOAP(
        learner.parameters, betas=(0.95, 0.99), weight_decay=_DECAY, precondition_frequency=20
    )
    warming = min(1 + steps // 10, _WARMING_STEPS)
    for step in trange(steps, disable=None, leave=False):
        optimiser.param_groups[0]["lr"] = plan.rate * min((step + 1) / warming, 1 - step / steps)
        optimiser.zero_grad()
        torch.autograd.backward([*learner.losses(dice.choices(samples, k=plan.batch)).values()])
        torch.nn.utils.clip_grad_norm_(learner.parameters, 2.0)
        optimiser.step()


def measure(learner: Learner, samples: Sequence[Any], plan: Plan) -> dict[str, float]:
    """Return the mean losses."""
    totals = defaultdict[str, float](float)
    with torch.no_grad():
        for start in range(0, len(samples), plan.batch):
            batch = samples[start : start + plan.batch]
            for name, loss in learner.losses(batch).items():
                totals[name] += loss.item() * len(batch) / len(samples)
    return {name: round(total, 4) for name, total in totals.items()}
