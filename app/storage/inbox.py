"""Stores a class's inbox items, each student's receipts, and their submissions."""

from collections.abc import Iterable
from datetime import datetime
from sqlite3 import Connection
from typing import Any, NamedTuple

from app.domain.experiment import generate_id
from app.domain.inbox import BestScores, Item, Receipt
from app.storage.clock import get_timestamp
from app.storage.database import Database, Write
from app.storage.experiments import copy_network
from app.storage.tables import copy_table

_COPY_FUNCTIONS = {"network": copy_network, "table": copy_table}


class StoredSubmission(NamedTuple):
    item: Item
    student_id: str
    work: str


class InboxStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def write(self, *writes: Write) -> None:
        """In one transaction."""
        await self._database.run_transaction(lambda db: [write(db) for write in writes])

    async def list_items(self, code: str) -> list[Item]:
        """The newest first."""
        return await self._database.run_transaction(lambda db: _list_items(db, code))

    async def count_recipients(self, code: str) -> dict[str, tuple[int, int]]:
        """By item id: how many students have opened it, and how many have submitted."""
        query = """
            SELECT id, (SELECT count(opened) FROM receipts WHERE item = inbox_items.id),
                (SELECT count(DISTINCT student) FROM submissions WHERE item = inbox_items.id)
            FROM inbox_items WHERE class = ?
        """
        return {row[0]: (row[1], row[2]) for row in await self._database.execute(query, code)}

    async def load_receipts(
        self, items: list[Item], student_ids: list[str]
    ) -> list[dict[str, Receipt]]:
        """For each item, the receipts by student id."""
        return await self._database.run_transaction(
            lambda db: [_load_receipts(db, item, student_ids) for item in items]
        )

    async def load_best_scores(
        self, items: list[Item], student_ids: list[str]
    ) -> list[list[BestScores]]:
        """By item, and then by student. Only one item's receipts are in memory at a time."""
        return await self._database.run_transaction(
            lambda db: [
                [
                    receipt.find_best_scores()
                    for receipt in _load_receipts(db, item, student_ids).values()
                ]
                for item in items
            ]
        )

    async def load_receipt(self, item: Item, student_id: str) -> Receipt:
        return (await self.load_receipts([item], [student_id]))[0][student_id]

    async def load_submission(self, id: str) -> StoredSubmission | None:
        query = """
            SELECT student, work, inbox_items.* FROM submissions
            JOIN inbox_items ON item = inbox_items.id WHERE submissions.id = ?
        """
        for student_id, work, *item_values in await self._database.execute(query, id):
            return StoredSubmission(_parse_item(item_values), student_id, work)
        return None

    async def get_or_create_copy(self, item: Item, student_id: str) -> str:
        """Returns the id of the student's copy of a handout."""
        return await self._database.run_transaction(
            lambda db: get_or_create_copy(item, student_id, db)
        )

    async def delete_unused_copies(self, item: Item) -> set[str]:
        """Deletes the copies that are neither opened nor changed, and returns their ids."""
        query = f"""
            DELETE FROM {item.content}s WHERE EXISTS (
                SELECT 1 FROM receipts WHERE item = ? AND student = owner AND work = id
                AND opened IS NULL AND updated < copied
            ) RETURNING id
        """  # noqa: S608 - `content` is one of two constants
        return {row[0] for row in await self._database.execute(query, item.id)}


def save_item(item: Item, db: Connection) -> None:
    db.execute(
        """
        INSERT INTO inbox_items VALUES (:id, :code, :created, :kind, :title, :content, :target,
            :fingerprint, :due_at, :max_attempts, :withdrawn)
        ON CONFLICT DO UPDATE SET title = :title, due_at = :due_at, max_attempts = :max_attempts,
            withdrawn = :withdrawn
        """,
        vars(item) | {"due_at": _format_time(item.due_at)},
    )


def save_opened(item_id: str, student_id: str, db: Connection) -> None:
    query = """
        INSERT INTO receipts (item, student, opened) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE SET opened = coalesce(opened, ?3)
    """
    db.execute(query, [item_id, student_id, get_timestamp()])


