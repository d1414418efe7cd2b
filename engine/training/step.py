"""One step of gradient descent. The microscope calls this on arrays, and training traces it."""

from typing import NamedTuple

from engine.arrays import Array
from engine.hyperparameters import TrainingConfig
from engine.nn.dropout import Masks
from engine.nn.network import Network, flatten
from engine.nn.penalty import compute_penalty_gradient, shrink_weights
from engine.nn.propagation import backward, forward
from engine.training.optimizers import State, apply_optimizer


class Step(NamedTuple):
    """Each array is flat, like the parameters. Proximal L1 follows the `decrement`."""

    mean_gradient: Array
    risk_gradient: Array
    decrement: Array
    parameters: Array
    optimizer_state: State


def compute_step(
    network: Network,
    config: TrainingConfig,
    parameters: Array,
    optimizer_state: State,
    t: Array,
    alpha: Array,
    x: Array,
    y: Array,
    masks: Masks = None,
) -> Step:
    """Update number `t`, at learning rate `alpha`, for the batch whose columns are x and y."""
    values = forward(network, parameters, x, masks)
    gradients = backward(network, parameters, x, y, values, masks)
    sample_count = x.shape[1]
    g = mean_gradient = flatten((layer.dW, layer.db) for layer in gradients) * (1 / sample_count)
    if config.l2 or config.gradient_l1:
        g = g + compute_penalty_gradient(network, parameters, config.l2, config.gradient_l1)

    decrement, optimizer_state = apply_optimizer(config, parameters, g, optimizer_state, t, alpha)
    parameters = parameters - decrement
    if config.has_proximal_l1:
        parameters = shrink_weights(network, parameters, alpha * config.l1)
    return Step(mean_gradient, g, decrement, parameters, optimizer_state)
