"""The training and initialization settings of a request, and their conversion for the engine."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app import limits
from app.schemas.common import InitializerName, Model, OptimizerName
from engine.errors import InputError
from engine.hyperparameters import (
    SCHEDULE_FIELDS,
    EarlyStopping,
    L1Update,
    Schedule,
    ScheduleKind,
    TrainingConfig,
)
from engine.nn.initializers import Initialization
from engine.training.optimizers import SETTABLE_COEFFICIENTS, clear_unused_coefficients

DEFAULT_INIT_SCALE = 1.0

NonNegative = Annotated[float, Field(ge=0, le=limits.MAGNITUDE)]
DecayFactor = Annotated[float, Field(ge=0, lt=1)]
Dropout = Annotated[float, Field(ge=0, lt=1)]
EpochCount = Annotated[int, Field(ge=1, le=10**9)]


class ScheduleSpec(Model):
    """`step` needs `epochs` and `gamma`, `exponential` only `gamma`, and `cosine` only `epochs`."""

    kind: ScheduleKind
    epochs: EpochCount | None = Field(None, exclude_if=lambda value: value is None)
    gamma: float | None = Field(None, gt=0, le=1, exclude_if=lambda value: value is None)

    def convert(self) -> Schedule:
        for name in ("epochs", "gamma"):
            is_required = name in SCHEDULE_FIELDS[self.kind]
            if is_required and getattr(self, name) is None:
                raise InputError(
                    ("training", "schedule", name), "schedule-missing", kind=self.kind, name=name
                )
            if not is_required and getattr(self, name) is not None:
                raise InputError(
                    ("training", "schedule", name), "schedule-unused", kind=self.kind, name=name
                )
        return Schedule(self.kind, self.epochs, self.gamma)


class EarlyStoppingSpec(Model):
    epochs_without_improvement: EpochCount


class TrainingSpec(Model):
    """A coefficient that is null has PyTorch's default for the optimiser."""

    optimizer: OptimizerName = TrainingConfig.optimizer
    learning_rate: NonNegative = TrainingConfig.learning_rate
    batch_size: int | None = Field(TrainingConfig.batch_size, ge=1, le=10**9)
    """null, or a value above the number of training samples, selects full-batch training."""
    l2: NonNegative = 0
    """λ in (λ/2) Σ w²."""
    l1: NonNegative = 0
    """λ₁ in λ₁ Σ |w|."""
    l1_update: L1Update = TrainingConfig.l1_update
    """`proximal` shrinks the weights after each update, which gives exact zeros."""
    momentum: DecayFactor | None = None
    """For `momentum` and `nesterov`."""
    beta1: DecayFactor | None = None
    """For `adam` and `adamw`."""
    beta2: DecayFactor | None = None
    """For `adam`, `adamw` and `rmsprop`, where PyTorch calls it alpha."""
    weight_decay: NonNegative | None = None
    """For `adamw`."""
    schedule: ScheduleSpec | None = None
    """Multiplies `learning_rate` by a function of the number of completed epochs."""
    early_stopping: EarlyStoppingSpec | None = None
    """Needs a validation split."""

    def apply_to(self, config: TrainingConfig) -> TrainingConfig:
        """`config` with the fields that are set. A new optimiser keeps the coefficients it uses."""
        changes = {name: getattr(self, name) for name in self.model_fields_set}
        if self.schedule:
            changes["schedule"] = self.schedule.convert()
        if self.early_stopping:
            changes["early_stopping"] = EarlyStopping(**dict(self.early_stopping))
        result = clear_unused_coefficients(replace(config, **changes))
        for name in SETTABLE_COEFFICIENTS:
            # A client may send back the settings that it has read, with another optimiser.
            is_new = changes.get(name) not in (None, 0, getattr(config, name))
            if is_new and getattr(result, name) is None:
                raise InputError(
                    ("training", name), "coefficient-unused", name=name, optimizer=result.optimizer
                )
        return result


class InitializationFields(Model):
    init: InitializerName = "xavier"
    init_scale: NonNegative | None = None
    """The standard deviation of the weights, if `init` is `normal`. The default is 1."""

    def get_initialization(self, current: Initialization | None = None) -> Initialization:
        """Fields that are not set keep their `current` values."""
        current = current or Initialization()
        name = self.init if "init" in self.model_fields_set else current.name
        scale = self.init_scale if "init_scale" in self.model_fields_set else current.scale
        if name == "normal":
            return Initialization(name, DEFAULT_INIT_SCALE if scale is None else scale)
        if self.init_scale not in (None, current.scale):
            raise InputError(("init_scale",), "init-scale", init=name)
        return Initialization(name)
