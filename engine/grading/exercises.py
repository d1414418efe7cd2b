"""Exercises: small networks whose values are simple enough to compute by hand."""

from typing import NamedTuple, SupportsInt

import numpy as np

from engine.arrays import Array, ignore_float_errors
from engine.grading.solution import Key, Problem, Sheet, solve
from engine.hyperparameters import TrainingConfig
from engine.nn.network import Layer, Network
from engine.training.run import Run

NETWORKS_BY_KIND = {
    "forward": Network(2, (Layer(3, "relu"), Layer(1, "linear")), "squared"),
    "backward": Network(2, (Layer(2, "relu"), Layer(1, "linear")), "squared"),
    "sigmoid": Network(2, (Layer(2, "sigmoid"), Layer(1, "sigmoid")), "cross_entropy"),
}
ACTIVATION_NAMES = ("relu", "sigmoid", "tanh", "linear")
PARAMETER_VALUES = np.array([-2, -1, -0.5, 0.5, 1, 2])
INPUT_VALUES = np.array([-2.0, -1.0, 1.0, 2.0, 3.0])
MAX_DRAWS = 400


class Template(NamedTuple):
    """A teacher's own network. The values that are None are drawn at random."""

    network: Network
    learning_rate: float
    parameters: Array | None = None
    x: Array | None = None
    y: Array | None = None


def get_learning_rate(kind: str) -> float:
    return 0.5 if kind == "sigmoid" else 0.1


def get_decimal_places(activations: list[str]) -> int:
    """The precision that a sheet states. ReLU sheets have short exact answers."""
    return 3 if {"sigmoid", "tanh"} & set(activations) else 2


def list_questions(kind: str, layer_count: int = 2) -> list[Key]:
    layers = range(1, layer_count + 1)
    forward_keys = [("shape", layer) for layer in layers]
    forward_keys += [(name, layer) for layer in layers for name in ("z", "a")]
    forward_keys += [("loss", layer_count)]
    backward_keys = [(name, layer) for layer in layers[::-1] for name in ("delta", "dW", "db")]
    update_keys = [(name, layer) for layer in layers[::-1] for name in ("new_W", "new_b")]
    return forward_keys if kind == "forward" else [*forward_keys, *backward_keys, *update_keys]


def generate_problem(kind: str, seed: int) -> Problem:
    network, rng = NETWORKS_BY_KIND[kind], np.random.default_rng(seed)
    training = TrainingConfig(learning_rate=get_learning_rate(kind), batch_size=None)
    while True:
        parameters = rng.choice(PARAMETER_VALUES, network.parameter_count)
        x = rng.choice(INPUT_VALUES, (1, 2), replace=False)
        y = rng.choice(np.array([0.0, 1.0] if kind == "sigmoid" else [-1.0, 1.0, 2.0, 3.0]), (1, 1))
        problem = Problem(Run.create(network, training, 0, parameters), x, y, is_full_step=True)
        if _is_instructive(kind, solve(problem)):
            return problem


def _is_instructive(kind: str, solution: Sheet) -> bool:
    """No z is 0, exactly one ReLU is inactive, and magnitudes suit calculation by hand."""
    z, error = solution["z", 1], abs(solution["delta", 2].item())
    if kind == "sigmoid":
        return bool(np.abs(z).max() <= 2 and z.all() and np.abs(solution["delta", 1]).min() > 0.03)
    return bool(z.all() and np.count_nonzero(z < 0) == 1 and z.max() <= 4 and 1.5 <= error <= 4)


@ignore_float_errors
def generate_from_template(template: Template, seed: int) -> Problem:
    """The first draw without defects, or else the best: a template may not allow a perfect one."""
    rng, draws = np.random.default_rng(seed), []
    is_fixed = template.parameters is not None and template.x is not None
    for _ in range(1 if is_fixed else MAX_DRAWS):
        problem = _draw_problem(template, rng)
        draws.append((_count_defects(template.network, solve(problem)), problem))
        if not draws[-1][0]:
            break
    return min(draws, key=lambda draw: draw[0])[1]


def _draw_problem(template: Template, rng: np.random.Generator) -> Problem:
    network, learning_rate, parameters, x, y = template
    targets = {"sigmoid": [0.0, 1.0], "tanh": [-1.0, 1.0], "relu": [1.0, 2.0, 3.0]}.get(
        network.layers[-1].activation, [-1.0, 1.0, 2.0, 3.0]
    )
    if parameters is None:
        parameters = rng.choice(PARAMETER_VALUES, network.parameter_count)
    x = rng.choice(INPUT_VALUES, (1, network.inputs), replace=False) if x is None else x
    y = rng.choice(np.array(targets), (1, 1)) if y is None else y
    training = TrainingConfig(learning_rate=learning_rate, batch_size=None)
    return Problem(Run.create(network, training, 0, parameters), x, y, is_full_step=True)


def _count_defects(network: Network, solution: Sheet) -> int:
    """Counts what makes a sheet ambiguous (z = 0), trivial (δ ≈ 0) or tedious (large numbers)."""
    counts: list[SupportsInt] = []
    for number, layer in enumerate(network.layers, 1):
        z, delta = solution["z", number], np.abs(solution["delta", number])
        max_z = 3 if layer.activation in ("sigmoid", "tanh") else 6
        counts += [np.count_nonzero(np.abs(z) > max_z), 10 * np.count_nonzero(z == 0)]
        counts += [5 * (delta.max() < 0.03), delta.max() > 12]
        counts += [layer.activation == "relu" and layer.units > 1 and z.min() > 0]
    return sum(map(int, counts))
