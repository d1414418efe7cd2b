"""Stores each network as a set of named parts. A save writes only the parts that changed."""

import json
from dataclasses import replace
from functools import partial
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

from app.domain.codec import decode_checked, encode_checked
from app.domain.experiment import Experiment, Origin, RunSnapshot
from app.domain.timeline import Timeline
from app.errors import StorageError
from app.schemas.networks import NetworkListItem
from app.storage.clock import get_timestamp
from app.storage.database import Database, Write
from engine.data.dataset import Dataset
from engine.grading.logged_gradients import GradientFault
from engine.nn.initializers import Initialization
from engine.training.metrics import Metrics

# The stored value, or None if there is none, and the value to store.
ExperimentChange = tuple[Experiment | None, Experiment]

# The stored part name of each field of a timeline but its checkpoints.
_TIMELINE_PARTS = {
    "first_parameters": "first_parameters",
    "curve": "curve",
    "statistics_steps": "probe_steps",
    "statistics": "probes",
    "edits": "edits",
}


class NetworkVersion(NamedTuple):
    id: str
    updated: float


class ExperimentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, changes: list[ExperimentChange], *writes: Write) -> None:
        """`writes` are in the same transaction."""

        def save_all(db: Connection) -> None:
            for old_experiment, new_experiment in changes:
                if old_experiment is not new_experiment:
                    save_experiment(db, old_experiment, new_experiment)
            for write in writes:
                write(db)

        await self._database.run_transaction(save_all)

    async def load(self, id: str, generation: int | None = None) -> Experiment | None:
        return await self._database.run_transaction(
            partial(_load_experiment, id=id, generation=generation)
        )

    async def load_without_checkpoints(self, id: str) -> Experiment | None:
        """For reading the current step only: the timeline has just its first checkpoint."""
        return await self._database.run_transaction(
            partial(_load_experiment, id=id, generation=None, has_checkpoints=False)
        )

    async def find_current(self, preferred_ids: dict[str, str | None]) -> dict[str, NetworkVersion]:
        """For each owner, the preferred network if it exists, or else the last updated.

        An unchanged copy of a handout is the teacher's work, so it counts only if preferred.
        """
        query = """
            SELECT id, updated FROM networks WHERE owner = ?1 AND (id IS ?2 OR NOT EXISTS (
                SELECT 1 FROM receipts WHERE student = owner AND work = id AND updated < copied
            )) ORDER BY id IS ?2 DESC, updated DESC
        """
        return await self._database.run_transaction(
            lambda db: {
                owner: NetworkVersion(*row)
                for owner, id in preferred_ids.items()
                for row in db.execute(f"{query} LIMIT 1", [owner, id])
            }
        )

    async def delete(self, id: str) -> None:
        await self._database.erase(partial(delete_network, id=id))

    async def get_owner(self, id: str) -> str | None:
        rows = await self._database.execute("SELECT owner FROM networks WHERE id = ?", id)
        return str(rows[0][0]) if rows else None

    async def list_names(self, owner: str) -> list[str]:
        rows = await self._database.execute("SELECT name FROM networks WHERE owner = ?", owner)
        return [row[0] for row in rows]

    async def list_by_owner(self, owner: str, limit: int | None) -> list[NetworkListItem]:
        query = "SELECT * FROM networks WHERE owner = ? ORDER BY updated DESC LIMIT ?"
        # Parsed on the database's thread, since there may be thousands of rows.
        return await self._database.run_transaction(
            lambda db: [_parse_list_item(row) for row in db.execute(query, [owner, limit or -1])]
        )


def delete_network(db: Connection, id: str) -> None:
    db.execute("DELETE FROM networks WHERE id = ?", [id])


def copy_network(db: Connection, id: str, new_id: str, owner: str) -> None:
    """For a network with one generation, such as a handout."""
    db.execute(
        "INSERT INTO networks SELECT ?, ?, name, generation, 0, ?, standing "
        "FROM networks WHERE id = ?",
        [new_id, owner, get_timestamp(), id],
    )
    for table, columns in (("generations", "dataset"), ("parts", "name, value, checksum")):
        query = (
            f"INSERT INTO {table} SELECT ?, generation, {columns} FROM {table} WHERE network = ?"  # noqa: S608
        )
        db.execute(query, [new_id, id])


def _parse_list_item(row: Row) -> NetworkListItem:
    fields = json.loads(row["standing"])
    return NetworkListItem(id=row["id"], name=row["name"], updated=row["updated"], **fields)


