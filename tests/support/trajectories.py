"""PyTorch's training runs, which `scripts/record_trajectories.py` writes."""

import json

import numpy as np

from tests.support.paths import FIXTURES

_DOCUMENT = json.loads((FIXTURES / "reference" / "trajectories.json").read_bytes())
PROBLEM = _DOCUMENT["problem"]
CASES = {case["name"]: case for case in _DOCUMENT["cases"]}
TOLERANCE = 1e-10


def flatten_weights(weights):
    """Each layer's [b | W], row by row."""
    return np.concatenate([np.column_stack([layer["b"], layer["W"]]).ravel() for layer in weights])
