"""Notes on what the parser skipped, changed or inferred."""

from collections.abc import Sequence
from typing import Any

from app.schemas.tables import NoteKind, TableNote

MAX_LISTED_ROWS = 20


class Notes(list[TableNote]):
    def add(
        self,
        kind: NoteKind,
        column: str | None = None,
        rows: Sequence[int] | None = None,
        values: Sequence[str] = (),
        **alternative: Any,
    ) -> None:
        """Adds a note, unless `rows` is empty. `values` correspond to the first rows.

        `alternative` holds the parse options that select the other interpretation.
        """
        if rows is not None and not len(rows):
            return
        listed_rows = list(rows[:MAX_LISTED_ROWS]) if rows is not None else []
        truncated_values = [value[:40] for value in values[:MAX_LISTED_ROWS]]
        row_count = len(rows) if rows is not None else 0
        self.append(
            TableNote(
                kind=kind,
                column=column,
                count=row_count,
                rows=listed_rows,
                values=truncated_values,
                alternative=alternative,
            )
        )
