import statistics
from pathlib import Path
from tempfile import mkdtemp

import pytest

from app.services import sweeps
from app.services.rate_policy import RatePolicy
from app.storage.backup import create_backup
from tests.support.api import parse_success
from tests.support.in_process import InProcessServer
from tests.support.polling import wait_until
from tests.support.sweeps import get_rejected_field, list_runs, open_run, run_sweep


def test_sweep_run_equals_an_individually_trained_network(api):
    vary = {"learning_rate": [0.01, 0.3], "width": [2, 5]}
    report = run_sweep(api.create(seed=4), vary=vary, seeds=3, epochs=20)
    assert (report["status"], report["progress"]) == ("done", 1)
    cell = report["cells"][3]
    assert (cell["settings"], [run["seed"] for run in cell["runs"]]) == (
        {"learning_rate": 0.3, "width": 5},
        [4, 5, 6],
    )
    losses = [run["train_loss"] for run in cell["runs"]]
    band = [cell["band"][part][-1] for part in ("low", "median", "high")]
    assert band == [min(losses), statistics.median(losses), max(losses)]

    layers = [{"units": 5}, {"units": 5}, {"units": 1, "activation": "sigmoid"}]
    reference = api.create(layers=layers, training={"learning_rate": 0.3}, seed=5)
    assert reference.step(epochs=20)["train_loss"] == losses[1]
    run = open_run(api, report, cell["runs"][1]["number"])
    assert run.get_weights() == reference.get_weights()
    assert run.get_weights(step=77) == reference.get_weights(step=77)
    assert run.get("/history") == reference.get("/history")
    assert run.step(epochs=1)["train_loss"] == reference.step(epochs=1)["train_loss"]


@pytest.mark.parametrize(
    ("vary", "field", "expected"),
    [
        ({"depth": [0, 3]}, "layers", [(4, "tanh"), (2, "tanh"), (2, "tanh"), (1, "sigmoid")]),
        ({"activation": ["sine", "relu"]}, "layers", [(4, "relu"), (2, "relu"), (1, "sigmoid")]),
        ({"l2": [0, 0.1]}, "l2", 0.1),
        ({"batch_size": [7, None]}, "batch_size", None),
    ],
)
def test_each_varied_setting_is_applied(api, vary, field, expected):
    summary = open_run(api, run_sweep(api.create(), vary=vary, seeds=1, epochs=3), 1).get()
    layers = [(layer["units"], layer["activation"]) for layer in summary["layers"]]
    assert (summary["epoch"], (summary["training"] | {"layers": layers})[field]) == (3, expected)


def test_diverging_run_does_not_stop_the_others(api):
    base = api.create(data={"dataset": "slope"})
    report = run_sweep(base, vary={"learning_rate": [0.01, 10]}, seeds=2, epochs=60)
    outcomes = [
        (run["diverged"], run["epoch"] == 60) for cell in report["cells"] for run in cell["runs"]
    ]
    assert outcomes == [(False, True)] * 2 + [(True, False)] * 2
    assert open_run(api, report, 3).get()["status"] == "diverged"


def build_layers(dropout):
    return [{"units": 3, "dropout": dropout}] * 2 + [{"units": 1, "activation": "sigmoid"}]


@pytest.mark.parametrize(
    ("base_training", "name", "value"),
    [
        ({"optimizer": "momentum", "momentum": 0.5}, "optimizer", "nesterov"),
        ({}, "l1", 0.01),
        ({"l1": 0.01}, "l1_update", "proximal"),
        ({"optimizer": "momentum"}, "momentum", 0),
        ({"optimizer": "adam"}, "beta1", 0.5),
        ({"optimizer": "rmsprop"}, "beta2", 0.5),
        ({"optimizer": "adamw"}, "weight_decay", 0.3),
        ({}, "schedule", {"kind": "step", "epochs": 1, "gamma": 0.5}),
        ({"schedule": {"kind": "cosine", "epochs": 2}}, "schedule", None),
    ],
)
def test_varied_training_setting_trains_like_a_network(api, base_training, name, value):
    report = run_sweep(api.create(training=base_training), vary={name: [value]}, seeds=1, epochs=3)
    reference = api.create(training=base_training | {name: value})
    reference.step(epochs=3)
    assert report["cells"][0]["settings"] == {name: value}
    assert open_run(api, report, 0).get_weights() == reference.get_weights()


