"""The loss landscape, against risks and optimisers written here in plain NumPy."""

import numpy as np
import pytest

from app.domain import costs, timeline
from tests.support.api import parse_success

WEIGHT, BIAS = {"layer": 1, "unit": 0, "input": 0}, {"layer": 1, "unit": 0}
AXES = [WEIGHT, BIAS]
X = np.array([-1.0, 0.5, 2.0, 3.0])
Y = np.array([0.5, 1.0, -1.5, 2.5])


def create_line(api, **fields):
    data = {"x": X[:, None].tolist(), "y": Y[:, None].tolist()}
    return api.create(data=data, layers=[{"units": 1, "activation": "linear"}], **fields)


def compute_line_risk(w, b):
    return np.mean((w * X + b - Y) ** 2) / 2


def compute_line_gradient(w, b):
    errors = w * X + b - Y
    return np.array([np.mean(errors * X), np.mean(errors)])


def compute_classifier_risk(weights, samples, l2=0.0, l1=0.0):
    """For tanh layers, a sigmoid output and cross-entropy."""
    a, y, penalty = np.array(samples["x"]), np.array(samples["y"]), 0
    for layer in weights:
        W = np.array(layer["W"])
        z = a @ W.T + layer["b"]
        a, penalty = np.tanh(z), penalty + l2 / 2 * (W**2).sum() + l1 * abs(W).sum()
    return np.mean(np.logaddexp(0, z) - y * z) + penalty


def flatten_weights(weights):
    return np.concatenate([np.ravel(layer[name]) for layer in weights for name in "Wb"])


def get_point(network, **query):
    layer = network.get_weights(**query)[0]
    return [layer["W"][0][0], layer["b"][0]]


def post_at_step(network, step, **body):
    response = network.api.post(f"{network.path}/landscape", params={"step": step}, json=body)
    return parse_success(response)


def assert_path_is_true(network, result, stride=1):
    points_by_step = dict(zip(result["path_steps"], result["path"], strict=True))
    for step, point in list(points_by_step.items())[::stride]:
        assert point == get_point(network, step=step), step


@pytest.mark.parametrize(("dtype", "tolerance"), [("float64", 1e-12), ("float32", 1e-5)])
def test_grid_equals_the_risk_computed_directly(api, dtype, tolerance):
    network = api.create(
        data={"dataset": "moons", "samples": 900, "validation_fraction": 0.1},
        layers=[{"units": 3, "dropout": 0.3}, {"units": 2}, {"units": 1, "activation": "sigmoid"}],
        training={"l2": 0.02, "l1": 0.01},
        dtype=dtype,
    )
    network.step(steps=30)
    weights, samples = network.get_weights(), network.get("/data")["train"]
    axes = [{"layer": 2, "unit": 1, "input": 2}, {"layer": 1, "unit": 2, "input": None}]
    result = network.post("/landscape", axes=axes, ranges=[[-2, 1], [0.5, 3]], size=4)

    def compute_risk(w, b):
        weights[1]["W"][1][2], weights[0]["b"][2] = w, b
        return compute_classifier_risk(weights, samples, l2=0.02, l1=0.01)

    w, b = weights[1]["W"][1][2], weights[0]["b"][2]
    expected = [[compute_risk(u, v) for v in np.linspace(0.5, 3, 4)] for u in (-2, -1, 0, 1)]
    np.testing.assert_allclose(result["risk"], expected, rtol=tolerance)
    expected_gradient = [
        (compute_risk(w + dw, b + db) - compute_risk(w - dw, b - db)) / 2e-6
        for dw, db in 1e-6 * np.eye(2)
    ]
    np.testing.assert_allclose(result["gradient"], expected_gradient, atol=1e-6)
    assert result["position"] == result["path"][-1] == [w, b]
    assert result["is_slice"]


def test_defaults_enclose_the_path_and_change_nothing(api):
    network = create_line(api)
    network.step(steps=20)
    export = network.get("/export")
    result = network.post("/landscape", axes=AXES)
    (low, high), path = np.transpose(result["ranges"]), np.array(result["path"])
    assert np.shape(result["risk"]) == (41, 41)
    assert ((low < path) & (path < high)).all()
    assert result["risk"][0][-1] == pytest.approx(compute_line_risk(low[0], high[1]))
    assert not result["is_slice"]
    assert network.get("/export") == export


def test_untrained_network_has_a_path_of_one_point(api):
    network = create_line(api)
    assert network.post("/landscape", axes=AXES, size=2)["path"] == [get_point(network)]


def test_path_has_every_step_and_both_sides_of_an_edit(api):
    network = create_line(api)
    network.step(steps=5)
    point_before_edit = get_point(network)
    network.patch("/weights", **WEIGHT, value=3)
    network.step(steps=4)
    network.patch(training={"optimizer": "adam"})
    network.step(steps=3)
    result = network.post("/landscape", axes=AXES, size=2)
    assert result["path_steps"] == [*range(6), *range(5, 13)]
    assert result["path"][5] == point_before_edit
    assert_path_is_true(network, result)


