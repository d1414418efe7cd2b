"""Infers each column's kind and format, and parses its values."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from app import limits
from app.jobs.tables import formats
from app.jobs.tables.layout import Layout
from app.jobs.tables.notes import MAX_LISTED_ROWS, Notes
from app.jobs.tables.sheet import Cell
from app.schemas.tables import NoteKind, ParseOptions
from engine.arrays import Array
from engine.data.cells import MISSING_VALUES, CellFormat, fold_label, format_cell
from engine.data.preprocessing import Reason
from engine.data.table import Column, get_label_sort_key
from engine.errors import InputError

MAX_INFERRED_CATEGORIES = 60
MAX_LABELS_WITH_UNIT = 10  # 3G, 4G and 5G are labels.
_ID_NAME = re.compile(r"(?i:^(?:.*[ _.-])?(?:id|uuid)$)|[a-z]I[dD]$|[编序学]号$")
_COUNTER_NAME = re.compile(r"(?i)index|idx|no\.?|nr\.?|row|#")


def parse_columns(
    layout: Layout, options: ParseOptions, has_semicolons: bool, notes: Notes
) -> list[Column]:
    for option in ("kinds", "missing_values"):
        for name in getattr(options, option).keys() - set(layout.names):
            raise InputError((option, name), "no-column", name=name)
    marks = (next(formats.detect_decimal_marks(cells[:1000]), None) for cells in layout.columns)
    mark_counts = Counter(filter(None, marks))
    table_mark = max(mark_counts, key=mark_counts.__getitem__, default=None)
    columns: list[Column] = []
    for index, (name, cells) in enumerate(zip(layout.names, layout.columns, strict=True)):
        parser = _ColumnParser(name, cells, layout.row_numbers, options, notes)
        column = parser.parse_numbers(table_mark, has_semicolons) or parser.parse_labels()
        columns.append(
            replace(column, left_out=_find_exclusion_reason(column, index, len(layout.names)))
        )
    return columns


class _ColumnParser:
    """Each distinct cell is parsed once."""

    def __init__(
        self,
        name: str,
        cells: Sequence[Cell],
        row_numbers: list[int],
        options: ParseOptions,
        notes: Notes,
    ) -> None:
        self.name, self.cells, self.row_numbers, self.notes = name, cells, row_numbers, notes
        self.options, self.kind = options, options.kinds.get(name)
        codes = options.missing_values.get(name)
        self.missing_codes = None if codes is None else tuple(map(format_cell, codes))

    @cached_property
    def counts(self) -> Counter[Cell]:
        return Counter(self.cells)

    def parse_numbers(
        self, table_mark: formats.DecimalMark | None, has_semicolons: bool
    ) -> Column | None:
        if self.kind not in (None, "number"):
            return None
        column_mark = self.options.decimal or next(formats.detect_decimal_marks(self.cells), None)
        is_comma_likely = (
            has_semicolons and not column_mark and formats.find_ambiguous_number(self.cells, ",")
        )
        mark = column_mark or table_mark or ("," if is_comma_likely else ".")
        cell_format = CellFormat(mark, missing_values=self.missing_codes)
        values = None if self.missing_codes else formats.parse_plain_numbers(self.cells, mark)
        is_plain = values is not None and len(values) == len(self.cells)
        if values is None or not is_plain:
            cell_format = self._detect_format(cell_format)
            numbers = {cell: cell_format.parse_number(cell) for cell in self.counts}
            invalid_cells = [cell for cell, value in numbers.items() if value is None]
            values = self._map_cells(numbers | dict.fromkeys(invalid_cells, math.nan))
            if (
                self.kind is None
                and invalid_cells
                and not self._is_mostly_numeric(values, invalid_cells)
            ):
                return None
        if self.kind is None and (long_integers := self._find_long_integers(values)):
            self._add_note("long-integers", long_integers, kinds={self.name: "number"})
            return None
        if not is_plain:
            self._add_conversion_notes(numbers, cell_format)
            # Record invalid cells as missing-value codes, so that predictions accept them too.
            codes = (
                *(self.missing_codes or ()),
                *map(format_cell, invalid_cells[: limits.CATEGORIES]),
            )
            cell_format = replace(cell_format, missing_values=tuple(dict.fromkeys(codes)) or None)
        if not self.options.decimal:
            self._add_ambiguity_note(
                cell_format, bool(column_mark), has_semicolons and not table_mark
            )
        if self.kind is None:
            self._add_equal_numbers_note(values)
        self._add_sentinel_note(values)
        return Column(self.name, "number", values, cell_format=cell_format)

    def _detect_format(self, base: CellFormat) -> CellFormat:
        texts = [cell for cell in self.counts if isinstance(cell, str)]
        other_mark = "," if base.decimal_mark == "." else "."
        grouping_pattern = re.compile(rf"\d\{other_mark}\d{{3}}(?!\d)")
        unit = "%" if any(text.rstrip().endswith(("%", "％")) for text in texts) else ""
        if not unit and (
            self.kind or not self._is_low_cardinality(len(texts), MAX_LABELS_WITH_UNIT)
        ):
            unit = formats.detect_unit(self.counts)
        return replace(base, has_grouping=any(map(grouping_pattern.search, texts)), unit=unit)

    def _is_mostly_numeric(self, values: Array, invalid_cells: list[Cell]) -> bool:
        """In 2, 3, 4, "5+" the last is a label. Rare text among many numbers is invalid."""
        counts = [self.counts[cell] for cell in invalid_cells]
        valid_count, invalid_count = int(np.count_nonzero(~np.isnan(values))), sum(counts)
        if len(self.counts) <= 10 and max(counts) >= max(3, 0.1 * (valid_count + invalid_count)):
            return False
        return valid_count >= 4 * invalid_count or (
            valid_count > invalid_count and len(counts) <= 10
        )

    def _find_long_integers(self, values: Array) -> set[Cell]:
        """The integer cells that a float cannot hold exactly."""
        texts = {
            str(self.cells[index]) for index in np.flatnonzero(np.abs(values) >= 2**53).tolist()
        }
        digits = (text for text in texts if re.fullmatch(r"\s*[-+]?[0-9]{16,31}\s*", text))
        return {text for text in digits if int(text) != float(text)}

    def _add_conversion_notes(
        self, numbers: dict[Cell, float | None], cell_format: CellFormat
    ) -> None:
        label_kinds = {self.name: "category" if len(numbers) <= limits.CATEGORIES else "text"}
        missing_cells = {
            cell for cell, value in numbers.items() if value is None or math.isnan(value)
        }
        expected_texts = {"", *MISSING_VALUES, *(self.missing_codes or ())}
        parse_uncoded = replace(cell_format, missing_values=None).parse_number
        unexpected_cells = {
            cell
            for cell in missing_cells
            if format_cell(cell) not in expected_texts
            and parse_uncoded(cell) not in cell_format.missing_numbers
        }
        self._add_note("bad-cells", unexpected_cells, kinds=label_kinds)
        valid_cells = [
            cell for cell in numbers if isinstance(cell, str) and cell not in missing_cells
        ]
        self._add_note(
            "parentheses", {cell for cell in valid_cells if "(" in cell}, kinds=label_kinds
        )
        self._add_note(
            "mixed-units", formats.find_unusual_signs(valid_cells, self.counts), kinds=label_kinds
        )
        if cell_format.unit:
            kind: NoteKind = "percent" if cell_format.unit == "%" else "unit"
            self.notes.add(kind, self.name, values=[cell_format.unit], kinds=label_kinds)

    def _add_ambiguity_note(
        self, cell_format: CellFormat, has_column_mark: bool, is_mark_inferred: bool
    ) -> None:
        """Outside a file with semicolons, a point is a decimal point without a note."""
        mark = cell_format.decimal_mark
        other_mark = "," if mark == "." else "."
        kind: NoteKind = "thousands" if cell_format.has_grouping else "decimals"
        if cell_format.has_grouping:
            marks = Counter(formats.detect_decimal_marks(self.counts))
            is_mark_rare = marks[mark] < 0.2 * len(
                self.counts
            )  # One 3,5 among 3.100, 3.200 and so on.
            is_uncertain = not has_column_mark or other_mark in marks or is_mark_rare
        else:
            is_uncertain = not has_column_mark and is_mark_inferred
        ambiguous_mark = other_mark if cell_format.has_grouping else mark
        if is_uncertain and (cell := formats.find_ambiguous_number(self.cells, ambiguous_mark)):
            row = self.row_numbers[self.cells.index(cell)]
            self.notes.add(kind, self.name, [row], [cell], decimal=other_mark)

    def _add_equal_numbers_note(self, values: Array) -> None:
        """Among few values, 3.1 and 3.10, or 1 and 01, may be different labels."""
        # Testing a sample first avoids counting all cells of a continuous column.
        limit = MAX_INFERRED_CATEGORIES
        if len(np.unique(values[:200])) > limit or len(self.counts) > limit:
            return
        canonical_texts: dict[float, str] = {}
        variant_cells = {
            cell
            for cell, _ in self.counts.most_common()
            if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", text := format_cell(cell))
            and canonical_texts.setdefault(float(text), text) != text
        }
        self._add_note("equal-numbers", variant_cells, kinds={self.name: "category"})

    def _add_sentinel_note(self, values: Array) -> None:
        if (sentinel := formats.find_sentinel(values)) is not None:
            indices = np.flatnonzero(values == sentinel).tolist()
            codes = {self.name: [*(self.missing_codes or ()), format_cell(sentinel)]}
            self._add_note(
                "sentinel", {self.cells[index] for index in indices}, missing_values=codes
            )

    def parse_labels(self) -> Column:
        keep_case = self.options.keep_case
        cell_format = CellFormat(missing_values=self.missing_codes, keep_case=keep_case)
        texts = {cell: format_cell(cell) for cell in self.counts}
        canonical_labels: dict[str, str] = {}
        labels: dict[Cell, str] = {}
        for cell, _ in self.counts.most_common():
            if not cell_format.is_missing(text := texts[cell]):
                labels[cell] = canonical_labels.setdefault(
                    text if keep_case else fold_label(text), text
                )
        kind = self.kind or (
            "category" if self._is_low_cardinality(len(canonical_labels), labels=labels) else "text"
        )
        if (
            kind == "category"
            and not self.kind
            and canonical_labels
            and all(map(formats.is_date, canonical_labels))
        ):
            kind = "text"
            self.notes.add("dates", self.name, kinds={self.name: "category"})
        if kind == "category":
            limits.require_at_most(
                limits.CATEGORIES, len(canonical_labels), ("kinds", self.name), "categories"
            )
            aliases = {cell for cell, label in labels.items() if label != texts[cell]}
            self._add_note("respelled", aliases, keep_case=True)
            if self.missing_codes is None:
                missing_cells = {
                    cell for cell, text in texts.items() if text and cell not in labels
                }
                self._add_note("missing-labels", missing_cells, missing_values={self.name: []})
            alias_texts = {texts[cell] for cell in aliases}
            cell_format = replace(cell_format, aliases=tuple(sorted(alias_texts)))
        categories = tuple(sorted(canonical_labels.values(), key=get_label_sort_key))
        codes = {label: float(code) for code, label in enumerate(categories)}
        values = self._map_cells(
            {cell: codes.get(labels.get(cell, ""), math.nan) for cell in texts}
        )
        return Column(
            self.name,
            kind,
            values,
            categories if kind == "category" else (),
            cell_format=cell_format,
        )

    def _is_low_cardinality(
        self,
        distinct_count: int,
        limit: int = MAX_INFERRED_CATEGORIES,
        labels: Collection[Cell] | None = None,
    ) -> bool:
        """Whether `distinct_count` is small enough for a categorical column."""
        non_missing_count = sum(
            map(self.counts.__getitem__, self.counts if labels is None else labels)
        )
        return distinct_count <= min(limit, max(4, 0.6 * non_missing_count))

    def _add_note(self, kind: NoteKind, cells: Collection[Cell], **alternative: Any) -> None:
        """Adds a note for the rows that contain one of `cells`, if any."""
        if cells:
            indices = [index for index, cell in enumerate(self.cells) if cell in cells]
            texts = [format_cell(self.cells[index]) for index in indices[:MAX_LISTED_ROWS]]
            self.notes.add(
                kind,
                self.name,
                [self.row_numbers[index] for index in indices],
                texts,
                **alternative,
            )

    def _map_cells(self, values: dict[Cell, float | None]) -> Array:
        return np.fromiter(map(values.__getitem__, self.cells), float, len(self.cells))


def _find_exclusion_reason(column: Column, index: int, column_count: int) -> Reason | None:
    """The reason to exclude `column` from the default inputs, if any."""
    values, distinct_values = column.values, column.distinct_values
    if not len(distinct_values):
        return "empty"
    if not (distinct_values % 1).any():
        is_id = _ID_NAME.search(column.name)
        if len(distinct_values) > 0.9 * len(values) and (
            is_id or _COUNTER_NAME.fullmatch(column.name)
        ):
            return "id"
        if (
            is_id and column.kind == "number" and index < column_count - 1
        ):  # The last may be a target.
            return "id"
    if column.kind == "text":
        return "text"
    is_row_counter = len(values) > 4 and values[0] in (0, 1) and (np.diff(values) == 1).all()
    return "id" if column.kind == "number" and index == 0 and is_row_counter else None
