"""Detects a challenge's hidden rows in another table or network."""

import zlib
from collections import Counter
from collections.abc import Sequence

import numpy as np

from app.domain.codec import decode
from engine.arrays import Array
from engine.data.cells import CellFormat, fold_label
from engine.data.dataset import Dataset

Columns = dict[str, Array]


def reveals_hidden_rows(public: Dataset, hidden: Dataset, content: Dataset | bytes) -> bool:
    """`content` is a data set or an encoded table. Row order and missing values are ignored."""
    challenge_columns = _read_dataset(public, hidden)
    other_columns = _read_table(content) if isinstance(content, bytes) else _read_dataset(content)
    shared_names = [name for name in challenge_columns if name in other_columns]
    if not shared_names or 2 * len(shared_names) < min(len(challenge_columns), len(other_columns)):
        return False
    # A missing-value code may be parsed as a number in one table and as NaN in the other.
    names = [
        name
        for name in shared_names
        if not np.isnan(challenge_columns[name].sum() + other_columns[name].sum())
    ] or shared_names
    challenge_rows, other_rows = (
        _hash_rows(challenge_columns, names),
        Counter(_hash_rows(other_columns, names)),
    )
    if len(set(challenge_rows)) > 0.5 * len(challenge_rows):
        return (Counter(challenge_rows[len(public) :]) & other_rows).total() > 0.5 * len(hidden)
    # With few distinct rows, any similar table contains most of them, so require nearly all.
    return (Counter(challenge_rows) & other_rows).total() >= 0.97 * len(challenge_rows)


def _read_table(value: bytes) -> Columns:
    columns = (column for column in decode(value).columns if column.kind != "text")
    return {column.name: _decode_labels(column.values, column.categories) for column in columns}


def _read_dataset(*parts: Dataset) -> Columns:
    inputs = parts[0].preprocessor.inputs if parts[0].preprocessor else ()
    raw = np.concatenate([part.raw for part in parts])
    return {
        spec.name: _decode_labels(raw[:, index], spec.categories)
        for index, spec in enumerate(inputs)
    }


def _decode_labels(values: Array, labels: Sequence[str]) -> Array:
    """Each label becomes a number that does not depend on the other labels."""
    if not labels:
        return values.astype(float)
    codes = [
        zlib.crc32(fold_label(label).encode()) if number is None else number
        for label, number in zip(labels, map(CellFormat().parse_number, labels), strict=True)
    ]
    decoded: Array = np.array([*codes, np.nan])[np.nan_to_num(values, nan=-1).astype(int)]
    return decoded


def _hash_rows(columns: Columns, names: list[str]) -> list[int]:
    rows = np.column_stack([np.nan_to_num(columns[name], nan=np.inf) for name in names])
    return [hash(row.tobytes()) for row in rows]
