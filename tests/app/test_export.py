"""Each export predicts as the server does."""

import csv
import io
import json
from urllib.parse import unquote

import numpy as np
import pytest

from engine.data.features import FEATURES
from engine.nn.activations import ACTIVATIONS
from engine.training.optimizers import OPTIMIZERS
from tests.support.exports import download_export, load_script, run_onnx
from tests.support.in_process import InProcessServer
from tests.support.sample_table import build_sample_csv, upload_table

POINTS = np.random.default_rng(0).uniform(-3, 3, (20, 2))
ROWS = [
    {"area": 55.5, "town": "西安", "floor": 2},
    {"area": None, "town": 'it\'s "new"', "floor": 0},
    {"area": 300, "town": "Rom", "floor": None},
]


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("input_scale", [1, 12])
def test_onnx_and_numpy_exports_match_for_every_activation(api, activation, input_scale):
    hidden = "linear" if activation == "softmax" else activation
    layers = [{"units": 4, "activation": hidden}, {"units": 3, "activation": activation}]
    network = api.create(data={"dataset": "blobs3"}, layers=layers, loss="squared")
    x = POINTS * input_scale
    expected = network.post("/predict", x=x.tolist())["outputs"]
    tolerances = {"rtol": 1e-6, "atol": 1e-200}
    np.testing.assert_allclose(run_onnx(network, x=x), expected, **tolerances)
    np.testing.assert_allclose(load_script(network)["predict"](x), expected, **tolerances)
    compile(download_export(network, "pytorch"), "exported", "exec")


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_pytorch_export_matches_for_every_activation(api, activation, dtype):
    pytest.importorskip("torch")
    hidden = "linear" if activation == "softmax" else activation
    layers = [{"units": 4, "activation": hidden}, {"units": 3, "activation": activation}]
    data = {"dataset": "blobs3", "features": list(FEATURES)}
    network = api.create(data=data, layers=layers, loss="squared", dtype=dtype)
    expected = network.post("/predict", rows=[{"x1": a, "x2": b} for a, b in POINTS])
    script = load_script(network, "pytorch")
    tolerance = 1e-8 if dtype == "float64" else 1e-4
    np.testing.assert_allclose(script["predict"](POINTS), expected["outputs"], atol=tolerance)
    assert script["classify"](POINTS) == expected["labels"]


def test_exports_compute_features_from_the_point(api):
    network = api.create(data={"features": list(FEATURES)})
    prediction = network.post("/predict", rows=[{"x1": a, "x2": b} for a, b in POINTS])
    np.testing.assert_allclose(run_onnx(network, x=POINTS), prediction["outputs"], rtol=1e-9)
    assert load_script(network)["classify"](POINTS) == prediction["labels"]


@pytest.mark.parametrize("target", ["price", "sold"])
def test_exports_accept_raw_table_rows(api, target):
    data = {"table": upload_table(api)["id"], "target": target, "inputs": list(ROWS[0])}
    network = api.create(data=data)
    network.step(epochs=5)
    prediction, script = network.post("/predict", rows=ROWS), load_script(network)
    x = np.array([[row["area"], row["floor"]] for row in ROWS], dtype=float)
    towns = np.array([[row["town"]] for row in ROWS], dtype=object)
    np.testing.assert_allclose(
        run_onnx(network, x=x, categories=towns), prediction["outputs"], rtol=1e-9
    )
    np.testing.assert_allclose(script["predict"](ROWS), prediction["outputs"], rtol=1e-9)
    assert script.get("classify", lambda rows: None)(ROWS) == prediction["labels"]


def test_exports_match_for_float32_images(api):
    network = api.create(data={"dataset": "digits"})
    network.step(epochs=2)
    pixels = json.loads(download_export(network, "json"))["data"]["raw"][:20]
    rows = [{f"pixel{index}": value for index, value in enumerate(image)} for image in pixels]
    expected = network.post("/predict", rows=rows)["outputs"]
    np.testing.assert_allclose(run_onnx(network, x=np.float32(pixels)), expected, rtol=1e-5)
    np.testing.assert_allclose(load_script(network)["predict"](pixels), expected, rtol=1e-5)


