import base64

import numpy as np
import onnx
import pytest
from onnx import numpy_helper, parser

from engine.nn.activations import ACTIVATIONS
from tests.support.api import Network, parse_success
from tests.support.sample_table import upload_table

HIDDEN_LAYERS = [{"units": 3, "activation": name} for name in ACTIVATIONS if name != "softmax"]
POINTS = {"x": [[0, 1], [1, 0.5]], "y": [[0], [1]]}
ZERO_AND_ONE = "o = Constant<value_float = 0.0>() i = Constant<value_float = 1.0>()"


def post_file(api, content, data, **fields):
    return api.post(
        "/imports/onnx", json={"file": base64.b64encode(content).decode(), "data": data, **fields}
    )


def import_file(api, content, data, **fields):
    return Network(api, parse_success(post_file(api, content, data, **fields))["id"])


def export_file(network):
    return network.api.get(f"{network.path}/export?format=onnx").content


def build_model(nodes):
    header = '<ir_version: 9, opset_import: ["": 19]> f (float[N, 2] x) => (float[N, M] y)'
    model = parser.parse_model(f"{header} {{ {nodes} }}")
    model.graph.initializer.append(numpy_helper.from_array(np.float32([[1, 2], [3, -4]]), "W"))
    return model


@pytest.mark.parametrize(
    "body",
    [
        {"layers": [*HIDDEN_LAYERS, {"units": 1, "activation": "sigmoid"}]},
        {"data": {"dataset": "spirals3", "features": ["x2", "x1*x2", "sin(x1)"]}},
        {"data": {"dataset": "penguins"}},
        {"data": {"dataset": "digits"}},
    ],
    ids=["activations", "features", "categories", "images"],
)
def test_own_file_restores_the_network(api, body):
    original = api.create(**body)
    expected = original.step(steps=5)
    imported = import_file(
        api, export_file(original), {"dataset": body.get("data", {}).get("dataset", "circle")}
    )
    summary = imported.get()
    assert summary["layers"] == expected["layers"]
    assert summary["test_loss"] == pytest.approx(expected["test_loss"], rel=1e-5)


def test_another_split_of_a_table_gives_the_same_predictions(api):
    table_id = upload_table(api)["id"]
    original = api.create(data={"table": table_id})
    imported = import_file(api, export_file(original), {"table": table_id, "seed": 5})
    columns = original.get("/data")["preparation"]["inputs"]
    rows = [{item["name"]: (item["categories"] or [item["centre"] + 1])[0] for item in columns}]
    outputs = [network.post("/predict", rows=rows)["outputs"] for network in (original, imported)]
    np.testing.assert_allclose(*outputs, rtol=1e-9)
    assert (
        post_file(api, export_file(original), {"dataset": "iris"}).json()["detail"][0]["type"]
        == "onnx-columns"
    )


@pytest.mark.parametrize(
    ("nodes", "activation"),
    [
        ("a = Elu(z)", "elu"),
        ('a = Gelu<approximate = "tanh">(z)', "gelu"),
        ("s = Sigmoid(z) a = Mul(z, s)", "silu"),
        ("a = Swish(z)", "silu"),
        ("s = Sign(z) a = Relu(s)", "step"),
        (f"{ZERO_AND_ONE} p = Greater(z, o) a = Cast<to = 1>(p)", "step"),
    ],
)
def test_activation_operators_are_recognized(api, nodes, activation):
    content = build_model(f"z = MatMul(x, W) {nodes} y = MatMul(a, W)").SerializeToString()
    assert import_file(api, content, POINTS).get()["layers"][0]["activation"] == activation


def test_two_logits_become_one_sigmoid(api):
    network = import_file(api, build_model("y = MatMul(x, W)").SerializeToString(), POINTS)
    assert network.get()["layers"] == [{"units": 1, "activation": "sigmoid", "dropout": 0}]
    assert network.get_weights() == [{"W": [[1, -7]], "b": [0]}]


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ("z = MatMul(x, W) y = Erf(z)", "operator Erf"),
        (
            "z = MatMul(x, W) a = LeakyRelu<alpha = 0.2>(z) y = MatMul(a, W)",
            "followed by LeakyRelu",
        ),
        ("z = MatMul(x, W) a = Gelu(z) y = MatMul(a, W)", 'Gelu(approximate="none")'),
        ("z = MatMul(x, W) a = Elu<alpha = 0.5>(z) y = MatMul(a, W)", "followed by Elu"),
        (  # It is 1 at z = 0.
            f"{ZERO_AND_ONE} z = MatMul(x, W) n = Less(z, o) a = Where(n, o, i) y = MatMul(a, W)",
            "followed by Less, Where",
        ),
        ("z = MatMul(x, W) t = Tanh(z) a = Add(t, x) y = MatMul(a, W)", "skip connection"),
        ("t = Tanh(x) y = MatMul(t, W)", "outputs differ"),
        ("y = Tanh(x)", "no dense layer"),
        ("z = MatMul(x, W) y = Add(z, missing)", "one chain"),
    ],
)
def test_unsupported_graph_is_refused_with_its_cause(api, nodes, message):
    response = post_file(api, build_model(nodes).SerializeToString(), POINTS)
    assert message in response.json()["detail"][0]["msg"]


def test_external_data_is_never_read(api, tmp_path, monkeypatch):
    model = build_model("y = MatMul(x, W)")
    onnx.save(model, tmp_path / "model.onnx", save_as_external_data=True, size_threshold=0)
    monkeypatch.chdir(tmp_path)
    response = post_file(api, (tmp_path / "model.onnx").read_bytes(), POINTS)
    assert response.json()["detail"][0]["type"] == "onnx-external"


def test_damaged_files_get_a_422(api):
    content, rng = (
        build_model("z = Gemm(x, W) a = Relu(z) y = MatMul(a, W)").SerializeToString(),
        np.random.default_rng(0),
    )
    assert (
        post_file(api, b"\x80\x04\x95 a pickle", POINTS).json()["detail"][0]["type"] == "not-onnx"
    )
    for _ in range(60):
        damaged = bytearray(content)
        damaged[rng.integers(len(content))] = rng.integers(256)
        assert post_file(api, damaged, POINTS).status_code in (201, 422)
