"""Reads the ids and names of a class list, as registrars and course sites export it."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from app import limits
from app.i18n import format_message
from app.jobs.tables.notes import Notes
from app.jobs.tables.reader import read_sheet
from app.jobs.tables.sheet import FILE
from app.schemas.tables import ParseOptions
from engine.data.cells import format_cell
from engine.errors import InputError

MAX_HEADER_ROW = 20
MAX_REPORTED_PROBLEMS = 10
# Headings in lower case and without punctuation, the preferred first.
ID_HEADINGS = (
    *("sisuserid", "studentid", "studentnumber", "studentno", "studentidnumber", "idnumber"),
    *("orgdefinedid", "学号", "學號", "学生学号", "学生编号", "学生id", "学号工号"),
    *("matrikelnummer", "matriculationnumber", "registrationnumber", "rollnumber", "rollno"),
    *("sid", "id", "userid", "sisloginid", "username", "用户名", "账号"),
)
NAME_HEADINGS = (
    *("name", "fullname", "studentname", "student"),
    *("姓名", "学生姓名", "學生姓名", "学生", "名字"),
)
GIVEN_NAME_HEADINGS = [
    "firstname",
    "givenname",
    "givennames",
    "forename",
    "vorname",
    "名",
    "名字",
    "name",
]
FAMILY_NAME_HEADINGS = ["lastname", "surname", "familyname", "nachname", "姓", "姓氏", "name"]
# A row that has one of these as its id or name is not a student.
IGNORED_LABELS = {"pointspossible", "studenttest", "学生测试", "测试学生", "total", "合计", "总计"}

_EXCEL_TEXT = re.compile(r"""\A(?:="(.*)"|'(.*))\Z""")
_EXPONENT_FORM = re.compile(r"\d[.,]?\d*[eE]\+\d+")

_Rows = list[tuple[int, list[str]]]  # With their numbers in a spreadsheet program.


class RosterEntry(NamedTuple):
    row: int
    student_id: str
    name: str


def read_roster(
    content: bytes, encodings: Sequence[str], language: str
) -> tuple[list[RosterEntry], str | None]:
    """The entries, and the heading of the id column. `language` is that of error messages."""
    sheet = read_sheet(content, ParseOptions(), encodings, Notes())
    all_rows = ([_clean_cell(cell) for cell in row] for row in sheet.rows)
    rows = [(number, cells) for number, cells in enumerate(all_rows, 1) if any(cells)]
    # Spaces also separate the words of a name, so they make columns only under one-word headings.
    is_spaced = sheet.separator == " "
    if (
        is_spaced
        and rows
        and _fold_heading("".join(rows[0][1])).startswith(("学号", "姓名", "序号"))
    ):
        is_spaced = len({len(cells) for _, cells in rows}) > 1
    headed_result = None if is_spaced else _read_headed_rows(rows)
    entries, id_heading = headed_result or (_read_plain_rows(rows, is_spaced), None)
    entries = [
        entry._replace(student_id=unicodedata.normalize("NFKC", entry.student_id))
        for entry in entries
        if (entry.student_id or entry.name)
        and IGNORED_LABELS.isdisjoint(map(_fold_heading, (entry.student_id, entry.name)))
    ]
    if not entries:
        raise InputError(FILE, "roster-empty")
    limits.require_at_most(limits.CLASS_SIZE, len(entries), FILE, "roster-size")
    if problems := _list_problems(entries, language):
        listed_problems = " ".join(problems[:MAX_REPORTED_PROBLEMS])
        more_count = max(0, len(problems) - MAX_REPORTED_PROBLEMS)
        raise InputError(FILE, "roster-rows", problems=listed_problems, more=more_count)
    return entries, id_heading


def _clean_cell(cell: object) -> str:
    """Also removes the marks that make Excel keep a cell as text."""
    text = format_cell("".join(char for char in format_cell(cell) if char.isprintable()))
    return _EXCEL_TEXT.sub(r"\1\2", text)


def _fold_heading(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).casefold()


def _read_headed_rows(rows: _Rows) -> tuple[list[RosterEntry], str] | None:
    for header_index, (_, header) in enumerate(rows[:MAX_HEADER_ROW]):
        headings = [_fold_heading(cell) for cell in header]
        ids, names, given_names, family_names = (
            [headings.index(heading) for heading in known if heading in headings]
            for known in (ID_HEADINGS, NAME_HEADINGS, GIVEN_NAME_HEADINGS, FAMILY_NAME_HEADINGS)
        )
        pairs = [
            [given, family] for given in given_names for family in family_names if given != family
        ]
        name_columns = pairs[0] if pairs else names[:1]
        if not (ids and name_columns):
            continue
        id_column = ids[0]
        if headings.count(headings[id_column]) > 1:
            raise InputError(FILE, "roster-blocks", column=header[id_column])
        body = [
            (number, cells + [""] * len(header))
            for number, cells in rows[header_index + 1 :]
            if cells != header  # A printed list repeats it on each page.
        ]
        if body and not any(cells[id_column] for _, cells in body):
            raise InputError(FILE, "roster-no-ids", column=header[id_column])
        return [
            RosterEntry(number, cells[id_column], _join_name([cells[i] for i in name_columns]))
            for number, cells in body
        ], header[id_column]
    return None


def _join_name(parts: list[str]) -> str:
    """`parts` has the given name first. A Chinese name has it last, with no space."""
    if f" {parts[0]} " in f" {parts[-1].replace(',', ' ')} ":  # The last is the full name.
        return parts[-1]
    is_chinese = all(unicodedata.name(char, "").startswith("CJK") for char in "".join(parts))
    return "".join(reversed(parts)) if is_chinese else " ".join(filter(None, parts))


def _read_plain_rows(rows: _Rows, is_spaced: bool) -> list[RosterEntry]:
    """Without known headings, the id is a row's only cell with a digit, and the name the rest."""
    entries = []
    for number, row_cells in rows:
        cells = [part.strip() for cell in row_cells for part in cell.split("，") if "@" not in part]
        ids = [cell for cell in cells if any(map(str.isdigit, cell))]
        words = [cell for cell in cells if cell and cell not in ids]
        if (
            number == rows[0][0]
            and not ids
            and any(_fold_heading(word) in ID_HEADINGS for word in words)
        ):
            continue
        if len(ids) > 1 or " " in "".join(ids) or (len(words) > 1 and not is_spaced):
            raise InputError(FILE, "roster-columns", cells=", ".join(rows[0][1])[:200])
        entries.append(RosterEntry(number, "".join(ids), " ".join(words)))
    return entries


def _list_problems(entries: list[RosterEntry], language: str) -> list[str]:
    problems, first_rows = [], dict[str, int]()
    for row, student_id, name in entries:
        first_row = first_rows.setdefault(student_id.casefold(), row)
        conditions = {
            "missing-id": not student_id,
            "duplicate-id": first_row != row,
            "missing-name": not name,
            "rounded-id": _EXPONENT_FORM.fullmatch(student_id),
            "long-cell": max(len(student_id), len(name)) > limits.NAME_LENGTH,
        }
        if reason := next((reason for reason, holds in conditions.items() if holds), None):
            values = {"row": str(row), "first": str(first_row), "id": student_id, "name": name}
            message = format_message(
                f"roster-{reason}", language, **values, limit=limits.NAME_LENGTH
            )
            problems.append(message)
    return problems
