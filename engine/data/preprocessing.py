"""The transforms from a table's raw values to network inputs, and from outputs to targets."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from engine.arrays import Array, ignore_float_errors
from engine.data.cells import CellFormat

Reason = Literal["id", "text", "empty", "other_target", "not_chosen"]


@dataclass(frozen=True)
class Input:
    """A number v is standardized to (v − centre) / scale. A category is one-hot encoded.

    A raw category is its index in `categories`. NaN is a missing value or an unseen category, and
    is encoded as 0: the mean for a number, and all zeros for a category.
    """

    name: str
    centre: float = 0.0
    scale: float = 1.0
    categories: tuple[str, ...] = ()
    cell_format: CellFormat = field(default=CellFormat(), repr=False)

    @property
    def units(self) -> int:
        return len(self.categories) or 1


@dataclass(frozen=True)
class Target:
    """Classes have `labels`. For regression, an output a represents a · scale + centre."""

    name: str
    labels: tuple[int | float | str, ...] = ()
    centre: float = 0.0
    scale: float = 1.0


@dataclass(frozen=True)
class LeftOut:
    column: str
    reason: Reason


@dataclass(frozen=True)
class Preprocessor:
    """`image_side` is 0 unless the inputs are the pixels of an image, row by row.

    An image that is not square has an `image_shape`, and is shown padded to its longer side.
    """

    table_name: str
    inputs: tuple[Input, ...]
    target: Target
    left_out: tuple[LeftOut, ...] = ()
    rows_without_target: int = 0
    image_side: int = 0
    image_shape: tuple[int, ...] | None = None

    def __repr__(self) -> str:
        """Part of `Dataset.key`, which is stored, so it must not change with the class name."""
        values = ", ".join(
            f"{name}={value!r}" for name, value in vars(self).items() if value is not None
        )
        return f"Preparation({values})"

    @ignore_float_errors
    def encode(self, raw: Array) -> Array:
        """samples × columns → samples × inputs"""
        centres, scales = np.array([(spec.centre, spec.scale) for spec in self.inputs]).T
        x: Array = (raw - centres) / scales
        x[np.isnan(x)] = 0
        if not any(spec.categories for spec in self.inputs):
            return x
        return np.hstack(
            [
                raw[:, [index]] == np.arange(spec.units) if spec.categories else x[:, [index]]
                for index, spec in enumerate(self.inputs)
            ],
            dtype=float,
        )


def create_image_preprocessor(row_count: int, column_count: int, classes: int) -> Preprocessor:
    """Marks given inputs as pixels, and leaves their values unchanged."""
    return Preprocessor(
        "",
        tuple(Input(f"x{index + 1}") for index in range(row_count * column_count)),
        Target("y", tuple(range(classes))),
        image_side=max(row_count, column_count),
        image_shape=None if row_count == column_count else (row_count, column_count),
    )
