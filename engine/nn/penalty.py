"""Regularisation: the part of the risk R that depends on the weights alone, never the biases."""

import numpy as np

from engine.arrays import Array, Scalar
from engine.nn.network import Network, flatten


def compute_penalty(network: Network, parameters: Array, l2: float, l1: float) -> Scalar:
    """(λ/2) Σ w² + λ₁ Σ |w|"""
    penalty: Scalar = 0.0
    for W, _ in network.unflatten(parameters):
        if l2:
            penalty = penalty + l2 / 2 * (W**2).sum()
        if l1:
            penalty = penalty + l1 * abs(W).sum()
    return penalty


def compute_penalty_gradient(network: Network, parameters: Array, l2: float, l1: float) -> Array:
    """λW + λ₁ sign W for the weights and 0 for the biases, flat like the parameters."""

    def differentiate(W: Array) -> Array:
        if l2 and l1:
            return l2 * W + l1 * np.sign(W)
        return l1 * np.sign(W) if l1 else l2 * W

    return flatten((differentiate(W), np.zeros_like(b)) for W, b in network.unflatten(parameters))


def shrink_weights(network: Network, parameters: Array, threshold: Array) -> Array:
    """w ← sign(w) · max(|w| − threshold, 0): the proximal step of L1, which gives exact zeros."""
    # Subtracting the clipped weight is the same function, and never gives −0.
    return flatten(
        (W + np.maximum(-np.maximum(W, -threshold), -threshold), b)
        for W, b in network.unflatten(parameters)
    )
