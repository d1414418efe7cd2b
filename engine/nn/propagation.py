"""The forward pass and the backward pass. Training, traces, predictions and maps all use these.

Samples are columns: x is inputs × samples, y is outputs × samples, and each z, a and δ is
units × samples. Only training passes dropout `masks`.
"""

from typing import NamedTuple

from engine.arrays import Array
from engine.nn.activations import ACTIVATIONS, compute_delta
from engine.nn.dropout import Masks, apply_mask
from engine.nn.losses import CROSS_ENTROPY_BY_ACTIVATION, squared_error
from engine.nn.network import Network


class LayerValues(NamedTuple):
    """a is f(z), before any dropout."""

    z: Array
    a: Array


class LayerGradients(NamedTuple):
    """δ and ∂L/∂a are for each sample. `dW` and `db` are ∂L/∂W and ∂L/∂b, summed over samples."""

    dL_da: Array | None
    delta: Array
    dW: Array
    db: Array


def forward(
    network: Network, parameters: Array, x: Array, masks: Masks = None
) -> list[LayerValues]:
    values, a = [], x
    for index, (W, b) in enumerate(network.unflatten(parameters)):
        z = W @ a + b
        a = ACTIVATIONS[network.layers[index].activation].function(z)
        values.append(LayerValues(z, a))
        a = apply_mask(a, masks, index)
    return values


def compute_losses(network: Network, output: LayerValues, y: Array) -> Array:
    if network.loss == "squared":
        return squared_error(output.a, y)
    return CROSS_ENTROPY_BY_ACTIVATION[network.layers[-1].activation](output.z, y)


def backward(
    network: Network,
    parameters: Array,
    x: Array,
    y: Array,
    values: list[LayerValues],
    masks: Masks = None,
) -> list[LayerGradients]:
    """`values` is the result of `forward` on x."""
    weights = [W for W, _ in network.unflatten(parameters)]
    inputs = [x, *(apply_mask(a, masks, index) for index, (_, a) in enumerate(values))]
    gradients: list[LayerGradients] = []
    for index in reversed(range(len(values))):
        activation, (z, a) = network.layers[index].activation, values[index]
        if gradients:  # A hidden layer, whose error comes back through the next layer's weights.
            next_W, next_delta = weights[index + 1], gradients[0].delta
            dL_da = next_W.T @ next_delta
            delta = compute_delta(activation, z, a, apply_mask(dL_da, masks, index))
        elif network.loss == "squared":
            dL_da = a - y
            delta = compute_delta(activation, z, a, dL_da)
        else:  # The derivative of cross-entropy's logarithm cancels f′.
            dL_da, delta = None, a - y
        dW, db = delta @ inputs[index].T, delta.sum(axis=1, keepdims=True)
        gradients.insert(0, LayerGradients(dL_da, delta, dW, db))
    return gradients
