"""Converts what users have (lists, arrays, data frames, tensors) to the API's matrices."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from glassnet.errors import InputError

Array = NDArray[Any]
Weights = list[tuple[Array, Array]]
WeightLayout = Literal["units_by_inputs", "inputs_by_units"]


def to_array(values: Any) -> Array:
    """May share memory with `values`."""
    if hasattr(values, "detach"):  # A tensor, which may need a gradient or be on a GPU.
        return np.asarray(values.detach().cpu().numpy())
    return np.asarray(values.toarray() if hasattr(values, "toarray") else values)


def to_samples(values: Any, name: str, width: int | None = None) -> Array:
    """samples × columns. A vector is one sample if it has `width` items, and otherwise a column."""
    try:
        array = to_array(values)
        if array.dtype not in (np.float32, np.float64, np.uint8):
            array = array.astype(float)
    except (ValueError, TypeError) as error:
        raise InputError(f"{name} must be a rectangular array of numbers: {error}", name) from None
    if not array.size:
        raise InputError(f"{name} is empty.", name)
    if array.ndim == 0 or array.shape == (width,):
        return array.reshape(1, -1)
    return array.reshape(len(array), -1)


def is_binary(y: Array) -> bool:
    return bool(((y == 0) | (y == 1)).all())


def is_single_label(y: Array) -> bool:
    return is_binary(y) and (y.shape[1] == 1 or bool((y.sum(axis=1) == 1).all()))


def copy_weights(layers: Iterable[Any], layout: WeightLayout = "units_by_inputs") -> Weights:
    """From (W, b) pairs, the API's objects, or a flat list of W, b, W, b and so on."""
    items = [(layer["W"], layer["b"]) if isinstance(layer, dict) else layer for layer in layers]
    if items and not isinstance(items[0], tuple | list):
        items = list(zip(items[::2], items[1::2], strict=True))
    arrays = ((to_array(W), to_array(b)) for W, b in items)
    return [(np.array(W.T if layout == "inputs_by_units" else W), b.flatten()) for W, b in arrays]


def describe_weights(weights: Weights) -> list[dict[str, Array]]:
    return [{"W": W, "b": b} for W, b in weights]
