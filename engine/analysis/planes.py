"""Planes in the space of a network's parameters, on which its risk can be drawn."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Array, ignore_float_errors
from engine.nn.network import Network

# A component with less of the variance than this is rounding error, and has no direction.
MIN_VARIANCE_RATIO = 1e-13
RANGE_MARGIN = 1.3


class Plane(NamedTuple):
    """The parameters θ = origin + u·d₁ + v·d₂ for each point (u, v). d₁ and d₂ are orthonormal."""

    origin: Array
    directions: Array

    def get_parameters(self, point: Array) -> Array:
        parameters: Array = self.origin + point.astype(self.origin.dtype) @ self.directions
        return parameters


class Projection(NamedTuple):
    """A path in two coordinates: those of θ are `directions` · θ − `offset`.

    `explained_variance` is the fraction of the path's variance along each direction.
    """

    directions: Array
    offset: Array
    path: Array
    explained_variance: Array

    def project(self, parameters: Array) -> Array:
        point: Array = self.directions @ parameters.astype(float) - self.offset
        return point

    def create_plane(self, parameters: Array) -> Plane:
        """The plane of these directions that contains `parameters`."""
        origin = parameters - self.project(parameters) @ self.directions
        return Plane(origin.astype(parameters.dtype), self.directions.astype(parameters.dtype))


def get_parameter_index(network: Network, layer_index: int, unit: int, column: int) -> int:
    """The index in the flat vector of an item of Θ = [b | W]."""
    thetas = network.get_thetas(np.empty(network.parameter_count, network.dtype))
    start = sum(theta.size for theta in thetas[:layer_index])
    return int(start + unit * thetas[layer_index].shape[1] + column)


def project_on_parameters(series: Array, indices: tuple[int, int]) -> Projection:
    """`series` has a parameter vector in each row. The coordinates are two of its columns."""
    directions = np.zeros((2, series.shape[1]))
    directions[(0, 1), indices] = 1
    deviations = _normalize_deviations(series)
    explained = np.zeros(2) if deviations is None else (deviations[:, indices] ** 2).sum(axis=0)
    return Projection(directions, np.zeros(2), series[:, indices].astype(float), explained)


def project_on_principal_plane(series: Array) -> Projection | None:
    """The two principal components of `series`, whose first row becomes (0, 0).

    None if all rows are equal.
    """
    deviations = _normalize_deviations(series)
    if deviations is None:
        return None
    # The smaller of the two Gram matrices is much faster to decompose than the rows themselves.
    if len(deviations) < deviations.shape[1]:
        variances, vectors = np.linalg.eigh(deviations @ deviations.T)
        second, first = vectors[:, -2:].T @ deviations
    else:
        variances, vectors = np.linalg.eigh(deviations.T @ deviations)
        second, first = vectors[:, -2:].T
    first = first / np.linalg.norm(first)
    if variances[-2] < MIN_VARIANCE_RATIO:  # The path is straight, so any other direction will do.
        second = (np.arange(len(first)) == abs(first).argmin()).astype(float)
    second = second - (second @ first) * first
    directions = np.array([first, second / np.linalg.norm(second)])
    path = (series - series[0].astype(float)) @ directions.T
    # A fixed choice of signs stops the picture from flipping as the path grows.
    signs = np.where(path.mean(axis=0) < 0, -1.0, 1.0)
    directions *= signs[:, None]
    explained = variances[:-3:-1].clip(0, 1)
    return Projection(directions, directions @ series[0], path * signs, explained)


def choose_ranges(points: Array, min_radius: float, aspect_ratio: float) -> Array:
    """Rows of low and high that enclose `points`. The first is `aspect_ratio` times as long.

    The centre and the length are rounded, so that they seldom change as a path grows.
    """
    low, high = points.min(axis=0), points.max(axis=0)
    shape = np.array([aspect_ratio, 1]) / min(aspect_ratio, 1)
    # Far from 0, a short range would have too few distinct floating-point values.
    min_radius = max(min_radius, 1e-4 * float(abs(points).max()))
    radius = max(min_radius, RANGE_MARGIN * float(((high - low) / 2 / shape).max()))
    radius = 2 ** (np.ceil(3 * np.log2(radius or 1)) / 3)
    center = np.round((low + high) / 2 / (radius / 4)) * (radius / 4)
    return np.column_stack([center - radius * shape, center + radius * shape])


@ignore_float_errors
def _normalize_deviations(series: Array) -> Array | None:
    """Each row minus the mean row, scaled so that the squares sum to 1. None if all are 0."""
    deviations: Array = series - series[0].astype(float)
    if not (max_magnitude := abs(deviations).max()):
        return None
    deviations /= max_magnitude  # The squares of a diverging run would overflow.
    deviations -= deviations.mean(axis=0)
    deviations /= np.linalg.norm(deviations)
    return deviations
