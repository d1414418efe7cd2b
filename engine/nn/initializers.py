"""Weight initializers. Each samples one W, units × inputs; biases are initialized to 0."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from engine import randomness
from engine.arrays import Array
from engine.nn.network import Network


def xavier(rng: Generator, units: int, inputs: int) -> Array:
    """Uniform on ±√(6 / (inputs + units))"""
    bound = np.sqrt(6 / (inputs + units))
    return rng.uniform(-bound, bound, (units, inputs))


def he(rng: Generator, units: int, inputs: int) -> Array:
    """Normal with variance 2 / inputs"""
    return rng.normal(0, np.sqrt(2 / inputs), (units, inputs))


def normal(rng: Generator, units: int, inputs: int) -> Array:
    """Normal with variance 1, which `Initialization.scale` then multiplies"""
    return rng.standard_normal((units, inputs))


def uniform(rng: Generator, units: int, inputs: int) -> Array:
    """Uniform on ±0.5, whatever the layer's size"""
    return rng.uniform(-0.5, 0.5, (units, inputs))


def zeros(rng: Generator, units: int, inputs: int) -> Array:
    """All 0, to show why symmetry must be broken"""
    return np.zeros((units, inputs))


INITIALIZERS: dict[str, Callable[[Generator, int, int], Array]] = {
    "xavier": xavier,
    "he": he,
    "normal": normal,
    "uniform": uniform,
    "zeros": zeros,
}


class Initialization(NamedTuple):
    """`scale` is the standard deviation of `normal`, and None for every other initializer."""

    name: str = "xavier"
    scale: float | None = None


def initialize_parameters(network: Network, init: Initialization, seed: int) -> Array:
    rng = randomness.create_rng(seed, randomness.WEIGHTS)
    parameters = np.zeros(network.parameter_count, network.dtype)
    for theta in network.get_thetas(parameters):
        W = theta[:, 1:]
        W[...] = INITIALIZERS[init.name](rng, *W.shape) * (1 if init.scale is None else init.scale)
    return parameters
