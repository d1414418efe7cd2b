import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.jobs.labs.derivatives import compute_derivatives
from app.schemas.calculus import DerivativesRequest
from engine.errors import InputError
from engine.nn.activations import ACTIVATIONS
from tests.support.api import parse_success
from tests.support.paths import FIXTURES
from tests.support.published import assert_matches_published

REFERENCE_CASES = json.loads((FIXTURES / "reference" / "expressions.json").read_bytes())
TOLERANCES = {
    "reverse": 1e-12,
    "forward": 1e-12,
    "symbolic": 1e-12,
    "central_difference": 1e-7,
    "forward_difference": 1e-5,
}
X, Y = 0.7, 1.9


def differentiate(api, expression, point=None, **options):
    body = {"expression": expression, "at": point or {"x": X, "y": Y}, **options}
    return parse_success(api.post("/derivatives", json=body))


@pytest.mark.parametrize("case", REFERENCE_CASES, ids=lambda case: case["name"])
def test_every_method_matches_the_reference_values(api, case):
    result, expected = differentiate(api, case["expression"], case["at"]), case["expected"]
    assert result["value"] == pytest.approx(expected["value"], rel=1e-12)
    assert result["gradients"].keys() == TOLERANCES.keys()
    for method, tolerance in TOLERANCES.items():
        assert result["gradients"][method] == pytest.approx(
            expected["gradient"], rel=tolerance, abs=tolerance
        )


@pytest.mark.parametrize("case", REFERENCE_CASES, ids=lambda case: case["name"])
def test_published_figures_and_formulas_are_reproduced(api, case):
    result = differentiate(api, case["expression"], case["at"])
    gradient = result["gradients"]["reverse"]
    assert case["published"]
    for label, printed in case["published"].items():
        if label == "value":
            assert_matches_published(result["value"], printed)
        elif label.startswith("d/d"):
            assert_matches_published(gradient[label.removeprefix("d/d")], printed)
        else:
            # Python evaluates the published formula, independently of the server's parser.
            expected = eval(printed.replace("^", "**"), dict(case["at"]))
            actual = result["value"] if label == "closed form" else gradient["x"]
            assert actual == pytest.approx(expected, rel=1e-12), label


@pytest.mark.parametrize(
    ("text", "expected_text", "value"),
    [
        ("2x", "2*x", 2 * X),
        ("xy", "x*y", X * Y),
        ("2x² − y**3", "2*x^2 - y^3", 2 * X**2 - Y**3),
        ("x⁻¹", "x^(-1)", 1 / X),
        ("（x＋１）×［y÷2］", "(x + 1)*(y/2)", (X + 1) * Y / 2),
        ("-x^2", "-x^2", -(X**2)),
        ("2^3^x", "2^(3^x)", 2**3**X),
        ("1/2x", "1/2*x", X / 2),
        ("x-(y-1)", "x - (y - 1)", X - Y + 1),
        ("2πx + e", "2*pi*x + e", 2 * math.pi * X + math.e),
        ("log(x) Sin y", "ln(x)*sin(y)", math.log(X) * math.sin(Y)),
        ("sin 2x cos²(y)", "sin(2*x)*cos(y)^2", math.sin(2 * X) * math.cos(Y) ** 2),
        ("xtan(y)", "x*tan(y)", X * math.tan(Y)),
        ("f(x, y) = max(x, y, 1e-3)", "max(max(x, y), 0.001)", Y),
        ("u = x*y; u + sin(u)", "u = x*y; u + sin(u)", X * Y + math.sin(X * Y)),
        ("if(x >= y, ln(-1), √y)", "if(x >= y, ln(-1), sqrt(y))", math.sqrt(Y)),
    ],
)
def test_informal_notation_is_parsed(api, text, expected_text, value):
    result = differentiate(api, text)
    assert (result["understood"], result["value"]) == (expected_text, pytest.approx(value))


def test_name_with_a_value_is_not_split(api):
    assert differentiate(api, "xy + e", {"xy": 2, "e": 3})["gradients"]["reverse"] == {
        "xy": 1,
        "e": 1,
    }
    assert differentiate(api, "bias + bx", {"b": 2}, default=1)["understood"] == "bias + b*x"


