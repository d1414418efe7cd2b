"""Solves an exercise as a student would on paper. It shares no code with the engine."""

import numpy as np

ACTIVATIONS = {
    "relu": lambda z: np.maximum(z, 0),
    "linear": lambda z: z,
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
}
DERIVATIVES = {"relu": lambda a: 1.0 * (a > 0), "sigmoid": lambda a: a * (1 - a)}


def round_half_up(values, decimal_places):
    return (
        np.sign(values)
        * np.floor(np.abs(values) * 10.0**decimal_places + 0.5)
        / 10.0**decimal_places
    )


def solve_exercise(problem, mistake=None, decimal_places=4, rounding="every_step"):
    """`rounding` is where rounded values are used: `every_step`, `every_operation` or `nowhere`."""
    answers = {}

    def record(quantity, layer, value):
        answers[quantity, layer] = round_half_up(value, decimal_places)
        return value if rounding == "nowhere" else answers[quantity, layer]

    def round_operation(value):
        return round_half_up(value, decimal_places) if rounding == "every_operation" else value

    (W1, b1), (W2, b2) = (
        (np.array(layer["W"]), np.array(layer["b"])) for layer in problem["weights"]
    )
    (f, g), x, y = problem["activations"], np.array(problem["x"]), np.array(problem["y"])
    if mistake == "missing_bias":
        z1 = record("z", 1, W1 @ x)
    else:
        z1 = record("z", 1, (W1.T if mistake == "forward_transposed" else W1) @ x + b1)
    a1 = record("a", 1, z1 if mistake == "missing_activation" else ACTIVATIONS[f](z1))
    z2 = round_operation(W2 * a1).sum(axis=1) + b2 * (mistake != "missing_bias")
    a2 = record("a", 2, ACTIVATIONS[g](record("z", 2, z2)))
    half = 1 if mistake == "half_dropped" else 0.5
    with np.errstate(divide="ignore"):
        loss = (
            half * round_operation((a2 - y) ** 2) if g == "linear" else -np.log(a2 if y else 1 - a2)
        )
    record("loss", 2, np.minimum(loss, 1e3))

    factors = {"sign_flipped": -1, "half_dropped": 2, "extra_derivative": a2 * (1 - a2)}
    delta2 = record("delta", 2, (a2 - y) * factors.get(mistake, 1))
    rate = 1 if mistake == "missing_learning_rate" else problem["learning_rate"]
    dW2 = record("dW", 2, np.outer(delta2, a1))
    derivative = {
        "missing_derivative": 1,
        "derivative_at_a": DERIVATIVES[f](ACTIVATIONS[f](a1)),
        "wrong_derivative": 1 - a1**2 if f == "sigmoid" else a1 * (1 - a1),
    }.get(mistake, DERIVATIVES[f](a1))
    backward_weights = W2 - rate * dW2 if mistake == "updated_weights" else W2
    delta1 = round_operation(backward_weights.T @ delta2) * round_operation(derivative)
    delta1 = record("delta", 1, delta1)
    factors = (x, delta1) if mistake == "gradient_transposed" else (delta1, x)
    dW1 = record("dW", 1, np.outer(*factors))

    for layer, W, b, delta, dW in [(1, W1, b1, delta1, dW1), (2, W2, b2, delta2, dW2)]:
        record("shape", layer, np.array(W.T.shape if mistake == "shape_swapped" else W.shape))
        record("new_W", layer, W - round_operation(rate * dW))
        record("new_b", layer, b - round_operation(rate * record("db", layer, delta)))
    return [
        answers[question["asked"], question["layer"]].ravel().tolist()
        for question in problem["questions"]
    ]
