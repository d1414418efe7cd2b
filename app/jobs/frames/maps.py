"""Payloads for the data plane: the points, and each neuron's value over a grid."""

from functools import lru_cache

import numpy as np

from app.domain.costs import estimate_pass_seconds
from app.jobs.frames.encoding import encode_float32, encode_floats, quantize
from app.schemas.client_messages import Neuron
from app.schemas.server_messages import LevelMap, MapsPayload, OutputMap, PointsPayload, Range
from engine.analysis.maps import Axes, compute_grid_inputs, compute_plane, create_grid
from engine.arrays import Array, Indices
from engine.data.dataset import Dataset, decode_classes
from engine.data.generators import GENERATORS, CurveGenerator
from engine.data.plane import EXTENT
from engine.nn.activations import ACTIVATIONS
from engine.nn.network import Network
from engine.training.run import Run
from engine.training.trace import compute_layer_values

MAX_EDGE_UNITS = 12
# A shallow network has room in the diagram for a grid of more maps.
MAX_GRID_UNITS, MAX_GRID_LAYERS = 32, 4
MAX_POINTS = 1_500
NEURON_MAP_SIZE = 33
TRUE_CURVE_NODE_COUNT = 401
# Each size is 2ⁿ + 1, so that a neuron's small map is a strided view of the large one.
MAP_SIZES = (129, 65, 33, 17)
HIGH_LOAD_MAP_SIZE = 33
ANIMATION_BUDGET_SECONDS, STILL_BUDGET_SECONDS = 0.004, 0.03

get_plane = lru_cache(maxsize=8)(compute_plane)


def choose_map_size(run: Run, is_animating: bool) -> int:
    """The largest size whose forward pass fits in the time budget."""
    sizes = MAP_SIZES[1:] if is_animating else MAP_SIZES
    budget_seconds = ANIMATION_BUDGET_SECONDS if is_animating else STILL_BUDGET_SECONDS
    return next(
        (size for size in sizes if estimate_pass_seconds(run, size**2) < budget_seconds), sizes[-1]
    )


def select_plotted_rows(data: Dataset) -> Indices:
    """A prefix of the training and the test split: an unbiased sample, if they were shuffled."""
    return np.array([*data.get_rows("train")[:MAX_POINTS], *data.get_rows("test")[:MAX_POINTS]])


def build_points(
    data: Dataset, axes: Axes | None, dataset_name: str | None = None
) -> PointsPayload:
    plane, rows = get_plane(data, axes), select_plotted_rows(data)
    columns = data.preprocessor.inputs if data.preprocessor and not data.image_side else ()
    true_curve = None
    if isinstance(generator := GENERATORS.get(dataset_name or ""), CurveGenerator):
        true_curve = encode_float32(
            generator.function(np.linspace(-EXTENT, EXTENT, TRUE_CURVE_NODE_COUNT))
        )
    return {
        "positions": encode_floats(plane.positions[rows]),
        "values": encode_floats(data.target_values[rows]),
        "train_count": min(data.train_count, MAX_POINTS),
        "x_range": plane.x_range,
        "y_range": plane.y_range,
        "value_range": _compute_target_range(data),
        "axes": list(plane.axes),
        "columns": [
            {
                "name": column.name,
                "categories": column.categories,
                "decimal_mark": column.cell_format.decimal_mark,
                "unit": column.cell_format.unit,
            }
            for column in columns
        ],
        "true_curve": true_curve,
    }


def is_layer_mapped(network: Network, layer: int) -> bool:
    has_grid = layer > 0 and len(network.layers) <= MAX_GRID_LAYERS
    return network.widths[layer] <= (MAX_GRID_UNITS if has_grid else MAX_EDGE_UNITS)


