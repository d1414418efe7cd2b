"""Backpropagation, one sample at a time. It shares no code with the engine."""

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def softmax(z):
    return np.exp(z) / np.exp(z).sum()


ACTIVATIONS = {"sigmoid": sigmoid, "tanh": np.tanh, "softmax": softmax}
DERIVATIVES = {"sigmoid": lambda z: sigmoid(z) * sigmoid(-z), "tanh": lambda z: np.cosh(z) ** -2}


def backpropagate(body, mistake=None, mistake_layers=(), round_values=lambda values: values):
    """Returns the `layers` of a /check request. `mistake_layers` are numbered from 1."""
    Ws = [np.array(layer["W"]) for layer in body["weights"]]
    bs = [np.array(layer["b"]) for layer in body["weights"]]
    activations = [layer["activation"] for layer in body["layers"]]
    rate, l2 = body["training"]["learning_rate"], body["training"]["l2"]
    xs, ys = np.array(body["data"]["x"]), np.array(body["data"]["y"])
    layer_mistakes = [mistake if index + 1 in mistake_layers else None for index in range(len(Ws))]

    results, inputs = [], [xs]
    for W, b, name, layer_mistake in zip(Ws, bs, activations, layer_mistakes, strict=True):
        if layer_mistake == "forward_transposed":
            W = W.T
        zs = round_values(
            np.array([W @ a + (0 if layer_mistake == "missing_bias" else b) for a in inputs[-1]])
        )
        inputs.append(
            zs
            if layer_mistake == "missing_activation"
            else round_values(np.array([ACTIVATIONS[name](z) for z in zs]))
        )
        results.append({"z": zs, "a": inputs[-1]})

    for index in reversed(range(len(Ws))):
        layer_mistake, is_output, deltas = layer_mistakes[index], index == len(Ws) - 1, []
        for sample, (z, a) in enumerate(zip(results[index]["z"], results[index]["a"], strict=True)):
            if is_output:
                delta = (a - ys[sample]) * (2 if layer_mistake == "half_dropped" else 1)
            else:
                W = Ws[index + 1] - (
                    rate * results[index + 1]["dW"] if layer_mistake == "updated_weights" else 0
                )
                delta = (W if layer_mistake == "not_transposed" else W.T) @ results[index + 1][
                    "delta"
                ][sample]
            if layer_mistake == "softmax_elementwise":
                delta = (delta if body["loss"] == "squared" else -ys[sample] / a) * a * (1 - a)
            elif layer_mistake == "extra_derivative":
                delta = delta * a * (1 - a)
            elif layer_mistake == "wrong_derivative":
                delta = delta * DERIVATIVES[
                    "tanh" if activations[index] == "sigmoid" else "sigmoid"
                ](z)
            elif layer_mistake == "missing_derivative" or (
                is_output and body["loss"] == "cross_entropy"
            ):
                pass
            elif activations[index] == "softmax":
                delta = (np.diag(a) - np.outer(a, a)) @ delta
            else:
                delta = delta * DERIVATIVES[activations[index]](
                    a if layer_mistake == "derivative_at_a" else z
                )
            deltas.append(-delta if layer_mistake == "sign_flipped" else delta)
        deltas = round_values(np.array(deltas))
        reduce_samples = np.sum if layer_mistake == "summed_not_averaged" else np.mean
        dW = reduce_samples(
            [np.outer(d, a) for d, a in zip(deltas, inputs[index], strict=True)], axis=0
        )
        dW = dW + (0 if layer_mistake == "missing_penalty" else l2 * Ws[index])
        dW = dW.T if layer_mistake == "gradient_transposed" else dW
        db = reduce_samples(deltas, axis=0) + (
            l2 * bs[index] if layer_mistake == "penalty_on_biases" else 0
        )
        results[index] |= {"delta": deltas, "dW": round_values(dW), "db": round_values(db)}
    return [{name: values.tolist() for name, values in layer.items()} for layer in results]
