"""Determines the cause of a run's overflow."""

from typing import Literal, NamedTuple

from engine.training.optimizers import get_coefficients
from engine.training.run import Run


class Divergence(NamedTuple):
    """`step` is the step that overflowed. L2 alone multiplies each weight by `factor` = 1 − αλ."""

    step: int
    cause: Literal["penalty", "learning_rate"]
    factor: float


def explain_divergence(last_finite_run: Run) -> Divergence:
    training, coefficients = last_finite_run.training, get_coefficients(last_finite_run.training)
    mu = coefficients.get("momentum", 0)
    # The αλ above which decay alone makes a weight diverge. An adaptive optimiser's step is about
    # α for any gradient, so L2 is never the cause there.
    unstable_decays = {
        "sgd": 2,
        "momentum": 2 * (1 + mu),
        "nesterov": 2 * (1 + mu) / (1 + 2 * mu),
        "adamw": 2,
    }
    decay = last_finite_run.learning_rate * coefficients.get("weight_decay", training.l2)
    is_unstable = decay > unstable_decays.get(training.optimizer, float("inf"))
    return Divergence(
        last_finite_run.step + 1, "penalty" if is_unstable else "learning_rate", 1 - decay
    )
