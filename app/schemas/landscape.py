"""The loss landscape: the risk over a plane of parameters, and a race of optimisers on it."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidatorFunctionWrapHandler, WrapValidator

from app import limits
from app.schemas.common import Count, Index, Model, Number, OptimizerName, build_example_config
from app.schemas.hyperparameters import NonNegative
from app.schemas.inspection import LayerParameters


class ParameterAxis(Model):
    """One weight or one bias."""

    layer: int = Field(ge=1, le=limits.LAYERS)
    unit: Index
    """The row of W, from 0."""
    input: Index | None = None
    """The column of W, from 0; null for the bias."""


ParameterAxes = Annotated[list[ParameterAxis], Field(min_length=2, max_length=2)]
NumberPair = Annotated[list[Number], Field(min_length=2, max_length=2)]
Ranges = Annotated[list[NumberPair], Field(min_length=2, max_length=2)]

_PARAMETER_AXES: TypeAdapter[object] = TypeAdapter(ParameterAxes)
_PRINCIPAL_AXES: TypeAdapter[object] = TypeAdapter(Literal["pca"])


def _validate_axes(value: Any, _: ValidatorFunctionWrapHandler) -> object:
    """A union would report an error for each of its members, with their types in the location."""
    return (_PRINCIPAL_AXES if isinstance(value, str) else _PARAMETER_AXES).validate_python(value)


class RacerSpec(Model):
    optimizer: OptimizerName
    learning_rate: NonNegative


class RaceSpec(Model):
    """The penalty and the schedule are the network's, as are its own optimiser's coefficients."""

    start: NumberPair
    optimizers: list[RacerSpec] = Field(min_length=1, max_length=limits.RACE_OPTIMIZERS)
    steps: int = Field(100, ge=1, le=limits.RACE_STEPS)


class LandscapeRequest(Model):
    model_config = build_example_config(
        {
            "axes": [{"layer": 1, "unit": 0, "input": 0}, {"layer": 1, "unit": 0}],
            "ranges": [[-2, 2], [-2, 2]],
            "size": 21,
        },
        {"axes": "pca"},
    )

    axes: Annotated[ParameterAxes | Literal["pca"], WrapValidator(_validate_axes)]
    """Two parameters, or `pca` for the two principal components of the path."""
    ranges: Ranges | None = None
    """Low and high for each axis. The default encloses the path."""
    size: int | None = Field(None, ge=2, le=limits.LANDSCAPE_SIZE)
    """The number of values on each axis. The default is 41, or fewer for a large network."""
    aspect_ratio: float = Field(1, ge=0.1, le=10)
    """The length of the first default range, divided by that of the second."""
    time_budget: float | None = Field(None, gt=0, le=limits.LANDSCAPE_SECONDS)
    """Estimated seconds. It sets the default `size`, and allows a subset of the samples."""
    whole_run: bool = False
    """Continue the path after the step that is read, to the end of the timeline."""
    race: RaceSpec | None = None
    weights_at: NumberPair | None = None
    """A point of the plane, whose weights the reply includes."""


class RacerResult(RacerSpec):
    path: list[list[float]]
    """The start, and the point after each step. It ends early if the numbers overflow."""
    risk: list[float]
    """The risk at each point of `path`."""
    diverged: bool


class LandscapeResult(Model):
    """The plane contains the network's parameters at `step`."""

    step: int
    risk: list[list[float | None]]
    """[i][j] is at the first axis's value i and the second's value j; null if it overflows."""
    ranges: list[list[float]]
    path: list[list[float]]
    """The coordinates of the parameters at each of `path_steps`."""
    path_steps: list[int]
    """A step at which weights were edited can occur twice: before the edit, and after it."""
    position: list[float]
    """The coordinates of the parameters at `step`."""
    gradient: list[float] | None
    """The derivative of the risk along each axis at `position`; null if it overflows."""
    explained_variance: list[float]
    """The fraction of the variance of the path's parameter vectors along each axis."""
    is_slice: bool
    """Whether the network has more than two parameters."""
    sample_count: Count
    """The training samples used: all of them, unless `time_budget` is too short."""
    can_refine: bool
    """Whether a longer `time_budget` could give a larger grid or more samples."""
    race: list[RacerResult] | None
    weights: list[LayerParameters] | None
