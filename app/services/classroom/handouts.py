"""Copies one of the teacher's networks or tables to every student of a class."""

import asyncio
import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from app.domain.experiment import Experiment, generate_id
from app.domain.inbox import Item
from app.domain.ownership import HANDOUT_PREFIX, TEACHER
from app.errors import QuotaExceededError
from app.schemas.classes import Handout
from app.schemas.data import TableData
from app.schemas.inbox import Content
from app.services.classroom.challenges import ChallengeService
from app.services.classroom.publishing import Publisher
from app.services.quotas import QuotaService
from app.services.registry import SessionRegistry
from app.services.roster import Roster
from app.services.tables import TableService
from app.storage.classes import Classroom
from app.storage.clock import get_timestamp
from app.storage.database import Write
from app.storage.experiments import save_experiment
from app.storage.inbox import InboxStore, copy_to_class
from app.storage.tables import TableStore, copy_table

STORED_RUNS_PER_COPY = 3  # The run, its checkpoint, and its first parameters.


class _Original(NamedTuple):
    """`save` stores the class's own copy, from which the students' copies are made."""

    item: Item
    save: Write
    copy_bytes: int


class HandoutService:
    def __init__(
        self,
        store: InboxStore,
        table_store: TableStore,
        roster: Roster,
        registry: SessionRegistry,
        tables: TableService,
        challenges: ChallengeService,
        quotas: QuotaService,
        publisher: Publisher,
    ) -> None:
        self._store, self._table_store, self._roster = store, table_store, roster
        self._registry, self._tables, self._challenges = registry, tables, challenges
        self._quotas, self._publisher, self._lock = quotas, publisher, asyncio.Lock()

    async def create(self, classroom: Classroom, handout: Handout) -> int:
        """Returns the number of recipients. Content that was sent before is not duplicated."""
        async with self._lock:
            item, save, copy_bytes = await (
                self._prepare_table(classroom, handout.table)
                if handout.table
                else self._prepare_network(classroom, handout.network or "")
            )
            writes = [save]
            for sent_item in await self._store.list_items(classroom.code):
                if sent_item.fingerprint == item.fingerprint:
                    item, writes = replace(sent_item, withdrawn=False), []
            students = self._roster.list_students(classroom)
            # Without room for all copies, each is made when its student opens the handout.
            with suppress(QuotaExceededError):
                await self._quotas.require_total_space(len(students) * copy_bytes)
                writes.append(partial(copy_to_class, item))
            await self._publisher.publish(item, *writes)
        return len(students)

    async def _prepare_table(self, classroom: Classroom, table_id: str) -> _Original:
        table = await self._tables.get_or_raise(table_id, TEACHER, "write")
        await self._challenges.require_no_leak(classroom, table)
        item = _create_item(
            classroom, "table", table.name, await self._table_store.load_encoded(table_id)
        )
        owner = HANDOUT_PREFIX + classroom.code
        return _Original(item, partial(copy_table, id=table_id, new_id=item.target, owner=owner), 0)

    async def _prepare_network(self, classroom: Classroom, network_id: str) -> _Original:
        session = await self._registry.get_owned_or_raise(network_id, TEACHER)
        network = _strip_history(session.experiment)
        await self._challenges.require_no_leak(classroom, network.data)
        self._quotas.require_student_parameter_count(len(network.run.parameters))
        settings = f"{network.compute_settings_hash()} {network.run.step}"
        content = settings.encode() + network.run.parameters.tobytes()
        item = _create_item(classroom, "network", network.name, content)
        copy = network.copy(item.target, HANDOUT_PREFIX + classroom.code)
        save = partial(save_experiment, old_experiment=None, new_experiment=copy)
        return _Original(item, save, STORED_RUNS_PER_COPY * network.run.nbytes)


def _create_item(classroom: Classroom, content: Content, name: str, value: bytes) -> Item:
    fingerprint = hashlib.sha256(ascii(name).encode() + value).hexdigest()
    id = generate_id()
    return Item(id, classroom.code, get_timestamp(), "handout", name, content, id, fingerprint)


def _strip_history(experiment: Experiment) -> Experiment:
    """Drops the checkpoints, to bound the size of the copies, and the teacher's table id."""
    truncated_experiment = experiment.without_future()
    source = (
        None if isinstance(truncated_experiment.source, TableData) else truncated_experiment.source
    )
    return replace(
        truncated_experiment,
        source=source,
        timeline=truncated_experiment.timeline.with_start(truncated_experiment.run),
    )
