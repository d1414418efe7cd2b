"""A student's own NumPy network: sigmoid layers and the squared loss."""

from itertools import pairwise

import numpy as np


def create_weights(widths, seed=0, dtype=float):
    rng = np.random.default_rng(seed)
    return [
        (rng.normal(size=(units, inputs)).astype(dtype), rng.normal(size=units).astype(dtype))
        for inputs, units in pairwise(widths)
    ]


def create_samples(count=40, seed=0):
    x = np.random.default_rng(seed).normal(size=(count, 2))
    return x, (x[:, :1] * x[:, 1:] > 0).astype(float)


def compute_activations(weights, x):
    activations = [x]
    for W, b in weights:
        activations.append(1 / (1 + np.exp(-(activations[-1] @ W.T + b))))
    return activations


def compute_gradients(weights, x, y, mistake=None):
    *inputs, output = compute_activations(weights, x)
    delta, gradients = (output - y) * output * (1 - output), []
    divisor = 1 if mistake == "summed_not_averaged" else len(x)
    for (W, _), a in zip(weights[::-1], inputs[::-1], strict=True):
        gradients.insert(0, (delta.T @ a / divisor, delta.sum(axis=0) / divisor))
        delta = delta @ (W.T if mistake == "not_transposed" else W)
        if mistake != "missing_derivative":
            delta = delta * a * (1 - a)
    return gradients


def apply_gradients(weights, gradients, learning_rate):
    """In place."""
    for (W, b), (dW, db) in zip(weights, gradients, strict=True):
        W -= learning_rate * dW
        b -= learning_rate * db
