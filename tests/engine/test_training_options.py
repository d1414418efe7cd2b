"""Schedules, dropout, proximal L1 and early stopping in the training loop."""

import math
from dataclasses import replace

import numpy as np
import pytest

from engine.data.dataset import create_dataset
from engine.data.generators import generate_dataset
from engine.graph import numpy_executor
from engine.hyperparameters import EarlyStopping, Schedule
from engine.training.advance import advance, replay
from engine.training.early_stopping import BestEpoch
from engine.training.loop import get_next_batch, get_next_masks, run_steps
from engine.training.optimizers import OPTIMIZERS
from engine.training.step import compute_step
from engine.training.trace import compute_mean_loss
from tests.support.executors import EXECUTORS
from tests.support.runs import create_run, is_bit_identical

# 23 training samples, so the last batch of 5 is short.
MOONS = generate_dataset("moons", samples=66, noise=0.3, validation_fraction=0.15)
LAYERS = (5, "gelu", 0.3), (3, "elu"), (4, "silu", 0.5), (1, "linear")
WIDE_LAYERS = (6_001, "tanh", 0.4), (1, "linear")
OPTIONS = {"batch_size": 5, "learning_rate": 0.03, "l2": 0.01, "l1": 0.2, "l1_update": "proximal"}
# Each schedule, with its factor after some completed epochs.
SCHEDULES = {
    None: lambda epoch: 1,
    Schedule("step", epochs=2, gamma=0.5): lambda epoch: 0.5 ** (epoch // 2),
    Schedule("exponential", gamma=0.8): lambda epoch: 0.8**epoch,
    Schedule("cosine", epochs=3): lambda epoch: math.cos(math.pi / 2 * min(epoch / 3, 1)) ** 2,
}
parametrize_executor = pytest.mark.parametrize("executor", EXECUTORS.values(), ids=EXECUTORS)
parametrize_schedule = pytest.mark.parametrize(
    "schedule", SCHEDULES, ids=lambda schedule: schedule and schedule.kind
)


def train_on_arrays(run, data, step_count):
    config, dtype = run.training, run.network.dtype
    for _ in range(step_count):
        batch = get_next_batch(run, data)
        x, y = (array[batch].T.astype(dtype) for array in (data.x, data.y))
        rate = config.learning_rate * SCHEDULES[config.schedule](run.epoch)
        t, alpha = np.array([run.updates + 1, rate], dtype)
        masks, state = get_next_masks(run, data, len(batch)), list(run.optimizer_state)
        step = compute_step(run.network, config, run.parameters, state, t, alpha, x, y, masks)
        completed_count, offset = divmod(run.offset + len(batch), data.train_count)
        run = replace(
            run,
            parameters=step.parameters,
            optimizer_state=np.reshape(step.optimizer_state, run.optimizer_state.shape),
            updates=run.updates + 1,
            step=run.step + 1,
            epoch=run.epoch + completed_count,
            offset=offset,
        )
    return run


def assert_executors_match_arrays(run, step_count):
    expected = train_on_arrays(run, MOONS, step_count)
    tolerance = 1e-10 if run.network.dtype == "float64" else 1e-4
    for executor in EXECUTORS.values():
        actual = run_steps(run, MOONS, step_count, executor).run
        assert (actual.epoch, actual.offset) == (expected.epoch, expected.offset)
        np.testing.assert_allclose(actual.parameters, expected.parameters, rtol=0, atol=tolerance)


@parametrize_schedule
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_executors_match_the_step_on_arrays(optimizer, schedule):
    run = create_run(MOONS, *LAYERS, optimizer=optimizer, schedule=schedule, **OPTIONS)
    assert_executors_match_arrays(run, 22)


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("layers", [LAYERS, WIDE_LAYERS], ids=["narrow", "wide"])
@pytest.mark.parametrize("batch_size", [1, 7, None])
def test_executors_match_after_the_batch_size_changes_within_an_epoch(batch_size, layers, dtype):
    schedule = Schedule("exponential", gamma=0.8)
    run = create_run(MOONS, *layers, schedule=schedule, dtype=dtype, **OPTIONS)
    run = replay(run, MOONS, 4)
    run = run.with_settings(run.network, replace(run.training, batch_size=batch_size))
    assert_executors_match_arrays(run, 6)


@parametrize_executor
@parametrize_schedule
@pytest.mark.parametrize("layers", [LAYERS, WIDE_LAYERS], ids=["narrow", "wide"])
def test_split_steps_are_bit_identical(layers, schedule, executor):
    run = create_run(MOONS, *layers, optimizer="adamw", schedule=schedule, **OPTIONS)
    whole = run_steps(run, MOONS, 17, executor, parameter_epochs={2})
    for step_count in (1, 2, 4, 3, 7):  # The fourth part ends with epoch 2.
        run, metric_rows, _ = run_steps(run, MOONS, step_count, executor)
        if run.step == 10:
            assert whole.parameters_by_epoch[2].tobytes() == run.parameters.tobytes()
    assert is_bit_identical(whole.run, run)
    assert len(whole.metric_rows) == 4  # Three epoch ends, and the last step.
    assert whole.metric_rows[-2:].tobytes() == metric_rows.tobytes()


def test_masks_of_a_wide_layer_are_split_across_executor_calls():
    stream_lengths = []

    def record_call(*arguments):
        stream_lengths.append(len(arguments[-1]))
        return numpy_executor.run_program(*arguments)

    run_steps(create_run(MOONS, *WIDE_LAYERS, **OPTIONS), MOONS, 5, record_call)
    assert len(stream_lengths) > 1
    assert sum(stream_lengths) == 5 * OPTIONS["batch_size"] * WIDE_LAYERS[0][0]


@parametrize_executor
def test_proximal_l1_matches_soft_thresholding_and_gives_exact_zeros(executor):
    """Lasso regression, in which only the first two inputs matter. The bias is not shrunk."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(30, 6))
    y = 2 * x[:, 0] - x[:, 1] + 0.01
    data = create_dataset(x, y[:, None])
    options = {"learning_rate": 0.3, "batch_size": None, "l1": 0.1, "l1_update": "proximal"}
    run = create_run(data, (1, "linear"), schedule=Schedule("exponential", gamma=0.98), **options)
    b, w = run.parameters[0], run.parameters[1:]
    for epoch in range(40):
        alpha, errors = 0.3 * 0.98**epoch, x @ w + b - y
        b, w = b - alpha * errors.mean(), w - alpha * errors @ x / len(x)
        w = np.sign(w) * np.maximum(np.abs(w) - alpha * 0.1, 0)
    parameters = run_steps(run, data, 40, executor).run.parameters
    np.testing.assert_allclose(parameters, [b, *w], rtol=1e-12)
    assert parameters[3:].tobytes() == np.zeros(4).tobytes()  # Not even −0.


@pytest.mark.parametrize("slice_step_count", [3, 5, 1_000])
def test_early_stopping_follows_the_validation_loss(slice_step_count):
    options = {"batch_size": 5, "learning_rate": 0.2, "early_stopping": EarlyStopping(4)}
    run = expected = create_run(MOONS, (6, "tanh"), (1, "sigmoid"), loss="cross_entropy", **options)
    rows, best = MOONS.get_rows("validation"), BestEpoch()
    while expected.epoch - best.epoch < 4:
        expected = replay(expected, MOONS, 5)
        if (loss := compute_mean_loss(expected, MOONS.x[rows], MOONS.y[rows])) < best.loss:
            best = BestEpoch(expected.step, expected.epoch, loss)
    assert best.epoch > 1

    result = advance(run, MOONS, slice_step_count, best=BestEpoch())
    while result.stopped_by == "count" and result.run.step < expected.step:
        result = advance(result.run, MOONS, slice_step_count, best=result.best)
    assert result.stopped_by == "early_stopping"
    assert is_bit_identical(result.run, expected)
    assert result.best == pytest.approx(best)
