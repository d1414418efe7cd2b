"""The SQLite connection and its transactions."""

import asyncio
import logging
import os
import re
import secrets
import sqlite3
import zlib
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from app.errors import NotFoundError, StorageError
from app.storage.backup import restore_lessons
from app.storage.migrations import MIGRATIONS, describe_trained_run

# A statement, or several, that the caller combines with others in one transaction.
Write = Callable[[sqlite3.Connection], object]
JournalMode = Literal["WAL", "MEMORY"]

MAX_VACUUM_BYTES = 500_000_000
TEST_WRITE_BYTES = 65_536
SIZE_QUERY = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
_TEACHER_TOKEN_QUERY = "SELECT value FROM secrets WHERE name = 'teacher_token'"  # noqa: S105
_MISSING_OWNER_PATTERN = re.compile("no owner|FOREIGN KEY")

logger = logging.getLogger("glassnet")


class Database:
    def __init__(
        self, directory: Path, thread: Executor | None = None, journal_mode: JournalMode = "WAL"
    ) -> None:
        """Transactions run on `thread`, an executor with one worker, or else on the event loop."""
        self._thread, self._has_failed = thread, False
        path = directory / "glassnet.db"
        try:
            self._connection = _open_connection(path, journal_mode)
        except (OSError, sqlite3.Error) as error:
            if _is_corruption(error):
                raise StorageError("damaged-file", file=str(path)) from error
            raise StorageError("directory", directory=str(directory), cause=str(error)) from error

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown()
        self._connection.close()

    async def run_transaction[T](self, operation: Callable[[sqlite3.Connection], T]) -> T:
        """Returns once the commit is on disk. If `operation` raises, nothing has changed."""
        return await self._call(partial(self._transact, operation))

    async def execute(self, query: str, *values: object) -> list[sqlite3.Row]:
        return await self.run_transaction(lambda db: db.execute(query, values).fetchall())

    async def erase(self, delete: Write, vacuum: bool = False) -> None:
        """Run a deleting transaction, and truncate the write-ahead log so that it holds no copy.

        SQLite zeroes a deleted row, but not its earlier copies in rebalanced pages. With `vacuum`,
        a file below MAX_VACUUM_BYTES is rewritten, which removes those too.
        """

        def erase() -> None:
            self._transact(delete)
            connection = self._connection
            with suppress(sqlite3.Error):  # The deletion is committed, even if the disk is full.
                if vacuum and connection.execute(SIZE_QUERY).fetchone()[0] < MAX_VACUUM_BYTES:
                    connection.execute("VACUUM")
            with suppress(sqlite3.Error):
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await self._call(erase)

    async def require_writable(self) -> None:
        """If a transaction has failed, raises StorageError unless a test write succeeds."""
        if self._has_failed:
            query = "REPLACE INTO secrets VALUES ('probe', hex(randomblob(?)))"
            await self.execute(query, TEST_WRITE_BYTES)
            await self.execute("DELETE FROM secrets WHERE name = 'probe'")
            self._has_failed = False

    def get_or_create_teacher_token(self) -> str:
        """For start-up only, before any other transaction."""

        def get_or_create(db: sqlite3.Connection) -> str:
            query = "INSERT OR IGNORE INTO secrets VALUES ('teacher_token', ?)"
            db.execute(query, [secrets.token_urlsafe(24)])
            return str(db.execute(_TEACHER_TOKEN_QUERY).fetchone()[0])

        return self._transact(get_or_create)

    async def load_teacher_token(self) -> str | None:
        rows = await self.execute(_TEACHER_TOKEN_QUERY)
        return str(rows[0][0]) if rows else None

    async def _call[T](self, function: Callable[[], T]) -> T:
        if self._thread is None:
            return function()
        return await asyncio.wrap_future(self._thread.submit(function))

    def _transact[T](self, operation: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with self._connection:
                return operation(self._connection)
        except sqlite3.Error as error:
            if isinstance(error, sqlite3.IntegrityError) and _MISSING_OWNER_PATTERN.match(
                str(error)
            ):
                raise NotFoundError("owner") from None
            logger.error("The database failed: %s", error)
            self._has_failed = True
            reason = "damaged" if _is_corruption(error) else "storage"
            raise StorageError(reason, cause=str(error)) from error


def _is_corruption(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _open_connection(path: Path, journal_mode: JournalMode) -> sqlite3.Connection:
    # Fails early for a read-only file, which SQLite would open with read-only side files.
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))
    for file in path.parent.glob(f"{path.name}*"):  # SQLite gives new side files the same mode.
        with suppress(PermissionError):  # Some file systems have no modes.
            file.chmod(0o600)
    connection = sqlite3.connect(path, check_same_thread=False)  # Used by one thread at a time.
    connection.row_factory = sqlite3.Row
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        connection.close()
        raise StorageError("newer-database", file=str(path))
    # Writing to a corrupt file can corrupt more of it.
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        connection.close()
        raise StorageError("damaged-file", file=str(path))
    connection.executescript(
        f"""
        PRAGMA auto_vacuum = FULL;
        PRAGMA journal_mode = {journal_mode};
        PRAGMA journal_size_limit = 8000000;
        PRAGMA synchronous = FULL;
        PRAGMA fullfsync = ON;  -- Without it, macOS leaves a commit in the drive's cache.
        PRAGMA foreign_keys = ON;
        PRAGMA secure_delete = ON;
        """
    )
    connection.create_function("crc32", 1, zlib.crc32)
    connection.create_function("describe_trained_run", 4, describe_trained_run)
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")
    if 0 < version < len(MIGRATIONS):  # Earlier versions left deleted rows in the file.
        with suppress(sqlite3.OperationalError):
            connection.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
    restore_lessons(connection, path.parent)
    return connection
