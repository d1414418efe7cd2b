"""The validation split, early stopping, schedules, dropout and initialization, through REST."""

import csv
import io
import math

import numpy as np
import pytest

from tests.support.api import Network, parse_success

OVERFITTING = {
    "data": {"dataset": "moons", "samples": 120, "noise": 0.6, "validation_fraction": 0.25},
    "layers": [{"units": 12}, {"units": 12}, {"units": 1, "activation": "sigmoid"}],
}
ADAM = {"optimizer": "adam", "learning_rate": 0.02}
EVERY_OPTION = {
    "data": {"dataset": "moons", "samples": 90, "validation_fraction": 0.2},
    "layers": [
        {"units": 6, "activation": "gelu", "dropout": 0.25},
        {"units": 1, "activation": "sigmoid"},
    ],
    "init": "normal",
    "init_scale": 0.4,
    "training": {
        "optimizer": "adamw",
        "learning_rate": 0.02,
        "beta1": 0.8,
        "weight_decay": 0.1,
        "l1": 0.01,
        "l1_update": "proximal",
        "schedule": {"kind": "step", "epochs": 3, "gamma": 0.7},
        "early_stopping": {"epochs_without_improvement": 500},
    },
}


def create_early_stopping_network(api, epoch_count):
    rule = {"epochs_without_improvement": epoch_count}
    return api.create(**OVERFITTING, training=ADAM | {"early_stopping": rule})


def find_expected_stop(points, epoch_count):
    best = points[0]
    for point in points:
        best = point if point["validation_loss"] < best["validation_loss"] else best
        if point["epoch"] - best["epoch"] >= epoch_count:
            return point, best
    raise AssertionError("The run never stops.")


@pytest.mark.parametrize(
    "data",
    [
        {"dataset": "moons", "samples": 200},
        {"dataset": "sine_1d", "samples": 200},
        {"dataset": "iris"},
    ],
)
def test_validation_samples_come_out_of_the_training_split(api, data):
    without, split = (
        api.create(data=data | {"validation_fraction": fraction}).get("/data")
        for fraction in (0, 0.2)
    )
    sample_count = len(without["train"]["y"]) + len(without["test"]["y"])
    assert len(split["validation"]["y"]) == 0.2 * sample_count
    assert split["train"]["y"] + split["validation"]["y"] == without["train"]["y"]
    assert split["test"]["y"] == without["test"]["y"]


def test_table_scaling_is_fitted_without_the_validation_samples(api):
    samples = api.create(data={"dataset": "wine", "validation_fraction": 0.3}).get("/data")
    np.testing.assert_allclose(np.mean(samples["train"]["x"], axis=0), 0, atol=1e-12)


def test_given_samples_are_split_evenly_and_keep_their_order(api):
    x, y = [[index] for index in range(20)], [[index >= 10] for index in range(20)]
    data = {"x": x, "y": np.array(y, int).tolist(), "x_test": [[99]], "y_test": [[1]]}
    samples = api.create(data=data | {"validation_fraction": 0.2}).get("/data")
    assert samples["validation"]["y"] == [[0], [0], [1], [1]]
    assert samples["train"]["x"] == [row for row in x if row not in samples["validation"]["x"]]
    assert samples["test"]["x"] == [[99]]


def test_each_split_is_scored_on_its_own_samples(api):
    network = api.create(**OVERFITTING)
    summary, samples = network.step(epochs=3), network.get("/data")
    for split in ("train", "validation", "test"):
        a = np.array(network.post("/predict", x=samples[split]["x"])["outputs"])
        y = np.array(samples[split]["y"])
        expected = -np.log(np.where(y, a, 1 - a)).mean()
        assert summary[f"{split}_loss"] == pytest.approx(expected, rel=1e-12)
        assert summary[f"{split}_accuracy"] == pytest.approx(((a > 0.5) == y).mean())
        assert network.post("/trace", split=split)["loss"] == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("request_body", [{"epochs": 400}, {"steps": 7}])
