"""Sweeps whose runs have their own training samples, and the bias and variance of their fits."""

import numpy as np
import pytest

from tests.support.api import parse_success
from tests.support.in_process import InProcessServer
from tests.support.sample_table import upload_table
from tests.support.sweeps import get_rejected_field, list_runs, open_run, run_sweep

SINE = {"dataset": "sine_1d", "samples": 100, "noise": 0.2, "validation_fraction": 0.3}
IRIS = {"dataset": "iris", "validation_fraction": 0.2}


def open_runs(api, report):
    return [open_run(api, report, run["number"]) for run in list_runs(report)]


def get_training_rows(network):
    return [(*x, *y) for x, y in zip(*network.get("/data")["train"].values(), strict=True)]


def get_held_out_splits(network):
    samples = network.get("/data")
    return samples["validation"], samples["test"]


@pytest.mark.parametrize(("data", "counts"), [(SINE, [5, 20, 300]), (IRIS, [6, 30, 90])])
def test_samples_gives_nested_training_sets_and_the_same_held_out_splits(api, data, counts):
    base = api.create(data=data)
    runs = open_runs(api, run_sweep(base, vary={"samples": counts}, seeds=1, epochs=2))
    small, medium, large = rows = [get_training_rows(run) for run in runs]
    assert [*map(len, rows)] == counts
    assert {*small} < {*medium} < {*large} >= {*get_training_rows(base)}
    assert [get_held_out_splits(run) for run in runs] == [get_held_out_splits(base)] * 3


def test_subset_of_sorted_rows_keeps_the_class_proportions(api):
    base = api.create(data={"dataset": "iris", "test_fraction": 0})
    run = open_run(api, run_sweep(base, vary={"samples": [9]}, seeds=1, epochs=1), 0)
    assert np.sum(run.get("/data")["train"]["y"], axis=0).tolist() == [3, 3, 3]


@pytest.mark.parametrize(
    ("data", "body", "field"),
    [
        (IRIS, {"vary": {"samples": [90, 91]}}, "vary.samples.1"),
        ({"dataset": "xor_gate"}, {"vary": {"samples": [5]}}, "vary.samples.0"),
        ({"dataset": "xor_gate"}, {"validation_fraction": 0.25}, "validation_fraction"),
        ({"dataset": "mnist"}, {"resample": True, "seeds": 8}, "resample"),
    ],
)
def test_sampling_that_the_data_cannot_provide_is_rejected(api, data, body, field):
    assert get_rejected_field(api.create(data=data), **{"vary": {"l2": [0]}} | body) == field


@pytest.mark.parametrize("dataset", ["circle", "iris", "table"])
def test_validation_fraction_splits_like_a_network(api, dataset):
    data = {"table": upload_table(api)["id"]} if dataset == "table" else {"dataset": dataset}
    body = {"vary": {"l2": [0]}, "seeds": 1, "epochs": 2, "validation_fraction": 0.2}
    run = open_run(api, run_sweep(api.create(data=data), **body), 0)
    expected = api.create(data=data | {"validation_fraction": 0.2}).step(epochs=2)
    assert run.get()["data"] == expected["data"]
    assert run.get()["validation_loss"] == expected["validation_loss"]


def test_resampling_generates_new_points_for_each_seed(api):
    base = api.create(data=SINE)
    report = run_sweep(base, vary={"width": [2, 3]}, seeds=2, epochs=2, resample=True)
    runs = open_runs(api, report)
    rows = [get_training_rows(run) for run in runs]
    assert rows[:2] == rows[2:]
    assert [run["data_index"] for run in list_runs(report)] == [0, 1, 0, 1]
    x, y = np.array(rows[0] + rows[1]).T
    base_x = [
        x for split in ("train", "validation", "test") for (x,) in base.get("/data")[split]["x"]
    ]
    assert len({*x, *base_x}) == 2 * 20 + 100
    assert np.std(y - np.sin(np.pi * x / 2)) == pytest.approx(0.2, rel=0.3)
    assert get_held_out_splits(runs[1]) == get_held_out_splits(base)


def test_resampling_a_table_is_a_bootstrap_of_its_training_rows(api):
    base = api.create(data={"table": upload_table(api)["id"], "validation_fraction": 0.2})
    report = run_sweep(base, vary={"l2": [0]}, seeds=2, epochs=2, resample=True)
    first, second = map(get_training_rows, open_runs(api, report))
    base_rows = get_training_rows(base)
    assert len(first) == len(base_rows)
    assert {*second} != {*first} < {*base_rows}


