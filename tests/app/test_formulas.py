"""A formula is parsed as intended, or rejected with a reason. Expected values come from `math`."""

import math

import pytest

from app.jobs.formulas.formatting import format_formula
from app.jobs.formulas.parsing import parse_formula
from engine.errors import InputError
from tests.support.api import parse_success

EXACT_METHODS = ("reverse", "forward", "symbolic")


def differentiate(api, expression, **point):
    return parse_success(api.post("/derivatives", json={"expression": expression, "at": point}))


@pytest.mark.parametrize(
    ("expression", "point", "value", "gradient"),
    [
        ("½(wx−y)²", {"w": 3, "x": 2, "y": 1}, 12.5, {"w": 10, "x": 15, "y": -5}),
        ("σ(wx+b)", {"w": 0.5, "x": 2, "b": -1}, 0.5, {"w": 0.5, "x": 0.125, "b": 0.25}),
        ("w_1x_1", {"w_1": 2, "x_1": 3}, 6, {"w_1": 3, "x_1": 2}),
        ("sin^2(t)", {"t": 1}, math.sin(1) ** 2, {"t": math.sin(2)}),
        ("|x|", {"x": -2}, 2, {"x": -1}),
        ("pow(a, b)", {"a": 2, "b": 3}, 8, {"a": 12, "b": 8 * math.log(2)}),
        ("elu(x)", {"x": -2}, math.exp(-2) - 1, {"x": math.exp(-2)}),
        ("step(x) + 4heaviside(x)", {"x": 0}, 2, {"x": 0}),
        ("max(x, y)", {"x": 1, "y": 1}, 1, {"x": 0.5, "y": 0.5}),
        ("p^q", {"p": 0, "q": 2}, 0, {"p": 0, "q": 0}),
    ],
)
def test_value_and_gradient_are_exact(api, expression, point, value, gradient):
    result = differentiate(api, expression, **point)
    assert result["value"] == pytest.approx(value)
    for method in EXACT_METHODS:
        assert result["gradients"][method] == pytest.approx(gradient)


FUNCTIONS = {
    "sinh": math.sinh,
    "cosh": math.cosh,
    "coth": lambda x: math.cosh(x) / math.sinh(x),
    "sech": lambda x: 1 / math.cosh(x),
    "csch": lambda x: 1 / math.sinh(x),
    "cot": lambda x: math.cos(x) / math.sin(x),
    "sec": lambda x: 1 / math.cos(x),
    "csc": lambda x: 1 / math.sin(x),
    "asin": math.asin,
    "arccos": math.acos,
    "atan": math.atan,
    "arctan": math.atan,
    "tan⁻¹": math.atan,
    "asinh": math.asinh,
    "artanh": math.atanh,
    "acosh 3": lambda x: math.acosh(3 * x),
    "log2": math.log2,
    "log10": math.log10,
    "lg": math.log10,
    "log_3": lambda x: math.log(x, 3),
    "∛": math.cbrt,
    "erf": math.erf,
    "gelu": lambda x: x / 2 * (1 + math.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))),
    "silu": lambda x: x / (1 + math.exp(-x)),
    "swish": lambda x: x / (1 + math.exp(-x)),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_function_and_its_derivative_match_math(api, name):
    function, x, step = FUNCTIONS[name], 0.6, 1e-6
    result = differentiate(api, f"{name} x", x=x)
    derivative = (function(x + step) - function(x - step)) / (2 * step)
    assert result["value"] == pytest.approx(function(x), rel=1e-14)
    for method in EXACT_METHODS:
        assert result["gradients"][method] == pytest.approx({"x": derivative}, rel=1e-8)