def test_early_stopping_ends_at_the_same_epoch_however_training_is_requested(api, request_body):
    unstopped = api.create(**OVERFITTING, training=ADAM)
    unstopped.step(epochs=200)
    stop, best = find_expected_stop(unstopped.get("/history")["points"], 12)
    network = create_early_stopping_network(api, 12)
    while (summary := network.step(**request_body))["stopped_by"] == "count":
        pass
    assert (summary["stopped_by"], summary["step"]) == ("early_stopping", stop["step"])
    assert summary["best_step"] == best["step"] > 0
    assert network.get_weights() == unstopped.get_weights(step=stop["step"])

    rewound = network.post("/rewind", step=summary["best_step"])
    assert rewound["validation_loss"] == best["validation_loss"]
    assert network.step(epochs=400)["step"] == stop["step"]


def test_best_step_is_exact_after_the_curve_is_merged_into_buckets(api):
    network = api.create(**OVERFITTING, training=ADAM)
    network.step(epochs=300)
    expected = min(network.get("/history")["points"], key=lambda point: point["validation_loss"])
    assert network.step(epochs=8_000)["best_step"] == expected["step"]


def test_best_step_ignores_losses_of_another_kind(api):
    network = api.create(**OVERFITTING, training=ADAM, loss="squared")
    change_step = network.step(epochs=30)["step"]
    assert network.patch(loss="cross_entropy")["best_step"] is None
    assert network.step(epochs=5)["best_step"] > change_step


def test_removing_the_validation_split_ends_early_stopping(api):
    summary = create_early_stopping_network(api, 5).patch(data={"validation_fraction": 0})
    assert summary["training"]["early_stopping"] is summary["best_step"] is None


def test_history_has_the_rate_that_led_to_each_point(api):
    network = api.create(training={"schedule": {"kind": "cosine", "epochs": 4}})
    assert network.step(epochs=6)["current_learning_rate"] == 0
    network.patch(training={"schedule": {"kind": "exponential", "gamma": 0.5}})
    network.step(epochs=2)
    rates = [point["learning_rate"] for point in network.get("/history")["points"]]
    cosine = [0.05 * (1 + math.cos(math.pi * epoch / 4)) for epoch in (0, 1, 2, 3, 4, 4)]
    assert rates == pytest.approx([None, *cosine, 0.1 / 64, 0.1 / 128])


def test_rewind_and_import_repeat_a_run_with_every_option(api):
    network, whole = api.create(**EVERY_OPTION), api.create(**EVERY_OPTION)
    network.step(steps=8)
    weights_at_8 = network.get_weights()
    network.step(steps=9)
    imported = parse_success(api.post("/imports", json=network.get("/export")))
    for name in ("layers", "training", "init_scale", "data", "best_step", "validation_loss"):
        assert imported[name] == network.get()[name]
    copy = Network(api, imported["id"])
    copy.step(steps=13)
    whole.step(steps=30)
    assert copy.get_weights() == whole.get_weights()
    assert copy.get_weights(step=8) == whole.get_weights(step=8) == weights_at_8
    assert copy.get("/history") == whole.get("/history")


def test_change_of_dropout_keeps_the_weights_and_is_replayed_after_an_import(api):
    network = api.create()
    layers = network.step(steps=5)["layers"]
    assert network.patch(layers=[layers[0] | {"dropout": 0.5}, *layers[1:]])["step"] == 5
    network.step(steps=5)
    expected = network.get_weights()
    network.patch(layers=layers)
    network.step(steps=5)
    copy = Network(api, parse_success(api.post("/imports", json=network.get("/export")))["id"])
    assert copy.get_weights(step=10) == expected


def test_dropout_applies_to_a_trace_or_a_prediction_only_on_request(api):
    layers = [{"units": 30, "dropout": 0.4}, {"units": 1, "activation": "sigmoid"}]
    network = api.create(layers=layers)
    plain = api.create(layers=[layers[0] | {"dropout": 0}, layers[1]])
    x = [[0.5, -1], [1, 2]]
    assert network.get()["train_loss"] == plain.get()["train_loss"]
    assert network.post("/predict", x=x) == plain.post("/predict", x=x)
    assert network.post("/trace", samples=[0, 1]) == plain.post("/trace", samples=[0, 1])

    hidden, output = network.post("/trace", x=x, y=[[1], [0]], dropout=True)["layers"]
    assert set(np.ravel(hidden["mask"]).tolist()) == {0, 1 / 0.6}
    np.testing.assert_allclose(hidden["a"], np.tanh(hidden["z"]) * hidden["mask"])
    assert network.post("/predict", x=x, dropout=True)["outputs"] == output["a"]


