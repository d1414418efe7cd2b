import json

import pytest

from app import limits

SIGMOID_LAYER = {"units": 1, "activation": "sigmoid"}
TWO_SAMPLES = {"x": [[0, 1], [1, 0]], "y": [[0], [1]]}
SOFTMAX_SPEC = {"layers": [{"units": 2, "activation": "softmax"}], "loss": "cross_entropy"}


def get_invalid_field(response):
    assert response.status_code == 422, response.text
    error = response.json()["detail"][0]
    assert error.keys() == {"loc", "msg", "type"}
    assert error["msg"] not in ("", error["type"], f"error-{error['type']}")
    return ".".join(map(str, error["loc"][1:]))


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"layer": []}, "layer"),
        ({"training": {"rate": 1}}, "training.rate"),
        ({"training": {"batch_size": 0}}, "training.batch_size"),
        ({"layers": []}, "layers"),
        ({"layers": [{"units": 10**9}]}, "layers.0.units"),
        ({"layers": [{"units": 1}] * 33}, "layers"),
        ({"layers": [{"units": 2048}] * 2 + [SIGMOID_LAYER]}, "layers"),
        ({"layers": [{"units": 1, "activation": "swish"}]}, "layers.0.activation"),
        ({"layers": [{"units": 2, "activation": "softmax"}, SIGMOID_LAYER]}, "layers.0.activation"),
        ({"layers": [{"units": 1, "activation": "softmax"}]}, "layers.0.activation"),
        ({"layers": [{"units": 2, "activation": "sigmoid"}]}, "layers.0.units"),
        ({"layers": [{"units": 1, "activation": "relu"}], "loss": "cross_entropy"}, "loss"),
        (
            {"layers": [SIGMOID_LAYER], "loss": "cross_entropy", "data": {"dataset": "hills"}},
            "loss",
        ),
        ({**SOFTMAX_SPEC, "data": {"x": [[1]], "y": [[1, 1]]}}, "loss"),
        (
            {
                "layers": [SIGMOID_LAYER],
                "weights": [{"W": [[1e99, 0]], "b": [0]}],
                "dtype": "float32",
            },
            "weights",
        ),
        ({"data": {"dataset": "nothing"}}, "data.dataset"),
        ({"data": {"samples": 10**9}}, "data.samples"),
        ({"data": {"test_fraction": 1}}, "data.test_fraction"),
        ({"data": {"x": [[1]]}}, "data.y"),
        ({"data": {"x": [[1, 2], [3]], "y": [[0], [1]]}}, "data.x.1"),
        ({"data": {"x": [[1], [3]], "y": [[0]]}}, "data.y"),
        ({"data": {"points": [[1, 2]], "labels": []}}, "data.labels"),
        (
            {
                "data": {"x": [[1e30]], "y": [[0.5]]},
                "layers": [{"units": 1, "activation": "linear"}],
                "dtype": "float32",
            },
            "data",
        ),
        ({"data": {"samples": 20_000}, "layers": [{"units": 1024}] * 2 + [SIGMOID_LAYER]}, "data"),
        (
            {
                "data": {"samples": 20_000},
                "layers": [{"units": 1024}, SIGMOID_LAYER],
                "training": {"batch_size": None},
            },
            "training.batch_size",
        ),
        ({"data": TWO_SAMPLES, "layers": [SIGMOID_LAYER], "weights": []}, "weights"),
        (
            {"data": TWO_SAMPLES, "layers": [SIGMOID_LAYER], "weights": [{"W": [[1]], "b": [0]}]},
            "weights.0.W.0",
        ),
        ({"seed": -1}, "seed"),
        ({"name": "n" * 101}, "name"),
    ],
)
def test_invalid_network_is_rejected_by_field_and_not_stored(api, body, field):
    before = api.get("/networks?limit=1").json()
    assert get_invalid_field(api.post("/networks", json=body)) == field
    assert api.get("/networks?limit=1").json()[:1] == before


@pytest.mark.parametrize(
    ("method", "path", "body", "field"),
    [
        ("PATCH", "", {"training": {"l2": 0.1}, "layers": [{"units": 3}]}, "layers.0.units"),
        ("PATCH", "", {"training": None}, "training"),
        ("POST", "/step", {"steps": 0}, "steps"),
        ("POST", "/step", {"steps": 1, "epochs": 1}, ""),
        ("POST", "/play", {"epochs_per_second": 0}, "epochs_per_second"),
        ("PUT", "/weights", {"weights": [{"W": [[1]], "b": [0]}]}, "weights"),
        ("PATCH", "/weights", {"layer": 4, "unit": 0, "value": 1}, "layer"),
        ("PATCH", "/weights", {"layer": 1, "unit": 0, "input": 2, "value": 1}, "input"),
        ("GET", "/deltas?sample=250", None, "sample"),
        ("GET", "/activations?sample=-1", None, "sample"),
        ("POST", "/trace", {}, ""),
        ("POST", "/trace", {"samples": [250]}, "samples"),
        ("POST", "/trace", {"samples": [0] * 60_000}, "samples"),
        ("POST", "/trace", {"x": [[1, 2]], "y": [[2]]}, "y"),
        ("POST", "/predict", {"x": [[1, 2, 3]]}, "x.0"),
    ],
)
def test_invalid_request_changes_nothing(api, method, path, body, field):
    network = api.create()
    before = network.get(), network.get_weights()
    assert get_invalid_field(api.request(method, network.path + path, json=body)) == field
    assert (network.get(), network.get_weights()) == before


def post_text(api, text, content_type="application/json"):
    return api.post("/networks", content=text, headers={"Content-Type": content_type})


@pytest.mark.parametrize("number", ["NaN", "Infinity", "-Infinity", "1e999"])
def test_non_finite_numbers_are_rejected(api, number):
    assert get_invalid_field(post_text(api, f'{{"training": {{"l2": {number}}}}}')) == "training.l2"
    data = f'{{"data": {{"x": [[{number}]], "y": [[0]]}}}}'
    assert get_invalid_field(post_text(api, data)) == "data.x.0.0"


def test_lone_surrogates_are_rejected(api):
    assert "column 17" in post_text(api, json.dumps({"name": "\ud800"})).text
    assert post_text(api, json.dumps({"\ud800": 1})).status_code == 422


def test_wrong_content_type_is_reported(api):
    response = post_text(api, "{}", "application/x-www-form-urlencoded")
    assert "Content-Type: application/json" in response.json()["detail"][0]["msg"]


def test_oversized_body_is_rejected(api):
    response = post_text(api, b" " * (limits.BODY_BYTES + 1))
    assert response.status_code == 413
    assert "64 MiB" in response.json()["detail"]


def test_overflowing_prediction_is_reported(api):
    layers, weights = [{"units": 1, "activation": "linear"}], [{"W": [[1e10, 0]], "b": [0]}]
    network = api.create(data=TWO_SAMPLES, layers=layers, weights=weights, dtype="float32")
    response = api.post(f"{network.path}/predict", json={"x": [[1e30, 0]]})
    assert response.status_code == 409
    assert "too large" in response.json()["detail"]


def test_errors_follow_accept_language(api):
    response = api.get("/networks/none", headers={"Accept-Language": "zh-CN"})
    assert response.json() == {"detail": "没有这个网络。"}