def split_into_parts(experiment: Experiment) -> dict[str, Any]:
    timeline = experiment.timeline
    return {
        "source": experiment.source,
        "init": experiment.init.name,
        **({} if experiment.init.scale is None else {"init_scale": experiment.init.scale}),
        "run": experiment.run,
        "scores": experiment.metrics,
        "diverged": experiment.diverged,
        "future": experiment.future,
        "origin": experiment.origin,
        **{part: getattr(timeline, field) for field, part in _TIMELINE_PARTS.items()},
        **({"logged_spans": timeline.logged_spans} if timeline.logged_spans else {}),
        **({"gradient_fault": timeline.gradient_fault} if timeline.gradient_fault else {}),
        **{f"checkpoint {run.step:016}": run for run in timeline.checkpoints},
    }


def save_experiment(
    db: Connection, old_experiment: Experiment | None, new_experiment: Experiment
) -> None:
    list_fields = json.dumps(new_experiment.build_list_fields())
    db.execute(
        """
        INSERT INTO networks VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET name = excluded.name, generation = excluded.generation,
            undoable = excluded.undoable, updated = excluded.updated, standing = excluded.standing
        """,
        [
            new_experiment.id,
            new_experiment.owner,
            new_experiment.name,
            new_experiment.generation,
            new_experiment.undo_depth,
            get_timestamp(),
            list_fields,
        ],
    )
    key = [new_experiment.id, new_experiment.generation]
    old_parts = (
        split_into_parts(old_experiment)
        if old_experiment and old_experiment.generation == new_experiment.generation
        else {}
    )
    if not old_parts:
        _insert_generation(db, new_experiment)
    new_parts = split_into_parts(new_experiment)
    db.executemany(
        "DELETE FROM parts WHERE network = ? AND generation = ? AND name = ?",
        ([*key, name] for name in old_parts.keys() - new_parts.keys()),
    )
    db.executemany(
        "INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?, ?)",
        (
            [*key, name, *encode_checked(value)]
            for name, value in new_parts.items()
            if name not in old_parts or old_parts[name] is not value
        ),
    )


def _insert_generation(db: Connection, new_experiment: Experiment) -> None:
    data = new_experiment.data
    query = "SELECT 1 FROM datasets WHERE key = ? AND checksum = crc32(value)"
    if not db.execute(query, [data.key]).fetchone():  # A damaged copy is replaced.
        db.execute(
            "INSERT INTO datasets VALUES (?1, ?2, ?3) "
            "ON CONFLICT DO UPDATE SET value = ?2, checksum = ?3",
            [data.key, *encode_checked(data)],
        )
    db.execute(
        "INSERT OR IGNORE INTO generations VALUES (?, ?, ?)",
        [new_experiment.id, new_experiment.generation, data.key],
    )
    db.execute(
        "DELETE FROM generations WHERE network = ? AND generation NOT BETWEEN ? AND ?",
        [
            new_experiment.id,
            new_experiment.generation - new_experiment.undo_depth,
            new_experiment.generation,
        ],
    )


def _load_experiment(
    db: Connection, id: str, generation: int | None, has_checkpoints: bool = True
) -> Experiment | None:
    row = db.execute(
        """
        SELECT owner, name, undoable, generations.generation, value, checksum
        FROM networks JOIN generations ON network = id JOIN datasets ON key = dataset
        WHERE id = ? AND generations.generation = coalesce(?, networks.generation)
        """,
        [id, generation],
    ).fetchone()
    if row is None:
        return None
    query = """
        SELECT name, value, checksum FROM parts WHERE network = ?1 AND generation = ?2
        AND (?3 OR name NOT GLOB 'checkpoint *' OR name = (
            SELECT min(name) FROM parts
            WHERE network = ?1 AND generation = ?2 AND name GLOB 'checkpoint *'
        ))
    """
    part_rows = db.execute(query, [id, row["generation"], has_checkpoints])
    parts = {name: decode_checked(value, checksum) for name, value, checksum in part_rows}
    data = decode_checked(row["value"], row["checksum"])
    experiment = join_parts(parts, id, row["owner"], row["name"], data)
    return replace(experiment, generation=row["generation"], undo_depth=row["undoable"])


def join_parts(parts: dict[str, Any], id: str, owner: str, name: str, data: Dataset) -> Experiment:
    checkpoints = tuple(parts[key] for key in sorted(parts) if key.startswith("checkpoint "))
    try:
        future, origin, fault = parts["future"], parts["origin"], parts.get("gradient_fault")
        return Experiment(
            id=id,
            owner=owner,
            name=name,
            source=parts["source"],
            data=data,
            init=Initialization(parts["init"], parts.get("init_scale")),
            run=parts["run"],
            metrics=Metrics(*parts["scores"]),
            timeline=Timeline(
                **{field: parts[part] for field, part in _TIMELINE_PARTS.items()},
                checkpoints=checkpoints,
                logged_spans=parts.get("logged_spans", ()),
                gradient_fault=fault and GradientFault(*fault),
            ),
            future=future and RunSnapshot(future[0], Metrics(*future[1]), future[2]),
            origin=origin and Origin(*origin),
            diverged=parts["diverged"],
        )
    except KeyError:
        raise StorageError("damaged") from None
