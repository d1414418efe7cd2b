"""Finds the header and the rows of data among a sheet's rows."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from app import limits
from app.jobs.tables.formats import parse_any_number
from app.jobs.tables.notes import Notes
from app.jobs.tables.sheet import FILE, Cell, Row
from app.schemas.tables import NoteKind, ParseOptions
from engine.data.cells import CellFormat, format_cell
from engine.errors import InputError

SAMPLE_ROWS = 200
_TOTAL = re.compile(r"(?i)(?:.* )?(?:sub-?)?totals?|.*[合总小]计|sum|summe|gesamt\w*|итого")
_STATISTIC = re.compile(
    r"(?i)mean|average|avg|median|sd|std|st\.? ?dev|min(?:imum)?|max(?:imum)?|count"
    r"|平均[值分数]?|均值|标准差|中位数|最[大小][值]?"
)

NumberedRow = tuple[int, Row]


class Layout(NamedTuple):
    """`columns` hold the cells of the data, whose rows in the file are `row_numbers`."""

    header: bool
    names: list[str]
    columns: list[Sequence[Cell]]
    row_numbers: list[int]


def detect_layout(rows: list[Row], options: ParseOptions, notes: Notes) -> Layout:
    nonempty_rows = [(number, row) for number, row in enumerate(rows, 1) if _has_content(row)]
    if options.first_row:
        start = sum(number < options.first_row for number, _ in nonempty_rows)
    else:
        start = _find_table_start(nonempty_rows[:SAMPLE_ROWS])
    if start:
        notes.add(
            "title",
            rows=[number for number, _ in nonempty_rows[:start]],
            first_row=nonempty_rows[0][0],
        )
    nonempty_rows, header = nonempty_rows[start:], options.header
    if len(nonempty_rows) < 2:
        raise InputError(FILE, "too-few-cells")

    (first_number, first_row), later_rows = (
        nonempty_rows[0],
        [row for _, row in nonempty_rows[1:SAMPLE_ROWS]],
    )
    width = Counter(map(len, later_rows)).most_common(1)[0][0]
    is_last_column_used = (
        sum(_has_content(row[width - 1 :]) for row in later_rows) > len(later_rows) / 2
    )
    if (
        len(first_row) == width - 1
        and is_last_column_used
        and header is not False
        and not any(map(_is_number, first_row))
    ):
        # R writes no name above its row names. Otherwise the last column is the one with none.
        row_names = options.row_names
        if row_names is None:
            row_names = _are_row_names(
                [row[0] for _, row in nonempty_rows[1:]], require_counter=True
            )
        if row_names:
            first_row = ("", *first_row)
        else:
            notes.add("short-header", rows=[first_number], row_names=True)
    numeric_indices = _find_numeric_columns(later_rows, width)
    if header is None:
        header, is_certain = _detect_header(first_row, later_rows, numeric_indices)
        if not is_certain:
            kind: NoteKind = "header-guessed" if header else "no-header-guessed"
            notes.add(kind, rows=[first_number], header=not header)

    header_cells = first_row if header else ()
    body = nonempty_rows[header:]
    if not options.keep_rows:
        body = _select_data_rows(
            body, header_cells, numeric_indices, max(width, len(header_cells)), notes
        )
    notes.add("short-rows", rows=[number for number, row in body if len(row) < width])
    names, columns = _build_named_columns(header_cells, body, options.row_names, notes)
    limits.require_at_most(limits.GIVEN_SAMPLES, len(body), FILE, "table-rows")
    limits.require_at_most(limits.TABLE_COLUMNS, len(columns), FILE, "table-columns")
    limits.require_at_most(limits.TABLE_CELLS, len(body) * len(columns), FILE, "table-cells")
    if len(columns) < 2 or len(body) < 1:
        raise InputError(FILE, "too-few-cells")
    return Layout(header, names, columns, [number for number, _ in body])


def _has_content(cells: Sequence[Cell]) -> bool:
    for cell in cells:  # noqa: SIM110 - any() would double the cost of a call made for each row
        if not isinstance(cell, str) or cell.strip():
            return True
    return False


def _list_nonempty_cells(row: Row) -> list[Cell]:
    return [cell for cell in row if format_cell(cell)]


def _is_number(cell: Cell) -> bool:
    return (value := parse_any_number(cell)) is not None and not math.isnan(value)


def _is_text(cell: Cell) -> bool:
    return parse_any_number(cell) is None


def _is_year(cell: Cell) -> bool:
    return re.fullmatch(r"(?:19|20)\d\d", format_cell(cell)) is not None


def _is_comment(row: Row) -> bool:
    return re.match(r"#(?:[ #]|$)", format_cell(row[0])) is not None


def _find_table_start(rows: list[NumberedRow]) -> int:
    """Titles and notes fill fewer cells than the table does."""
    counts = [len(_list_nonempty_cells(row)) for _, row in rows]
    typical_count = sorted(counts)[len(counts) * 2 // 3] if rows else 0
    for index, (_, row) in enumerate(rows[:-1]):
        count, next_row = counts[index], rows[index + 1][1]
        if _is_number(_list_nonempty_cells(row)[0]):
            return index
        # R's header has one cell fewer, and pandas leaves the first cell empty.
        is_full_width = count >= typical_count - 1 and count > 1
        is_next_row_text = (
            all(map(_is_text, _list_nonempty_cells(next_row))) and counts[index + 1] > 1
        )
        has_later_numbers = any(
            _is_number(cell) for _, later_row in rows[index + 2 :] for cell in later_row
        )
        is_next_row_header = is_next_row_text and has_later_numbers and counts[index + 1] != count
        if _is_comment(row) and (count != typical_count or is_next_row_text):
            continue
        if count == typical_count or (
            (is_full_width or count > max(1, typical_count / 2)) and not is_next_row_header
        ):
            return index
        if is_full_width and counts[index + 1] < count:
            return index
    return 0


def _find_numeric_columns(rows: list[Row], width: int) -> list[int]:
    columns = list(zip_longest(*rows, fillvalue=""))[:width]
    return [
        index
        for index, cells in enumerate(columns)
        if sum(map(_is_number, cells)) > sum(map(_is_text, cells))
    ]


def _detect_header(
    first_row: Row, later_rows: list[Row], numeric_indices: list[int]
) -> tuple[bool, bool]:
    """Whether the first row names the columns, and whether that is certain."""
    texts = [format_cell(cell) for cell in first_row]
    numeric_column_cells = [
        first_row[index] for index in numeric_indices if index < len(first_row) and texts[index]
    ]
    text_count = sum(map(_is_text, numeric_column_cells))
    if text_count and text_count == len(numeric_column_cells):
        return True, True
    if len(set(numeric_column_cells)) == len(numeric_column_cells) > 1 and all(
        map(_is_year, numeric_column_cells)
    ):
        is_data = any(
            _is_year(row[numeric_indices[-1]])
            for row in later_rows
            if numeric_indices[-1] < len(row)
        )
        return not is_data, False
    if any((parse_any_number(cell) or 0) % 1 > 0 for cell in numeric_column_cells):
        return False, not text_count  # Years can name columns, but measurements do not.
    if len(texts) > 2 and [text for text in texts if text] == list(
        map(str, range(len(_list_nonempty_cells(first_row))))
    ):
        return True, False  # The default column names of pandas.
    # A label recurs in its column, but a column name does not.
    recurrence_flags = []
    for index, text in enumerate(texts):
        labels = [format_cell(row[index]).casefold() for row in later_rows if index < len(row)]
        if index not in numeric_indices and text and len(set(labels)) <= len(labels) / 2:
            recurrence_flags.append(text.casefold() in labels)
    if text_count:
        return not any(recurrence_flags), False
    if not numeric_column_cells:
        return not any(recurrence_flags), len(set(recurrence_flags)) == 1 and (
            recurrence_flags[0] or len(recurrence_flags) > 1
        )
    differs_from_data = (
        bool(recurrence_flags) and not any(recurrence_flags) and len(set(texts)) == len(texts)
    )
    return differs_from_data and len(later_rows) > 20, not differs_from_data


def _select_data_rows(
    rows: list[NumberedRow], header_cells: Row, numeric_indices: list[int], width: int, notes: Notes
) -> list[NumberedRow]:
    data_rows, skipped_numbers, overlong_numbers = [], [], []
    last_index = len(rows) - 1
    while last_index > 0 and _is_footer(rows[last_index][1], rows, numeric_indices, width):
        last_index -= 1
    has_total = any(_is_total(row) for _, row in rows[last_index + 1 :])
    if last_index == len(rows) - 1 and _is_sum_row(rows, numeric_indices):
        last_index -= 1
    header_texts = list(map(format_cell, header_cells))
    for index, numbered_row in enumerate(rows):
        number, row = numbered_row
        is_unit_row = (
            index == 0
            and header_cells
            and numeric_indices
            and _is_unit_row(row, rows[1:SAMPLE_ROWS])
        )
        is_summary = index > last_index or (has_total and _is_total(row))
        if (
            is_summary
            or row == header_cells
            or is_unit_row
            or _is_annotation_row(row, numeric_indices, header_texts)
        ):
            skipped_numbers.append(number)
        elif len(row) > width and _has_content(row[width:]):
            overlong_numbers.append(number)
        else:
            data_rows.append(numbered_row)
    if len(overlong_numbers) + len(skipped_numbers) > 3 + len(rows) / 4:
        raise InputError(FILE, "ragged", row=min(overlong_numbers + skipped_numbers), width=width)
    notes.add("not-data", rows=skipped_numbers, keep_rows=True)
    notes.add("long-rows", rows=overlong_numbers, keep_rows=True)
    return data_rows


def _is_unit_row(row: Row, later_rows: list[NumberedRow]) -> bool:
    """Whether `row` has no numbers, and no cell that recurs in its column."""
    is_missing = CellFormat().is_missing
    cells = [(index, cell) for index, cell in enumerate(row) if not is_missing(format_cell(cell))]
    recurrence_flags = (
        other_row[index : index + 1] == (cell,)
        for index, cell in cells
        for _, other_row in later_rows
    )
    return bool(cells) and not any(map(_is_number, row)) and not any(recurrence_flags)


def _is_annotation_row(row: Row, numeric_indices: list[int], header_texts: list[str]) -> bool:
    """A comment, a repeated header, or a single text cell in a numeric column."""
    for index in numeric_indices:
        if index < len(row) and _is_number(row[index]):
            return False
    text_count = sum(index < len(row) and _is_text(row[index]) for index in numeric_indices)
    is_header = text_count and [format_cell(cell).lstrip("\ufeff") for cell in row] == header_texts
    return (
        bool(is_header)
        or _is_comment(row)
        or (text_count == 1 and len(_list_nonempty_cells(row)) == 1)
    )


def _get_row_label(row: Row) -> str:
    return format_cell(_list_nonempty_cells(row)[0]).rstrip(":：")


def _is_total(row: Row) -> bool:
    return _TOTAL.fullmatch(_get_row_label(row)) is not None


def _is_sum_row(rows: list[NumberedRow], numeric_indices: list[int]) -> bool:
    """Whether each number in the last row is the sum of its column, whatever its label."""

    def parse_column(selected_rows: list[NumberedRow], index: int) -> list[float]:
        values = (parse_any_number(row[index]) for _, row in selected_rows if index < len(row))
        return [value for value in values if value and not math.isnan(value)]

    preceding_rows = rows[:-1]
    sums = {
        index: values[0] for index in numeric_indices if (values := parse_column(rows[-1:], index))
    }
    return bool(sums) and all(
        total > max(sample := parse_column(preceding_rows[:SAMPLE_ROWS], index), default=math.inf)
        and len(sample) > 3
        and math.isclose(total, sum(parse_column(preceding_rows, index)), rel_tol=1e-6)
        for index, total in sums.items()
    )


def _is_footer(row: Row, rows: list[NumberedRow], numeric_indices: list[int], width: int) -> bool:
    cells = _list_nonempty_cells(row)
    if numeric_indices and (_is_total(row) or _STATISTIC.fullmatch(_get_row_label(row))):
        index = row.index(cells[0])  # A label that recurs, such as Average, is a class.
        return sum(other_row[index : index + 1] == (cells[0],) for _, other_row in rows) == 1
    return len(cells) == 1 and _is_text(cells[0]) and (width > 2 or len(row) < width)


def _build_named_columns(
    header_cells: Row, body: list[NumberedRow], row_names: bool | None, notes: Notes
) -> tuple[list[str], list[Sequence[Cell]]]:
    """Drops empty unnamed columns, which come from margins or trailing separators."""
    cells = list(zip_longest(*(row for _, row in body), fillvalue=""))
    titled_columns: list[tuple[str, Sequence[Cell]]] = []
    for title, column in zip_longest(map(format_cell, header_cells), cells):
        if title or _has_content(column or ()):
            titled_columns.append((title or "", column or [""] * len(body)))
    is_first_unnamed = (
        header_cells and len(titled_columns) > 2 and titled_columns[0][0] in ("", "Unnamed: 0")
    )
    if is_first_unnamed and (
        _are_row_names(titled_columns[0][1]) if row_names is None else row_names
    ):
        notes.add("index", row_names=False)
        del titled_columns[0]

    names: dict[str, None] = {}
    for position, (title, _) in enumerate(titled_columns, 1):
        name = stem = title[: limits.NAME_LENGTH] or f"column {position}"
        copy_number = 1
        while name in names:
            name = f"{stem} ({(copy_number := copy_number + 1)})"
        if copy_number > 1:
            notes.add("renamed", column=name)
        names[name] = None
    return list(names), [column for _, column in titled_columns]


def _are_row_names(cells: Sequence[Cell], require_counter: bool = False) -> bool:
    """Whether `cells` are unique and not fractional. `require_counter` requires 1, 2, 3 …"""
    numbers = [value for cell in cells[:SAMPLE_ROWS] if (value := parse_any_number(cell))]
    if require_counter and numbers and numbers != list(range(1, len(numbers) + 1)):
        return False
    return len(set(cells)) == len(cells) and not any(value % 1 > 0 for value in numbers)
