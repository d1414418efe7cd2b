"""Commands on a data directory that work while a server is using it: backup, and a new token."""

import os
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from app.errors import StorageError

_COUNTED_TABLES = ("networks", "tables", "classes", "students", "lesson_files")


def create_backup(data_directory: Path, target: Path) -> dict[str, int]:
    """Copies the database with the teacher's lessons in it. Returns row counts by table."""
    database_path = _find_database(data_directory)
    try:
        target.touch(mode=0o600, exist_ok=False)  # It holds the teacher's token.
    except OSError as error:
        raise StorageError("backup", file=str(target), cause=str(error.strerror)) from error
    try:
        with closing(sqlite3.connect(database_path)) as connection:
            connection.execute("VACUUM INTO ?", [str(target)])
        with closing(sqlite3.connect(target)) as backup_connection, backup_connection:
            backup_connection.execute(
                "CREATE TABLE lesson_files (path BLOB PRIMARY KEY, content BLOB NOT NULL)"
            )
            lesson_directory = data_directory / "lessons"
            for path in filter(Path.is_file, lesson_directory.rglob("*")):
                name = os.fsencode(path.relative_to(lesson_directory).as_posix())
                backup_connection.execute(
                    "INSERT INTO lesson_files VALUES (?, ?)", [name, path.read_bytes()]
                )
            return {
                table: backup_connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]  # noqa: S608
                for table in _COUNTED_TABLES
            }
    except (sqlite3.Error, OSError) as error:
        target.unlink()
        raise StorageError("backup", file=str(target), cause=str(error)) from error


def restore_lessons(connection: sqlite3.Connection, data_directory: Path) -> None:
    """If the database is a backup, moves its lessons back into files. No file is overwritten."""
    if not connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'lesson_files'").fetchone():
        return
    lesson_directory = (data_directory / "lessons").resolve()
    for name, content in connection.execute("SELECT path, content FROM lesson_files").fetchall():
        path = (lesson_directory / os.fsdecode(name)).resolve()
        if path.is_relative_to(lesson_directory) and not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            path.write_bytes(content)
    connection.execute("DROP TABLE lesson_files")


def replace_teacher_token(data_directory: Path) -> str:
    database_path, token = _find_database(data_directory), secrets.token_urlsafe(24)
    try:
        with closing(sqlite3.connect(database_path, timeout=30)) as connection, connection:
            connection.execute("REPLACE INTO secrets VALUES ('teacher_token', ?)", [token])
    except sqlite3.Error as error:
        raise StorageError("storage", cause=str(error)) from error
    return token


def _find_database(data_directory: Path) -> Path:
    if not (path := data_directory / "glassnet.db").is_file():
        raise StorageError("no-database", directory=str(data_directory))
    return path
