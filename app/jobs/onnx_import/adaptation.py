"""Fits a file's layers to a data set, and verifies the result against the file's own outputs.

A file maps raw columns to outputs in the target's units, while a network maps preprocessed inputs
to scaled targets. The difference is folded into the first and the last layer.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from app.jobs import building
from app.jobs.building import BuiltNetwork, TableReference
from app.jobs.datasets import build_dataset, get_source, get_table_id
from app.jobs.onnx_import.graph import FILE, OnnxGraph
from app.jobs.onnx_import.layers import (
    DenseLayer,
    DenseStack,
    find_dense_stack,
    is_close,
    select_positive_class,
)
from app.jobs.tables.rows import list_input_columns
from app.schemas.data import PlaneData
from app.schemas.networks import LayerSpec, LayerWeights, NetworkFields, NetworkSpec
from app.schemas.onnx_files import OnnxFile, OnnxImport, OnnxSummary
from app.schemas.raw_body import RawBody
from engine.arrays import Array, ignore_float_errors
from engine.data.dataset import Dataset
from engine.data.features import FEATURES, compute_features
from engine.errors import InputError
from engine.nn.activations import ACTIVATIONS, apply_activation_to_rows

MIN_PROBE_COUNT = 32
MAX_OUTPUT_ERROR = 1e-5


@ignore_float_errors
def summarize_file(body: RawBody[OnnxFile]) -> OnnxSummary:
    content = body.parse().file
    with _reject_malformed_graph():
        graph = OnnxGraph(content)
        layers = find_dense_stack(graph).layers
        return OnnxSummary(inputs=_count_columns(graph, layers[0]), layers=_describe_layers(layers))


@ignore_float_errors
def import_file(body: RawBody[OnnxImport], table: bytes | None) -> BuiltNetwork | TableReference:
    request = body.parse()
    if table is None and (table_id := get_table_id(request.data)) is not None:
        return TableReference(table_id)
    source, data = get_source(request.data), build_dataset(request.data, table)
    with _reject_malformed_graph():
        graph = OnnxGraph(request.file)
        stack = find_dense_stack(graph)
        is_scaled = request.scaled and not graph.metadata
        raw = _create_probe_rows(data)
        inputs = _build_graph_inputs(graph, stack, data, raw, is_scaled)
        a0, outputs = (graph.evaluate(name, inputs) for name in (stack.input_name, graph.output))
        if a0 is None or outputs is None:
            raise InputError(FILE, "onnx-not-a-stack")
        features = () if data.preprocessor else _identify_features(raw, a0)
        if features and features != (data.features or ("x1", "x2")):
            data = replace(data, features=features)
            if isinstance(source, PlaneData):
                source = source.model_copy(update={"features": list(features)})
        x = data.encode_inputs(raw)
        layers = [_fold_input_scaling(stack.layers[0], x, a0), *stack.layers[1:]]
        layers[-1], expected = _adapt_output(layers[-1], stack, outputs, data, is_scaled)
        _require_same_outputs(layers, x, expected)
        fields = request.model_dump(
            include=set(NetworkFields.model_fields) - {"data"}, exclude_unset=True
        )
        weights = [LayerWeights(W=layer.W.tolist(), b=layer.b.tolist()) for layer in layers]
        spec = NetworkSpec(**fields, layers=_describe_layers(layers), weights=weights)
    return BuiltNetwork(spec.name, building.build_on_dataset(source, data, spec))


@contextmanager
def _reject_malformed_graph() -> Iterator[None]:
    """Shapes and attributes come from the file, so NumPy or pydantic may reject any of them."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, TypeError, LookupError) as error:
        raise InputError(FILE, "onnx-malformed", cause=str(error)[:200]) from None


def _describe_layers(layers: list[DenseLayer]) -> list[LayerSpec]:
    return [LayerSpec(units=len(layer.W), activation=layer.activation) for layer in layers]


def _count_columns(graph: OnnxGraph, first_layer: DenseLayer) -> int:
    return sum(graph.input_widths.values()) or first_layer.W.shape[1]


def _create_probe_rows(data: Dataset) -> Array:
    """Raw rows in which every input varies. In the data's own, a pixel may be constant."""
    columns = list_input_columns(data)
    count = max(MIN_PROBE_COUNT, *(column.units for column in columns))
    noise = np.random.default_rng(0).normal(size=(count, len(columns)))
    if not data.preprocessor:
        return data.raw.mean(axis=0) + noise * np.maximum(data.raw.std(axis=0), 1e-3)
    return np.column_stack(
        [
            np.arange(count) % column.units
            if column.categories
            else column.centre + column.scale * values
            for column, values in zip(columns, noise.T, strict=True)
        ]
    )


