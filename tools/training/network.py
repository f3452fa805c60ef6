"""The network of `yavalath.patterns` in NumPy, with its gradients and the Adam optimiser."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from tools.training.selfplay import Sample

Floats = NDArray[np.float32]

_CHANNELS = 32
_LAYERS = {  # rows, and the number of stored steps in 1
    "embedding": (890, 32),
    "stage": (48, 64),
    "pooling": (2 * _CHANNELS, 64),
    "context": (_CHANNELS + 1, 64),
    "verdict": (1, 64),
}
_VALUE_WEIGHT = 2.0
_DECAY = 0.05


class Network:
    def __init__(self, stored: bytes | None, seed: int) -> None:
        """Take up stored weights, or start from random ones."""
        noise = np.random.default_rng(seed)
        self.layers: dict[str, Floats] = {}
        start = 0
        for name, (rows, steps) in _LAYERS.items():
            if stored:
                layer = np.frombuffer(stored, np.int8, rows * _CHANNELS, start) / steps
            else:
                layer = noise.normal(0, 0.05 if name == "embedding" else 0.1, rows * _CHANNELS)
            self.layers[name] = layer.reshape(rows, _CHANNELS).astype(np.float32)
            start += rows * _CHANNELS
        self._drift = {name: np.zeros_like(layer) for name, layer in self.layers.items()}
        self._spread = {name: np.zeros_like(layer) for name, layer in self.layers.items()}
        self._steps = 0

    def stored(self) -> bytes:
        return b"".join(
            np.round(self.layers[name] * steps).astype(np.int8).tobytes()
            for name, (_, steps) in _LAYERS.items()
        )

    def learn(self, batch: Sequence[Sample], rate: float) -> tuple[float, float]:
        """Take one step, and return the policy's cross-entropy and the value's squared error."""
        result = Pass(self.layers, batch)
        self._steps += 1
        for name, gradient in result.gradients().items():
            layer, drift, spread = self.layers[name], self._drift[name], self._spread[name]
            drift += 0.1 * (gradient - drift)
            spread += 0.005 * (gradient**2 - spread)
            scale = np.sqrt(spread / (1 - 0.995**self._steps)) + 1e-5
            layer -= rate * (drift / scale + _DECAY * layer)
            bound = 127 / _LAYERS[name][1]
            np.clip(layer, -bound, bound, out=layer)
        return result.losses()


class Pass:
    """One batch on its way through. Arrays run channels by cells, or channels by positions."""

    def __init__(self, layers: dict[str, Floats], batch: Sequence[Sample]) -> None:
        self._layers = layers
        self._sizes = np.array([len(sample.policy) for sample in batch])
        self._starts = np.array([0, *accumulate(self._sizes[:-1])])
        self._features = np.concatenate([s.features for s in batch]).T.astype(np.intp, order="C")
        self._stages = np.array([sample.stage for sample in batch])
        self._wanted_policy = np.concatenate([sample.policy for sample in batch])
        self._wanted_value = np.array([sample.value for sample in batch], np.float32)

        embedding = np.ascontiguousarray(layers["embedding"].T)
        levels = embedding.take(self._features[0], axis=1)
        for numbers in self._features[1:]:
            levels += embedding.take(numbers, axis=1)
        self._active = levels.clip(0, 255 / 32)
        self._peaks = np.maximum.reduceat(self._active, self._starts, axis=1)
        self._pooled = np.vstack([self._total(self._active) / 8, self._peaks])
        self._hidden = (layers["pooling"].T @ self._pooled + layers["stage"][self._stages].T).clip(
            0
        )
        steering = layers["context"][:-1].T @ self._hidden + layers["context"][-1:].T
        self._steering = self._spread(steering)
        logits = np.einsum("ij,ij->j", self._active, self._steering)
        odds = np.exp(logits - self._spread(np.maximum.reduceat(logits, self._starts)))
        self.policy = odds / self._spread(self._total(odds))
        self.value = 1 / (1 + np.exp(-(layers["verdict"][0] @ self._hidden)))

    def losses(self) -> tuple[float, float]:
        surprise = -(self._wanted_policy * np.log(self.policy + 1e-9)).sum()
        error = ((self.value - self._wanted_value) ** 2).mean()
        return float(surprise / max(self._wanted_policy.sum(), 1)), float(error)

    def gradients(self) -> dict[str, Floats]:
        layers, count = self._layers, len(self._sizes)
        taught = self._spread(self._total(self._wanted_policy))
        logits = (self.policy * taught - self._wanted_policy) / count
        value = _VALUE_WEIGHT * (self.value - self._wanted_value)[None] / count
        steering = self._total(self._active * logits)
        hidden = layers["context"][:-1] @ steering + layers["verdict"].T @ value
        hidden *= self._hidden > 0
        pooled = layers["pooling"] @ hidden
        active = self._steering * logits + self._spread(pooled[:_CHANNELS] / 8)
        active += self._spread(pooled[_CHANNELS:]) * (self._active == self._spread(self._peaks))
        active *= self._active > 0
        rows = len(layers["embedding"])
        embedding = [
            sum(np.bincount(numbers, channel, rows) for numbers in self._features)
            for channel in active.astype(np.float64)
        ]
        stage = np.zeros_like(layers["stage"])
        np.add.at(stage, self._stages, hidden.T)
        return {
            "embedding": np.array(embedding, np.float32).T,
            "stage": stage,
            "pooling": self._pooled @ hidden.T,
            "context": np.vstack([self._hidden @ steering.T, steering.sum(axis=1)]),
            "verdict": value @ self._hidden.T,
        }

    def _total(self, by_cell: Floats) -> Floats:
        return np.add.reduceat(by_cell, self._starts, axis=-1)

    def _spread(self, by_position: Floats) -> Floats:
        return np.repeat(by_position, self._sizes, axis=-1)
