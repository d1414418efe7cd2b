"""Data sets made from points in the plane."""

import numpy as np

from engine.arrays import Array, Indices
from engine.data.dataset import Dataset, encode_classes
from engine.data.splitting import SplitSettings, split_samples

# With a larger extent tanh starts saturated, and the default network stalls twice as often.
EXTENT = 2.5


def create_plane_dataset(
    points: Array,
    targets: Array | Indices,
    classes: int,
    features: tuple[str, ...],
    split: SplitSettings,
) -> Dataset:
    """`targets` are class indices, or values when `classes` is 0."""
    order, train_count, validation_count = split_samples(
        targets if classes else np.zeros(len(points)), split
    )
    points, targets = points[order], targets[order]
    y = (
        encode_classes(targets.astype(np.intp), classes)
        if classes
        else targets[:, None].astype(float)
    )
    return Dataset(points, y, train_count, classes, features, validation_count=validation_count)


def create_curve_dataset(x: Array, y: Array, split: SplitSettings) -> Dataset:
    """A regression of y on the one input x."""
    return create_plane_dataset(x[:, None], y, 0, (), split)
