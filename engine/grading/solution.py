"""One training step by hand, optionally with a known mistake. Arrays are samples × units."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.arrays import Array
from engine.grading.mistakes import Mistake, MistakeName
from engine.nn.activations import ACTIVATIONS, apply_activation_to_rows, compute_delta
from engine.nn.dropout import Masks, apply_mask
from engine.training.run import Run

Key = tuple[str, int]  # A quantity's name and its layer, from 1.
Sheet = dict[Key, Array]
# Receives each result and returns the value for later steps. Intermediate results have key None.
Recorder = Callable[[Key | None, Array], Array]


class Problem(NamedTuple):
    """With `is_full_step`, the shapes, the loss and the updated weights are asked for too."""

    run: Run
    x: Array
    y: Array
    masks: Masks = None
    is_full_step: bool = False


def solve(
    problem: Problem,
    mistake: Mistake | None = None,
    record: Recorder = lambda _, values: values,
    derivative_from_z: bool = False,
) -> Sheet:
    """Each quantity as it follows from the recorded values before it.

    f′ uses the recorded a, as in a(1 − a), or with `derivative_from_z` only the recorded z.
    """
    solver = _Solver(problem, mistake, record, derivative_from_z)
    layers = range(1, len(problem.run.network.layers) + 1)
    for layer in layers:
        solver.compute_activations(layer)
    for layer in reversed(layers):
        solver.compute_delta(layer)
        solver.compute_gradients(layer)
    if problem.is_full_step:
        solver.compute_loss()
        for layer in layers:
            solver.compute_update(layer)
    return solver.results


class _Solver:
    def __init__(
        self, problem: Problem, mistake: Mistake | None, record: Recorder, derivative_from_z: bool
    ) -> None:
        network = problem.run.network
        self.mistake, self.record, self.derivative_from_z = mistake, record, derivative_from_z
        self.training, self.loss, self.y = problem.run.training, network.loss, problem.y
        thetas = network.get_thetas(problem.run.parameters.astype(float, copy=False))
        self.W = {layer: theta[:, 1:] for layer, theta in enumerate(thetas, 1)}
        self.b = {layer: theta[:, 0] for layer, theta in enumerate(thetas, 1)}
        self.activations = {layer: spec.activation for layer, spec in enumerate(network.layers, 1)}
        self.masks = problem.masks
        self.output_layer = len(thetas)
        self.results: Sheet = {}
        self.recorded: Sheet = {("a", 0): problem.x}

    def has_mistake(self, name: MistakeName, layer: int, variant: str | None = None) -> bool:
        mistake = self.mistake
        if mistake is None or mistake.name != name:
            return False
        return layer in mistake.layers and variant in (None, mistake.variant)

    def store(self, name: str, layer: int, values: Array) -> Array:
        self.results[name, layer] = values
        self.recorded[name, layer] = self.record((name, layer), values)
        return self.recorded[name, layer]

    def compute_activations(self, layer: int) -> None:
        W = self.W[layer]
        if self.has_mistake("forward_transposed", layer):
            W = _transpose_if_square(W)
        b = 0 if self.has_mistake("missing_bias", layer) else self.b[layer]
        z = self.store("z", layer, self.record(None, self.recorded["a", layer - 1] @ W.T) + b)
        activation = (
            "linear" if self.has_mistake("missing_activation", layer) else self.activations[layer]
        )
        self.store("a", layer, self._apply_mask(layer, apply_activation_to_rows(activation, z)))

    def _apply_mask(self, layer: int, values: Array) -> Array:
        return apply_mask(values.T, self.masks, layer - 1).T

    def compute_delta(self, layer: int) -> None:
        a, y = self.recorded["a", layer], self.y
        is_softmax = self.activations[layer] == "softmax"
        if layer < self.output_layer:
            delta = self._apply_derivative(
                layer, self._apply_mask(layer, self._propagate_delta(layer))
            )
        elif self.loss == "squared":
            delta = self._apply_derivative(
                layer, (a - y) * (1 + self.has_mistake("half_dropped", layer))
            )
        elif is_softmax and self.has_mistake("softmax_elementwise", layer):
            delta = -y * (1 - a)
        elif self.has_mistake("extra_derivative", layer):
            delta = (a - y) * self.record(None, a * (1 - a))
        else:
            delta = a - y
        self.store(
            "delta", layer, -delta if self.has_mistake("sign_flipped", layer, "delta") else delta
        )

    def _propagate_delta(self, layer: int) -> Array:
        """∂L/∂a"""
        W = self.W[layer + 1]
        if self.has_mistake("updated_weights", layer):
            W = self.record(None, W - self.training.learning_rate * self.recorded["dW", layer + 1])
        if self.has_mistake("not_transposed", layer):
            W = _transpose_if_square(W)
        return self.record(None, self.recorded["delta", layer + 1] @ W)

    def _apply_derivative(self, layer: int, dL_da: Array) -> Array:
        activation = self.activations[layer]
        z, a = self.recorded["z", layer], self.recorded["a", layer]
        if self.masks and self.masks[layer - 1] is not None:  # The recorded a includes the mask.
            a = apply_activation_to_rows(activation, z)
        if self.has_mistake("missing_derivative", layer):
            return dL_da
        if self.has_mistake("missing_activation", layer, "both_passes"):
            return dL_da
        if self.has_mistake("derivative_at_a", layer):
            z, a = a, apply_activation_to_rows(activation, a)
        elif self.mistake and self.has_mistake("wrong_derivative", layer):
            other_activation, argument = self.mistake.variant.split(":")
            if other_activation != activation:
                activation, a = (
                    other_activation,
                    a if argument == "a" else apply_activation_to_rows(other_activation, z),
                )
        elif self.derivative_from_z:
            a = apply_activation_to_rows(activation, z)

        if activation == "softmax" and not self.has_mistake("softmax_elementwise", layer):
            return compute_delta(activation, z.T, a.T, dL_da.T).T
        return dL_da * self.record(None, ACTIVATIONS[activation].derivative(z, a))

    def compute_gradients(self, layer: int) -> None:
        delta, inputs = self.recorded["delta", layer], self.recorded["a", layer - 1]
        divisor = 1 if self.has_mistake("summed_not_averaged", layer) else len(delta)
        dW, db = delta.T @ inputs / divisor, delta.sum(axis=0) / divisor
        if not self.has_mistake("missing_penalty", layer):
            dW = dW + self._compute_penalty_gradient(self.W[layer])
        if self.has_mistake("penalty_on_biases", layer):
            db = db + self._compute_penalty_gradient(self.b[layer])
        if self.has_mistake("gradient_transposed", layer):
            dW = dW.T.reshape(dW.shape)
        sign = -1 if self.has_mistake("sign_flipped", layer, "gradient") else 1
        self.store("dW", layer, sign * dW)
        self.store("db", layer, sign * db)

    def _compute_penalty_gradient(self, parameters: Array) -> Array:
        gradient: Array = self.training.l2 * parameters + self.training.l1 * np.sign(parameters)
        return gradient

    def compute_loss(self) -> None:
        """For one sample and one output."""
        a, y = self.recorded["a", self.output_layer], self.y
        if self.loss == "squared":
            factor = 1 if self.has_mistake("half_dropped", self.output_layer) else 0.5
            loss = factor * self.record(None, (a - y) ** 2)
        else:
            loss = -np.log(np.where(y, a, 1 - a))
        self.store("loss", self.output_layer, loss)

    def compute_update(self, layer: int) -> None:
        shape = self.W[layer].shape
        is_swapped = self.has_mistake("shape_swapped", layer)
        self.store("shape", layer, np.array(shape[::-1] if is_swapped else shape, float))
        rate = (
            1 if self.has_mistake("missing_learning_rate", layer) else self.training.learning_rate
        )
        if self.has_mistake("sign_flipped", layer, "update"):
            rate = -rate
        for name, old_values in (("W", self.W[layer]), ("b", self.b[layer])):
            self.store(f"new_{name}", layer, old_values - rate * self.recorded[f"d{name}", layer])


def _transpose_if_square(W: Array) -> Array:
    """With any other shape the product would fail, and the student would notice."""
    return W.T if W.shape[0] == W.shape[1] else W
