"""Random streams, each derived from a seed and a purpose, so that no RNG state is stored."""

import threading

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices

WEIGHTS, POINTS, SPLIT, BATCHES, DROPOUT = range(5)


def create_rng(seed: int, purpose: int) -> np.random.Generator:
    return np.random.default_rng([purpose, seed])


class _BatchGenerator(threading.local):
    """Philox is counter-based, so setting its key and counter is much faster than reseeding."""

    def __init__(self) -> None:
        self.bit_generator = np.random.Philox(key=BATCHES)
        self.generator = np.random.Generator(self.bit_generator)
        self.state = self.bit_generator.state


_batches = _BatchGenerator()


def get_epoch_order(
    seed: int, epoch: int, sample_count: int, batch_size: int, offset: int
) -> Indices:
    """The order in which an epoch visits the training samples, when it is at `offset`."""
    if batch_size == sample_count and offset == 0:  # The order within one batch does not matter.
        return np.arange(sample_count)
    state = _batches.state
    state["state"]["key"][1], state["state"]["counter"][2] = seed, epoch
    _batches.bit_generator.state = state
    return _batches.generator.permutation(sample_count)


def get_dropout_bits(seed: int, first_row: int, row_count: int, width: int) -> NDArray[np.uint32]:
    """Rows of an endless table of random integers, which depends on `seed` and `width` alone."""
    word_count = (width + 1) // 2
    words = np.random.PCG64([DROPOUT, seed]).advance(first_row * word_count)
    return words.random_raw((row_count, word_count)).view(np.uint32)[:, :width]
