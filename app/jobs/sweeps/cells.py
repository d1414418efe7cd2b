"""Creates the runs of a sweep. A cell is one combination of the varied settings."""

from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from app import limits
from app.domain.costs import estimate_epoch_seconds
from app.domain.experiment import InitialState, RunContext
from app.jobs import building, validation
from app.jobs.sweeps.sampling import TrainingSampler, split_off_validation
from app.schemas.data import Source
from app.schemas.hyperparameters import DEFAULT_INIT_SCALE, TrainingSpec
from app.schemas.sweeps import SweepRequest
from engine.data.dataset import Dataset
from engine.errors import FieldPath, InputError
from engine.hyperparameters import TrainingConfig
from engine.nn.initializers import Initialization, initialize_parameters
from engine.nn.network import Layer, Network
from engine.training.optimizers import OPTIMIZERS, SETTABLE_COEFFICIENTS
from engine.training.run import Run

Settings = dict[str, Any]

MAX_EPOCH_SECONDS = 1
MAX_DERIVED_DATA_VALUES = 16_000_000  # samples × (inputs + outputs), summed over the data sets
LAYER_FIELDS = {"width": "units", "activation": "activation", "dropout": "dropout"}
# The settings that can make a run too large, or make its first loss overflow.
SIZE_SETTINGS = ("init_scale", "width", "depth", "samples", "batch_size")


class SweepPlan(NamedTuple):
    """The runs' data sets are derived from `data`. `states` are ordered by cell, then by seed."""

    source: Source | None
    data: Dataset
    states: list[InitialState]


class CellConfig(NamedTuple):
    network: Network
    training: TrainingConfig
    init: Initialization
    sample_count: int


def list_cells(request: SweepRequest) -> list[Settings]:
    values_by_setting = {name: values for name, values in request.vary if values}
    return [
        dict(zip(values_by_setting, values, strict=True))
        for values in product(*values_by_setting.values())
    ]


def plan_sweep(base: RunContext, request: SweepRequest) -> SweepPlan:
    cells = list_cells(request)
    limits.require_at_most(limits.SWEEP_RUNS, len(cells) * request.seeds, ("vary",), "sweep-runs")
    if request.validation_fraction:
        source, data = split_off_validation(base.source, base.data, request.validation_fraction)
        base = replace(base, source=source, data=data)
    sampler = TrainingSampler(base.source, base.data)
    seeds = [(base.run.seed + offset) % 2**53 for offset in range(request.seeds)]
    configs = []
    for cell in cells:
        try:
            configs.append(_configure_cell(base, cell, sampler))
        except InputError as error:
            raise _relocate_error(error, request, cell) from None
    for name in cells[0]:
        _require_effect(name, configs)
    _require_within_limits(configs, base.data, request)
    states = []
    for (cell, config), seed in product(zip(cells, configs, strict=True), seeds):
        data = sampler.get_dataset(config.sample_count, seed if request.resample else None)
        # A source must reproduce its samples, since a link to the network contains only the source.
        source = base.source if data is base.data else None
        try:
            states.append(_create_state(config, source, data, seed))
        except InputError as error:
            raise _relocate_error(error, request, cell) from None
    return SweepPlan(base.source, base.data, states)


def _configure_cell(base: RunContext, cell: Settings, sampler: TrainingSampler) -> CellConfig:
    sample_count = cell.get("samples", base.data.train_count)
    if sample_count > sampler.max_sample_count:
        raise InputError(
            ("samples",), "sweep-samples", amount=sample_count, limit=sampler.max_sample_count
        )
    return CellConfig(
        _build_network(base.run.network, cell),
        _build_training(base.run.training, cell),
        _build_initialization(base.init, cell),
        sample_count,
    )


