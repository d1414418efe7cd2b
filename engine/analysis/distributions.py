"""The distribution of z, a, δ and W in each layer, which shows the effect of an initialization."""

from typing import Literal, NamedTuple, get_args

import numpy as np

from engine.arrays import Array, Indices, ignore_float_errors
from engine.training.run import Run
from engine.training.trace import run_forward_backward

Quantity = Literal["z", "a", "delta", "W"]
BIN_COUNT = 41  # Odd, so that 0 is the centre of a bin.


class Histogram(NamedTuple):
    """The bins divide ±`extent` evenly. The mean and the variance are of the values themselves."""

    extent: float
    counts: Indices
    mean: float
    variance: float


@ignore_float_errors
def compute_histograms(
    run: Run, x: Array, y: Array, has_shared_range: bool
) -> list[dict[Quantity, Histogram]]:
    """Over all of a layer's units and the samples x and y, without dropout."""
    layers = run_forward_backward(run, x, y).layers
    histograms: list[dict[Quantity, Histogram]] = [{} for _ in layers]
    for quantity in get_args(Quantity):
        arrays = [
            layer.theta[:, 1:] if quantity == "W" else getattr(layer, quantity) for layer in layers
        ]
        magnitudes = [float(np.nan_to_num(np.abs(values).max())) for values in arrays]
        for by_quantity, values, magnitude in zip(histograms, arrays, magnitudes, strict=True):
            extent = (max(magnitudes) if has_shared_range else magnitude) or 1.0
            by_quantity[quantity] = _compute_histogram(values.astype(float).ravel(), extent)
    return histograms


def _compute_histogram(values: Array, extent: float) -> Histogram:
    """np.histogram raises for the ranges of a vanishing or an overflowed δ."""
    positions = (np.nan_to_num(values / extent) + 1) * (BIN_COUNT / 2)
    counts = np.bincount(positions.clip(0, BIN_COUNT - 1).astype(np.intp), minlength=BIN_COUNT)
    variance = (values - values[0]).var()  # The shift makes it exactly 0 for equal values.
    return Histogram(extent, counts, float(values.mean()), float(variance))