def test_json_import_continues_bit_identically_on_another_server(api, tmp_path):
    data_specs = [
        {"table": upload_table(api)["id"], "target": "sold"},
        {"table": upload_table(api)["id"], "target": "price"},
        {"dataset": "digits"},
        {"dataset": "moons", "features": ["x1^2", "x2"]},
        {"x": [[1], [2]], "y": [[0.5, 1], [2, 3]]},
    ]
    with InProcessServer(tmp_path) as other_server:
        for data in data_specs:
            training = {"optimizer": "adam", "learning_rate": 0.01}
            network = api.create(name="西瓜", data=data, training=training)
            network.step(steps=13)
            copy = other_server.api.create(**json.loads(download_export(network, "json")))
            assert download_export(copy, "json") == download_export(network, "json")
            expected, actual = network.step(epochs=2), copy.step(epochs=2)
            assert copy.get_weights() == network.get_weights()
            for field in ("name", "step", "epoch", "test_loss"):
                assert actual[field] == expected[field]
            assert actual["data"]["prepared"] == expected["data"]["prepared"]
            assert copy.post("/rewind", step=14)["step"] == 14


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda body: body.update(format=2),
        lambda body: body["state"].update(offset=999),
        lambda body: body["state"].update(memory=[[0.0]]),
        lambda body: body["data"].update(train_count=999),
        lambda body: body["data"].update(classes=7),
        lambda body: body["data"].update(preparation=None),
        lambda body: body["data"]["raw"][0].pop(),
        lambda body: body["data"]["preparation"]["inputs"].pop(),
        lambda body: body["data"]["preparation"]["inputs"][0].update(scale=0),
        lambda body: body["data"]["preparation"].update(image_side=8),
    ],
)
def test_corrupt_export_is_rejected(api, corrupt):
    body = json.loads(download_export(api.create(data={"dataset": "penguins"}), "json"))
    corrupt(body)
    assert api.post("/networks", json=body).status_code == 422


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_diverged_network_round_trips(api, optimizer, dtype):
    training = {"optimizer": optimizer, "learning_rate": 1e9, "l2": 1e3}
    network = api.create(training=training, dtype=dtype)
    summary = network.step(epochs=20)
    copy = api.create(**json.loads(download_export(network, "json")))
    assert copy.get()["train_loss"] == summary["train_loss"]
    copy.step(), network.step()
    assert copy.get_weights() == network.get_weights()


def test_overflowed_adam_state_round_trips(api):
    network = api.create(
        data={"x": [[1e15]], "y": [[0]]},
        layers=[{"units": 1, "activation": "linear"}],
        training={"optimizer": "adam"},
        dtype="float32",
    )
    network.step(steps=2)
    document = json.loads(download_export(network, "json"))
    assert None in document["state"]["memory"][1]
    copy = api.create(**document)
    copy.step(steps=3), network.step(steps=3)
    assert copy.get_weights() == network.get_weights()


def test_names_are_escaped_in_scripts_and_headers(api):
    name = '"""; raise SystemExit #{{ 1 }}\\'
    text = build_sample_csv().replace("area", '"' + name.replace('"', '""') + '"')
    network = api.create(name='西瓜/"a"\r\n', data={"table": upload_table(api, text)["id"]})
    assert next(iter(load_script(network)["COLUMNS"])) == name
    disposition = api.get(f"{network.path}/export").headers["content-disposition"]
    assert unquote(disposition.split("UTF-8''")[1]) == "西瓜__a_.json"


def test_csv_export_contains_the_history(api):
    network = api.create()
    summary = network.step(epochs=3)
    rows = list(csv.DictReader(io.StringIO(download_export(network, "csv").decode("utf-8-sig"))))
    assert [row["epoch"] for row in rows] == ["0", "1", "2", "3"]
    assert float(rows[-1]["test_loss"]) == summary["test_loss"]