def _build_network(base_network: Network, cell: Settings) -> Network:
    """A greater depth repeats the last hidden layer; a smaller one drops the last layers."""
    *hidden_layers, output_layer = base_network.layers
    depth = cell.get(
        "depth", len(hidden_layers) or int(bool(cell.keys() & {"width", "activation"}))
    )
    hidden_layers = (hidden_layers + (hidden_layers[-1:] or [Layer(4, "tanh")]) * depth)[:depth]
    changes = {field: cell[name] for name, field in LAYER_FIELDS.items() if name in cell}
    layers = (replace(layer, **changes) for layer in hidden_layers)
    return replace(base_network, layers=(*layers, output_layer))


def _build_training(base_training: TrainingConfig, cell: Settings) -> TrainingConfig:
    """A coefficient applies only to the cells whose optimiser uses it."""
    optimizer = OPTIMIZERS[cell.get("optimizer", base_training.optimizer)]
    unused_names = {*SETTABLE_COEFFICIENTS} - optimizer.default_coefficients.keys()
    names = (cell.keys() & TrainingSpec.model_fields.keys()) - unused_names
    return TrainingSpec(**{name: cell[name] for name in names}).apply_to(base_training)


def _build_initialization(base_init: Initialization, cell: Settings) -> Initialization:
    name = cell.get("init", "normal" if "init_scale" in cell else base_init.name)
    if name != "normal":
        return Initialization(name)
    scale = cell.get("init_scale", base_init.scale)
    return Initialization(name, DEFAULT_INIT_SCALE if scale is None else scale)


def _require_effect(name: str, configs: list[CellConfig]) -> None:
    """Rejects the varied setting `name` if no cell uses it."""
    field, trainings = ("vary", name), [config.training for config in configs]
    if name in SETTABLE_COEFFICIENTS:
        users = [key for key, item in OPTIMIZERS.items() if name in item.default_coefficients]
        if not any(training.optimizer in users for training in trainings):
            raise InputError(field, "sweep-coefficient", name=name, optimizers=", ".join(users))
    if name == "l1_update" and not any(training.l1 for training in trainings):
        raise InputError(field, "sweep-l1-update")
    if name in LAYER_FIELDS and all(len(config.network.layers) == 1 for config in configs):
        raise InputError(field, "sweep-hidden-layer", name=name)
    if name == "init_scale" and all(config.init.scale is None for config in configs):
        raise InputError(field, "sweep-init-scale")


def _require_within_limits(configs: list[CellConfig], data: Dataset, request: SweepRequest) -> None:
    parameter_count = request.seeds * sum(config.network.parameter_count for config in configs)
    limits.require_at_most(limits.SWEEP_PARAMETERS, parameter_count, ("vary",), "sweep-parameters")
    train_counts = {config.sample_count for config in configs}
    row_count = sum(count + len(data) - data.train_count for count in train_counts)
    value_count = row_count * (data.inputs + data.y.shape[1])
    if request.resample:
        field: FieldPath = ("resample",)
        value_count *= request.seeds
    else:
        field = ("vary", "samples")
    limits.require_at_most(MAX_DERIVED_DATA_VALUES, value_count, field, "sweep-data")


def _create_state(
    config: CellConfig, source: Source | None, data: Dataset, seed: int
) -> InitialState:
    network, training, init, _ = config
    validation.require_compatible(network, training, data)
    run = Run.create(network, training, seed, initialize_parameters(network, init, seed))
    if estimate_epoch_seconds(run, data) > MAX_EPOCH_SECONDS:
        raise InputError((), "sweep-epoch")
    return building.create_initial_state(source, data, init, run)


def _relocate_error(error: InputError, request: SweepRequest, cell: Settings) -> InputError:
    """Replaces a field of a network with the value in `vary` that most likely caused the error."""
    field: FieldPath = ("vary",)
    for name in (*error.field, *SIZE_SETTINGS):
        if isinstance(name, str) and name in cell:
            subfields = error.field[error.field.index(name) + 1 :] if name in error.field else ()
            field = ("vary", name, getattr(request.vary, name).index(cell[name]), *subfields)
            break
    return InputError(field, error.reason, **error.values)
