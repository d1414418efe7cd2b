"""CSV, TSV and text in aligned columns, as rows of cells."""

import csv
import re
from collections.abc import Sequence

from app import limits
from app.jobs.tables.dialect import Dialect, detect_dialect
from app.jobs.tables.sheet import FILE, Row, Sheet, require_size_within_limits
from app.schemas.tables import ParseOptions
from engine.errors import InputError

SAMPLE_CHARACTERS = 8_000

_NOT_A_TABLE = re.compile(r'[\x00-\x08\x0e-\x19]|\A\s*(?:\{|\[\s*[\[{"]|<[!?a-zA-Z]|%PDF)')
_OTHER_FORMATS = {
    "ARFF": re.compile(r"(?im)^\s*@attribute\s"),
    # Rows 2 and 3 give each column's type and role.
    "Orange": re.compile(
        r"\A.+\n.*\t.*\n(?=.*\b(?:class|meta)\b)(?:class|meta|ignore|weight|[ \t])+\n"
    ),
}
_UTF_16 = ("utf_16", "utf_16_le", "utf_16_be")
_CODE_PAGES = ("gb18030", "cp1252", "cp1250", "cp1251", "shift_jis", "euc_kr", "big5")
_CODECS = {"shift_jis": "cp932", "euc_kr": "cp949", "big5": "cp950"}  # As Windows extends them.
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)


def read_text(content: bytes, options: ParseOptions, encodings: Sequence[str]) -> Sheet:
    """`encodings` are the preferred candidates after Unicode, most likely first."""
    text, encoding = _decode(content, options.encoding, encodings)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if _NOT_A_TABLE.search(text[:SAMPLE_CHARACTERS]):
        raise InputError(FILE, "not-a-table")
    for name, pattern in _OTHER_FORMATS.items():
        if pattern.search(text[:SAMPLE_CHARACTERS]):
            raise InputError(FILE, "other-format", name=name)
    separator = options.separator
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], separator or hint[1]
    require_size_within_limits(text.count("\n") + 1, 1)
    dialect = detect_dialect(text, separator)
    return Sheet(_parse_rows(text, dialect), encoding, dialect.separator)


def _decode(
    content: bytes, requested_encoding: str | None, likely_encodings: Sequence[str]
) -> tuple[str, str]:
    """The text and its encoding. Fallback code pages ensure that any file gets a preview."""
    from charset_normalizer import from_bytes  # The browser host downloads it on first use.

    preferred_encodings = ["utf_8", *(_UTF_16 if b"\0" in content else likely_encodings)]
    names = [requested_encoding] if requested_encoding else [*preferred_encodings, *_CODE_PAGES]
    codecs = {_CODECS.get(name, name): name for name in reversed(names)}
    # The default threshold rejects text with a high chaos score, which tables always have.
    matches = from_bytes(content, cp_isolation=list(codecs), threshold=10)
    candidates = [
        (codecs[codec], match)
        for match in matches
        for codec in match.could_be_from_charset
        # Invisible characters raise the chaos score of valid UTF-8 too.
        if codec in codecs and (match.chaos < 1 or (codec == "utf_8" and b"\0" not in content))
    ]
    if not candidates:
        raise (
            InputError(("encoding",), "encoding")
            if requested_encoding
            else InputError(FILE, "not-a-table")
        )
    name, match = min(
        candidates,
        key=lambda candidate: (
            candidate[0] != "utf_8",
            candidate[0] not in preferred_encodings,
            candidate[1].chaos,
            names.index(candidate[0]),
        ),
    )
    return str(match), "gb18030" if name == "gb2312" else name


def _parse_rows(text: str, dialect: Dialect) -> list[Row]:
    separator, quote, has_escapes = dialect
    if has_escapes:  # The reader would drop a backslash that escapes nothing, as in \N.
        escapes = {f"\\{character}" for character in (separator, quote, "\\")}
        text = re.sub(r"\\.?", lambda match: "\\" * (match[0] not in escapes) + match[0], text)
    lines = (match[0] for match in re.finditer(r".+\n?|\n", text))
    source = (line.replace("\t", " ").strip() for line in lines) if separator == " " else lines
    reader = csv.reader(
        source,
        delimiter=separator,
        quotechar=quote,
        escapechar="\\" if has_escapes else None,
        skipinitialspace=True,
    )
    rows: list[Row] = []
    cell_count = line = 0
    try:
        for row in reader:
            if reader.line_num > line + 1 and _has_unclosed_quote(row, rows, separator):
                raise csv.Error
            rows.append(tuple(row))  # Smaller, and the garbage collector can untrack it.
            cell_count, line = cell_count + len(row), reader.line_num
            if len(row) > limits.TABLE_COLUMNS or cell_count > limits.TABLE_CELLS:
                require_size_within_limits(cell_count // max(len(row), 1), len(row))
    except csv.Error:
        raise InputError(FILE, "open-quote", row=len(rows) + 1) from None
    return rows


def _has_unclosed_quote(row: list[str], previous_rows: list[Row], separator: str) -> bool:
    """Whether the continuation lines of a multi-line cell look like rows of the table."""
    width = len(previous_rows[-1] if previous_rows else row)
    continuation_lines = [line for cell in row for line in cell.split("\n")[1:]]
    row_like_count = sum(line.count(separator) >= max(1, width - 1) for line in continuation_lines)
    return separator == " " or row_like_count > len(continuation_lines) / 2