@pytest.mark.parametrize("name", [name for name in ACTIVATIONS if name != "softmax"])
@pytest.mark.parametrize("z", [-1000, -0.6, 0, 2, 1000])
def test_activations_match_the_engine(api, name, z):
    with np.errstate(over="ignore"):
        a = ACTIVATIONS[name].function(np.array([z], float))
        derivative = ACTIVATIONS[name].derivative(np.array([z], float), a)
    result = differentiate(api, f"{name}(z)", {"z": z})
    assert [result["value"], result["gradients"]["reverse"]["z"]] == pytest.approx(
        [*a, *derivative]
    )


@pytest.mark.parametrize(
    ("expression", "reason", "position"),
    [
        ("x + * y", "syntax", 4),
        ("x + (y", "ends-early", 6),
        ("2 3", "syntax", 2),
        ("__import__('os')", "syntax", 0),
        ("1 + floor(x)", "unknown-function", 4),
        ("sin(x, y)", "arguments", 0),
        ("x + ln(−1)", "undefined", 4),
        ("1/0", "undefined", 1),
        ("(-8)^x", "undefined", 4),
        ("9^9^9", "too-large", 1),
        ("1e999", "too-large", 0),
        ("sqrt(x - 0.7)", "no-derivative", 0),
        ("x + z", "missing-variable", None),
        ("-" * 300 + "x", "formula-depth", None),
        ("x" * 1001, "string_too_long", None),
    ],
)
def test_error_reports_its_reason_and_position(api, expression, reason, position):
    response = api.post("/derivatives", json={"expression": expression, "at": {"x": X, "y": Y}})
    (error,) = response.json()["detail"]
    assert (response.status_code, error["type"]) == (422, reason)
    assert error.get("ctx", {}).get("position") == position
    assert error["msg"] not in ("", error["type"], f"error-{error['type']}")


def test_oversized_symbolic_derivative_is_evaluated_but_not_typeset(api):
    result = differentiate(api, "x = 4x(1-x); " * 40 + "x", {"x": 0.2}, explain=True)
    assert result["explanation"]["symbolic"]["x"]["latex"] is None
    gradients = result["gradients"]
    assert gradients["symbolic"] == pytest.approx(gradients["reverse"])
    expression_sizes = api.get("/derivatives/swell").json()
    assert expression_sizes["symbolic"][-1] > 2 * expression_sizes["symbolic"][-2]
    assert set(np.diff(expression_sizes["tape"])) == {5}


def list_operations(graph):
    return sorted(node["op"] for node in graph["nodes"] if node["inputs"])


def test_static_graph_is_optimized_and_the_tape_follows_the_branch(api):
    formula = "if(x > 0, sin(2 pi x) + sin(2 pi x), exp(x))"
    positive, negative = (
        differentiate(api, formula, {"x": x}, explain=True)["explanation"] for x in (1, -1)
    )
    assert (
        list_operations(positive["static"])
        == list_operations(negative["static"])
        == ["add", "exp", "greater", "if", "multiply", "sin"]
    )
    assert list_operations(positive["tape"]) == ["add", "greater", *["multiply"] * 4, "sin", "sin"]
    assert list_operations(negative["tape"]) == ["exp", "greater"]


def test_finite_difference_errors_have_orders_one_and_two(api):
    errors = differentiate(api, "exp(x)", explain=True)["explanation"]["errors"]
    get_index = errors["steps"].index
    for method, order in (("forward", 1), ("central", 2)):
        assert errors[method][get_index(0.01)] / errors[method][get_index(0.001)] == pytest.approx(
            10**order, rel=0.01
        )
        assert errors[method][get_index(1e-14)] > 1e3 * errors[method][get_index(1e-7)]


def test_nondifferentiable_point_is_reported(api):
    assert differentiate(api, "relu(x - 0.7) + abs(y)")["corners"] == ["relu"]


