"""A class's marks as plain CSV, and in the import formats of Moodle and Canvas."""

import re
from functools import lru_cache

from app.domain.inbox import BestScores
from app.i18n import format_message
from app.jobs.export.spreadsheets import format_csv
from app.schemas.inbox import GradebookFormat

FULL_MARKS = 100
CANVAS_HEADER = "Student", "ID", "SIS User ID", "SIS Login ID", "Section"

GradebookRow = tuple[str | None, str, list[BestScores]]  # The roster id, the name and the scores.
_Table = list[list[str | float | None]]


def export_gradebook(
    titles: list[str], rows: list[GradebookRow], format: GradebookFormat, language: str
) -> bytes:
    if format == "csv":
        return format_csv(_build_plain_table(titles, rows, language))
    # For a row with no id, Moodle uses the previous row's student, and Canvas matches the name.
    marked_rows = [
        (id, name, [_scale_score(mark) for mark, _ in scores]) for id, name, scores in rows if id
    ]
    table: _Table
    if format == "moodle":
        table = [["ID number", "Full name", *titles]]
        table += ([id, name, *marks] for id, name, marks in marked_rows)
    else:
        # Canvas reads a number in round brackets as its own id of an assignment.
        table = [[*CANVAS_HEADER, *(re.sub(r"\((\d+)\)", r"[\1]", title) for title in titles)]]
        table.append(["Points Possible", None, None, None, None, *[FULL_MARKS] * len(titles)])
        table += ([name, None, id, None, None, *marks] for id, name, marks in marked_rows)
    return format_csv(table)


def _build_plain_table(titles: list[str], rows: list[GradebookRow], language: str) -> _Table:
    """An assignment that has a late submission also has a column of late scores."""
    table: _Table = [[format_message(id, language) for id in ("student-id", "nickname")]]
    table += ([id, name] for id, name, _ in rows)
    for index, title in enumerate(titles):
        scores = [row_scores[index] for *_, row_scores in rows]
        marks = [_scale_score(score) for score, _ in scores]
        late_marks = [_scale_score(score) for _, score in scores]
        columns: _Table = [[title, *marks]]
        if any(mark is not None for mark in late_marks):
            columns.append([format_message("late-column", language, title=title), *late_marks])
        for table_row, *cells in zip(table, *columns, strict=True):
            table_row += cells
    return table


@lru_cache
def _scale_score(score: float | None) -> float | None:
    if score is None:
        return None
    mark = round(FULL_MARKS * score, 2)
    return int(mark) if mark == int(mark) else mark
