"""Steps that a training loop elsewhere logs."""

from typing import Self

from pydantic import Field, model_validator

from app import limits
from app.schemas.arrays import Rows
from app.schemas.checker import GradientScale
from app.schemas.common import Index, Model, build_example_config
from app.schemas.networks import AllWeights

MAX_BATCH_LENGTH = 256


class Snapshot(GradientScale):
    """With `gradients`, their batch is required: either `samples`, or both `x` and `y`."""

    model_config = build_example_config({"step": 10, "weights": [{"W": [[20, 20]], "b": [-30]}]})

    step: Index
    epoch: Index | None = None
    """Completed epochs. By default the count is unchanged."""
    weights: AllWeights
    is_first: bool = False
    """For a network at step 0: its history starts here, in place of its initial weights."""
    gradients: AllWeights | None = None
    """∂R/∂W and ∂R/∂b, either of `weights` or of the weights one step earlier."""
    samples: list[Index] | None = Field(
        None, min_length=1, max_length=limits.GIVEN_SAMPLES, fail_fast=True
    )
    x: Rows | None = None
    y: Rows | None = None

    @model_validator(mode="after")
    def _require_batch(self) -> Self:
        has_batch = (self.x is None) == (self.y is None) == (self.samples is not None)
        if self.gradients is not None and not has_batch:
            raise ValueError("gradients need either samples, or both x and y")
        return self


class SnapshotBatch(Model):
    snapshots: list[Snapshot] = Field(min_length=1, max_length=MAX_BATCH_LENGTH, fail_fast=True)
