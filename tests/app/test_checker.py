import numpy as np
import pytest

from tests.support.reference_backpropagation import backpropagate

ALL_LAYERS, HIDDEN_LAYERS = (1, 2, 3), (1, 2)
# For each mistake, the sets of layers in which it is made, and the first quantity that it affects.
MISTAKES = {
    "missing_derivative": ([ALL_LAYERS, HIDDEN_LAYERS, (1,), (3,)], "delta"),
    "derivative_at_a": ([ALL_LAYERS, HIDDEN_LAYERS, (2,)], "delta"),
    "not_transposed": ([HIDDEN_LAYERS, (1,)], "delta"),
    "sign_flipped": ([ALL_LAYERS, (3,), (2,)], "delta"),
    "missing_bias": ([ALL_LAYERS, HIDDEN_LAYERS, (3,)], "z"),
    "updated_weights": ([HIDDEN_LAYERS, (1,)], "delta"),
    "summed_not_averaged": ([ALL_LAYERS, (2,)], "dW"),
    "half_dropped": ([(3,)], "delta"),
    "missing_penalty": ([ALL_LAYERS, HIDDEN_LAYERS, (1,)], "dW"),
    "penalty_on_biases": ([ALL_LAYERS, (2,)], "db"),
    "gradient_transposed": ([ALL_LAYERS, (1,), (2,)], "dW"),
    "forward_transposed": ([(2,), (3,)], "z"),
    "missing_activation": ([ALL_LAYERS, (2,)], "a"),
    "wrong_derivative": ([(1,), (3,)], "delta"),
}


def build_random_spec(seed, output="sigmoid", loss="squared", sample_count=3, scale=1):
    rng = np.random.default_rng(seed)
    names = [*rng.choice(["tanh", "sigmoid"], 2), output]
    return {
        "layers": [{"units": 3, "activation": name} for name in names],
        "loss": loss,
        "weights": [
            {"W": (scale * rng.normal(size=(3, inputs))).tolist(), "b": rng.normal(size=3).tolist()}
            for inputs in (2, 3, 3)
        ],
        "data": {
            "x": rng.normal(size=(sample_count, 2)).tolist(),
            "y": np.eye(3)[rng.integers(3, size=sample_count)].tolist(),
        },
        "training": {"learning_rate": 0.5, "l2": 0.1 * (scale == 1)},
    }


def check_layers(api, body, layers, **options):
    return api.create(**body).post("/check", **body["data"], layers=layers, **options)


def create_rounder(digits):
    return np.vectorize(lambda value: float(f"{value:.{digits}g}"))


def round_layers(layers, round_values):
    return [
        {name: round_values(values).tolist() for name, values in layer.items()} for layer in layers
    ]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("mistake", MISTAKES)
def test_each_mistake_is_identified_with_its_first_wrong_quantity(api, mistake, seed):
    body, (layer_sets, quantity) = build_random_spec(seed), MISTAKES[mistake]
    for mistake_layers in layer_sets:
        result = check_layers(api, body, backpropagate(body, mistake, mistake_layers))
        layer = min(mistake_layers) if quantity in ("z", "a") else max(mistake_layers)
        assert (result["correct"], result["layer"], result["quantity"]) == (False, layer, quantity)
        assert (
            [match["mistake"] for match in result["mistakes"]] == [result["mistake"]] == [mistake]
        )
        assert result["mistakes"][0]["layers"] == list(mistake_layers)


@pytest.mark.parametrize("loss", ["squared", "cross_entropy"])
def test_elementwise_softmax_derivative_is_identified(api, loss):
    body = build_random_spec(0, "softmax", loss)
    assert check_layers(api, body, backpropagate(body))["correct"]
    result = check_layers(api, body, backpropagate(body, "softmax_elementwise", (3,)))
    assert (result["layer"], result["quantity"], result["mistake"]) == (
        3,
        "delta",
        "softmax_elementwise",
    )


@pytest.mark.parametrize("output", ["sigmoid", "softmax"])
def test_extra_derivative_with_cross_entropy_is_identified(api, output):
    body = build_random_spec(0, output, "cross_entropy")
    result = check_layers(api, body, backpropagate(body, "extra_derivative", (3,)))
    assert (result["quantity"], result["mistake"]) == ("delta", "extra_derivative")


