"""`/check` in the conventions of other courses."""

import numpy as np
import pytest

from tests.app.test_checker import build_random_spec, check_layers
from tests.support.reference_backpropagation import backpropagate

BODY = build_random_spec(0, sample_count=4)
LAYERS = [
    {name: np.array(values) for name, values in layer.items()} for layer in backpropagate(BODY)
]
CS231N = {"weights": "inputs_by_units", "delta": "averaged"}
NIELSEN = {"samples": "columns"}


def convert_layers(convention):
    def convert(name, values):
        if name == "db":
            return values[:, None]
        if name == "dW":
            return values.T if "weights" in convention else values
        values = values / 4 if name == "delta" and "delta" in convention else values
        return values.T if "samples" in convention else values

    return [
        {name: convert(name, values).tolist() for name, values in layer.items()} for layer in LAYERS
    ]


@pytest.mark.parametrize("convention", [CS231N, NIELSEN, CS231N | NIELSEN])
def test_other_convention_is_accepted_or_suggested(api, convention):
    layers = convert_layers(convention)
    assert check_layers(api, BODY, layers, convention=convention)["correct"]
    result = check_layers(api, BODY, layers)
    assert not result["correct"]
    assert result["convention"].items() >= convention.items()
    assert all(value in result["message"] for value in convention.values())


def test_wrong_number_is_reported_in_the_students_convention(api):
    convention = CS231N | NIELSEN
    layers = convert_layers(convention)
    expected, layers[0]["delta"][2][1] = layers[0]["delta"][2][1], 7
    result = check_layers(api, BODY, layers, convention=convention)
    assert (result["index"], result["actual"], result["expected"]) == (
        [2, 1],
        7,
        pytest.approx(expected),
    )
    verdicts = [
        (item["layer"], item["quantity"])
        for item in result["verdicts"]
        if item["verdict"] != "right"
    ]
    assert (verdicts, result["convention"]) == ([(1, "delta")], None)


def test_required_quantity_must_be_complete(api):
    layers = convert_layers({})
    assert check_layers(api, BODY, layers, require=["dW", "db"])["correct"]
    layers[1]["dW"][0][0] = None
    del layers[0]["db"]
    assert check_layers(api, BODY, layers)["correct"]
    result = check_layers(api, BODY, layers, require=["dW", "db"])
    missing = [
        (item["layer"], item["quantity"])
        for item in result["verdicts"]
        if item["verdict"] == "missing"
    ]
    assert (result["correct"], missing) == (False, [(2, "dW"), (1, "db")])
