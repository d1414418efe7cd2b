"""Stores each user's progress through the lessons, and their exercises."""

from collections import defaultdict
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

from app.schemas.exercises import Exercise
from app.storage.clock import get_timestamp
from app.storage.database import Database, Write


class StepProgress(NamedTuple):
    network: str | None = None
    prediction: int | None = None
    done: bool = False


StepKey = tuple[str, str]  # The lesson's id and the step's id.
Progress = dict[StepKey, StepProgress]

# With max(), SQLite takes the other bare columns from the row that has the maximum.
_CLASS_PROGRESS_QUERY = """
    SELECT owner, group_concat(iif(done, lesson || '/' || step, NULL), char(10)), lesson, step,
        max(updated)
    FROM progress WHERE owner IN (SELECT id FROM students WHERE class = ?) GROUP BY owner
"""
_CLASS_EXERCISES_QUERY = """
    SELECT owner, kind, max(score), group_concat(mistakes) FROM exercises
    WHERE owner IN (SELECT id FROM students WHERE class = ?) AND score IS NOT NULL
    GROUP BY owner, kind
"""


@dataclass
class StudentResults:
    """`done_steps` holds "LESSON/STEP" strings, and `best_scores` is by kind of exercise."""

    done_steps: set[str] = field(default_factory=set)
    last_step: StepKey | None = None
    best_scores: dict[str, float] = field(default_factory=dict)
    mistakes: set[str] = field(default_factory=set)


class ProgressStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def write(self, *writes: Write) -> None:
        """In one transaction."""
        await self._database.run_transaction(lambda db: [write(db) for write in writes])

    async def load_progress(self, owner: str) -> Progress:
        """The most recently updated step is last."""
        query = "SELECT * FROM progress WHERE owner = ? ORDER BY updated"
        return {
            (row["lesson"], row["step"]): StepProgress(
                row["network"], row["prediction"], bool(row["done"])
            )
            for row in await self._database.execute(query, owner)
        }

    async def load_class_results(self, code: str) -> defaultdict[str, StudentResults]:
        """By student id."""

        def load(db: Connection) -> defaultdict[str, StudentResults]:
            results = defaultdict[str, StudentResults](StudentResults)
            for owner, done_steps, lesson, step, _ in db.execute(_CLASS_PROGRESS_QUERY, [code]):
                results[owner].done_steps = set(done_steps.split("\n") if done_steps else ())
                results[owner].last_step = lesson, step
            for owner, kind, score, mistakes in db.execute(_CLASS_EXERCISES_QUERY, [code]):
                results[owner].best_scores[kind] = score
                results[owner].mistakes.update(filter(None, (mistakes or "").split(",")))
            return results

        return await self._database.run_transaction(load)

    async def load_exercise(self, id: str) -> tuple[str, Exercise] | None:
        """Returns the owner and the exercise."""
        rows = await self._database.execute("SELECT owner, value FROM exercises WHERE id = ?", id)
        return (rows[0][0], Exercise.model_validate_json(rows[0][1])) if rows else None

    async def list_exercises(self, owner: str) -> list[Exercise]:
        """The oldest first."""
        query = "SELECT value FROM exercises WHERE owner = ? ORDER BY updated"
        rows = await self._database.execute(query, owner)
        return [Exercise.model_validate_json(row[0]) for row in rows]


def save_progress(owner: str, key: StepKey, update: StepProgress, db: Connection) -> None:
    """Merges `update` into the row: the first prediction is kept, and `done` is never cleared."""
    db.execute(
        """
        INSERT INTO progress VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET network = coalesce(excluded.network, network),
            prediction = coalesce(prediction, excluded.prediction),
            done = max(done, excluded.done), updated = excluded.updated
        """,
        [owner, *key, *update, get_timestamp()],
    )


def save_exercise(owner: str, exercise: Exercise, db: Connection) -> None:
    mistakes = ",".join(mark.mistake for mark in exercise.marks or () if mark.mistake)
    values = exercise.id, owner, get_timestamp(), exercise.model_dump_json()
    query = "INSERT OR REPLACE INTO exercises VALUES (?, ?, ?, ?, ?, ?, ?)"
    db.execute(query, [*values, exercise.kind, exercise.score, mistakes])
