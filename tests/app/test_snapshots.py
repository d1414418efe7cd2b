"""Steps that a training loop elsewhere logs."""

import numpy as np
import pytest

from app.domain import curve, timeline
from tests.support.api import Network, parse_success
from tests.support.in_process import InProcessServer


def create_network(api):
    data = {"x": [[0, 1], [1, 0]], "y": [[0], [1]]}
    return api.create(data=data, layers=[{"units": 1, "activation": "sigmoid"}])


def build_snapshot(step, **fields):
    return {"step": step, "weights": [{"W": [[step / 1000, 0]], "b": [0]}], **fields}


def log_steps(network, *steps):
    return network.post("/snapshots/batch", snapshots=list(map(build_snapshot, steps)))


def get_nearest_step(network, step):
    response = network.api.get(f"{network.path}/weights", params={"step": step})
    (error,) = response.json()["detail"]
    assert error["type"] == "step-not-logged"
    return error["ctx"]["nearest"]


def test_logged_step_has_its_own_metrics(api):
    network = create_network(api)
    summary = network.post("/snapshots", **build_snapshot(1000, epoch=3))
    expected_loss = (np.log(2) + np.log1p(np.exp(-1))) / 2
    assert (summary["step"], summary["epoch"], summary["train_loss"]) == (
        1000,
        3,
        pytest.approx(expected_loss),
    )
    assert [get_nearest_step(network, step) for step in (1, 499, 501)] == [0, 0, 1000]


def test_training_before_and_after_logged_steps_can_be_replayed(api):
    network, reference = create_network(api), create_network(api)
    network.step(steps=20)
    log_steps(network, 30, 40)
    network.step(steps=2)
    weights = network.get_weights()
    network.step(steps=5)
    reference.step(steps=7)
    assert (network.get_weights(step=7), network.get_weights(step=42)) == (
        reference.get_weights(),
        weights,
    )
    assert get_nearest_step(network, 36) == 40


def test_training_that_a_snapshot_overtakes_is_kept_as_a_fork(api):
    network = create_network(api)
    log_steps(network, 10)
    network.step(steps=100)
    assert log_steps(network, 11)["last_step"] == 11
    forks = [
        item
        for item in api.get("/networks").json()
        if (item["forked_from"] or {}).get("id") == network.id
    ]
    assert [fork["step"] for fork in forks] == [110]


def test_invalid_batch_changes_nothing(api):
    network = create_network(api)
    before = log_steps(network, 10)
    for snapshots, field in [
        ([build_snapshot(10)], [0, "step"]),
        ([build_snapshot(12), build_snapshot(11)], [1, "step"]),
        ([build_snapshot(12), build_snapshot(13, weights=[])], [1, "weights"]),
        ([build_snapshot(12, gradients=[], samples=[0])], [0, "gradients"]),
    ]:
        response = api.post(f"{network.path}/snapshots/batch", json={"snapshots": snapshots})
        assert response.json()["detail"][0]["loc"] == ["body", "snapshots", *field]
    assert network.get() == before


def test_history_is_bounded_and_survives_a_restart_and_an_export(tmp_path, monkeypatch):
    monkeypatch.setattr(timeline, "MAX_CHECKPOINTS", 16)
    monkeypatch.setattr(curve, "MAX_LOGGED_ROWS", 50)
    with InProcessServer(tmp_path) as server:
        network = create_network(server.api)
        log_steps(network, *range(1, 33))
        network.post(
            "/snapshots", **build_snapshot(33, gradients=[{"W": [[9, 9]], "b": [9]}], samples=[0])
        )
        summary = log_steps(network, *range(34, 200))
        assert summary["gradient_fault"]["step"] == 33
        assert len(network.get("/history")["points"]) <= 50
    with InProcessServer(tmp_path) as server:
        network = Network(server.api, network.id)
        exports = [network.get("/export", history=kind) for kind in ("full", "condensed")]
        assert len(exports[0]["history"]["checkpoints"]) == 16
        copies = (
            Network(server.api, parse_success(server.api.post("/imports", json=export))["id"])
            for export in exports
        )
        for copy in (network, *copies):
            assert copy.get()["gradient_fault"] == summary["gradient_fault"]
            for step in (33, get_nearest_step(copy, 34), get_nearest_step(copy, 198)):
                assert copy.get_weights(step=step) == build_snapshot(step)["weights"]
