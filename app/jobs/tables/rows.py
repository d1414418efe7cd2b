"""Parses the named rows of a prediction request into raw values."""

import math
from functools import lru_cache

import numpy as np

from app.schemas.inspection import ImputedCell, NamedRow
from engine.arrays import Array
from engine.data.cells import AMBIGUOUS_NUMBER, format_cell, strip_number_formatting
from engine.data.dataset import Dataset
from engine.data.preprocessing import Input
from engine.errors import InputError

MAX_REPORTED_IMPUTATIONS = 100


def list_input_columns(data: Dataset) -> tuple[Input, ...]:
    """Data that is not from a table has the columns x1, x2 and so on."""
    if data.preprocessor:
        return data.preprocessor.inputs
    return tuple(Input(f"x{index + 1}") for index in range(data.raw.shape[1]))


def list_ignored_columns(data: Dataset) -> list[str]:
    """The names that a row may have besides the inputs'."""
    if not (preprocessor := data.preprocessor):
        return []
    # The last two are what csv and pandas call a first column of row names.
    return [
        preprocessor.target.name,
        *(excluded.column for excluded in preprocessor.left_out),
        "",
        "Unnamed: 0",
    ]


def parse_rows(data: Dataset, rows: list[NamedRow]) -> tuple[Array, list[ImputedCell]]:
    """Returns the raw matrix, and the first cells whose values will be imputed."""
    inputs = list_input_columns(data)
    known_names = {*(column.name for column in inputs), *list_ignored_columns(data)}
    rows = [
        row if row.keys() <= known_names else _normalize_keys(row, known_names, index)
        for index, row in enumerate(rows)
    ]
    raw = np.column_stack([_parse_column(column, rows) for column in inputs])
    imputed_cells = []
    for row_index, index in np.argwhere(np.isnan(raw))[:MAX_REPORTED_IMPUTATIONS].tolist():
        column = inputs[index]
        if not data.preprocessor:
            raise InputError(
                ("rows", row_index, column.name), "missing-variable", names=column.name
            )
        text = format_cell(rows[row_index].get(column.name))
        is_unseen = column.categories and not column.cell_format.is_missing(text)
        imputed_cells.append(
            ImputedCell(row=row_index, column=column.name, reason="unseen" if is_unseen else "gap")
        )
    return raw, imputed_cells


def describe_row(data: Dataset, raw: Array) -> dict[str, float | str | None]:
    """One raw row by column: a number, a label, or None for a missing value."""
    return {
        column.name: None
        if math.isnan(value)
        else column.categories[int(value)]
        if column.categories
        else value
        for column, value in zip(list_input_columns(data), raw.tolist(), strict=True)
    }


def _normalize_keys(row: NamedRow, known_names: set[str], index: int) -> NamedRow:
    """A header may have spaces around its names."""
    for name in row:
        if format_cell(name) not in known_names:
            raise InputError(("rows", index, name), "no-column", name=name)
    return {format_cell(name): cell for name, cell in row.items()}


def _parse_column(column: Input, rows: list[NamedRow]) -> list[float]:
    cell_format, cells = column.cell_format, [row.get(column.name) for row in rows]
    if column.categories:
        find_label = lru_cache(maxsize=None, typed=True)(
            cell_format.create_label_finder(column.categories)
        )
        return [math.nan if code is None else code for code in map(find_label, cells)]
    numbers = []
    for index, cell in enumerate(cells):
        if (value := cell_format.parse_number(cell)) is None:
            text = format_cell(cell)[:40]
            is_ambiguous = AMBIGUOUS_NUMBER.fullmatch(strip_number_formatting(text))
            reason = "ambiguous-number" if is_ambiguous else "not-a-number"
            raise InputError(("rows", index, column.name), reason, name=column.name, text=text)
        numbers.append(value)
    return numbers