# No name has a value here, as on the page before any value is typed.
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2½x", "5/2*x"),
        ("1/(1+e⁻ᶻ)", "1/(1 + e^(-z))"),
        ("x²ⁿ", "x^(2*n)"),
        ("w₁x₁ + wᵢxᵢ", "w1*x1 + w_i*x_i"),
        ("w_ix_i + w_{ij}x_j", "w_i*x_i + w_ij*x_j"),
        ("theta0 + theta1x", "theta0 + theta1*x"),
        ("eta x + eps", "eta*x + eps"),
        ("Delta + delta", "Delta + delta"),
        ("price*distance + net_1", "price*distance + net_1"),
        ("学习率*x", "学习率*x"),
        ("Sinxcosx", "sin(x)*cos(x)"),
        ("ELU(x) + wgelu(x) + relu x", "elu(x) + w*gelu(x) + relu(x)"),
        ("2SiLU x step(x)", "2*silu(x)*step(x)"),
        ("sinwt", "sin(w*t)"),
        ("sin^(-1) x", "arcsin(x)"),
        ("ln sin x", "ln(sin(x))"),
        ("ln|x|", "ln(abs(x))"),
        ("||x|-1| + 2|x||y|", "abs(abs(x) - 1) + 2*abs(x)*abs(y)"),
        ("log₂x + log_b(x)", "log2(x) + ln(x)/ln(b)"),
        ("wσ(x)(1-sigma(x))", "w*sigmoid(x)*(1 - sigmoid(x))"),
        ("μ + σ²", "μ + σ^2"),
        ("y(1-y) + 2pi(x+1)", "y*(1 - y) + 2*pi*(x + 1)"),
    ],
)
def test_notation_is_parsed_and_round_trips(text, expected):
    assert format_formula(parse_formula(text), keep_names=True).text == expected
    assert format_formula(parse_formula(expected), keep_names=True).text == expected


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *((f"{name}(x+1)", name) for name in ("f", "foo", "gamma", "sigmod", "sin2", "log1p")),
        *((f"{name} x", name) for name in ("foo", "floor", "logit", "sinc", "tg", "relu6", "celu")),
        *((name, name) for name in ("inf", "log2x", "asinx", "三x")),
        ("L(w)", "L"),
        ("正弦(x)", "正弦"),
        ("ln^-1 x", "ln^-1"),
    ],
)
def test_unknown_function_is_rejected_by_name(text, name):
    with pytest.raises(InputError) as raised:
        parse_formula(text)
    assert (raised.value.reason, raised.value.values["name"]) == ("unknown-function", name)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "syntax") for text in ("wᵀx", "a⁽¹⁾", "Ⅳ", "x_", "max(1,000, x)", "30°")),
        *((text, "ambiguous-argument") for text in ("sin 2π (x-1)", "log 10(x)", "cos x(x+1)")),
        *((text, "unknown-function") for text in ("根号x", "x平方", "2乘x", "loge x", "30deg")),
        ("w^Tx", "transpose"),
        ("xˆ2", "syntax"),
        ("σ(x)/σ", "ambiguous-sigma"),
        ("σ²(x)", "ambiguous-sigma"),
        ("|2|x|-1|", "ambiguous-bars"),
        ("x1 + x_1", "similar-names"),
        ("d/dx x^2", "derivative-operator"),
        ("pow(a, b, c)", "arguments"),
    ],
)
def test_ambiguous_notation_is_rejected(api, text, reason):
    response = api.post("/derivatives", json={"expression": text, "default": 1})
    assert response.json()["detail"][0]["type"] == reason


def test_name_with_a_value_is_always_a_variable(api):
    result = differentiate(api, "f(x) + signal cost", f=2, x=3, signal=5, cost=7)
    assert result["value"] == 41
    assert differentiate(api, "w_ix", w_i=2, x=3)["value"] == 6


def test_undefined_point_error_lists_the_variables(api):
    response = api.post("/derivatives", json={"expression": "ln(ab - 1)", "default": 1})
    assert response.json()["detail"][0]["ctx"]["variables"] == ["a", "b"]


def test_approximation_returns_the_parsed_formula(api):
    result = parse_success(api.post("/approximations", json={"expression": "½ sinh x"}))
    assert result["understood"] == "1/2*sinh(x)"
    assert result["f"][-1] == pytest.approx(math.sinh(1) / 2)
