"""Validates an export's history and converts it to a timeline."""

from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from app.domain import curve
from app.domain.edits import Edit
from app.domain.timeline import Timeline
from app.jobs import validation
from app.schemas.networks import ExportedCheckpoint, ExportedEdit, ExportedHistory, ExportedSettings
from engine.data.dataset import Dataset
from engine.errors import FieldPath, InputError
from engine.grading.logged_gradients import GradientFault
from engine.hyperparameters import TrainingConfig
from engine.nn.network import Layer, Network
from engine.training.run import Run

_FIELD = ("history",)


def restore_timeline(history: ExportedHistory, run: Run, data: Dataset) -> Timeline:
    """`run` is the network's state at the time of the export."""
    checkpoints = tuple(
        _restore_checkpoint(checkpoint, run, data) for checkpoint in history.checkpoints
    )
    edits = tuple(_restore_edit(edit, run, data) for edit in history.edits)
    rows = history.curve.unpack(
        "float64", (None, curve.count_columns(data.validation_count > 0)), (*_FIELD, "curve")
    )
    statistics_steps = history.probe_steps.unpack("float64", (None,), (*_FIELD, "probe_steps"))
    shape = len(statistics_steps), len(run.network.layers), 4
    statistics = history.probes.unpack("float64", shape, (*_FIELD, "probes"))
    first_parameters = checkpoints[0].parameters
    if history.first_parameters:
        field = (*_FIELD, "first_parameters")
        first_parameters = history.first_parameters.unpack(
            run.network.dtype, run.parameters.shape, field
        )

    first_step = checkpoints[0].step
    _require_consistent(all(a.step < b.step for a, b in pairwise(checkpoints)), "checkpoints")
    _require_consistent(checkpoints[-1].step <= run.step, "checkpoints")
    _require_consistent(
        _is_sorted(np.array([first_step, *(edit.step for edit in edits), run.step])), "edits"
    )
    _require_consistent(
        not any(edit.is_lost and edit.step >= checkpoints[-1].step for edit in edits), "edits"
    )
    _require_consistent(bool(np.isfinite(first_parameters).all()), "first_parameters")
    _require_consistent(
        0 < len(rows) <= curve.MAX_ROWS and curve.is_valid(rows, run.step, run.epoch),
        "curve",
    )
    _require_consistent(rows[0, curve.STEP] <= first_step, "curve")
    _require_consistent(
        len(statistics) <= 1000 and _is_sorted(np.array([0, *statistics_steps, run.step])),
        "probe_steps",
    )
    _require_consistent(
        bool(np.isfinite(statistics).all() and not (statistics_steps % 1).any()), "probes"
    )
    spans = tuple((start, end) for start, end in history.logged_spans)
    fault = GradientFault(**dict(history.gradient_fault)) if history.gradient_fault else None
    timeline = Timeline(
        first_parameters, rows, statistics_steps, statistics, checkpoints, edits, spans, fault
    )
    _require_consistent(
        _is_sorted(np.array([first_step, *chain(*spans), run.step]))
        and timeline.required_steps <= {checkpoint.step for checkpoint in checkpoints}
        and (fault is None or fault.layer <= len(run.network.layers)),
        "logged_spans",
    )
    return timeline


def _require_consistent(condition: bool, field_name: str) -> None:
    if not condition:
        raise InputError((*_FIELD, field_name), "inconsistent")


def _is_sorted(steps: np.ndarray) -> bool:
    return bool((np.diff(steps) >= 0).all())


def _restore_settings(
    settings: ExportedSettings, run: Run, data: Dataset
) -> tuple[Network, TrainingConfig]:
    _require_consistent(len(settings.activations) == len(run.network.layers), "activations")
    dropouts = settings.dropouts or [0.0] * len(run.network.layers)
    _require_consistent(len(dropouts) == len(run.network.layers), "dropouts")
    layers = tuple(map(Layer, run.network.widths[1:], settings.activations, dropouts, strict=True))
    network = replace(run.network, layers=layers, loss=settings.loss)
    training = settings.training.apply_to(TrainingConfig())
    if (network, training.batch_size) != (run.network, run.training.batch_size):
        validation.require_compatible(network, training, data)
    return network, training


def _restore_checkpoint(checkpoint: ExportedCheckpoint, run: Run, data: Dataset) -> Run:
    field: FieldPath = (*_FIELD, "checkpoints")
    network, training = _restore_settings(checkpoint, run, data)
    parameters = checkpoint.parameters.unpack(network.dtype, run.parameters.shape, field)
    _require_consistent(
        checkpoint.offset < data.train_count and bool(np.isfinite(parameters).all()), "checkpoints"
    )
    counters = checkpoint.model_dump(include={"step", "epoch", "offset", "updates"})
    restored = replace(Run.create(network, training, run.seed, parameters), **counters)
    if checkpoint.memory is None:
        return restored
    return replace(
        restored,
        optimizer_state=checkpoint.memory.unpack(
            network.dtype, restored.optimizer_state.shape, field
        ),
    )


def _restore_edit(edit: ExportedEdit, run: Run, data: Dataset) -> Edit:
    field: FieldPath = (*_FIELD, "edits")
    indices, values = np.empty(0, np.int32), np.empty(0, run.network.dtype)
    if edit.positions and edit.values:
        indices = edit.positions.unpack("int32", (None,), field).astype(np.int32)
        values = edit.values.unpack(run.network.dtype, indices.shape, field)
    is_in_range = ((indices >= 0) & (indices < len(run.parameters))).all()
    _require_consistent(bool(is_in_range and np.isfinite(values).all()), "edits")
    network, training = _restore_settings(edit, run, data)
    return Edit(edit.step, network, training, indices, values, edit.changed, edit.is_lost)