def test_partial_input_lists_every_matching_mistake(api):
    """With two samples and no penalty, a sum is twice the mean, as is a loss without its ½."""
    body = build_random_spec(1, sample_count=2, scale=0.9)
    result = check_layers(
        api, body, [{"dW": backpropagate(body, "half_dropped", (3,))[0]["dW"]}, {}, {}]
    )
    assert {match["mistake"] for match in result["mistakes"]} == {
        "half_dropped",
        "summed_not_averaged",
    }


def test_unknown_error_is_located_but_not_attributed(api):
    body = build_random_spec(2)
    layers = backpropagate(body)
    layers[1]["dW"][2][1] *= 1.01
    layers[1]["dW"][0][0] = None
    result = check_layers(api, body, layers)
    assert [result[key] for key in ("layer", "quantity", "index", "mistake")] == [
        2,
        "dW",
        [2, 1],
        None,
    ]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("round_values", [create_rounder(4), lambda values: np.round(values, 4)])
def test_rounding_is_tolerated_and_does_not_hide_a_mistake(api, round_values, seed):
    body = build_random_spec(seed)
    rounded_once, rounded_each_step = (
        round_layers(backpropagate(body), round_values),
        backpropagate(body, round_values=round_values),
    )
    assert check_layers(api, body, rounded_once, digits=4)["correct"]
    assert check_layers(api, body, rounded_each_step, digits=4)["correct"]
    assert not check_layers(api, body, rounded_once)["correct"]
    wrong_layers = backpropagate(body, "derivative_at_a", HIDDEN_LAYERS, round_values)
    assert check_layers(api, body, wrong_layers, digits=4)["mistake"] == "derivative_at_a"


@pytest.mark.parametrize("digits", [None, 4])
@pytest.mark.parametrize("factor", [0, 2, -1])
def test_tiny_gradients_are_compared_by_relative_error(api, factor, digits):
    body = build_random_spec(0, scale=1e-4)
    tiny_gradient = np.array(backpropagate(body)[0]["dW"])
    assert np.abs(tiny_gradient).max() < 1e-8
    assert check_layers(api, body, [{"dW": tiny_gradient.tolist()}, {}, {}], digits=digits)[
        "correct"
    ]
    assert not check_layers(
        api, body, [{"dW": (factor * tiny_gradient).tolist()}, {}, {}], digits=digits
    )["correct"]


@pytest.mark.parametrize(
    ("layers", "location"),
    [
        ([{}], ["layers"]),
        ([{}, {}, {}], ["layers"]),
        ([{"z": [[1]]}, {}, {}], ["layers", 0, "z", 0]),
    ],
)
def test_wrong_shape_or_empty_input_is_rejected(api, layers, location):
    response = api.post(f"{api.create().path}/check", json={"samples": [0], "layers": layers})
    assert response.json()["detail"][0]["loc"] == ["body", *location]


def test_value_rounded_to_zero_is_attributed_to_no_mistake(api):
    network = api.create(
        data={"x": [[1]], "y": [[0]]},
        layers=[{"units": 1, "activation": "sigmoid"}, {"units": 1, "activation": "sigmoid"}],
        weights=[{"W": [[-14]], "b": [0]}, {"W": [[1]], "b": [0]}],
    )
    result = network.post("/check", samples=[0], digits=4, layers=[{"delta": [[0]]}, {}])
    assert (result["quantity"], result["mistakes"]) == ("delta", [])


@pytest.mark.parametrize(
    ("activation", "a", "derivative"),
    [  # PyTorch's values at z = −0.5.
        ("elu", -0.393469, 0.606531),
        ("gelu", -0.154286, 0.132630),
        ("silu", -0.188770, 0.260039),
        ("step", 0, 0),
    ],
)
def test_rounded_answers_are_checked_for_further_activations(api, activation, a, derivative):
    body = {
        "layers": [{"units": 1, "activation": activation}, {"units": 1, "activation": "linear"}],
        "weights": [{"W": [[0.25]], "b": [-1]}, {"W": [[3]], "b": [0]}],
        "data": {"x": [[2]], "y": [[1.5]]},
    }
    dL_da = 3 * (3 * a - 1.5)

    def check_delta(delta):
        answers = {"a": a, "delta": delta}
        layer = {name: [[float(f"{value:.4g}")]] for name, value in answers.items()}
        return check_layers(api, body, [layer, {}], digits=4)

    assert check_delta(dL_da * derivative)["correct"]
    assert check_delta(dL_da)["mistake"] == "missing_derivative"
