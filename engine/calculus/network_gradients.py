"""A network's gradient by two methods that are independent of its backward pass."""

from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np

from engine.arrays import Array, Indices, ignore_float_errors
from engine.calculus import autodiff
from engine.calculus.differences import central_difference
from engine.calculus.expression import Node, apply, number, variable
from engine.nn.activations import KINKED_ACTIVATIONS
from engine.nn.propagation import compute_losses, forward
from engine.training.run import Run
from engine.training.trace import compute_run_penalty


def convert_to_float64(run: Run) -> Run:
    """Finite differences in float32 are dominated by rounding error."""
    network = replace(run.network, dtype="float64")
    return replace(run, network=network, parameters=run.parameters.astype(float))


@ignore_float_errors
def compute_by_differences(
    run: Run, x: Array, y: Array, indices: Indices
) -> tuple[list[float], list[bool]]:
    """∂R/∂θ at `indices`, and whether each difference spans a non-differentiable point."""
    network, parameters = run.network, run.parameters.copy()
    perturbed_run, is_weight = replace(run, parameters=parameters), network.create_weight_mask() > 0
    gradients, nondifferentiable_flags = [], []
    for index in indices:
        sign_patterns: list[bytes] = []

        def compute_risk(
            value: float, index: np.intp = index, sign_patterns: list[bytes] = sign_patterns
        ) -> float:
            parameters[index] = value
            values = forward(network, parameters, x.T)
            z_signs = (
                (z > 0).tobytes()
                for layer, (z, _) in zip(network.layers, values, strict=True)
                if layer.activation in KINKED_ACTIVATIONS
            )
            l1_sign = bool(run.training.l1 and is_weight[index] and value > 0)
            sign_patterns.append(b"".join(z_signs) + bytes([l1_sign]))
            loss = float(compute_losses(network, values[-1], y.T).mean())
            return loss + compute_run_penalty(perturbed_run)

        gradients.append(central_difference(compute_risk, float(run.parameters[index])))
        nondifferentiable_flags.append(sign_patterns[0] != sign_patterns[1])
        parameters[index] = run.parameters[index]
    return gradients, nondifferentiable_flags


def compute_by_autodiff(run: Run, x: Array, y: Array) -> tuple[list[float], int]:
    """∂R/∂θ from a tape of scalar operations, and the tape's length."""
    network, training = run.network, run.training
    symbols = [variable(str(index)) for index in range(len(run.parameters))]
    theta_indices = [
        theta.astype(int).tolist()
        for theta in network.get_thetas(np.arange(len(symbols), dtype=float))
    ]
    losses = []
    for inputs, targets in zip(x.tolist(), y.tolist(), strict=True):
        a = [number(value) for value in inputs]
        for layer, theta in zip(network.layers, theta_indices, strict=True):
            z = [
                _sum_nodes([symbols[b], *(symbols[w] * v for w, v in zip(W, a, strict=True))])
                for b, *W in theta
            ]
            a = _apply_activation(layer.activation, z)
        losses.append(_build_loss(run, z, a, targets))
    weights = [symbols[index] for index in np.flatnonzero(network.create_weight_mask())]
    risk = _sum_nodes(losses) / len(losses)
    if training.l2:
        risk += _sum_nodes([w * w for w in weights]) * (training.l2 / 2)
    if training.l1:
        risk += _sum_nodes([apply("abs", w) for w in weights]) * training.l1
    tape = autodiff.record_tape(
        risk, {s.name: v for s, v in zip(symbols, run.parameters.tolist(), strict=True)}
    )
    gradient = autodiff.compute_gradient(tape)
    return [gradient[symbol.name] for symbol in symbols], len(tape.entries)


def _sum_nodes(terms: list[Node]) -> Node:
    return reduce(add, terms)


def _log_sum_exp(z: list[Node]) -> Node:
    """ln(eᵃ + eᵇ) = a + softplus(b − a), which cannot overflow."""
    return reduce(lambda total, zk: total + apply("softplus", zk - total), z)


def _apply_activation(name: str, z: list[Node]) -> list[Node]:
    if name == "softmax":
        total = _log_sum_exp(z)
        return [apply("exp", zk - total) for zk in z]
    return [apply("sin" if name == "sine" else name, zk) for zk in z]


def _build_loss(run: Run, z: list[Node], a: list[Node], y: list[float]) -> Node:
    if run.network.loss == "squared":
        return _sum_nodes([(ak - yk) ** 2 for ak, yk in zip(a, y, strict=True)]) * 0.5
    if run.network.layers[-1].activation == "sigmoid":
        return _sum_nodes([apply("softplus", zk) - zk * yk for zk, yk in zip(z, y, strict=True)])
    return _log_sum_exp(z) - _sum_nodes([zk * yk for zk, yk in zip(z, y, strict=True)])
