"""Stores challenges and their entries."""

from sqlite3 import Connection
from typing import NamedTuple

from app.domain.codec import decode_checked, encode_checked
from app.schemas.challenges import ChallengeRules, EntryResult
from app.storage.clock import get_timestamp
from app.storage.database import Database, Write
from engine.data.dataset import Dataset


class StoredChallenge(NamedTuple):
    """Students can read `public`. Entries are scored on `hidden` alone."""

    id: str
    code: str
    rules: ChallengeRules
    public: Dataset
    hidden: Dataset


class StoredEntry(NamedTuple):
    student_id: str
    settings_json: str
    result: EntryResult
    created: float


class ChallengeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, id: str) -> StoredChallenge | None:
        for row in await self._database.execute("SELECT * FROM challenges WHERE id = ?", id):
            rules = ChallengeRules.model_validate_json(row["rules"])
            public, hidden = (
                decode_checked(row[name], row[f"{name}_checksum"]) for name in ("public", "hidden")
            )
            return StoredChallenge(id, row["class"], rules, public, hidden)
        return None

    async def list_ids(self, code: str) -> list[str]:
        """The newest first."""
        query = "SELECT id FROM challenges WHERE class = ? ORDER BY created DESC"
        return [row["id"] for row in await self._database.execute(query, code)]

    async def delete(self, id: str) -> None:
        def delete(db: Connection) -> None:
            db.execute("DELETE FROM challenges WHERE id = ?", [id])
            db.execute(
                "DELETE FROM inbox_items WHERE id = ?", [id]
            )  # An assignment keeps its marks.

        await self._database.erase(delete)

    async def add_entry(self, id: str, entry: StoredEntry, *writes: Write) -> None:
        """Adds nothing if the challenge or the student has been deleted."""
        query = """
            INSERT INTO entries SELECT challenges.id, students.id, ?, ?, ?
            FROM challenges, students WHERE challenges.id = ? AND students.id = ?
        """
        values = entry.created, entry.settings_json, entry.result.model_dump_json()

        def add(db: Connection) -> None:
            if db.execute(query, [*values, id, entry.student_id]).rowcount:
                for write in writes:
                    write(db)

        await self._database.run_transaction(add)

    async def list_entries(self, id: str) -> list[StoredEntry]:
        """The oldest first."""
        query = "SELECT * FROM entries WHERE challenge = ? ORDER BY created"
        return [
            StoredEntry(student_id, settings, EntryResult.model_validate_json(result), created)
            for _, student_id, created, settings, result in await self._database.execute(query, id)
        ]


def save_challenge(challenge: StoredChallenge, db: Connection) -> None:
    public, public_checksum = encode_checked(challenge.public)
    hidden, hidden_checksum = encode_checked(challenge.hidden)
    values = challenge.rules.model_dump_json(), public, hidden, public_checksum, hidden_checksum
    query = "INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    db.execute(query, [challenge.id, challenge.code, get_timestamp(), *values])
