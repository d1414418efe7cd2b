"""The intermediate values of one update, and training diagnostics."""

from typing import Any

from app.schemas.common import Matrix, Model, Vector
from app.schemas.inspection import LayerParameters
from engine.analysis.diagnosis import Fault, ProgressState


class LayerPasses(Model):
    z: Matrix
    a: Matrix
    slope: Matrix
    """f′(z). For softmax, the diagonal of its Jacobian."""
    dL_da: Matrix | None
    """Wᵀδ of the next layer, or a − y. null at a cross-entropy output, where it is not used."""
    delta: Matrix
    mask: Matrix | None
    """m / (1 − p), if dropout was applied to this layer. `a` includes it."""


class Update(Model):
    """Each list has a W and a b for each layer."""

    mean_gradient: list[LayerParameters]
    penalty_gradient: list[LayerParameters]
    risk_gradient: list[LayerParameters]
    decrement: list[LayerParameters]
    """The amount that the optimiser subtracts from each parameter."""
    weights_after: list[LayerParameters]
    loss_before: float
    loss_after: float


class UpdateInspection(Model):
    layers: list[LayerPasses]
    update: Update
    """The update with only the requested samples as the batch."""
    next_batch: list[int]
    next_update: Update
    """The update that the next training step will apply."""


class DiagnosticReport(Model):
    fault: Fault
    since_step: int
    """The last step without the fault, or the first step if all have it."""
    layer: int | None
    amount: float
    """A fraction of the layer, the ratio of the first δ to the last, a loss or an accuracy gap."""
    message: str
    remedy: str
    changes: dict[str, Any]
    """The remedy as a body for `PATCH`, after a rewind to `since_step`. May be empty."""


class Diagnosis(Model):
    notices: list[DiagnosticReport]
    progress: ProgressState
    """`early`: too few steps to judge. `fitted`: the loss is under 20% of the baseline loss."""
    steps: list[int]
    """The steps at which δ was measured."""
    delta_sizes: list[Vector]
    """For each layer, the root mean square of δ at each of `steps`."""
