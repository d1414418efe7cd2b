"""The loss curve: one row for each bucket of epochs, and at most about 2,000 rows.

A row holds the metrics at the bucket's last epoch end, and the range of each loss in the bucket.
NaN represents a metric that does not apply. Only data with a validation split has the columns
after `BASE_COLUMNS`; the last two of them are the step and the epoch of `validation_loss_min`.
"""

import math

import numpy as np

from engine.arrays import Array
from engine.training.metrics import Metrics

MAX_BUCKETS = 2_000
MAX_LOGGED_ROWS = 2_000
MAX_ROWS = MAX_LOGGED_ROWS + MAX_BUCKETS + 2  # Training here can follow logged steps.
POINT_COLUMNS = ("step", "epoch", *Metrics._fields)
BASE_COLUMNS = (
    *("step", "epoch", "train_loss", "test_loss", "train_accuracy", "test_accuracy", "penalty"),
    *("train_loss_min", "test_loss_min", "train_loss_max", "test_loss_max"),
)
COLUMNS = (
    *BASE_COLUMNS,
    *("validation_loss", "validation_accuracy", "validation_loss_min", "validation_loss_max"),
)
STEP, EPOCH, TRAIN_LOSS, TEST_LOSS = range(4)
VALIDATION_LOSS, _, VALIDATION_MIN, _VALIDATION_MAX, MIN_STEP, MIN_EPOCH = range(
    len(BASE_COLUMNS), len(COLUMNS) + 2
)
POINT_LENGTH = len(POINT_COLUMNS)
_MINIMA, _MAXIMA = slice(7, 9), slice(9, 11)
# For each column of a new row, the column of the point that it copies.
_SOURCE_COLUMNS = np.array(
    [
        POINT_COLUMNS.index(name.removesuffix("_min").removesuffix("_max"))
        for name in (*COLUMNS, "step", "epoch")
    ]
)


def count_columns(has_validation: bool) -> int:
    return len(_SOURCE_COLUMNS if has_validation else BASE_COLUMNS)


def create_rows(epoch_ends: Array, has_validation: bool) -> Array:
    """Each of `epoch_ends` has the `POINT_COLUMNS`, and becomes a bucket."""
    return epoch_ends.take(_SOURCE_COLUMNS[: count_columns(has_validation)], axis=1)


def is_valid(rows: Array, step: int, epoch: int) -> bool:
    """Whether imported rows could be the curve of a run that is at `step` and `epoch`."""
    counters = np.vstack([[0, 0], rows[:, [STEP, EPOCH]], [step, epoch]])
    is_ordered = (np.diff(counters, axis=0) >= 0).all() and not (counters % 1).any()
    required_names = "train_loss", "penalty", "train_loss_min", "train_loss_max"
    required_columns = [*map(COLUMNS.index, required_names)]
    if rows.shape[1] > MIN_STEP:
        required_columns += [VALIDATION_MIN, MIN_STEP, MIN_EPOCH]
        is_ordered &= ((rows[:, MIN_STEP:] >= 0) & (rows[:, MIN_STEP:] <= counters[1:-1])).all()
    return bool(
        is_ordered and not np.isinf(rows).any() and not np.isnan(rows[:, required_columns]).any()
    )


def append_rows(curve: Array, rows: Array) -> Array:
    """Buckets depend on the epoch alone, so the curve is independent of slice boundaries."""
    if not len(rows):
        return curve
    bucket_width = _get_bucket_width(rows[-1, EPOCH])
    complete_count = len(curve) - 1 if bucket_width == _get_bucket_width(curve[-1, EPOCH]) else 0
    return np.concatenate(
        [
            curve[:complete_count],
            _merge_buckets(np.concatenate([curve[complete_count:], rows]), bucket_width),
        ]
    )


def condense_rows(curve: Array, max_buckets: int) -> Array:
    """The first row, and the others merged into about `max_buckets` buckets."""
    if len(curve) <= max_buckets + 1:
        return curve
    bucket_width = max(1, math.ceil((curve[-1, EPOCH] - curve[0, EPOCH]) / max_buckets))
    return np.concatenate([curve[:1], _merge_buckets(curve[1:], bucket_width)])


def _get_bucket_width(epoch_count: float) -> int:
    return 1 << (max(int(epoch_count) - 1, 0) // MAX_BUCKETS).bit_length()


def _merge_buckets(rows: Array, bucket_width: int) -> Array:
    if bucket_width == 1:
        return rows
    _, first_indices, counts = np.unique(
        np.ceil(rows[:, EPOCH] / bucket_width), return_index=True, return_counts=True
    )
    merged_rows: Array = rows[first_indices + counts - 1]
    merged_rows[:, _MINIMA] = np.minimum.reduceat(rows[:, _MINIMA], first_indices)
    merged_rows[:, _MAXIMA] = np.maximum.reduceat(rows[:, _MAXIMA], first_indices)
    if rows.shape[1] > MIN_STEP:
        bucket_indices = np.repeat(np.arange(len(counts)), counts)
        lowest_rows = rows[np.lexsort((rows[:, VALIDATION_MIN], bucket_indices))[first_indices]]
        columns = [VALIDATION_MIN, MIN_STEP, MIN_EPOCH]
        merged_rows[:, columns] = lowest_rows[:, columns]
        merged_rows[:, _VALIDATION_MAX] = np.maximum.reduceat(
            rows[:, _VALIDATION_MAX], first_indices
        )
    return merged_rows
