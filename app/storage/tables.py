"""Stores uploaded tables. Files and encoded values are deduplicated by their hash."""

import hashlib
from sqlite3 import Connection
from typing import NamedTuple

from app.errors import NotFoundError, StorageError
from app.schemas.tables import TableListItem, TableSummary
from app.storage.clock import get_timestamp
from app.storage.database import Database


class StoredTable(NamedTuple):
    """`value` is the encoded table, which only jobs decode."""

    summary: TableSummary
    file: bytes
    value: bytes


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, owner: str, table: StoredTable) -> None:
        def save(db: Connection) -> None:
            summary = table.summary
            keys = [_save_blob(db, content) for content in (table.file, table.value)]
            columns = [summary.name, summary.rows, get_timestamp(), summary.model_dump_json()]
            query = "INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            db.execute(query, [summary.id, owner, *columns, *keys])
            drop_unused_blobs(db)

        await self._database.run_transaction(save)

    async def load_summary(self, id: str) -> tuple[str, TableSummary] | None:
        """Returns the owner and the summary."""
        rows = await self._database.execute("SELECT owner, summary FROM tables WHERE id = ?", id)
        return (rows[0][0], TableSummary.model_validate_json(rows[0][1])) if rows else None

    async def list_by_owner(self, owner: str) -> list[TableListItem]:
        query = "SELECT id, name, rows, updated FROM tables WHERE owner = ? ORDER BY updated DESC"
        return [TableListItem(**row) for row in await self._database.execute(query, owner)]

    async def load_file(self, id: str) -> bytes:
        return await self._load_blob("SELECT content, key FROM tables JOIN blobs ON key = file", id)

    async def load_encoded(self, id: str) -> bytes:
        return await self._load_blob(
            "SELECT content, key FROM tables JOIN blobs ON key = value", id
        )

    async def delete(self, id: str) -> None:
        def delete(db: Connection) -> None:
            db.execute("DELETE FROM tables WHERE id = ?", [id])
            drop_unused_blobs(db)

        await self._database.erase(delete, vacuum=True)

    async def _load_blob(self, select: str, id: str) -> bytes:
        def read(db: Connection) -> bytes:
            row = db.execute(f"{select} WHERE id = ?", [id]).fetchone()
            if row is None:
                raise NotFoundError("table")
            if hashlib.sha256(row["content"]).hexdigest() != row["key"]:
                raise StorageError("damaged")
            return bytes(row["content"])

        return await self._database.run_transaction(read)


def copy_table(db: Connection, id: str, new_id: str, owner: str) -> None:
    query = """
        INSERT INTO tables
        SELECT ?1, ?2, name, rows, ?3, json_set(summary, '$.id', ?1), file, value
        FROM tables WHERE id = ?4
    """
    if not db.execute(query, [new_id, owner, get_timestamp(), id]).rowcount:
        raise NotFoundError("table")


def _save_blob(db: Connection, content: bytes) -> str:
    key = hashlib.sha256(content).hexdigest()
    # The update repairs a damaged copy.
    update = "ON CONFLICT DO UPDATE SET content = ?2 WHERE content != ?2"
    db.execute(f"INSERT INTO blobs VALUES (?1, ?2) {update}", [key, content])  # noqa: S608
    return key


def drop_unused_blobs(db: Connection) -> None:
    used_keys = "SELECT file FROM tables UNION SELECT value FROM tables"
    db.execute(f"DELETE FROM blobs WHERE key NOT IN ({used_keys})")  # noqa: S608
