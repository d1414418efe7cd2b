"""A table of named columns, and the data set that is prepared from it."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from engine.arrays import Array, Indices
from engine.data.cells import CellFormat
from engine.data.dataset import Dataset, convert_to_compact_dtype, encode_classes
from engine.data.preprocessing import Input, LeftOut, Preprocessor, Reason, Target
from engine.data.splitting import SplitSettings, split_samples

Kind = Literal["number", "category", "text"]


@dataclass(frozen=True, eq=False)
class Column:
    """`values` are numbers, or indices into `categories`. NaN is a missing value.

    `left_out` is the reason why the column is excluded from the default inputs.
    """

    name: str
    kind: Kind
    values: Array
    categories: tuple[str, ...] = ()
    left_out: Reason | None = None
    cell_format: CellFormat = field(default=CellFormat())

    @property
    def distinct_values(self) -> Array:
        return np.unique(self.values[~np.isnan(self.values)])


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class ColumnSelection:
    """The input and target columns to use. `image` is (side length, maximum pixel value)."""

    inputs: list[Column]
    target: Column
    is_classification: bool
    left_out: tuple[LeftOut, ...] = ()
    image: tuple[int, int] | None = None


def is_numbered_target(name: str) -> bool:
    return re.fullmatch(r"(?i)(?:y|target|label)_?\d+", name) is not None


def prepare_dataset(name: str, selection: ColumnSelection, split: SplitSettings) -> Dataset:
    """Means, standard deviations and categories are fitted on the training split alone."""
    labelled_rows = np.flatnonzero(~np.isnan(selection.target.values))
    targets = selection.target.values[labelled_rows]
    groups = (
        np.searchsorted(selection.target.distinct_values, targets) * selection.is_classification
    )
    order, train_count, validation_count = split_samples(groups, split)
    rows = labelled_rows[order]

    raw = np.empty((len(rows), len(selection.inputs)), np.uint8 if selection.image else float)
    inputs, unseen_labels = [], []
    for index, column in enumerate(selection.inputs):
        if selection.image:
            spec, raw[:, index] = (
                Input(column.name, scale=float(selection.image[1])),
                column.values[rows],
            )
        else:
            spec, raw[:, index] = _fit_input(column, rows, train_count)
        inputs.append(spec)
        if column.categories:
            codes = column.values[rows].astype(float)
            unseen_rows = np.flatnonzero(np.isnan(raw[:, index]) & ~np.isnan(codes)).tolist()
            unseen_labels += [
                (index, row, column.categories[int(codes[row])]) for row in unseen_rows
            ]

    if selection.is_classification:
        target = Target(selection.target.name, _list_labels(selection.target))
        y = encode_classes(groups[order], len(target.labels))
    else:
        target = Target(
            selection.target.name, (), *_compute_centre_and_scale(targets[order][:train_count])
        )
        y = (targets[order, None] - target.centre) / target.scale
    preprocessor = Preprocessor(
        name,
        tuple(inputs),
        target,
        selection.left_out,
        rows_without_target=len(selection.target.values) - len(labelled_rows),
        image_side=selection.image[0] if selection.image else 0,
    )
    return Dataset(
        convert_to_compact_dtype(raw),
        y,
        train_count,
        len(target.labels),
        preprocessor=preprocessor,
        row_order=order,
        unseen_labels=tuple(unseen_labels),
        validation_count=validation_count,
    )


def resplit_dataset(data: Dataset, split: SplitSettings) -> Dataset:
    """Splits and preprocesses the rows of `data` again, without the original table."""
    preprocessor = data.preprocessor
    assert preprocessor
    order = np.arange(len(data)) if data.row_order is None else np.argsort(data.row_order)
    inputs = []
    for index, spec in enumerate(preprocessor.inputs):
        values, categories = data.raw[:, index].astype(float), spec.categories
        unseen_labels_by_row = {
            row: label for column, row, label in data.unseen_labels if column == index
        }
        if unseen_labels_by_row:
            categories = tuple(
                sorted({*categories, *unseen_labels_by_row.values()}, key=get_label_sort_key)
            )
            codes = {label: code for code, label in enumerate(categories)}
            is_present = ~np.isnan(values)
            values[is_present] = np.array([codes[label] for label in spec.categories])[
                values[is_present].astype(int)
            ]
            values[list(unseen_labels_by_row)] = [
                codes[label] for label in unseen_labels_by_row.values()
            ]
        kind: Kind = "category" if categories else "number"
        inputs.append(Column(spec.name, kind, values[order], categories, None, spec.cell_format))
    target = Column(preprocessor.target.name, "number", data.target_values.astype(float)[order])
    selection = ColumnSelection(inputs, target, data.classes > 0, preprocessor.left_out)
    result = prepare_dataset(preprocessor.table_name, selection, split)
    assert result.preprocessor
    labelled_target = replace(result.preprocessor.target, labels=preprocessor.target.labels)
    rows_without_target = preprocessor.rows_without_target
    return replace(
        result,
        preprocessor=replace(
            result.preprocessor, target=labelled_target, rows_without_target=rows_without_target
        ),
    )


def get_label_sort_key(label: str) -> tuple[float, str]:
    """Numbers by value, then other labels alphabetically."""
    value = CellFormat(has_grouping=True).parse_number(label) if label[0].isdigit() else None
    return np.inf if value is None else value, label.casefold()


def _fit_input(column: Column, rows: Indices, train_count: int) -> tuple[Input, Array]:
    values = column.values[rows].astype(float)
    train_values = values[:train_count][~np.isnan(values[:train_count])]
    if column.kind == "number":
        return Input(
            column.name, *_compute_centre_and_scale(train_values), cell_format=column.cell_format
        ), values
    # With no category in the training split, one is kept so that the input still exists.
    codes = np.unique(train_values) if len(train_values) else np.zeros(1)
    categories = tuple(column.categories[int(code)] for code in codes)
    indices = np.where(np.isin(values, codes), np.searchsorted(codes, values), np.nan)
    return Input(column.name, categories=categories, cell_format=column.cell_format), indices


def _compute_centre_and_scale(values: Array) -> tuple[float, float]:
    """A constant is detected by min == max, because rounding can make its std nonzero."""
    if not len(values) or values.min() == values.max():
        return float(values[0]) if len(values) else 0.0, 1.0
    centre = float(values.mean())
    max_deviation = float(np.abs(values - centre).max())  # Scaling avoids underflow in std.
    return centre, max_deviation * float(((values - centre) / max_deviation).std())


def _list_labels(target: Column) -> tuple[int | float | str, ...]:
    values = target.distinct_values.astype(float).tolist()
    if target.kind != "number":
        return tuple(target.categories[int(code)] for code in values)
    return tuple(int(v) if v.is_integer() and abs(v) < 2**53 else v for v in values)
