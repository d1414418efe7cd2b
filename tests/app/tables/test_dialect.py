"""The separator and quoting are detected when the cells contain the other candidates."""

import subprocess
import sys
import time

import pytest

from app.jobs.tables.dialect import SAMPLE_CHARACTERS, SAMPLE_LINES, Dialect, detect_dialect
from app.jobs.tables.reader import read_table
from app.jobs.tables.text import read_text
from app.schemas.tables import ParseOptions

# Each value is a file and its expected last row.
FILES = {
    "decimal commas without a header": ("1,5;2,5\n3,5;4,5\n", ("3,5", "4,5")),
    "thousands separators": ("$1,200,000|a\n$3,400,000|b\n", ("$3,400,000", "b")),
    "commas in a TSV": ("a,b,c\t1\nd,e,f\t2\n", ("d,e,f", "2")),
    "a list in each row": ("id;tags\n" + "a;1,2,3,4\n" * 200, ("a", "1,2,3,4")),
    "title with a comma": ("Flats, May\n名称;面积\n甲;1,5\n乙;2,5\n", ("乙", "2,5")),
    "ragged rows with times": ("1 May 10:00,1,2\n2 May 11:00,3\n", ("2 May 11:00", "3")),
    "R table with commas": ('"name" "n"\n' + '"Doe, Jo" 1\n' * 200, ("Doe, Jo", "1")),
    "apostrophes": ("word,n\n'tis,1\nplain,2\ndogs',3\n", ("dogs'", "3")),
    "single quotes": ("'a','b'\n'it''s, so\nlong',1\n", ("it's, so\nlong", "1")),
    "quoted newlines": ('a,b\n1,"x;y\nz;w\nu;v"\n', ("1", "x;y\nz;w\nu;v")),
    "escaped separators": ("Doe\\, Jo,1\nRoe\\, Al,2\n", ("Roe, Al", "2")),
    "escape after the sample": (
        '"x",1\n' * 2 * SAMPLE_LINES + '"say \\"a, b\\"",2\n',
        ('say "a, b"', "2"),
    ),
    "quoted Windows paths": ('a,b\n"C:\\data\\",1\n', ("C:\\data\\", "1")),
    "unquoted Windows paths": ("C:\\old\\,1,2\nC:\\new\\,3,4\n", ("C:\\new\\", "3", "4")),
    "JSON with an escape": ('a,b\n1,"[""x\\""y"", 2]"\n', ("1", '["x\\"y", 2]')),
}


@pytest.mark.parametrize(("text", "expected_row"), FILES.values(), ids=FILES)
def test_dialect_is_detected(text, expected_row):
    assert read_text(text.encode(), ParseOptions(), []).rows[-1] == expected_row


def test_quoting_is_detected_for_a_given_separator():
    assert detect_dialect("'a:b':1,2\n'c':3,4\n", ":") == Dialect(":", "'", False)


@pytest.mark.parametrize("pattern", ["1", " ", '"', ',"', ",'\\", '\\"', "1,000", "\t;,| '\""])
def test_detection_is_fast_on_repetitive_text(pattern):
    start = time.process_time()
    detect_dialect(pattern * 4 * SAMPLE_CHARACTERS, None)
    assert time.process_time() - start < 3


def test_libraries_are_imported_on_first_use():
    script = """
import sys
import app.main
from app.jobs.tables.reader import ParseOptions, read_table
assert not {"charset_normalizer", "python_calamine"} & set(sys.modules)
read_table("t", b"a,b\\n1,2\\n3,4\\n", ParseOptions(), [])
assert "python_calamine" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("module_name", "content"),
    [("charset_normalizer", b"a,b\n1,2\n"), ("python_calamine", b"PK\x03\x04")],
)
def test_missing_library_raises_module_not_found_error(monkeypatch, module_name, content):
    monkeypatch.setitem(sys.modules, module_name, None)
    monkeypatch.delitem(sys.modules, "app.jobs.tables.workbook", raising=False)
    with pytest.raises(ModuleNotFoundError) as raised:
        read_table("t", content, ParseOptions(), [])
    assert raised.value.name == module_name
