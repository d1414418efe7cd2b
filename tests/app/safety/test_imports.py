"""Importing an export restores the network and its history, at any size within the limits."""

import pytest

from tests.support.api import Network, parse_success

ADAM = {"optimizer": "adam", "learning_rate": 0.001}


def export_and_import(network):
    content = network.api.get(f"{network.path}/export").content
    headers = {"Content-Type": "application/json"}
    imported = parse_success(network.api.post("/imports", content=content, headers=headers))
    return Network(network.api, imported["id"])


def test_import_restores_every_step_and_edit(api):
    network = api.create(training=ADAM)
    network.step(steps=130), network.patch(training={"optimizer": "momentum", "batch_size": 7})
    network.step(steps=1500), network.patch("/weights", layer=1, unit=0, value=2)
    network.step(steps=40)
    imported = export_and_import(network)
    assert imported.get("/history") == network.get("/history")
    for step in (0, 77, 130, 1200, 1630, 1650):
        assert imported.get_weights(step=step) == network.get_weights(step=step)
    for instance in (network, imported):
        instance.step(steps=9)
    assert imported.get_weights() == network.get_weights()


def test_corrupt_history_is_rejected(api):
    network = api.create()
    network.step(epochs=2)
    export = network.get("/export")
    export["history"]["checkpoints"][0]["parameters"]["shape"] = [3]
    response = api.post("/imports", json=export)
    assert (response.status_code, "history" in response.json()["detail"][0]["loc"]) == (422, True)


@pytest.mark.slow
@pytest.mark.parametrize(("units", "dtype"), [(1300, "float32"), (2048, "float64")])
def test_large_mnist_network_round_trips(api, units, dtype):
    layers = [{"units": units, "activation": "relu"}, {"units": 10, "activation": "softmax"}]
    network = api.create(data={"dataset": "mnist"}, layers=layers, training=ADAM, dtype=dtype)
    network.step(steps=3)
    imported = export_and_import(network)
    assert imported.get("/deltas", step=1) == network.get("/deltas", step=1)
    assert imported.step()["train_loss"] == network.step()["train_loss"]
    for instance in (network, imported):
        api.delete(instance.path)
