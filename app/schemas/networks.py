"""Building, changing and describing a network."""

from typing import Annotated, Literal

from pydantic import Field

from app import limits
from app.schemas.common import (
    ActivationName,
    BundledName,
    DatasetName,
    Index,
    InitializerName,
    LossName,
    Model,
    Name,
    Number,
    Seed,
    Vector,
    build_example_config,
)
from app.schemas.data import DataSpec, DataSummary, GeneratedData
from app.schemas.hyperparameters import Dropout, InitializationFields, TrainingSpec
from app.schemas.packed_array import PackedArray
from app.schemas.training import Playback, StepStopReason
from engine.arrays import DType
from engine.grading.mistakes import MistakeName

NetworkStatus = Literal["paused", "playing", "diverged"]


class LayerSpec(Model):
    units: int = Field(ge=1, le=limits.UNITS)
    activation: ActivationName = "tanh"
    dropout: Dropout = 0.0
    """The probability that training drops a unit. For hidden layers only."""


# Any finite value is allowed, because training can reach it and exports must be importable.
WeightRow = Annotated[Vector, Field(min_length=1, max_length=limits.INPUTS, fail_fast=True)]


class LayerWeights(Model):
    W: list[WeightRow] = Field(min_length=1, max_length=limits.INPUTS, fail_fast=True)
    """One row for each unit of this layer, one column for each unit of the layer before."""
    b: WeightRow


Layers = Annotated[list[LayerSpec], Field(min_length=1, max_length=limits.LAYERS, fail_fast=True)]
AllWeights = Annotated[list[LayerWeights], Field(max_length=limits.LAYERS, fail_fast=True)]


class RunState(Model):
    """The training counters and the optimiser's state."""

    step: Index
    epoch: Index
    offset: Index
    updates: Index
    memory: list[Annotated[list[float | None], Field(fail_fast=True)]] = Field([], max_length=2)
    """The optimiser's state. null is a value that overflowed, as Adam's g² can.
    """
    packed_memory: PackedArray | None = None
    packed_parameters: PackedArray | None = None
    """Replaces `weights` in a large export: each layer's [b | W], row by row."""


class ExportedSettings(Model):
    step: Index
    activations: list[ActivationName] = Field(max_length=limits.LAYERS)
    dropouts: list[Dropout] | None = Field(None, max_length=limits.LAYERS)
    loss: LossName
    training: TrainingSpec


class ExportedCheckpoint(ExportedSettings):
    epoch: Index
    offset: Index
    updates: Index
    parameters: PackedArray
    memory: PackedArray | None
    """The optimiser's state; null means all zeros."""


class ExportedEdit(ExportedSettings):
    changed: dict[Name, Annotated[str, Field(max_length=1000)] | int | float | None] = Field(
        max_length=30
    )
    is_lost: bool
    positions: PackedArray | None = None
    values: PackedArray | None = None


class LoggedGradientFault(Model):
    """The first logged step whose gradient was wrong, and its last layer that was."""

    step: Index
    layer: int = Field(ge=1, le=limits.LAYERS)
    quantity: Literal["dW", "db"]
    mistake: MistakeName | None


class GradientFaultReport(LoggedGradientFault):
    message: str


class ExportedHistory(Model):
    """The history in a JSON export, which restores the curve and every earlier step."""

    curve: PackedArray
    probe_steps: PackedArray
    probes: PackedArray
    first_parameters: PackedArray | None
    """null means the parameters of the first checkpoint."""
    checkpoints: list[ExportedCheckpoint] = Field(min_length=1, max_length=400, fail_fast=True)
    edits: list[ExportedEdit] = Field(max_length=2000, fail_fast=True)
    diverged: bool
    logged_spans: list[Annotated[list[Index], Field(min_length=2, max_length=2)]] = Field(
        [], max_length=100
    )
    gradient_fault: LoggedGradientFault | None = None


class NetworkFields(InitializationFields):
    name: Name = ""
    data: DataSpec = Field(default_factory=GeneratedData)
    layers: Layers | None = None
    """The output layer is last. By default the layers are chosen from the data."""
    loss: LossName | None = None
    """By default the loss is chosen from the data and the output layer."""
    training: TrainingSpec = Field(default_factory=TrainingSpec)
    seed: Seed = 0
    """The seed for the initial weights and the order of the batches."""
    dtype: DType = "float64"


