"""Files in common encodings, dialects and layouts parse to the same table as a clean CSV."""

import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import limits
from app.jobs.tables.formats import parse_any_number
from app.jobs.tables.reader import read_table
from app.schemas.tables import ParseOptions
from app.services.tables import ENCODINGS
from engine.errors import InputError

HEADER = ["größe", "count", "town"]
ROWS = [[1.5, 10, "Köln"], [-2.25, 20, "Lyon"], [3.0, 40, "Köln"], [4.5, 30, "Lyon"]]
CLEAN_CSV = "größe,count,town\n1.5,10,Köln\n-2.25,20,Lyon\n3.0,40,Köln\n4.5,30,Lyon\n"
CLEAN_LINES = CLEAN_CSV.splitlines()


def parse_preview(content, language="en", **options):
    content = content.encode() if isinstance(content, str) else content
    return read_table("t", content, ParseOptions(**options), ENCODINGS[language])[1]


def get_note_rows(preview):
    return {note.kind: note.rows for note in preview.notes}


def build_workbook(*sheets):
    workbook_file = openpyxl.Workbook()
    workbook_file.remove(workbook_file.active)
    for name, rows in sheets:
        sheet = workbook_file.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook_file.save(file := io.BytesIO())
    return file.getvalue()


def add_row_names(lines, header_prefix):
    return "\n".join(
        [header_prefix + lines[0], *(f'"r{index}",{line}' for index, line in enumerate(lines[1:]))]
    )


FILE_VARIANTS = {
    **{name: CLEAN_CSV.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "crlf": CLEAN_CSV.replace("\n", "\r\n"),
    "cr": CLEAN_CSV.replace("\n", "\r"),
    "tabs": CLEAN_CSV.replace(",", "\t"),
    "aligned": CLEAN_CSV.replace(",", "   "),
    "aligned with a tab": CLEAN_CSV.replace(",K", "\tK").replace(",L", "\tL").replace(",", "  "),
    "decimal commas": CLEAN_CSV.replace(",", ";").replace(".", ","),
    "quoted decimal commas": CLEAN_CSV.replace("1.5", '"1,5"').replace("-2.25", '"-2,25"'),
    "exponents": CLEAN_CSV.replace("1.5", "1.500E+00").replace("-2.25", "-2.250E+00"),
    "exponents with commas": CLEAN_CSV.replace(",", ";").replace("1.5", "1,500E+00"),
    "sep line": "sep=|\n" + CLEAN_CSV.replace(",", "|"),
    "title": "Flats, as of May\n\n" + CLEAN_CSV,
    "padded title": "Flats,,\n,,\n" + CLEAN_CSV,
    "comment": "# made by a script, version 2\n" + CLEAN_CSV,
    "blank rows": CLEAN_CSV.replace("\n", "\n\n") + ",,\n",
    "trailing separator": CLEAN_CSV.replace("\n", ",\n"),
    "trailing separator in the header": CLEAN_CSV.replace("town", "town,"),
    "pandas index": add_row_names(CLEAN_LINES, ","),
    "R row names": add_row_names(CLEAN_LINES, ""),
    "R table": add_row_names(CLEAN_LINES, "").replace(",", " "),
    "spaces": CLEAN_CSV.replace(",", " , "),
    "case": CLEAN_CSV.replace("40,Köln", "40, KÖLN "),
    "units": CLEAN_CSV.replace("town\n", "town\nm²,-,\n"),
    "total": CLEAN_CSV + "Total,100,\nSource: the town hall\n",
    "repeated header": CLEAN_CSV.replace("3.0", CLEAN_LINES[0] + "\n3.0"),
    "xlsx": build_workbook(("data", [HEADER, *ROWS])),
    "xlsx text": build_workbook(("data", [HEADER, *([str(cell) for cell in row] for row in ROWS)])),
    "xlsx cover and margin": build_workbook(
        ("about", [["Flats"]]), ("data", [["Flats"], [], *([None, *r] for r in [HEADER, *ROWS])])
    ),
}


@pytest.mark.parametrize("content", FILE_VARIANTS.values(), ids=FILE_VARIANTS)
def test_file_variant_parses_to_the_clean_table(content):
    preview = parse_preview(content)
    assert [column.name for column in preview.columns] == HEADER
    assert preview.first_rows == ROWS


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
def test_encoding_of_a_short_chinese_file_is_detected(encoding):
    preview = parse_preview("编号,色泽,好瓜\n1,青绿,是\n2,乌黑,否\n".encode(encoding))
    assert preview.first_rows == [[1, "青绿", "是"], [2, "乌黑", "否"]]
    assert preview.columns[0].left_out == "id"


def test_single_accented_label_is_decoded_as_utf8():
    text = "1.5,a\n" * 200 + "2.5,Naë Béné-Liçsôrô\n"
    assert parse_preview(text).columns[1].categories == ["a", "Naë Béné-Liçsôrô"]


@pytest.mark.parametrize("first_row", ["1.5,10,a", "1.5,oops,a", "\ufeff1.5,10,a"])
def test_missing_header_is_detected(first_row):
    preview = parse_preview(first_row + "\n2.5,20,b\n3.5,30,a\n4.5,40,b\n5.5,50,a")
    assert (preview.rows, preview.columns[0].name, preview.columns[0].mean) == (5, "column 1", 3.5)


def test_notes_list_the_affected_rows():
    text = "Title\n\na,b,c\n" + "1.5,2,x\n" * 6 + "about 3,2,x\n1,2,x,y\n1,2\nNA,?,NA\n"
    preview = parse_preview(text)
    assert get_note_rows(preview) == {
        "title": [1],
        "bad-cells": [10],
        "long-rows": [11],
        "short-rows": [12],
        "missing-labels": [13],
    }
    assert [(column.kind, column.missing) for column in preview.columns] == [
        ("number", 2),
        ("number", 1),
        ("category", 2),
    ]


def test_ambiguous_number_is_noted_and_resolved_by_the_decimal_option():
    text = 'a,b\n"1,250",1\n"2,750",2\n'
    assert (parse_preview(text).columns[0].mean, get_note_rows(parse_preview(text))) == (
        2000,
        {"thousands": [2]},
    )
    resolved = parse_preview(text, decimal=",")
    assert (resolved.columns[0].mean, resolved.notes) == (2, [])
    assert parse_preview("a;b\n1;3,5\n").first_rows == [[1, 3.5]]
    assert parse_preview("a;b\n1.250;3,5\n900;2\n").first_rows == [[1250, 3.5], [900, 2]]


def test_parse_options_override_detection():
    assert parse_preview(CLEAN_CSV, header=False).rows == 5
    assert parse_preview("2019,2020\n1,2\n3,4\n", header=True).columns[0].name == "2019"
    assert parse_preview(CLEAN_CSV, kinds={"count": "category"}).columns[1].categories == [
        "10",
        "20",
        "30",
        "40",
    ]
    genes = "gene,n\nAA,1\nAa,2\naa,3\nAA,4\n"
    assert get_note_rows(parse_preview(genes)) == {"respelled": [3, 4]}
    assert parse_preview(genes, keep_case=True).columns[0].distinct == 3
    two_sheets = build_workbook(("one", [HEADER, *ROWS]), ("二", [["p", "q"], [1, 2], [3, True]]))
    assert parse_preview(two_sheets).understood.sheets == ["one", "二"]
    assert [column.name for column in parse_preview(two_sheets, sheet="二").columns] == ["p", "q"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("1,234,567.5", 1234567.5), ("1.234.567,5", 1234567.5), ("1 234,5", 1234.5)],
        *[
            ("4,25,000", 425000),
            ("₹1,00,00,000.5", 10000000.5),
            ("0,125", 0.125),
            ("−3", -3),
            ("１２", 12),
            ("$1,200.50", 1200.5),
            ("12.5%", 0.125),
        ],
        *[("(7)", -7), ("'5", 5), ("1,5E3", 1500), ("1_2", None), ("1,2,3", None)],
        *[("inf", None), ("1e999", None), ("2024-01-05", None), ("$", None), ("10²", None)],
    ],
)
def test_number_formats_are_parsed(text, value):
    assert parse_any_number(text) == value


