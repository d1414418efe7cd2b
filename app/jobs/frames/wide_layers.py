"""The pictures of a wide network: weight matrices in place of edges, and maps over an image."""

import math

import numpy as np

from app.jobs.frames.encoding import quantize
from app.jobs.frames.maps import MAX_EDGE_UNITS
from app.schemas.client_messages import Neuron
from app.schemas.server_messages import EnlargedMap, MatrixPayload
from engine.analysis.microscope import compute_input_sensitivity
from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.data.images import pad_to_square
from engine.nn.network import Network
from engine.training.trace import Passes

MAX_MATRIX_SIDE = 128
MAX_CELLS_PER_FRAME = 48_000


def is_drawn_as_matrix(W: Array) -> bool:
    return any(length > MAX_EDGE_UNITS for length in W.shape)


def build_matrix(values: Array, network: Network) -> MatrixPayload:
    """`values` is shaped like W. A large one is sampled, so that each cell is still one weight."""
    max_side = min(MAX_MATRIX_SIDE, math.isqrt(MAX_CELLS_PER_FRAME // len(network.layers)))
    row_stride, column_stride = (math.ceil(length / max_side) for length in values.shape)
    cells = values[::row_stride, ::column_stride]
    magnitude = float(np.nan_to_num(np.abs(cells).max()))
    return {
        "row_stride": row_stride,
        "column_stride": column_stride,
        "column_count": cells.shape[1],
        "magnitude": magnitude,
        "levels": quantize(np.sign(cells) * np.sqrt(np.abs(cells) / magnitude), -1, 1),
    }


def build_sensitivity_map(data: Dataset, passes: Passes, neuron: Neuron) -> EnlargedMap:
    """∂z/∂x of a neuron at one image. In the first layer, that is its weights."""
    pixels = compute_input_sensitivity(passes.layers[: neuron.layer], neuron.unit)
    magnitude = float(np.abs(pixels).max()) or 1.0
    return {
        "layer": neuron.layer,
        "unit": neuron.unit,
        "size": data.image_side,
        "value_range": (-magnitude, magnitude),
        "levels": quantize(pad_to_square(data, pixels), -magnitude, magnitude),
    }
