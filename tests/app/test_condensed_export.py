"""The export that a link carries."""

import pytest

from app.domain import timeline


def export_condensed(network, **query):
    return network.get("/export", history="condensed", **query)


@pytest.mark.parametrize(
    "settings",
    [{"training": {"optimizer": "adam"}}, {"data": {"dataset": "iris"}, "dtype": "float32"}],
)
def test_copy_rewinds_and_resumes_exactly(api, settings):
    network = api.create(**settings)
    network.step(steps=1_234)
    network.patch(training={"learning_rate": 0.01})
    network.patch("/weights", layer=1, unit=0, input=0, value=0.5)
    for _ in range(12):
        network.step(steps=1_000)
    document = export_condensed(network)
    assert document["history"]["curve"]["shape"][0] <= 103
    assert len(document["history"]["checkpoints"]) <= 8

    copy = api.create(**document)
    assert copy.get("/data") == network.get("/data")
    for step in (0, 1, 1_233, 1_234, 7_777, 13_233):
        assert copy.get_weights(step=step) == network.get_weights(step=step)
    for each in (network, copy):
        each.step(steps=30)
    assert copy.get_weights() == network.get_weights()
    assert api.create(**export_condensed(copy, step=500)).get()["last_step"] == 500


def test_steps_after_a_lost_edit_stay_reachable(api, monkeypatch):
    monkeypatch.setattr(timeline, "MAX_EDITS", 2)
    network = api.create(layers=[{"units": 80}, {"units": 1, "activation": "sigmoid"}])
    for index in range(5):
        network.step(steps=120)
        network.patch("/weights", layer=1, unit=0, input=0, value=index)
    document = export_condensed(network)
    assert any(edit["is_lost"] for edit in document["history"]["edits"])
    copy = api.create(**document)
    for step in range(0, 600, 35):
        original, copied = (
            api.get(f"{each.path}/weights", params={"step": step}).json()
            for each in (network, copy)
        )
        assert copied == original


def test_untrained_and_diverged_networks_are_exported(api):
    network = api.create(data={"dataset": "hills"}, training={"learning_rate": 30})
    assert api.create(**export_condensed(network)).get()["step"] == 0
    api.post(f"{network.path}/step", json={"epochs": 50})
    assert api.create(**export_condensed(network)).get()["status"] == "diverged"
