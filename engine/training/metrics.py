"""Loss and accuracy on each split."""

import math
from typing import NamedTuple, Self

from engine.arrays import Array, Scalar
from engine.data.dataset import decode_classes
from engine.nn.network import Network
from engine.nn.propagation import compute_losses, forward


class Metrics(NamedTuple):
    """Losses are means over the samples, without the penalty. None means not applicable."""

    train_loss: float
    test_loss: float | None
    train_accuracy: float | None
    test_accuracy: float | None
    penalty: float
    validation_loss: float | None = None
    validation_accuracy: float | None = None

    @classmethod
    def from_row(cls, row: Array) -> Self:
        """From the first items of `row`, where NaN means not applicable."""
        return cls._make(
            None if math.isnan(value) else value for value in row[: len(cls._fields)].tolist()
        )


def evaluate_samples(
    network: Network, parameters: Array, x: Array, y: Array
) -> tuple[Scalar, Scalar]:
    """The sum of the samples' losses, and the number whose predicted class is correct."""
    output = forward(network, parameters, x)[-1]
    is_correct = decode_classes(output.a) == decode_classes(y)
    return compute_losses(network, output, y).sum(), is_correct.sum()
