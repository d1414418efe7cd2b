"""The traced layer statistics, compared with the same function on arrays."""

from dataclasses import replace

import numpy as np
import pytest

from engine.analysis import layer_statistics
from engine.data.generators import generate_dataset
from engine.graph import numpy_executor
from engine.graph.executors import get_default_executor
from engine.nn.activations import ACTIVATIONS
from tests.support.runs import create_run

MOONS = generate_dataset("moons", samples=46, noise=0.1)


@pytest.mark.parametrize("get_executor", [get_default_executor, lambda: numpy_executor.run_program])
@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("activation", [name for name in ACTIVATIONS if name != "softmax"])
def test_series_agrees_with_arrays(monkeypatch, get_executor, dtype, activation):
    monkeypatch.setattr(layer_statistics, "get_default_executor", get_executor)
    run = create_run(MOONS, (5, activation), (1, activation), (1, "sigmoid"), dtype=dtype)
    parameters = run.parameters
    series = [parameters, 3 * parameters, 1e-12 * parameters, 0 * parameters, 0 * parameters - 1]
    actual = layer_statistics.compute_statistics_series(run.network, series, MOONS)
    expected = [
        layer_statistics.compute_layer_statistics(replace(run, parameters=row), MOONS)
        for row in series
    ]
    np.testing.assert_allclose(actual, expected, rtol=1e-3 if dtype == "float32" else 1e-9)
