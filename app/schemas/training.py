"""Training and playback requests."""

from typing import Literal, Self

from pydantic import Field, model_validator

from app.schemas.common import Count, Model, build_example_config

StepStopReason = Literal[
    "count",
    "target",
    "early_stopping",
    "diverged",
    "time",
    "paused",
    "edited",
    "disconnected",
    "error",
]


class UntilLoss(Model):
    until_loss: float | None = Field(None, ge=0)
    """Stop at the first epoch end whose train_loss is at most this."""


class StepRequest(UntilLoss):
    """Set `steps` or `epochs`. With neither, trains one step, or until `until_loss` is reached."""

    model_config = build_example_config(
        {"epochs": 50}, {"steps": 1}, {"epochs": 1000, "until_loss": 0.01}
    )

    steps: Count | None = None
    epochs: Count | None = None
    """Includes the current epoch, so training always stops at an epoch end."""

    @model_validator(mode="after")
    def _require_at_most_one_count(self) -> Self:
        if self.steps and self.epochs:
            raise ValueError("steps and epochs are mutually exclusive")
        return self


class Playback(UntilLoss):
    model_config = build_example_config({"epochs_per_second": 60}, {"epochs_per_second": None})

    epochs_per_second: float | None = Field(60, ge=1e-3, le=1e9)
    """null means no speed limit."""
    steps_per_second: float | None = Field(None, ge=1e-3, le=1e9)
    """For low speeds. Overrides `epochs_per_second`."""
