"""Parses an uploaded file into a table and its preview."""

import math
from collections.abc import Sequence

import numpy as np

from app.jobs.tables.columns import parse_columns
from app.jobs.tables.layout import Layout, detect_layout
from app.jobs.tables.notes import Notes
from app.jobs.tables.planning import (
    infer_target,
    is_classification_target,
    is_task_uncertain,
    select_columns,
)
from app.jobs.tables.sheet import Sheet
from app.jobs.tables.text import read_text
from app.schemas.data import TableData
from app.schemas.tables import ColumnSummary, DetectedFormat, ParseOptions, Suggestion, TablePreview
from engine.data.cells import format_cell
from engine.data.table import Column, Table
from engine.errors import InputError

PREVIEW_ROWS = 8
PREVIEW_CATEGORIES = 10
ZIP_SIGNATURE, OLE_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # OLE: XLS, or encrypted XLSX.


def read_table(
    name: str, content: bytes, options: ParseOptions, encodings: Sequence[str]
) -> tuple[Table, TablePreview]:
    """`encodings` are the preferred candidates for a text file that is not Unicode."""
    notes = Notes()
    sheet = read_sheet(content, options, encodings, notes)
    if sheet.encoding and not options.encoding and not sheet.encoding.startswith("utf"):
        notes.add("encoding-guessed")
    layout = detect_layout(sheet.rows, options, notes)
    sheet.rows.clear()  # The cells are in the columns now.
    table = Table(name, tuple(parse_columns(layout, options, sheet.separator == ";", notes)))
    if is_task_uncertain(target := infer_target(table)):
        notes.add("task-guessed", target.name)
    return table, TablePreview(
        rows=len(layout.row_numbers),
        columns=[_summarize_column(column) for column in table.columns],
        first_rows=_list_preview_rows(table, layout),
        suggested=_build_suggestion(table),
        notes=notes,
        understood=DetectedFormat(
            header=layout.header,
            encoding=sheet.encoding,
            separator=sheet.separator,
            sheet=sheet.name,
            sheets=list(sheet.names),
        ),
        reading=options,
    )


def read_sheet(
    content: bytes, options: ParseOptions, encodings: Sequence[str], notes: Notes
) -> Sheet:
    if content.startswith((ZIP_SIGNATURE, OLE_SIGNATURE)):
        # Imports python_calamine, which the browser host downloads on first use.
        from app.jobs.tables.workbook import read_workbook

        return read_workbook(content, options, notes)
    return read_text(content, options, encodings)


def _summarize_column(column: Column) -> ColumnSummary:
    present_values = column.values[~np.isnan(column.values)]
    return ColumnSummary(
        name=column.name,
        kind=column.kind,
        missing=len(column.values) - len(present_values),
        mean=float(present_values.mean())
        if column.kind == "number" and len(present_values)
        else None,
        distinct=len(column.distinct_values),
        categories=list(column.categories[:PREVIEW_CATEGORIES]),
        left_out=column.left_out,
        task="classification" if is_classification_target(column) else "regression",
    )


def _list_preview_rows(table: Table, layout: Layout) -> list[list[float | str | None]]:
    def get_preview_value(column_index: int, row: int) -> float | str | None:
        column = table.columns[column_index]
        value = float(column.values[row])
        if math.isnan(value):
            return None
        if column.kind == "text":
            return format_cell(layout.columns[column_index][row])[:60]
        return column.categories[int(value)] if column.categories else value

    rows = range(min(PREVIEW_ROWS, len(layout.row_numbers)))
    return [
        [get_preview_value(column_index, row) for column_index in range(len(table.columns))]
        for row in rows
    ]


def _build_suggestion(table: Table) -> Suggestion:
    target = infer_target(table).name
    try:
        inputs = [column.name for column in select_columns(table, TableData(table="")).inputs]
    except InputError:  # The preview still opens, so that the user can choose.
        inputs = [
            column.name for column in table.columns if not column.left_out and column.name != target
        ]
    return Suggestion(target=target, inputs=inputs)
