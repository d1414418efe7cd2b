"""The parse options and the preview of an uploaded table."""

from typing import Annotated, Any, Literal

from pydantic import Field

from app import limits
from app.schemas.common import ColumnName, Model, Name, build_example_config
from engine.data.preprocessing import Reason
from engine.data.table import Kind, is_numbered_target

Encoding = Literal[
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "gb18030",
    "big5",
    "shift_jis",
    "euc_kr",
    "cp1250",
    "cp1251",
    "cp1252",
]
MissingValues = Annotated[list[Name], Field(max_length=limits.CATEGORIES, fail_fast=True)]
Separator = Annotated[str, Field(pattern=r"^[,;\t|: ]$")]
Task = Literal["classification", "regression"]
NoteKind = Literal[
    "title",
    "not-data",
    "long-rows",
    "short-rows",
    "index",
    "renamed",
    "bad-cells",
    "respelled",
    "percent",
    "thousands",
    "decimals",
    "encoding-guessed",
    "header-guessed",
    "no-header-guessed",
    "short-header",
    "merged-cells",
    "uncomputed-formulas",
    "unit",
    "mixed-units",
    "equal-numbers",
    "parentheses",
    "long-integers",
    "missing-labels",
    "sentinel",
    "dates",
    "task-guessed",
]


class ParseOptions(Model):
    """Options for parsing the file. A null option is detected from the content."""

    model_config = build_example_config({"header": False}, {"kinds": {"year": "category"}})

    header: bool | None = None
    separator: Separator | None = None
    """A space matches any sequence of spaces and tabs."""
    encoding: Encoding | None = None
    sheet: ColumnName | None = None
    decimal: Literal[".", ","] | None = None
    """The decimal mark, for ambiguous numbers such as 1,234."""
    keep_case: bool = False
    """Whether "Yes" and "yes" are two labels."""
    kinds: dict[ColumnName, Kind] = Field(default_factory=dict, max_length=limits.TABLE_COLUMNS)
    missing_values: dict[ColumnName, MissingValues] = Field(
        default_factory=dict, max_length=limits.TABLE_COLUMNS
    )
    """A column's codes for a missing value, replacing the defaults such as NA."""
    first_row: int | None = Field(None, ge=1, le=10**7)
    """The 1-based row at which the table starts, including its header."""
    keep_rows: bool = False
    """Whether rows that look like units, remarks or totals, or are too long, are data."""
    row_names: bool | None = None
    """Whether an unnamed first column holds row names, and is dropped."""
    fill_merged: bool = True
    """Whether a merged cell's value is copied to each of its rows."""


class DetectedFormat(Model):
    header: bool
    encoding: str | None
    separator: str | None
    sheet: str | None
    sheets: list[str]


class TableNote(Model):
    """A report of something that the parser skipped, changed or inferred."""

    kind: NoteKind
    column: str | None
    count: int
    """The number of affected rows."""
    rows: list[int]
    """The first affected rows, as 1-based row numbers in the file."""
    values: list[str]
    alternative: dict[str, Any] = Field(default_factory=dict)
    """A body for `PATCH /tables/{id}` that selects the other interpretation, if there is one."""
    message: str = ""


class ColumnSummary(Model):
    name: str
    kind: Kind
    missing: int
    mean: float | None
    distinct: int
    categories: list[str]
    """The first 10 categories."""
    left_out: Reason | None
    """The reason why the column is excluded from the default inputs."""
    task: Task
    """The default task if this column is the target."""
    is_numbered_target: bool = Field(
        default_factory=lambda fields: is_numbered_target(fields["name"])
    )
    """Whether it is named like Y1. If the target is too, this column is excluded by default."""


class Suggestion(Model):
    target: str
    inputs: list[str]


class TablePreview(Model):
    rows: int
    columns: list[ColumnSummary]
    first_rows: list[list[float | str | None]]
    suggested: Suggestion
    notes: list[TableNote]
    understood: DetectedFormat
    reading: ParseOptions


class TableSummary(TablePreview):
    id: str
    name: str


class TableListItem(Model):
    id: str
    name: str
    rows: int
    updated: float
