"""Training on each executor equals a loop that calls the textbook functions on arrays."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.data.dataset import Dataset
from engine.graph import numpy_executor
from engine.graph.native import executor as numba_executor
from engine.nn.activations import ACTIVATIONS
from engine.randomness import get_epoch_order
from engine.training.loop import run_steps
from engine.training.optimizers import OPTIMIZERS
from engine.training.step import compute_step
from engine.training.trace import compute_mean_loss, compute_run_penalty, predict
from tests.support.runs import create_run

# A step function would make the gradient of each earlier layer 0.
HIDDEN_ACTIVATIONS = [name for name in ACTIVATIONS if name not in ("softmax", "step")]
OUTPUTS = [(name, "squared") for name in ACTIVATIONS]
OUTPUTS += [("sigmoid", "cross_entropy"), ("softmax", "cross_entropy")]


def train_one_epoch_on_arrays(run, data):
    parameters, state, dtype = run.parameters, list(run.optimizer_state), run.network.dtype
    size = run.training.get_batch_size(data.train_count)
    order = get_epoch_order(run.seed, 0, data.train_count, size, 0)
    for number, start in enumerate(range(0, data.train_count, size), 1):
        x, y = (array[order[start : start + size]].T.astype(dtype) for array in (data.x, data.y))
        t, alpha = np.array([number, run.training.learning_rate], dtype)
        *_, parameters, state = compute_step(
            run.network, run.training, parameters, state, t, alpha, x, y
        )
    assert parameters.dtype == dtype
    return replace(run, parameters=parameters, optimizer_state=np.array(state))


def assert_epoch_matches(rng, input_count, hidden_layers, output, train_count, **options):
    classes = 3 if output[0] == "softmax" else int(rng.integers(2, 4))
    labels = rng.integers(0, classes, train_count + 9)
    y = np.eye(3)[labels] if classes == 3 else labels[:, None].astype(float)
    data = Dataset(rng.normal(size=(len(y), input_count)), y, train_count, classes)
    layers = *hidden_layers, (y.shape[1], output[0])
    run = create_run(data, *layers, loss=output[1], learning_rate=0.01, **options)
    run = replace(run, parameters=run.parameters + np.float32(0.05))  # No bias is 0.
    expected = train_one_epoch_on_arrays(run, data)
    tolerance = 1e-10 if options["dtype"] == "float64" else 2e-4
    step_count = run.training.get_steps_per_epoch(train_count)
    for executor in (numba_executor.run_program, numpy_executor.run_program):
        actual, (metrics,), _ = run_steps(run, data, step_count, executor)
        for name in ("parameters", "optimizer_state"):
            values = (getattr(result, name).ravel() for result in (actual, expected))
            np.testing.assert_allclose(*values, rtol=tolerance, atol=tolerance)
        splits = slice(train_count), slice(train_count, None)
        losses = [compute_mean_loss(actual, data.x[rows], y[rows]) for rows in splits]
        outputs = predict(actual, data.x)
        is_correct = (outputs.argmax(axis=1) if classes == 3 else outputs[:, 0] > 0.5) == labels
        accuracies = [is_correct[rows].mean() for rows in splits]
        assert metrics[:5] == pytest.approx(
            [*losses, *accuracies, compute_run_penalty(actual)], tolerance
        )


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("output", OUTPUTS, ids="-".join)
@settings(max_examples=1)
@given(seed=st.integers(0, 10**6))
def test_random_network(output, optimizer, dtype, seed):
    """Each example has every hidden activation, in a random order."""
    rng = np.random.default_rng([seed, OUTPUTS.index(output)])
    assert_epoch_matches(
        rng,
        int(rng.integers(1, 12)),
        [(int(rng.integers(1, 20)), str(name)) for name in rng.permutation(HIDDEN_ACTIVATIONS)],
        output,
        int(rng.integers(1, 30)),
        batch_size=[1, 3, 10, 17, None][rng.integers(5)],
        l2=[0, 0.1][rng.integers(2)],
        l1=[0, 0.01][rng.integers(2)],
        optimizer=optimizer,
        dtype=dtype,
    )


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_wide_network_with_blas_products_and_several_evaluation_chunks(dtype):
    hidden_layers, output = [(130, "tanh"), (70, "sine")], ("softmax", "cross_entropy")
    options = {"batch_size": 100, "optimizer": "momentum", "l2": 0.01, "dtype": dtype}
    assert_epoch_matches(np.random.default_rng(0), 90, hidden_layers, output, 650, **options)


def test_epoch_order_is_that_of_stored_timelines():
    bit_generator = np.random.Philox(key=[3, 7], counter=[0, 0, 11, 0])
    expected = np.random.Generator(bit_generator).permutation(250)
    assert get_epoch_order(7, 11, 250, 10, 0).tolist() == expected.tolist()
