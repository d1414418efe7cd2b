"""Training hyperparameters, used by runs and by data set presets."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.arrays import Array, Indices

ScheduleKind = Literal["step", "exponential", "cosine"]
L1Update = Literal["subgradient", "proximal"]
SCHEDULE_FIELDS = {"step": ("epochs", "gamma"), "exponential": ("gamma",), "cosine": ("epochs",)}


@dataclass(frozen=True)
class Schedule:
    """PyTorch's StepLR, ExponentialLR or CosineAnnealingLR, stepped at the end of each epoch."""

    kind: ScheduleKind
    epochs: int | None = None
    gamma: float | None = None

    def compute_factors(self, completed_epochs: Indices) -> Array:
        """What the learning rate is multiplied by, after each number of completed epochs."""
        period = self.epochs or 1
        if self.kind == "cosine":
            factors: Array = (1 + np.cos(np.pi * np.minimum(completed_epochs / period, 1))) / 2
            return factors
        return np.power(float(self.gamma or 0), completed_epochs // period)


@dataclass(frozen=True)
class EarlyStopping:
    epochs_without_improvement: int


@dataclass(frozen=True)
class TrainingConfig:
    """A coefficient, from `momentum` to `weight_decay`, is None for the optimiser's default."""

    optimizer: str = "sgd"
    learning_rate: float = 0.1
    batch_size: int | None = 10
    l2: float = 0.0
    l1: float = 0.0
    l1_update: L1Update = "subgradient"
    momentum: float | None = None
    beta1: float | None = None
    beta2: float | None = None
    weight_decay: float | None = None
    schedule: Schedule | None = None
    early_stopping: EarlyStopping | None = None

    @property
    def has_proximal_l1(self) -> bool:
        return self.l1 > 0 and self.l1_update == "proximal"

    @property
    def gradient_l1(self) -> float:
        """The λ₁ in the gradient that the optimiser gets."""
        return 0.0 if self.has_proximal_l1 else self.l1

    def get_batch_size(self, sample_count: int) -> int:
        return min(self.batch_size or sample_count, sample_count)

    def get_steps_per_epoch(self, sample_count: int) -> int:
        return math.ceil(sample_count / self.get_batch_size(sample_count))

    def compute_learning_rates(self, completed_epochs: Indices) -> Array:
        if self.schedule is None:
            return np.full(len(completed_epochs), float(self.learning_rate))
        return self.learning_rate * self.schedule.compute_factors(completed_epochs)

    def flatten(self) -> dict[str, str | float | None]:
        """Each setting as one scalar."""
        schedule, early_stopping = self.schedule, self.early_stopping
        return vars(self) | {
            "schedule": schedule.kind if schedule else None,
            "schedule_epochs": schedule.epochs if schedule else None,
            "schedule_gamma": schedule.gamma if schedule else None,
            "early_stopping": early_stopping.epochs_without_improvement if early_stopping else None,
        }