@pytest.mark.parametrize(
    ("vary", "expected"),
    [
        ({"dropout": [0.5]}, {"layers": build_layers(0.5)}),
        ({"init": ["he"]}, {"init": "he"}),
        ({"init": ["normal"]}, {"init": "normal"}),
        ({"init_scale": [0.2]}, {"init": "normal", "init_scale": 0.2}),
        ({"init": ["he", "normal"], "init_scale": [0.2]}, {"init": "he"}),
        ({"optimizer": ["sgd", "momentum"], "momentum": [0.5]}, {}),
        ({"width": [3], "activation": ["tanh"]}, {}),
        ({"depth": [3]}, {"layers": [build_layers(0.2)[0], *build_layers(0.2)]}),
    ],
)
def test_varied_network_setting_trains_like_a_network_and_keeps_dropout(api, vary, expected):
    base = {"layers": build_layers(0.2)}
    report = run_sweep(api.create(**base), vary=vary, seeds=1, epochs=3)
    reference = api.create(**base | expected)
    reference.step(epochs=3)
    assert open_run(api, report, 0).get_weights() == reference.get_weights()


def test_axis_takes_32_values(api):
    report = run_sweep(api.create(), vary={"l2": [n / 100 for n in range(32)]}, seeds=1, epochs=1)
    assert [cell["settings"]["l2"] for cell in report["cells"]] == [n / 100 for n in range(32)]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"vary": {}}, "vary"),
        ({"vary": {"l2": [0], "width": [1], "depth": [1]}}, "vary"),
        ({"vary": {"l2": [0] * 16}, "seeds": 17}, "vary"),
        ({"vary": {"width": [2000]}}, "vary"),
        ({"vary": {"l2": [0] * 33}}, "vary.l2"),
        ({"vary": {"activation": ["tanh", "softmax"]}}, "vary.activation.1"),
        ({"vary": {"dropout": [1]}}, "vary.dropout.0"),
        ({"vary": {"dropout": [0.1], "depth": [0]}}, "vary.dropout"),
        ({"vary": {"momentum": [0.5]}}, "vary.momentum"),
        ({"vary": {"beta1": [0.5], "optimizer": ["sgd", "rmsprop"]}}, "vary.beta1"),
        ({"vary": {"l1_update": ["proximal"]}}, "vary.l1_update"),
        ({"vary": {"init": ["he"], "init_scale": [1]}}, "vary.init_scale"),
        ({"vary": {"schedule": [None, {"kind": "cosine"}]}}, "vary.schedule.1.epochs"),
        (
            {"vary": {"early_stopping": [{"epochs_without_improvement": 1}]}},
            "vary.early_stopping.0",
        ),
        ({"vary": {"samples": [0]}}, "vary.samples.0"),
        ({"vary": {"l2": [0]}, "validation_fraction": 0.5}, "validation_fraction"),
    ],
)
def test_invalid_sweep_is_rejected_with_its_field(api, body, field):
    assert get_rejected_field(api.create(), **body) == field


