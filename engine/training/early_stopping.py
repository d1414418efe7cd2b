"""Early stopping: training ends once the validation loss has not improved for some epochs."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Array
from engine.hyperparameters import EarlyStopping


class BestEpoch(NamedTuple):
    """The first epoch end with the lowest validation loss so far."""

    step: int = 0
    epoch: int = 0
    loss: float = math.inf


def find_best_epoch(best: BestEpoch, steps: Array, epochs: Array, losses: Array) -> BestEpoch:
    """`best` precedes the epoch ends in the arrays. A NaN loss never improves on it."""
    if not (losses < best.loss).any():
        return best
    index = np.nanargmin(losses)
    return BestEpoch(int(steps[index]), int(epochs[index]), float(losses[index]))


def flag_stopping_epochs(
    rule: EarlyStopping, best: BestEpoch, epochs: Array, losses: Array
) -> NDArray[np.bool_]:
    """For each epoch end, whether the lowest loss until then is old enough to stop."""
    earlier_minima = np.minimum.accumulate(np.append(best.loss, losses))[:-1]
    best_epochs = np.maximum.accumulate(np.where(losses < earlier_minima, epochs, best.epoch))
    flags: NDArray[np.bool_] = epochs - best_epochs >= rule.epochs_without_improvement
    return flags
