"""What the client needs from any model."""

from collections.abc import Sequence
from typing import Any, Protocol

from glassnet.arrays import Array, Weights
from glassnet.encoding import Encoder


class Model(Protocol):
    """`fields` are those of `POST /networks`, without `weights`."""

    fields: dict[str, Any]
    encoder: Encoder

    def read_weights(self) -> Weights | None:
        """A copy of the current weights, or None before the model has any."""

    def copy_gradients(self, gradients: Sequence[Any]) -> Weights:
        """From the library's own form. Raises ValueError if they cannot be checked."""

    def read_fingerprint(self) -> object:
        """A cheap value that changes with each update."""

    def predict(self, sample_count: int) -> Array | None:
        """The model's own outputs for the first samples, or None if it has no forward pass."""


def describe_layers(unit_counts: list[int], activations: list[str]) -> list[dict[str, Any]]:
    return [
        {"units": units, "activation": activation}
        for units, activation in zip(unit_counts, activations, strict=True)
    ]
