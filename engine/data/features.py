"""Input features computed from a point (x1, x2)."""

from collections.abc import Callable

import numpy as np

from engine.arrays import Array

FEATURES: dict[str, Callable[[Array, Array], Array]] = {
    "x1": lambda x1, x2: x1,
    "x2": lambda x1, x2: x2,
    "x1^2": lambda x1, x2: x1 * x1,
    "x2^2": lambda x1, x2: x2 * x2,
    "x1*x2": lambda x1, x2: x1 * x2,
    "sin(x1)": lambda x1, x2: np.sin(x1),
    "sin(x2)": lambda x1, x2: np.sin(x2),
}


def compute_features(points: Array, features: tuple[str, ...]) -> Array:
    """samples × 2 → samples × features"""
    return np.column_stack([FEATURES[name](*points.T) for name in features])
