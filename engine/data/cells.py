"""Parses a table's cells, for uploads, predictions and exported scripts alike.

The scripts contain this source, so it uses only the standard library and Python 3.10 syntax.
"""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

MAX_MAGNITUDE = 1e30
# Case matters: Na is an element, and Nan a name.
MISSING_VALUES = (
    "?",
    "NA",
    "na",
    "N/A",
    "n/a",
    "#N/A",
    "NaN",
    "nan",
    "NULL",
    "null",
    "<NA>",
    "\\N",
)
# Case-insensitive, and only for numeric columns, because these are also valid labels.
MISSING_NUMBERS = {"-", "--", "–", "—", ".", "..", "none", "missing", "n.a.", "nil"} | {
    code.casefold() for code in MISSING_VALUES
}
# 1,234 is 1234 with a decimal point, and 1.234 with a decimal comma.
AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
NUMBER = re.compile(
    r"([-+]?) ?(\d{1,3}(?P<group>[,. '])(?:\d{3}(?P=group)|\d\d,)*\d{3}(?![eE])|\d*)"
    r"(?:(?!(?P=group))(?P<mark>[.,])(\d*))?([eE][-+]?\d+)?"
)
CURRENCY_SIGNS = "$€£¥￥₹"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff"))
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    **{ord(sign): None for sign in CURRENCY_SIGNS},
    **_INVISIBLE,
    **{ord(space): ord(" ") for space in "\u00a0\u202f\u2009\u3000"},
    **{ord(dash): ord("-") for dash in "−–"},
    ord("’"): ord("'"),
}


@dataclass(frozen=True)
class CellFormat:
    """The text format of one column.

    decimal_mark    disambiguates a number such as 1,234
    has_grouping    whether the other mark groups thousands; if not, it makes such a number invalid
    unit            the suffix after each number, such as km or %
    missing_values  the codes for a missing value; None means MISSING_VALUES
    aliases         the file's other variants of its labels
    """

    decimal_mark: Literal[".", ","] = "."
    has_grouping: bool = False
    unit: str = ""
    missing_values: tuple[str, ...] | None = None
    keep_case: bool = False
    aliases: tuple[str, ...] = ()

    def parse_number(self, cell: object) -> float | None:
        """NaN for a missing value, and None for a cell that is not a number."""
        value = self._convert_text(cell) if isinstance(cell, str) else _convert_object(cell)
        if value is None:
            text = format_cell(cell)
            is_missing = self.is_missing(text) or text.casefold() in MISSING_NUMBERS
            return math.nan if is_missing else None
        return math.nan if value in self.missing_numbers else value

    def is_missing(self, text: str) -> bool:
        return not text or text in self._missing_texts

    def create_label_finder(self, labels: tuple[str, ...]) -> Callable[[object], int | None]:
        """Returns a function from a cell to its index in `labels`; None if missing or unknown."""
        exact_indices = {label: index for index, label in enumerate(labels)}
        folded_indices = (
            {} if self.keep_case else {fold_label(label): exact_indices[label] for label in labels}
        )
        numeric_indices = {self._convert_text(label): exact_indices[label] for label in labels}

        def find_label(cell: object) -> int | None:
            text = format_cell(cell)
            if self.is_missing(text):
                return None
            index = exact_indices.get(text, folded_indices.get(fold_label(text)))
            is_number = (
                not isinstance(cell, str) and (value := self._convert_text(text)) is not None
            )
            return numeric_indices.get(value) if index is None and is_number else index

        return find_label

    @cached_property
    def missing_numbers(self) -> frozenset[float]:
        """The codes that are numbers, such as -999."""
        values = map(self._convert_text, self.missing_values or ())
        return frozenset(value for value in values if value is not None)

    @cached_property
    def _missing_texts(self) -> frozenset[str]:
        return frozenset(MISSING_VALUES if self.missing_values is None else self.missing_values)

    def _convert_text(self, cell: str) -> float | None:
        if "_" in cell:  # Python would read 1_2 as 12.
            return None
        if self.decimal_mark == "." or "." not in cell:
            value = _convert_object(cell if self.decimal_mark == "." else cell.replace(",", "."))
            if value is not None:
                return value
        text = strip_number_formatting(format_cell(cell).removesuffix(self.unit.strip("%")))
        is_percentage = text.endswith("%")
        text = text.removesuffix("%").rstrip()
        if text.startswith("(") and text.endswith(")"):  # Accounting notation for negatives.
            text = "-" + text[1:-1]
        if (match := AMBIGUOUS_NUMBER.fullmatch(text)) and match[1] != self.decimal_mark:
            if not self.has_grouping:
                return None
            text = text.replace(match[1], "")
        elif re.fullmatch(r"[-+]?\d*[.,]\d+", text):
            text = text.replace(",", ".")
        elif (match := NUMBER.fullmatch(text)) and (match[2] or match[5]):
            sign, integer_part, group, _, decimals, exponent = match.groups("")
            text = f"{sign}0{integer_part.replace(group, '')}.{decimals}{exponent}"
        else:
            return None
        value = _convert_object(text)
        return value / 100 if value and is_percentage else value


def _convert_object(cell: object) -> float | None:
    try:
        value = float(cell)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):  # fmt: skip
        return None
    return value if abs(value) <= MAX_MAGNITUDE else None


def strip_number_formatting(cell: str) -> str:
    """Removes currency signs, and the quoting with which spreadsheets store numbers as text."""
    return cell.translate(_TO_ASCII).strip().removeprefix("=").strip("\"'").strip()


def format_cell(cell: object) -> str:
    """A cell as text, with whitespace trimmed and collapsed."""
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.15g}"
    return "" if cell is None else " ".join(str(cell).split())


def fold_label(label: str) -> str:
    """Normalizes case and character width; removes invisible characters and a final period."""
    return unicodedata.normalize("NFKC", label.translate(_INVISIBLE)).casefold().removesuffix(".")
