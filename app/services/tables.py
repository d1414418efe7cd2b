"""Uploads, re-parses and deletes each user's tables."""

import asyncio
from collections.abc import Sequence
from functools import partial

from app import limits
from app.domain.costs import estimate_upload_seconds
from app.domain.experiment import generate_id
from app.domain.ownership import Access, can_access
from app.errors import NotFoundError, TooLargeError
from app.i18n import format_message
from app.jobs.datasets import parse_upload
from app.jobs.executor import JobExecutor
from app.schemas.tables import ParseOptions, TableListItem, TableNote, TableSummary
from app.services.quotas import QuotaService
from app.storage.tables import StoredTable, TableStore

# The candidates for a file that is not Unicode, by the request's language. GB2312 is a subset of
# GBK that, unlike GBK, rejects most Western text.
ENCODINGS = {"en": ("cp1252", "gb2312"), "zh": ("gb18030", "cp1252")}
# Changing one of these options can change the columns, so the per-column options are reset.
LAYOUT_OPTIONS = {"header", "separator", "encoding", "sheet", "first_row", "row_names"}
PER_COLUMN_OPTIONS = ("kinds", "missing_values")


class TableService:
    def __init__(self, executor: JobExecutor, store: TableStore, quotas: QuotaService) -> None:
        self._executor, self._store, self._quotas = executor, store, quotas
        self._create_lock = asyncio.Lock()

    async def create(self, owner: str, name: str, file: bytes, language: str) -> TableSummary:
        if len(file) > limits.FILE_BYTES:
            raise TooLargeError("file-size", limit=limits.FILE_BYTES // 2**20)
        await self._quotas.require_count(owner, "tables")
        encodings = ENCODINGS[language]
        table = await self._parse(generate_id(), owner, name, file, ParseOptions(), encodings)
        async with self._create_lock:  # Other uploads may have finished during parsing.
            await self._quotas.require_count(owner, "tables")
            await self._quotas.require_space(owner, len(file) + len(table.value))
            await self._store.save(owner, table)
        return table.summary

    async def reparse(
        self, id: str, owner: str, changes: ParseOptions, language: str
    ) -> TableSummary:
        old_summary = await self.get_or_raise(id, owner, "write")
        updates = changes.model_dump(exclude_unset=True)
        has_same_columns = LAYOUT_OPTIONS.isdisjoint(updates)
        for option in PER_COLUMN_OPTIONS:
            previous_values = getattr(old_summary.reading, option) if has_same_columns else {}
            updates[option] = previous_values | getattr(changes, option)
        encodings: Sequence[str] = ENCODINGS[language]
        if old_summary.understood.encoding and "encoding" not in updates:
            encodings = [
                old_summary.understood.encoding
            ]  # This request's language must not change it.
        file, options = (
            await self._store.load_file(id),
            old_summary.reading.model_copy(update=updates),
        )
        table = await self._parse(id, owner, old_summary.name, file, options, encodings)
        await self.get_or_raise(id, owner, "write")  # It may have been deleted during parsing.
        await self._store.save(owner, table)
        return table.summary

    async def get_or_raise(self, id: str, user_id: str, access: Access) -> TableSummary:
        match await self._store.load_summary(id):
            case owner, summary if can_access(user_id, owner, access):
                return summary
        raise NotFoundError("table")

    async def list_by_owner(self, owner: str) -> list[TableListItem]:
        return await self._store.list_by_owner(owner)

    async def load_encoded(self, id: str | None, owner: str) -> bytes | None:
        """The table as a job takes it, or None if `id` is None."""
        if id is None:
            return None
        await self.get_or_raise(id, owner, "write")
        return await self._store.load_encoded(id)

    async def delete(self, id: str, owner: str) -> None:
        await self.get_or_raise(id, owner, "write")
        await self._store.delete(id)

    async def _parse(
        self,
        id: str,
        owner: str,
        name: str,
        file: bytes,
        options: ParseOptions,
        encodings: Sequence[str],
    ) -> StoredTable:
        job = partial(parse_upload, name, file, options, encodings)
        encoded, preview = await self._executor.run(owner, job, estimate_upload_seconds(file))
        return StoredTable(TableSummary(id=id, name=name, **dict(preview)), file, encoded)


def localize_notes(summary: TableSummary, language: str) -> TableSummary:
    for note in summary.notes:
        note.message = _format_note(note, language)
    return summary


def _format_note(note: TableNote, language: str) -> str:
    labels = [str(row) for row in note.rows]
    if note.rows and note.values:
        labels = [f"{row} (“{value}”)" for row, value in zip(labels, note.values, strict=True)]
    rows = ", ".join(labels) + (", …" if note.count > len(labels) else "")
    values = {"column": note.column or "", "count": note.count, "value": "".join(note.values[:1])}
    return format_message(f"note-{note.kind}", language, rows=rows, **values)
