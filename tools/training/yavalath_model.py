"""The network of `kernels/yavalath/patterns.py` in PyTorch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, embedding_bag

from tools.training.selfplay import Sample
from tools.training.subject import Record

_CHANNELS = 32
_LAYERS = ((890, 32), (48, 64), (2 * _CHANNELS, 64), (_CHANNELS + 1, 64), (1, 64))
"""The rows of each layer, and the number of stored steps in 1."""
_VALUE_WEIGHT = 2.0


class Model:
    def __init__(self, stored: bytes | None, seed: int) -> None:
        noise, start = np.random.default_rng(seed), 0
        self.parameters: list[Tensor] = []
        for rows, steps in _LAYERS:
            layer = noise.normal(0, 0.07, rows * _CHANNELS)
            if stored:
                layer = np.frombuffer(stored, np.int8, len(layer), start) / steps
            start += len(layer)
            self.parameters.append(torch.tensor(layer).float().view(rows, -1).requires_grad_())

    def export(self) -> bytes:
        return b"".join(
            (layer * steps).round().to(torch.int8).numpy().tobytes()
            for layer, (_, steps) in zip(self._layers(), _LAYERS, strict=True)
        )

    def samples(self, record: Record) -> list[Sample]:
        return [
            Sample(stage, np.array(features, np.int16), np.array(policy, np.float32), value)
            for stage, features, policy, value in record["samples"]
        ]

    def judge(self, batch: Sequence[Sample]) -> tuple[Tensor, Tensor, Tensor]:
        """Return the log priors, padded; which of them are cells; and the values' log odds."""
        embedding, stage, pooling, context, verdict = self._layers()
        sizes = torch.tensor([len(sample.policy) for sample in batch])
        present = torch.arange(sizes.max()) < sizes[:, None]
        numbers = torch.from_numpy(np.concatenate([sample.features for sample in batch])).long()
        active = torch.zeros(*present.shape, _CHANNELS)
        active[present] = embedding_bag(numbers, embedding, mode="sum").clamp(0, 255 / 32)
        pooled = torch.cat([active.sum(1) / 8, active.amax(1)], 1)
        hidden = (pooled @ pooling + stage[[sample.stage for sample in batch]]).relu()
        logits = (active @ (hidden @ context[:-1] + context[-1])[..., None])[..., 0]
        return logits.masked_fill(~present, -1e4).log_softmax(1), present, hidden @ verdict[0]

    def losses(self, batch: Sequence[Sample]) -> dict[str, Tensor]:
        priors, present, odds = self.judge(batch)
        policy = torch.from_numpy(np.concatenate([sample.policy for sample in batch])).float()
        values = torch.tensor([float(sample.value) for sample in batch])
        return {
            "policy": -(policy * priors[present]).sum() / len(batch),
            "value": _VALUE_WEIGHT * binary_cross_entropy_with_logits(odds, values),
        }

    def _layers(self) -> list[Tensor]:
        """Keep each weight within what a byte can store."""
        return [
            layer.clamp(-127 / steps, 127 / steps)
            for layer, (_, steps) in zip(self.parameters, _LAYERS, strict=True)
        ]
