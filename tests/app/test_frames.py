"""Any view of any network gets a frame, whose numbers are those of the REST API."""

import json
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosedError

from app.schemas.client_messages import StageName
from tests.support.messages import decode_message

LINEAR_LAYERS = [{"units": 3, "activation": "linear"}] * 2 + [{"units": 1, "activation": "linear"}]
DIVERGENT_TRAINING = {"learning_rate": 10, "batch_size": 1}
NETWORKS = {
    "diverged": {"layers": LINEAR_LAYERS, "training": DIVERGENT_TRAINING},
    "diverged float32": {
        "layers": LINEAR_LAYERS,
        "training": DIVERGENT_TRAINING,
        "dtype": "float32",
    },
    "diverged by its penalty": {"training": {"learning_rate": 0.3, "l2": 10}},
    "all zero": {"init": "zeros", "data": {"dataset": "blobs3"}},
    "one sample": {"data": {"x": [[0]], "y": [[0]]}},
    "one input, many classes": {
        "data": {"x": [[1], [2], [3]], "y": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}
    },
    "wide": {"data": {"x": [[1] * 70, [2] * 70], "y": [[0.5] * 70, [3] * 70]}},
    "a table": {"data": {"dataset": "penguins"}},
    "a curve": {
        "data": {"dataset": "sine_1d"},
        "layers": [{"units": 70, "dropout": 0.5}, {"units": 1}],
    },
    "images": {"data": {"dataset": "digits"}},
    "one feature": {"data": {"dataset": "xor_gate", "features": ["x1*x2"]}},
}
INDICES = st.integers(0, 3) | st.just(69)
NEURONS = st.fixed_dictionaries({"layer": INDICES, "unit": INDICES})
POINTS = st.tuples(*[st.sampled_from([0, 1, 500, 1000])] * 2)
NUMBERS = st.lists(st.sampled_from([0, 1, -1e30]), min_size=1, max_size=2)
STAGES = st.sampled_from(get_args(StageName))
VIEWS = st.fixed_dictionaries(
    {
        "stage": st.fixed_dictionaries(
            {"name": STAGES, "layer": st.integers(1, 4), "row": INDICES, "column": INDICES}
        ),
        "hidden_space": st.fixed_dictionaries({"layer": INDICES, "side": st.sampled_from("za")}),
        "gradients": st.booleans(),
    },
    optional={
        "step": INDICES,
        "dragging": st.booleans(),
        "sample": INDICES,
        "custom_sample": st.fixed_dictionaries({"x": NUMBERS, "y": NUMBERS}),
        "strokes": st.lists(st.lists(POINTS, min_size=1, max_size=3), max_size=2),
        "axes": st.tuples(INDICES, INDICES),
        "panel": st.sampled_from(["results", "highest_loss"]),
        "histograms": st.sampled_from(["shared_range", "layer_range"]),
        "has_fixed_range": st.booleans(),
        "split": st.sampled_from(["train", "test"]),
        "focus": NEURONS,
        "enlarged": NEURONS,
    },
)


def receive_frame(socket, network, view):
    socket.send(json.dumps({"type": "watch", "network": network.id, "view": view}))
    while (frame := decode_message(socket.recv(10)))["type"] == "replay":
        pass
    socket.send('{"type": "ready"}')
    return frame


@pytest.mark.parametrize("name", NETWORKS)
def test_any_view_gets_a_frame_with_the_weights_of_its_step(server, name):
    network = server.api.create(**NETWORKS[name])
    last_step = network.step(steps=600)["step"]
    with server.open_socket() as socket:

        @given(VIEWS)
        def check_view(view):
            frame = receive_frame(socket, network, view)
            step, payload = frame["network"]["step"], frame["payload"]
            assert view.get("dragging") or step == min(view.get("step", 600), last_step)
            for layer, expected in zip(
                payload["layers"], network.get_weights(step=step), strict=True
            ):
                assert layer["biases"].tolist() == expected["b"]
                W = np.array(expected["W"])
                assert layer["weights"].tolist() == (
                    [] if max(W.shape) > 12 else W.ravel().tolist()
                )
                assert ("dW" in layer) == view["gradients"]
            layer_count = len(payload["layers"])
            assert ("stage" in payload) == (view["stage"]["layer"] <= layer_count)
            assert ("hidden_space" in payload) == (view["hidden_space"]["layer"] <= layer_count)

        check_view()
    assert network.get("/diagnosis")["steps"][-1] == last_step


