"""Read-only queries about a run."""

import io
import math
from collections.abc import Callable
from typing import get_args

import numpy as np
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from app import limits
from app.domain import curve
from app.domain.edits import Edit
from app.domain.experiment import RunContext
from app.errors import ConflictError
from app.jobs import validation
from app.jobs.tables.rows import describe_row, parse_rows
from app.schemas import inspection, microscope
from app.schemas.data import DrawnData
from app.schemas.npz import encode_npz
from app.schemas.raw_body import RawBody
from engine.analysis.microscope import (
    Update,
    compute_da_dz,
    compute_next_update,
    compute_update,
)
from engine.arrays import Array
from engine.data.dataset import SplitName, decode_classes
from engine.errors import FieldPath, InputError
from engine.nn.dropout import Masks, apply_mask
from engine.training import trace as engine_trace
from engine.training.loop import get_next_batch, get_next_masks
from engine.training.run import Run

BLOCK_VALUES = 100_000


def serialize_response(build_response: Callable[[], BaseModel]) -> str:
    """Serializes in the worker, because millions of numbers would block the event loop."""
    return _build_finite_response(build_response).model_dump_json()


def serialize_as_npz(build_response: Callable[[], BaseModel]) -> bytes:
    return encode_npz(_build_finite_response(build_response).model_dump())


def _build_finite_response(build_response: Callable[[], BaseModel]) -> BaseModel:
    try:
        return build_response()
    except ValidationError as error:
        if error.errors()[0]["type"] == "finite_number":
            raise ConflictError("reading-overflow") from None
        raise


def read_weights(context: RunContext) -> inspection.Parameters:
    return inspection.Parameters(weights=split_by_layer(context.run, context.run.parameters))


def split_by_layer(run: Run, flat_values: Array) -> list[inspection.LayerParameters]:
    return [
        inspection.LayerParameters(W=theta[:, 1:].tolist(), b=theta[:, 0].tolist())
        for theta in run.network.get_thetas(flat_values)
    ]


def read_activations(context: RunContext, sample: int) -> inspection.Activations:
    return inspection.Activations(
        layers=[
            inspection.LayerActivations(z=layer.z[0].tolist(), a=layer.a[0].tolist())
            for layer in _trace_sample(context, sample).layers
        ]
    )


def read_deltas(context: RunContext, sample: int) -> inspection.Deltas:
    layers = _trace_sample(context, sample).layers
    return inspection.Deltas(
        layers=[inspection.LayerDelta(delta=layer.delta[0].tolist()) for layer in layers]
    )


def read_trace(
    context: RunContext, body: RawBody[inspection.TraceRequest], is_binary: bool
) -> inspection.Trace:
    request, run = body.parse(), context.run
    max_values = limits.BINARY_TRACE_VALUES if is_binary else limits.TRACE_VALUES
    if request.x is not None and request.y is None:
        _require_traceable(run, len(request.x), max_values, ("x",))
        x = validation.parse_matrix(request.x, run.network.inputs, ("x",))
        masks = select_masks(context, request, len(x))
        layers = [
            inspection.LayerTrace(
                z=z.T, a=apply_mask(a, masks, index).T, mask=_get_mask_rows(masks, index)
            )
            for index, (z, a) in enumerate(engine_trace.run_forward(run, x, masks))
        ]
        return inspection.Trace(layers=layers)
    x, y = select_traced_samples(context, request, max_values)
    masks = select_masks(context, request, len(x))
    result = engine_trace.compute_trace(run, x, y, masks)
    layers = [
        inspection.LayerTrace(
            z=z,
            a=a,
            delta=delta,
            dW=gradient[:, 1:],
            db=gradient[:, 0].tolist(),
            mask=_get_mask_rows(masks, index),
        )
        for index, (z, a, delta, gradient) in enumerate(result.layers)
    ]
    return inspection.Trace(layers=layers, loss=result.loss, risk=result.risk)


def select_masks(
    context: RunContext,
    request: inspection.TraceRequest | inspection.PredictRequest,
    sample_count: int,
) -> Masks:
    return get_next_masks(context.run, context.data, sample_count) if request.dropout else None


def _get_mask_rows(masks: Masks, layer_index: int) -> Array | None:
    mask = masks[layer_index] if masks else None
    return None if mask is None else mask.T


def examine_update(
    context: RunContext, request: inspection.TraceRequest
) -> microscope.UpdateInspection:
    run = context.run
    limits.require_at_most(limits.EXAMINED_PARAMETERS, len(run.parameters), (), "examined")
    x, y = select_traced_samples(context, request)
    masks = select_masks(context, request, len(x))
    passes = engine_trace.run_forward_backward(run, x, y, masks)
    layers = [
        microscope.LayerPasses(
            z=layer.z.T.tolist(),
            a=layer.output.T.tolist(),
            slope=compute_da_dz(layer).T.tolist(),
            dL_da=None if layer.dL_da is None else layer.dL_da.T.tolist(),
            delta=layer.delta.T.tolist(),
            mask=None if layer.mask is None else layer.mask.T.tolist(),
        )
        for layer in passes.layers
    ]
    return microscope.UpdateInspection(
        layers=layers,
        update=_describe_update(run, compute_update(run, x, y, masks)),
        next_batch=get_next_batch(run, context.data).tolist(),
        next_update=_describe_update(run, compute_next_update(run, context.data)),
    )


