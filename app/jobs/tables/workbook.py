"""One sheet of an XLSX file, as rows of cells."""

import io
import re
import zlib
from functools import partial
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from app import limits
from app.jobs.tables.notes import Notes
from app.jobs.tables.sheet import FILE, Cell, Row, Sheet, require_size_within_limits
from app.schemas.tables import ParseOptions
from engine.errors import InputError

_FORMULA_TAG, _MERGE_TAG = b"<f", b"mergeCell"
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')
# Libraries that write formulas do not compute them: they store no value, or 0.
_UNCOMPUTED_FORMULA = (
    rb'<c r="([A-Z]{1,3})(\d{1,9})"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>%b)?</c>'
)


def read_workbook(content: bytes, options: ParseOptions, notes: Notes) -> Sheet:
    try:
        tags = _scan_sheets(archive := ZipFile(io.BytesIO(content)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        worksheets = [
            metadata
            for metadata in workbook.sheets_metadata
            if metadata.typ == SheetTypeEnum.WorkSheet
        ]
        worksheets.sort(key=lambda metadata: metadata.visible != SheetVisibleEnum.Visible)
        names = tuple(metadata.name for metadata in worksheets)
        sheet = _load_sheet(workbook, names, options.sheet, _MERGE_TAG in tags)
        cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        uncomputed_cells = (
            _find_uncomputed_formulas(archive, sheet.name) if _FORMULA_TAG in tags else []
        )
    except BadZipFile, CalamineError, zlib.error, EOFError, RuntimeError, KeyError, ParseError:
        raise InputError(FILE, "not-a-workbook") from None
    rows = [
        tuple(cell if type(cell) is float else _convert_cell(cell) for cell in row) for row in cells
    ]
    for row, column in uncomputed_cells:
        _set_cell(rows, row, column, "")
    notes.add("uncomputed-formulas", rows=sorted({row + 1 for row, _ in uncomputed_cells}))
    if options.fill_merged and _MERGE_TAG in tags:
        notes.add("merged-cells", rows=_fill_merged_cells(rows, sheet), fill_merged=False)
    return Sheet(rows, name=sheet.name, names=names)


def _set_cell(rows: list[Row], row: int, column: int, value: Cell) -> None:
    if row < len(rows) and column < len(rows[row]):
        rows[row] = (*rows[row][:column], value, *rows[row][column + 1 :])


def _fill_merged_cells(rows: list[Row], sheet: CalamineSheet) -> list[int]:
    """Downwards only, so that a title stays one cell. Returns the numbers of the changed rows."""
    filled_rows: list[int] = []
    for (top, column), (bottom, _) in sheet.merged_cell_ranges:
        for row in range(top + 1, min(bottom + 1, len(rows))):
            if (value := rows[top][column : column + 1]) not in ((), ("",)):
                _set_cell(rows, row, column, value[0])
                filled_rows.append(row + 1)
        require_size_within_limits(
            len(filled_rows) // max(sheet.width, 1), sheet.width
        )  # Ranges could overlap.
    return sorted(set(filled_rows))


def _find_uncomputed_formulas(archive: ZipFile, sheet_name: str) -> list[tuple[int, int]]:
    """Their 0-based (row, column) indices. Calamine returns them as ordinary cells."""
    workbook = archive.read("xl/workbook.xml")
    sheets = {node.get("name"): node for node in fromstring(workbook).iterfind(".//{*}sheet")}  # noqa: S314
    ids = [value for name, value in sheets[sheet_name].items() if name.endswith("}id")]
    relations = fromstring(archive.read("xl/_rels/workbook.xml.rels"))  # noqa: S314
    paths = [relation.get("Target", "") for relation in relations if relation.get("Id") in ids]
    xml = archive.read("xl/" + "".join(paths).removeprefix("/").removeprefix("xl/"))
    is_stale = b'fullCalcOnLoad="1"' in workbook and not re.search(rb"</f><v>(?!0?<)", xml)
    matches = re.findall(_UNCOMPUTED_FORMULA % (b"|<v>0</v>" if is_stale else b""), xml)
    return [(int(row) - 1, _parse_column_letters(letters) - 1) for letters, row in matches]


def _scan_sheets(archive: ZipFile) -> set[bytes]:
    """Rejects an oversized workbook, and returns which of the formula and merge tags it has.

    A sheet is loaded as a dense rectangle, so its size depends on its most distant cell.
    """
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError(FILE, "not-a-workbook")
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise InputError(FILE, "unpacked-size", limit=limits.UNPACKED_BYTES // 2**20)
    tags: set[bytes] = set()
    for name in archive.namelist():
        if not name.startswith("xl/worksheets/"):
            continue
        row_count, column_count, tail = 0, 0, b""
        with archive.open(name) as xml:
            while chunk := xml.read(2**20):
                tags |= {tag for tag in (_FORMULA_TAG, _MERGE_TAG) if tag in tail + chunk}
                tail = chunk[-16:]  # A tag can span two chunks.
                if matches := _FILLED_CELL.findall(chunk):
                    letters = {match[0] for match in matches}
                    column_count = max(column_count, *map(_parse_column_letters, letters))
                    row_count = max(row_count, int(matches[-1][1]))
                    require_size_within_limits(row_count, column_count)
    return tags


def _parse_column_letters(letters: bytes) -> int:
    return sum((letter - 64) * 26**exponent for exponent, letter in enumerate(reversed(letters)))


def _load_sheet(
    workbook: CalamineWorkbook, names: tuple[str, ...], name: str | None, has_merges: bool
) -> CalamineSheet:
    """The sheet called `name`, or by default the first with 2 columns, preferably of 3 rows."""
    load = partial(workbook.get_sheet_by_name, load_merged_cells=has_merges)
    if name is not None:
        if name not in names:
            raise InputError(("sheet",), "no-sheet", name=name)
        return load(name)
    for min_height in (3, 2):
        for sheet in map(load, names):
            if sheet.height >= min_height and sheet.width > 1:
                return sheet
    raise InputError(FILE, "too-few-cells")


def _convert_cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, CellError):
        return value.value
    return float(value) if isinstance(value, int) else str(value)
