"""Hyperparameter sweep requests and reports."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app import limits
from app.schemas.common import (
    ActivationName,
    InitializerName,
    Model,
    OptimizerName,
    Vector,
    build_example_config,
)
from app.schemas.hyperparameters import (
    DecayFactor,
    Dropout,
    EarlyStoppingSpec,
    NonNegative,
    ScheduleSpec,
)
from app.schemas.thumbnails import Thumbnail
from engine.hyperparameters import L1Update

MAX_AXIS_VALUES = 32

type AxisValues[T] = Annotated[list[T], Field(min_length=1, max_length=MAX_AXIS_VALUES)]
SweepStatus = Literal["running", "paused", "done", "cancelled", "failed"]


class SweepAxes(Model):
    """Set one or two fields. `width`, `activation` and `dropout` apply to every hidden layer."""

    learning_rate: AxisValues[NonNegative] | None = None
    width: AxisValues[Annotated[int, Field(ge=1, le=limits.UNITS)]] | None = None
    depth: AxisValues[Annotated[int, Field(ge=0, lt=limits.LAYERS)]] | None = None
    activation: AxisValues[ActivationName] | None = None
    l2: AxisValues[NonNegative] | None = None
    batch_size: AxisValues[Annotated[int, Field(ge=1, le=10**9)] | None] | None = None
    optimizer: AxisValues[OptimizerName] | None = None
    l1: AxisValues[NonNegative] | None = None
    l1_update: AxisValues[L1Update] | None = None
    momentum: AxisValues[DecayFactor | None] | None = None
    beta1: AxisValues[DecayFactor | None] | None = None
    beta2: AxisValues[DecayFactor | None] | None = None
    weight_decay: AxisValues[NonNegative | None] | None = None
    schedule: AxisValues[ScheduleSpec | None] | None = None
    early_stopping: AxisValues[EarlyStoppingSpec | None] | None = None
    dropout: AxisValues[Dropout] | None = None
    init: AxisValues[InitializerName] | None = None
    init_scale: AxisValues[NonNegative] | None = None
    """Implies that `init` is `normal`, unless `init` is varied too."""
    samples: AxisValues[Annotated[int, Field(ge=1, le=limits.GENERATED_SAMPLES)]] | None = None
    """The number of training samples. The validation and test samples stay the same."""

    @model_validator(mode="after")
    def _require_one_or_two_axes(self) -> Self:
        if not 1 <= sum(values is not None for _, values in self) <= 2:
            raise ValueError("vary must contain one or two settings")
        return self


class SweepRequest(Model):
    model_config = build_example_config(
        {"vary": {"learning_rate": [0.01, 0.1, 1], "width": [2, 4]}, "seeds": 4}
    )

    vary: SweepAxes
    seeds: int = Field(3, ge=1, le=64)
    """The number of consecutive seeds, starting at the network's `seed`."""
    epochs: int = Field(200, ge=1, le=limits.SWEEP_EPOCHS)
    resample: bool = False
    """Each seed draws its own training samples: new generated points, or else a bootstrap."""
    validation_fraction: float | None = Field(None, gt=0, lt=1)
    """Replaces the data's `validation_fraction` in this sweep."""


class SweepRun(Model):
    number: int
    seed: int
    data_index: int
    """Equal for runs with the same training samples."""
    epoch: int
    diverged: bool
    stopped_early: bool
    train_loss: float
    validation_loss: float | None
    test_loss: float | None
    train_accuracy: float | None
    validation_accuracy: float | None
    test_accuracy: float | None
    sketch: Thumbnail | None
    fit: Vector | None
    """The prediction at each of `fit_grid.x`; null if the run diverged."""


class LossBand(Model):
    """The range of the loss over the seeds: the validation loss, or else the training loss."""

    epochs: list[int]
    low: Vector
    median: Vector
    high: Vector


class SweepCell(Model):
    """Its losses, bias and variance are over the runs that did not diverge; null if all did."""

    settings: dict[str, int | float | str | ScheduleSpec | EarlyStoppingSpec | None]
    runs: list[SweepRun]
    band: LossBand
    train_loss: float | None
    validation_loss: float | None
    bias_squared: float | None
    variance: float | None
    """Like `bias_squared`, only for a regression on one input, and at least two runs."""
    mean_fit: Vector | None


class FitGrid(Model):
    """The inputs at which the runs of a regression on one input are evaluated."""

    x: Vector
    true_y: Vector | None
    """The function that generated the data, if it is known."""
    points: list[Vector]
    """Some [x, y] of the validation split, or else of the training split."""
    bias_reference: Literal["true_function", "validation"] | None


class SweepListItem(Model):
    id: str
    status: SweepStatus
    """A sweep is `paused` by the teacher or by a server restart, and can be resumed."""
    created: float
    """Unix time, in seconds."""
    network: str
    name: str
    widths: list[int]
    """The layer widths of the base network."""
    request: SweepRequest
    is_current: bool = False
    """Whether the requested network still has the sweep's base settings and data."""


class SweepReport(Model):
    id: str
    status: SweepStatus
    progress: float
    epochs: int
    cells: list[SweepCell]
    points: list[list[int]]
    """The data set's points, in the format of the catalogue's `preview`."""
    training_points: list[list[list[int]]]
    """The same for each distinct set of training samples, by a run's `data_index`."""
    best_run: int | None
    """The `number` of the run with the lowest validation loss; null without that split."""
    best_cell: int | None
    """The index of the cell with the fewest diverged runs, then the lowest validation loss."""
    fit_grid: FitGrid | None
