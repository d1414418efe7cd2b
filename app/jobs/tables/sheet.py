"""The intermediate form of text files and workbooks, and its size limits."""

from typing import NamedTuple

from app import limits

Cell = str | float
Row = tuple[Cell, ...]

FILE = ("file",)


class Sheet(NamedTuple):
    """`rows[0]` is row 1 in a spreadsheet program. The other fields are the detected format."""

    rows: list[Row]
    encoding: str | None = None
    separator: str | None = None
    name: str | None = None
    names: tuple[str, ...] = ()


def require_size_within_limits(row_count: int, column_count: int) -> None:
    """Allows extra for a title, a header and an index. `detect_layout` applies the exact limits."""
    if row_count > 2 * limits.GIVEN_SAMPLES + 100:  # Some programs put a blank row after each.
        limits.require_at_most(limits.GIVEN_SAMPLES, row_count, FILE, "table-rows")
    if column_count > limits.TABLE_COLUMNS + 2:
        limits.require_at_most(limits.TABLE_COLUMNS, column_count, FILE, "table-columns")
    if row_count * column_count > 1.1 * limits.TABLE_CELLS:
        limits.require_at_most(limits.TABLE_CELLS, row_count * column_count, FILE, "table-cells")
