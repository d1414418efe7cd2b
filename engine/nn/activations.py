"""Each activation function a = f(z), with its derivative. Arrays are units × samples."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.arrays import Array

LEAK = 0.01
GELU_SCALE, GELU_CUBIC = 2 * math.sqrt(2 / math.pi), 0.044715


class Activation(NamedTuple):
    """`derivative` takes both z and a = f(z). `output_range` is what a plot of a should cover."""

    function: Callable[[Array], Array]
    derivative: Callable[[Array, Array], Array]
    output_range: tuple[float, float] | None = None


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def softplus(z: Array) -> Array:
    """ln(1 + eᶻ), in a form that cannot overflow."""
    return np.maximum(z, 0) + np.log1p(np.exp(-abs(z)))


def softmax(z: Array) -> Array:
    """exp zₖ / Σⱼ exp zⱼ. Subtracting each sample's largest z prevents overflow."""
    exponentials = np.exp(z - z.max(axis=0))
    return exponentials / exponentials.sum(axis=0)


def step(z: Array) -> Array:
    """1 where z > 0, and otherwise 0."""
    return (z > 0).astype(z.dtype)


def elu(z: Array) -> Array:
    """z where z > 0, and otherwise eᶻ − 1."""
    positive_part = np.maximum(z, 0)
    return positive_part + np.expm1(z - positive_part)


def _compute_gelu_gate(z: Array) -> Array:
    """½ [1 + tanh(√(2/π) (z + 0.044715 z³))], as a sigmoid, which is accurate in the lower tail."""
    return sigmoid(z * (GELU_SCALE + GELU_SCALE * GELU_CUBIC * z**2))


def _differentiate_gelu(z: Array, a: Array) -> Array:
    gate = _compute_gelu_gate(z)
    return gate + a * (1 - gate) * (GELU_SCALE + 3 * GELU_SCALE * GELU_CUBIC * z**2)


def _differentiate_silu(z: Array, a: Array) -> Array:
    gate = sigmoid(z)
    return gate + a * (1 - gate)


ACTIVATIONS = {
    "tanh": Activation(np.tanh, lambda z, a: 1 - a**2, (-1, 1)),
    "sigmoid": Activation(sigmoid, lambda z, a: a * (1 - a), (0, 1)),
    "relu": Activation(lambda z: np.maximum(z, 0), lambda z, a: step(z)),
    "leaky_relu": Activation(
        lambda z: np.maximum(z, LEAK * z), lambda z, a: np.maximum(step(z), LEAK)
    ),
    "elu": Activation(elu, lambda z, a: 1 - np.maximum(-a, 0)),
    "gelu": Activation(lambda z: z * _compute_gelu_gate(z), _differentiate_gelu),
    "silu": Activation(lambda z: z * sigmoid(z), _differentiate_silu),
    "softplus": Activation(softplus, lambda z, a: sigmoid(z)),
    "gaussian": Activation(lambda z: np.exp(-(z**2)), lambda z, a: -2 * (z * a), (0, 1)),
    "sine": Activation(np.sin, lambda z, a: np.cos(z), (-1, 1)),
    "linear": Activation(lambda z: z, lambda z, a: np.ones_like(z)),
    "step": Activation(step, lambda z, a: np.zeros_like(z), (0, 1)),
    # For the output layer only. Its derivative here is the diagonal of its Jacobian.
    "softmax": Activation(softmax, lambda z, a: a * (1 - a), (0, 1)),
}
# These are not differentiable at z = 0.
KINKED_ACTIVATIONS = ("relu", "leaky_relu", "step")


def apply_activation_to_rows(name: str, z: Array) -> Array:
    """`z` has one row per sample, whereas `ACTIVATIONS` expects one column per sample."""
    return ACTIVATIONS[name].function(z.T).T


def compute_delta(activation: str, z: Array, a: Array, dL_da: Array) -> Array:
    """δ = ∂L/∂z, by the chain rule through the activation."""
    if activation == "softmax":  # Every aₖ depends on every zⱼ: the Jacobian is diag(a) − aaᵀ.
        return a * (dL_da - (a * dL_da).sum(axis=0))
    return dL_da * ACTIVATIONS[activation].derivative(z, a)
