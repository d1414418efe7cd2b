"""Turns the user's samples into the API's matrices, in the same way for each later call."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from glassnet.arrays import Array, is_binary, is_single_label, to_array, to_samples
from glassnet.errors import InputError

MAX_CLASSES = 100


@dataclass(frozen=True)
class Encoder:
    """`labels` are the classes in output order, and `columns` those of a data frame."""

    labels: Array | None = None
    columns: tuple[Any, ...] = ()

    def encode_inputs(self, x: Any, width: int | None = None, name: str = "x") -> Array:
        if self.columns and hasattr(x, "columns") and tuple(x.columns) != self.columns:
            if set(x.columns) != set(self.columns):
                raise InputError(f"{name} must have the columns {list(self.columns)}.", name)
            x = x[list(self.columns)]
        return to_samples(x, name, width)

    def encode_targets(self, y: Any, output_count: int | None, sample_count: int) -> Array:
        """One label for each sample becomes a one-hot row, or 0 or 1 for a single output."""
        array = np.atleast_1d(to_array(y))
        if sample_count == 1 and array.size > 1:
            return to_samples(array.reshape(1, -1), "y")
        labels = self.labels
        if labels is None and output_count and output_count > 1:
            labels = np.arange(output_count)
        # A float column of 0 and 1 is what `get_data` gives, whatever the labels are.
        is_encoded = array.ndim == 2 and array.dtype.kind == "f" and output_count == 1
        if labels is None or array.size != len(array) or (is_encoded and is_binary(array)):
            return to_samples(array, "y")
        one_hot = (array.reshape(-1, 1) == labels).astype(float)
        if unknown := array.ravel()[~one_hot.any(axis=1)].tolist():
            raise InputError(f"y has {unknown[0]!r}, but the classes are {labels.tolist()}.", "y")
        return one_hot[:, 1:] if len(labels) == 2 and output_count != 2 else one_hot


def encode_data(
    data: dict[str, Any], output_count: int | None, labels: Array | None = None
) -> tuple[dict[str, Any], Encoder]:
    """The `data` field. Images as samples × rows × columns also set `image_shape`."""
    data = {name: value for name, value in data.items() if value is not None}
    if "x" not in data or "y" not in data:
        return data, Encoder()
    target_names = [name for name in ("y", "y_test") if name in data]
    if labels is None:
        labels = _find_labels(
            [np.atleast_1d(to_array(data[name])) for name in target_names], output_count
        )
    encoder = Encoder(labels, tuple(getattr(data["x"], "columns", ())))
    image_shape = [size for size in to_array(data["x"]).shape[1:] if size > 1]
    for name in data.keys() & {"x", "x_test"}:
        data[name] = encoder.encode_inputs(data[name], name=name)
    for name in target_names:
        data[name] = encoder.encode_targets(
            data[name], output_count, len(data.get(name.replace("y", "x"), ()))
        )
    if len(image_shape) == 2 and is_single_label(data["y"]):
        data.setdefault("image_shape", image_shape)
    return data, encoder


def _find_labels(targets: list[Array], output_count: int | None) -> Array | None:
    """The sorted labels, or None if the targets are numbers to predict, or the outputs' indices.

    Without `output_count`, a vector of integers is labels, and one of floats is not.
    """
    if any(target.size != len(target) for target in targets):
        return None
    values = np.concatenate([target.ravel() for target in targets])
    if values.dtype.kind in "biuf":
        is_vector_of_integers = values.dtype.kind in "iu" and targets[0].ndim == 1
        is_index = np.isin(values, np.arange(output_count or 2)).all()
        if is_index or output_count == 1 or not (output_count or is_vector_of_integers):
            return None
    labels = np.unique(values)
    if output_count and len(labels) != max(2, output_count):
        raise InputError(
            f"y has {len(labels)} labels, but the model has {output_count} outputs.", "y"
        )
    if not 2 <= len(labels) <= MAX_CLASSES:
        message = (
            f"y has {len(labels)} labels; expected 2 to {MAX_CLASSES}. For regression, pass floats."
        )
        raise InputError(message, "y")
    return labels