def test_trace_of_the_next_batch_with_dropout_is_the_gradient_of_the_next_step(api):
    layers = [{"units": 5, "dropout": 0.5}, {"units": 1, "activation": "sigmoid"}]
    network = api.create(layers=layers)
    network.step(steps=3)
    batch = network.post("/microscope", samples=[0])["next_batch"]
    trace = network.post("/trace", samples=batch, dropout=True)["layers"]
    answers = [{name: layer[name] for name in ("z", "a", "delta", "dW", "db")} for layer in trace]
    assert network.post("/check", samples=batch, layers=answers, dropout=True)["correct"]
    assert not network.post("/check", samples=batch, layers=answers)["correct"]
    before = network.get_weights()
    network.step(steps=1)
    for old, new, layer in zip(before, network.get_weights(), trace, strict=True):
        np.testing.assert_allclose(new["W"], old["W"] - 0.1 * np.array(layer["dW"]), atol=1e-14)


def test_init_scale_multiplies_the_same_standard_normal_weights(api):
    layers = [{"units": 150}, {"units": 150}, {"units": 1, "activation": "sigmoid"}]
    network = api.create(layers=layers, init="normal")
    standard = np.array(network.get_weights()[1]["W"])
    assert standard.std() == pytest.approx(1, rel=0.02)
    network.patch(init_scale=0.25)
    np.testing.assert_array_equal(network.get_weights()[1]["W"], 0.25 * standard)
    assert network.patch(init="he")["init_scale"] is None


def test_settings_that_were_read_can_be_sent_back_with_another_optimizer(api):
    network = api.create(training={"optimizer": "nesterov", "momentum": 0.5})
    training = network.get()["training"] | {"optimizer": "adam"}
    assert network.patch(training=training)["training"]["momentum"] is None


def test_csv_has_validation_columns_only_with_a_validation_split(api):
    for body, expected_count in (({}, 11), (OVERFITTING, 15)):
        network = api.create(**body)
        summary = network.step(epochs=2)
        text = api.get(f"{network.path}/export?format=csv").content.decode("utf-8-sig")
        *_, row = csv.DictReader(io.StringIO(text))
        assert len(row) == expected_count
    assert float(row["validation_loss"]) == summary["validation_loss"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"layers": [{"units": 2, "dropout": 1}, {"units": 1}]}, "layers.0.dropout"),
        ({"layers": [{"units": 2}, {"units": 1, "dropout": 0.1}]}, "layers.1.dropout"),
        ({"init_scale": 0.5}, "init_scale"),
        ({"init": "normal", "init_scale": -1}, "init_scale"),
        ({"data": {"validation_fraction": 0.5}}, "data.validation_fraction"),
        ({"data": {"validation_fraction": -0.1}}, "data.validation_fraction"),
        ({"training": {"momentum": 0.5}}, "training.momentum"),
        ({"training": {"optimizer": "momentum", "momentum": 1}}, "training.momentum"),
        ({"training": {"optimizer": "adam", "weight_decay": 0.1}}, "training.weight_decay"),
        ({"training": {"optimizer": "adam", "beta2": 1}}, "training.beta2"),
        ({"training": {"l1_update": "lasso"}}, "training.l1_update"),
        ({"training": {"schedule": {"kind": "linear"}}}, "training.schedule.kind"),
        ({"training": {"schedule": {"kind": "step", "gamma": 0.5}}}, "training.schedule.epochs"),
        (
            {"training": {"schedule": {"kind": "exponential", "gamma": 2}}},
            "training.schedule.gamma",
        ),
        (
            {"training": {"schedule": {"kind": "cosine", "epochs": 5, "gamma": 0.5}}},
            "training.schedule.gamma",
        ),
        (
            {"training": {"early_stopping": {"epochs_without_improvement": 5}}},
            "training.early_stopping",
        ),
    ],
)
def test_invalid_setting_is_refused_by_name_and_changes_nothing(api, body, field):
    network = api.create()
    before = network.get()
    for response in (api.post("/networks", json=body), api.patch(network.path, json=body)):
        assert response.status_code == 422
        assert ".".join(map(str, response.json()["detail"][0]["loc"][1:])) == field
    assert network.get() == before
