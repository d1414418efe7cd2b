"""The forward pass as a static graph, from which a page computes a small network's maps itself."""

import numpy as np

from app.jobs.frames.encoding import encode_floats
from app.jobs.frames.maps import compute_value_ranges, is_layer_mapped
from app.schemas.server_messages import ForwardGraphPayload
from engine.data.dataset import Dataset
from engine.data.features import FEATURES
from engine.graph.compiler import compile_graph
from engine.graph.program import describe_operations
from engine.graph.tracer import Graph
from engine.nn.network import Network
from engine.nn.propagation import forward

# Up to these sizes, a page computes its maps within one frame of the display.
MAX_PARAMETERS = 600
MAX_UNITS = 64
CHUNK_SIZE = 256


def can_page_compute_maps(network: Network, data: Dataset) -> bool:
    """A table's preprocessing, and a choice among its columns, stay on the server."""
    is_small = network.parameter_count <= MAX_PARAMETERS and sum(network.widths) <= MAX_UNITS
    return is_small and data.preprocessor is None and data.raw.shape[1] == 2


def build_forward_graph(network: Network, data: Dataset) -> ForwardGraphPayload:
    graph = Graph("float64")
    parameters, points = (
        graph.create_variable(network.parameter_count),
        graph.create_variable(2, CHUNK_SIZE),
    )
    graph.start_function()
    x = points
    if data.features:
        x = np.concatenate([FEATURES[name](points[:1], points[1:]) for name in data.features])
    for a in (x, *(a for _, a in forward(network, parameters, x))):
        graph.assign(graph.create_variable(*a.shape), a)
    program = compile_graph(graph)
    parameters_offset, points_offset, *layer_offsets = (part.start for part in program.variables)
    return {
        "operations": describe_operations(program.functions[0]),
        "constants": encode_floats(program.constants),
        "memory_size": program.memory_size,
        "chunk_size": CHUNK_SIZE,
        "parameters_offset": parameters_offset,
        "points_offset": points_offset,
        "layers": [
            {
                "offset": offset,
                "is_mapped": is_layer_mapped(network, layer),
                "value_range": value_range,
            }
            for layer, (offset, value_range) in enumerate(
                zip(layer_offsets, compute_value_ranges(network, data), strict=True)
            )
        ],
    }