@pytest.mark.parametrize(
    "data", [SINE, IRIS, {"dataset": "moons", "features": ["x1", "x2", "x1*x2"]}]
)
def test_resampled_run_replays_and_exports_exactly(api, data):
    report = run_sweep(api.create(data=data), vary={"l2": [0]}, seeds=2, epochs=6, resample=True)
    run = open_run(api, report, 1)
    weights, document = run.get_weights(), run.get("/export")
    run.post("/reset")
    assert run.step(epochs=6)["train_loss"] == list_runs(report)[1]["train_loss"]
    assert run.get_weights() == weights
    imported = parse_success(api.post("/imports", json=document))
    assert imported["train_loss"] == list_runs(report)[1]["train_loss"]


@pytest.mark.parametrize("is_function_known", [True, False])
def test_bias_and_variance_match_numpy_on_the_copied_runs(api, is_function_known):
    if is_function_known:
        base, x = api.create(data=SINE), np.linspace(-2.5, 2.5, 101)
        targets = np.sin(np.pi * x / 2)
    else:
        table = "x,price\n" + "".join(f"{n / 7},{500 + n**2 / 3 + n % 5}\n" for n in range(40))
        table_id = parse_success(api.post("/tables", files={"file": table.encode()}))["id"]
        base = api.create(data={"table": table_id, "validation_fraction": 0.25})
    report = run_sweep(base, vary={"width": [4]}, seeds=4, epochs=30, resample=True)
    runs, (cell,) = open_runs(api, report), report["cells"]
    if is_function_known:
        outputs = [run.post("/predict", x=x[:, None].tolist())["outputs"] for run in runs]
        predictions = np.array(outputs)[..., 0]
        assert [run["fit"] for run in cell["runs"]] == pytest.approx(predictions, abs=1e-4)
        assert cell["mean_fit"] == pytest.approx(predictions.mean(axis=0), abs=1e-4)
    else:
        samples = base.get("/data")
        x, y = samples["validation"].values()
        scale = samples["preparation"]["target"]["scale"]
        outputs = [run.post("/predict", x=x)["outputs"] for run in runs]
        predictions, targets = scale * np.array(outputs)[..., 0], scale * np.array(y)[:, 0]
    assert cell["variance"] == pytest.approx(predictions.var(axis=0).mean(), rel=1e-9)
    squared_error = np.mean((predictions - targets) ** 2)
    assert cell["bias_squared"] + cell["variance"] == pytest.approx(squared_error, rel=1e-9)
    expected_reference = "true_function" if is_function_known else "validation"
    assert report["fit_grid"]["bias_reference"] == expected_reference


def test_thumbnail_of_a_one_input_run_is_its_curve(api):
    data = {"x": [[-2], [0], [2]], "y": [[-1], [0], [1]]}
    base = api.create(data=data, layers=[{"units": 1, "activation": "linear"}])
    report = run_sweep(base, vary={"l2": [0]}, seeds=2, epochs=300)
    # The fit is y = x / 2, which is the diagonal, since both axes have the same margin.
    assert list_runs(report)[0]["sketch"]["curve"] == pytest.approx(
        np.linspace(0, 100, 41), abs=0.1
    )
    assert report["training_points"] == [[[7, 7, 0], [50, 50, 50], [93, 93, 100]]]
    assert report["cells"][0]["bias_squared"] is report["fit_grid"]["bias_reference"] is None


def test_resampled_sweep_survives_a_restart(tmp_path):
    body = {"vary": {"samples": [10, 30]}, "seeds": 2, "epochs": 5, "resample": True}
    with InProcessServer(tmp_path) as server:
        report = run_sweep(server.api.create(data=SINE), **body)
        expected_rows = [*map(get_training_rows, open_runs(server.api, report))]
    with InProcessServer(tmp_path) as server:
        assert server.api.get(f"/sweeps/{report['id']}").json() == report
        assert [*map(get_training_rows, open_runs(server.api, report))] == expected_rows


def test_resampled_data_counts_against_the_disk_quota(tmp_path):
    body = {"vary": {"l2": [0]}, "seeds": 8, "epochs": 1}
    with InProcessServer.in_classroom_mode(tmp_path, student_megabytes=3) as server:
        base = server.api.join(server.api.create_class(), "Ada").create(data={"samples": 20_000})
        response = base.api.post(f"{base.path}/sweeps", json=body | {"resample": True})
        assert response.is_client_error
        assert "3 MB" in response.text
        assert run_sweep(base, **body)["status"] == "done"
