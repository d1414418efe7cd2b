"""Every intermediate value of one update, so that a student can check it by hand."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.arrays import Array, ignore_float_errors
from engine.data.dataset import Dataset
from engine.nn.activations import ACTIVATIONS
from engine.nn.dropout import Masks
from engine.nn.penalty import compute_penalty_gradient
from engine.training.advance import replay
from engine.training.loop import get_next_batch, get_next_masks
from engine.training.run import Run
from engine.training.step import compute_step
from engine.training.trace import (
    LayerPasses,
    compute_mean_loss,
    compute_run_penalty,
    convert_to_columns,
)


class Update(NamedTuple):
    """One step on some samples. The arrays are flat, like the parameters.

    risk_gradient = mean_gradient + penalty_gradient, and after.parameters = parameters − decrement.
    Proximal L1 is not in the gradient, and shrinks the weights after that subtraction.
    """

    mean_gradient: Array
    penalty_gradient: Array
    risk_gradient: Array
    decrement: Array
    after: Run
    penalty: float
    loss_before: float
    loss_after: float


@ignore_float_errors
def compute_update(run: Run, x: Array, y: Array, masks: Masks = None) -> Update:
    """The update that the run's optimiser would make with (x, y) as its batch."""
    network, config = run.network, run.training
    t, alpha = np.array([run.updates + 1, run.learning_rate], network.dtype)
    columns = convert_to_columns(run, x), convert_to_columns(run, y)
    step = compute_step(
        network, config, run.parameters, list(run.optimizer_state), t, alpha, *columns, masks
    )
    state = np.array(step.optimizer_state, network.dtype).reshape(run.optimizer_state.shape)
    after = replace(run, parameters=step.parameters, optimizer_state=state, updates=run.updates + 1)
    return Update(
        step.mean_gradient,
        compute_penalty_gradient(network, run.parameters, config.l2, config.gradient_l1)
        + 0.0,  # Not −0.
        step.risk_gradient,
        step.decrement,
        after,
        compute_run_penalty(run),
        compute_mean_loss(run, x, y, masks),
        compute_mean_loss(after, x, y, masks),
    )


def compute_next_update(run: Run, data: Dataset) -> Update:
    """The update that the next training step will make.

    `after` is that step's own result, since an executor may round the last bit differently.
    """
    batch = get_next_batch(run, data)
    x, y, after = data.x[batch], data.y[batch], replay(run, data, 1)
    masks = get_next_masks(run, data, len(batch))
    return compute_update(run, x, y, masks)._replace(
        after=after, loss_after=compute_mean_loss(after, x, y, masks)
    )


@ignore_float_errors
def compute_da_dz(layer: LayerPasses) -> Array:
    """f′(z), units × samples. For softmax, the diagonal of its Jacobian."""
    return ACTIVATIONS[layer.activation].derivative(layer.z, layer.a)


@ignore_float_errors
def compute_input_sensitivity(layers: list[LayerPasses], unit: int) -> Array:
    """∂z/∂x of `unit` in the last of `layers`, at the first sample."""
    *earlier_layers, last_layer = layers
    dz_da: Array = last_layer.theta[unit, 1:]
    for layer in reversed(earlier_layers):
        dz_da = (dz_da * compute_da_dz(layer)[:, 0]) @ layer.theta[:, 1:]
    return dz_da


@ignore_float_errors
def compute_response_curve(
    layer: LayerPasses, unit: int, point_count: int = 81
) -> tuple[Array, Array]:
    """(z, a) of `unit` over a range of z, with the other units fixed at the first sample's z."""
    extent = max(4.0, 1.25 * abs(float(layer.z[unit, 0])))
    is_softmax = layer.activation == "softmax"
    row = unit if is_softmax else 0
    z = np.repeat(layer.z[:, :1] if is_softmax else layer.z[:1, :1], point_count, axis=1)
    z[row] = np.linspace(-extent, extent, point_count)
    return z[row], ACTIVATIONS[layer.activation].function(z)[row]
