"""Statistics of each layer, measured at increasing intervals during training."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from engine.arrays import Array, ignore_float_errors
from engine.data.dataset import Dataset
from engine.graph.compiler import compile_graph
from engine.graph.executors import get_default_executor
from engine.graph.program import Program
from engine.graph.tracer import Graph
from engine.nn.activations import ACTIVATIONS
from engine.nn.network import Network
from engine.nn.propagation import backward, forward
from engine.training.loop import PROGRAM_CACHE_SIZE
from engine.training.run import Run

# The columns of the statistics: the root mean square of δ, and the fractions of
# units that are never active, of saturated values, and of units that duplicate another.
DELTA, DEAD, SATURATED, IDENTICAL = range(4)

MAX_SAMPLES = 256
SATURATION_THRESHOLDS = {"sigmoid": 0.005, "tanh": 0.02, "gaussian": 0.02}


def get_next_measurement_epoch(epoch: int) -> int:
    """Each of the first 8 epochs, then 4 in each doubling: about 75 in a million epochs."""
    stride = 1 << max(0, epoch.bit_length() - 3)
    return (epoch // stride + 1) * stride


@ignore_float_errors
def compute_layer_statistics(run: Run, data: Dataset) -> Array:
    """layers × 4, from at most MAX_SAMPLES evenly spaced training samples."""
    x, y = _select_samples(run.network, data)
    measurements = np.array(_measure_layers(run.network, run.parameters, x, y), float)
    statistics: Array = _collect_statistics(run.network, [run.parameters], measurements[None])[0]
    return statistics


@ignore_float_errors
def compute_statistics_series(network: Network, series: Sequence[Array], data: Dataset) -> Array:
    """The layer statistics for each parameter vector in `series`, in one call of a static graph."""
    x, y = _select_samples(network, data)
    program = _compile_measurement(network, x.shape[1])
    memory = program.create_memory(x.ravel(), y.ravel())
    schedule, indices = np.zeros(len(series), np.intp), np.arange(len(series))
    results = get_default_executor()(program, memory, schedule, np.array(series), indices)
    return _collect_statistics(
        network, series, results.reshape(len(series), len(network.layers), -1)
    )


def _select_samples(network: Network, data: Dataset) -> tuple[Array, Array]:
    rows = slice(0, data.train_count, -(-data.train_count // MAX_SAMPLES))
    columns = data.get_table(network.dtype)[rows].T
    return columns[: network.inputs], columns[network.inputs :]


def _measure_layers(network: Network, parameters: Array, x: Array, y: Array) -> list[list[Any]]:
    """For each layer: max |δ|, the mean of (δ / max |δ|)², and the dead and saturated fractions.

    δ is scaled because squaring a vanishing or exploding δ underflows or overflows.
    """
    values = forward(network, parameters, x)
    gradients = backward(network, parameters, x, y, values)
    measurements = []
    for index, (layer, (z, a)) in enumerate(zip(network.layers, values, strict=True)):
        delta = gradients[index].delta
        max_magnitude = abs(delta).max(axis=0).reshape(x.shape[1], 1).max(axis=0)[0]
        mean_square = ((delta / max_magnitude) ** 2).sum() / delta.size
        dead = saturated = 0.0
        if layer.activation == "relu":
            dead = ((z > 0).sum(axis=1) == 0).sum() / layer.units
        # Cross-entropy cancels the output's f′, so saturation is harmless there.
        is_cancelled = index == len(values) - 1 and network.loss == "cross_entropy"
        if layer.activation in SATURATION_THRESHOLDS and not is_cancelled:
            da_dz = ACTIVATIONS[layer.activation].derivative(z, a)
            is_flat = np.greater(SATURATION_THRESHOLDS[layer.activation], abs(da_dz))
            saturated = (is_flat * (abs(z) > 1)).sum() / z.size
        measurements.append([max_magnitude, mean_square, dead, saturated])
    return measurements


@lru_cache(maxsize=PROGRAM_CACHE_SIZE)
def _compile_measurement(network: Network, sample_count: int) -> Program:
    """The variables are x and y, and each row of the table is a parameter vector."""
    graph = Graph(network.dtype, table_width=network.parameter_count)
    x = graph.create_variable(network.inputs, sample_count)
    y = graph.create_variable(network.widths[-1], sample_count)
    graph.start_function()
    for layer_measurements in _measure_layers(network, graph.take_rows(1)[0], x, y):
        for value in layer_measurements:
            graph.emit(value)
    return compile_graph(graph)


def _collect_statistics(network: Network, series: Sequence[Array], measurements: Array) -> Array:
    """`measurements` has the result of `_measure_layers` for each parameter vector in `series`."""
    max_magnitude, mean_square, dead, saturated = measurements.transpose(2, 0, 1)
    statistics = np.zeros((len(series), len(network.layers), 4))
    root_mean_square = np.where(max_magnitude == 0, 0, max_magnitude * np.sqrt(mean_square))
    statistics[..., DELTA] = np.fmin(root_mean_square, np.finfo(float).max)  # Also replaces NaN.
    statistics[..., DEAD], statistics[..., SATURATED] = dead, saturated
    *hidden_thetas, _ = zip(*map(network.get_thetas, series), strict=True)
    for index, thetas in enumerate(hidden_thetas):
        statistics[:, index, IDENTICAL] = _compute_duplicate_fractions(np.array(thetas))
    return statistics


@lru_cache(maxsize=64)
def _get_hash_weights(length: int) -> Array:
    angles = np.arange(1, 1 + length) ** 2
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _compute_duplicate_fractions(thetas: Array) -> Array:
    """Hashes each row of each Θ by two independent weighted sums; equal rows have equal hashes."""
    _, unit_count, row_length = thetas.shape
    hashes = np.sort((thetas @ _get_hash_weights(row_length)).view(complex)[..., 0])
    is_duplicate = abs(hashes[:, 1:] - hashes[:, :-1]) <= 1e-9 * abs(hashes[:, 1:])
    fractions: Array = is_duplicate.sum(axis=1) / unit_count
    return fractions
