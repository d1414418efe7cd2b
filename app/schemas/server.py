"""The server's health and its catalogue of options."""

from typing import Literal

from app.schemas.common import (
    ActivationName,
    BundledName,
    DatasetName,
    FeatureName,
    InitializerName,
    LossName,
    Model,
    OptimizerName,
)
from app.schemas.hyperparameters import TrainingSpec
from app.schemas.networks import LayerSpec, NetworkSpec
from engine.arrays import DType


class Health(Model):
    status: Literal["ok"]
    version: str


class Preset(Model):
    """With `"data": {"dataset": …}`, a body for `POST /networks`."""

    layers: list[LayerSpec]
    loss: LossName
    training: TrainingSpec
    dtype: DType


class DatasetEntry(Model):
    dataset: DatasetName
    classes: int
    gate: bool
    """Whether this is a truth table, to which size, noise and split do not apply."""
    curve: bool
    """Whether this is a regression on one input."""
    preset: Preset
    epochs: int
    """The number of epochs that the preset needs to fit the data set."""
    preview: list[list[int]]
    """Sample points as [x, y, class or target]. x, y and a target are scaled to 0 to 100."""


class BundledEntry(Model):
    dataset: BundledName
    samples: int
    columns: int
    preset: Preset
    epochs: int
    credit: str
    licence: str


class Catalogue(Model):
    """The available options, data sets, examples and limits."""

    activations: list[ActivationName]
    losses: list[LossName]
    optimizers: list[OptimizerName]
    optimizer_coefficients: dict[str, dict[str, float]]
    """For each optimiser, the coefficients that `training` can set, with their defaults."""
    initializers: list[InitializerName]
    features: list[FeatureName]
    datasets: list[DatasetEntry]
    bundled: list[BundledEntry]
    examples: dict[str, NetworkSpec]
    """Published worked examples, as bodies for `POST /networks`."""
    limits: dict[str, float]