def test_output_map_and_sample_values_match_the_api(server):
    layers = [{"units": 70}, {"units": 3, "activation": "softmax"}]
    network = server.api.create(data={"dataset": "spirals3"}, layers=layers)
    network.step(epochs=20)
    with server.open_socket() as socket:
        frame = receive_frame(socket, network, {"sample": 5})
    output, points = frame["payload"]["maps"]["output"], frame["points"]
    x, y = np.meshgrid(
        np.linspace(*points["x_range"], output["size"]),
        np.linspace(*points["y_range"][::-1], output["size"]),
    )
    prediction = network.post("/predict", x=np.column_stack([x.ravel(), y.ravel()]).tolist())
    *_, second, first = np.sort(prediction["outputs"]).T
    assert list(output["winners"]) == prediction["labels"]
    assert list(output["levels"]) == pytest.approx(254 * np.sqrt(first - second), abs=0.501)
    deltas = network.get("/deltas", sample=5)["layers"]
    assert [layer["delta"].tolist() for layer in frame["payload"]["layers"]] == [
        layer["delta"] for layer in deltas
    ]


def test_wide_matrix_is_sampled_and_an_image_map_is_the_input_gradient(server):
    layers = [{"units": 150}, {"units": 10, "activation": "softmax"}]
    network = server.api.create(data={"dataset": "digits"}, layers=layers, dtype="float64")
    with server.open_socket() as socket:
        view = {"sample": 5, "enlarged": {"layer": 2, "unit": 3}}
        payload = receive_frame(socket, network, view)["payload"]
    matrix = payload["layers"][0]["matrix"]
    cells = np.array(network.get_weights()[0]["W"])[::2]
    roots = np.array(list(matrix["levels"])).reshape(cells.shape) / 127 - 1
    np.testing.assert_allclose(roots * abs(roots) * matrix["magnitude"], cells, atol=0.002)

    x = payload["input"] + 1e-5 * np.vstack([np.eye(64), -np.eye(64)])
    z = np.array(network.post("/trace", x=x.tolist())["layers"][1]["z"])[:, 3]
    gradient = z[:64] - z[64:]
    expected_levels = 127 * (1 + gradient / abs(gradient).max())
    assert list(payload["maps"]["enlarged"]["levels"]) == pytest.approx(expected_levels, abs=0.51)


def test_terms_of_a_curve_add_up_to_the_prediction(server):
    network = server.api.create(data={"dataset": "sine_1d"})
    network.step(epochs=5)
    with server.open_socket() as socket:
        curves = receive_frame(socket, network, {})["payload"]["maps"]["curves"]
    x = np.linspace(*curves["x_range"], len(curves["output"]))[:, None]
    expected = np.ravel(network.post("/predict", x=x.tolist())["outputs"])
    total = curves["terms"].reshape(6, -1).sum(axis=0) + network.get_weights()[1]["b"]
    np.testing.assert_allclose([total, curves["output"]], [expected, expected], atol=1e-5)


def test_previewed_weight_is_shown_and_not_stored(server):
    network, edit = server.api.create(), {"layer": 3, "unit": 0, "input": None, "value": 2.5}
    summary = network.get()
    with server.open_socket() as socket:
        frame = receive_frame(socket, network, {"weight_preview": edit})
        ignored = receive_frame(socket, network, {"weight_preview": edit | {"unit": 9}})
        out_of_range = receive_frame(socket, network, {"weight_preview": edit | {"value": 1e34}})
    assert network.get() == summary
    assert out_of_range["network"]["train_loss"] == summary["train_loss"]
    assert ignored["network"]["train_loss"] == summary["train_loss"]
    assert frame["network"]["train_loss"] == network.patch("/weights", **edit)["train_loss"]


@given(st.text() | st.binary() | st.builds(json.dumps, st.dictionaries(st.just("type"), INDICES)))
def test_invalid_message_closes_the_socket(server, message):
    with server.open_socket() as socket:
        socket.send(message)
        with pytest.raises(ConnectionClosedError, match="1008"):
            socket.recv(10)
