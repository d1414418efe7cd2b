"""A network's parameters, intermediate values, predictions and history."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, model_validator

from app import limits
from app.schemas.arrays import ResultMatrix, Rows
from app.schemas.common import Index, Matrix, Model, Vector, build_example_config
from engine.data.dataset import SplitName


class LayerParameters(Model):
    W: Matrix
    b: Vector


class Parameters(Model):
    weights: list[LayerParameters]


class LayerActivations(Model):
    z: Vector
    a: Vector


class Activations(Model):
    layers: list[LayerActivations]


class LayerDelta(Model):
    delta: Vector
    """∂L/∂z of this one sample: not divided by N, without the penalty."""


class Deltas(Model):
    layers: list[LayerDelta]


class TraceRequest(Model):
    """Requires `samples` or `split`, or else `x`. Only `/trace` takes `x` without `y`."""

    model_config = build_example_config({"samples": [0, 3]}, {"x": [[0.5, -1]], "y": [[1]]})

    samples: list[Index] | None = Field(
        None, min_length=1, max_length=limits.GIVEN_SAMPLES, fail_fast=True
    )
    """Indices into `split`; by default all of it."""
    split: SplitName = "train"
    x: Rows | None = None
    y: Rows | None = None
    dropout: bool = False
    """Apply the masks of the next step: the i-th sample gets that of the batch's i-th sample."""

    @model_validator(mode="after")
    def _require_one_form(self) -> Self:
        has_samples = self.samples is not None or (
            "split" in self.model_fields_set and self.x is None
        )
        if has_samples == (self.x is not None) or (has_samples and self.y is not None):
            raise ValueError("either samples, or x and y, are required")
        return self


class LayerTrace(Model):
    """Without y there is no loss, so only z and a are present."""

    z: ResultMatrix
    a: ResultMatrix
    delta: ResultMatrix | None = None
    dW: ResultMatrix | None = None
    """∂R/∂W: the mean over these samples, plus the penalty's gradient."""
    db: Vector | None = None
    mask: ResultMatrix | None = Field(None, exclude_if=lambda mask: mask is None)
    """m / (1 − p), if dropout was applied to this layer. `a` includes it."""


class Trace(Model):
    layers: list[LayerTrace]
    loss: float | None = None
    risk: float | None = None


def _require_scalar_cell(cell: object) -> object:
    """A single check, so that an invalid cell gives one error, not one per union member."""
    if isinstance(cell, list | dict) or (
        isinstance(cell, int | float) and not abs(cell) <= limits.MAGNITUDE
    ):
        raise ValueError("a cell must be a finite number, text, true, false or null")
    return cell


NamedRow = dict[
    str,
    Annotated[StrictBool | StrictInt | float | str | None, BeforeValidator(_require_scalar_cell)],
]


class PredictRequest(Model):
    """Exactly one of `x` and `rows` is required."""

    model_config = build_example_config({"x": [[0, 0], [2, 0.5]]}, {"rows": [{"x1": 0, "x2": 2}]})

    x: Rows | None = None
    """Samples × inputs: a⁽⁰⁾, the input of the first layer."""
    rows: list[NamedRow] | None = Field(
        None, min_length=1, max_length=limits.GIVEN_SAMPLES, fail_fast=True
    )
    """Raw values by column. The outputs are then in the target's original units."""
    dropout: bool = False
    """Apply the masks of the next step, as `/trace` does."""

    @model_validator(mode="after")
    def _require_one_form(self) -> Self:
        if (self.x is None) == (self.rows is None):
            raise ValueError("exactly one of x and rows is required")
        return self


class ImputedCell(Model):
    row: int
    column: str
    reason: Literal["gap", "unseen"]


class Prediction(Model):
    outputs: ResultMatrix
    labels: list[int | float | str] | None
    """The table's labels, or else class indices; null for regression."""
    filled: list[ImputedCell]
    """The first 100 cells of `rows` that were empty, or held a category not seen in training."""
    understood: dict[str, float | str | None] | None
    """The first of `rows`, as parsed."""


class CurvePoint(Model):
    """The metrics at one epoch end, and each loss's range since the previous point."""

    step: int
    epoch: int
    train_loss: float
    test_loss: float | None
    train_accuracy: float | None
    test_accuracy: float | None
    penalty: float
    train_loss_min: float
    test_loss_min: float | None
    train_loss_max: float
    test_loss_max: float | None
    validation_loss: float | None
    validation_accuracy: float | None
    validation_loss_min: float | None
    validation_loss_max: float | None
    learning_rate: float | None
    """The α of the step that led to this point."""


class Change(Model):
    step: int
    changed: dict[str, str | float | None]
    """Each setting's new value; `weights` counts the weights that were edited."""


class History(Model):
    points: list[CurvePoint]
    changes: list[Change]