def save_work(item: Item, student_id: str, work_id: str, db: Connection) -> None:
    query = """
        INSERT INTO receipts (item, student, work, copied) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET work = ?3, copied = ?4
    """
    db.execute(query, [item.id, student_id, work_id, get_timestamp()])


def save_extension(
    item: Item, student_id: str, due_at: datetime | None, max_attempts: int | None, db: Connection
) -> None:
    query = """
        INSERT INTO receipts (item, student, due_at, max_attempts) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET due_at = ?3, max_attempts = ?4
    """
    db.execute(query, [item.id, student_id, _format_time(due_at), max_attempts])


def move_extensions(old_student_id: str, new_student_id: str, db: Connection) -> None:
    query = """
        INSERT INTO receipts (item, student, due_at, max_attempts)
        SELECT item, ?, due_at, max_attempts FROM receipts WHERE student = ?
        ON CONFLICT DO UPDATE SET due_at = coalesce(due_at, excluded.due_at),
            max_attempts = coalesce(max_attempts, excluded.max_attempts)
    """
    db.execute(query, [new_student_id, old_student_id])


def save_submission(
    item_id: str, student_id: str, created: float, score: float, work: str, db: Connection
) -> None:
    values = generate_id(), item_id, student_id, created, score, work
    db.execute("INSERT INTO submissions VALUES (?, ?, ?, ?, ?, ?)", values)
    save_opened(item_id, student_id, db)


def get_or_create_copy(item: Item, student_id: str, db: Connection) -> str:
    query = f"""
        SELECT id FROM receipts JOIN {item.content}s ON id = work WHERE item = ? AND student = ?
    """  # noqa: S608 - `content` is one of two constants
    if row := db.execute(query, [item.id, student_id]).fetchone():
        return str(row[0])
    copy_id = generate_id()
    _COPY_FUNCTIONS[item.content](db, item.target, copy_id, student_id)
    save_work(item, student_id, copy_id, db)
    return copy_id


def copy_to_class(item: Item, db: Connection) -> None:
    """Reads the students in the transaction, so that it includes one who is joining."""
    for (id,) in db.execute("SELECT id FROM students WHERE class = ?", [item.code]).fetchall():
        get_or_create_copy(item, id, db)


def copy_open_handouts(code: str, student_id: str, db: Connection) -> None:
    for item in reversed(_list_items(db, code)):
        if item.kind == "handout" and not item.withdrawn:
            get_or_create_copy(item, student_id, db)


def _list_items(db: Connection, code: str) -> list[Item]:
    query = "SELECT * FROM inbox_items WHERE class = ? ORDER BY created DESC"
    return [_parse_item(row) for row in db.execute(query, [code])]


def _load_receipts(db: Connection, item: Item, student_ids: list[str]) -> dict[str, Receipt]:
    is_single = len(student_ids) == 1
    condition = "item = ? AND student = ?" if is_single else "item = ?"
    values = [item.id, *student_ids] if is_single else [item.id]
    cursor = db.cursor()
    cursor.row_factory = None  # Plain tuples are faster, and a gradebook reads very many.
    query = f"SELECT student, opened, work, due_at, max_attempts FROM receipts WHERE {condition}"  # noqa: S608
    receipts = {
        student_id: Receipt(item, opened is not None, work, _parse_time(due_at), max_attempts)
        for student_id, opened, work, due_at, max_attempts in cursor.execute(
            query, values
        ).fetchall()
    }
    query = f"SELECT student, id, created, score FROM submissions WHERE {condition}"  # noqa: S608
    for row in cursor.execute(f"{query} ORDER BY student, created", values).fetchall():
        receipts[row[0]].attempts.append(row[1:])
    return {id: receipts.get(id) or Receipt(item) for id in student_ids}


def _parse_item(row: Iterable[Any]) -> Item:
    id, code, created, kind, title, content, target, fingerprint, due_at, limit, withdrawn = row
    terms = _parse_time(due_at), limit
    return Item(
        id, code, created, kind, title, content, target, fingerprint, *terms, bool(withdrawn)
    )


def _format_time(time: datetime | None) -> str | None:
    return time.isoformat() if time else None


def _parse_time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