def test_step_selects_the_slice_and_ends_the_path(api):
    network, body = api.create(), {"axes": AXES, "ranges": [[-1, 1], [-1, 1]], "size": 3}
    network.step(steps=7)
    expected = network.post("/landscape", **body)
    network.step(steps=9)
    assert post_at_step(network, 7, **body) == expected
    whole_run = post_at_step(network, 7, **body, whole_run=True)
    assert (whole_run["risk"], whole_run["position"]) == (expected["risk"], expected["position"])
    assert whole_run["path_steps"] == list(range(17))


@pytest.mark.parametrize("replayed_step_count", [100_000, 100])
def test_long_path_is_true_and_densest_at_its_start(api, monkeypatch, replayed_step_count):
    monkeypatch.setattr(costs, "choose_path_step_count", lambda *_: replayed_step_count)
    network = api.create()
    for _ in range(20):
        network.step(steps=1_500)
    result = network.post("/landscape", axes=AXES, size=2)
    steps = result["path_steps"]
    assert (steps[:16], steps[-1]) == (list(range(16)), 30_000)
    assert len(steps) <= 160
    assert 0 < min(np.diff(steps)) <= max(np.diff(steps)) <= 3_000
    assert_path_is_true(network, result, stride=7)


def test_path_does_not_replay_across_a_lost_edit(api, monkeypatch):
    monkeypatch.setattr(timeline, "MAX_EDITS", 2)
    network, true_points = create_line(api), []
    for value in range(6):
        for _ in range(3):
            true_points.append(get_point(network))
            network.step(steps=1)
        true_points.append(get_point(network))
        network.patch("/weights", **WEIGHT, value=value)
    path = network.post("/landscape", axes=AXES, size=2)["path"]
    assert 4 < len(path) < len(true_points)
    assert [point for point in path if point not in true_points] == [get_point(network)]


def test_path_has_the_logged_steps(api):
    network = create_line(api)
    for step in (10, 25, 70):
        network.post("/snapshots", step=step, weights=[{"W": [[step / 100]], "b": [1]}])
    network.step(steps=2)
    result = network.post("/landscape", axes=AXES, size=2)
    assert result["path_steps"] == [0, 10, 25, 70, 71, 72]
    assert_path_is_true(network, result)


@pytest.mark.parametrize("step_count", [8, 40])  # Fewer and more points than parameters.
def test_principal_plane_matches_a_singular_value_decomposition(api, step_count):
    network = api.create()
    summary = network.step(steps=step_count)
    series = np.array(
        [flatten_weights(network.get_weights(step=step)) for step in range(step_count + 1)]
    )
    _, singular_values, components = np.linalg.svd(series - series.mean(axis=0))
    result = network.post("/landscape", axes="pca", size=3, ranges=[[-1, 1], [0, 2]])
    variances = singular_values**2
    np.testing.assert_allclose(result["explained_variance"], variances[:2] / variances.sum())
    expected_path = (series - series[0]) @ components[:2].T
    np.testing.assert_allclose(np.abs(result["path"]), abs(expected_path), atol=1e-9)

    def get_weights_at(point):
        return network.post("/landscape", axes="pca", size=2, weights_at=point)["weights"]

    samples = network.get("/data")["train"]
    corner_risk = compute_classifier_risk(get_weights_at([-1, 2]), samples)
    assert result["risk"][0][2] == pytest.approx(corner_risk)
    position_risk = compute_classifier_risk(get_weights_at(result["position"]), samples)
    assert position_risk == pytest.approx(summary["train_loss"])


def test_straight_path_has_a_principal_plane(api):
    network = api.create()
    network.step(steps=1)
    result = network.post("/landscape", axes="pca", size=3)
    assert result["explained_variance"] == pytest.approx([1, 0])
    assert len(set(np.ravel(result["risk"]))) == 9


def test_overflowing_cells_are_null(api):
    network = create_line(api, dtype="float32")
    risk = network.post("/landscape", axes=AXES, ranges=[[0, 1e25], [0, 1]], size=2)["risk"]
    assert risk == [pytest.approx([compute_line_risk(0, 0), compute_line_risk(0, 1)]), [None] * 2]


@pytest.mark.parametrize("axes", [AXES, "pca"])
def test_diverged_run_has_ranges_that_can_be_sent_back(api, axes):
    network = create_line(api, training={"learning_rate": 50})
    assert network.step(steps=1_000)["status"] == "diverged"
    result = network.post("/landscape", axes=axes, size=3)
    repeated = network.post("/landscape", axes=axes, size=3, ranges=result["ranges"])
    assert repeated["risk"] == result["risk"]


def test_time_budget_reduces_the_grid_and_then_the_samples(api):
    network = api.create(data={"dataset": "circle", "samples": 512, "test_fraction": 0})
    coarse, fine = (
        network.post("/landscape", axes=AXES, time_budget=seconds, weights_at=[1, 2], **fields)
        for seconds, fields in ((1e-6, {"ranges": [[1, 2], [2, 3]]}), (20, {}))
    )
    assert (len(coarse["risk"]), coarse["sample_count"], coarse["can_refine"]) == (5, 32, True)
    assert (len(fine["risk"]), fine["sample_count"], fine["can_refine"]) == (101, 512, False)
    subset = {name: network.get("/data")["train"][name][::16] for name in "xy"}
    assert coarse["risk"][0][0] == pytest.approx(compute_classifier_risk(coarse["weights"], subset))


