"""The JSON messages that a page sends on its socket."""

from typing import Annotated, Literal

from pydantic import (
    Field,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)

from app.schemas.common import Count, Index, Model, RawRow, Row
from app.schemas.networks import WeightEdit

StageName = Literal["z", "a", "loss", "delta", "gradient", "mean", "sample_update", "batch_update"]


class Neuron(Model):
    layer: Index
    """0 is the input."""
    unit: Index


class CustomSample(Model):
    """A sample that the user typed. x is a point, or a table's row, before preprocessing."""

    x: RawRow
    y: Row


class StageSelection(Model):
    """A stage of the microscope. `row` and `column` are the offset of the visible part of W."""

    name: StageName
    layer: Count
    row: Index = 0
    column: Index | None = None
    """By default, the first layer's window starts where the inputs are nonzero."""


class HiddenSpaceSelection(Model):
    layer: Index
    side: Literal["z", "a"]


Stroke = Annotated[
    list[tuple[Annotated[int, Field(ge=0, le=1000)], Annotated[int, Field(ge=0, le=1000)]]],
    Field(min_length=1, max_length=200),
]


class View(Model):
    """What to draw. Parts that the network does not have are left out of the frame."""

    step: Index | None = None
    dragging: bool = False
    sample: Index | None = None
    """An index into the training split followed by the test split."""
    custom_sample: CustomSample | None = None
    strokes: list[Stroke] = Field([], max_length=12)
    """A digit drawn by hand, as (x, y) points with y downwards."""
    axes: tuple[Index, Index] | None = None
    """The indices of the two raw columns that the maps plot."""
    panel: Literal["results", "highest_loss"] | None = None
    split: Literal["train", "test"] = "test"
    stage: StageSelection | None = None
    hidden_space: HiddenSpaceSelection | None = None
    histograms: Literal["shared_range", "layer_range"] | None = None
    has_fixed_range: bool = False
    """Whether curves span the range of generated data, and not that of the samples."""
    weight_preview: WeightEdit | None = None
    """A value that the frame shows in place of the network's, while its slider is dragged."""
    gradients: bool = False
    sample_values: bool = False
    """Whether the diagram shows the selected sample's a or δ, which only a frame updates."""
    focus: Neuron | None = None
    enlarged: Neuron | None = None

    @field_validator("weight_preview", mode="wrap")
    @classmethod
    def ignore_invalid_preview(
        cls, value: object, validate: ValidatorFunctionWrapHandler
    ) -> object:
        """A ValidationError would close the socket."""
        try:
            return validate(value)
        except ValidationError:
            return None


class Hello(Model):
    type: Literal["hello"]
    token: str | None = Field(None, max_length=1000)
    guest: bool = False
    """A guest needs no token, and may watch only shares."""


class Watch(Model):
    type: Literal["watch"]
    network: str = Field(max_length=100)
    compare: str | None = Field(None, max_length=100)
    view: View = Field(default_factory=View)


class Ready(Model):
    """Acknowledges the last frame, so that the next can be sent."""

    type: Literal["ready"]


# Any message after the first, which is a Hello.
CLIENT_MESSAGE: TypeAdapter[Watch | Ready] = TypeAdapter(
    Annotated[Watch | Ready, Field(discriminator="type")]
)
