"""Samples, their targets and their split."""

import hashlib
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal

import numpy as np

from engine.arrays import Array, DType, Indices
from engine.data.cells import CellFormat
from engine.data.features import compute_features
from engine.data.preprocessing import Preprocessor

SplitName = Literal["train", "validation", "test"]


@dataclass(frozen=True, eq=False)
class Dataset:
    """The first `train_count` rows are the training split. The next `validation_count` are the
    validation split, and the rest are the test split.

    raw      samples × columns, before preprocessing: points, a table's values, or x itself
    y        samples × outputs: 0 or 1 for two classes, one-hot for more
    classes  the number of classes; 0 for regression

    `features` makes x from points in the plane, and `preprocessor` makes it from a table.
    To split a table again, `row_order` has each sample's index in it, and `unseen_labels` the
    column, sample and label of each cell that `raw` lacks because no training sample has it.
    """

    raw: Array
    y: Array
    train_count: int
    classes: int
    features: tuple[str, ...] = ()
    preprocessor: Preprocessor | None = None
    row_order: Indices | None = None
    unseen_labels: tuple[tuple[int, int, str], ...] = ()
    validation_count: int = 0

    def __len__(self) -> int:
        return len(self.y)

    @property
    def test_count(self) -> int:
        return len(self) - self.train_count - self.validation_count

    @property
    def is_curve(self) -> bool:
        """Whether this is a regression of one target on one number."""
        return not self.classes and self.inputs == self.raw.shape[1] == self.y.shape[1] == 1

    def get_rows(self, split: SplitName) -> range:
        test_start = self.train_count + self.validation_count
        return {
            "train": range(self.train_count),
            "validation": range(self.train_count, test_start),
            "test": range(test_start, len(self)),
        }[split]

    @cached_property
    def x(self) -> Array:
        """samples × inputs: a⁽⁰⁾, the input of the first layer."""
        return self.encode_inputs(self.raw)

    @cached_property
    def inputs(self) -> int:
        if self.preprocessor:
            return sum(spec.units for spec in self.preprocessor.inputs)
        return len(self.features) or self.raw.shape[1]

    @property
    def image_side(self) -> int:
        return self.preprocessor.image_side if self.preprocessor else 0

    def encode_inputs(self, raw: Array) -> Array:
        if self.preprocessor:
            return self.preprocessor.encode(raw)
        return compute_features(raw, self.features) if self.features else raw

    def to_target_units(self, outputs: Array) -> Array:
        """A regression's outputs or targets in the target column's original units."""
        if self.classes or not self.preprocessor:
            return outputs
        target = self.preprocessor.target
        scaled: Array = outputs.astype(float) * target.scale + target.centre
        return scaled

    @cached_property
    def labels(self) -> Indices | None:
        return decode_classes(self.y.T) if self.classes else None

    @property
    def target_values(self) -> Array | Indices:
        """Each sample's class, or else its first target in original units."""
        return self.to_target_units(self.y[:, 0]) if self.labels is None else self.labels

    @cached_property
    def key(self) -> str:
        """A content hash, so that equal data sets are cached and stored once."""
        identity = self.raw.shape, self.train_count, self.classes, self.features, self.preprocessor
        digest = hashlib.sha256(ascii(identity).encode())
        for index, spec in enumerate(self.preprocessor.inputs if self.preprocessor else ()):
            if spec.cell_format != CellFormat():  # Stored keys do not include the default.
                digest.update(ascii((index, spec.cell_format)).encode())
        if self.validation_count:
            digest.update(ascii(self.validation_count).encode())
        for array in (self.raw, self.y):
            digest.update(array.tobytes())
        return digest.hexdigest()

    @property
    def nbytes(self) -> int:
        return self.raw.nbytes + self.y.nbytes

    def get_table(self, dtype: DType) -> Array:
        """[x | y] in the network's precision, with a row for each sample."""
        if dtype not in self._tables:
            self._tables[dtype] = np.ascontiguousarray(np.hstack([self.x, self.y], dtype=dtype))
        return self._tables[dtype]

    @cached_property
    def _tables(self) -> dict[DType, Array]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        # Cached properties are faster to recompute than to pickle, except for `key`.
        return {field.name: getattr(self, field.name) for field in fields(self)} | {"key": self.key}


def decode_classes(outputs: Array) -> Indices:
    """outputs × samples → class indices: the argmax, or whether a single output exceeds ½."""
    if len(outputs) == 1:
        thresholded: Indices = (outputs[0] > 0.5).astype(np.intp)
        return thresholded
    argmax: Indices = outputs.argmax(axis=0)
    return argmax


def encode_classes(labels: Indices, classes: int) -> Array:
    """Class indices → samples × outputs."""
    return labels[:, None].astype(float) if classes == 2 else np.eye(classes)[labels]


def create_dataset(x: Array, y: Array) -> Dataset:
    """No preprocessing and no test split. Binary or one-hot targets imply classification."""
    output_count = y.shape[1]
    is_single_label = output_count == 1 or bool((y.sum(axis=1) == 1).all())
    is_classification = is_single_label and bool(((y == 0) | (y == 1)).all())
    return Dataset(x, y, len(x), max(output_count, 2) if is_classification else 0)


def convert_to_compact_dtype(raw: Array) -> Array:
    """Converts `raw` to uint8 if that is lossless, which makes image data 8 times smaller."""
    if raw.dtype == np.uint8:
        return raw
    as_bytes: Array = np.nan_to_num(raw).clip(0, 255).astype(np.uint8)
    return as_bytes if np.array_equal(as_bytes, raw) else raw
