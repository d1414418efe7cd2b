import copy

import numpy as np
import pytest

import glassnet
from tests.support.in_process import InProcessServer
from tests.support.numpy_training import (
    apply_gradients,
    compute_gradients,
    create_samples,
    create_weights,
)

X, Y = create_samples()


def watch_weights(client, weights, **options):
    return client.watch(weights, X, Y, activations="sigmoid", loss="squared", **options)


def test_logged_steps_open_with_the_loops_own_weights(client):
    weights, saved = create_weights([2, 3, 1]), {}
    with watch_weights(client, weights) as recorder:
        for step in range(1, 402):
            apply_gradients(weights, compute_gradients(weights, X, Y), 1)
            saved[step] = copy.deepcopy(weights)
            recorder.log(step)
    network = recorder.network
    steps = network.get_history()["step"].tolist()
    assert (steps[:3], steps[-1]) == ([0, 1, 2], 401)
    for step in steps[1::6]:
        np.testing.assert_array_equal(network.get_weights(step)[0][0], saved[step][0][0])
    with pytest.raises(glassnet.InputError, match="not logged") as error:
        network.trace(step=400)
    assert error.value.context == {"nearest": 401}
    assert network.fork(steps[-2]).step(5)["step"] == steps[-2] + 5


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("logs_before_update", [True, False])
def test_first_wrong_gradient_is_marked_and_named(client, caplog, logs_before_update, dtype):
    weights, rng = create_weights([2, 3, 1], dtype=dtype), np.random.default_rng(0)
    with watch_weights(client, weights) as recorder:
        for step in range(30):
            batch = rng.choice(len(X), 8)
            mistake = "missing_derivative" if step >= 17 else None
            gradients = compute_gradients(
                weights, X[batch].astype(dtype), Y[batch].astype(dtype), mistake
            )
            samples = batch if step % 2 else (X[batch], Y[batch])
            if logs_before_update:
                recorder.log(step, gradients=gradients, samples=samples)
            apply_gradients(weights, gradients, 0.7)
            if not logs_before_update:
                recorder.log(step, gradients=gradients, samples=samples)
    fault = recorder.network.get_summary()["gradient_fault"]
    assert (fault["step"], fault["layer"], fault["mistake"]) == (17, 1, "missing_derivative")
    assert [fault["message"] in message for message in caplog.messages] == [True]
    caplog.clear()


def test_weights_that_changed_after_the_last_log_are_not_recorded(client):
    weights = create_weights([2, 3, 1])
    with watch_weights(client, weights, every=10) as recorder:
        for step in range(25):
            recorder.log(step)
            apply_gradients(weights, compute_gradients(weights, X, Y), 1)
    assert recorder.network.get_history()["step"].tolist() == [0, 10, 20]


def test_counter_that_restarts_in_each_epoch_is_added_up(client):
    with watch_weights(client, create_weights([2, 3, 1]), every=1) as recorder:
        for epoch in range(3):
            for index in range(4):
                recorder.log(index, create_weights([2, 3, 1], seed=epoch), epoch=epoch)
    assert recorder.network.get_history()["step"].tolist() == list(range(12))


def test_bad_arguments_never_break_the_loop(client, caplog):
    weights = create_weights([2, 3, 1])
    with watch_weights(client, weights) as recorder:
        recorder.log(1, weights=create_weights([2, 3, 1], seed=1))
        recorder.log(1)
        recorder.log("two")
        recorder.log(3, weights=[(W * np.nan, b) for W, b in weights])
        recorder.log(4, weights=create_weights([2, 5, 1]))
        recorder.log(5, weights=create_weights([2, 3, 1], seed=2))
        recorder.log(6, gradients=weights[:1], samples=[0])
    assert recorder.network.get_history()["step"].tolist() == [0, 1, 5, 6]
    assert len(caplog.messages) == 5
    assert "diverged" in caplog.text
    caplog.clear()


def test_stopped_server_does_not_break_the_loop(tmp_path, caplog):
    with InProcessServer(tmp_path) as server:
        client = glassnet.connect(server.url)
        recorder = watch_weights(client, create_weights([2, 3, 1]))
    with client, recorder:
        for step in range(1, 100):
            recorder.log(step, weights=create_weights([2, 3, 1], seed=step))
    assert ["not being logged" in message for message in caplog.messages] == [True]
    caplog.clear()
