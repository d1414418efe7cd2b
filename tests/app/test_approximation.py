import json

import numpy as np
import pytest

from tests.support.api import Network, parse_success
from tests.support.paths import ROOT

FUNCTIONS = json.loads((ROOT / "static/src/features/approximation/functions.json").read_bytes())
ACTIVATIONS = {
    "sigmoid": lambda z: (1 + np.tanh(z / 2)) / 2,
    "tanh": np.tanh,
    "relu": lambda z: np.maximum(z, 0),
}
REFERENCE_FUNCTIONS = {
    "wave": lambda x: np.sin(2 * np.pi * x),
    "wiggle": lambda x: 0.2 + 0.4 * x**2 + 0.3 * x * np.sin(15 * x) + 0.05 * np.cos(50 * x),
    "bump": lambda x: np.exp(-80 * (x - 0.5) ** 2),
    "corner": lambda x: np.abs(x - 0.4),
    "root": np.sqrt,
}


def approximate(api, **body):
    return parse_success(api.post("/approximations", json=body))


@pytest.mark.parametrize("phi", ACTIVATIONS)
@pytest.mark.parametrize("name", sorted(FUNCTIONS.keys() - {"jump"}))
def test_construction_error_is_below_five_hundredths(api, name, phi):
    """Measured from the terms alone, on a grid fifty times as fine as the server's."""
    result, x = (
        approximate(api, expression=FUNCTIONS[name], phi=phi, m=40),
        np.linspace(0, 1, 100_001),
    )
    F = sum(term["v"] * ACTIVATIONS[phi](term["w"] * x + term["b"]) for term in result["terms"])
    error = np.abs(F - REFERENCE_FUNCTIONS[name](x)).max()
    assert len(result["terms"]) == 40
    assert error < 0.05
    assert result["largest_error"] == pytest.approx(error, abs=0.005)
    assert result["constructed_errors"][result["counts"].index(40)] == result["largest_error"]


def test_response_terms_may_exceed_the_input_magnitude_limit(api):
    result = approximate(api, values=[0, 1e30, 0], phi="relu")
    assert max(abs(term["v"]) for term in result["terms"]) > 1e30
    schemas = api.get(api.base_url.join("/openapi.json")).json()["components"]["schemas"]
    assert "maximum" not in schemas["Term"]["properties"]["v"]


@pytest.mark.parametrize("phi", ACTIVATIONS)
def test_discontinuity_keeps_a_large_error(api, phi):
    assert min(approximate(api, expression=FUNCTIONS["jump"], phi=phi)["constructed_errors"]) > 0.35


def test_given_terms_are_compared_with_sampled_values(api):
    result = approximate(api, values=[0, 0, 1], phi="relu", terms=[{"v": 1.5, "w": 1, "b": -0.5}])
    assert (result["largest_error"], result["worst_x"]) == (0.25, 1)


def test_training_lowers_the_approximation_error(api):
    network = Network(api, parse_success(api.post("/approximations/network", json={"m": 10}))["id"])
    before = approximate(api, network=network.id)
    network.step(epochs=3000)
    after = approximate(api, network=network.id)
    assert after["largest_error"] < 0.1 < before["largest_error"]
    outputs = network.post("/predict", x=[[x] for x in after["x"]])["outputs"]
    assert np.ravel(outputs) == pytest.approx(after["F"], abs=1e-12)


@pytest.mark.parametrize(
    ("expression", "reason"),
    [("ln(x)", "undefined"), ("x y", "only-x"), ("exp(99x)", "plotted-size")],
)
def test_unplottable_function_is_rejected(api, expression, reason):
    assert (
        api.post("/approximations", json={"expression": expression}).json()["detail"][0]["type"]
        == reason
    )


def test_network_of_another_architecture_is_rejected(api):
    response = api.post("/approximations", json={"network": api.create().id})
    assert response.json()["detail"][0]["type"] == "not-a-sum"


def test_function_can_use_activations(api):
    result = approximate(api, expression="elu(2x - 1) + silu(x) gelu(x) + step(x - 0.5)")
    x = np.array(result["x"])
    gelu = x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)))
    expected = np.where(x > 0.5, 2 * x, np.expm1(2 * x - 1)) + x / (1 + np.exp(-x)) * gelu
    np.testing.assert_allclose(result["f"], expected, atol=1e-12)
