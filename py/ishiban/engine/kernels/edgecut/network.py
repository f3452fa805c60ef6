"""A small neural network: one layer of 32 rectified units."""

from __future__ import annotations

import cython

if not cython.compiled:
    Units = list[float]
    Terms = list[float]
else:
    Units = cython.typedef(cython.float[32])
    Terms = cython.typedef(cython.float[32])

UNITS = 32


class Network:
    """The weights are 32 for each input, then 32 for each output. A bias is an input held at 1."""

    def __init__(self, inputs: int, outputs: int) -> None:
        if not (0 < inputs <= 72 and 0 < outputs <= 3):
            raise ValueError(f"no network has {inputs} inputs and {outputs} outputs")
        self.inputs = inputs
        self.outputs = outputs
        self.size = UNITS * (inputs + outputs)
        if not cython.compiled:
            self.results = [0.0] * 3
            self._weights = [0.0] * 2400

    def adopt(self, weights: list[float]) -> None:
        index: cython.int
        if len(weights) != self.size:
            raise ValueError(f"the network has {self.size} weights, not {len(weights)}")
        for index in range(self.size):
            self._weights[index] = weights[index]

    @cython.exceptval(check=False)
    def run(self, features: cython.p_float, first: cython.int) -> cython.void:
        """Set `results` from the features that start at `first`. Every inner loop is SIMD."""
        sums: Units
        terms: Terms
        if not cython.compiled:
            sums, terms = [0.0] * 32, [0.0] * 32
        unit: cython.int
        index: cython.Py_ssize_t
        zero: cython.float = 0.0
        for unit in range(32):
            sums[unit] = zero
        for index in range(self.inputs):
            feature: cython.float = features[first + index]
            for unit in range(32):
                sums[unit] += feature * self._weights[32 * index + unit]
        for index in range(self.outputs):
            at: cython.Py_ssize_t = 32 * (self.inputs + index)
            for unit in range(32):
                terms[unit] = max(sums[unit], zero) * self._weights[at + unit]
            for unit in range(16):
                terms[unit] += terms[unit + 16]
            for unit in range(4):
                terms[unit] += terms[unit + 4] + terms[unit + 8] + terms[unit + 12]
            self.results[index] = terms[0] + terms[1] + terms[2] + terms[3]
