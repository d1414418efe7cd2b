"""A model that is only a list of (W, b), which the user's own code updates."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from glassnet.arrays import WeightLayout, Weights, copy_weights, to_array
from glassnet.encoding import encode_data
from glassnet.errors import ModelError
from glassnet.models.base import describe_layers


class PlainModel:
    """`layers` is kept by reference, so updates in place are seen."""

    def __init__(
        self,
        layers: Sequence[Any],
        data: dict[str, Any],
        activations: str | Sequence[str] | None,
        loss: str | None,
        layout: WeightLayout,
    ) -> None:
        self.layers, self._layout = layers, layout
        try:
            weights = self.read_weights()
            unit_counts = [len(b) for _, b in weights]
            output_count = unit_counts[-1]
        except (ValueError, TypeError, LookupError) as error:
            raise ModelError(f"Expected a list of (W, b), one for each layer: {error}") from None
        for number, (W, b) in enumerate(weights, 1):
            if W.ndim != 2 or len(W) != len(b):
                raise ModelError(
                    f"In layer {number}, W does not have a row for each of the {len(b)} biases. "
                    'For x @ W, pass layout="inputs_by_units".'
                )
        names = (
            [activations] * len(weights)
            if isinstance(activations, str)
            else list(activations or ())
        )
        if len(names) != len(weights):
            raise ModelError(
                f"activations must name the activation of each of the {len(weights)} layers."
            )
        encoded_data, self.encoder = encode_data(data, output_count)
        self.fields: dict[str, Any] = {
            "layers": describe_layers(unit_counts, names),
            "data": encoded_data,
            "loss": loss,
            "dtype": "float32" if any(W.dtype == np.float32 for W, _ in weights) else "float64",
        }

    def read_weights(self) -> Weights:
        return copy_weights(self.layers, self._layout)

    def copy_gradients(self, gradients: Sequence[Any]) -> Weights:
        return copy_weights(gradients, self._layout)

    def read_fingerprint(self) -> bytes:
        last = self.layers[-1]
        return to_array(
            last["b"]
            if isinstance(last, dict)
            else last[1]
            if isinstance(last, tuple | list)
            else last
        ).tobytes()

    def predict(self, sample_count: int) -> None:
        return None
