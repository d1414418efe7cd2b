"""A network's architecture, and the layout of its flat parameter vector."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from engine.arrays import Array, DType
from engine.errors import InputError
from engine.nn.losses import CROSS_ENTROPY_BY_ACTIVATION


def count_parameters(widths: list[int]) -> int:
    """The number of weights and biases in a network with layer widths M₀ … M_L."""
    return sum(units * (1 + inputs) for inputs, units in pairwise(widths))


@dataclass(frozen=True)
class Layer:
    units: int
    activation: str
    dropout: float = 0.0


@dataclass(frozen=True)
class Network:
    """An architecture, without parameter values. The output layer is last."""

    inputs: int
    layers: tuple[Layer, ...]
    loss: str
    dtype: DType = "float64"

    def __post_init__(self) -> None:
        *hidden, output = self.layers
        for index, layer in enumerate(hidden):
            if layer.activation == "softmax":
                raise InputError(("layers", index, "activation"), "softmax-hidden")
        if output.dropout:
            raise InputError(("layers", len(hidden), "dropout"), "dropout-output")
        if output.activation == "softmax" and output.units == 1:
            raise InputError(("layers", len(hidden), "activation"), "softmax-alone")
        if self.loss == "cross_entropy" and output.activation not in CROSS_ENTROPY_BY_ACTIVATION:
            raise InputError(("loss",), "cross-entropy-output", activation=output.activation)

    @property
    def widths(self) -> list[int]:
        """M₀ … M_L"""
        return [self.inputs, *(layer.units for layer in self.layers)]

    @cached_property
    def parameter_count(self) -> int:
        return count_parameters(self.widths)

    def get_thetas(self, flat: Array) -> list[Array]:
        """Each layer's Θ = [b | W], M_l × (1 + M_{l−1}), as a view of one flat vector."""
        views, start = [], 0
        for inputs, units in pairwise(self.widths):
            end = start + units * (1 + inputs)
            views.append(flat[start:end].reshape(units, 1 + inputs))
            start = end
        return views

    def unflatten(self, flat: Array) -> list[tuple[Array, Array]]:
        """Each layer's W and b, as views. b is a column."""
        return [(theta[:, 1:], theta[:, :1]) for theta in self.get_thetas(flat)]

    def create_weight_mask(self) -> Array:
        """A flat vector with 1 for each weight and 0 for each bias."""
        layers = self.unflatten(np.empty(self.parameter_count, self.dtype))
        return flatten((np.ones_like(W), np.zeros_like(b)) for W, b in layers)


def flatten(layers: Iterable[tuple[Array, Array]]) -> Array:
    """The inverse of `Network.unflatten`."""
    return np.concatenate([np.concatenate([b, W], axis=1).ravel() for W, b in layers])
