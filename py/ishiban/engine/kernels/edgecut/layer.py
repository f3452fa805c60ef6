"""One layer of a neural network, which spends nothing on inputs that are zero."""

from __future__ import annotations

import cython

if not cython.compiled:
    Wide = list[float]
    Narrow = list[float]
else:
    Wide = cython.typedef(cython.float[32])
    Narrow = cython.typedef(cython.float[8])


class Layer:
    def __init__(self, inputs: int, outputs: int, rectifies: bool, weights: list[float]) -> None:
        """The weights are a row for each input, then the biases.

        A layer that `rectifies` takes a negative input as zero.
        """
        index: cython.int
        columns: cython.int = outputs
        width: cython.int = 8 if outputs <= 8 else outputs
        if width not in (8, 32, 64) or not 0 <= inputs <= min(128, 5120 // width - 1):
            raise ValueError(f"no layer has {inputs} inputs and {outputs} outputs")
        if len(weights) != (inputs + 1) * outputs:
            raise ValueError(f"{len(weights)} weights do not fit the layer")
        self._inputs, self._width = inputs, width
        self._least = -1e30 if rectifies else 0.0
        if not cython.compiled:
            self.results, self._weights = [0.0] * 64, [0.0] * 5120
            self._rows, self._values = [0] * 129, [0.0] * 129
        for index in range(len(weights)):
            self._weights[index // columns * width + index % columns] = weights[index]

    @cython.exceptval(check=False)
    def run(self, features: cython.p_float) -> cython.void:
        """Set `results`. The sums stay in SIMD registers, 32 at a time."""
        sums: Wide
        few: Narrow
        if not cython.compiled:
            sums, few = [0.0] * 32, [0.0] * 8
        unit: cython.Py_ssize_t
        index: cython.Py_ssize_t
        block: cython.Py_ssize_t
        at: cython.Py_ssize_t
        value: cython.float
        zero: cython.float = 0.0
        least: cython.float = self._least
        width: cython.Py_ssize_t = self._width
        biases: cython.Py_ssize_t = self._inputs * width
        count: cython.Py_ssize_t = 0
        for index in range(self._inputs):
            value = features[index]
            self._rows[count], self._values[count] = index * width, value
            count += (value > zero) | (value < least)
        if width == 8:
            for unit in range(8):
                few[unit] = self._weights[biases + unit]
            for index in range(count):
                at, value = self._rows[index], self._values[index]
                for unit in range(8):
                    few[unit] += value * self._weights[at + unit]
            for unit in range(8):
                self.results[unit] = few[unit]
            return
        for block in range(0, width, 32):
            for unit in range(32):
                sums[unit] = self._weights[biases + block + unit]
            for index in range(count):
                at, value = self._rows[index] + block, self._values[index]
                for unit in range(32):
                    sums[unit] += value * self._weights[at + unit]
            for unit in range(32):
                self.results[block + unit] = sums[unit]


def read_layers(shapes: list[tuple[int, int, bool]], weights: list[float]) -> list[Layer]:
    """Cut one list of weights into layers."""
    if len(weights) != sum([(inputs + 1) * outputs for inputs, outputs, _ in shapes]):
        raise ValueError(f"{len(weights)} weights do not fit the network")
    layers, end = [], 0
    for inputs, outputs, rectifies in shapes:
        start, end = end, end + (inputs + 1) * outputs
        layers.append(Layer(inputs, outputs, rectifies, weights[start:end]))
    return layers
