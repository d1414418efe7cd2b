"""Forward and backward passes that leave a run unchanged. x and y are samples × units."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from engine.arrays import Array, ignore_float_errors
from engine.data.dataset import Dataset
from engine.nn.dropout import Masks, apply_mask
from engine.nn.network import flatten
from engine.nn.penalty import compute_penalty, compute_penalty_gradient
from engine.nn.propagation import LayerValues, backward, compute_losses, forward
from engine.training.run import Run

# Passes over many samples go in chunks of about this many values, which bounds their memory.
CHUNK_VALUES = 65_536


class LayerPasses(NamedTuple):
    """One layer's values from both passes, as units × samples. `dL_dtheta` is summed over them.

    `a` is f(z), and `output` is what the next layer gets: `a` times the dropout `mask`, if any.
    """

    activation: str
    theta: Array
    z: Array
    a: Array
    dL_da: Array | None
    delta: Array
    dL_dtheta: Array
    mask: Array | None
    output: Array


class Passes(NamedTuple):
    """`gradient` is Σ ∂L/∂θ, flat like the parameters. `losses` has each sample's loss."""

    layers: list[LayerPasses]
    gradient: Array
    losses: Array


class LayerTrace(NamedTuple):
    """z, a (after dropout) and δ as samples × units, and ∂R/∂Θ over all the samples."""

    z: Array
    a: Array
    delta: Array
    dR_dtheta: Array


class Trace(NamedTuple):
    layers: list[LayerTrace]
    loss: float
    risk: float


def convert_to_columns(run: Run, rows: Array) -> Array:
    return np.asarray(rows, run.network.dtype).T


@ignore_float_errors
def run_forward(run: Run, x: Array, masks: Masks = None) -> list[LayerValues]:
    return forward(run.network, run.parameters, convert_to_columns(run, x), masks)


@ignore_float_errors
def run_forward_backward(run: Run, x: Array, y: Array, masks: Masks = None) -> Passes:
    network, x, y = run.network, convert_to_columns(run, x), convert_to_columns(run, y)
    values = forward(network, run.parameters, x, masks)
    gradients = backward(network, run.parameters, x, y, values, masks)
    gradient = flatten((layer.dW, layer.db) for layer in gradients)
    thetas, dL_dthetas = network.get_thetas(run.parameters), network.get_thetas(gradient)
    layers = [
        LayerPasses(
            network.layers[index].activation,
            thetas[index],
            z,
            a,
            dL_da,
            delta,
            dL_dthetas[index],
            masks[index] if masks else None,
            apply_mask(a, masks, index),
        )
        for index, ((z, a), (dL_da, delta, _, _)) in enumerate(zip(values, gradients, strict=True))
    ]
    return Passes(layers, gradient, compute_losses(network, values[-1], y))


@ignore_float_errors
def compute_mean_loss(run: Run, x: Array, y: Array, masks: Masks = None) -> float:
    output = run_forward(run, x, masks)[-1]
    return float(compute_losses(run.network, output, convert_to_columns(run, y)).mean())


@ignore_float_errors
def compute_trace(run: Run, x: Array, y: Array, masks: Masks = None) -> Trace:
    passes = run_forward_backward(run, x, y, masks)
    gradients = run.network.get_thetas(_convert_to_risk_gradient(run, passes.gradient, len(x)))
    layers = [
        LayerTrace(layer.z.T, layer.output.T, layer.delta.T, dR_dtheta)
        for layer, dR_dtheta in zip(passes.layers, gradients, strict=True)
    ]
    loss = float(passes.losses.mean())
    return Trace(layers, loss, loss + compute_run_penalty(run))


@ignore_float_errors
def compute_run_penalty(run: Run) -> float:
    return float(compute_penalty(run.network, run.parameters, run.training.l2, run.training.l1))


@ignore_float_errors
def compute_risk_gradient(run: Run, data: Dataset) -> Array:
    """∂R/∂θ over the whole training set, flat like the parameters."""
    x, y = data.x[: data.train_count], data.y[: data.train_count]
    gradient = np.zeros_like(run.parameters)
    for rows in _split_into_chunks(run, len(x)):
        gradient += run_forward_backward(run, x[rows], y[rows]).gradient
    return _convert_to_risk_gradient(run, gradient, len(x))


def forward_in_chunks(run: Run, x: Array) -> Iterator[tuple[slice, list[LayerValues]]]:
    for rows in _split_into_chunks(run, len(x)):
        yield rows, run_forward(run, x[rows])


@ignore_float_errors
def compute_layer_values(
    run: Run, x: Array, layers: list[int], side: Literal["z", "a"] = "a"
) -> list[Array]:
    """a or z of the given layers (0 is the first after the input), for any number of samples."""
    network = run.network
    results = [np.empty((network.layers[index].units, len(x)), network.dtype) for index in layers]
    for rows, values in forward_in_chunks(run, x):
        for index, result in zip(layers, results, strict=True):
            result[:, rows] = getattr(values[index], side)
    return [result.T for result in results]


def predict(run: Run, x: Array) -> Array:
    return compute_layer_values(run, x, [-1])[0]


def _split_into_chunks(run: Run, sample_count: int) -> Iterator[slice]:
    size = max(256, CHUNK_VALUES // sum(run.network.widths))
    return (slice(start, start + size) for start in range(0, sample_count, size))


def _convert_to_risk_gradient(run: Run, gradient_sum: Array, sample_count: int) -> Array:
    gradient, l2, l1 = gradient_sum * (1 / sample_count), run.training.l2, run.training.l1
    if l2 or l1:
        gradient += compute_penalty_gradient(run.network, run.parameters, l2, l1)
    return gradient
