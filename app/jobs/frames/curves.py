"""For a regression on one input: each neuron as a curve, and the output as a sum of curves."""

import numpy as np

from app.jobs.frames.encoding import encode_float32, encode_indices
from app.jobs.frames.maps import get_plane, is_layer_mapped
from app.schemas.client_messages import Neuron
from app.schemas.server_messages import CurvesPayload
from engine.data.dataset import Dataset
from engine.data.plane import EXTENT
from engine.training.run import Run
from engine.training.trace import convert_to_columns, run_forward

NODE_COUNT = 161
MAX_TERM_COUNT = 24


def build_curves(
    run: Run, data: Dataset, has_fixed_range: bool, enlarged: Neuron | None
) -> CurvesPayload:
    x_range = (-EXTENT, EXTENT) if has_fixed_range else get_plane(data, None).x_range
    x = data.encode_inputs(np.linspace(*x_range, NODE_COUNT)[:, None])
    layers = [convert_to_columns(run, x), *(a for _, a in run_forward(run, x))]
    W, _ = run.network.unflatten(run.parameters)[-1]
    terms = W.T * layers[-2] * (data.preprocessor.target.scale if data.preprocessor else 1)
    units = np.sort(np.argsort(-np.ptp(terms, axis=1))[:MAX_TERM_COUNT])
    return {
        "x_range": x_range,
        "neurons": [
            encode_float32(a) if is_layer_mapped(run.network, layer) else None
            for layer, a in enumerate(layers)
        ],
        "enlarged": encode_float32(layers[enlarged.layer][enlarged.unit]) if enlarged else None,
        "terms": encode_float32(terms[units]),
        "term_units": encode_indices(units),
        "output": encode_float32(data.to_target_units(layers[-1])),
    }
