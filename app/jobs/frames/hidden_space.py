"""The samples and a grid over the inputs, projected from one layer's values to a plane."""

import numpy as np

from app.jobs.frames.encoding import encode_floats
from app.jobs.frames.maps import get_plane, select_plotted_rows
from app.jobs.frames.selected_sample import SelectedSample
from app.schemas.client_messages import HiddenSpaceSelection
from app.schemas.server_messages import HiddenSpacePayload
from engine.analysis import maps
from engine.analysis.hidden_space import (
    compute_class_regions,
    compute_representation,
    fit_projection,
)
from engine.analysis.maps import Axes
from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.nn.activations import ACTIVATIONS
from engine.training.run import Run

LINE_COUNT, NODE_COUNT = 11, 41
MAX_FITTED_SAMPLES = 300
MAX_REGIONS = 12
GOLDEN_RATIO_FRACTION = 0.618034


def build_hidden_space(
    run: Run,
    data: Dataset,
    sample: SelectedSample,
    selection: HiddenSpaceSelection,
    axes: Axes | None,
    basis: Array | None,
) -> tuple[HiddenSpacePayload, Array]:
    """Returns the payload, and the projection's basis for the next frame."""
    network, rows, layer = run.network, select_plotted_rows(data), selection.layer
    # A grid over two of an image's pixels would not be informative.
    grid_inputs = [] if data.image_side else [_compute_grid_line_inputs(data, axes)]
    x = np.concatenate([data.x[rows], sample.x, *grid_inputs])
    values = np.nan_to_num(
        compute_representation(run, x, layer, selection.side), posinf=0, neginf=0
    )
    projection = fit_projection(values[: min(data.train_count, MAX_FITTED_SAMPLES)], basis)
    points, selected_point, lines = np.split(projection.project(values), [len(rows), len(rows) + 1])

    unit_count = values.shape[1]
    if unit_count == 1:  # The points are collinear, so they get a deterministic vertical jitter.
        points[:, 1], lines = (rows * GOLDEN_RATIO_FRACTION) % 1 * 2 - 1, lines[:0]
    ranges = [maps.compute_padded_span(axis) for axis in points.T]
    if layer and selection.side == "a" and unit_count <= 2:
        bounds = ACTIVATIONS[network.layers[layer - 1].activation].output_range
        if bounds:
            ranges[:unit_count] = [maps.compute_padded_span(np.array(bounds))] * unit_count

    payload: HiddenSpacePayload = {
        "layer": layer,
        "side": selection.side,
        "unit_count": unit_count,
        "explained_variance": projection.explained_variance,
        "positions": encode_floats(points),
        "selected_position": encode_floats(selected_point),
        "lines": encode_floats(lines),
        "node_count": NODE_COUNT,
        "x_range": ranges[0],
        "y_range": ranges[1],
    }
    feeds_output = layer == len(network.layers) - 1 and (selection.side == "a" or not layer)
    is_logistic = network.layers[-1].activation in ("sigmoid", "softmax")
    if feeds_output and is_logistic and unit_count <= 2 and 0 < data.classes <= MAX_REGIONS:
        (left, right), (bottom, top) = ranges
        corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
        payload["regions"] = list(map(encode_floats, compute_class_regions(run, corners)))
    return payload, projection.basis


def _compute_grid_line_inputs(data: Dataset, axes: Axes | None) -> Array:
    """The network's inputs along the horizontal grid lines, then along the vertical ones."""
    plane = get_plane(data, axes)
    horizontal = maps.create_grid(plane, NODE_COUNT, LINE_COUNT)
    vertical = maps.create_grid(plane, LINE_COUNT, NODE_COUNT).reshape(NODE_COUNT, LINE_COUNT, 2)
    nodes = np.vstack([horizontal, vertical.swapaxes(0, 1).reshape(-1, 2)])
    return maps.compute_grid_inputs(data, plane, nodes)
