"""Creates and compares training runs."""

import numpy as np

from engine.hyperparameters import TrainingConfig
from engine.nn.initializers import Initialization, initialize_parameters
from engine.nn.network import Layer, Network
from engine.training.run import Run


def create_run(data, *layers, loss="squared", dtype="float64", init="xavier", seed=0, **training):
    network = Network(data.x.shape[1], tuple(Layer(*layer) for layer in layers), loss, dtype)
    return Run.create(
        network,
        TrainingConfig(**training),
        seed,
        initialize_parameters(network, Initialization(init), seed),
    )


def is_bit_identical(first, second):
    return (
        np.array_equal(first.parameters, second.parameters)
        and np.array_equal(first.optimizer_state, second.optimizer_state)
        and (first.step, first.epoch, first.offset) == (second.step, second.epoch, second.offset)
    )