def test_best_run_and_cell_have_the_lowest_validation_loss_and_not_the_lowest_test_loss(api):
    """The test targets are the negated training targets, so learning raises the test loss."""
    x = [[n / 20] for n in range(-20, 20)]
    data = {"x": x, "y": x, "x_test": x, "y_test": [[-value] for (value,) in x]}
    base, body = api.create(data=data), {"vary": {"learning_rate": [0, 0.05]}, "epochs": 20}
    report = run_sweep(base, **body)
    assert (report["best_run"], report["best_cell"]) == (None, None)

    report = run_sweep(base, **body, validation_fraction=0.25)
    runs, cell = list_runs(report), report["cells"][1]
    assert min(runs, key=lambda run: run["test_loss"])["number"] < 3
    assert report["best_run"] == min(runs, key=lambda run: run["validation_loss"])["number"] >= 3
    assert report["best_cell"] == 1
    summaries = [open_run(api, report, number).get() for number in (3, 4, 5)]
    assert summaries[0]["data"]["validation_samples"] == 10
    for name in ("train_loss", "validation_loss"):
        assert cell[name] == pytest.approx(statistics.mean(item[name] for item in summaries))
    assert cell["band"]["high"][-1] == max(item["validation_loss"] for item in summaries)


def test_diverged_run_is_never_the_best(api):
    base = api.create(data={"dataset": "sine_1d", "validation_fraction": 0.1})
    report = run_sweep(base, vary={"learning_rate": [100]}, seeds=2, epochs=60)
    assert [(run["diverged"], run["fit"]) for run in list_runs(report)] == [(True, None)] * 2
    (cell,) = report["cells"]
    assert (report["best_run"], report["best_cell"], cell["validation_loss"]) == (None, None, None)


NOISY_DATA = {"dataset": "sine_1d", "samples": 40, "noise": 0.4, "validation_fraction": 0.2}


def test_early_stopping_ends_each_run_like_a_network_across_a_restart(tmp_path, monkeypatch):
    training = {"learning_rate": 0.3, "early_stopping": {"epochs_without_improvement": 150}}
    monkeypatch.setattr(RatePolicy, "get_sweep_slice_seconds", lambda _: 0)  # One epoch a slice.
    with InProcessServer(tmp_path) as server:
        expected = [
            server.api.create(data=NOISY_DATA, training=training, seed=seed).step(epochs=2000)
            for seed in range(3)
        ]
        base = server.api.create(data=NOISY_DATA, training=training)
        path = f"/sweeps/{base.post('/sweeps', vary={'l2': [0]}, epochs=2000)['id']}"
        wait_until(lambda: server.api.get(path).json()["progress"])
    monkeypatch.undo()
    with InProcessServer(tmp_path) as server:
        assert server.api.get(path).json()["status"] == "paused"
        parse_success(server.api.post(f"{path}/resume"))
        report = parse_success(server.api.get(path, params={"wait": True}))
    assert (report["status"], report["progress"]) == ("done", 1)
    assert [
        (run["stopped_early"], run["epoch"], run["validation_loss"]) for run in list_runs(report)
    ] == [(True, summary["epoch"], summary["validation_loss"]) for summary in expected]


def test_early_stopping_can_be_varied(api):
    values = [{"epochs_without_improvement": 3}, None]
    report = run_sweep(api.create(data=NOISY_DATA), vary={"early_stopping": values}, seeds=1)
    expected = api.create(data=NOISY_DATA, training={"early_stopping": values[0]}).step(epochs=200)
    outcomes = [(run["stopped_early"], run["epoch"]) for run in list_runs(report)]
    assert outcomes == [(True, expected["epoch"]), (False, 200)]


def test_running_sweep_stores_its_progress(tmp_path, monkeypatch):
    monkeypatch.setattr(sweeps, "MIN_SAVE_INTERVAL_SECONDS", 0.01)
    with InProcessServer(tmp_path) as server:
        sweep_id = server.api.create().post("/sweeps", vary={"width": [60]}, seeds=16, epochs=2000)[
            "id"
        ]

        def read_stored_progress():
            """From a copy of the database, as after a crash."""
            directory = Path(mkdtemp(dir=tmp_path))
            create_backup(tmp_path, directory / "glassnet.db")
            with InProcessServer(directory) as restarted:
                report = restarted.api.get(f"/sweeps/{sweep_id}").json()
            assert report["status"] == "paused"
            return report["progress"]

        wait_until(read_stored_progress)