def build_sparse_workbook():
    workbook_file = openpyxl.Workbook()
    workbook_file.active["A1"], workbook_file.active["CV300000"] = 1, 2
    workbook_file.save(file := io.BytesIO())
    return file.getvalue()


def build_zip_bomb():
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("xl/workbook.xml", bytes(limits.UNPACKED_BYTES + 1))
    return file.getvalue()


INVALID_FILES = {
    "empty": (lambda: b"", "too-few-cells"),
    "one column": (lambda: "a\n1\n2\n", "too-few-cells"),
    "image": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not-a-table"),
    "json": (lambda: '[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "not-a-table"),
    "truncated workbook": (lambda: FILE_VARIANTS["xlsx"][:900], "not-a-workbook"),
    "old workbook": (lambda: b"\xd0\xcf\x11\xe0" + bytes(900), "not-a-workbook"),
    "open quote": (lambda: 'a,b\n1,x\n2,"y\n3,z\n4,w\n', "open-quote"),
    "rows": (lambda: "1,2\n" * (limits.GIVEN_SAMPLES + 1), "table-rows"),
    "columns": (lambda: ("1.5," * 1500 + "1\n") * 3, "table-columns"),
    "distant cell": (build_sparse_workbook, "table-cells"),
    "zip bomb": (build_zip_bomb, "unpacked-size"),
}


@pytest.mark.parametrize(("build_content", "reason"), INVALID_FILES.values(), ids=INVALID_FILES)
def test_invalid_file_is_rejected_with_its_reason(build_content, reason):
    with pytest.raises(InputError) as raised:
        parse_preview(build_content())
    assert raised.value.reason == reason


def test_table_at_the_column_limit_is_accepted():
    assert len(parse_preview(("1.5," * 999 + "1\n") * 3).columns) == limits.TABLE_COLUMNS


@given(st.text('a1,;."\t \n#-', max_size=60))
def test_any_text_parses_or_raises_input_error(text):
    try:
        preview = parse_preview(text)
    except InputError:
        return
    assert {len(row) for row in preview.first_rows} == {len(preview.columns)}
