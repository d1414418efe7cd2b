"""Reads examples and tables from the documentation."""

import re
from typing import NamedTuple

from tests.support.paths import ROOT


def read_page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def read_code_block(page_name, language):
    return re.search(rf"```{language}\n(.*?)```", read_page(page_name), re.DOTALL)[1]


EXAMPLE_LESSON = read_code_block("lessons.md", "yaml")


class TableRow(NamedTuple):
    heading: str
    cells: dict[str, str]


def read_table_rows(page_name):
    """Yields each row of each table, with the nearest heading and its cells by column title."""
    heading, column_titles = "", None
    for line in read_page(page_name).splitlines():
        if not line.startswith("|"):
            heading, column_titles = line if line.startswith("#") else heading, None
            continue
        cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        if column_titles is None:
            column_titles = cells
        elif not set(line) <= set("|-: "):
            yield TableRow(heading, dict(zip(column_titles, cells, strict=True)))