def run_race(network, optimizer, rate, steps, start=(2, -1)):
    optimizers = [{"optimizer": optimizer, "learning_rate": rate}]
    race = {"start": start, "optimizers": optimizers, "steps": steps}
    return network.post("/landscape", axes=AXES, size=2, race=race)["race"][0]


def test_race_follows_the_textbook_rules(api, monkeypatch):
    monkeypatch.setattr(costs, "LONG_SLICE_SECONDS", 1e-4)  # The state must pass between jobs.
    network = create_line(api)
    for optimizer in ("sgd", "momentum", "adam"):
        points, m, v = [np.array([2.0, -1.0])], 0, 0
        for t in range(1, 13):
            g = compute_line_gradient(*points[-1])
            m, v = 0.9 * m + g, 0.999 * v + 0.001 * g**2
            adam = 0.1 * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
            points.append(points[-1] - 0.1 * {"sgd": g, "momentum": m, "adam": adam}[optimizer])
        racer = run_race(network, optimizer, 0.1, 12)
        np.testing.assert_allclose(racer["path"], points, atol=1e-12)
        np.testing.assert_allclose(racer["risk"], [compute_line_risk(*point) for point in points])


@pytest.mark.parametrize(
    "training",
    [
        {"optimizer": "sgd", "l1": 2, "l1_update": "proximal"},
        {"optimizer": "momentum", "momentum": 0.5, "l1": 0.1},
        {"optimizer": "nesterov", "l2": 0.3},
        {"optimizer": "adagrad", "schedule": {"kind": "step", "epochs": 3, "gamma": 0.5}},
        {"optimizer": "rmsprop", "schedule": {"kind": "cosine", "epochs": 8}},
        {"optimizer": "adamw", "weight_decay": 0.2},
    ],
    ids=lambda training: training["optimizer"],
)
def test_race_equals_full_batch_training_from_its_start(api, training):
    network = create_line(api, training=training | {"learning_rate": 0.1, "batch_size": None})
    racer = run_race(network, training["optimizer"], 0.1, 10)
    network.patch("/weights", **WEIGHT, value=2)
    network.patch("/weights", **BIAS, value=-1)
    network.step(steps=10)
    assert racer["path"][-1] == pytest.approx(get_point(network), abs=1e-12)


def test_diverging_racer_stops_before_it_overflows(api):
    racer = run_race(create_line(api), "sgd", 1e6, 100)
    assert racer["diverged"]
    assert 10 < len(racer["path"]) == len(racer["risk"]) < 100


RACE = {"start": [0, 0], "optimizers": [{"optimizer": "sgd", "learning_rate": 1}]}


@pytest.mark.parametrize(
    ("fields", "location"),
    [
        ({"axes": "pca"}, ["axes"]),
        ({"axes": "random"}, ["axes"]),
        ({"axes": [WEIGHT]}, ["axes"]),
        ({"axes": [BIAS, BIAS | {"input": None}]}, ["axes", 1]),
        ({"axes": [WEIGHT | {"layer": 0}, BIAS]}, ["axes", 0, "layer"]),
        ({"axes": [WEIGHT | {"layer": 2}, BIAS]}, ["axes", 0, "layer"]),
        ({"axes": [WEIGHT, BIAS | {"unit": 1}]}, ["axes", 1, "unit"]),
        ({"axes": [WEIGHT | {"input": 1}, BIAS]}, ["axes", 0, "input"]),
        ({"ranges": [[0, 1], [1, 1]]}, ["ranges", 1]),
        ({"ranges": [[2, 1], [0, 1]]}, ["ranges", 0]),
        ({"ranges": [[0, 1]]}, ["ranges"]),
        ({"ranges": [[0, 1e308], [0, 1]]}, ["ranges", 0, 1]),
        ({"size": 1}, ["size"]),
        ({"size": 202}, ["size"]),
        ({"time_budget": 0}, ["time_budget"]),
        ({"race": RACE | {"steps": 0}}, ["race", "steps"]),
        ({"race": RACE | {"optimizers": []}}, ["race", "optimizers"]),
    ],
)
def test_invalid_setting_names_its_field(api, fields, location):
    response = api.post(f"{create_line(api).path}/landscape", json={"axes": AXES} | fields)
    assert response.status_code == 422
    assert [error["loc"] for error in response.json()["detail"]] == [["body", *location]]


def test_large_network_rejects_work_beyond_the_time_limit(api):
    layers = [{"units": 700}, {"units": 700}, {"units": 1, "activation": "sigmoid"}]
    network = api.create(data={"dataset": "circle", "samples": 1_000}, layers=layers)
    for fields, location in (
        ({"size": 201}, ["size"]),
        ({"race": RACE | {"steps": 1_000}}, ["race", "steps"]),
    ):
        response = api.post(f"{network.path}/landscape", json={"axes": AXES} | fields)
        assert response.json()["detail"][0]["loc"] == ["body", *location]
