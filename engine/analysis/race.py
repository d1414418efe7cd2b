"""Several optimisers descend one landscape, with the rules that training uses.

Only the plane's two coordinates change. A step uses all the landscape's samples, so it is an epoch.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from engine.analysis.landscape import Landscape
from engine.arrays import Array, ignore_float_errors
from engine.hyperparameters import TrainingConfig
from engine.nn.penalty import shrink_weights
from engine.training.optimizers import OPTIMIZERS, State, apply_optimizer


class Racer(NamedTuple):
    """An optimiser at `point`, after `step` updates."""

    config: TrainingConfig
    point: Array
    optimizer_state: State
    step: int = 0

    @classmethod
    def create(cls, config: TrainingConfig, start: Array) -> Self:
        row_count = OPTIMIZERS[config.optimizer].state_row_count
        return cls(config, start, [np.zeros(2) for _ in range(row_count)])


@ignore_float_errors
def advance_race(
    landscape: Landscape, racers: Sequence[Racer], step_count: int
) -> tuple[list[Racer], Array]:
    """The racers after `step_count` steps, and steps × racers × (u, v, R) from before each step."""
    racers, rows = list(racers), np.empty((step_count, len(racers), 3))
    epochs = racers[0].step + np.arange(step_count)
    rates = np.array([racer.config.compute_learning_rates(epochs) for racer in racers]).T
    for row, alphas in zip(rows, rates, strict=True):
        row[:, :2] = [racer.point for racer in racers]
        values = landscape.compute_gradients(row[:, :2])
        row[:, 2] = values[:, 0]
        racers = [
            _update_racer(landscape, *arguments)
            for arguments in zip(racers, values[:, 1:], alphas, strict=True)
        ]
    return racers, rows


def _update_racer(landscape: Landscape, racer: Racer, g: Array, alpha: Array) -> Racer:
    config, point, state, step = racer
    decrement, state = apply_optimizer(config, point, g, state, np.array(step + 1.0), alpha)
    point = point - decrement
    if config.has_proximal_l1:  # Valid only if each of the plane's directions is one parameter.
        parameters = landscape.plane.get_parameters(point)
        shrunk = shrink_weights(landscape.network, parameters, alpha * config.l1)
        point = landscape.plane.directions @ shrunk
    return Racer(config, point, state, step + 1)
