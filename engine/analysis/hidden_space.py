"""Projects one layer's representation of the data onto a plane."""

from typing import Literal, NamedTuple

import numpy as np

from engine.arrays import Array, ignore_float_errors
from engine.training.run import Run
from engine.training.trace import compute_layer_values

Side = Literal["z", "a"]


class Projection(NamedTuple):
    """values → (values − centre) @ basis. `explained_variance` is a fraction."""

    centre: Array
    basis: Array
    explained_variance: float

    def project(self, values: Array) -> Array:
        projected: Array = (values - self.centre) @ self.basis
        return projected


def compute_representation(run: Run, x: Array, layer: int, side: Side) -> Array:
    """samples × units at layer 0 … L. The input has no activation, so its z is x too."""
    return compute_layer_values(run, x, [layer - 1], side)[0].astype(float) if layer else x


@ignore_float_errors
def fit_projection(values: Array, previous_basis: Array | None) -> Projection:
    """The identity for at most two units, else the two leading principal components.

    Components are defined only up to sign, and swap when their variances cross. The basis is
    therefore rotated or reflected to be closest to `previous_basis` (orthogonal Procrustes).
    """
    unit_count = values.shape[1]
    if unit_count <= 2:
        return Projection(np.zeros(unit_count), np.eye(unit_count, 2), 1.0)
    centre = values.mean(axis=0)
    centred = np.nan_to_num((values - centre) / np.abs(values - centre).max())
    # Two rows of zeros leave the SVD unchanged, and give a single sample two components.
    _, singular_values, directions = np.linalg.svd(
        np.pad(centred, ((0, 2), (0, 0))), full_matrices=False
    )
    basis = directions[:2].T
    if previous_basis is None or previous_basis.shape != basis.shape:
        basis = basis * np.sign(basis[np.abs(basis).argmax(axis=0), [0, 1]])
    else:
        left, _, right = np.linalg.svd(basis.T @ previous_basis)
        basis = basis @ left @ right
    variances = singular_values**2
    return Projection(
        centre, basis, float(variances[:2].sum() / variances.sum() if singular_values[0] else 1)
    )


def compute_class_regions(run: Run, corners: Array) -> list[Array]:
    """Each class's decision region in the output layer's input plane, within convex `corners`.

    Class k is preferred to class j where zₖ ≥ zⱼ, a half-plane, so every boundary is straight. A
    single sigmoid's z is compared with 0.
    """
    theta = run.network.get_thetas(run.parameters)[-1].astype(float)
    theta = np.pad(theta, ((1 if len(theta) == 1 else 0, 0), (0, 3 - theta.shape[1])))
    regions = []
    for class_theta in theta:
        polygon = corners
        for other_theta in theta:
            polygon = _clip_polygon(polygon, class_theta - other_theta)
        regions.append(polygon)
    return regions


def _clip_polygon(polygon: Array, line: Array) -> Array:
    """The part of a convex polygon where line[0] + line[1:]·p ≥ 0."""
    distances = line[0] + polygon @ line[1:]
    vertices = []
    for index, (point, distance) in enumerate(zip(polygon, distances, strict=True)):
        previous_point, previous_distance = polygon[index - 1], distances[index - 1]
        if (distance >= 0) != (previous_distance >= 0):
            vertices.append(
                previous_point
                + (point - previous_point) * (previous_distance / (previous_distance - distance))
            )
        if distance >= 0:
            vertices.append(point)
    return np.array(vertices).reshape(-1, 2)
