"""Generated data sets, each with a network that solves it.

Points are sampled within ±1 and then scaled to ±EXTENT.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.random import Generator

from engine import randomness
from engine.arrays import Array, Indices
from engine.data.dataset import Dataset, create_dataset
from engine.data.plane import EXTENT, create_curve_dataset, create_plane_dataset
from engine.data.splitting import SplitSettings
from engine.hyperparameters import TrainingConfig

LabeledPoints = tuple[Array, Array | Indices]


def _convert_polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def sample_circle(rng: Generator, count: int) -> LabeledPoints:
    is_inside = np.arange(count) % 2
    radius = np.where(is_inside, 0.4 * np.sqrt(rng.random(count)), rng.uniform(0.6, 0.88, count))
    return _convert_polar(radius, rng.uniform(0, 2 * np.pi, count)), is_inside


def sample_xor(rng: Generator, count: int) -> LabeledPoints:
    index = np.arange(count)
    has_same_sign = index % 2
    sign = np.where(index // 2 % 2, 1, -1)
    signs = np.column_stack([sign, np.where(has_same_sign, sign, -sign)])
    return signs * rng.uniform(0.06, 0.88, (count, 2)), has_same_sign


def sample_blobs(classes: int, rng: Generator, count: int) -> LabeledPoints:
    labels = np.arange(count) % classes
    centres = _convert_polar(0.5, 2 * np.pi * labels / classes + 1.25 * np.pi)
    return centres + rng.normal(0, 0.14, (count, 2)), labels


def sample_spirals(arm_count: int, turn_count: float, rng: Generator, count: int) -> LabeledPoints:
    labels = np.arange(count) % arm_count
    t = np.sqrt(rng.uniform(0.01, 1, count))  # √ makes the density uniform along an arm.
    return _convert_polar(0.9 * t, 2 * np.pi * (turn_count * t + labels / arm_count)), labels


def sample_moons(rng: Generator, count: int) -> LabeledPoints:
    is_upper = np.arange(count) % 2
    arc = _convert_polar(rng.uniform(0.48, 0.62, count), rng.uniform(0, np.pi, count)) - [
        0.28,
        0.14,
    ]
    return np.where(is_upper[:, None], arc, -arc), is_upper


def sample_slope(rng: Generator, count: int) -> LabeledPoints:
    points = rng.uniform(-0.9, 0.9, (count, 2))
    return points, points.sum(axis=1) / 1.8


def sample_hills(rng: Generator, count: int) -> LabeledPoints:
    points = rng.uniform(-0.9, 0.9, (count, 2))
    return points, np.sin(4 * points[:, 0]) * np.cos(2.4 * points[:, 1])


def compute_sine(x: Array) -> Array:
    return np.sin(np.pi * x / 2)


def compute_steps(x: Array) -> Array:
    return np.array([-0.5, 1.0, -1.0, 0.5])[np.digitize(x, [-1.25, 0, 1.25])]


@dataclass(frozen=True)
class Preset:
    """tanh hidden layers and training settings that learn a data set within `epochs`."""

    hidden: tuple[int, ...]
    epochs: int
    training: TrainingConfig = field(default_factory=TrainingConfig)


@dataclass(frozen=True)
class PointGenerator:
    """Random points. `classes` is 0 for regression."""

    sample_points: Callable[[Generator, int], LabeledPoints]
    classes: int
    preset: Preset


@dataclass(frozen=True)
class CurveGenerator:
    """Random values of one input, whose targets are `function` plus noise."""

    function: Callable[[Array], Array]
    preset: Preset


@dataclass(frozen=True)
class TruthTable:
    """A truth table, in the order 00, 01, 10, 11. Size, noise and split do not apply."""

    outputs: tuple[int, ...]
    preset: Preset


_ADAM = TrainingConfig("adam", learning_rate=0.01)
_LOW_RATE_ADAM = TrainingConfig("adam", learning_rate=0.003)
_FULL_BATCH = TrainingConfig(learning_rate=1, batch_size=None)
_ONE_NEURON = Preset((), 200, _FULL_BATCH)
_ONE_LAYER = Preset((4,), 500, _FULL_BATCH)

GENERATORS: dict[str, PointGenerator | CurveGenerator | TruthTable] = {
    "circle": PointGenerator(sample_circle, 2, Preset((4, 2), 200)),
    "xor": PointGenerator(sample_xor, 2, Preset((6, 4), 200)),
    "gaussians": PointGenerator(partial(sample_blobs, 2), 2, Preset((), 20)),
    "moons": PointGenerator(sample_moons, 2, Preset((6, 4), 200)),
    "spiral": PointGenerator(
        partial(sample_spirals, 2, 1.75), 2, Preset((8, 8, 8, 8), 800, _LOW_RATE_ADAM)
    ),
    "spirals3": PointGenerator(partial(sample_spirals, 3, 1.0), 3, Preset((8, 8), 400, _ADAM)),
    "blobs3": PointGenerator(partial(sample_blobs, 3), 3, Preset((), 50)),
    "slope": PointGenerator(sample_slope, 0, Preset((), 20, TrainingConfig(learning_rate=0.03))),
    "hills": PointGenerator(sample_hills, 0, Preset((8, 8), 600, _LOW_RATE_ADAM)),
    "sine_1d": CurveGenerator(compute_sine, Preset((6,), 200, _ADAM)),
    "steps_1d": CurveGenerator(compute_steps, Preset((8,), 1000, _ADAM)),
    "and_gate": TruthTable((0, 0, 0, 1), _ONE_NEURON),
    "or_gate": TruthTable((0, 1, 1, 1), _ONE_NEURON),
    "nand_gate": TruthTable((1, 1, 1, 0), _ONE_NEURON),
    "not_gate": TruthTable((1, 0), _ONE_NEURON),
    "xor_gate": TruthTable((0, 1, 1, 0), _ONE_LAYER),
    "xnor_gate": TruthTable((1, 0, 0, 1), _ONE_LAYER),
}


def generate_dataset(
    dataset: str,
    samples: int = 500,
    noise: float = 0.0,
    test_fraction: float = 0.5,
    features: tuple[str, ...] = ("x1", "x2"),
    seed: int = 0,
    validation_fraction: float = 0.0,
) -> Dataset:
    """Gaussian `noise` is added to the points after labelling, or to a curve's targets."""
    generator = GENERATORS[dataset]
    if isinstance(generator, TruthTable):
        outputs = np.array(generator.outputs, dtype=float)
        if len(outputs) == 2:
            return create_dataset(np.array([[0.0], [1.0]]), outputs[:, None])
        corners = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
        return create_plane_dataset(corners, outputs, 2, features, SplitSettings())
    rng = randomness.create_rng(seed, randomness.POINTS)
    split = SplitSettings(test_fraction, validation_fraction, seed)
    if isinstance(generator, CurveGenerator):
        x = rng.uniform(-EXTENT, EXTENT, samples)
        return create_curve_dataset(
            x, generator.function(x) + noise * rng.normal(size=samples), split
        )
    points, targets = generator.sample_points(rng, samples)
    points = EXTENT * points + noise * rng.normal(size=points.shape)
    return create_plane_dataset(points, targets, generator.classes, features, split)
