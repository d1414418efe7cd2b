import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.data.dataset import create_dataset
from engine.nn.activations import ACTIVATIONS
from engine.training.advance import compute_metrics
from engine.training.loop import run_steps
from engine.training.trace import compute_risk_gradient, compute_trace, predict
from tests.support.executors import EXECUTORS
from tests.support.runs import create_run

REFERENCE_ACTIVATIONS = {
    "tanh": math.tanh,
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "relu": lambda z: max(z, 0),
    "leaky_relu": lambda z: z if z > 0 else 0.01 * z,
    "elu": lambda z: z if z > 0 else math.expm1(z),
    # (1 + tanh t) / 2 = eᵗ / (2 cosh t), which has no cancellation in the lower tail.
    "gelu": lambda z: z * math.exp(t := compute_gelu_argument(z)) / (2 * math.cosh(t)),
    "silu": lambda z: z / (1 + math.exp(-z)),
    "step": lambda z: float(z > 0),
    "softplus": lambda z: math.log1p(math.exp(z)),
    "gaussian": lambda z: math.exp(-z * z),
    "sine": math.sin,
    "linear": lambda z: z,
}
HIDDEN_ACTIVATIONS = [name for name in ACTIVATIONS if name != "softmax"]
OUTPUT_CONFIGURATIONS = [(name, "squared") for name in ACTIVATIONS]
OUTPUT_CONFIGURATIONS += [("sigmoid", "cross_entropy"), ("softmax", "cross_entropy")]


def compute_gelu_argument(z):
    """Limited to the range of `math.cosh`. The gate is 0 or 1 long before that."""
    return max(math.sqrt(2 / math.pi) * (z + 0.044715 * z**3), -700)


def trace_activation(z, activation, loss="squared", y=None, dtype="float64"):
    """Traces one layer with identity weights, so that its pre-activations equal `z`."""
    z = np.array(z, dtype=float)
    y = np.zeros_like(z) if y is None else np.array(y, dtype=float)
    run = create_run(
        create_dataset(z, y), (z.shape[1], activation), loss=loss, dtype=dtype, init="zeros"
    )
    run.network.get_thetas(run.parameters)[0][:, 1:] = np.eye(z.shape[1])
    return compute_trace(run, z, y)


@pytest.mark.parametrize("activation", HIDDEN_ACTIVATIONS)
def test_activations_match_their_formulas(activation):
    z = [-30, -2.5, -0.1, 0, 0.3, 4, 20]
    expected = [REFERENCE_ACTIVATIONS[activation](value) for value in z]
    assert trace_activation([z], activation).layers[0].a[0] == pytest.approx(
        expected, rel=1e-13, abs=0
    )


@pytest.mark.parametrize("hidden", HIDDEN_ACTIVATIONS)
@pytest.mark.parametrize(("output", "loss"), OUTPUT_CONFIGURATIONS)
@settings(max_examples=3)
@given(
    seed=st.integers(0, 10_000),
    widths=st.lists(st.integers(1, 4), min_size=1, max_size=3),
    l2=st.sampled_from([0, 0.3]),
    l1=st.sampled_from([0, 0.05]),
)
def test_backprop_matches_central_differences(hidden, output, loss, seed, widths, l2, l1):
    rng = np.random.default_rng(seed)
    data = create_dataset(rng.normal(size=(5, 2)), rng.dirichlet(np.ones(3), size=5))
    layers = [(units, hidden) for units in widths]
    run = create_run(data, *layers, (3, output), loss=loss, l2=l2, l1=l1)
    run = replace(run, parameters=rng.normal(0, 0.7, len(run.parameters)))

    def compute_risk(shift):
        metrics = compute_metrics(replace(run, parameters=run.parameters + shift), data)
        return metrics.train_loss + metrics.penalty

    numeric = [
        (compute_risk(h) - compute_risk(-h)) / 2e-6 for h in 1e-6 * np.eye(len(run.parameters))
    ]
    np.testing.assert_allclose(compute_risk_gradient(run, data), numeric, rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize(("activation", "loss"), OUTPUT_CONFIGURATIONS)
def test_trace_is_finite_for_extreme_inputs(activation, loss, dtype):
    result = trace_activation([[1000, -1000]], activation, loss, [[0, 1]], dtype)
    assert all(np.isfinite(values).all() for values in result.layers[0])
    assert math.isfinite(result.loss)


@pytest.mark.parametrize("executor", EXECUTORS.values(), ids=EXECUTORS)
@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("activation", HIDDEN_ACTIVATIONS)
def test_training_step_is_finite_for_extreme_inputs(activation, dtype, executor):
    data = create_dataset(np.array([[1000.0], [-1000.0]]), np.array([[0.0], [1.0]]))
    run = create_run(data, (1, activation), dtype=dtype, learning_rate=1e-7)
    run = replace(run, parameters=np.array([0, 1], dtype))
    after, (metrics,), _ = run_steps(run, data, 1, executor)
    assert np.isfinite([*after.parameters, metrics[0]]).all()


def test_cross_entropy_is_computed_from_z_without_clipping():
    assert trace_activation([[1000, -1000]], "softmax", "cross_entropy", [[0, 1]]).loss == 2000
    assert trace_activation([[-1000]], "sigmoid", "cross_entropy", [[1]]).loss == 1000


def test_softmax_shifts_each_sample_by_its_own_maximum():
    result = trace_activation([[1000, 1000], [0, 0]], "softmax", "cross_entropy", [[1, 0], [0, 1]])
    assert result.layers[0].a.tolist() == [[0.5, 0.5], [0.5, 0.5]]
    assert result.loss == pytest.approx(math.log(2))


def test_relu_derivative_at_zero_is_zero():
    assert trace_activation([[0]], "relu", y=[[1]]).layers[0].delta[0, 0] == 0


def test_chunked_evaluation_matches_a_single_pass():
    rng = np.random.default_rng(0)
    data = create_dataset(rng.normal(size=(700, 3)), rng.normal(size=(700, 2)))
    run = create_run(data, (600, "tanh"), (2, "linear"), l2=0.1)
    trace = compute_trace(run, data.x, data.y)
    gradient = np.concatenate([layer.dR_dtheta.ravel() for layer in trace.layers])
    np.testing.assert_allclose(predict(run, data.x), trace.layers[-1].a, atol=1e-12)
    np.testing.assert_allclose(compute_risk_gradient(run, data), gradient, atol=1e-12)
    assert compute_metrics(run, data).train_loss == pytest.approx(trace.loss)
