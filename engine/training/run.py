"""The state of training: everything that the next step depends on, except the data."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.arrays import Array
from engine.hyperparameters import TrainingConfig
from engine.nn.network import Network
from engine.training.optimizers import OPTIMIZERS


@dataclass(frozen=True, eq=False)
class Run:
    """Immutable, including its arrays, so it can be shared, stored and replayed.

    `optimizer_state` and `updates` belong to the optimiser. `epoch` counts completed epochs, and
    `offset` the samples already used in the current epoch.
    """

    network: Network
    training: TrainingConfig
    seed: int
    parameters: Array
    optimizer_state: Array
    updates: int = 0
    step: int = 0
    epoch: int = 0
    offset: int = 0

    @classmethod
    def create(
        cls, network: Network, training: TrainingConfig, seed: int, parameters: Array
    ) -> Self:
        return cls(
            network, training, seed, parameters, _create_optimizer_state(training, parameters)
        )

    @property
    def nbytes(self) -> int:
        return self.parameters.nbytes + self.optimizer_state.nbytes

    @property
    def learning_rate(self) -> float:
        """The α of the next step, with the schedule applied."""
        return float(self.training.compute_learning_rates(np.array([self.epoch]))[0])

    def with_settings(self, network: Network, training: TrainingConfig) -> Self:
        """The same weights under other settings. Changing the optimiser resets its state."""
        changed = replace(self, network=network, training=training)
        if training.optimizer == self.training.optimizer:
            return changed
        return replace(
            changed, optimizer_state=_create_optimizer_state(training, self.parameters), updates=0
        )

    def count_steps_to_finish(self, epochs: int, sample_count: int) -> int:
        """Steps until `epochs` more epochs are complete, including the current one."""
        current_epoch_steps = math.ceil(
            (sample_count - self.offset) / self.training.get_batch_size(sample_count)
        )
        return current_epoch_steps + (epochs - 1) * self.training.get_steps_per_epoch(sample_count)


def _create_optimizer_state(training: TrainingConfig, parameters: Array) -> Array:
    row_count = OPTIMIZERS[training.optimizer].state_row_count
    return np.zeros((row_count, len(parameters)), parameters.dtype)
