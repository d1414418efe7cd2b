"""Published worked examples, through HTTP."""

import json

import numpy as np
import pytest

from tests.support.paths import FIXTURES
from tests.support.published import assert_matches_published

REFERENCE_CASES = json.loads((FIXTURES / "reference" / "networks.json").read_bytes())
# In units of the last printed digit. This source prints 12 decimals, of which 11 are exact.
LAST_DIGIT_TOLERANCES = {"relu_softmax": 5}


def assert_layers_match(actual, expected):
    for actual_layer, expected_layer in zip(actual, expected, strict=True):
        assert actual_layer
        for name, values in actual_layer.items():
            np.testing.assert_allclose(
                values, expected_layer[name], rtol=1e-10, atol=1e-14, strict=True
            )


@pytest.mark.parametrize("case", REFERENCE_CASES, ids=lambda case: case["name"])
def test_every_quantity_matches_the_reference_values(api, case):
    network, expected = api.create(**case["request"]), case["expected"]
    data = case["request"]["data"]
    samples = list(range(len(data["x"])))

    trace = network.post("/trace", **data)
    assert trace == network.post("/trace", samples=samples)
    assert trace["layers"][0].keys() == {"z", "a", "delta", "dW", "db"}
    assert_layers_match(trace["layers"], expected["layers"])
    assert trace["loss"] == pytest.approx(expected["loss"], rel=1e-10)
    assert trace["risk"] == pytest.approx(expected["risk"], rel=1e-10)
    summary = network.get()
    assert summary["train_loss"] + summary["penalty"] == pytest.approx(expected["risk"], rel=1e-10)

    for sample in samples:
        rows = [
            {key: layer[key][sample] for key in ("z", "a", "delta")} for layer in expected["layers"]
        ]
        assert_layers_match(network.get("/activations", sample=sample)["layers"], rows)
        assert_layers_match(network.get("/deltas", sample=sample)["layers"], rows)
    outputs = network.post("/predict", x=data["x"])["outputs"]
    assert_layers_match([{"a": outputs}], expected["layers"][-1:])

    assert network.step(steps=1)["step"] == 1
    assert_layers_match(network.get_weights(), expected["weights_after_one_step"])


def compute_published_quantities(network, data):
    """Returns the server's values, by the labels that the sources give them."""
    trace = network.post("/trace", **data)
    first, last = trace["layers"][0], trace["layers"][-1]
    network.step(steps=1)
    updated_weights = network.get_weights()
    return {
        "net_h1": first["z"][0][0],
        "out_h1, out_h2": first["a"][0],
        "net_o1": last["z"][0][0],
        "out_o1, out_o2": last["a"][0],
        "E_total": trace["loss"],
        "delta_o1": last["delta"][0][0],
        "dE/dw5": last["dW"][0][0],
        "dE/dw1": first["dW"][0][0],
        "updated w1 w2; w3 w4": updated_weights[0]["W"],
        "updated w5 w6; w7 w8": updated_weights[-1]["W"],
        "dW1": first["dW"],
        "db1": first["db"],
        "dW2": last["dW"],
        "db2": last["db"],
        "cost": trace["risk"],
        "gradient, bias": first["db"][0],
        "gradient, weights": first["dW"][0],
        "truth table": np.round(np.ravel(last["a"])),
        "hidden truth table": np.round(first["a"]),
        "scores": last["z"][0],
        "loss": trace["loss"],
    }


@pytest.mark.parametrize("case", REFERENCE_CASES, ids=lambda case: case["name"])
def test_published_figures_are_reproduced(api, case):
    request = case["request"]
    quantities = compute_published_quantities(api.create(**request), request["data"])
    assert case["published"]
    last_digit_tolerance = LAST_DIGIT_TOLERANCES.get(case["name"], 0.5)
    for label, printed in case["published"].items():
        assert_matches_published(quantities[label], printed, last_digit_tolerance)
