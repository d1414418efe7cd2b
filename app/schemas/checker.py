"""Requests and results for checking a student's computed values."""

from typing import Annotated, Literal

from pydantic import Field

from app import limits
from app.schemas.common import Model, build_example_config
from app.schemas.inspection import TraceRequest
from engine.grading.mistakes import MistakeName

Quantity = Literal["z", "a", "delta", "dW", "db"]
AnswerRow = Annotated[list[float | None], Field(max_length=limits.GIVEN_SAMPLES, fail_fast=True)]
Answers = Annotated[
    list[AnswerRow | float | None], Field(max_length=limits.GIVEN_SAMPLES, fail_fast=True)
]


class LayerAnswers(Model):
    """Any quantity may be omitted, and any number may be null. A vector may be a column."""

    z: Answers | None = None
    a: Answers | None = None
    delta: Answers | None = None
    dW: Answers | None = None
    db: Answers | None = None


class GradientScale(Model):
    reduction: Literal["mean", "sum"] = "mean"
    """How the gradient combines the samples."""
    loss_scale: float = Field(1, ge=1e-12, le=1e12)
    """Your loss divided by glassnet's: 2 for a squared loss without its ½."""

    def get_gradient_scale(self, sample_count: int) -> float:
        return self.loss_scale * (sample_count if self.reduction == "sum" else 1)


class Convention(GradientScale):
    """How `layers` is written. The defaults are those of `/trace`."""

    samples: Literal["rows", "columns"] = "rows"
    """In z, a and δ. In `x` and `y`, a sample is always a row."""
    weights: Literal["units_by_inputs", "inputs_by_units"] = "units_by_inputs"
    """The shape of dW."""
    delta: Literal["per_sample", "averaged"] = "per_sample"
    """`averaged` includes the factor 1/N."""


class CheckRequest(TraceRequest):
    model_config = build_example_config(
        {"samples": [0], "layers": [{}, {}, {"delta": [[0.5]]}], "digits": 3}
    )

    layers: list[LayerAnswers] = Field(max_length=limits.LAYERS)
    digits: int | None = Field(None, ge=1, le=15)
    """How many significant digits, or decimal places, the numbers were rounded to."""
    convention: Convention = Field(default_factory=Convention)
    require: list[Quantity] = Field([], max_length=5)
    """The quantities that every layer must have in full."""


class DetectedMistake(Model):
    mistake: MistakeName
    layers: list[int]
    message: str


class QuantityVerdict(Model):
    layer: int
    quantity: Quantity
    verdict: Literal["right", "follows", "wrong", "missing"]
    """`follows` is correct given an earlier error."""


class CheckResult(Model):
    correct: bool
    layer: int | None = None
    quantity: Quantity | None = None
    """The first incorrect quantity in evaluation order, or else the first missing one."""
    index: list[int] | None = None
    """The index of the first incorrect number in `quantity`."""
    expected: float | None = None
    actual: float | None = None
    """The correct and the submitted number at `index`."""
    mistake: MistakeName | None = None
    """The first of `mistakes`; null if none matches."""
    mistakes: list[DetectedMistake] = Field(default_factory=list)
    """Every known mistake that reproduces the submitted numbers."""
    verdicts: list[QuantityVerdict] = Field(default_factory=list)
    """For each submitted or required quantity, in evaluation order."""
    convention: Convention | None = None
    """Another convention, under which the answer would be correct."""
    message: str = ""
