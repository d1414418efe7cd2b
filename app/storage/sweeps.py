"""Stores each sweep as one row, with its data and all its runs."""

from sqlite3 import Connection
from typing import NamedTuple

from app.domain.codec import decode_checked, encode_checked
from app.domain.experiment import Experiment
from app.schemas.data import Source
from app.schemas.sweeps import SweepListItem
from app.storage.database import Database
from app.storage.experiments import join_parts, split_into_parts
from engine.data.dataset import Dataset


class StoredSweep(NamedTuple):
    """`settings_hash` is that of the network from which the sweep was started.

    `source` and `data` are what the members' data sets are derived from.
    """

    owner: str
    settings_hash: str
    item: SweepListItem
    source: Source | None
    data: Dataset
    members: list[Experiment]


class SweepStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, sweep: StoredSweep) -> None:
        def save(db: Connection) -> None:
            owner, settings_hash, item, source, data, members = sweep
            datasets = {data.key: data} | {member.data.key: member.data for member in members}
            indices_by_key = {key: index for index, key in enumerate(datasets)}
            derivation = (
                source,
                list(datasets.values())[1:],
                [indices_by_key[member.data.key] for member in members],
            )
            value = data, [split_into_parts(member) for member in members], *derivation
            columns = item.id, owner, item.created, settings_hash, item.model_dump_json()
            db.execute(
                "REPLACE INTO sweeps VALUES (?, ?, ?, ?, ?, ?, ?)",
                [*columns, *encode_checked(value)],
            )

        await self._database.run_transaction(save)

    async def load(self, id: str) -> StoredSweep | None:
        def load(db: Connection) -> StoredSweep | None:
            row = db.execute("SELECT * FROM sweeps WHERE id = ?", [id]).fetchone()
            if row is None:
                return None
            item = SweepListItem.model_validate_json(row["listing"])
            data, all_parts, *derivation = decode_checked(row["value"], row["checksum"])
            # An older row has no derivation: all its members use `data`.
            source, derived_datasets, indices = derivation or (
                all_parts[0]["source"],
                (),
                [0] * len(all_parts),
            )
            datasets = data, *derived_datasets
            members = [
                join_parts(parts, "", row["owner"], item.name, datasets[index])
                for parts, index in zip(all_parts, indices, strict=True)
            ]
            return StoredSweep(row["owner"], row["fingerprint"], item, source, data, members)

        return await self._database.run_transaction(load)

    async def list_by_owner(self, owner: str) -> list[tuple[str, SweepListItem]]:
        """Each item with its settings hash, the newest first."""
        query = "SELECT fingerprint, listing FROM sweeps WHERE owner = ? ORDER BY created DESC"
        rows = await self._database.execute(query, owner)
        return [(row[0], SweepListItem.model_validate_json(row[1])) for row in rows]

    async def delete(self, id: str) -> None:
        await self._database.erase(lambda db: db.execute("DELETE FROM sweeps WHERE id = ?", [id]))