class NetworkSpec(NetworkFields):
    """Every field is optional: `{}` is the playground's default network."""

    model_config = build_example_config(
        {"data": {"dataset": "moons", "noise": 0.1}, "training": {"learning_rate": 0.03}},
        {
            "layers": [{"units": 1, "activation": "sigmoid"}],
            "data": {"x": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": [[0], [0], [0], [1]]},
            "weights": [{"W": [[20, 20]], "b": [-30]}],
        },
    )

    weights: AllWeights | None = None
    """Initial weights, which override `init`."""
    state: RunState | None = None
    """From a JSON export, so that training resumes exactly."""
    history: ExportedHistory | None = None
    format: Literal[1] = 1
    """The version of the JSON export."""


class Export(NetworkSpec):
    """A file from `GET /networks/{id}/export`."""

    model_config = build_example_config()

    data: DataSpec
    layers: Layers


class NetworkPatch(NetworkFields):
    """Omitted fields are unchanged; `training` and `data` are merged field by field.

    Changing units, data, init, init_scale, seed or dtype starts a new run, which `/undo` reverts.
    Other changes keep the weights.
    """

    model_config = build_example_config({"training": {"l2": 0.01}})

    keep_weights: bool = False
    """Start the new run from the current weights, if the shape allows."""


class Weights(Model):
    model_config = build_example_config({"weights": [{"W": [[20, 20]], "b": [-30]}]})

    weights: AllWeights


class WeightEdit(Model):
    """One weight or one bias."""

    model_config = build_example_config({"layer": 1, "unit": 0, "input": 1, "value": -0.5})

    layer: int = Field(ge=1, le=limits.LAYERS)
    unit: Index
    """The row of W, from 0."""
    input: Index | None = None
    """The column of W, from 0; null for the bias."""
    value: Number


class RewindRequest(Model):
    model_config = build_example_config({"step": 100})

    step: Index


class StepSelection(Model):
    model_config = build_example_config({"step": 100}, {})

    step: Index | None = None
    """Defaults to the network's current step."""


class ForkOrigin(Model):
    id: str
    step: int


class DivergenceReport(Model):
    step: int
    """The step that overflowed. The network stays at the previous step."""
    cause: Literal["learning_rate", "penalty"]
    factor: float
    """1 − αλ: the factor by which the L2 penalty alone scales each weight in a step."""
    message: str


class NetworkBase(Model):
    id: str
    name: str
    status: NetworkStatus
    step: int
    epoch: int
    """Completed epochs."""
    train_loss: float
    """The mean loss over the training split, without the penalty."""
    test_loss: float | None
    train_accuracy: float | None
    test_accuracy: float | None
    forked_from: ForkOrigin | None
    """The network and the step from which this network was forked."""


class NetworkListItem(NetworkBase):
    dataset: DatasetName | BundledName | None
    table_name: str | None
    widths: list[int]
    """The inputs, then each layer's units."""
    updated: float
    """Unix time, in seconds."""


class NetworkSummary(NetworkBase):
    penalty: float
    """The risk is train_loss + penalty."""
    validation_loss: float | None
    validation_accuracy: float | None
    best_step: int | None
    """The epoch end with the lowest validation loss, up to `last_step`."""
    current_learning_rate: float
    """The α of the next step, with the schedule applied."""
    layers: list[LayerSpec]
    loss: LossName
    training: TrainingSpec
    init: InitializerName
    init_scale: float | None
    seed: int
    dtype: DType
    parameters: int
    data: DataSummary
    steps_per_epoch: int
    first_step: int
    """The earliest step to which the network can be rewound."""
    last_step: int
    """The latest step reached, which is beyond `step` after a rewind."""
    playback: Playback | None
    """The playback settings; null unless the network is playing."""
    paused_by: Literal["target", "early_stopping", "idle", "error"] | None
    """The reason why playback paused automatically."""
    divergence: DivergenceReport | None
    has_logged_steps: bool
    """Whether a training loop elsewhere has added steps to the history."""
    gradient_fault: GradientFaultReport | None
    can_undo: bool
    stored: bool
    """False for an unmodified draft, which is not yet stored."""


class StepSummary(NetworkSummary):
    stopped_by: StepStopReason
