"""The network of `kernels/yavalath/patterns.py` in PyTorch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, pad

from ishiban.engine.yavalath import FAMILY, make_kernel
from ishiban.games.yavalath import Yavalath
from tools.training.subject import Record
from tools.training.yavalath.selfplay import Sample, sample_of

_CHANNELS = 32
_MIDDLE = (48, 64), (2 * _CHANNELS, 64), (_CHANNELS + 1, 64)
_LAYERS = {2: ((890, 32), *_MIDDLE, (1, 64)), 3: ((2546, 32), *_MIDDLE, (3, 64))}
"""For two seats and three: the rows of each layer, and the number of stored steps in 1."""
_VALUE_WEIGHT = 2.0


class Model:
    def __init__(self, game: Yavalath, stored: bytes | None, seed: int) -> None:
        self._kernel, self._shapes = make_kernel(game, FAMILY.options), _LAYERS[game.players]
        noise, start = np.random.default_rng(seed), 0
        self.parameters: list[Tensor] = []
        for rows, steps in self._shapes:
            layer = noise.normal(0, 0.07, rows * _CHANNELS)
            if stored:
                layer = np.frombuffer(stored, np.int8, len(layer), start) / steps
            start += len(layer)
            self.parameters.append(torch.tensor(layer).float().view(rows, -1).requires_grad_())

    def export(self) -> bytes:
        return b"".join(
            (layer * steps).round().to(torch.int8).numpy().tobytes()
            for layer, (_, steps) in zip(self._layers(), self._shapes, strict=True)
        )

    def samples(self, record: Record) -> list[Sample]:
        return [
            sample_of(self._kernel, bytes(map(int, stones)), seat, dict(visits), values)
            for stones, seat, visits, values in record["lessons"]
        ]

    def judge(self, batch: Sequence[Sample]) -> tuple[Tensor, Tensor, Tensor]:
        """Return the log priors, padded; which of them are cells; and the log values."""
        embedding, stage, pooling, context, verdict = self._layers()
        sizes = torch.tensor([len(sample.policy) for sample in batch])
        present = torch.arange(sizes.max()) < sizes[:, None]
        numbers = torch.from_numpy(np.concatenate([sample.features for sample in batch])).long()
        active = torch.zeros(*present.shape, _CHANNELS)
        active[present] = embedding_bag(numbers, embedding, mode="sum").clamp(0, 255 / 32)
        pooled = torch.cat([active.sum(1) / 8, active.amax(1)], 1)
        hidden = (pooled @ pooling + stage[[sample.stage for sample in batch]]).relu()
        logits = (active @ (hidden @ context[:-1] + context[-1])[..., None])[..., 0]
        values = pad(hidden @ verdict.T, (0, int(len(verdict) == 1))).log_softmax(1)
        return logits.masked_fill(~present, -1e4).log_softmax(1), present, values

    def losses(self, batch: Sequence[Sample]) -> dict[str, Tensor]:
        priors, present, judged = self.judge(batch)
        policy = torch.from_numpy(np.concatenate([sample.policy for sample in batch])).float()
        values = torch.tensor([sample.values for sample in batch])
        return {
            "policy": -(policy * priors[present]).sum() / len(batch),
            "value": -_VALUE_WEIGHT * (values * judged).sum() / len(batch),
        }

    def _layers(self) -> list[Tensor]:
        """Keep each weight within what a byte can store."""
        return [
            layer.clamp(-127 / steps, 127 / steps)
            for layer, (_, steps) in zip(self.parameters, self._shapes, strict=True)
        ]