# Each template keeps its argument within its domain, and has a small derivative.
FORMULAS = st.recursive(
    st.sampled_from(["x", "y", "z", "2", "0.3", "pi"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                *(
                    "({} + {})",
                    "({} - {})",
                    "({} * {})",
                    "({} / (1 + ({})^2))",
                    "(2 + sin({}))^cos({})",
                ),
                *(
                    "-({})",
                    "ln(1 + ({})^2)",
                    "sqrt(1 + ({})^2)",
                    "exp(tanh({}))",
                    "tan(sigmoid({}))",
                ),
                *("softplus({})", "gaussian({})", "abs({})", "relu({})", "leaky_relu({})"),
                *("elu({})", "gelu({})", "silu({})", "step({})"),
                *("max({}, {})", "min({}, {})", "if(x < y, {}, {})", "if(x >= y, {}, {})"),
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=12,
)


def compute_at_fixed_point(expression, **options):
    point = {"x": 0.731, "y": -1.237, "z": 0.419}
    return compute_derivatives(DerivativesRequest(expression=expression, at=point, **options))


@settings(max_examples=300)
@given(FORMULAS)
def test_methods_agree_on_random_formulas(expression):
    result = compute_at_fixed_point(expression)
    for method, tolerance in TOLERANCES.items():
        if "difference" not in method or not result.corners:
            expected = pytest.approx(
                result.gradients["reverse"], rel=100 * tolerance, abs=100 * tolerance
            )
            assert result.gradients[method] == expected
    assert compute_at_fixed_point(result.understood).value == result.value


TOKENS = [
    *"xye_12.+-*/^(),;=<> \n²⁻π√\\{（٣½",
    "sin",
    "max",
    "if",
    "ln",
    "log_",
    "|",
    "σ",
    "ˣ",
    "₁",
    "pi",
    "u=",
    "9^9",
    "1e308",
]


@settings(max_examples=1000)
@given(
    st.lists(st.sampled_from(TOKENS), min_size=1, max_size=12).map("".join) | st.text(min_size=1)
)
def test_any_text_evaluates_or_raises_input_error(text):
    try:
        is_valid = math.isfinite(compute_at_fixed_point(text, default=1, explain=True).value)
    except InputError as error:
        is_valid = 0 <= error.values.get("position", 0) <= len(text)
    assert is_valid


@pytest.mark.parametrize(
    "body",
    [
        {"training": {"l2": 0.1, "l1": 0.01}},
        {
            "data": {"dataset": "blobs3"},
            "layers": [{"units": 3, "activation": "sine"}, {"units": 3, "activation": "softmax"}],
        },
        {"data": {"dataset": "blobs3"}, "loss": "squared", "dtype": "float32"},
        {
            "layers": [{"units": 3, "activation": name} for name in ("elu", "gelu", "silu")],
            "data": {"dataset": "blobs3"},
        },
        {"layers": [{"units": 3, "activation": "step"}, {"units": 1, "activation": "sigmoid"}]},
    ],
)
def test_three_network_gradient_methods_agree(api, body):
    network = api.create(**body)
    backprop, differences, autodiff = network.post("/gradients", samples=[0, 1, 2])["methods"]
    assert differences["gradient"] == pytest.approx(backprop["gradient"], abs=1e-8)
    assert autodiff["gradient"] == pytest.approx(backprop["gradient"], abs=1e-13)
    assert differences["cost"] == 2 * network.get()["parameters"]


def test_relu_kink_is_flagged_and_excluded_from_the_error(api):
    network = api.create(
        data={"x": [[1, 1]], "y": [[0.5]]},
        layers=[{"units": 1, "activation": "relu"}, {"units": 1, "activation": "linear"}],
        weights=[{"W": [[1, -1]], "b": [0]}, {"W": [[2]], "b": [0]}],
    )
    result = network.post("/gradients", samples=[0])
    backprop, differences, _ = result["methods"]
    assert [parameter["kink"] for parameter in result["parameters"]] == [True] * 3 + [False] * 2
    assert (backprop["gradient"][0], differences["gradient"][0]) == (
        0,
        pytest.approx(-0.5, abs=1e-4),
    )
    assert differences["largest_error"] < 1e-9


def test_jump_of_a_step_function_is_flagged_and_excluded_from_the_error(api):
    network = api.create(
        data={"x": [[1, 1]], "y": [[0.5]]},
        layers=[{"units": 1, "activation": "step"}, {"units": 1, "activation": "linear"}],
        weights=[{"W": [[1, -1]], "b": [0]}, {"W": [[2]], "b": [0]}],
    )
    result = network.post("/gradients", samples=[0])
    backprop, differences, autodiff = result["methods"]
    assert [parameter["kink"] for parameter in result["parameters"]] == [True] * 3 + [False] * 2
    assert backprop["gradient"] == autodiff["gradient"] == [0, 0, 0, -0.5, 0]
    assert differences["gradient"][0] > 1e4
    assert differences["largest_error"] < 1e-9