def compute_value_ranges(network: Network, data: Dataset) -> list[Range | None]:
    """The colour range of layers 0 to L. None scales each map to its own largest magnitude."""
    ranges = [None, *(ACTIVATIONS[layer.activation].output_range for layer in network.layers)]
    if data.preprocessor:  # A fixed range, so that an input that stays near 0 is not amplified.
        ranges[0] = (-2, 2)
    if not data.classes and data.y.shape[1] == 1:
        ranges[-1] = _compute_target_range(data)
    return ranges


def build_maps(
    run: Run, data: Dataset, size: int, enlarged: Neuron | None, axes: Axes | None
) -> MapsPayload:
    """Small maps of each narrow layer, and maps at `size` of the output and of `enlarged`."""
    network, x = run.network, get_grid_inputs(data, size, axes)
    output_layer = len(network.layers)
    narrow_layers = {layer for layer in range(output_layer + 1) if is_layer_mapped(network, layer)}
    layers = sorted({*narrow_layers, output_layer, enlarged.layer if enlarged else 0} - {0})
    activations = compute_layer_values(run, x, [layer - 1 for layer in layers])
    values = {0: x} | dict(zip(layers, activations, strict=True))
    values[output_layer] = data.to_target_units(values[output_layer])
    ranges = compute_value_ranges(network, data)

    payload: MapsPayload = {
        "neurons": [
            _build_neuron_maps(values[layer], size, value_range) if layer in narrow_layers else None
            for layer, value_range in enumerate(ranges)
        ],
        "output": build_output_map(values[output_layer], data, size),
    }
    if enlarged:
        a = values[enlarged.layer][:, enlarged.unit]
        magnitude = float(np.abs(a).max()) or 1.0
        value_range = ranges[enlarged.layer] or (-magnitude, magnitude)
        payload["enlarged"] = {
            "layer": enlarged.layer,
            "unit": enlarged.unit,
            "size": size,
            "value_range": value_range,
            "levels": quantize(a, *value_range),
        }
    return payload


@lru_cache(maxsize=8)
def get_grid_inputs(data: Dataset, size: int, axes: Axes | None) -> Array:
    plane = get_plane(data, axes)
    return compute_grid_inputs(data, plane, create_grid(plane, size, size))


def build_output_map(a: Array, data: Dataset, size: int) -> OutputMap:
    """A regression's first output, or else the predicted class and its margin over the second.

    The margin is sent as its square root, for more resolution near the decision boundary.
    """
    output: OutputMap
    if data.classes:
        if a.shape[1] == 1:
            margin = np.abs(2 * a[:, 0] - 1)
        else:
            second_score, top_score = np.sort(a, axis=1)[:, -2:].T
            margin = top_score - second_score
        classes = decode_classes(a.T).astype(np.uint8)  # Above 256 classes, colours repeat.
        output = {
            "size": size,
            "levels": quantize(np.sqrt(margin), 0, 1),
            "winners": classes.tobytes(),
        }
    else:
        output = {"size": size, "levels": quantize(a[:, 0], *_compute_target_range(data))}
    if data.raw.shape[1] == 1 and data.classes <= 2:
        output["line"] = encode_floats(a[:size, -1 if data.classes else 0])
    return output


def _build_neuron_maps(a: Array, size: int, value_range: Range | None) -> LevelMap:
    max_size = NEURON_MAP_SIZE if a.shape[1] <= MAX_EDGE_UNITS else MAP_SIZES[-1]
    stride = max(2 if size > MAP_SIZES[-1] else 1, (size - 1) // (max_size - 1))
    maps = a.T.reshape(-1, size, size)[:, ::stride, ::stride]
    magnitudes = np.abs(maps).max(axis=(1, 2), keepdims=True)
    levels = quantize(maps, *(value_range or (-magnitudes, magnitudes)))
    return {"size": maps.shape[1], "levels": levels}


def _compute_target_range(data: Dataset) -> Range:
    low, high = data.to_target_units(np.array([data.y[:, 0].min(), data.y[:, 0].max()])).tolist()
    return (low, high) if high > low else (low - 1, high + 1)
