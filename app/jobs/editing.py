"""Converts a change request into an edit of the run, or into a new initial state."""

from dataclasses import replace
from typing import NamedTuple

from app.domain.edits import Edit
from app.domain.experiment import InitialState, RunContext
from app.jobs import building, validation
from app.jobs.datasets import build_dataset, get_source, get_table_id, require_within_limits
from app.schemas.data import AnyData, Source, SplitFields, TableData
from app.schemas.networks import NetworkPatch, WeightEdit, Weights
from engine.data.dataset import Dataset
from engine.data.table import resplit_dataset
from engine.errors import FieldPath, InputError
from engine.nn.initializers import initialize_parameters
from engine.nn.losses import CROSS_ENTROPY_BY_ACTIVATION
from engine.nn.network import Network
from engine.training.metrics import Metrics
from engine.training.run import Run


class EditResult(NamedTuple):
    edit: Edit
    metrics: Metrics


def find_patch_table_id(source: Source | None, changes: NetworkPatch) -> str | None:
    """The uploaded table that `apply_patch` needs for `changes`, if any."""
    return get_table_id(_find_new_data(source, changes))


def apply_patch(
    context: RunContext, changes: NetworkPatch, table: bytes | None
) -> EditResult | InitialState:
    field_names, run = changes.model_fields_set, context.run
    source, data = context.source, context.data
    if spec := _find_new_data(source, changes):
        source, data = get_source(spec), build_dataset(spec, table)
    elif isinstance(source, TableData) and "data" in field_names:
        # Split the network's own rows, since the table may have been changed or deleted.
        source = source.model_copy(update=changes.data.model_dump(exclude_unset=True))
        if source != context.source:
            data = resplit_dataset(data, source.split_settings)
            require_within_limits(data)
    network = _patch_network(changes, run.network, context.data, data)
    training = changes.training.apply_to(run.training)
    if not data.validation_count and "early_stopping" not in changes.training.model_fields_set:
        training = replace(training, early_stopping=None)  # It ends with the validation split.
    validation.require_compatible(network, training, data)
    init = changes.get_initialization(context.init)
    seed = changes.seed if "seed" in field_names else run.seed

    is_same_shape = (network.widths, network.dtype) == (run.network.widths, run.network.dtype)
    is_same_initialization = (source, data.key, init, seed) == (
        context.source,
        context.data.key,
        context.init,
        run.seed,
    )
    if is_same_shape and is_same_initialization:
        return _create_edit_result(
            context, run.with_settings(network, training), tuple(sorted(field_names))[-1:]
        )
    keep_weights = is_same_shape and changes.keep_weights
    parameters = run.parameters if keep_weights else initialize_parameters(network, init, seed)
    run = Run.create(network, training, seed, parameters)
    return building.create_initial_state(source, data, init, run, "data")


def set_weights(context: RunContext, request: Weights) -> EditResult:
    parameters = validation.parse_parameters(request.weights, context.run.network)
    return _create_edit_result(context, replace(context.run, parameters=parameters), ("weights",))


def set_one_weight(context: RunContext, edit: WeightEdit) -> EditResult:
    parameters = context.run.parameters.copy()
    thetas = context.run.network.get_thetas(parameters)
    validation.require_index(edit.layer, len(thetas) + 1, ("layer",))
    theta = thetas[edit.layer - 1]
    validation.require_index(edit.unit, len(theta), ("unit",))
    validation.require_index(edit.input or 0, theta.shape[1] - 1, ("input",))
    theta[edit.unit, 0 if edit.input is None else 1 + edit.input] = edit.value
    return _create_edit_result(context, replace(context.run, parameters=parameters), ("value",))


def _create_edit_result(context: RunContext, run: Run, field: FieldPath) -> EditResult:
    return EditResult(
        Edit.from_runs(context.run, run),
        validation.compute_finite_metrics(run, context.data, field),
    )


def _find_new_data(source: Source | None, changes: NetworkPatch) -> AnyData | None:
    """The specification of the data set to build, or None if the current rows stay."""
    if "data" not in changes.model_fields_set:
        return None
    spec, field_names = _merge_data_spec(source, changes.data), changes.data.model_fields_set
    if isinstance(spec, TableData) and field_names <= SplitFields.model_fields.keys():
        return None
    # The same table id may now have other parse options, so sending it again reloads it.
    return spec if spec != source or "table" in field_names else None


def _merge_data_spec(source: Source | None, patch: AnyData) -> AnyData:
    """A different form of data, or a table, replaces `source`; otherwise the fields are merged."""
    names = patch.model_fields_set
    if "table" in names or (
        type(patch) is not type(source) and names & {"x", "raw", "packed_raw", "points", "dataset"}
    ):
        return patch
    unknown_names = names - (type(source).model_fields.keys() if source else set())
    if source is None or unknown_names:
        raise InputError(("data", *sorted(unknown_names)[:1]), "data-setting")
    return source.model_copy(update={name: getattr(patch, name) for name in names})


def _patch_network(
    changes: NetworkPatch, old_network: Network, old_data: Dataset, data: Dataset
) -> Network:
    """Unset fields keep their values, but the output layer and the loss adapt to a new task."""
    layers = building.convert_layers(changes.layers) if changes.layers else old_network.layers
    has_task_changed = building.choose_output_layer(data) != building.choose_output_layer(old_data)
    if has_task_changed and not changes.layers:
        layers = (*layers[:-1], building.choose_output_layer(data))
    # Also if the old output forced the squared loss, which the user then did not choose.
    must_choose_loss = has_task_changed or any(
        candidate_layers[-1].activation not in CROSS_ENTROPY_BY_ACTIVATION
        for candidate_layers in (layers, old_network.layers)
    )
    loss = changes.loss or (
        building.choose_loss(data, layers) if must_choose_loss else old_network.loss
    )
    dtype = changes.dtype if "dtype" in changes.model_fields_set else old_network.dtype
    return Network(data.inputs, layers, loss, dtype)
