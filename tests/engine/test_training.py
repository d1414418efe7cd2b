import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.data.dataset import create_dataset
from engine.data.generators import generate_dataset
from engine.nn.activations import ACTIVATIONS
from engine.nn.initializers import Initialization, initialize_parameters
from engine.training.advance import advance, compute_metrics, replay
from engine.training.loop import get_next_batch
from engine.training.optimizers import OPTIMIZERS
from tests.support.runs import create_run, is_bit_identical

MOONS = generate_dataset("moons", samples=46, noise=0.1)


def advance_in_slices(run, data, slices, until_loss=None):
    epoch_ends = []
    for steps in slices:
        progress = advance(run, data, steps, until_loss)
        run = progress.run
        epoch_ends.append(progress.epoch_ends)
        if progress.stopped_by != "count":
            break
    return progress._replace(epoch_ends=np.concatenate(epoch_ends))


@given(
    slices=st.lists(st.integers(1, 30), min_size=2, max_size=8),
    activation=st.sampled_from([name for name in ACTIVATIONS if name != "softmax"]),
    optimizer=st.sampled_from(list(OPTIMIZERS)),
    batch_size=st.sampled_from([1, 5, 22, 23, None]),
    dtype=st.sampled_from(["float64", "float32"]),
    learning_rate=st.sampled_from([0.03, 30]),
    until_loss=st.sampled_from([None, 0.08]),
)
def test_sliced_training_is_bit_identical(slices, activation, until_loss, **settings):
    run = create_run(MOONS, (5, activation), (1, "linear"), l2=0.01, l1=0.001, **settings)
    whole = advance(run, MOONS, sum(slices), until_loss)
    sliced = advance_in_slices(run, MOONS, slices, until_loss)
    assert is_bit_identical(whole.run, sliced.run)
    assert (whole.metrics, whole.stopped_by) == (sliced.metrics, sliced.stopped_by)
    assert whole.epoch_ends.tobytes() == sliced.epoch_ends.tobytes()
    assert compute_metrics(whole.run, MOONS) == whole.metrics
    assert is_bit_identical(whole.run, replay(run, MOONS, whole.run.step))


@pytest.mark.parametrize(("learning_rate", "until_loss"), [(0.03, None), (0.03, 0.07), (1.2, None)])
def test_result_does_not_depend_on_the_block_size(monkeypatch, learning_rate, until_loss):
    run = create_run(MOONS, (1, "linear"), learning_rate=learning_rate)
    whole = advance(run, MOONS, 2000, until_loss)
    monkeypatch.setattr("engine.training.advance.BLOCK_SAMPLE_COUNT", 2 * len(MOONS))
    blocked = advance(run, MOONS, 2000, until_loss)
    assert is_bit_identical(whole.run, blocked.run)
    assert (whole.metrics, whole.stopped_by) == (blocked.metrics, blocked.stopped_by)
    assert whole.epoch_ends.tobytes() == blocked.epoch_ends.tobytes()


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_updates_match_the_textbook_formulas(optimizer):
    """Linear regression, whose gradient needs no backpropagation. The last batch is short."""
    rng = np.random.default_rng(1)
    data = create_dataset(rng.normal(size=(7, 2)), rng.normal(size=(7, 1)))
    run = create_run(data, (1, "linear"), optimizer=optimizer, batch_size=3, l2=0.2, l1=0.05)
    theta, m, v, visited = run.parameters.copy(), 0, 0, []
    for t in range(1, 10):
        batch = get_next_batch(run, data)
        visited += batch.tolist()
        x = np.column_stack([np.ones(len(batch)), data.x[batch]])
        g = x.T @ (x @ theta - data.y[batch, 0]) / len(batch)
        g[1:] += 0.2 * theta[1:] + 0.05 * np.sign(theta[1:])
        if optimizer in ("adam", "adamw"):
            m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
            g = m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
        elif optimizer == "momentum":
            g = m = 0.9 * m + g
        elif optimizer == "nesterov":
            m = 0.9 * m + g
            g = g + 0.9 * m
        elif optimizer == "adagrad":
            v = v + g**2
            g = g / (np.sqrt(v) + 1e-10)
        elif optimizer == "rmsprop":
            v = 0.99 * v + 0.01 * g**2
            g = g / (np.sqrt(v) + 1e-8)
        if optimizer == "adamw":
            theta = theta * (1 - 0.1 * 0.01)
        theta = theta - 0.1 * g
        run = advance(run, data, 1).run
        np.testing.assert_allclose(run.parameters, theta, rtol=1e-12)
    epochs = [visited[:7], visited[7:14], visited[14:]]
    assert all(sorted(epoch) == list(range(7)) for epoch in epochs)
    assert epochs[0] != epochs[1] != epochs[2]
    assert (run.epoch, run.offset) == (3, 0)


def test_linear_model_converges_to_least_squares():
    rng = np.random.default_rng(2)
    data = create_dataset(rng.normal(size=(40, 3)), rng.normal(size=(40, 1)))
    run = replay(create_run(data, (1, "linear"), batch_size=None, learning_rate=0.5), data, 300)
    expected = np.linalg.lstsq(np.column_stack([np.ones(40), data.x]), data.y[:, 0])[0]
    np.testing.assert_allclose(run.parameters, expected, atol=1e-10)


def test_training_stops_at_the_first_epoch_that_meets_the_target():
    progress = advance(create_run(MOONS, (4, "tanh"), (1, "linear")), MOONS, 10_000, 0.06)
    *earlier, last = progress.epoch_ends[:, 2]
    assert (progress.stopped_by, progress.run.offset) == ("target", 0)
    assert last <= 0.06 < min(earlier)


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_divergence_keeps_the_last_finite_step(dtype):
    run = create_run(MOONS, (1, "linear"), learning_rate=10, batch_size=1, dtype=dtype)
    progress = advance(run, MOONS, 10_000)
    assert progress.stopped_by == "diverged"
    assert np.isfinite(progress.metrics.train_loss)
    assert compute_metrics(replay(progress.run, MOONS, 1), MOONS) is None


def test_float32_run_keeps_its_dtype_and_approximates_float64():
    single, double = (
        replay(
            create_run(MOONS, (4, "tanh"), (1, "sigmoid"), optimizer="adam", dtype=dtype), MOONS, 20
        )
        for dtype in ("float32", "float64")
    )
    assert single.parameters.dtype == single.optimizer_state.dtype == np.float32
    np.testing.assert_allclose(single.parameters, double.parameters, atol=1e-4)


@pytest.mark.parametrize(
    ("init", "variance"),
    [("xavier", 2 / 500), ("he", 2 / 200), ("normal", 1), ("uniform", 1 / 12), ("zeros", 0)],
)
def test_initial_weights_have_the_expected_variance(init, variance):
    run = create_run(MOONS, (200, "tanh"), (300, "tanh"), init=init)
    theta = run.network.get_thetas(run.parameters)[1]
    assert theta[:, 1:].var() == pytest.approx(variance, rel=0.03)
    assert not theta[:, 0].any()


@pytest.mark.parametrize("scale", [0, 0.05, 3])
def test_normal_initializer_has_the_given_standard_deviation(scale):
    network = create_run(MOONS, (200, "tanh"), (300, "tanh")).network
    parameters = initialize_parameters(network, Initialization("normal", scale), seed=0)
    W, _ = network.unflatten(parameters)[1]
    assert W.std() == pytest.approx(scale, rel=0.02)
