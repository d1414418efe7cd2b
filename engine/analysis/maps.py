"""The plane in which a data set is drawn, and the network's inputs over a grid on it."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.data.plane import EXTENT

Span = tuple[float, float]
Axes = tuple[int, ...]


class Plane(NamedTuple):
    """The sample coordinates (samples × 2), the range of each axis, and their raw columns."""

    positions: Array
    x_range: Span
    y_range: Span
    axes: Axes


def compute_plane(data: Dataset, axes: Axes | None = None) -> Plane:
    """Two raw columns, or the only one against the target. Missing values are set to the mean."""
    column_count = data.raw.shape[1]
    if not axes or max(axes) >= column_count or len(set(axes)) < 2:
        axes = _choose_default_axes(data)
    positions = data.raw[:, axes].astype(float)
    if data.features and not _is_binary(positions):
        extent = max(EXTENT, float(np.abs(positions).max()))
        return Plane(positions, (-extent, extent), (-extent, extent), axes)
    if data.preprocessor:
        centres = [data.preprocessor.inputs[index].centre for index in axes]
        positions = np.where(np.isnan(positions), centres, positions)
    if column_count == 1:
        positions = np.column_stack([positions, data.target_values])
    x_span, y_span = (
        (-0.5, 1.5) if _is_binary(axis) else compute_padded_span(axis) for axis in positions.T
    )
    return Plane(positions, x_span, y_span, axes)


def _choose_default_axes(data: Dataset) -> Axes:
    """For a table, prefers continuous columns, then discrete ones, then categorical ones."""
    columns = range(data.raw.shape[1])
    if data.preprocessor is None or len(columns) <= 2:
        return tuple(columns[:2])
    inputs = data.preprocessor.inputs

    def get_sort_key(index: int) -> tuple[bool, bool]:
        return bool(inputs[index].categories), len(np.unique(data.raw[:200, index])) < 10

    return tuple(sorted(columns, key=get_sort_key)[:2])


def _is_binary(values: Array) -> bool:
    return bool(np.isin(values, (0, 1)).all())


def compute_padded_span(values: Array) -> Span:
    low, high = float(values.min()), float(values.max())
    margin = 0.08 * (high - low) or max(1, abs(low))
    return low - margin, high + margin


def create_grid(plane: Plane, column_count: int, row_count: int) -> Array:
    """Evenly spaced points of the plane, row by row from the top left."""
    x = np.tile(np.linspace(*plane.x_range, column_count), row_count)
    y = np.repeat(np.linspace(*plane.y_range, row_count)[::-1], column_count)
    return np.column_stack([x, y])


def compute_grid_inputs(data: Dataset, plane: Plane, points: Array) -> Array:
    """a⁽⁰⁾ at points of the plane. Inputs from other columns stay at their training mean."""
    if data.features:
        return data.encode_inputs(points[:, np.argsort(plane.axes)])
    raw = np.full((len(points), data.raw.shape[1]), np.nan)
    raw[:, plane.axes] = points[:, : len(plane.axes)]
    unit_counts = [1] * raw.shape[1]
    if data.preprocessor:
        unit_counts = [spec.units for spec in data.preprocessor.inputs]
        for index in plane.axes:
            if data.preprocessor.inputs[index].categories:
                raw[:, index] = np.clip(raw[:, index].round(), 0, unit_counts[index] - 1)
    is_plotted = np.repeat(~np.isnan(raw[0]), unit_counts)
    return np.where(is_plotted, data.encode_inputs(raw), data.x[: data.train_count].mean(axis=0))
