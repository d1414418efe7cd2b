"""Stores classes, their students, and the hashes of their tokens."""

from dataclasses import astuple, dataclass
from sqlite3 import Connection

from app.schemas.classes import ClassState
from app.storage.clock import get_timestamp
from app.storage.database import Database
from app.storage.inbox import copy_open_handouts, move_extensions
from app.storage.tables import drop_unused_blobs

_LINK_KEY_QUERY = "SELECT value FROM secrets WHERE name = 'link_key'"
_SAVE_STUDENT_QUERY = """
    INSERT INTO students VALUES (?1, ?2, ?3, ?4, ?5)
    ON CONFLICT (id) DO UPDATE SET name = ?3, roster_id = ?4, link_nonce = ?5
"""
# An unchanged copy of a handout is not work.
_WORK_QUERY = """
    SELECT 1 FROM (
        SELECT id, updated FROM networks WHERE owner IN (?1, 'shared by ' || ?1)
        UNION ALL SELECT id, updated FROM tables WHERE owner = ?1
    ) WHERE NOT EXISTS (
        SELECT 1 FROM receipts WHERE student = ?1 AND work = id AND updated < copied
    )
    UNION ALL SELECT 1 FROM progress WHERE owner = ?1
    UNION ALL SELECT 1 FROM exercises WHERE owner = ?1
    UNION ALL SELECT 1 FROM sweeps WHERE owner = ?1
    UNION ALL SELECT 1 FROM entries WHERE student = ?1
    LIMIT 1
"""


@dataclass(frozen=True)
class Classroom:
    code: str
    key: str
    name: str
    state: ClassState
    capacity: int


@dataclass(frozen=True)
class Student:
    id: str
    code: str
    name: str
    roster_id: str | None = None
    link_nonce: int = 0


class ClassStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load_all(self) -> tuple[list[Classroom], list[Student], dict[str, str]]:
        """The dictionary maps each token's hash to a student id, the oldest token first."""
        return await self._database.run_transaction(
            lambda db: (
                [Classroom(*row) for row in db.execute("SELECT * FROM classes ORDER BY rowid")],
                [Student(*row) for row in db.execute("SELECT * FROM students ORDER BY rowid")],
                dict(db.execute("SELECT hash, student FROM tokens ORDER BY created").fetchall()),
            )
        )

    async def load_link_key(self) -> str:
        """The secret from which personal links are derived."""
        return str((await self._database.execute(_LINK_KEY_QUERY))[0][0])

    async def has_work(self, student_id: str) -> bool:
        return bool(await self._database.execute(_WORK_QUERY, student_id))

    async def save_students(
        self, classroom: Classroom, students: list[Student], replaced_id: str | None = None
    ) -> None:
        """Also saves the capacity of `classroom`, and merges `replaced_id` into the one student."""

        def save(db: Connection) -> None:
            if replaced_id:
                move_extensions(replaced_id, students[0].id, db)
                _delete_owners([replaced_id], db)
            query = "UPDATE classes SET capacity = ? WHERE code = ?"
            db.execute(query, [classroom.capacity, classroom.code])
            db.executemany(_SAVE_STUDENT_QUERY, map(astuple, students))

        await self._database.run_transaction(save)

    async def save_class(self, classroom: Classroom) -> None:
        await self._database.execute(
            """
            INSERT INTO classes VALUES (?, ?, ?, ?, ?) ON CONFLICT (code) DO UPDATE
            SET name = excluded.name, state = excluded.state, capacity = excluded.capacity
            """,
            *astuple(classroom),
        )

    async def save_token(
        self, student: Student, token_hash: str, revoked_hashes: list[str]
    ) -> None:
        """A new student gets the class's handouts in the same transaction."""

        def save(db: Connection) -> None:
            query = "INSERT OR IGNORE INTO students VALUES (?, ?, ?, ?, ?)"
            if db.execute(query, astuple(student)).rowcount:
                copy_open_handouts(student.code, student.id, db)
            db.executemany("DELETE FROM tokens WHERE hash = ?", zip(revoked_hashes))
            db.execute(
                "INSERT INTO tokens VALUES (?, ?, ?)", [token_hash, student.id, get_timestamp()]
            )

        await self._database.run_transaction(save)

    async def delete_tokens(self, student: Student) -> None:
        """Also saves the `link_nonce` of `student`."""

        def delete(db: Connection) -> None:
            db.execute("DELETE FROM tokens WHERE student = ?", [student.id])
            db.execute(_SAVE_STUDENT_QUERY, astuple(student))

        await self._database.run_transaction(delete)

    async def delete_owners(self, owners: list[str], code: str | None) -> None:
        """Delete `owners` with all their rows, and the class with this `code`, if any."""

        def delete(db: Connection) -> None:
            _delete_owners(owners, db)
            db.execute("DELETE FROM classes WHERE code = ?", [code])

        await self._database.erase(delete, vacuum=True)


def _delete_owners(owners: list[str], db: Connection) -> None:
    db.executemany("DELETE FROM networks WHERE owner = ?", zip(owners))
    db.executemany("DELETE FROM tables WHERE owner = ?", zip(owners))
    db.executemany("DELETE FROM progress WHERE owner = ?", zip(owners))
    db.executemany("DELETE FROM exercises WHERE owner = ?", zip(owners))
    db.executemany("DELETE FROM sweeps WHERE owner = ?", zip(owners))
    db.executemany("DELETE FROM students WHERE id = ?", zip(owners))
    drop_unused_blobs(db)
