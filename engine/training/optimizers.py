"""Update rules, with PyTorch's definitions and defaults.

A rule takes the parameters θ, the gradient g of the risk, its own state, the number t of this
update (from 1), the learning rate α, and its coefficients. It returns what to subtract from the
parameters, and its new state.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Array, Scalar
from engine.hyperparameters import TrainingConfig

State = Sequence[Array]  # Each item is flat, like the parameters, and starts at 0.
Result = tuple[Array, State]
SETTABLE_COEFFICIENTS = ("momentum", "beta1", "beta2", "weight_decay")


def sgd(g: Array, alpha: Array, **_: Any) -> Result:
    return alpha * g, ()


def heavy_ball(g: Array, alpha: Array, state: State, momentum: float, **_: Any) -> Result:
    v = momentum * state[0] + g
    return alpha * v, (v,)


def nesterov(g: Array, alpha: Array, state: State, momentum: float, **_: Any) -> Result:
    v = momentum * state[0] + g
    return alpha * (g + momentum * v), (v,)


def adagrad(g: Array, alpha: Array, state: State, epsilon: float, **_: Any) -> Result:
    s = state[0] + g**2
    return alpha * g / (np.sqrt(s) + epsilon), (s,)


def rmsprop(g: Array, alpha: Array, state: State, beta2: float, epsilon: float, **_: Any) -> Result:
    v = beta2 * state[0] + (1 - beta2) * g**2
    return alpha * g / (np.sqrt(v) + epsilon), (v,)


def adam(
    g: Array,
    alpha: Array,
    state: State,
    t: Array,
    beta1: float,
    beta2: float,
    epsilon: float,
    **_: Any,
) -> Result:
    m = beta1 * state[0] + (1 - beta1) * g
    v = beta2 * state[1] + (1 - beta2) * g**2
    m_hat = m * _compute_bias_correction(beta1, t)
    v_hat = v * _compute_bias_correction(beta2, t)
    return alpha * m_hat / (np.sqrt(v_hat) + epsilon), (m, v)


def adamw(g: Array, alpha: Array, theta: Array, weight_decay: float, **others: Any) -> Result:
    """The decay bypasses Adam's averages. As in PyTorch, it includes the biases."""
    decrement, state = adam(g, alpha, **others)
    return decrement + alpha * weight_decay * theta, state


def _compute_bias_correction(beta: float, t: Array) -> Array | Scalar:
    """1 / (1 − βᵗ), in a form that is accurate in float32. It offsets the initial zeros."""
    return -1 / np.expm1(t * math.log(beta)) if beta else 1.0


class Optimizer(NamedTuple):
    rule: Callable[..., Result]
    state_row_count: int
    default_coefficients: Mapping[str, float]


_ADAM_COEFFICIENTS = {"beta1": 0.9, "beta2": 0.999, "epsilon": 1e-8}
OPTIMIZERS = {
    "sgd": Optimizer(sgd, 0, {}),
    "momentum": Optimizer(heavy_ball, 1, {"momentum": 0.9}),
    "nesterov": Optimizer(nesterov, 1, {"momentum": 0.9}),
    "adagrad": Optimizer(adagrad, 1, {"epsilon": 1e-10}),
    "rmsprop": Optimizer(rmsprop, 1, {"beta2": 0.99, "epsilon": 1e-8}),
    "adam": Optimizer(adam, 2, _ADAM_COEFFICIENTS),
    "adamw": Optimizer(adamw, 2, _ADAM_COEFFICIENTS | {"weight_decay": 0.01}),
}


def apply_optimizer(
    config: TrainingConfig, theta: Array, g: Array, state: State, t: Array, alpha: Array
) -> Result:
    rule = OPTIMIZERS[config.optimizer].rule
    return rule(g, alpha, theta=theta, state=state, t=t, **get_coefficients(config))


def get_coefficients(config: TrainingConfig) -> dict[str, float]:
    return {
        name: default if (value := getattr(config, name, None)) is None else value
        for name, default in OPTIMIZERS[config.optimizer].default_coefficients.items()
    }


def clear_unused_coefficients(config: TrainingConfig) -> TrainingConfig:
    used_names = OPTIMIZERS[config.optimizer].default_coefficients
    cleared: dict[str, Any] = {
        name: None for name in SETTABLE_COEFFICIENTS if name not in used_names
    }
    return replace(config, **cleared)