def _build_graph_inputs(
    graph: OnnxGraph, stack: DenseStack, data: Dataset, raw: Array, is_scaled: bool
) -> dict[str, Array]:
    columns = list_input_columns(data)
    is_category = np.array([bool(column.categories) for column in columns])
    if graph.metadata and (data.preprocessor or graph.metadata["categories"]):
        expected = {name: [] for name in graph.metadata["x"]} | graph.metadata["categories"]
        actual = [(column.name, list(column.categories)) for column in columns]
        is_anonymous = not data.preprocessor or graph.metadata["x"][:1] == ["x1"] or data.image_side
        if graph.metadata["categories"] or not is_anonymous:
            if sorted(actual, key=lambda item: bool(item[1])) != list(expected.items()):
                raise InputError(("data",), "onnx-columns", names=", ".join(expected)[:300])
            return {"x": raw[:, ~is_category], "categories": raw[:, is_category]}
    if len(graph.input_widths) != 1:
        raise InputError(FILE, "onnx-not-a-stack")
    values = raw
    if data.preprocessor:  # Another tool's model takes a category as one-hot columns.
        unscaled = tuple(replace(column, centre=0, scale=1) for column in columns)
        values = (
            data.preprocessor if is_scaled else replace(data.preprocessor, inputs=unscaled)
        ).encode(raw)
    if values.shape[1] != (column_count := _count_columns(graph, stack.layers[0])):
        raise InputError(("data",), "onnx-inputs", expected=column_count, actual=values.shape[1])
    return dict.fromkeys(graph.input_widths, values)


def _identify_features(points: Array, a0: Array) -> tuple[str, ...]:
    """The features of a point in the plane that the columns of `a0` are, if they all are."""
    if points.shape[1] != 2:
        return ()
    candidates = dict(zip(FEATURES, compute_features(points, tuple(FEATURES)).T, strict=True))
    names = [
        name for column in a0.T for name, values in candidates.items() if is_close(column, values)
    ]
    return tuple(names) if len(names) == a0.shape[1] else ()


def _fold_input_scaling(layer: DenseLayer, x: Array, a0: Array) -> DenseLayer:
    """Assumes that each column of `a0` is slope · x + intercept, which the verification checks."""
    if x.shape != a0.shape:
        raise InputError(("data",), "onnx-inputs", expected=a0.shape[1], actual=x.shape[1])
    if np.allclose(x, a0, rtol=1e-13, atol=1e-13):
        return layer
    centred = x - x.mean(axis=0)
    slopes = np.nan_to_num(
        (centred * (a0 - a0.mean(axis=0))).sum(axis=0) / (centred**2).sum(axis=0)
    )
    intercepts = a0.mean(axis=0) - slopes * x.mean(axis=0)
    return layer._replace(W=layer.W * slopes, b=layer.b + layer.W @ intercepts)


def _adapt_output(
    layer: DenseLayer, stack: DenseStack, outputs: Array, data: Dataset, is_scaled: bool
) -> tuple[DenseLayer, Array]:
    """Returns the output layer for `data`, and the outputs that it should give for the probes."""
    outputs = select_positive_class(
        np.exp(outputs) if stack.is_logarithm else outputs, len(layer.W)
    )
    scale, centre = stack.scale, stack.centre
    if data.preprocessor and not data.classes and not is_scaled:
        target = data.preprocessor.target
        outputs = (outputs - target.centre) / target.scale
        scale, centre = scale / target.scale, (centre - target.centre) / target.scale
    if layer.activation == "linear":
        layer = layer._replace(W=scale * layer.W, b=scale * layer.b + centre)
        if data.classes:  # The outputs are logits.
            layer = layer._replace(activation="softmax" if len(layer.W) > 1 else "sigmoid")
            outputs = apply_activation_to_rows(layer.activation, outputs)
    if (layer.activation, len(layer.W), data.y.shape[1]) == ("softmax", 2, 1):
        W, b = np.diff(layer.W, axis=0), np.diff(layer.b)
        layer, outputs = DenseLayer(W, b, "sigmoid"), outputs[:, 1:]
    if len(layer.W) != data.y.shape[1]:
        raise InputError(("data",), "onnx-outputs", expected=len(layer.W), actual=data.y.shape[1])
    return layer, outputs


def _require_same_outputs(layers: list[DenseLayer], x: Array, expected: Array) -> None:
    a = x.T
    for W, b, activation in layers:
        a = ACTIVATIONS[activation].function(W @ a + b[:, None])
    error = np.abs(a.T - expected).max() / max(1, np.abs(expected).max())
    if not error <= MAX_OUTPUT_ERROR:
        raise InputError(FILE, "onnx-mismatch", error=f"{error:.2g}")
