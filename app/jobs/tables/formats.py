"""Detects a column's number format. `engine/data/cells.py` then parses them."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal, cast

import numpy as np

from app.jobs.tables.sheet import Cell
from engine.arrays import Array
from engine.data.cells import (
    AMBIGUOUS_NUMBER,
    CURRENCY_SIGNS,
    MAX_MAGNITUDE,
    NUMBER,
    CellFormat,
    format_cell,
    strip_number_formatting,
)

DecimalMark = Literal[".", ","]

# For layout detection, before the format of any column is known.
parse_any_number = CellFormat(has_grouping=True).parse_number

_COMMON_MISSING: dict[Cell, Cell] = dict.fromkeys(("", "?", "NA", "N/A"), math.nan)
_UNIT = re.compile(r"[-+−]?[\d.,' ]*\d\s*((?:[^\W\d_]|[°℃℉])[^\d]{0,11})")
_SIGN = re.compile(f"[{CURRENCY_SIGNS}%％]")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(?i)(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.]) ?\d\d?\2 ?(?:\d\d|\d{{4}})|\d{{4}}[-/]\d\d"
    rf"|(?:\d{{4}}年)?\d\d?月\d\d?日|\d{{4}}年\d\d?月|\d\d?\.?[- ]{_MONTH}[- ]\d{{2,4}}"
    rf"|{_MONTH}[- ](?:\d\d?,? )?\d{{2,4}})(?:[ T]\d\d?:\d\d.*)?"
)


def parse_plain_numbers(cells: Sequence[Cell], mark: DecimalMark) -> Array | None:
    """Fast path for a column of only plain numbers and missing values; None for any other."""
    try:
        if isinstance(cells[0], str):
            joined_text = "\n".join(cast(Sequence[str], cells))
            if "_" in joined_text or ("," if mark == "." else ".") in joined_text:
                return None
            cells = cells if mark == "." else joined_text.replace(",", ".").split("\n")
        elif any(isinstance(cell, str) and cell not in _COMMON_MISSING for cell in cells):
            return None
        values = np.fromiter(map(float, map(_COMMON_MISSING.get, cells, cells, strict=True)), float)
    except TypeError, ValueError:
        return None
    return None if (np.abs(values) > MAX_MAGNITUDE).any() else values


def detect_decimal_marks(cells: Iterable[Cell]) -> Iterator[DecimalMark]:
    """The decimal mark of each unambiguous number."""
    for cell in cells:
        if isinstance(cell, str) and ("." in cell or "," in cell):
            text = _extract_digits(cell)
            if AMBIGUOUS_NUMBER.fullmatch(text) or not (match := NUMBER.fullmatch(text)):
                continue
            integer_part, group = match[2], match["group"]
            if match["mark"] and any(map(str.isdigit, text)):
                yield "," if match["mark"] == "," else "."
            elif group in (".", ","):  # 0,125 has a decimal mark, and 1,000,000 has none.
                yield "," if (group == ",") == integer_part.startswith("0") else "."


def find_ambiguous_number(cells: Iterable[Cell], mark: str) -> str | None:
    """The first cell that contains `mark` and is an ambiguous number."""
    cells_with_mark = (cell for cell in cells if isinstance(cell, str) and mark in cell)
    return next(
        (cell for cell in cells_with_mark if AMBIGUOUS_NUMBER.fullmatch(_extract_digits(cell))),
        None,
    )


def _extract_digits(cell: str) -> str:
    text = strip_number_formatting(cell).strip("%() ")
    return text[: match.start(1)].rstrip() if (match := _UNIT.fullmatch(text)) else text


def detect_unit(cells: Collection[Cell]) -> str:
    """The most common suffix, as in 45 km. Empty if any number has none, as with 900 and 5k."""
    matches = (_UNIT.fullmatch(format_cell(cell)) for cell in islice(cells, 1000))
    units = Counter(match[1] for match in matches if match)
    if not units or any(abs(parse_any_number(cell) or 0) > 0 for cell in cells):
        return ""
    return units.most_common(1)[0][0]


def find_unusual_signs(cells: list[str], counts: Counter[Cell]) -> set[str]:
    """The cells with a minority currency sign, or without % in a column of percentages."""
    signs = {cell: match[0] for cell in cells if (match := _SIGN.search(cell))}
    if "%" in signs.values():
        return {cell for cell in cells if cell not in signs and parse_any_number(cell)}
    sign_counts: Counter[str] = Counter()
    for cell, sign in signs.items():
        sign_counts[sign.replace("￥", "¥")] += counts[cell]
    most_common_sign = max(sign_counts, key=sign_counts.__getitem__, default="")
    return {cell for cell, sign in signs.items() if sign.replace("￥", "¥") != most_common_sign}


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def find_sentinel(values: Array) -> float | None:
    """An integer outlier, such as -999, which may be a missing-value code."""
    present_values = values[~np.isnan(values)]
    for extreme in (present_values.min(), present_values.max()) if len(present_values) > 5 else ():
        other_values = present_values[present_values != extreme]
        is_repeated = len(present_values) - len(other_values) > 1 or set(f"{abs(extreme):.0f}") == {
            "9"
        }
        if extreme % 1 or not extreme or not is_repeated or len(np.unique(other_values[:1000])) < 5:
            continue
        low, high = other_values.min(), other_values.max()
        if extreme < 0 <= low or max(low - extreme, extreme - high) > 3 * (high - low):
            return float(extreme)
    return None
