"""A change made to a run between two steps, logged so that a replay can reapply it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Array
from engine.hyperparameters import TrainingConfig
from engine.nn.network import Network
from engine.training.run import Run


@dataclass(frozen=True, eq=False)
class Edit:
    """The settings from `step` on, and the `values` assigned to the parameters at `indices`.

    `changed` holds the new settings, for the markers on the curve. If `is_lost`, the values were
    discarded to save space, so a replay cannot cross `step`.
    """

    step: int
    network: Network
    training: TrainingConfig
    indices: NDArray[np.int32]
    values: Array
    changed: dict[str, str | float | None]
    is_lost: bool = False

    @classmethod
    def from_runs(cls, before: Run, after: Run) -> Self:
        indices = np.flatnonzero(before.parameters != after.parameters).astype(np.int32)
        old_settings, new_settings = _collect_settings(before), _collect_settings(after)
        changed = {
            name: value for name, value in new_settings.items() if value != old_settings[name]
        }
        if len(indices):
            changed["weights"] = len(indices)
        values = after.parameters[indices]
        return cls(after.step, after.network, after.training, indices, values, changed)

    @property
    def nbytes(self) -> int:
        """The approximate stored size."""
        return 300 + 16 * len(self.network.layers) + self.indices.nbytes + self.values.nbytes

    def without_indices(self, indices: NDArray[np.int32]) -> Self:
        is_kept = ~np.isin(self.indices, indices)
        return replace(self, indices=self.indices[is_kept], values=self.values[is_kept])

    def apply_to(self, run: Run) -> Run:
        """Applying a step's edits is idempotent, which replay relies on."""
        parameters = run.parameters.copy()
        parameters[self.indices] = self.values
        return replace(run.with_settings(self.network, self.training), parameters=parameters)


def _collect_settings(run: Run) -> dict[str, str | float | None]:
    activations = ", ".join(layer.activation for layer in run.network.layers)
    dropout = ", ".join(str(float(layer.dropout)) for layer in run.network.layers[:-1])
    network_settings = {"loss": run.network.loss, "activations": activations, "dropout": dropout}
    return run.training.flatten() | network_settings