def _describe_update(run: Run, update: Update) -> microscope.Update:
    return microscope.Update(
        mean_gradient=split_by_layer(run, update.mean_gradient),
        penalty_gradient=split_by_layer(run, update.penalty_gradient),
        risk_gradient=split_by_layer(run, update.risk_gradient),
        decrement=split_by_layer(run, update.decrement),
        weights_after=split_by_layer(run, update.after.parameters),
        loss_before=update.loss_before,
        loss_after=update.loss_after,
    )


def select_traced_samples(
    context: RunContext, request: inspection.TraceRequest, max_values: int = limits.TRACE_VALUES
) -> tuple[Array, Array]:
    run, data = context.run, context.data
    if request.x is None:
        rows = np.array(data.get_rows(request.split))
        if not len(rows):
            raise InputError(("split",), f"no-{request.split}-split")
        if request.samples:
            validation.require_index(max(request.samples), len(rows), ("samples",))
            rows = rows[request.samples]
        _require_traceable(run, len(rows), max_values, ("samples",))
        return data.x[rows], data.y[rows]
    if request.y is None:
        raise InputError(("y",), "needs-targets")
    _require_traceable(run, len(request.x), max_values, ("x",))
    validation.require_length(len(request.y), len(request.x), ("y",))
    x = validation.parse_matrix(request.x, run.network.inputs, ("x",))
    y = validation.parse_matrix(request.y, run.network.layers[-1].units, ("y",))
    validation.require_targets(run.network, y, ("y",))
    return x, y


def _require_traceable(run: Run, sample_count: int, max_values: int, field: FieldPath) -> None:
    limits.require_at_most(max_values, sample_count * sum(run.network.widths), field, "trace")


def predict(context: RunContext, body: RawBody[inspection.PredictRequest]) -> inspection.Prediction:
    request, data, network = body.parse(), context.data, context.run.network
    samples = (request.rows or []) if request.x is None else request.x
    sample_count, field = len(samples), ("rows" if request.rows else "x",)
    value_count = sample_count * (network.inputs + network.layers[-1].units)
    limits.require_at_most(limits.DATA_VALUES, value_count, field, "data-values")
    validation.require_pass_within_limits(network, sample_count, field)
    if request.x is None:
        raw, imputed_cells = parse_rows(data, request.rows or [])
        first_row = describe_row(data, raw[0])
        x = data.encode_inputs(raw)
    else:
        x = validation.parse_matrix(request.x, network.inputs, field)
        imputed_cells, first_row = [], None
    if request.dropout:  # The masks need the whole pass in memory.
        _require_traceable(context.run, sample_count, limits.BINARY_TRACE_VALUES, field)
        masks = select_masks(context, request, sample_count)
        outputs = engine_trace.run_forward(context.run, x, masks)[-1].a.T
    else:
        outputs = engine_trace.predict(context.run, x)
    if request.x is None:
        outputs = data.to_target_units(outputs)
    names = data.preprocessor.target.labels if data.preprocessor else range(data.classes)
    labels = (
        [names[index] for index in decode_classes(outputs.T).tolist()] if data.classes else None
    )
    return inspection.Prediction(
        outputs=outputs, labels=labels, filled=imputed_cells, understood=first_row
    )


def serialize_samples(context: RunContext) -> bytes:
    """`Samples` as JSON. Written in blocks, because Python floats take 4 times the memory."""
    data = context.data
    drawn_source = context.source if isinstance(context.source, DrawnData) else None
    output = io.BytesIO()
    output.write(to_json({"drawn": drawn_source, "preparation": data.preprocessor})[:-1])
    for name in get_args(SplitName):
        rows = data.get_rows(name)
        x, y = data.x[rows.start : rows.stop], data.y[rows.start : rows.stop]
        for prefix, matrix in ((b',"%b":{"x":[' % name.encode(), x), (b'],"y":[', y)):
            output.write(prefix)
            block_size = max(1, BLOCK_VALUES // matrix.shape[1])
            for start in range(0, len(matrix), block_size):
                block = matrix[start : start + block_size].astype(float).tolist()
                output.write(b"," * (start > 0) + to_json(block, inf_nan_mode="null")[1:-1])
        output.write(b"]}")
    output.write(b"}")
    return output.getvalue()


def build_history(rows: Array, changes: list[inspection.Change]) -> inspection.History:
    names = (*curve.COLUMNS, "learning_rate")
    points = [
        {name: None if math.isnan(v) else v for name, v in zip(names, row, strict=True)}
        for row in rows.tolist()
    ]
    return inspection.History.model_validate({"points": points, "changes": changes})


def list_changes(edits: tuple[Edit, ...]) -> list[inspection.Change]:
    return [inspection.Change(step=edit.step, changed=edit.changed) for edit in edits]


def _trace_sample(context: RunContext, sample: int) -> engine_trace.Trace:
    data = context.data
    validation.require_index(sample, data.train_count, ("query", "sample"))
    return engine_trace.compute_trace(context.run, data.x[[sample]], data.y[[sample]])
