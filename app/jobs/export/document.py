"""The self-contained JSON export: a network with its data and its history."""

import zlib
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic_core import to_json

from app import limits
from app.domain.edits import Edit
from app.domain.experiment import Experiment
from app.domain.timeline import Timeline
from app.jobs.export.condensing import condense_timeline
from app.jobs.inspection import split_by_layer
from app.schemas.data import TableData
from app.schemas.packed_array import PackedArray
from engine.data.dataset import Dataset
from engine.training.run import Run

# Bytes per JSON number, including the comma. A float32 is written with a float64's digits.
FLOAT_JSON_BYTES, UINT8_JSON_BYTES = 25, 4
MAX_COMPARED_BYTES = 1_000_000


def export_json(experiment: Experiment) -> bytes:
    """Weights and samples are JSON lists, or packed arrays if lists would exceed BODY_BYTES."""
    total_bytes = _estimate_list_bytes(experiment) + 1.4 * experiment.timeline.nbytes
    return _encode_document(experiment, is_packed=total_bytes > 0.9 * limits.BODY_BYTES)


def export_condensed_json(experiment: Experiment) -> bytes:
    """For a link, so it uses whichever of lists and packed arrays compresses better."""
    experiment = replace(experiment, timeline=condense_timeline(experiment.timeline))
    packed_document = _encode_document(experiment, is_packed=True)
    if _estimate_list_bytes(experiment) > MAX_COMPARED_BYTES:
        return packed_document
    documents = packed_document, _encode_document(experiment, is_packed=False)
    return min(documents, key=lambda document: len(zlib.compress(document)))


def _get_compact_targets(data: Dataset) -> np.ndarray:
    return data.y.astype(np.uint8) if data.classes else data.y


def _estimate_list_bytes(experiment: Experiment) -> int:
    run, data = experiment.run, experiment.data
    return sum(
        array.size * (UINT8_JSON_BYTES if array.dtype == np.uint8 else FLOAT_JSON_BYTES)
        for array in (run.parameters, run.optimizer_state, data.raw, _get_compact_targets(data))
    )


def _encode_document(experiment: Experiment, is_packed: bool) -> bytes:
    run, data, source = experiment.run, experiment.data, experiment.source
    y = _get_compact_targets(data)
    state = {name: getattr(run, name) for name in ("step", "epoch", "offset", "updates")}
    sample_fields: dict[str, Any]
    if is_packed:
        weights = None
        state["packed_parameters"] = PackedArray.pack(run.parameters)
        state["packed_memory"] = PackedArray.pack(run.optimizer_state)
        sample_fields = {"packed_raw": PackedArray.pack(data.raw), "packed_y": PackedArray.pack(y)}
    else:
        weights, state["memory"] = split_by_layer(run, run.parameters), run.optimizer_state.tolist()
        sample_fields = {"raw": data.raw.tolist(), "y": y.tolist()}
    document = {
        "format": 1,
        "name": experiment.name,
        "layers": run.network.layers,
        "loss": run.network.loss,
        "training": run.training,
        "init": experiment.init.name,
        "init_scale": experiment.init.scale,
        "seed": run.seed,
        "dtype": run.network.dtype,
        "weights": weights,
        "state": state,
        "data": {
            # A table's id is not valid on another server.
            "source": None if isinstance(source, TableData) else source,
            "features": data.features,
            "preparation": data.preprocessor,
            "classes": data.classes,
            "train_count": data.train_count,
            "validation_count": data.validation_count,
            **sample_fields,
        },
        "history": _describe_history(experiment.timeline) | {"diverged": experiment.diverged},
    }
    return to_json(document, inf_nan_mode="null")


def _describe_history(timeline: Timeline) -> dict[str, Any]:
    first_parameters = timeline.first_parameters
    is_first_checkpoint = np.array_equal(first_parameters, timeline.checkpoints[0].parameters)
    fault = timeline.gradient_fault
    logged_fields = {
        "logged_spans": timeline.logged_spans,
        "gradient_fault": fault and fault._asdict(),
    }
    return (logged_fields if timeline.logged_spans or fault else {}) | {
        "curve": PackedArray.pack(timeline.curve),
        "probe_steps": PackedArray.pack(timeline.statistics_steps),
        "probes": PackedArray.pack(timeline.statistics),
        "first_parameters": None if is_first_checkpoint else PackedArray.pack(first_parameters),
        "checkpoints": list(map(_describe_checkpoint, timeline.checkpoints)),
        "edits": list(map(_describe_edit, timeline.edits)),
    }


def _describe_settings(source: Run | Edit) -> dict[str, Any]:
    return {
        "step": source.step,
        "activations": [layer.activation for layer in source.network.layers],
        "dropouts": [layer.dropout for layer in source.network.layers],
        "loss": source.network.loss,
        "training": source.training,
    }


def _describe_checkpoint(run: Run) -> dict[str, Any]:
    return _describe_settings(run) | {
        **{name: getattr(run, name) for name in ("epoch", "offset", "updates")},
        "parameters": PackedArray.pack(run.parameters),
        "memory": PackedArray.pack(run.optimizer_state) if run.optimizer_state.any() else None,
    }


def _describe_edit(edit: Edit) -> dict[str, Any]:
    fields = _describe_settings(edit) | {"changed": edit.changed, "is_lost": edit.is_lost}
    if len(edit.indices):
        fields["positions"] = PackedArray.pack(edit.indices)
        fields["values"] = PackedArray.pack(edit.values)
    return fields
