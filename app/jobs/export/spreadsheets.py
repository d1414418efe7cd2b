"""CSV output for spreadsheet programs."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

from app.domain import curve
from app.domain.experiment import Experiment

CSV_MEDIA_TYPE = "text/csv"


def format_csv(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """UTF-8 with a byte-order mark, which Excel needs to detect the encoding."""
    text = io.StringIO()
    csv.writer(text).writerows([_escape_formula(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _escape_formula(cell: str | float | None) -> str | float | None:
    """Prefixes ' to text that a spreadsheet would evaluate, to prevent formula injection."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_formula else cell


def export_history_csv(experiment: Experiment) -> bytes:
    rows = [
        [int(step), int(epoch), *(None if math.isnan(value) else value for value in metrics)]
        for step, epoch, *metrics in experiment.timeline.curve[:, : len(curve.COLUMNS)].tolist()
    ]
    return format_csv([curve.COLUMNS[: len(rows[0])], *rows])
