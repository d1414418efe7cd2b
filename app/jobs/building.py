"""Builds a run and its data set from a request."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from app.domain.experiment import InitialState, RunContext
from app.jobs import validation
from app.jobs.datasets import build_dataset, get_source, get_table_id
from app.jobs.importing import restore_timeline
from app.schemas.data import BundledData, GeneratedData, Source
from app.schemas.networks import LayerSpec, NetworkSpec, RunState
from app.schemas.raw_body import RawBody
from engine.analysis.layer_statistics import compute_layer_statistics
from engine.arrays import Array, DType
from engine.data.bundled import BUNDLED
from engine.data.dataset import Dataset
from engine.data.generators import GENERATORS
from engine.hyperparameters import TrainingConfig
from engine.nn.initializers import Initialization, initialize_parameters
from engine.nn.losses import CROSS_ENTROPY_BY_ACTIVATION
from engine.nn.network import Layer, Network
from engine.training.run import Run


class BuiltNetwork(NamedTuple):
    name: str
    initial_state: InitialState


class TableReference(NamedTuple):
    id: str


def build_from_body(
    body: RawBody[NetworkSpec], table: bytes | None
) -> BuiltNetwork | TableReference:
    """Only parsing shows whether `body` names a table. If it does, and `table` is None, the result
    is the table's id, so that the caller can load it and submit the body again.
    """
    spec = body.parse()
    if table is None and (table_id := get_table_id(spec.data)) is not None:
        return TableReference(table_id)
    return BuiltNetwork(spec.name, build_initial_state(spec, table))


def build_initial_state(spec: NetworkSpec, table: bytes | None = None) -> InitialState:
    return build_on_dataset(get_source(spec.data), build_dataset(spec.data, table), spec)


def build_on_dataset(source: Source | None, data: Dataset, spec: NetworkSpec) -> InitialState:
    layers = convert_layers(spec.layers) if spec.layers else choose_layers(source, data)
    dtype = spec.dtype if "dtype" in spec.model_fields_set else choose_dtype(data)
    network = Network(data.inputs, layers, spec.loss or choose_loss(data, layers), dtype)
    training = spec.training.apply_to(_choose_training(source, data))
    init = spec.get_initialization()
    validation.require_compatible(network, training, data)
    if spec.state and spec.state.packed_parameters:
        field = ("state", "packed_parameters")
        parameters = spec.state.packed_parameters.unpack(dtype, (network.parameter_count,), field)
    elif spec.weights is None:
        parameters = initialize_parameters(network, init, spec.seed)
    else:
        parameters = validation.parse_parameters(spec.weights, network)
    run = Run.create(network, training, spec.seed, parameters)
    if spec.state:
        run = _restore_run_state(run, spec.state, data)
    initial_state = create_initial_state(
        source, data, init, run, "weights" if spec.weights else "data"
    )
    if spec.history is None:
        return initial_state
    timeline = restore_timeline(spec.history, run, data)
    return initial_state._replace(timeline=timeline, diverged=spec.history.diverged)


def reset_run(context: RunContext, first_parameters: Array) -> InitialState:
    run = Run.create(context.run.network, context.run.training, context.run.seed, first_parameters)
    return create_initial_state(context.source, context.data, context.init, run)


def create_initial_state(
    source: Source | None, data: Dataset, init: Initialization, run: Run, *field: str
) -> InitialState:
    """`field` is the request field reported if the loss overflows."""
    context = RunContext(
        source, data, init, run, validation.compute_finite_metrics(run, data, field)
    )
    return InitialState(context, compute_layer_statistics(run, data))


def convert_layers(specs: list[LayerSpec]) -> tuple[Layer, ...]:
    return tuple(Layer(**dict(spec)) for spec in specs)


def choose_output_layer(data: Dataset) -> Layer:
    output_count = data.y.shape[1]
    if not data.classes:
        return Layer(output_count, "linear")
    return Layer(output_count, "sigmoid" if output_count == 1 else "softmax")


def choose_loss(data: Dataset, layers: tuple[Layer, ...]) -> str:
    outputs_probabilities = layers[-1].activation in CROSS_ENTROPY_BY_ACTIVATION
    return "cross_entropy" if data.classes and outputs_probabilities else "squared"


def choose_dtype(data: Dataset) -> DType:
    return "float32" if data.image_side else "float64"


def choose_layers(source: Source | None, data: Dataset) -> tuple[Layer, ...]:
    if isinstance(source, GeneratedData):
        hidden_widths = GENERATORS[source.dataset].preset.hidden
    elif isinstance(source, BundledData):
        hidden_widths = BUNDLED[source.dataset].preset.hidden
    else:
        hidden_widths = (8,) if data.inputs <= 16 and data.classes <= 8 else (32,)
    return (*(Layer(units, "tanh") for units in hidden_widths), choose_output_layer(data))


def _choose_training(source: Source | None, data: Dataset) -> TrainingConfig:
    if isinstance(source, BundledData):
        return BUNDLED[source.dataset].preset.training
    if data.preprocessor is None:
        return TrainingConfig()
    # A linear output needs a lower learning rate than a sigmoid output.
    learning_rate = 0.1 if data.classes else 0.02
    return TrainingConfig(
        learning_rate=learning_rate, batch_size=10 if data.train_count <= 2_000 else 64
    )


def _restore_run_state(run: Run, state: RunState, data: Dataset) -> Run:
    field = ("state", "memory")
    validation.require_index(state.offset, data.train_count, ("state", "offset"))
    counters = state.model_dump(include={"step", "epoch", "offset", "updates"})
    if state.packed_memory:
        optimizer_state = state.packed_memory.unpack(
            run.network.dtype, run.optimizer_state.shape, field
        )
        return replace(run, optimizer_state=optimizer_state, **counters)
    validation.require_length(len(state.memory), len(run.optimizer_state), field)
    rows = [[np.inf if value is None else value for value in row] for row in state.memory]
    optimizer_state = validation.parse_matrix(rows, len(run.parameters), field).reshape(
        run.optimizer_state.shape
    )
    with np.errstate(over="ignore"):
        optimizer_state = optimizer_state.astype(run.network.dtype)
    return replace(run, optimizer_state=optimizer_state, **counters)
