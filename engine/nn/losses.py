"""The loss L of each sample. z, a and the target y are outputs × samples."""

import numpy as np

from engine.arrays import Array
from engine.nn.activations import softplus

LOSSES = ("cross_entropy", "squared")


def squared_error(a: Array, y: Array) -> Array:
    """L = ½ Σₖ (aₖ − yₖ)²"""
    return 0.5 * ((a - y) ** 2).sum(axis=0)


# Cross-entropy is computed from z, so that it is exact where a has rounded to 0 or 1.


def binary_cross_entropy(z: Array, y: Array) -> Array:
    """L = −Σₖ [yₖ ln aₖ + (1 − yₖ) ln(1 − aₖ)], for a = sigmoid(z)"""
    return (softplus(z) - y * z).sum(axis=0)


def categorical_cross_entropy(z: Array, y: Array) -> Array:
    """L = −Σₖ yₖ ln aₖ, for a = softmax(z)"""
    z = z - z.max(axis=0)
    return (y * (np.log(np.exp(z).sum(axis=0)) - z)).sum(axis=0)


CROSS_ENTROPY_BY_ACTIVATION = {
    "sigmoid": binary_cross_entropy,
    "softmax": categorical_cross_entropy,
}
