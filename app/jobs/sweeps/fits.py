"""The fits of a regression on one input, and their bias and variance."""

import math
from typing import NamedTuple

import numpy as np

from app.domain.experiment import RunSnapshot
from app.jobs.frames.maps import get_plane
from app.schemas.data import GeneratedData, Source
from app.schemas.sweeps import FitGrid
from engine.arrays import Array, ignore_float_errors
from engine.data.dataset import Dataset
from engine.data.generators import GENERATORS, CurveGenerator
from engine.data.plane import EXTENT
from engine.training.run import Run
from engine.training.trace import predict

NODE_COUNT = 101
MAX_POINT_COUNT = 150
PLOTTED_DIGITS = 5


class CellFits(NamedTuple):
    fits: list[list[float] | None]
    mean_fit: list[float] | None = None
    bias_squared: float | None = None
    variance: float | None = None


def decompose_error(predictions: Array, targets: Array) -> tuple[float, float]:
    """Bias² and variance of runs × inputs `predictions`. Their sum is the mean squared error."""
    mean = predictions.mean(axis=0)
    return float(np.mean((mean - targets) ** 2)), float(np.mean((predictions - mean) ** 2))


class FitEvaluator:
    """Measures against the true function on a grid, or else against the validation samples."""

    def __init__(self, source: Source | None, data: Dataset) -> None:
        generator = GENERATORS[source.dataset] if isinstance(source, GeneratedData) else None
        self._data, self._plane = data, get_plane(data, None)
        self._true_y: Array | None = None
        if isinstance(generator, CurveGenerator):
            self._x = np.linspace(-EXTENT, EXTENT, NODE_COUNT)
            self._true_y = generator.function(self._x)
        else:
            self._x = np.linspace(*self._plane.x_range, NODE_COUNT)
        self._grid_inputs = data.encode_inputs(self._x[:, None])
        low, high = self._plane.y_range
        self._decimals = PLOTTED_DIGITS - math.ceil(math.log10(high - low or 1))

    def describe_grid(self) -> FitGrid:
        has_validation = self._data.validation_count > 0
        rows = self._data.get_rows("validation" if has_validation else "train")
        return FitGrid(
            x=self._x.tolist(),
            true_y=None if self._true_y is None else self._true_y.tolist(),
            points=self._plane.positions[rows[:MAX_POINT_COUNT]].tolist(),
            bias_reference="true_function"
            if self._true_y is not None
            else ("validation" if has_validation else None),
        )

    @ignore_float_errors
    def evaluate_cell(self, snapshots: list[RunSnapshot]) -> CellFits:
        runs = {index: run for index, (run, _, diverged) in enumerate(snapshots) if not diverged}
        if not runs:
            return CellFits([None] * len(snapshots))
        predictions = self._predict(list(runs.values()), self._grid_inputs)
        fits_by_index = dict(zip(runs, map(self._round_fit, predictions), strict=True))
        fits = CellFits(
            [fits_by_index.get(index) for index in range(len(snapshots))],
            self._round_fit(predictions.mean(axis=0)),
        )
        rows = self._data.get_rows("validation")
        if len(runs) < 2 or (self._true_y is None and not rows):
            return fits
        if self._true_y is None:
            predictions = self._predict(list(runs.values()), self._data.x[rows])
        targets = self._plane.positions[rows, 1] if self._true_y is None else self._true_y
        bias_squared, variance = decompose_error(predictions, targets)
        if not math.isfinite(bias_squared + variance):
            return fits
        return fits._replace(bias_squared=bias_squared, variance=variance)

    def _predict(self, runs: list[Run], x: Array) -> Array:
        """runs × inputs, in the target's units."""
        return np.array([self._data.to_target_units(predict(run, x))[:, 0] for run in runs], float)

    def _round_fit(self, y: Array) -> list[float] | None:
        """Rounded, because the page polls a report with up to 256 fits. None on overflow."""
        rounded = y.round(self._decimals)
        return rounded.tolist() if np.isfinite(rounded).all() else None
