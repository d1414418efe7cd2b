"""The perceptron, the saturated neuron, and the one-input data sets."""

import math

import numpy as np
import pytest


def open_example(api, name):
    return api.create(**api.get("/catalogue").json()["examples"][name])


def test_perceptron_computes_nand_and_says_why_it_cannot_learn(api):
    network = open_example(api, "perceptron_nand")
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert network.post("/predict", x=corners)["outputs"] == [[1], [1], [1], [0]]
    network.patch("/weights", layer=1, unit=0, value=-1)
    wrong_weights = network.get_weights()
    network.step(steps=50)
    assert network.get_weights() == wrong_weights
    (notice,) = network.get("/diagnosis")["notices"]
    assert notice["fault"] == "step_function"
    network.patch(**notice["changes"])
    assert network.step(steps=2000)["train_accuracy"] == 1


@pytest.mark.parametrize(
    ("name", "expected_output"), [("saturated_squared", 0.20), ("saturated_cross_entropy", 0.01)]
)
def test_saturated_neuron_learns_faster_under_cross_entropy(api, name, expected_output):
    network, w, b = open_example(api, name), 2, 2
    for _ in range(300):
        a = 1 / (1 + math.exp(-w - b))
        delta = a * a * (1 - a) if name == "saturated_squared" else a
        w, b = w - 0.15 * delta, b - 0.15 * delta
    network.step(steps=300)
    assert network.get_weights() == [{"W": [[pytest.approx(w)]], "b": [pytest.approx(b)]}]
    assert round(network.post("/predict", x=[[1]])["outputs"][0][0], 2) == expected_output


def test_one_input_noise_is_added_to_the_targets(api):
    data = {"dataset": "sine_1d", "samples": 4000, "noise": 0.3}
    train = api.create(data=data).get("/data")["train"]
    residuals = np.array(train["y"]) - np.sin(np.pi * np.array(train["x"]) / 2)
    assert residuals.std() == pytest.approx(0.3, rel=0.05)
    assert np.abs(train["x"]).max() <= 2.5


def test_drawn_points_without_labels_are_a_regression(api):
    network = api.create(data={"points": [[-1, 0], [1, 1]], "labels": None})
    assert network.get("/data")["train"] == {"x": [[-1], [1]], "y": [[0], [1]]}
    summary = network.get()
    assert (summary["data"]["classes"], summary["layers"][-1]["activation"]) == (0, "linear")
