"""Chooses a change of settings for each fault, based on the run's current settings."""

import math
from typing import Any, Literal, NamedTuple

from engine.data.dataset import Dataset
from engine.training.run import Run

RemedyName = Literal[
    "lower_rate",
    "higher_rate",
    "leaky_relu",
    "tanh",
    "new_weights",
    "scale_inputs",
    "no_penalty",
    "larger_network",
    "train_longer",
    "other_inputs",
    "output_activation",
    "l2",
    "more_data",
    "sigmoid",
    "no_schedule",
    "no_dropout",
]

# Rates at which the playground's networks learn. A linear output needs a lower one.
TYPICAL_RATES = {
    "sgd": 0.1,
    "momentum": 0.02,
    "nesterov": 0.02,
    "adagrad": 0.1,
    "rmsprop": 0.003,
    "adam": 0.005,
    "adamw": 0.005,
}
LINEAR_OUTPUT_FACTOR = 0.3
MAX_UNSCALED_INPUT = 30
WIDE_LAYER_UNITS = 16
LONG_RUN_STEPS = 10_000
MAX_TYPICAL_DROPOUT = 0.5
OUTPUT_RANGES = {
    **dict.fromkeys(("sigmoid", "softmax", "gaussian", "step"), (0, 1)),
    **dict.fromkeys(("tanh", "sine"), (-1, 1)),
    **dict.fromkeys(("relu", "softplus"), (0, math.inf)),
    "elu": (-1, math.inf),
    "gelu": (-0.17, math.inf),
    "silu": (-0.28, math.inf),
}


class Remedy(NamedTuple):
    """`changes` are the settings to apply at the fault's `since_step`; empty if none applies."""

    name: RemedyName
    changes: dict[str, Any]


class Evidence(NamedTuple):
    """The rate before an increase that preceded the fault, and whether the loss rose recently."""

    earlier_rate: float | None
    is_noisy: bool


def get_typical_rate(run: Run) -> float:
    is_linear = run.network.layers[-1].activation not in ("sigmoid", "softmax")
    return TYPICAL_RATES[run.training.optimizer] * (LINEAR_OUTPUT_FACTOR if is_linear else 1)


def choose_generalization_remedy(fault: str, run: Run) -> Remedy:
    if fault == "overfitting":
        return Remedy("l2", {"training": {"l2": max(0.01, 3 * run.training.l2)}})
    return Remedy("more_data", {})


def measure_unreachable_fraction(run: Run, data: Dataset) -> float:
    """The fraction of the training targets that are well outside the output activation's range."""
    low, high = OUTPUT_RANGES.get(run.network.layers[-1].activation, (-math.inf, math.inf))
    y = data.y[: data.train_count]
    return float(((y < low - 0.05) | (y > high + 0.05)).mean())


def choose_output_remedy(run: Run, data: Dataset) -> Remedy:
    *hidden_layers, output_layer = map(vars, run.network.layers)
    activation = (
        "linear" if not data.classes else "softmax" if output_layer["units"] > 1 else "sigmoid"
    )
    changes = {
        "layers": [*hidden_layers, output_layer | {"activation": activation}],
        "loss": "cross_entropy" if data.classes else "squared",
    }
    factor = 1 if data.classes else LINEAR_OUTPUT_FACTOR
    rate = min(run.training.learning_rate, TYPICAL_RATES[run.training.optimizer] * factor)
    return Remedy("output_activation", changes | _build_rate_change(rate))


def choose_step_function_remedy(run: Run) -> Remedy:
    layers = [
        vars(layer) | ({"activation": "sigmoid"} if layer.activation == "step" else {})
        for layer in run.network.layers
    ]
    return Remedy("sigmoid", {"layers": layers})


def choose_remedy(
    fault: str, layer: int | None, run: Run, data: Dataset, evidence: Evidence
) -> Remedy:
    earlier_rate, is_noisy = evidence
    rate, typical_rate = run.training.learning_rate, get_typical_rate(run)
    hidden_activations = [layer.activation for layer in run.network.layers[:-1]]
    new_weights = {"init": "xavier", "seed": (run.seed + 1) % 2**53}
    if fault == "identical_neurons":
        return Remedy("new_weights", new_weights)
    if fault == "dead_relus" and layer == len(run.network.layers):
        return choose_output_remedy(run, data)
    if not data.preprocessor and abs(data.x).max() > MAX_UNSCALED_INPUT:
        return Remedy("scale_inputs", {})
    if fault == "high_rate" or (rate > 5 * typical_rate and (is_noisy or fault != "not_learning")):
        lower_rate = min(
            rate / 10, typical_rate if earlier_rate is None else min(earlier_rate, 5 * typical_rate)
        )
        return Remedy("lower_rate", _build_rate_change(lower_rate))
    if run.training.l2 > 0.01 or run.training.l1 > 0.003:
        return Remedy("no_penalty", {"training": {"l2": 0, "l1": 0}})
    if fault == "dead_relus":
        return Remedy("leaky_relu", _replace_activations(run, ("relu",), "leaky_relu"))
    if fault == "vanishing_delta" and (
        saturating_activations := {"sigmoid", "softplus", "gaussian"} & set(hidden_activations)
    ):
        return Remedy("tanh", _replace_activations(run, tuple(saturating_activations), "tanh"))
    if fault != "not_learning":
        return Remedy("new_weights", new_weights | _build_rate_change(typical_rate))
    if run.learning_rate < rate / 5:
        return Remedy("no_schedule", {"training": {"schedule": None}})
    if any(layer.dropout > MAX_TYPICAL_DROPOUT for layer in run.network.layers):
        layers = [vars(layer) | {"dropout": 0} for layer in run.network.layers]
        return Remedy("no_dropout", {"layers": layers})
    if rate < typical_rate / 5:
        return Remedy("higher_rate", _build_rate_change(typical_rate))
    return _enlarge_network(run)


def _build_rate_change(rate: float) -> dict[str, Any]:
    return {"training": {"learning_rate": float(f"{rate:.2g}")}}


def _replace_activations(run: Run, old_names: tuple[str, ...], new_name: str) -> dict[str, Any]:
    *hidden_layers, output_layer = map(vars, run.network.layers)
    layers = [
        layer | {"activation": new_name} if layer["activation"] in old_names else layer
        for layer in hidden_layers
    ]
    return {"layers": [*layers, output_layer]}


def _enlarge_network(run: Run) -> Remedy:
    """Two wide tanh layers and Adam learn every built-in data set."""
    *hidden_layers, output_layer = run.network.layers
    width = max(WIDE_LAYER_UNITS, 2 * output_layer.units)
    is_large = len(hidden_layers) >= 2 and all(
        layer.units >= width and layer.activation != "linear" for layer in hidden_layers
    )
    if is_large and run.training.optimizer == "adam":
        return Remedy("other_inputs" if run.step >= LONG_RUN_STEPS else "train_longer", {})
    width = max([width, *(layer.units for layer in hidden_layers)])
    layers = [{"units": width, "activation": "tanh"}] * 2 + [vars(output_layer)]
    training = {"optimizer": "adam", "learning_rate": TYPICAL_RATES["adam"]}
    return Remedy("larger_network", {"layers": layers, "training": training, "init": "xavier"})
